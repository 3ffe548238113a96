"""Carry typed numbers through both sides' insertions. Each keeps the step by which it followed the one before."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from gitdiff_sections.merge.labels import Count, counts_of, label_in
from gitdiff_sections.merge.order import Entry
from gitdiff_sections.merge.pairing import Side
from gitdiff_sections.merge.units import Unit


def numbers_of(entries: Sequence[Entry], ours: Side, theirs: Side) -> dict[Entry, str]:
    counts = counts_of(ours.base) | counts_of(ours.own) | counts_of(theirs.own)
    series = _series_of_the_base(counts, ours) | _series_of_the_base(counts, theirs)
    origins = ours.origins | theirs.origins

    def series_of(unit: Unit) -> Hashable:
        first = counts[unit].series
        head = counts[first].head
        if first in series or not (head or first.is_heading):
            return series.get(first, first)
        return first.rank, counts[first].form, head and origins.get(head, head)  # which both sides may have begun

    starts = _starts(counts, series)
    last: dict[Hashable, tuple[int, str]] = {}
    numbers = {}
    for entry in entries:
        if not (unit := _counting(entry, counts, series)) or not (label := label_in(unit)):
            continue
        count, key = counts[unit], series_of(unit)
        before = last.get(key)
        value = (
            before[0] + (1 if count.step is None else count.step)
            if before
            else starts.get(key, counts[count.series].value)
        )
        is_untouched = len(entry.units) == 3 and {own in counts and counts[own].value for own in entry.units} == {
            count.value
        }
        if is_untouched and (not before or count.value > before[0] or count.step is None):
            value = count.value
        head = last.get(series_of(count.head)) if count.head else None
        numbers[entry] = (f"{head[1]}." if head else label.stem) + (
            label.last if value == count.value else count.spelt(value)
        )
        last[key] = value, numbers[entry]
    return numbers


def _series_of_the_base(counts: dict[Unit, Count], side: Side) -> dict[Unit, Unit]:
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
