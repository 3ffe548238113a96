"""Copy deleted content from the old file, in terms that the new file knows."""

from collections import Counter
from copy import deepcopy

from lxml import etree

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


class Adopter:
    def __init__(self, plan: Plan, pen: Pen) -> None:
        self._old, self._new, self._pen = plan.old, plan.new, pen
        self.lost: list[Element] = []  # the old drawings that could not be copied
        self._known = {
            (name_of(element), attribute(element, "styleId") or attribute(element, "numId"))
            for kind in ("styles", "numbering")
            if (part := self._new.parcel.part(kind))
            for element in self._new.parcel.xml(part)
        }
        votes: Counter[tuple[str, str | None, str]] = Counter()
        for old, new in plan.marks:
            for path in ("{*}pPr/{*}pStyle", "{*}pPr/{*}numPr/{*}numId"):
                before, after = old.element.find(path), new.element.find(path)
                if before is not None and (value := attribute(after, "val")):
                    votes[name_of(before), attribute(before, "val"), value] += 1
        self._heirs = {(name, before): after for (name, before, after), _ in reversed(votes.most_common())}

    def copy(self, element: Element, source: str, target: str) -> Element | None:
        """From one part to another. None for a drawing that needs more than its picture, such as a chart."""
        holder = self._pen.make("body", deepcopy(element))
        for own in list(holder.iter()):
            name, parent = name_of(own), own.getparent()
            is_extension = parent is not None and name_of(parent) in _SETTINGS and own.tag != self._pen.tag(name)
            if name in _LEFT_OUT or is_extension or not name:
                drop(own)
            elif name in _WRAPPERS:
                unwrap(own)
            elif name in _NAMED:
                self._rename(own)
            elif name in ("p", "tr", "r"):
                own.attrib.clear()  # ids of paragraphs and of editing sessions
            elif name == "docPr":
                own.set("id", self._pen.fresh_id())
            elif name in NOTE_REFERENCES:
                self._bring_note(own)
        for drawing in [own for own in holder.iter(*(f"{{*}}{name}" for name in _DRAWINGS)) if not _is_in_drawing(own)]:
            if not self._bring_pictures(drawing, source, target):
                self.lost.append(element)
                drop(drawing)
        return holder[0] if len(holder) else None

    def struck_out(self, element: Element, source: str, target: str) -> Element | None:
        """A copy in which every run, paragraph and row is deleted."""
        copy = self.copy(element, source, target)
        for own in list(copy.iter()) if copy is not None else ():
            name = name_of(own)
            if name == "t" and own.tag == self._pen.tag("t"):
                own.tag = self._pen.tag("delText")
            elif own.tag == self._pen.tag("r") or (name in ("oMath", "oMathPara") and _is_in(own, "p")):
                self._pen.wrap(own, "del")
            elif name == "p" and own.tag == self._pen.tag("p"):
                self._pen.mark_paragraph(own, "del")
            elif name == "tr":
                self._pen.mark_row(own, "del")
        return copy

    def _rename(self, element: Element) -> None:
        name, value = name_of(element), attribute(element, "val")
        if heir := self._heirs.get((name, value)):
            element.set(self._pen.tag("val"), heir)
        elif ("num" if name == "numId" else "style", value) not in self._known and value != "0":
            parent = element.getparent()
            drop(parent if name == "numId" and parent is not None else element)

    def _bring_note(self, reference: Element) -> None:
        name = name_of(reference)
        kind, note = name.replace("Reference", "s"), self._old.notes.get((name, attribute(reference, "id")))
        source = self._old.parcel.part(kind)
        if note is None or source is None:
            drop(reference)
            return
        part = self._new.parcel.part(kind)
        if part is None:
            separators = (deepcopy(own) for own in self._old.parcel.xml(source) if attribute(own, "type"))
            part = self._new.parcel.add_story(kind, self._pen.make(kind, *separators))
        root, copy = self._new.parcel.edit(part), self.struck_out(note, source, part)
        assert copy is not None
        number = str(1 + max((int(attribute(own, "id") or 0) for own in root), default=0))
        for own in (reference, copy):
            own.set(self._pen.tag("id"), number)
        root.append(copy)
        self._new.notes[name, number] = copy

    def _bring_pictures(self, drawing: Element, source: str, target: str) -> bool:
        old, new = self._old.parcel, self._new.parcel
        relations = old.relations(source)
        uses = [
            (own, key) for own in drawing.iter(etree.Element) for key in own.attrib if "/relationships}" in str(key)
        ]
        needed = [relations.get(own.get(key, ""), ("", "")) for own, key in uses]
        if any(kind not in ("image", "hyperlink", "hdphoto") for kind, _ in needed):
            return False
        for (own, key), (kind, name) in zip(uses, needed, strict=True):
            if kind == "hdphoto":  # only the source of a picture's effects
                drop(next(own.iterancestors("{*}ext"), own))
            elif old.has(name):
                own.set(key, new.relate(target, kind, new.add(name, old.read(name), old.content_type(name))))
            else:
                own.set(key, new.relate(target, kind, name, is_external=True))
        return True

    def settings_of(self, paragraph: Element, is_old: bool) -> list[Element]:
        """How a paragraph is set, without the look of its mark."""
        settings = child(paragraph, "pPr")
        if settings is not None:
            settings = self.copy(settings, "", "") if is_old else deepcopy(settings)
        return [
            own for own in (() if settings is None else settings) if name_of(own) not in ("rPr", "sectPr", "pPrChange")
        ]


def _is_in(element: Element, name: str) -> bool:
    parent = element.getparent()
    return parent is not None and name_of(parent) == name


def _is_in_drawing(element: Element) -> bool:
    return any(name_of(own) in _DRAWINGS for own in element.iterancestors())
