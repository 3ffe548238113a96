"""Cut woven words into lines: a heading, a paragraph or a table row, with what stands for it in the other version."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gitdiff_sections.model import Cause, Cell, Op, Section, Token
from gitdiff_sections.render.weave import Word


class Line(NamedTuple):
    words: list[Word]

    @property
    def heads(self) -> Section | None:
        return self.words[0].heads

    @property
    def is_changed(self) -> bool:
        return any(word.op is not Op.EQUAL and word.cause is not Cause.RENUMBERED for word in self.words)

    def side(self, is_new: bool) -> list[tuple[Word, Token]]:
        return [(word, token) for word in self.words if (token := word.new if is_new else word.old)]

    def cell(self, is_new: bool) -> Cell | None:
        """Its first, if that side is a row and nothing else."""
        cells = [token.block.cell for _, token in self.side(is_new)]
        return cells[0] if cells and all(cells) and not self.heads else None


def lines_of(words: Sequence[Word]) -> list[Line]:
    """The new version decides. Deleted words go with the rest of their paragraph, or else have a line of their own."""
    old, new = _paragraph_numbers(words, is_new=False), _paragraph_numbers(words, is_new=True)
    homes: dict[int, int] = {}  # for each old paragraph, the new one that its words have come to so far
    for at in reversed([at for at in old if at in new]):
        homes[old[at]] = new[at]
    firsts = [words[min(side)].heads for side in (old, new) if side]
    if len(firsts) == 2 and all(firsts):  # a heading that changed in every word is still one line
        homes.setdefault(1, 1)
    lines: dict[tuple[int, int], list[Word]] = defaultdict(list)
    last = 0
    for at, word in enumerate(words):
        if at in new:
            lines[new[at], 0].append(word)
            if at in old:
                last = homes[old[at]] = new[at]
        elif old[at] in homes:
            last = homes[old[at]]
            lines[last, 0].append(word)
        else:
            lines[last, old[at]].append(word)
    return [Line(lines[key]) for key in sorted(lines)]


def _paragraph_numbers(words: Sequence[Word], is_new: bool) -> dict[int, int]:
    numbers: dict[int, int] = {}
    count = 0
    last: tuple[object, ...] | None = None
    for at, word in enumerate(words):
        if token := word.new if is_new else word.old:
            cell = token.block.cell
            place = (word.heads and word.heads.index, None if word.heads else cell and cell[:2])
            count += place != last or (token.gap == "\n" and not cell and not word.heads)
            numbers[at], last = count, place
    return numbers


def tables_and_lines(lines: Sequence[Line]) -> Iterator[Line | list[Line]]:
    """Rows that follow each other in one table of each version come as a list."""
    tables: list[int | None] = []
    current: list[int | None] = [None, None]
    count = 1
    for line in lines:
        cells = [line.cell(is_new) for is_new in (False, True)]
        if any(line.side(is_new) and not cell for is_new, cell in zip((False, True), cells, strict=True)):
            current, count = [None, None], count + 1
            tables.append(None)
            continue
        if any(cell and known not in (None, cell.table) for cell, known in zip(cells, current, strict=True)):
            current, count = [None, None], count + 1
        current = [cell.table if cell else known for cell, known in zip(cells, current, strict=True)]
        tables.append(count)
    for table, group in groupby(zip(tables, lines, strict=True), lambda entry: entry[0]):
        own = [line for _, line in group]
        yield from [own] if table else own


def column_shares(lengths: Sequence[int]) -> list[float]:
    """Of a table's width, from the length of each column's longest cell."""
    weights = [min(max(length, 4), 120) ** 0.5 for length in lengths]
    return [weight / sum(weights) for weight in weights]
