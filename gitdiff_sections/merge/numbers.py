"""Carry typed numbers through both sides' insertions. Each keeps the step by which it followed the one before."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gitdiff_sections.merge.labels import Count, counts_of, label_in
from gitdiff_sections.merge.order import Entry
from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.units import Unit


class _Numbered(NamedTuple):
    entry: Entry
    value: int


def numbers_of(entries: Sequence[Entry], ours: SidePairing, theirs: SidePairing) -> dict[Entry, str]:
    numbering = _Numbering(ours, theirs)
    for entry in entries:
        numbering.count(entry)
    return numbering.numbers


class _Numbering:
    """A series is counted anew only if both sides added, removed or moved a member of it."""

    def __init__(self, ours: SidePairing, theirs: SidePairing) -> None:
        self._counts = counts = counts_of(ours.base) | counts_of(ours.own) | counts_of(theirs.own)
        self._series = _series_of_the_base(counts, ours) | _series_of_the_base(counts, theirs)
        self._origins = ours.origins | theirs.origins
        self._starts = _starts(counts, self._series)
        self._recounted = self._reordered_by(ours) & self._reordered_by(theirs)
        self._last: dict[Hashable, _Numbered] = {}  # of each series
        self.numbers: dict[Entry, str] = {}

    def count(self, entry: Entry) -> None:
        """In the order of the result."""
        unit = self._deciding(entry)
        if not unit or not (label := label_in(unit)):
            return
        count, series = self._counts[unit], self._series_of(unit)
        value = self._as_written(entry, unit)
        if series in self._recounted:
            value = self._counted_on(entry, unit, value)
        head = self._head_of(entry, unit)
        stem = f"{self.numbers[head]}." if head else label.stem
        self.numbers[entry] = stem + (label.last if value == count.value else count.spelt(value))
        self._last[series] = _Numbered(entry, value)

    def _series_of(self, unit: Unit) -> Hashable:
        """The same in all three versions. Both sides may have begun one under the same heading."""
        first = self._counts[unit].series
        head = self._counts[first].head
        if first in self._series or not (head or first.is_heading):
            return self._series.get(first, first)
        return first.rank, self._counts[first].form, head and self._origins.get(head, head)

    def _reordered_by(self, side: SidePairing) -> set[Hashable]:
        gone = (unit for unit in side.base.units if unit not in side.successors or unit in side.moved)
        come = (unit for unit in side.own.units if unit not in side.origins or side.origins[unit] in side.moved)
        return {self._series_of(unit) for unit in (*gone, *come) if unit in self._counts}

    def _deciding(self, entry: Entry) -> Unit | None:
        """The version that says how it counts: that which placed it, or else that which changed its count."""

        def manner(unit: Unit | None) -> object:
            count = self._counts.get(unit) if unit else None
            return count and (self._series.get(count.series, count.series), count.step, count.form)

        def stem(unit: Unit | None) -> object:
            return unit and (label := label_in(unit)) and label.stem

        if entry.placed_by or not (entry.ours and entry.theirs):
            return entry.placed_by or entry.ours or entry.theirs
        have_they_kept_it = manner(entry.theirs) == manner(entry.base) and stem(entry.theirs) == stem(entry.base)
        return entry.ours if manner(entry.ours) != manner(entry.base) or have_they_kept_it else entry.theirs

    def _value(self, unit: Unit | None) -> int | None:
        return self._counts[unit].value if unit and unit in self._counts else None

    def _as_written(self, entry: Entry, unit: Unit) -> int:
        """By the side that changed it, if one did."""
        was, *written = map(self._value, (entry.base, unit, entry.ours, entry.theirs))
        return next((value for value in written if value is not None and value != was), self._counts[unit].value)

    def _counted_on(self, entry: Entry, unit: Unit, written: int) -> int:
        """From the member before it. A number that all three have stays, as long as it still rises."""
        count, series = self._counts[unit], self._series_of(unit)
        before = self._last.get(series)
        is_untouched = all(self._value(own) == written for own in (entry.base, entry.ours, entry.theirs))
        if is_untouched and (not before or written > before.value):
            return written
        if not before:
            return self._starts.get(series, self._counts[count.series].value)
        if count.step is not None:
            return before.value + count.step
        return before.value + 1 if _follows_the_other_side(entry, before.entry) else written

    def _head_of(self, entry: Entry, unit: Unit) -> Entry | None:
        """Whose number its stem repeats. That may now be a heading which only the other side has."""
        own = self._counts[unit].head
        last = self._last.get(self._series_of(own)) if own else None
        if not last:
            return None
        is_on_its_side = last.entry.ours if unit is entry.ours else last.entry.theirs
        return last.entry if own in last.entry.units or not is_on_its_side else None


def _follows_the_other_side(entry: Entry, before: Entry) -> bool:
    """A list that starts anew goes on only from what the other side put before it."""
    return not before.base and (entry.base is not None or (entry.ours is None) != (before.ours is None))


def _series_of_the_base(counts: dict[Unit, Count], side: SidePairing) -> dict[Unit, Unit]:
    """For the first of each series of this side, and of the base, that of the base which most of it came from."""
    votes: dict[Unit, Counter[Unit]] = defaultdict(Counter)
    for old, new in side.successors.items():
        if old in counts and new in counts:
            votes[counts[new].series][counts[old].series] += 1
    found, taken = {}, set()
    for first, own in sorted(votes.items(), key=lambda entry: (-entry[1].most_common(1)[0][1], entry[0].index)):
        if (origin := own.most_common(1)[0][0]) not in taken:  # a list that was cut in two counts anew
            found[first] = origin
            taken.add(origin)
    return found | {counts[unit].series: counts[unit].series for unit in side.base.units if unit in counts}


def _starts(counts: dict[Unit, Count], series: dict[Unit, Unit]) -> dict[Hashable, int]:
    starts: dict[Hashable, int] = {}
    for first, origin in series.items():
        if origin not in starts or starts[origin] == counts[origin].value:
            starts[origin] = counts[first].value
    return starts
