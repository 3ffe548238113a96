"""Find a word that gave way to its opposite."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from gitdiff_sections.model import Highlight, HighlightKind, Token, spell
from gitdiff_sections.model.draft import Draft
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, word_list
from gitdiff_sections.text.words import squash

_PREFIXES = word_list("highlights.opposite_prefixes")
_LEADING = word_list("highlights.before_opposites")
_LONGEST = 5  # words a side; in a longer rewording, two opposites need not speak of one thing
_SHORTEST_STEM = 5  # letters; "inform" is not the opposite of "form"


def _opposites() -> Iterator[frozenset[str]]:
    for entry in word_list("highlights.opposites"):
        ones, others = entry.split(" / ")
        yield from map(frozenset, product(ones.split(", "), others.split(", ")))


_OPPOSITES = set(_opposites())


class Reversal(NamedTuple):
    highlight: Highlight
    old: int  # its place among the old words
    new: int


def reversals(draft: Draft) -> Iterator[Reversal]:
    for _, old, new in draft.differences:
        if max(len(old), len(new)) > _LONGEST or old.start in draft.old.moves or new.start in draft.new.moves:
            continue
        if squash(spell(draft.old[old])) == squash(spell(draft.new[new])):  # "non-exclusive", "non exclusive"
            continue
        if conjunctions := _other_conjunction(draft, old, new):
            yield Reversal(Highlight(HighlightKind.REVERSAL, *conjunctions), old.start, new.start)
        before, after = _positions(draft.old.words, old), _positions(draft.new.words, new)
        for gone, come in product(before, after):
            if gone not in after and come not in before and _are_opposites(gone, come):
                was, now = _shown(draft.old.words, before[gone]), _shown(draft.new.words, after[come])
                yield Reversal(Highlight(HighlightKind.REVERSAL, was, now), before[gone], after[come])


def _positions(words: Sequence[Token], span: range) -> dict[str, int]:
    return {words[at].key.lower(): at for at in span if words[at].is_wording}


def _are_opposites(word: str, other: str) -> bool:
    return frozenset((word, other)) in _OPPOSITES or _negates(word, other) or _negates(other, word)


def _other_conjunction(draft: Draft, old: range, new: range) -> tuple[str, str] | None:
    """Only if nothing else changed there: “and” for “or”, or “and/or” for either."""
    before, after = _conjunction_at(draft.old.words, old), _conjunction_at(draft.new.words, new)
    return (before, after) if before and after and before.lower() != after.lower() else None


def _conjunction_at(words: Sequence[Token], span: range) -> str:
    def is_part(at: int) -> bool:
        return 0 <= at < len(words) and (words[at].key.lower() in CONJUNCTIONS or words[at].key == "/")

    start, stop = span.start, span.stop
    if not all(is_part(at) or words[at].key in (",", ";") for at in span):
        return ""
    while is_part(start - 1):
        start -= 1
    while is_part(stop):
        stop += 1
    return spell(words[at] for at in range(start, stop) if is_part(at)).strip("/ ")


def _negates(word: str, other: str) -> bool:
    return len(other) >= _SHORTEST_STEM and word.endswith(other) and word.removesuffix(other) in _PREFIXES


def _shown(words: Sequence[Token], at: int) -> str:
    """“at least”, not “least”."""
    start = at - 1 if at > 0 and words[at - 1].key.lower() in _LEADING else at
    return spell(words[start : at + 1])
