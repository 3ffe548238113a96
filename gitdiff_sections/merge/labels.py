"""The typed numbers of a version's clauses and items: how they count, and which words cite them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gitdiff_sections.analysis.targets import Target, Targets, anchor_of
from gitdiff_sections.extract.counters import spell_counter
from gitdiff_sections.merge.units import CELL, Unit, Version, word_at
from gitdiff_sections.model import Kind, Section
from gitdiff_sections.text.numbering import Numeral, read_value
from gitdiff_sections.text.references import find_references

_LABEL = re.compile(r"(?<![\w\\.])((?:\w{1,4}\.)*)(\d{1,4}|[a-zA-Z]|[ivxl]{2,6}|[IVXL]{2,6})(?=[^\w\n]*$)")
_FORMS = {Numeral.LETTER: "Letter", Numeral.ROMAN: "Roman"}


class Label(NamedTuple):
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


def label_in(unit: Unit) -> Label | None:
    """One that is automatic takes no room."""
    if label := unit.automatic and _label(unit.automatic):
        return label._replace(start=len(unit.gap), stop=len(unit.gap))
    return _label(unit.gap) if unit.rank > CELL else None


@lru_cache(maxsize=10_000)
def _label(gap: str) -> Label | None:
    found = _LABEL.search(gap, gap.rfind("\n") + 1)
    return Label(*found.span(), found[1], found[2]) if found and read_value(found[2]) else None


class Count(NamedTuple):
    series: Unit  # the first of them
    value: int
    step: int | None  # from the one before; None for the first
    form: str  # as `spell_counter` names it
    head: Unit | None  # whose number its stem repeats

    def spelt(self, value: int) -> str:
        return spell_counter(value, self.form)


def counts_of(version: Version) -> dict[Unit, Count]:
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


def mark_citations(version: Version) -> None:
    """Tell each unit which of its words spell the number of another."""
    targets = Targets(version.document.sections)
    for section in version.document.sections:
        for position, step, target in _steps(section, targets):
            unit, cited = version.unit_at(position), _unit_of(target, version)
            if unit and cited and (label := label_in(cited)) and label.text == step:
                at = word_at(unit, version.places[position] or 0)
                at = next((own for own in range(at, min(at + 2, len(unit.words))) if unit.words[own].text == step), -1)
                unit.cites |= {at: cited} if at >= 0 else {}
    for unit in version.units if "(#" in version.text else ():
        _mark_anchors(unit, version, targets)


def _steps(section: Section, targets: Targets) -> Iterator[tuple[int, str, Target]]:
    """The "7.5" and the "b" of "Section 7.5(b)", each with its position and what it leads to."""
    for reference in find_references(section.words):
        positions = [section.start + at for at in reference.span if section.words[at].key != "."]
        for count, (position, step) in enumerate(zip(positions, reference.steps, strict=True), 1):
            found = targets.resolve(reference._replace(steps=reference.steps[:count]), section, position)
            # "Section 11" may be guessed to mean the eleventh item of a list, but is not rewritten on that guess.
            is_guess = count == 1 and step.isdigit() and any(own.item and own.item.name[0] != "(" for own in found)
            if len(found) == 1 and found[0].steps == count and not is_guess:
                yield position, step, found[0]


def _unit_of(target: Target, version: Version) -> Unit | None:
    span = target.item.span if target.item else target.section.extent
    written = (at for at in span if version.document.tokens[at].kind is not Kind.LINK)
    return next(filter(None, map(version.unit_at, written)), None)


def _mark_anchors(unit: Unit, version: Version, targets: Targets) -> None:
    """That of "## 3.1 Fees" is "#31-fees"."""
    for at, word in enumerate(unit.words):
        if word.text.isdigit() and (link := re.compile(r"\(#([\w-]+)\)").match(version.text, word.start - 2)):
            section = targets.anchored(link[1])
            cited = _unit_of(Target(section, 0), version) if section and anchor_of(section) == link[1] else None
            if cited and (label := label_in(cited)) and label.text.replace(".", "") == word.text:
                unit.cites[at] = cited
