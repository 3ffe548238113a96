"""A body, a cell, a note or a text box as a flat run of all that stands in it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import (
    NOTE_REFERENCES,
    Element,
    attribute,
    child,
    name_of,
    nearest,
    properties,
)
from gitdiff_sections.extract.docx.shapes import GRAPHICS
from gitdiff_sections.extract.docx.walk import CHARACTERS, EQUATIONS, OBJECT, REVISIONS, revisions_of
from gitdiff_sections.wordml.revisions import CONTROL_RANGE_ENDS, CONTROL_REVISIONS, is_struck, revisions_of_control

CONTAINERS = ("body", "tc", "txbxContent", "footnote", "endnote", "hdr", "ftr")
_DRAWINGS = (*GRAPHICS, "AlternateContent")
_WRAPPERS = ("hyperlink", "fldSimple", "sdt", "dir", "bdo", "AlternateContent", "Choice")
_CODES = ("fldChar", "instrText", "delInstrText")
_NOT_CONTENT = frozenset(
    ("pPr", "rPr", "tcPr", "sectPr", "fldData", "lastRenderedPageBreak", *CONTROL_REVISIONS, *CONTROL_RANGE_ENDS, "")
)
_BREAKS = {"page": "\f", "column": "\v"}
_KINDS_OF_CONTROL = ("text", "date", "comboBox", "dropDownList", "checkbox", "picture")


class Role(Enum):
    TEXT = auto()
    OBJECT = auto()  # such as a drawing, a symbol, an equation or the mark of a note
    CODE = auto()  # of a field in its long form, or one of its marks
    OPEN = auto()  # a link, a field in its short form, or a content control
    CLOSE = auto()
    ANCHOR = auto()  # it shows nothing: a bookmark, or the place of a comment
    MARK = auto()  # the end of a paragraph
    TABLE = auto()


class Bit(NamedTuple):
    role: Role
    element: Element
    revisions: tuple[Element, ...] = ()  # outermost first
    run: Element | None = None
    text: str = ""
    is_block: bool = False  # it ends a paragraph, or stands between two

    @property
    def is_aside(self) -> bool:
        """Whether it is no part of the text that is compared."""
        return self.role is Role.ANCHOR or (bool(self.revisions) and is_struck(self.revisions))

    def cut(self, start: int, stop: int | None = None) -> "Bit":
        return Bit(self.role, self.element, self.revisions, self.run, self.text[start:stop])


def bits_of(parent: Element, around: tuple[Element, ...] = (), is_block: bool = True) -> Iterator[Bit]:
    for element in parent:
        name = name_of(element)
        if name == "r":
            yield from _in_run(element, around)
        elif name == "p":
            yield from bits_of(element, around, False)
            yield Bit(Role.MARK, element, (*around, *revisions_of(element)), is_block=True)
        elif name == "tbl":
            rows = [revisions_of(row) for row in nearest(element, "tr")]
            yield Bit(Role.TABLE, element, tuple(rows[0]) if rows and all(map(is_struck, rows)) else (), is_block=True)
        elif name in REVISIONS:
            yield from bits_of(element, (*around, element), is_block)
        elif name in _WRAPPERS:
            own = (*around, *revisions_of_control(element)) if name == "sdt" else around
            yield Bit(Role.OPEN, element, own, is_block=is_block)
            content = child(element, "sdtContent") if name == "sdt" else element
            yield from () if content is None else bits_of(content, around, is_block)
            yield Bit(Role.CLOSE, element, own, is_block=is_block)
        elif name in EQUATIONS:
            yield Bit(Role.OBJECT, element, around, text=OBJECT)
        elif name not in _NOT_CONTENT:
            yield Bit(Role.ANCHOR, element, around, is_block=is_block)


def _in_run(run: Element, around: tuple[Element, ...]) -> Iterator[Bit]:
    for element in run:
        name = name_of(element)
        if name in ("t", "delText"):
            if element.text:
                yield Bit(Role.TEXT, element, around, run, element.text)
        elif name in CHARACTERS and name != "sym":
            yield Bit(Role.TEXT, element, around, run, _BREAKS.get(attribute(element, "type") or "", CHARACTERS[name]))
        elif name in _CODES:
            yield Bit(Role.CODE, element, around, run)
        elif name == "commentReference":
            yield Bit(Role.ANCHOR, element, around, run)
        elif name not in _NOT_CONTENT:
            yield Bit(Role.OBJECT, element, around, run, OBJECT)


def boxes_in(drawing: Element) -> list[Element]:
    """With those of the fallback for older programs."""
    return [box for box in drawing.iter("{*}txbxContent") if not _is_in_another(box, drawing)]


def _is_in_another(box: Element, drawing: Element) -> bool:
    outer = next(node for node in box.iterancestors() if node is drawing or name_of(node) == "txbxContent")
    return outer is not drawing


def parts_of(whole: Element) -> Sequence[Element]:
    """The rows of a table or the cells of a row, but for those that are struck out."""
    return [
        own for own in nearest(whole, "tr" if name_of(whole) == "tbl" else "tc") if not is_struck(revisions_of(own))
    ]


def object_key(element: Element) -> str:
    """Two drawings are alike unless the comparison says otherwise. The text in their boxes is tracked on its own."""
    name = name_of(element)
    if name in _DRAWINGS:
        return f"<drawing>{len(boxes_in(element))}"
    if name in NOTE_REFERENCES:
        return f"<{name}>"
    texts = (own.text or "" for own in element.iter("{*}t") if not is_struck(_ancestors_in(element, own)))
    return f"<{'oMath' if name in EQUATIONS else name}>{attribute(element, 'char') or ''}{''.join(texts)}"


def _ancestors_in(whole: Element, element: Element) -> list[Element]:
    ancestors = list(element.iterancestors())
    return ancestors[: ancestors.index(whole)]


def wrapper_key(element: Element) -> str:
    """Of a control: its kind, and whether it is ticked. Neither can be tracked in it."""
    if name_of(element) != "sdt":
        return name_of(element)
    settings = properties(child(element, "sdtPr"))
    is_ticked = settings.get("checkbox/checked") in ("1", "true")
    return " ".join(["sdt", *(kind for kind in _KINDS_OF_CONTROL if kind in settings), *["ticked"] * is_ticked])


def holds_only_text(element: Element) -> bool:
    """Word does not open a file in which such a control holds anything but runs of one paragraph."""
    return name_of(element) == "sdt" and wrapper_key(element) != "sdt"
