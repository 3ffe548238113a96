"""Copy content from one Word file into another, with the styles, lists, notes and parts that it refers to."""

from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy

from lxml import etree

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.markup import (
    NOTE_REFERENCES,
    Element,
    attribute,
    child,
    local_name,
    name_of,
    parent_name,
)
from gitdiff_sections.wordml.editing import NAMESPACE, drop, make, tag
from gitdiff_sections.wordml.package import EditablePackage, Notes, is_relation, note_key, written
from gitdiff_sections.wordml.reviser import Reviser
from gitdiff_sections.wordml.revisions import own_settings
from gitdiff_sections.wordml.styles import STYLE_NAMES

_VML = "{urn:schemas-microsoft-com:vml}"


class Adopter:
    def __init__(
        self,
        old: EditablePackage,
        new: EditablePackage,
        notes: Notes,
        reviser: Reviser,
        style_id: Callable[[str], str],
        list_id: Callable[[str], str],
        renumber: Callable[[Element, Element], None] = lambda paragraph, copy: None,
    ) -> None:
        """`notes` are those of the old file. `style_id` and `list_id` give the new file's id for one of the old.

        `renumber` may put the copy of a paragraph in another list.
        """
        self._old, self._new, self._notes, self._reviser = old, new, notes, reviser
        self._style_id, self._list_id, self._renumber = style_id, list_id, renumber
        self.parts: dict[str, str] = {}  # for an old part, the new one that stands for it
        self._range_ids: dict[tuple[str, str | None], str] = defaultdict(reviser.fresh_id)
        self._known = {NAMESPACE, *self._new.xml(self._new.main).nsmap.values()}

    def copy(self, element: Element, target: str, is_deleted: bool = False) -> Element:
        """For the new part `target`. If we delete it, so we do all that it holds, and its notes."""
        copy = deepcopy(element)
        copy.tail = None
        for node in list(copy.iter(etree.Element)):
            self._translate(node, is_deleted)
        for paragraph, its_copy in zip(element.iter(tag("p")), copy.iter(tag("p")), strict=True):
            self._renumber(paragraph, its_copy)
        self._rename_shapes(copy)
        self._bring_related(copy, element, target)
        if is_deleted:
            self._reviser.mark_whole(copy, "del")
        return copy

    def paragraph(self, old: Element, target: str) -> Element:
        """An empty one that is set like it."""
        copy = make("p", *(self.copy(own, target) for own in old.iterchildren("{*}pPr")))
        self._renumber(old, copy)
        return copy

    def former(self, old: Element) -> list[Element]:
        """The settings of a paragraph, for a change of formatting to hold."""
        copy = make("p", make("pPr", *(self.copy(own, "") for own in own_settings(child(old, "pPr")))))
        self._renumber(old, copy)
        return list(copy[0])

    def _translate(self, node: Element, is_deleted: bool) -> None:
        name = name_of(node)
        if parent_name(node) in ("rPr", "pPr", "sectPr", "sdtPr") and etree.QName(node).namespace not in self._known:
            if name != "checkbox":
                drop(node)
        elif name in ("p", "tr", "r", "sectPr"):
            node.attrib.clear()  # ids of paragraphs and of editing sessions
        elif name in STYLE_NAMES:
            node.set(tag("val"), self._style_id(attribute(node, "val") or ""))
        elif name == "numId":
            node.set(tag("val"), self._list_id(attribute(node, "val") or ""))
        elif name in NOTE_REFERENCES:
            self._bring_note(node, is_deleted)
        elif name == "docPr":
            node.set("id", self._reviser.fresh_id())
        elif name == "id" and parent_name(node) == "sdtPr":
            node.set(tag("val"), self._reviser.fresh_id())
        elif name.endswith(("Start", "End")) and (number := node.get(tag("id"))):
            node.set(tag("id"), self._range_ids[name.removesuffix("Start").removesuffix("End"), number])
        elif node.get(tag("id")) and name not in ("footnote", "endnote"):  # a pending change
            node.set(tag("id"), self._reviser.fresh_id())
            for key in [key for key in node.attrib if not str(key).startswith(f"{{{NAMESPACE}}}")]:
                del node.attrib[key]

    def _rename_shapes(self, copy: Element) -> None:
        """Both files may have a shape of one name."""
        shapes = [own for own in copy.iter(f"{_VML}*") if own.get("id")]
        names = {
            own.get("id"): f"_x0000_{'t' if name_of(own) == 'shapetype' else 's'}{self._reviser.fresh_id()}"
            for own in shapes
        }
        for node in copy.iter(f"{_VML}*", "{*}OLEObject", "{*}control", "{*}objectEmbed") if names else ():
            for key, value in node.items():
                if local_name(key) == "spid":
                    del node.attrib[key]
                elif local_name(key).lower() in ("id", "type", "shapeid") and (name := names.get(value.lstrip("#"))):
                    node.set(key, f"#{name}" if value.startswith("#") else name)

    def _bring_note(self, reference: Element, is_deleted: bool) -> None:
        kind, note = name_of(reference).replace("Reference", "s"), self._notes.get(note_key(reference))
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
        uses = [(node, key) for node in copy.iter(etree.Element) for key in node.attrib if is_relation(str(key))]
        source = self._old.part_of(original) if uses else ""
        for node, key in uses:
            kind, name = self._old.relations(source).get(node.get(key, ""), ("", ""))
            if name:
                is_external, relation_type = not self._old.has(name), self._old.relation_type(source, node.get(key, ""))
                name = name if is_external else self._bring_part(kind, name)
                node.set(key, self._new.relate(target, relation_type, name, is_external))
            else:
                node.set(key, "")

    def _bring_part(self, kind: str, name: str) -> str:
        if kind in ("header", "footer") and name not in self.parts:
            self.parts[name] = part = self._new.add(name, b"", self._old.content_type(name))
            self._new.replace(part, written(self.copy(self._old.xml(name), part)))
        part = self._new.bring(self._old, name, self.parts)
        if kind == "diagramData":  # it names a drawing of itself, which Word makes anew
            etree.strip_elements(self._new.edit(part), "{*}extLst")
        return part
