"""What the rules of merging decide about three Word files: order, conflicts and numbers."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gitdiff_sections.merge.labels import label_in
from gitdiff_sections.merge.order import OTHER_COLUMNS, TANGLED, TangledError
from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.plan import MergePlan, Passage
from gitdiff_sections.merge.units import Unit, word_at
from gitdiff_sections.merge.word.text import WordText
from gitdiff_sections.merge.wording import UnitEdit
from gitdiff_sections.model import Origin


class Renumbering(NamedTuple):
    """A typed number of one side, and what it must be for the two sides to agree."""

    side: int
    origin: Origin
    written: str
    wanted: str


class Decisions:
    """Of the base, ours and theirs. It has no plan if the moves of the two sides are tangled."""

    def __init__(self, *texts: WordText) -> None:
        self.plan: MergePlan | None = None
        self._texts = texts[1:]
        self.running_texts = {own.version: own.running_text for own in texts}
        base, ours, theirs = (own.version for own in texts)
        with suppress(TangledError):
            self.plan = MergePlan(base, ours, theirs)
        self.sides = self.plan.sides if self.plan else (SidePairing(base, ours), SidePairing(base, theirs))
        self.passages = self.plan.passages if self.plan else []
        self._places = {unit: at for at, own in enumerate(self.passages) for unit in own.entry.units}
        # The rules do not see an empty cell, and so cannot count columns.
        entries = (own.entry for own in self.passages if own.entry.conflict not in ("", OTHER_COLUMNS))
        self.conflicts = {unit: entry.conflict for entry in entries for unit in entry.units}
        self.unchecked: set[Unit] = set()  # those that are written as a conflict, or placed by their cell
        self.renumberings = list(self._renumberings())
        self.conflicts_everywhere = "" if self.plan else TANGLED

    def place_of(self, unit: Unit | None) -> int | None:
        """In the result."""
        return self._places.get(unit) if unit else None

    def twin_of(self, unit: Unit | None, side: int) -> Unit | None:
        """The same, which the other side put in a new place too, and which stands for both."""
        if (at := self.place_of(unit)) is None:
            return None
        entry = self.passages[at].entry
        placer = entry.placed_by if unit is (entry.ours, entry.theirs)[side] else None
        is_placed = not entry.base or entry.base in self.sides[side].moved
        return placer if placer is not unit and is_placed and not entry.conflict else None

    def followed(self, unit: Unit | None) -> Unit | None:
        """The unit of the base that it is, or else the last one before it in the result."""
        at = self.place_of(unit)
        earlier = (self.passages[own].entry.base for own in range(-1 if at is None else at, -1, -1))
        return next(filter(None, earlier), None)

    def _renumberings(self) -> Iterator[Renumbering]:
        """A side that left a number as it was is not touched, unless both did."""
        for passage in self.passages:
            for base, sides, wanted in (*self._labels(passage), *self._citations(passage)):
                changed = {side: own for side, own in sides.items() if own[1] != base}
                for side, (place, written) in (changed or sides).items():
                    if written != wanted and (origin := self._texts[side].origin_of(place)):
                        yield Renumbering(side, origin, written, wanted)

    def _labels(self, passage: Passage) -> Iterator["_Number"]:
        entry = passage.entry
        if self.plan and (wanted := self.plan.numbers.get(entry)):
            labels = {side: (own, label_in(own)) for side, own in enumerate((entry.ours, entry.theirs)) if own}
            sides = {side: (own.start + label.start, label.text) for side, (own, label) in labels.items() if label}
            was = entry.base and label_in(entry.base)
            yield _Number(was.text if was else "", sides, wanted)

    def _citations(self, passage: Passage) -> Iterator["_Number"]:
        entry = passage.entry
        units = entry.ours, entry.theirs
        for side, unit in enumerate(units):
            if not unit or not unit.cites:
                continue
            starts = {unit.words[at].start for at in unit.cites}
            for piece in (passage.ours, passage.theirs)[side]:
                if piece.source is self.sides[side].own and piece.span and piece.span.start in starts:
                    yield self._citation(passage, side, word_at(unit, piece.span.start), piece.text)

    def _citation(self, passage: Passage, side: int, at: int, wanted: str) -> "_Number":
        entry = passage.entry
        units, places, was = (entry.ours, entry.theirs), {side: at}, ""
        if entry.base and all(units) and not entry.conflict:
            kept = [UnitEdit(entry.base, own).kept for own in self.sides]
            if (old_at := next((old for old, new in kept[side].items() if new == at), None)) is not None:
                was = entry.base.words[old_at].text
                places = {own: kept[own][old_at] for own in (0, 1) if old_at in kept[own]}
        words = {own: unit.words[places[own]] for own, unit in enumerate(units) if unit and own in places}
        return _Number(was, {own: (word.start, word.text) for own, word in words.items()}, wanted)


class _Number(NamedTuple):
    base: str
    sides: dict[int, tuple[int, str]]  # where each has it, and how
    wanted: str
