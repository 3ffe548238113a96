"""The one walk through a Word paragraph, by which reading and writing agree on what stands at an offset.

An offset counts one for each character of text, and for each tab, break, symbol and special hyphen.
It counts nothing for an object, or for what is deleted.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import SKIPPED, Element, ancestor, name_of, nearest, tags

INSERTIONS, DELETIONS = ("ins", "moveTo", "cellIns"), ("del", "moveFrom", "cellDel")
REVISIONS = (*INSERTIONS, *DELETIONS)
EQUATIONS = ("oMath", "oMathPara")
OBJECT = "\ufffc"
CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "\u2011",
    "softHyphen": "\xad",
    "sym": OBJECT,
}
_DELETION_TAGS = tags(*DELETIONS)
_NO_TEXT = SKIPPED.difference(DELETIONS)


class Atom(NamedTuple):
    """A child of a run, or an equation. With `inner`, it is what holds those: a run, a link, a control, a revision."""

    element: Element
    name: str
    text: str
    offset: int  # of its start
    stop: int
    revisions: tuple[Element, ...]  # around it, outermost first; a revision is among its own
    inner: Sequence["Atom"] = ()

    @property
    def run(self) -> Element | None:
        return ancestor(self.element, "r")

    def is_within(self, revisions: Sequence[str]) -> bool:
        return bool(self.revisions) and any(name_of(revision) in revisions for revision in self.revisions)


def content_of(parent: Element, offset: int = 0, revisions: tuple[Element, ...] = ()) -> list[Atom]:
    """What stands directly in a paragraph, or in one of its holders."""
    found = []
    is_run = name_of(parent) == "r"
    in_deletion = bool(revisions) and any(name_of(revision) in DELETIONS for revision in revisions)
    for element in parent:
        name = name_of(element)
        if name in _NO_TEXT:
            continue
        if name in REVISIONS or not (is_run or name in EQUATIONS):
            around = (*revisions, element) if name in REVISIONS else revisions
            inner = content_of(element, offset, around)
            atom = Atom(element, name, "", offset, inner[-1].stop if inner else offset, around, inner)
        else:
            text = _text_of(element, name)
            atom = Atom(element, name, text, offset, offset if in_deletion else offset + len(text), revisions)
        found.append(atom)
        offset = atom.stop
    return found


def atoms_of(paragraph: Element, revisions: tuple[Element, ...] = ()) -> Iterator[Atom]:
    """All of them in order, each holder before what it holds. A text box has paragraphs of its own."""
    waiting = content_of(paragraph, 0, revisions)[::-1]
    while waiting:
        atom = waiting.pop()
        yield atom
        waiting += atom.inner[::-1]


def revisions_of(block: Element) -> list[Element]:
    """Those of a row, a cell or the mark of a paragraph."""
    name = name_of(block)
    settings = block.iterfind("{*}pPr/{*}rPr/*" if name == "p" else f"{{*}}{name}Pr/*")
    return [setting for setting in settings if name_of(setting) in REVISIONS]


def is_deleted(element: Element) -> bool:
    """For a row, a cell or the mark of a paragraph; or for what holds runs or rows, if all of those are."""
    if next(element.iter(*_DELETION_TAGS), None) is None:
        return False
    name = name_of(element)
    if name in ("p", "tr", "tc") and any(name_of(mark) in DELETIONS for mark in revisions_of(element)):
        return True
    return name not in ("p", "tc") and all(map(is_gone, nearest(element, "r", "p", "tr", "tc", *EQUATIONS)))


def is_gone(part: Element) -> bool:
    """Whether accepting leaves nothing of a paragraph, a row or a cell."""
    name = name_of(part)
    is_empty = name != "p" or next(nearest(part, "r", *EQUATIONS), None) is None
    return name in ("p", "tr", "tc") and is_empty and is_deleted(part)


def _text_of(element: Element, name: str) -> str:
    if name in ("t", "delText"):
        return element.text or ""
    if name == "ruby":  # without the reading above it
        return "".join(atom.text for base in element.iterchildren("{*}rubyBase") for atom in atoms_of(base))
    return CHARACTERS.get(name, "")
