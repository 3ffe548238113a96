"""Find a word that gave way to its opposite."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Highlight, HighlightKind, Token, spell
from gitdiff_sections.model.draft import Draft
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, word_list
from gitdiff_sections.text.words import squash

_PREFIXES = word_list("highlights.opposite_prefixes")
_LEADING = word_list("highlights.before_opposites")
_LONGEST = 5  # words a side; in a longer rewording, two opposites need not speak of one thing
_SHORTEST_STEM = 5  # letters; "inform" is not the opposite of "form"
_OPPOSITES = {
    frozenset((first, second))
    for entry in word_list("highlights.opposites")
    for first in entry.split(" / ")[0].split(", ")
    for second in entry.split(" / ")[1].split(", ")
}


def reversals(draft: Draft) -> Iterator[tuple[Highlight, int, int]]:
    """Each with its place among the old words and among the new."""
    for _, old, new in draft.differences:
        if max(len(old), len(new)) > _LONGEST or old.start in draft.old.moves or new.start in draft.new.moves:
            continue
        if squash(spell(draft.old[old])) == squash(spell(draft.new[new])):  # "non-exclusive", "non exclusive"
            continue
        before, after = (
            {side.words[at].key.lower(): at for at in span if side.words[at].is_wording}
            for side, span in ((draft.old, old), (draft.new, new))
        )
        if conjunctions := _other_conjunction(draft, old, new):
            yield Highlight(HighlightKind.REVERSAL, *conjunctions), old.start, new.start
        for first in (word for word in before if word not in after):
            for second in (word for word in after if word not in before):
                if frozenset((first, second)) in _OPPOSITES or _negates(first, second) or _negates(second, first):
                    a, b = before[first], after[second]
                    yield (
                        Highlight(HighlightKind.REVERSAL, _shown(draft.old.words, a), _shown(draft.new.words, b)),
                        a,
                        b,
                    )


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
    return spell(words[at - (at > 0 and words[at - 1].key.lower() in _LEADING) : at + 1])
