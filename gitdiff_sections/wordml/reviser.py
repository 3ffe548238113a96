"""Write Word's markup for tracked changes."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import count

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, attribute, child, is_inside, name_of, parent_name, tags
from gitdiff_sections.extract.docx.walk import EQUATIONS, revisions_of
from gitdiff_sections.render.safe import xml_text
from gitdiff_sections.wordml.editing import DELETED_TEXT, drop, index_after, make, tag
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.revisions import is_struck, revisions_of_control
from gitdiff_sections.wordml.settings import settings_of

_FIRST_ID, _IDS_NEEDED = 100_000, 1_000_000
_MARK_ORDER = ("ins", "del", "moveFrom", "moveTo")


def put_revision(owner: Element, revision: Element) -> None:
    """On the mark of a paragraph, on a row or on a cell."""
    settings = settings_of(owner)
    if name_of(owner) == "p":
        mark, earlier = settings_of(settings), _MARK_ORDER[: _MARK_ORDER.index(name_of(revision))]
        mark.insert(len([own for own in mark if name_of(own) in earlier]), revision)
        return
    for other in list(settings.iterchildren(*tags("cellIns", "cellMerge"))):  # a cell can have only one
        drop(other)
    settings.insert(len(settings) - index_after(settings, f"{name_of(settings)}Change"), revision)


class Reviser:
    """Signs revisions with one author, and gives out ids."""

    def __init__(self, author: str, first_id: int = 1) -> None:
        self._signature = {"author": xml_text(author), "date": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:00Z}"}
        self._ids = count(first_id)
        self._signed: set[str | None] = set()

    def fresh_id(self) -> str:
        return str(next(self._ids))

    def has_signed(self, revision: Element) -> bool:
        """An earlier change may have the same author, and even the same minute."""
        return attribute(revision, "id") in self._signed

    def signed(self, kind: str, *content: Element, **attributes: str) -> Element:
        element = make(kind, *content, **({"id": self.fresh_id()} | self._signature | attributes))
        self._signed.add(attribute(element, "id"))
        return element

    def signed_as(self, revision: Element | None, kind: str) -> Element:
        """With the author and the date of that revision, or else as ours."""
        if revision is None:
            return self.signed(kind)
        signature = {key: value for key in ("author", "date") if (value := attribute(revision, key)) is not None}
        return make(kind, id=self.fresh_id(), **signature)

    def range(self, kind: str, revision: Element | None = None, **attributes: str) -> tuple[Element, Element]:
        start = self.signed_as(revision, f"{kind}RangeStart")
        start.attrib.update({tag(key): value for key, value in attributes.items()})
        return start, make(f"{kind}RangeEnd", id=attribute(start, "id") or "")

    def record_former(self, settings: Element, former: Iterable[Element]) -> None:
        name = name_of(settings)
        change = self.signed(f"{name}Change", make(name, *former))
        if name == "tblGrid":  # it may have nothing but an id
            etree.strip_attributes(change, tag("author"), tag("date"))
        settings.append(change)

    def mark_control(self, control: Element, is_deleted: bool, revision: Element | None = None) -> None:
        """Its two tags. It must already stand in its place."""
        content = child(control, "sdtContent")
        if content is not None:
            opening, closing = (self.range("customXmlDel" if is_deleted else "customXmlIns", revision) for _ in "ab")
            control.addprevious(opening[0])
            content.insert(0, opening[1])
            content.append(closing[0])
            control.addnext(closing[1])

    def mark_whole(self, whole: Element, kind: str) -> None:
        """All that is in a table, a row, a cell, a drawing, a note or a header, as "ins" or as "del"."""
        for node in list(whole.iter(tag("r"), tag("p"), tag("tr"), tag("sdt"), *tags(*EQUATIONS))):
            name = name_of(node)
            if name in ("p", "tr"):
                if not is_struck(revisions_of(node)):
                    put_revision(node, self.signed(kind))
            elif name == "sdt":
                if not is_struck(revisions_of_control(node)):
                    self.mark_control(node, kind == "del")
            elif node is not whole and parent_name(node) not in ("del", "moveFrom") and not is_inside(node, *EQUATIONS):
                self._wrap(node, kind)
        if name_of(whole) == "tc":
            put_revision(whole, self.signed(f"cell{kind.title()}"))

    def _wrap(self, run: Element, kind: str) -> None:
        """Runs that follow each other share one revision."""
        before = run.getprevious()
        if before is None or name_of(before) != kind or not self.has_signed(before):
            before = self.signed(kind)
            run.addprevious(before)
        before.append(run)
        for text in run.iterchildren(*map(tag, DELETED_TEXT)) if kind == "del" else ():
            text.tag = tag(DELETED_TEXT[name_of(text)])


def first_free_id(package: EditablePackage) -> int:
    """Revisions, bookmarks, comments and drawings are all numbered."""
    numbered = (
        node
        for part in package.stories()
        for node in package.xml(part).iter("{*}bookmarkStart", "{*}comment", "{*}docPr")
    )
    ids = [attribute(node, "id") or "" for node in numbered]
    # Word gives drawings random numbers, up to the largest that it can read, so counting on from the highest may fail.
    taken = {(int(number) - _FIRST_ID) // _IDS_NEEDED for number in ids if number.isdecimal()}
    return _FIRST_ID + _IDS_NEEDED * next(block for block in count() if block not in taken)
