"""Find the columns of tables that nothing but white space shows."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.model import Cell
from gitdiff_sections.text.typed_columns import misalignment

Row = list[list[Line]]  # the lines of each of its cells


class _Extent(NamedTuple):
    left: float
    right: float


def infer_cells(rows: Sequence[Row]) -> Iterator[list[Cell | None]]:
    """The place of each cell of each row. A paragraph is a row of one cell, and keeps any place that it has."""
    tables = count(-1, -1)  # those with drawn rules count upwards
    for is_table, group in groupby(rows, lambda row: len(row) > 1 and row[0][0].cell is None):
        if not is_table:
            yield from ([row[0][0].cell] * len(row) for row in group)
            continue
        table, extents = next(tables), [list(map(_extent, row)) for row in group]
        columns = max(extents, key=len)
        for row, cells in enumerate(extents):
            yield [Cell(table, row, column, is_inferred=True) for column in _columns_of(cells, columns)]


def _extent(lines: list[Line]) -> _Extent:
    return _Extent(min(line.left for line in lines), max(line.right for line in lines))


def _columns_of(cells: list[_Extent], columns: list[_Extent]) -> list[int]:
    """A row with fewer cells than the fullest one has each under one of that row's."""
    found: list[int] = []
    for at, cell in enumerate(cells):
        free = range(found[-1] + 1 if found else 0, len(columns) - len(cells) + at + 1)
        offsets = [misalignment(cell.left - left, cell.right - right) for left, right in columns]
        found.append(min(free, key=offsets.__getitem__))
    return found
