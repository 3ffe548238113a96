"""Copy content from the old file, in terms that the new file knows."""

from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from typing import Protocol

from lxml import etree

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.markup import Element, attribute, child, local_name, name_of
from gitdiff_sections.wordml.editing import drop, parent_name
from gitdiff_sections.wordml.package import EditablePackage, written
from gitdiff_sections.wordml.pen import NAMESPACE, Pen, make, tag
from gitdiff_sections.wordml.revisions import NOTE_REFERENCES, own_settings
from gitdiff_sections.wordml.styles import STYLE_NAMES

_VML = "{urn:schemas-microsoft-com:vml}"


class StyleSuccessors(Protocol):
    def successor(self, style_id: str | None) -> str: ...


class ListSuccessors(Protocol):
    def successor(self, list_id: str) -> str: ...

    def renumber(self, paragraph: Element, copy: Element) -> None: ...


class Adopter:
    def __init__(
        self,
        packages: tuple[EditablePackage, EditablePackage],
        notes: Mapping[tuple[str, str | None], Element],
        pen: Pen,
        styles: StyleSuccessors,
        lists: ListSuccessors,
        parts: dict[str, str],
    ) -> None:
        """`packages` are the old and the new, `notes` those of the old. `parts` gives, for an old part, the new one."""
        (self._old, self._new), self._notes = packages, notes
        self._pen, self._styles, self._lists = pen, styles, lists
        self._parts = parts.copy()
        self._range_ids: dict[tuple[str, str | None], str] = defaultdict(pen.fresh_id)
        self._known = {NAMESPACE, *self._new.xml(self._new.main).nsmap.values()}

    def copy(self, element: Element, target: str, is_deleted: bool = False) -> Element:
        """For the new part `target`. If we delete it, so we do all that it holds, and its notes."""
        copy = deepcopy(element)
        copy.tail = None
        for node in list(copy.iter(etree.Element)):
            self._translate(node, is_deleted)
        for paragraph, its_copy in zip(element.iter(tag("p")), copy.iter(tag("p")), strict=True):
            self._lists.renumber(paragraph, its_copy)
        self._rename_shapes(copy)
        self._bring_related(copy, element, target)
        if is_deleted:
            self._pen.mark_whole(copy, "del")
        return copy

    def paragraph(self, old: Element, target: str) -> Element:
        """An empty one that is set like it."""
        copy = make("p", *(self.copy(own, target) for own in old.iterchildren("{*}pPr")))
        self._lists.renumber(old, copy)
        return copy

    def former(self, old: Element) -> list[Element]:
        """The settings of a paragraph, for a change of formatting to hold."""
        copy = make("p", make("pPr", *(self.copy(own, "") for own in own_settings(child(old, "pPr")))))
        self._lists.renumber(old, copy)
        return list(copy[0])

    def _translate(self, node: Element, is_deleted: bool) -> None:
        name = name_of(node)
        if parent_name(node) in ("rPr", "pPr", "sectPr", "sdtPr") and etree.QName(node).namespace not in self._known:
            if name != "checkbox":
                drop(node)
        elif name in ("p", "tr", "r", "sectPr"):
            node.attrib.clear()  # ids of paragraphs and of editing sessions
        elif name in STYLE_NAMES:
            node.set(tag("val"), self._styles.successor(attribute(node, "val")))
        elif name == "numId":
            node.set(tag("val"), self._lists.successor(attribute(node, "val") or ""))
        elif name in NOTE_REFERENCES:
            self._bring_note(node, is_deleted)
        elif name == "docPr":
            node.set("id", self._pen.fresh_id())
        elif name == "id" and parent_name(node) == "sdtPr":
            node.set(tag("val"), self._pen.fresh_id())
        elif name.endswith(("Start", "End")) and (number := node.get(tag("id"))):
            node.set(tag("id"), self._range_ids[name.removesuffix("Start").removesuffix("End"), number])
        elif node.get(tag("id")) and name not in ("footnote", "endnote"):  # a pending change
            node.set(tag("id"), self._pen.fresh_id())
            for key in [key for key in node.attrib if not str(key).startswith(f"{{{NAMESPACE}}}")]:
                del node.attrib[key]

    def _rename_shapes(self, copy: Element) -> None:
        """Both files may have a shape of one name."""
        shapes = [own for own in copy.iter(f"{_VML}*") if own.get("id")]
        names = {
            own.get("id"): f"_x0000_{'t' if name_of(own) == 'shapetype' else 's'}{self._pen.fresh_id()}"
            for own in shapes
        }
        for node in copy.iter(f"{_VML}*", "{*}OLEObject", "{*}control", "{*}objectEmbed") if names else ():
            for key, value in node.items():
                if local_name(key) == "spid":
                    del node.attrib[key]
                elif local_name(key).lower() in ("id", "type", "shapeid") and (name := names.get(value.lstrip("#"))):
                    node.set(key, f"#{name}" if value.startswith("#") else name)

    def _bring_note(self, reference: Element, is_deleted: bool) -> None:
        name = name_of(reference)
        kind, note = name.replace("Reference", "s"), self._notes.get((name, attribute(reference, "id")))
        if note is None:
            return
        part = self._new.part(kind)
        if part is None:
            separators = [own for own in note.getroottree().getroot() if attribute(own, "type") not in (None, "normal")]
            part = self._new.add_story(kind, make(kind))
            self._new.edit(part).extend(self.copy(own, part) for own in separators)
        root, copy = self._new.edit(part), self.copy(note, part, is_deleted)
        number = str(1 + max((integer(attribute(node, "id")) for node in root), default=0))
        for node in (reference, copy):
            node.set(tag("id"), number)
        root.append(copy)

    def _bring_related(self, copy: Element, original: Element, target: str) -> None:
        """Pictures, charts, embedded objects, and the headers of a section."""
        uses = [(node, key) for node in copy.iter(etree.Element) for key in node.attrib if _is_relation(str(key))]
        source = self._old.part_of(original) if uses else ""
        for node, key in uses:
            kind, name = self._old.cached_relations(source).get(node.get(key, ""), ("", ""))
            if name:
                is_external, relation_type = not self._old.has(name), self._old.relation_type(source, node.get(key, ""))
                name = name if is_external else self._bring_part(kind, name)
                node.set(key, self._new.relate(target, relation_type, name, is_external))
            else:
                node.set(key, "")

    def _bring_part(self, kind: str, name: str) -> str:
        if kind in ("header", "footer") and name not in self._parts:
            self._parts[name] = part = self._new.add(name, b"", self._old.content_type(name))
            self._new.replace(part, written(self.copy(self._old.xml(name), part)))
        part = self._new.bring(self._old, name, self._parts)
        if kind == "diagramData":  # it names a drawing of itself, which Word makes anew
            etree.strip_elements(self._new.edit(part), "{*}extLst")
        return part


def _is_relation(key: str) -> bool:
    return "/relationships}" in key or key.endswith("}relid")
