"""The rule on what a merge by lines tends to double: a number, or a passage."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple, TypeVar

from gitdiff_sections.guard.findings import finding_on
from gitdiff_sections.guard.losses import FEWEST_LOST, Wording, inserted_positions, is_mostly_in, weight
from gitdiff_sections.model import (
    Comparison,
    Finding,
    Kind,
    Node,
    NodeKind,
    Section,
    Status,
    count_words,
    owners,
    spell,
    walk,
)
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.text.numbering import read_value
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.wording import counted, name_of

_RULE = "duplicate-number"
_FEWEST_APART = 20  # words; drafters repeat shorter phrases on purpose

Numbered = TypeVar("Numbered")


def doubled_numbers(comparison: Comparison) -> Iterator[Finding]:
    assert comparison.old and comparison.new
    origins = {new.index: change.old for change in comparison.changes for new in change.new}
    for group in _sections_sharing(comparison.new.sections):
        earlier = Counter(old.number for own in group for old in origins[own.index][:1] if old.number)
        if max(earlier.values(), default=0) < 2:
            first, second = (name_of(replace(own, path=own.number or "")) for own in group[:2])  # they share the rest
            yield finding_on(_RULE, f"{first} and {second} have the same number", new=group)
    for change in comparison.changes:
        if change.status is not Status.UNCHANGED or change.edits:
            before, after = (list(_items_sharing(side)) for side in (change.old, change.new))
            for section, item in after if len(after) > len(before) else ():
                message = f"{name_of(section)} has two items numbered {item.name}"
                yield finding_on(_RULE, message, new=[section], clause=item.path)


def _sections_sharing(sections: Sequence[Section]) -> Iterator[list[Section]]:
    families: dict[int | None, list[tuple[str, Section]]] = defaultdict(list)
    for section, parent in zip(sections, parents(sections), strict=True):
        if section.number:
            families[parent].append((section.number, section))
    return (group for family in families.values() for group in _sharing(family))


def _items_sharing(sections: Iterable[Section]) -> Iterator[tuple[Section, Node]]:
    for section in sections:
        for family in (section.parts, *(node.children for node in walk(section.parts))):
            # The tree does not nest a list in one that counts alike, so each depth is counted alone.
            depths = {
                own.span: section.token(own.span.start).block.depth for own in family if own.kind is NodeKind.ITEM
            }
            for depth in dict.fromkeys(depths.values()):
                items = [(own.name if depths.get(own.span, -1) == depth else "", own) for own in family]
                yield from ((section, group[0]) for group in _sharing(items))


def _sharing(family: Iterable[tuple[str, Numbered]]) -> Iterator[list[Numbered]]:
    """Those that have one number. A first number after anything but itself begins a new list."""
    groups: dict[tuple[int, str], list[Numbered]] = defaultdict(list)
    series, previous = 0, ""
    for number, clause in family:
        if number:
            series += number != previous and _is_first(number)
            groups[series, number].append(clause)
        previous = number
    return (group for group in groups.values() if len(group) > 1)


def _is_first(number: str) -> bool:
    return any(reading.parts[-1] <= 1 for reading in read_value(number.split()[-1].strip("()[].§")))


class _Sentence(NamedTuple):
    section: Section
    span: range
    wording: Wording


def doubled_passages(comparison: Comparison) -> Iterator[Finding]:
    """Sentences that stood once at most, and now stand twice. More often than that, they are a formula."""
    assert comparison.old and comparison.new
    inserted = {at for change in comparison.changes for at in inserted_positions(change)}
    if len(inserted) < FEWEST_LOST:
        return
    sentences = list(_sentences(comparison.new.sections))
    counts = Counter([sentence.wording for sentence in sentences])
    if all(counts[own.wording] != 2 or inserted.isdisjoint(own.span) for own in sentences):
        return
    before = Counter([sentence.wording for sentence in _sentences(comparison.old.sections)])
    for first, second in _twin_runs(sentences, before):
        words = [word for own in first for word in own.section.tokens_in(own.span)]
        is_new = any(is_mostly_in([at for own in run for at in own.span], inserted) for run in (first, second))
        if is_new and _is_unlikely_to_be_meant(first, second, weight(words)):
            sections = list({own.section.index: own.section for own in (first[0], second[0])}.values())
            where = " and in ".join(map(name_of, sections))
            message = f"a passage of {counted(count_words(words), 'word')} now stands twice, in {where}"
            yield finding_on(_RULE, message, new=sections, quote=spell(words))


def _twin_runs(
    sentences: Sequence[_Sentence], before: Counter[Wording]
) -> Iterator[tuple[Sequence[_Sentence], Sequence[_Sentence]]]:
    places: dict[Wording, list[int]] = defaultdict(list)
    for at, sentence in enumerate(sentences):
        places[sentence.wording].append(at)
    twins = {own[0]: own[1] for wording, own in places.items() if len(own) == 2 and before[wording] < 2}
    for start, twin in twins.items():
        if twins.get(start - 1) != twin - 1:
            length = next(step for step in count(1) if twins.get(start + step) != twin + step)
            yield sentences[start : start + length], sentences[twin : twin + length]


def _is_unlikely_to_be_meant(first: Sequence[_Sentence], second: Sequence[_Sentence], size: float) -> bool:
    """Parallel clauses and items share sentences on purpose. A merge doubles what stands side by side, or whole."""
    one, other = first[0].section, second[0].section
    if one is other and first[-1].span.stop == second[0].span.start:
        return size >= FEWEST_LOST
    if one is not other and one.own_title and one.own_title == other.own_title and one.title_above == other.title_above:
        return size >= FEWEST_LOST
    return size >= _FEWEST_APART and _has_whole_paragraph(first) and _has_whole_paragraph(second)


def _has_whole_paragraph(run: Sequence[_Sentence]) -> bool:
    positions = {at for sentence in run for at in sentence.span}
    parts = (node for sentence in run for node in owners(sentence.section.parts, sentence.span.start)[:1])
    return any(node.kind is NodeKind.PARAGRAPH and positions.issuperset(node.span) for node in parts)


def _sentences(sections: Iterable[Section]) -> Iterator[_Sentence]:
    """Of the running text. The rows of a table repeat in earnest."""
    text = Kind.TEXT
    for section in sections:
        for start, end in sentence_spans(section.words):
            words = section.words[start:end]
            if wording := [own.key for own in words if own.kind is text and own.counts]:
                yield _Sentence(section, section.span[start:end], tuple(wording))
