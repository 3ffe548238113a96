"""The typed numbers of a version's clauses and items: where they stand, and how they count."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gitdiff_sections.extract.counters import spell_counter
from gitdiff_sections.merge.units import CELL, SourceText, Unit
from gitdiff_sections.text.numbering import Numeral, read_value

_LABEL = re.compile(r"(?<![\w\\.])((?:\w{1,4}\.)*)(\d{1,4}|[a-zA-Z]|[ivxl]{2,6}|[IVXL]{2,6})(?=[^\w\n]*$)")
_FORMS = {Numeral.LETTER: "Letter", Numeral.ROMAN: "Roman"}


class TypedNumber(NamedTuple):
    start: int  # in its unit's gap
    stop: int
    stem: str  # the "3." of "3.2"
    last: str

    @property
    def text(self) -> str:
        return self.stem + self.last

    @property
    def form(self) -> str:
        return "0." * self.stem.count(".") + ("0" if self.last.isdigit() else "A" if self.last.isupper() else "a")


def label_in(unit: Unit) -> TypedNumber | None:
    """One that is automatic takes no room."""
    if label := unit.automatic and _label(unit.automatic):
        return label._replace(start=len(unit.gap), stop=len(unit.gap))
    return _label(unit.gap) if unit.rank > CELL else None


@lru_cache(maxsize=10_000)
def _label(gap: str) -> TypedNumber | None:
    found = _LABEL.search(gap, gap.rfind("\n") + 1)
    return TypedNumber(*found.span(), found[1], found[2]) if found and read_value(found[2]) else None


class Count(NamedTuple):
    series: Unit  # the first of them
    value: int
    step: int | None  # from the one before; None for the first
    form: str  # as `spell_counter` names it
    head: Unit | None  # whose number its stem repeats

    def spelt(self, value: int) -> str:
        return spell_counter(value, self.form)


def counts_of(version: SourceText) -> dict[Unit, Count]:
    counts: dict[Unit, Count] = {}
    latest: dict[tuple[str, str, str], Unit] = {}  # of each kind of number
    by_text: dict[str, Unit] = {}
    for unit in version.units:
        if not (label := label_in(unit)):
            continue
        marks = re.sub(r"[\s*_]", "", unit.gap[: label.start] + unit.gap[label.stop :]) + str(unit.rank)
        readings = [(form, value, latest.get((marks, label.stem, form))) for form, value in _readings(label.last)]
        # "(i)" is the ninth letter after "(h)", and else the first numeral.
        form, value, before = max(
            readings, key=lambda own: (bool(own[2] and counts[own[2]].value == own[1] - 1), -own[1])
        )
        step = value - counts[before].value if before else -1
        goes_on = before and (step > 0 or (step == 0 and (value > 1 or unit.section is before.section)))
        series = counts[before].series if before and goes_on else unit
        head = by_text.get(label.stem[:-1])
        counts[unit] = Count(
            series, value, step if goes_on else None, form, head if head and head.rank >= unit.rank else None
        )
        latest[marks, label.stem, form] = unit
        if unit.rank >= by_text.get(label.text, unit).rank:  # the ninth item of a list heads no "9.7"
            by_text[label.text] = unit
    return counts


def _readings(last: str) -> Iterator[tuple[str, int]]:
    for numeral, (value,) in read_value(last):
        if numeral in _FORMS:
            yield ("upper" if last.isupper() else "lower") + _FORMS[numeral], value
        else:
            yield "0" * len(last) if last.startswith("0") else "decimal", value
