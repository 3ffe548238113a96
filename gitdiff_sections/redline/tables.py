"""The tables of a redline: each version's cells on their own, or both in one grid."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from gitdiff_sections.model import Cell, Op
from gitdiff_sections.model.redline import Line, Owner, Side, Word
from gitdiff_sections.redline.paragraphs import Paragraph, both_versions, common_op, one_version, paired_paragraphs

_SHORTEST_CELL, _LONGEST_CELL = 4, 120  # characters; beyond these, length makes a column no narrower or wider
_Column = tuple[int, int]  # a column of the new table, then 0, or the number of an old one that stands after it


class Row(Paragraph):
    """All its words stand in cells, on both sides."""

    @property
    def first_cell(self) -> Cell:
        return _cell((self.on(Side.NEW) or self.words)[0].owner)

    def cells_on(self, side: Side) -> list[dict[Cell, Line]]:
        """By row, since one version may have in two rows what the other has in one."""
        rows: dict[int, dict[Cell, list[Word]]] = defaultdict(lambda: defaultdict(list))
        for word in self.on(side):
            cell = _cell(word.owner)
            rows[cell.row][cell].append(word)
        return [{cell: one_version(words) for cell, words in cells.items()} for cells in rows.values()]


class Table:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows

    @property
    def op(self) -> Op:
        return common_op(phrase for cells in self.grid for cell in cells for phrase in cell)

    @property
    def has_header(self) -> bool:
        top = self.rows[0]
        return top.first_cell.is_header or all(word.token.style.bold for word in top.words)

    @cached_property
    def grid(self) -> list[list[Line]]:
        return self.cells(between_paragraphs=" ")

    def cells(self, between_paragraphs: str) -> list[list[Line]]:
        """Those of each row, with both versions in them."""
        words = [word for row in self.rows for word in row.words]
        new_columns = {_cell(word.new_owner).column for word in words if word.new}
        places = _places_of_old_columns(words, new_columns)
        columns = sorted({*places.values(), *((column, 0) for column in range(max(new_columns, default=-1) + 1))})
        grid = []
        for row in self.rows:
            cells: dict[_Column, list[Word]] = {column: [] for column in columns}
            for word in row.words:
                column = _cell(word.owner).column
                cells[(column, 0) if word.new else places[column]].append(word)
            grid.append([both_versions(own, between_paragraphs) for own in cells.values()])
        return grid


def parts_of(words: Sequence[Word]) -> list[Paragraph | Table]:
    """Rows that follow each other in one table of each version are one table."""
    parts: list[Paragraph | Table] = []
    tables: dict[Side, int] = {}  # those that the last row is in
    for own in paired_paragraphs(words):
        if not all(owner.cell for word in own for owner in (word.old_owner, word.new_owner) if owner):
            parts.append(Paragraph(own))
            continue
        row = Row(own)
        its_tables = {side: _cell(half[0].owner).table for side in Side if (half := row.on(side))}
        is_same_table = all(tables.get(side, table) == table for side, table in its_tables.items())
        if parts and isinstance(parts[-1], Table) and is_same_table:
            parts[-1].rows.append(row)
            tables |= its_tables
        else:
            parts.append(Table([row]))
            tables = its_tables
    return parts


def column_shares(grid: Iterable[Sequence[Line]]) -> list[float]:
    return shares_of([max(map(length_of, column)) for column in zip(*grid, strict=True)])


def length_of(line: Line) -> int:
    return sum(len(phrase.text) for phrase in line)


def shares_of(lengths: Sequence[int]) -> list[float]:
    """Of a table's width, from the length of each column's longest cell."""
    weights = [min(max(length, _SHORTEST_CELL), _LONGEST_CELL) ** 0.5 for length in lengths]
    return [weight / sum(weights) for weight in weights]


def _cell(owner: Owner | None) -> Cell:
    assert owner and owner.cell
    return owner.cell


def _places_of_old_columns(words: Sequence[Word], new_columns: set[int]) -> dict[int, _Column]:
    """Each goes where most of its words went. One that has no successor stands after the one that it followed."""
    kept = (word for word in words if word.old and word.new)
    votes = Counter((_cell(word.old_owner).column, _cell(word.new_owner).column) for word in kept)
    places: dict[int, _Column] = {}
    for (old, new), _ in votes.most_common():
        places.setdefault(old, (new, 0))
    for old in sorted({_cell(word.old_owner).column for word in words if word.old} - places.keys()):
        left = places[old - 1][0] if old - 1 in places else -1
        is_next_free = (left + 1, 0) not in places.values() and (left + 1 in new_columns or not new_columns)
        places[old] = (left + 1, 0) if is_next_free else (left, old + 1)
    return places
