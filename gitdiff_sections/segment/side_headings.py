"""Tell a table that lays out titles beside their text from one that holds data."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from gitdiff_sections.model import Block
from gitdiff_sections.segment.tables import rows_of

_TEXT_BESIDE = 200  # characters of a row that is a title and its text; with fewer, it may hold data


class Row(NamedTuple):
    """What stands beside a block in a table."""

    is_first: bool
    later_cells: int
    length: int  # characters from the block to the end of the row
    has_side_heading: bool

    @property
    def may_hold_heading(self) -> bool:
        """A row of one cell, or of a title and its text. In any other, a bold cell heads a column."""
        return self.is_first and (not self.later_cells or self.has_side_heading)


def row_of_each(blocks: Sequence[Block]) -> Iterator[Row]:
    rows = rows_of(blocks)
    with_side_headings = _rows_with_side_headings(blocks, rows)
    for row in rows:
        cells = [blocks[at].cell for at in row]
        order = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        length = sum(len(blocks[at].text) for at in row)
        for at, cell in zip(row, cells, strict=True):
            is_first, later_cells = at == row.start or len(order) == 1, len(order) - order[cell] - 1
            yield Row(is_first, later_cells, length, row in with_side_headings)
            length -= len(blocks[at].text)


def _rows_with_side_headings(blocks: Sequence[Block], rows: Sequence[range]) -> set[range]:
    """A table is judged as a whole, or a short row would fall under the title of the long one before it."""
    lead_of_long_rows: Counter[int] = Counter()  # over the short ones, in characters, by table
    titled = []
    for row in rows:
        own = [blocks[at] for at in row]
        if (first := own[0].cell) and len({block.cell for block in own}) == 2:
            length = sum(len(block.text) for block in own)
            lead_of_long_rows[first.table] += length if length > _TEXT_BESIDE else -length
            heads_columns = not first.row and length <= _TEXT_BESIDE and all(block.style.bold for block in own)
            if not heads_columns:
                titled.append((first.table, row))
    return {row for table, row in titled if lead_of_long_rows[table] > 0}


def stray_titles(titles: Set[int], blocks: Sequence[Block], rows: Sequence[Row]) -> set[int]:
    """Those in a table where most rows have none. Each would head all the rows after it."""
    tables = {
        at: block.cell.table
        for at, (block, row) in enumerate(zip(blocks, rows, strict=True))
        if block.cell and row.is_first and row.has_side_heading
    }
    sizes, titled = Counter(tables.values()), Counter(tables[at] for at in titles if at in tables)
    return {at for at, table in tables.items() if at in titles and 2 * titled[table] <= sizes[table]}
