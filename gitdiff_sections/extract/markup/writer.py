"""Give each character of a source its role, and make blocks of the wording. What gets no role is noticed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.extract.runs import Remark
from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import BlockKind, Cell, Format, Kind, Origin, Private, Style, Trace
from gitdiff_sections.text.numbering import parse_number

_LONGEST_SHOWN = 240  # characters of markup; the rest is hashed
_WRAPPING = re.compile(r"(?<=[(\[{]) |,? (?=[)\]}])")  # what a list of settings gains when it is spread over lines


@dataclass
class Level:
    """An open list."""

    indent: int
    kind: str
    count: int = 0
    form: str = ""  # of its numbers


class BlockWriter:
    IN_CODE: ClassVar[str] = ""  # a pattern with the group `comment`; it also matches what only looks like one

    def __init__(self, text: str, format: Format) -> None:
        self.source, self.format = Span.of(text), format
        self.builders: list[BlockBuilder] = []
        self.traces: list[Trace] = []
        self.style = Style()
        self.lists: list[Level] = []
        self.cell: Cell | None = None
        self.is_in_paragraph = False  # an item's label alone opens none
        self.is_inline = False  # in a heading or a note, which is one block whatever it holds
        self._block: BlockBuilder | None = None
        self._has_role = bytearray(len(text))
        self._commented: set[int] = set()  # the offsets at which they are written
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
        self._floor = 0  # the lists below it are around the block that is being read
        self._notes = self._tables = 0

    # The roles.

    def write(self, span: Span, is_raised: bool = False) -> None:
        """Wording."""
        self.layout(span)
        if not span.text.strip():
            if self._block and span:
                self._block.space()
            return
        block = self._open(span)
        block.style, self.is_in_paragraph = self.style, True
        for piece in span.pieces():
            for line in piece.lines():
                block.write(line.text, self.origin(line), is_raised)

    def comment(self, span: Span, marks: str = "") -> None:
        """What is never published. `marks` is a pattern for what opens each of its lines."""
        self.layout(span)
        offsets = {offset for stretch in span.strip().written() for offset in stretch}
        if offsets and offsets <= self._commented:  # a definition is read as often as it is used
            return
        self._commented |= offsets
        if text := (re.sub(f"(?m)^[ \t]*(?:{marks})", "", span.text) if marks else span.text).strip():
            (self._block or self._new(span)).comment(f"[comment: {text}]", self.origin(span))

    def uncommented(self, code: Span) -> Span:
        """Markup may be shown as it is typed, and sent. The comments in it are taken out, and stay comments."""
        pieces, at = [], 0
        for found in re.finditer(self.IN_CODE, code.text) if self.IN_CODE else ():
            if found["comment"] is not None:
                self.layout(code.group(found))
                self.comment(code.group(found, "comment"), r"%+|//+|/\*|#|<!--")
                self._commented.update(*code.group(found).written())
                pieces.append(code[at : found.start()])
                at = found.end()
        return Span.joined([*pieces, code[at:]]) if pieces else code

    def pointer(self, span: Span, text: str | None = None, kind: Kind = Kind.LINK) -> None:
        """A link's target, a picture or the like, which stands in the text but is no wording."""
        self.layout(span)
        block = self._block or self._new(span)
        block.style = self.style
        block.inset(kind, span.text if text is None else text, self.origin(span))

    def placeholder(self, span: Span, text: str | None = None) -> None:
        """What stands for words that we do not know."""
        self._open(span)
        self.is_in_paragraph = True
        self.pointer(span, text)

    def notice(self, span: Span, what: str = "markup", beside: Span | None = None) -> None:
        """What is not understood. It belongs to the word `beside` it, or else to the one before."""
        self.layout(span)
        if text := re.sub(r",(?=[^\W\d])", ", ", _WRAPPING.sub("", " ".join(self.uncommented(span).text.split()))):
            shown = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}… {digest_of(text)}"
            self.traces.append(Trace(what, shown, self.origin(beside or span)))

    def show_markup(self) -> None:
        """For a file of definitions or settings, which has no words by which to place what was noticed."""
        for trace in self.traces:
            remark = Remark(Kind.LINK, trace.content, trace.origin, Private.STORED)
            self.builders.append(BlockBuilder(self.format, trace.origin.line, pieces=[remark]))
        self.traces.clear()
        if not any(builder.pieces for builder in self.builders) and self.source.text.strip():
            self.pointer(self.source, "layout")

    def layout(self, span: Span) -> None:
        for offsets in span.written():
            self._has_role[offsets.start : offsets.stop] = b"\1" * len(offsets)

    def notice_the_rest(self) -> None:
        for stretch in re.finditer(b"\0+", self._has_role):
            self.notice(self.source[stretch.start() : stretch.end()].strip())
        self.traces = sorted(dict.fromkeys(self.traces), key=lambda trace: trace.origin.offset)

    def origin(self, span: Span) -> Origin:
        return Origin(bisect_right(self._line_starts, span.offset), span.offset, generated=span.is_generated)

    # The blocks.

    def _new(self, at: Span, kind: BlockKind = BlockKind.PARAGRAPH) -> BlockBuilder:
        line, depth = self.origin(at).line, len(self.lists)
        self.builders.append(BlockBuilder(self.format, line, kind, cell=self.cell, depth=depth, style=self.style))
        return self.builders[-1]

    def _open(self, at: Span) -> BlockBuilder:
        self._block = self._block or self._new(at)
        return self._block

    def _close(self) -> None:
        self._block, self.is_in_paragraph = None, False

    def space(self) -> None:
        if self._block:
            self._block.space()

    def end_paragraph(self) -> None:
        if self.is_inline:
            self.space()
        elif self.is_in_paragraph:
            self._close()

    def verbatim(self, span: Span) -> None:
        self.end_paragraph()
        for line in span.lines():
            if not self.is_inline:
                self._block = self._new(line, BlockKind.CODE)
            self.write(line)
        if not self.is_inline:
            self._close()

    @contextmanager
    def styled(self, **changes: Any) -> Iterator[None]:
        before, self.style = self.style, self.style._replace(**changes)
        yield
        self.style = before

    @contextmanager
    def within(self, block: BlockBuilder) -> Iterator[BlockBuilder]:
        """Write into another block for a while."""
        before = self._block, self.is_in_paragraph, self.is_inline, self.style
        self._block, self.is_in_paragraph, self.is_inline = block, False, True
        yield block
        self._block, self.is_in_paragraph, self.is_inline, self.style = before

    @contextmanager
    def heading(self, at: Span, level: int, number: Span) -> Iterator[BlockBuilder]:
        if not self.is_inline:
            self._close()
            self.close_lists()
        with self.within(self._new(at)) as block:
            block.level = level
            if number:
                self.write(number)
                self.write(at.standing_for(" " if parse_number(f"{number.text} Title") else ". "))  # "A" needs a stop
            yield block

    @contextmanager
    def note(self, at: Span) -> Iterator[None]:
        self._notes += 1
        mark = at.standing_for(str(self._notes))
        self.write(mark, is_raised=True)
        with self.within(self._new(at, BlockKind.FOOTNOTE)) as block:
            block.cell = block.depth = None
            self.style = Style(hidden=self.style.hidden, struck=self.style.struck)
            self.write(mark, is_raised=True)
            self.space()
            yield

    @contextmanager
    def link(self, target: Span) -> Iterator[None]:
        """Around the text of a link. With none, the target is its text."""
        self.layout(target)
        block = self._open(target)
        start = len(block.pieces)
        yield
        if not block.text_from(start).strip() and self._block is block and not self.style.concealment:
            self.write(target)
        block.link(target.text, start, self.origin(target))

    # Lists and tables.

    def list_at(self, indent: int, kind: str) -> Level:
        """Count one more item, in the open list that it goes on with or in a new one."""
        self.close_lists(indent + 1)
        if len(self.lists) == self._floor or (self.lists[-1].indent, self.lists[-1].kind) != (indent, kind):
            self.close_lists(indent)
            self.lists.append(Level(indent, kind))
        self.lists[-1].count += 1
        return self.lists[-1]

    @property
    def own_lists(self) -> list[Level]:
        return self.lists[self._floor :]

    def close_lists(self, indent: int = 0) -> None:
        while len(self.lists) > self._floor and self.lists[-1].indent >= indent:
            self.end_list()

    def end_list(self) -> None:
        del self.lists[-1:]
        if not self.is_inline:
            self._close()

    def item(self, at: Span, label: Span | None = None) -> None:
        """Of the innermost list. With no label it has a bullet."""
        if not self.is_inline:
            self._block = self._new(at, BlockKind.BULLET if label is None else BlockKind.PARAGRAPH)
            self._block.depth = max(0, len(self.lists) - 1)
        self.space()
        self.write(label or Span())
        self.space()
        self.is_in_paragraph = False

    @contextmanager
    def nested(self) -> Iterator[None]:
        """For text that has lists of its own."""
        floor, self._floor = self._floor, len(self.lists)
        yield
        self.close_lists()
        self._floor = floor

    def start_table(self, has_header: bool = False) -> None:
        self._tables += 1
        self.go_to(Cell(self._tables, 0, 0, is_header=has_header))

    def next_cell(self) -> None:
        if cell := self.cell:
            self.go_to(cell._replace(column=cell.column + cell.columns, columns=1))

    def next_row(self) -> None:
        if cell := self.cell:
            self.go_to(Cell(cell.table, cell.row + 1, 0))

    def go_to(self, cell: Cell | None) -> None:
        self.cell = cell
        self.space()
        if not self.is_inline:
            self._close()
