"""Copy deleted content from the old file, in terms that the new file knows."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from gitdiff_sections.export.word.pieces import Version
from gitdiff_sections.export.word.plan import Plan
from gitdiff_sections.export.word.revisions import NOTE_REFERENCES, Pen, drop, unwrap
from gitdiff_sections.extract.docx.markup import Element, attribute, child, name_of

_NAMED = ("pStyle", "rStyle", "tblStyle", "numId")  # their values mean something only in their own file
# Anchors must be unique, and half of a field is worse than none. A field's result stays, as plain text.
_LEFT_OUT = frozenset(
    """bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd commentReference annotationRef permStart permEnd
    proofErr fldChar instrText lastRenderedPageBreak sectPr sdtPr sdtEndPr smartTagPr customXmlPr divId""".split()  # noqa: SIM905
)
_WRAPPERS = ("sdt", "sdtContent", "hyperlink", "fldSimple", "smartTag", "customXml")
_SETTINGS = ("rPr", "pPr")
_DRAWINGS = ("drawing", "pict", "object", "AlternateContent")


def _styles_and_lists(version: Version) -> Iterator[tuple[str, str | None]]:
    for kind in ("styles", "numbering"):
        if part := version.package.part(kind):
            for element in version.package.xml(part):
                yield name_of(element), attribute(element, "styleId") or attribute(element, "numId")


def _successors(plan: Plan) -> dict[tuple[str, str | None], str]:
    """For each old style or list, the new one that most of its paragraphs have now."""
    votes: Counter[tuple[str, str | None, str]] = Counter()
    for old, new in plan.marks:
        for path in ("{*}pPr/{*}pStyle", "{*}pPr/{*}numPr/{*}numId"):
            before, after = old.element.find(path), attribute(new.element.find(path), "val")
            if before is not None and after:
                votes[name_of(before), attribute(before, "val"), after] += 1
    successors: dict[tuple[str, str | None], str] = {}
    for (name, old_value, new_value), _ in votes.most_common():
        successors.setdefault((name, old_value), new_value)
    return successors


class Adopter:
    def __init__(self, plan: Plan, pen: Pen) -> None:
        self._old, self._new, self._pen = plan.old, plan.new, pen
        self.lost: list[Element] = []  # the old drawings that could not be copied
        self._known = set(_styles_and_lists(plan.new))
        self._successors = _successors(plan)

    def copy(self, element: Element, source: str, target: str) -> Element | None:
        """From one part to another. None for a drawing that needs more than its picture, such as a chart."""
        holder = self._pen.make("body", deepcopy(element))
        for node in list(holder.iter()):
            name, parent = name_of(node), node.getparent()
            is_extension = parent is not None and name_of(parent) in _SETTINGS and node.tag != self._pen.tag(name)
            if name in _LEFT_OUT or is_extension or not name:
                drop(node)
            elif name in _WRAPPERS:
                unwrap(node)
            elif name in _NAMED:
                self._rename(node)
            elif name in ("p", "tr", "r"):
                node.attrib.clear()  # ids of paragraphs and of editing sessions
            elif name == "docPr":
                node.set("id", self._pen.fresh_id())
            elif name in NOTE_REFERENCES:
                self._bring_note(node)
        drawings = holder.iter(*(f"{{*}}{name}" for name in _DRAWINGS))
        for drawing in [drawing for drawing in drawings if not _is_in_drawing(drawing)]:
            if not self._bring_pictures(drawing, source, target):
                self.lost.append(element)
                drop(drawing)
        return holder[0] if len(holder) else None

    def struck_out(self, element: Element, source: str, target: str) -> Element | None:
        """A copy in which every run, paragraph and row is deleted."""
        copy = self.copy(element, source, target)
        if copy is None:
            return None
        for node in list(copy.iter()):
            name = name_of(node)
            if name == "t" and node.tag == self._pen.tag("t"):
                node.tag = self._pen.tag("delText")
            elif node.tag == self._pen.tag("r") or (name in ("oMath", "oMathPara") and _is_in(node, "p")):
                self._pen.wrap(node, "del")
            elif name == "p" and node.tag == self._pen.tag("p"):
                self._pen.mark_paragraph(node, "del")
            elif name == "tr":
                self._pen.mark_row(node, "del")
        return copy

    def _rename(self, element: Element) -> None:
        name, value = name_of(element), attribute(element, "val")
        if successor := self._successors.get((name, value)):
            element.set(self._pen.tag("val"), successor)
        elif ("num" if name == "numId" else "style", value) not in self._known and value != "0":
            parent = element.getparent()
            drop(parent if name == "numId" and parent is not None else element)

    def _bring_note(self, reference: Element) -> None:
        name = name_of(reference)
        kind, note = name.replace("Reference", "s"), self._old.notes.get((name, attribute(reference, "id")))
        source = self._old.package.part(kind)
        if note is None or source is None:
            drop(reference)
            return
        part = self._new.package.part(kind)
        if part is None:
            separators = (deepcopy(node) for node in self._old.package.xml(source) if attribute(node, "type"))
            part = self._new.package.add_story(kind, self._pen.make(kind, *separators))
        root, copy = self._new.package.edit(part), self.struck_out(note, source, part)
        assert copy is not None
        number = str(1 + max((int(attribute(node, "id") or 0) for node in root), default=0))
        for node in (reference, copy):
            node.set(self._pen.tag("id"), number)
        root.append(copy)
        self._new.notes[name, number] = copy

    def _bring_pictures(self, drawing: Element, source: str, target: str) -> bool:
        old, new = self._old.package, self._new.package
        relations = old.relations(source)
        uses = [
            (node, key) for node in drawing.iter(etree.Element) for key in node.attrib if "/relationships}" in str(key)
        ]
        needed = [relations.get(node.get(key, ""), ("", "")) for node, key in uses]
        if any(kind not in ("image", "hyperlink", "hdphoto") for kind, _ in needed):
            return False
        for (node, key), (kind, name) in zip(uses, needed, strict=True):
            if kind == "hdphoto":  # only the source of a picture's effects
                drop(next(node.iterancestors("{*}ext"), node))
            elif old.has(name):
                node.set(key, new.relate(target, kind, new.add(name, old.read(name), old.content_type(name))))
            else:
                node.set(key, new.relate(target, kind, name, is_external=True))
        return True

    def settings_of(self, paragraph: Element, is_old: bool) -> list[Element]:
        """How a paragraph is set, without the look of its mark."""
        settings = child(paragraph, "pPr")
        if settings is not None and is_old:
            settings = self.copy(settings, "", "")
        if settings is None:
            return []
        return [deepcopy(setting) for setting in settings if name_of(setting) not in ("rPr", "sectPr", "pPrChange")]


def _is_in(element: Element, name: str) -> bool:
    parent = element.getparent()
    return parent is not None and name_of(parent) == name


def _is_in_drawing(element: Element) -> bool:
    return any(name_of(node) in _DRAWINGS for node in element.iterancestors())
