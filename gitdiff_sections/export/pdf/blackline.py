"""A one-column redline, for versions that are not both PDFs."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from gitdiff_sections.export.pdf.marks import Mark, mark_of
from gitdiff_sections.model import Block, Comparison, Format, Op
from gitdiff_sections.model.redline import Line, Phrase
from gitdiff_sections.redline import Redline
from gitdiff_sections.redline.one_column import in_one_column
from gitdiff_sections.redline.paragraphs import Paragraph
from gitdiff_sections.redline.tables import Table, column_shares
from gitdiff_sections.render.phrases import spaced
from gitdiff_sections.render.templating import fill

_WIDEST = 6  # columns that fit on a page
_SURE_TO_FIT = 2000  # characters of the widest kind, on a page
_DEEPEST = 16  # ems of indentation, which leave room for the text


class _Setting(NamedTuple):
    part: Paragraph | Table
    heading: Paragraph | None  # that runs into it
    style: str


def blackline_html(comparison: Comparison) -> str:
    """Where a change starts, the id is "change" and its place in `Comparison.changes`."""
    return fill(
        "pdf/blackline.html",
        comparison=comparison,
        clauses=in_one_column(Redline(comparison)),
        mark_of=_mark,
        spaced=spaced,
        settings=_settings,
        column_shares=column_shares,
        narrow_grids=_narrow_grids,
        low_rows=_low_rows,
    )


def _mark(phrase: Phrase) -> Mark | None:
    """In one column, the place that a passage left must be told from the place that it reached."""
    if phrase.op is None or phrase.op is Op.EQUAL:
        return None
    return Mark.LEFT if phrase.cause and phrase.op is Op.DELETE else mark_of(phrase.op, phrase.cause)


def _settings(parts: Sequence[Paragraph | Table]) -> Iterator[_Setting]:
    """A number or a title that opens a paragraph of a Word file stays in its line."""
    heading = None
    for part, following in zip_longest(parts, parts[1:]):
        block = _word_block(part)
        if isinstance(part, Paragraph) and part.level and block and block is _word_block(following):
            heading = part
            continue
        left = min(max(0, block.indent or 0), _DEEPEST) if block else 0
        first_line = min(max(-left, block.first_line), _DEEPEST) if block else 0
        style = f"margin-left: {left:.1f}em; text-indent: {first_line:.1f}em" if left or first_line else ""
        yield _Setting(part, heading, style)
        heading = None


def _word_block(part: Paragraph | Table | None) -> Block | None:
    """The paragraph of a Word file that it starts in; the new one, if it is in both."""
    if not isinstance(part, Paragraph) or part.is_note:
        return None
    block = next((word.new for word in part.words if word.new), part.words[0].token).block
    return block if block.format is Format.WORD else None


def _narrow_grids(grid: Sequence[Sequence[Line]]) -> Iterator[list[list[Line]]]:
    """A wide table is set in several parts, each with the first column."""
    for at in range(1, max(2, len(grid[0])), _WIDEST - 1):
        yield [[row[0], *row[at : at + _WIDEST - 1]] for row in grid]


def _low_rows(row: Sequence[Line], shares: Sequence[float]) -> Iterator[Sequence[Sequence[Phrase]]]:
    """MuPDF cannot break a row over two pages, so a tall one is set as several."""
    pieces = (_cut(cell, int(share * _SURE_TO_FIT)) for cell, share in zip(row, shares, strict=True))
    return zip_longest(*pieces, fillvalue=())


def _cut(line: Line, most: int) -> list[Line]:
    """Between words, into pieces of at most so many characters."""
    pieces: list[Line] = [[]]
    room = most
    for phrase in line:
        text = phrase.text
        while len(text) > room:
            end = text.rfind(" ", 0, room) + 1 or (room if room == most else 0)
            pieces[-1].append(phrase._replace(text=text[:end]))
            pieces.append([])
            text, room = text[end:], most
        pieces[-1].append(phrase._replace(text=text))
        room -= len(text)
    return pieces
