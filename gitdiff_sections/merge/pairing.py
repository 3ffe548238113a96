"""Which unit of the base each unit of one side was."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from rapidfuzz.distance import Indel

from gitdiff_sections.match import match
from gitdiff_sections.match.links import TELLING
from gitdiff_sections.merge.units import SourceText, Unit
from gitdiff_sections.text.sequences import heaviest_increasing

_EDITED = 0.4  # share of the longer one's letters; with fewer in common, one went and another came


class SidePairing:
    def __init__(self, base: SourceText, own: SourceText) -> None:
        self.base, self.own = base, own
        self.successors: dict[Unit, Unit] = {base.units[-1]: own.units[-1]}
        self.origins: dict[Unit, Unit] = {own.units[-1]: base.units[-1]}
        shares = list(_shares(base, own))
        linked = [(old, new) for old, new, of_old, of_new in shares if min(of_old, of_new) >= _EDITED]
        self.parts = {(old, new) for old, new, _, of_new in shares if of_new >= _EDITED}  # also of one that was split
        self._add((old, new) for old, new in linked if old.key == new.key)
        self._drop_chance_moves()
        for old, new in self._gaps():
            self._add(_equal(old, new))
        self._add(iter(linked))
        self._drop_chance_moves()
        for old, new in self._gaps():
            self._add(_replaced(old, new))
        self.moved = self.successors.keys() - set(self._in_order())

    def _add(self, pairs: Iterator[tuple[Unit, Unit]]) -> None:
        for old, new in pairs:
            if old not in self.successors and new not in self.origins:
                self.successors[old], self.origins[new] = new, old

    def _in_order(self) -> list[Unit]:
        olds = sorted(self.successors, key=lambda unit: unit.index)
        places = [self.successors[unit].index for unit in olds]
        if places == sorted(places):
            return olds
        weights = [1 + len(unit.key) for unit in olds[:-1]]
        return [olds[at] for at in heaviest_increasing(places, [*weights, 1])]

    def _drop_chance_moves(self) -> None:
        """A "Yes" that stands elsewhere is another "Yes"."""
        moved = sorted(self.successors.keys() - set(self._in_order()), key=lambda unit: unit.index)
        for _, group in groupby(moved, lambda unit: self.successors[unit].index - unit.index):
            block = list(group)
            if sum(len(term) for unit in block for term in unit.terms) < TELLING and not block[0].is_heading:
                for unit in block:
                    del self.origins[self.successors.pop(unit)]

    def _gaps(self) -> list[tuple[list[Unit], list[Unit]]]:
        """The unpaired units between each two that stayed, and after each one that moved."""
        steady = [(unit.index, self.successors[unit].index) for unit in self._in_order()]
        gaps = [
            (self._unpaired(self.base.units[a + 1 : b]), self._unpaired(self.own.units[c + 1 : d]))
            for (a, c), (b, d) in pairwise([(-1, -1), *steady])
            if b - a > 1 and d - c > 1
        ]
        moved = sorted(self.successors.keys() - {self.base.units[at] for at, _ in steady}, key=lambda unit: unit.index)
        return [*((self._after(old, self.base), self._after(self.successors[old], self.own)) for old in moved), *gaps]

    def _unpaired(self, units: list[Unit]) -> list[Unit]:
        return [unit for unit in units if unit not in self.successors and unit not in self.origins]

    def _after(self, unit: Unit, version: SourceText) -> list[Unit]:
        """Up to the next heading."""
        following = []
        for own in (version.units[at] for at in range(unit.index + 1, len(version.units))):
            if own.is_heading or not self._unpaired([own]):
                break
            following.append(own)
        return following


def _shares(base: SourceText, own: SourceText) -> Iterator[tuple[Unit, Unit, float, float]]:
    """The units that the match joins, those with the most letters first; and what share of each one's those are."""
    if not (base.document.sections and own.document.sections):
        return
    before, after = (side.document.tokens[: side.document.sections_end] for side in (base, own))
    found = match(before, after)
    olds, news = (
        [side.unit_at(at) for at in range(len(letters.words))]
        for side, letters in ((base, found.own), (own, found.other))
    )
    sizes: Counter[Unit | None] = Counter()
    for units, letters in ((olds, found.own), (news, found.other)):
        for unit, word in zip(units, letters.words, strict=True):
            sizes[unit] += len(word)
    shared: Counter[tuple[Unit | None, Unit | None]] = Counter()
    for start, other, size in found.links:
        for at in found.own.span(start, start + size):
            if letters_there := len(found.own.words[at]):
                shared[olds[at], news[found.other.after(found.own.starts[at] - start + other)]] += letters_there
    for (old, new), count in shared.most_common():
        if old and new:
            yield old, new, count / sizes[old], count / sizes[new]


def _equal(old: list[Unit], new: list[Unit]) -> Iterator[tuple[Unit, Unit]]:
    for block in Indel.opcodes([hash(unit.key) for unit in old], [hash(unit.key) for unit in new]):
        if block.tag == "equal":
            yield from zip(old[block.src_start : block.src_end], new[block.dest_start : block.dest_end], strict=True)


def _replaced(old: list[Unit], new: list[Unit]) -> Iterator[tuple[Unit, Unit]]:
    """As many of the same kinds, such as a new title or a row with other figures. A whole clause is no such case."""
    is_clause = len(old) > 1 and any(unit.is_heading for unit in old)
    if [unit.rank for unit in old] == [unit.rank for unit in new] and not is_clause:
        yield from zip(old, new, strict=True)
