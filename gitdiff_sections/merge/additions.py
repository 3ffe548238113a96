"""What a side put in a new place, cut into clauses, paragraphs, items and sentences; and which of two sides' agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rapidfuzz import fuzz

from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.units import CELL, MARKUP, Unit

TWO_DRAFTS = "both sides added it, in other words"
_ALIKE = 60  # rapidfuzz ratio at which two additions are two drafts of one
_FEWEST_WORDS = 6  # that do not stand twice in a clause by chance


@dataclass(eq=False)
class Addition:
    """New units, or units that moved here."""

    side: SidePairing
    units: list[Unit]
    after: int  # the last unit of the base that stayed before it
    before: Unit  # the next one
    rank: int  # the highest of its side's since `after`, which holds it
    slot: int = -1  # the unit of the base that it follows in the result
    goes_on: bool = False  # with `after`
    opens_next: bool = False  # `before` now goes on with it
    conflict: str = ""
    rival: "Addition | None" = None  # that it is shown beside
    twins: dict[Unit, Unit] = field(default_factory=dict)  # for its units, those of the other side that are the same
    is_twin: bool = False  # the other side's stands for it

    @cached_property
    def keys(self) -> list[object]:
        return [origin if (origin := self.side.origins.get(unit)) else unit.key for unit in self.units]

    @cached_property
    def terms(self) -> list[str]:
        return [term for unit in self.units if unit not in self.side.origins for term in unit.terms]

    @property
    def is_clause(self) -> bool:
        return self.units[0].is_heading

    @property
    def title(self) -> list[str]:
        """That of a new clause, or the name that a line of markup defines."""
        first = self.units[0]
        if first in self.side.origins:
            return []
        if first.first is None and ":" in (texts := [word.text for word in first.words]):
            return texts[: texts.index(":")]
        return first.terms if first.is_heading and first.section and first.section.title_words else []

    @cached_property
    def heading(self) -> object:
        """That which it stands under, the same for both sides."""
        units, first = self.side.own.units, self.units[0]
        above = (units[at] for at in range(first.index - 1, -1, -1))
        unit = next((own for own in above if own.is_heading and own.rank > first.rank), None)
        return self.side.origins.get(unit, unit.key) if unit else None


def additions_of(side: SidePairing) -> Iterator[Addition]:
    after, run = -1, list[Unit]()
    for unit in side.own.units:
        origin = side.origins.get(unit)
        if origin is None or origin in side.moved:
            run.append(unit)
            continue
        rank, pieces = -1, list(_pieces(run))
        # What was split off the unit before, or off the next, stays with that.
        tails, heads = (
            [at for at, piece in enumerate(pieces) if any((whole, own) in side.parts for own in piece)]
            for whole in (side.base.units[after], origin)
        )
        last = min(heads, default=len(pieces) - (unit.rank < origin.rank))
        for at, piece in enumerate(pieces):
            rank = max(rank, piece[0].rank)
            yield Addition(
                side, piece, after, origin, rank, goes_on=at <= max(tails, default=-1), opens_next=at >= last
            )
        after, run = origin.index, []


def _pieces(run: list[Unit]) -> Iterator[list[Unit]]:
    piece: list[Unit] = []
    for unit in run:
        closes = unit.rank == MARKUP and any(own.first for own in piece)  # as the end of a list does
        if piece and not closes and (unit.is_heading or unit.rank >= piece[0].rank):
            yield piece
            piece = []
        piece.append(unit)
    if piece:
        yield piece


def meet(ours: Sequence[Addition], theirs: Sequence[Addition]) -> None:
    """The same addition is kept once, and two drafts of one conflict."""
    pairs = [(own, other) for own in ours for other in theirs if _may_meet(own, other)]
    pairs.sort(key=lambda pair: (pair[0].keys != pair[1].keys, pair[0].slot != pair[1].slot))
    for own, other in pairs:
        if own.twins or other.twins:
            continue
        if not (_takes_in(own, other) or _takes_in(other, own)) and _are_rivals(own, other):
            own.conflict = other.conflict = TWO_DRAFTS
            other.rival = other.rival or (own if own.slot == other.slot else None)


def _may_meet(own: Addition, other: Addition) -> bool:
    if own.slot == other.slot:
        return True
    is_telling = min(len(own.terms), len(other.terms)) >= _FEWEST_WORDS
    if own.is_clause and other.is_clause:
        return is_telling or own.heading == other.heading
    return (is_telling or bool(own.title)) and own.heading == other.heading


def _takes_in(larger: Addition, smaller: Addition) -> bool:
    """Whether it opens alike, and has all of the other's units in their order."""
    if larger.keys[0] != smaller.keys[0] or larger.units[0].rank != smaller.units[0].rank:
        return False
    if larger.slot != smaller.slot and (
        larger.heading != smaller.heading or any(isinstance(k, Unit) for k in larger.keys)
    ):
        return False
    waiting = iter(zip(larger.keys, larger.units, strict=True))
    twins = [next((unit for own, unit in waiting if own == key), None) for key in smaller.keys]
    if None in twins:
        return False
    larger.twins = {twin: unit for twin, unit in zip(twins, smaller.units, strict=True) if twin}
    smaller.twins, smaller.is_twin = {unit: twin for twin, unit in larger.twins.items()}, True
    return True


def _are_rivals(own: Addition, other: Addition) -> bool:
    if own.title and own.title == other.title and own.heading == other.heading:
        return True
    if own.slot == other.slot and own.rank == other.rank == CELL:
        return True
    return bool(own.terms and other.terms) and fuzz.ratio(own.terms, other.terms) >= _ALIKE
