"""What one side did to the words of a unit, and what two sides' edits to it come to."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Indel

from gitdiff_sections.merge.labels import label_in
from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.units import SENTENCE, Key, Unit

_Hunk = tuple[int, int, Key]  # words of the base, and those in their place


class Choice(NamedTuple):
    """A word of the result: whose it is, and whose space stands before it."""

    unit: Unit
    at: int
    space_of: tuple[Unit, int]
    is_stale: bool = False  # a reference that a side left behind when it renumbered, and that is not ours to mend


def opening_of(unit: Unit) -> tuple[int, str, int]:
    """What its gap says, whatever its number: its rank, its marks and its indentation."""
    label = label_in(unit)
    gap = unit.gap[: label.start] + label.form + unit.gap[label.stop :] if label else unit.gap
    line = gap.rpartition("\n")[2] if unit.rank != SENTENCE and "\n" in gap else ""
    marks = "".join(gap.split())
    return unit.rank, marks.strip(">") if unit.rank == SENTENCE else marks, len(line) - len(line.lstrip())


class UnitEdit:
    """A unit of the base, as one side has it."""

    def __init__(self, old: Unit, side: SidePairing) -> None:
        self.old, self.new, self._side = old, side.successors[old], side

    @cached_property
    def kept(self) -> dict[int, int]:
        """For each word of the base that stayed, its place. A reference that only followed its target stayed."""
        if self.old.key == self.new.key:
            return {at: at for at in range(len(self.old.words))}
        kept, a, b = dict[int, int](), 0, 0
        for start, other, size in Indel.opcodes(
            *(list(map(hash, u.key)) for u in (self.old, self.new))
        ).as_matching_blocks():
            between = list(zip(range(a, start), range(b, other), strict=False)) if start - a == other - b else []
            kept.update([pair for pair in between if self.cite_the_same(*pair)])
            kept.update(zip(range(start, start + size), range(other, other + size), strict=True))
            a, b = start + size, other + size
        return kept

    def cite_the_same(self, old_at: int, new_at: int) -> bool:
        target = self.old.cites.get(old_at)
        return target is not None and self._side.successors.get(target, self.old) is self.new.cites.get(new_at)

    @cached_property
    def hunks(self) -> set[_Hunk]:
        if self.old.key == self.new.key:
            return set()
        hunks, a, b = set(), 0, 0
        for old_at, new_at in [*sorted(self.kept.items()), (len(self.old.words), len(self.new.words))]:
            if (a, b) != (old_at, new_at):
                hunks.add((a, old_at, self.new.key[b:new_at]))
            a, b = old_at + 1, new_at + 1
        return hunks

    @property
    def opens_otherwise(self) -> bool:
        return self.old.gap != self.new.gap and opening_of(self.old) != opening_of(self.new)

    @property
    def is_edit(self) -> bool:
        return bool(self.hunks) or self.opens_otherwise


def do_conflict(ours: UnitEdit, theirs: UnitEdit) -> bool:
    """Two different edits to one unit do, unless one holds the other."""
    if ours.opens_otherwise and theirs.opens_otherwise and opening_of(ours.new) != opening_of(theirs.new):
        return True
    return not (ours.hunks <= theirs.hunks or theirs.hunks <= ours.hunks or ours.new.key == theirs.new.key)


def opener(ours: UnitEdit, theirs: UnitEdit) -> Unit:
    """The one whose gap is taken."""

    def spacing(unit: Unit) -> str:
        label = label_in(unit)
        return unit.gap[: label.start] + unit.gap[label.stop :] if label else unit.gap

    is_ours = ours.opens_otherwise or (not theirs.opens_otherwise and spacing(theirs.new) == spacing(theirs.old))
    return ours.new if is_ours else theirs.new


def words_of(unit: Unit) -> list[Choice]:
    return [Choice(unit, at, (unit, at)) for at in range(len(unit.words))]


def joined_words(ours: UnitEdit, theirs: UnitEdit) -> Iterator[Choice]:
    """Those of the side that edited more, with the other's line breaks and the references that it renumbered."""
    winner, other = (theirs, ours) if theirs.hunks - ours.hunks else (ours, theirs)
    base, origins = winner.old.words, {new: old for old, new in winner.kept.items()}
    for at, word in enumerate(winner.new.words):
        choice, old_at = Choice(winner.new, at, (winner.new, at)), origins.get(at, -1)
        if (other_at := other.kept.get(old_at)) is not None:
            is_amid_kept_words = origins.get(at - 1) == old_at - 1 and other.kept.get(old_at - 1) == other_at - 1
            if word.space == base[old_at].space and is_amid_kept_words:
                choice = choice._replace(space_of=(other.new, other_at))
            if word.text == base[old_at].text != other.new.words[other_at].text:
                choice = choice._replace(unit=other.new, at=other_at)
            elif word.text == base[old_at].text and at in winner.new.cites:
                is_true = winner.cite_the_same(old_at, at) and other.cite_the_same(old_at, other_at)
                choice = choice._replace(is_stale=not is_true)
        yield choice
