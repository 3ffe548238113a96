"""The file that is written. It starts as ours, and takes in what it needs of the other two."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import count

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, attribute, child, children, name_of
from gitdiff_sections.merge.word.copies import STYLE_REFERENCES, Copy
from gitdiff_sections.wordml.adoption import Adopter
from gitdiff_sections.wordml.editing import tags
from gitdiff_sections.wordml.lists import add_definition
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.pen import Pen, first_free_id, make, tag
from gitdiff_sections.wordml.styles import style_name

AUTHOR = "gitdiff-sections"
_IDS_EACH = 300_000


class Result:
    def __init__(self, base: Copy, ours: Copy, theirs: Copy) -> None:
        self.base, self.sides = base, (ours, theirs)
        self.package = EditablePackage(ours.data)
        first = first_free_id(self.package)
        self.pen, *self.pens = (
            Pen(author, first + at * _IDS_EACH) for at, author in enumerate((AUTHOR, ours.author, theirs.author))
        )
        self.styles = {style_name(own): own for own in children(self.package.root_of("styles"), "style")}
        self._lists = {name: list_id for list_id, name in ours.list_names.items()}
        self._schemes: dict[Element, str] = {}  # the ids here of other files' schemes
        self._adopters = {own: self._adopter(own) for own in (base, ours, theirs)}

    def _adopter(self, source: Copy) -> Adopter:
        styles, lists = _Styles(self, source), _Lists(self, source)
        return Adopter((source.package, self.package), source.notes, self.pen, styles, lists, {})

    def adopt(self, source: Copy, element: Element, part: str = "") -> Element:
        """A copy for this part, in the terms of this file."""
        if source is not self.sides[0] or (part and part != source.package.part_of(element)):
            return self.adopt_anew(source, element, part)
        copy = deepcopy(element)
        copy.tail = None
        return copy

    def adopt_anew(self, source: Copy, element: Element, part: str) -> Element:
        """With ids and notes of its own, even if it is ours."""
        return self._adopters[source].copy(element, part or self.package.main)

    def root(self, kind: str) -> Element:
        package = self.package
        return package.edit(package.part(kind) or package.add_story(kind, make(kind)))

    def translated(self, source: Copy, definition: Element) -> Element:
        """A style or a list, with the ids that those which it names have here."""
        copy = deepcopy(definition)
        etree.strip_elements(copy, *tags("lvlPicBulletId", "nsid", "tmpl", "rsid"))
        for name in copy.iter(*tags(*STYLE_REFERENCES, "numId")):
            find = self.list_id if name_of(name) == "numId" else self.style_id
            name.set(tag("val"), find(source, attribute(name, "val") or ""))
        return copy

    def style_id(self, source: Copy, style_id: str) -> str:
        """Word knows a style by its name. One that is missing here is brought in."""
        style = source.styles.get(style_id)
        if style is None:
            return style_id
        if (name := style_name(style)) not in self.styles:
            root = self.root("styles")
            taken = {attribute(own, "styleId") for own in root}
            free = next(own for number in count() if (own := f"{style_id}{number or ''}") not in taken)
            self.styles[name] = copy = make("style")
            copy.attrib.update({str(key): value for key, value in style.items() if key != tag("default")})
            copy.set(tag("styleId"), free)
            root.append(copy)
            copy.extend(self.translated(source, style))
        return attribute(self.styles[name], "styleId") or ""

    def list_id(self, source: Copy, list_id: str) -> str:
        name = source.list_names.get(list_id)
        if name is None:
            return "0"
        if name not in self._lists:
            instance, scheme = source.lists[list_id]
            root = self.root("numbering")
            self._lists[name] = number = add_definition(root, make("num"), "numId")
            copy = next(own for own in children(root, "num") if attribute(own, "numId") == number)
            copy.extend(self.translated(source, instance))
            for link in children(copy, "abstractNumId"):
                link.set(tag("val"), self._scheme_id(source, scheme))
        return self._lists[name]

    def _scheme_id(self, source: Copy, scheme: Element) -> str:
        """Lists that share a scheme share their count, and so must go on doing."""
        ours = self.sides[0]
        names = {source.list_names[own] for own, (_, its) in source.lists.items() if its is scheme}
        if fellow := next((own for own, name in ours.list_names.items() if name in names), None):
            return attribute(ours.lists[fellow][1], "abstractNumId") or ""
        if scheme not in self._schemes:
            root = self.root("numbering")
            self._schemes[scheme] = number = add_definition(root, make("abstractNum"), "abstractNumId")
            copy = next(own for own in children(root, "abstractNum") if attribute(own, "abstractNumId") == number)
            copy.extend(self.translated(source, scheme))
        return self._schemes[scheme]


class _Styles:
    def __init__(self, result: Result, source: Copy) -> None:
        self._result, self._source = result, source

    def successor(self, style_id: str | None) -> str:
        return self._result.style_id(self._source, style_id or "")


class _Lists:
    def __init__(self, result: Result, source: Copy) -> None:
        self._result, self._source = result, source

    def successor(self, list_id: str) -> str:
        return self._result.list_id(self._source, list_id)

    def renumber(self, paragraph: Element, copy: Element) -> None:
        """It stays in its list, and takes the number that the merged text gives it."""


def name_lists(copies: Sequence[Copy], paragraphs: Iterable[Sequence[Element | None]]) -> None:
    """A list of one file is that of another in which its paragraphs and its styles are, whatever its id.

    `paragraphs` has each paragraph as the base and the two sides have it.
    """
    styles = [{style_name(own): own for own in copy.styles.values()} for copy in copies]
    owners = [*paragraphs, *([own.get(name) for own in styles] for name in styles[0])]
    uses = Counter(
        tuple(attribute(child(child(child(own, "pPr"), "numPr"), "numId"), "val") for own in row) for row in owners
    )
    for at, copy in enumerate(copies):
        names = copy.list_names = {}
        for earlier, other in enumerate(copies[:at]):
            votes = Counter[tuple[str, str]]()
            for ids, number in uses.items():
                if ids[at] in copy.lists and ids[earlier] in other.lists:
                    votes[ids[at] or "", ids[earlier] or ""] += number
            pairs = sorted(votes, key=lambda pair: (pair[0] != pair[1], -votes[pair]))
            if earlier:  # both sides made the same new list
                pairs = [(own, its) for own, its in pairs if copy.levels(own) == other.levels(its)]
            else:  # no paragraph may be in it
                pairs += [
                    (own, own) for own in copy.lists if own in other.lists and copy.levels(own) == other.levels(own)
                ]
            for own, its in pairs:
                if own not in names and other.list_names[its] not in names.values():
                    names[own] = other.list_names[its]
        names |= {own: f"{at} {own}" for own in copy.lists if own not in names}
