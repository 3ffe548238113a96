"""Which words of a version cite a clause or an item, so that they can follow its number."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gitdiff_sections.analysis.targets import Target, Targets, anchor_of
from gitdiff_sections.merge.labels import label_in
from gitdiff_sections.merge.units import SourceText, Unit, word_at
from gitdiff_sections.model import Kind, Section
from gitdiff_sections.text.references import Reference, find_references

_ANCHOR = re.compile(r"\(#([\w-]+)\)")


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
    is_item = reference.names_an_item or not reference.steps[0].isdigit()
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
