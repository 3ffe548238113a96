"""The typed numbers of a version's clauses and items: how they count, and which words cite them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gitdiff_sections.analysis.targets import Target, Targets, anchor_of
from gitdiff_sections.extract.counters import spell_counter
from gitdiff_sections.merge.units import CELL, SourceText, Unit, word_at
from gitdiff_sections.model import Kind, Section
from gitdiff_sections.text.numbering import Numeral, read_value
from gitdiff_sections.text.references import Reference, find_references
from gitdiff_sections.text.vocabulary import word_list

_LABEL = re.compile(r"(?<![\w\\.])((?:\w{1,4}\.)*)(\d{1,4}|[a-zA-Z]|[ivxl]{2,6}|[IVXL]{2,6})(?=[^\w\n]*$)")
_ANCHOR = re.compile(r"\(#([\w-]+)\)")
_ITEM_WORDS = word_list("references.items")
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


def mark_citations(version: SourceText) -> None:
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
    _mark_named(version)


def _steps(section: Section, targets: Targets) -> Iterator[tuple[int, str, Target]]:
    """The "7.5" and the "b" of "Section 7.5(b)", each with its position and what it leads to."""
    references = list(find_references(section.words))
    for reference in references:
        positions = [section.start + at for at in reference.span if section.words[at].key != "."]
        # In "§ 2 Abs. 3" and in "paragraph (b) of Section 2", one is a part of the other.
        is_relative = any(
            own.opener != reference.opener
            and min(abs(reference.opener - own.span.stop), abs(own.opener - reference.span.stop)) < 2
            for own in references
        )
        for count, (position, step) in enumerate(zip(positions, reference.steps, strict=True), 1):
            found = targets.resolve(reference._replace(steps=reference.steps[:count]), section, position)
            if len(found) == 1 and found[0].steps == count and _is_safe(found[0], reference, is_relative):
                yield position, step, found[0]


def _is_safe(target: Target, reference: Reference, is_relative: bool) -> bool:
    """A guess is good enough to rewrite a reference only if its word and its target are of one kind."""
    if target.is_sure or is_relative:
        return target.is_sure
    is_dotted = "." in reference.steps[0]
    is_item = reference.keyword in _ITEM_WORDS or not reference.steps[0].isdigit()
    return is_dotted or is_item == bool(target.item)


def _unit_of(target: Target, version: SourceText) -> Unit | None:
    span = target.item.span if target.item else target.section.extent
    written = (at for at in span if version.document.tokens[at].kind is not Kind.LINK)
    return next(filter(None, map(version.unit_at, written)), None)


def _mark_anchors(unit: Unit, version: SourceText, targets: Targets) -> None:
    """That of "## 3.1 Fees" is "#31-fees"."""
    for at, word in enumerate(unit.words):
        if word.start > 1 and (link := _ANCHOR.match(version.text, word.start - 2)):
            section = targets.anchored(link[1])
            cited = _unit_of(Target(section, 0), version) if section and anchor_of(section) == link[1] else None
            unit.names |= {cited} if cited else set()
            if cited and (label := label_in(cited)) and label.text.replace(".", "") == word.text:
                unit.cites[at] = cited


def _mark_named(version: SourceText) -> None:
    """A source cites by a name, as in `\\ref{fees}`. That is declared in the first other unit that spells it."""
    citing: dict[str, list[Unit]] = defaultdict(list)
    unit = None
    for position, token in enumerate(version.document.tokens[: len(version.places)]):
        unit = version.unit_at(position) or unit
        if unit and version.places[position] is None and (name := token.style.cites.partition("\n")[0]):
            citing[name].append(unit)
    for name, units in citing.items():
        spelling = (version.unit_holding(own.start()) for own in re.finditer(re.escape(name) + r"\b", version.text))
        if declaring := next((own for own in spelling if own not in units), None):
            for own in units:
                own.names.add(declaring)
