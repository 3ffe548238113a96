"""The pieces that can be tracked: words, spaces, objects, the ends of fields and controls, marks and tables."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from gitdiff_sections.extract.docx.fields import PAGE_FIELDS
from gitdiff_sections.extract.docx.markup import Element, is_inside, name_of
from gitdiff_sections.extract.docx.package import Relations
from gitdiff_sections.wordml import fields
from gitdiff_sections.wordml.bits import Bit, Role, bits_of, object_key, wrapper_key
from gitdiff_sections.wordml.editing import drop
from gitdiff_sections.wordml.revisions import is_deletion

MARK, SPACE, TABLE, END, PAGE_NUMBER = "<mark>", "<space>", "<table>", "<end>", "<page number>"
_PIECE = re.compile(r"([^\W\u2e80-\U0010ffff]+)|(\s+)|.", re.S)
_ALL = re.compile("(.+)", re.S)
_PAGE_NUMBER = re.compile(r"\s*(\d+|[ivxlc]+)\s*", re.I)


@dataclass(eq=False, slots=True)
class Piece:
    key: str
    bits: list[Bit]  # what stands aside in the middle of a word is among them
    text: str = ""
    before: list[Piece] = field(default_factory=list)  # what stands aside before it
    at: int = -1  # in its flow
    paragraph: FlowParagraph | None = None  # none for what stands between paragraphs
    closer: Piece | None = None  # of the field or the control that it opens
    twin: Piece | None = None  # the piece of the other version that the comparison pairs it with
    is_edited: bool = False  # the comparison says that it does not stay where it is
    is_tracked: bool = False
    may_move: bool = True  # not if its whole row or note is tracked
    move: str = ""

    @property
    def role(self) -> Role:
        return self.bits[0].role if self.bits else Role.ANCHOR

    @property
    def element(self) -> Element:
        return self.bits[0].element

    @property
    def ends_block(self) -> bool:
        return not self.bits or self.bits[0].is_block

    @property
    def is_blank(self) -> bool:
        return self.key in (MARK, SPACE)

    @property
    def is_bracket(self) -> bool:
        """One end of a field, a link or a control."""
        return self.role in (Role.OPEN, Role.CLOSE, Role.CODE)

    @property
    def is_field(self) -> bool:
        return self.key.startswith(("<field", "</field"))

    @property
    def is_pending(self) -> bool:
        return any(bit.revisions for bit in self.bits)


@dataclass(eq=False, slots=True)
class FlowParagraph:
    """As it is once the pending changes are accepted."""

    part: str
    pieces: list[Piece] = field(default_factory=list)  # the last is its mark

    @property
    def element(self) -> Element:
        return self.pieces[-1].element


class Flow:
    """The pieces of a body, a cell, a note or a text box. The last is its end."""

    def __init__(self, container: Element, part: str, relations: Relations, by_words: bool = True) -> None:
        """If not `by_words`, all text up to the next object is one piece."""
        self._pattern = _PIECE if by_words else _ALL
        self.pieces: list[Piece] = []
        self._part, self._relations = part, relations
        self._is_running = name_of(container) in ("hdr", "ftr") or is_inside(container, "hdr", "ftr")
        self._paragraph = FlowParagraph(part)
        self._aside: list[Bit] = []
        self._wrappers: list[Piece] = []
        self._fields: list[Piece] = []
        self._depth_in_code = 0  # fields whose code is being read; all but the first are a part of that code
        self._goes_on = 0  # the group of the pattern with which the last piece may go on
        for bit in bits_of(container):
            self._read(bit)
        self._end_paragraph(container)
        self._add(Piece(END, []))

    def _read(self, bit: Bit) -> None:
        if bit.is_aside:
            self._aside.append(bit)
            return
        if self._depth_in_code and bit.run is None:  # a code that does not end with its runs
            self._end_code()
        if bit.is_block and bit.role is not Role.MARK:
            self._end_paragraph()
        if bit.role is Role.CODE or self._depth_in_code:
            self._read_code(bit)
        elif bit.role is Role.TEXT:
            self._read_text(bit)
        elif bit.role is Role.OBJECT:
            self._add(Piece(object_key(bit.element), [bit], bit.text))
        elif bit.role is Role.OPEN:
            self._wrappers.append(self._add(Piece(self._wrapper_key(bit), [bit])))
        elif bit.role is Role.CLOSE:
            self._close(self._wrappers.pop(), bit)
        else:
            self._add(Piece(MARK if bit.role is Role.MARK else TABLE, [bit]))

    def _wrapper_key(self, bit: Bit) -> str:
        if name_of(bit.element) in fields.SHORT_FIELDS:
            return fields.short_key(bit.element, self._relations)
        return f"<{wrapper_key(bit.element)}{' of paragraphs' * bit.is_block}>"

    def _close(self, opener: Piece, bit: Bit) -> None:
        """Word works out anew the page numbers of a header, a footer and a contents page."""
        if _is_field(opener, *PAGE_FIELDS) if self._is_running else _is_field(opener, "PAGEREF _Toc"):
            for piece in self.pieces[opener.at + 1 :]:
                piece.key = PAGE_NUMBER if _PAGE_NUMBER.fullmatch(piece.text) else piece.key
        opener.closer = self._add(Piece(f"</{opener.key[1:]}", [bit]))

    def _read_text(self, bit: Bit) -> None:
        for match in self._pattern.finditer(bit.text):
            text, kind = match[0], match.lastindex or 0
            if kind and kind == self._goes_on:
                piece = self._extend(bit.cut(*match.span()))
                piece.text += text
            else:
                piece = self._add(Piece("", [bit.cut(*match.span())], text))
            piece.key, self._goes_on = SPACE if kind == 2 else piece.text, kind

    def _read_code(self, bit: Bit) -> None:
        kind = fields.mark_of(bit.element)
        if self._depth_in_code and (kind != "end" or self._depth_in_code > 1):
            self._extend(bit)
            self._depth_in_code += (kind == "begin") - (kind == "end")
            if kind == "separate" and self._depth_in_code == 1:
                self._end_code()
        elif kind == "begin":
            self._fields.append(self._add(Piece("", [bit])))
            self._depth_in_code = 1
        elif kind == "end" and self._fields:
            if self._depth_in_code:
                self._end_code()
            self._close(self._fields.pop(), bit)
        else:
            self._add(Piece(f"<code {kind or bit.element.text}>", [bit]))

    def _end_code(self) -> None:
        opener, self._depth_in_code = self._fields[-1], 0
        opener.key = fields.long_key([bit.element for bit in opener.bits if not bit.is_aside])

    def _end_paragraph(self, container: Element | None = None) -> None:
        """Deleting a mark does nothing if its words have no paragraph to join, or if it ends a container."""
        marks = [at for at, bit in enumerate(self._aside) if bit.role is Role.MARK]
        if marks and (self._paragraph.pieces or self._aside[marks[-1]].element.getparent() is container):
            self._aside, (mark, *rest) = self._aside[: marks[-1]], self._aside[marks[-1] :]
            for revision in filter(is_deletion, mark.revisions):
                drop(revision)
            self._add(
                Piece(MARK, [mark._replace(revisions=tuple(own for own in mark.revisions if not is_deletion(own)))])
            )
            self._aside = rest

    def _extend(self, bit: Bit) -> Piece:
        self.pieces[-1].bits += [*self._aside, bit]
        self._aside = []
        return self.pieces[-1]

    def _add(self, piece: Piece) -> Piece:
        if self._aside:
            piece.before, self._aside = [Piece("", [bit]) for bit in self._aside], []
        piece.at, self._goes_on = len(self.pieces), 0
        self.pieces.append(piece)
        if piece.key == MARK or not piece.ends_block:
            piece.paragraph = self._paragraph
            self._paragraph.pieces.append(piece)
        if piece.key == MARK:
            self._paragraph = FlowParagraph(self._part)
        return piece


def _is_field(opener: Piece, *codes: str) -> bool:
    return opener.key.startswith(tuple(f"<field {name}{end}" for name in codes for end in " >"))
