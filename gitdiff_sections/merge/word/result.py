"""The file that is written. It starts as ours, and takes in what it needs of the other two."""

from copy import deepcopy
from functools import partial

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, attribute, children, name_of, tags
from gitdiff_sections.merge.word.copies import STYLE_REFERENCES, WordCopy
from gitdiff_sections.wordml.adoption import Adopter
from gitdiff_sections.wordml.editing import tag
from gitdiff_sections.wordml.lists import add_definition
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.reviser import Reviser, first_free_id
from gitdiff_sections.wordml.styles import add_style, style_name, styles_by_name

AUTHOR = "gitdiff-sections"
_IDS_EACH = 300_000


class Result:
    def __init__(self, base: WordCopy, ours: WordCopy, theirs: WordCopy) -> None:
        self.base, self.sides = base, (ours, theirs)
        self.package = EditablePackage(ours.data)
        first = first_free_id(self.package)
        self.reviser, *self.revisers = (
            Reviser(author, first + at * _IDS_EACH) for at, author in enumerate((AUTHOR, ours.author, theirs.author))
        )
        self.styles = styles_by_name(self.package)
        self._lists = {name: list_id for list_id, name in ours.list_names.items()}
        self._schemes: dict[Element, str] = {}  # the ids here of other files' schemes
        self._adopters = {own: self._adopter(own) for own in (base, ours, theirs)}

    def _adopter(self, source: WordCopy) -> Adopter:
        styles, lists = partial(self.style_id, source), partial(self.list_id, source)
        return Adopter(source.package, self.package, source.notes, self.reviser, styles, lists)

    def adopt(self, source: WordCopy, element: Element, part: str = "") -> Element:
        """A copy for this part, in the terms of this file."""
        if source is not self.sides[0] or (part and part != source.package.part_of(element)):
            return self.adopt_anew(source, element, part)
        copy = deepcopy(element)
        copy.tail = None
        return copy

    def adopt_anew(self, source: WordCopy, element: Element, part: str) -> Element:
        """With ids and notes of its own, even if it is ours."""
        return self._adopters[source].copy(element, part or self.package.main)

    def translated(self, source: WordCopy, definition: Element) -> Element:
        """A style or a list, with the ids that those which it names have here."""
        copy = deepcopy(definition)
        etree.strip_elements(copy, *tags("lvlPicBulletId", "nsid", "tmpl", "rsid"))
        for name in copy.iter(*tags(*STYLE_REFERENCES, "numId")):
            find = self.list_id if name_of(name) == "numId" else self.style_id
            name.set(tag("val"), find(source, attribute(name, "val") or ""))
        return copy

    def style_id(self, source: WordCopy, style_id: str) -> str:
        """Word knows a style by its name. One that is missing here is brought in."""
        style = source.styles.get(style_id)
        if style is None:
            return style_id
        if (name := style_name(style)) not in self.styles:
            self.styles[name] = copy = add_style(self.package, style)
            copy.extend(self.translated(source, style))
        return attribute(self.styles[name], "styleId") or ""

    def list_id(self, source: WordCopy, list_id: str) -> str:
        name = source.list_names.get(list_id)
        if name is None:
            return "0"
        if name not in self._lists:
            instance, scheme = source.lists[list_id]
            copy, self._lists[name] = add_definition(self.package, "num")
            copy.extend(self.translated(source, instance))
            for link in children(copy, "abstractNumId"):
                link.set(tag("val"), self._scheme_id(source, scheme))
        return self._lists[name]

    def _scheme_id(self, source: WordCopy, scheme: Element) -> str:
        """Lists that share a scheme share their count, and so must go on doing."""
        ours = self.sides[0]
        names = {source.list_names[own] for own, (_, its) in source.lists.items() if its is scheme}
        if fellow := next((own for own, name in ours.list_names.items() if name in names), None):
            return attribute(ours.lists[fellow][1], "abstractNumId") or ""
        if scheme not in self._schemes:
            copy, self._schemes[scheme] = add_definition(self.package, "abstractNum")
            copy.extend(self.translated(source, scheme))
        return self._schemes[scheme]
