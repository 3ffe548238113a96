"""A table of the HTML report: the cells of both versions, and the widths at which no word or figure breaks."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from gitdiff_sections.model import Cell
from gitdiff_sections.model.redline import Line, Side
from gitdiff_sections.redline.tables import Row, Table, length_of, shares_of

# A figure may have spaces in it. East Asian text and a blank to fill in may break anywhere.
_UNBROKEN = re.compile(r"(?:(?<=\d)\s(?=\d)|[^\s_\u2e80-\ud7ff\uff00-\uffef])+")
# Widths are in digits, which is what CSS calls `ch`.
_NARROW, _WIDE = 0.6, 1.3
_PADDING = 1.5
_WIDEST_WORD = 24  # a longer one, such as an address, may break


class GridCell(NamedTuple):
    line: Line
    span: int
    heading: str  # of its column


class Column(NamedTuple):
    least: float
    share: float  # of the room that is left


class Grid:
    def __init__(self, table: Table) -> None:
        top, *rest = table.rows
        self.header = top if rest and (top.first_cell.is_header or top.first_cell.row == 0) else None
        self.body = rest if self.header else table.rows
        self.has_pages = any(word.token.page for word in top.words)
        self._cells = {side: {row: row.cells_on(side) for row in table.rows} for side in Side}
        self.columns = {side: _columns([own for rows in self._cells[side].values() for own in rows]) for side in Side}
        self._headings = {side: _headings(self._cells[side][top] if self.header else []) for side in Side}

    @property
    def least_width(self) -> float:
        """Of the wider version."""
        return max(sum(column.least for column in columns) for columns in self.columns.values())

    def halves(self, row: Row) -> list[tuple[Side, list[GridCell]]]:
        """Old and new by turns, since one version may have in two rows what the other has in one."""
        levels = zip_longest(*(self._cells[side][row] for side in Side))
        return [
            (side, self._padded(cells, side, row) if cells else [])
            for level in levels
            for side, cells in zip(Side, level, strict=True)
        ]

    def _padded(self, cells: dict[Cell, Line], side: Side, row: Row) -> list[GridCell]:
        """With the empty ones, so that each value stands under its own heading."""
        headings = {} if row is self.header else self._headings[side]
        empty = GridCell([], 1, "")
        padded: list[GridCell] = []
        column = 0
        for cell in sorted(cells, key=lambda cell: cell.column):
            padded += [empty] * (cell.column - column)
            padded.append(GridCell(cells[cell], cell.columns, headings.get(cell.column, "")))
            column = cell.column_span.stop
        return padded + [empty] * (len(self.columns[side]) - column)


def _headings(rows: Sequence[dict[Cell, Line]]) -> dict[int, str]:
    return {column: _text_of(line) for row in rows for cell, line in row.items() for column in cell.column_span}


def _columns(rows: Sequence[dict[Cell, Line]]) -> list[Column]:
    cells = [(cell, line) for row in rows for cell, line in row.items()]
    count = max((cell.column_span.stop for cell, _ in cells), default=1)
    longest, least = [0] * count, [0.0] * count
    for cell, line in cells:
        word = max(map(_width_of, _UNBROKEN.findall(_text_of(line))), default=_WIDE)
        for column in cell.column_span:
            longest[column] = max(longest[column], length_of(line) // cell.columns)
            least[column] = max(least[column], (min(word, _WIDEST_WORD) + _PADDING) / cell.columns)
    return list(map(Column, least, shares_of(longest)))


def _text_of(line: Line) -> str:
    return "".join(phrase.text for phrase in line)


def _width_of(word: str) -> float:
    """A generous estimate, since the font is the reader's."""
    return sum(_NARROW if own in ".,:;'’ijl" else _WIDE if own.isupper() or own in "mw%@+=" else 1 for own in word)
