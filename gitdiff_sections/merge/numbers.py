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
    counts = counts_of(ours.base) | counts_of(ours.own) | counts_of(theirs.own)
    series = _series_of_the_base(counts, ours) | _series_of_the_base(counts, theirs)
    origins = ours.origins | theirs.origins

    def series_of(unit: Unit) -> Hashable:
        first = counts[unit].series
        head = counts[first].head
        if first in series or not (head or first.is_heading):
            return series.get(first, first)
        return first.rank, counts[first].form, head and origins.get(head, head)  # which both sides may have begun

    def reordered_by(side: SidePairing) -> set[Hashable]:
        """The series that gained, lost or moved a member."""
        gone = (unit for unit in side.base.units if unit not in side.successors or unit in side.moved)
        come = (unit for unit in side.own.units if unit not in side.origins or side.origins[unit] in side.moved)
        return {series_of(unit) for unit in (*gone, *come) if unit in counts}

    starts, shared = _starts(counts, series), reordered_by(ours) & reordered_by(theirs)
    last: dict[Hashable, _Numbered] = {}
    numbers: dict[Entry, str] = {}
    for entry in entries:
        if not (unit := _counting(entry, counts, series)) or not (label := label_in(unit)):
            continue
        count, key = counts[unit], series_of(unit)
        value, before = _value_as_written(entry, unit, counts), last.get(key)
        is_untouched = len(entry.units) == 3 and all(
            own in counts and counts[own].value == value for own in entry.units
        )
        if key in shared and not before:
            value = value if is_untouched else starts.get(key, counts[count.series].value)
        elif key in shared and before and not (is_untouched and value > before.value):
            # A list that starts anew goes on only from what the other side put before it.
            goes_on = count.step is not None or _follows_other(entry, before.entry)
            value = before.value + (1 if count.step is None else count.step) if goes_on else value
        spelt = label.last if value == count.value else count.spelt(value)
        head = last.get(series_of(count.head)) if count.head else None
        # It may now stand under a heading that only the other side has.
        is_its_head = head and (
            count.head in head.entry.units or not (head.entry.ours if unit is entry.ours else head.entry.theirs)
        )
        numbers[entry] = (f"{numbers[head.entry]}." if head and is_its_head else label.stem) + spelt
        last[key] = _Numbered(entry, value)
    return numbers


def _value_as_written(entry: Entry, unit: Unit, counts: dict[Unit, Count]) -> int:
    """By the side that changed it, if one did."""
    was, *written = (
        counts[own].value if own and own in counts else None for own in (entry.base, unit, entry.ours, entry.theirs)
    )
    return next((value for value in written if value is not None and value != was), counts[unit].value)


def _follows_other(entry: Entry, before: Entry) -> bool:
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


def _counting(entry: Entry, counts: dict[Unit, Count], series: dict[Unit, Unit]) -> Unit | None:
    """The version of it that says how it counts: that which placed it, or else that which changed its count."""

    def manner(unit: Unit | None) -> object:
        count = counts.get(unit) if unit else None
        return count and (series.get(count.series, count.series), count.step, count.form)

    def stem(unit: Unit | None) -> object:
        return unit and (label := label_in(unit)) and label.stem

    if entry.placed_by or not (entry.ours and entry.theirs):
        return entry.placed_by or entry.ours or entry.theirs
    is_ours = manner(entry.ours) != manner(entry.base) or (
        manner(entry.theirs) == manner(entry.base) and stem(entry.theirs) == stem(entry.base)
    )
    return entry.ours if is_ours else entry.theirs
