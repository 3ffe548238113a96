"""Find a small edit that turns a sentence round: an opposite, a negation, "may" for "shall", "or" for "and"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from gitdiff_sections.analysis.facts import Fact, find_facts
from gitdiff_sections.analysis.rewordings import Passage, Rewording
from gitdiff_sections.model import Highlight, HighlightKind, Token, spell
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, word_list

_PREFIXES = word_list("highlights.opposite_prefixes")
_LEADING = word_list("highlights.before_opposites")
_POINTING = word_list("highlights.pointing")
_EITHER = word_list("definitions.either")
_FORBIDDING = word_list("highlights.forbidding")
_NEGATIONS, _IDLE_NEGATIONS = word_list("highlights.negations"), word_list("highlights.idle_negations")
_LONGEST = 4  # words a side; in a longer rewording, two opposites need not speak of one thing
_MOST_EDITS = 3  # in a sentence
_SHORTEST_STEM = 5  # letters; "inform" is not the opposite of "form"


def _opposites() -> Iterator[frozenset[str]]:
    for entry in word_list("highlights.opposites"):
        ones, others = entry.split(" / ")
        yield from map(frozenset, product(ones.split(", "), others.split(", ")))


_OPPOSITES = set(_opposites())


def reversals(rewording: Rewording, is_redrafted: bool) -> dict[int, Highlight]:
    """By edit, in a sentence that both versions have."""
    old, new = rewording.old, rewording.new
    edits = rewording.worded_edits
    small = [at for at in edits if max(len(old.terms(at)), len(new.terms(at))) <= _LONGEST]
    finders = [_opposite, _other_modal] if rewording.is_light else []
    if small == edits and len(edits) <= (1 if is_redrafted else _MOST_EDITS):
        finders.append(_negation)  # amid more, "In no event will" may stand for "will not"
        finders += [] if is_redrafted else [_other_conjunction]
    found = {
        edit: next(filter(None, (find(old, new, edit) for find in finders)), None)
        for edit in small
        if not _is_undone(old, new, edit)
    }
    return {edit: highlight for edit, highlight in found.items() if highlight}


def _is_undone(old: Passage, new: Passage, edit: int) -> bool:
    """“not covered” for “uncovered”."""
    sides = old.terms(edit), new.terms(edit)
    return any(
        negation in _NEGATIONS and any(_negates(other, word) for other in others)
        for own, others in (sides, sides[::-1])
        for negation, word in pairwise(own)
    )


def _opposite(old: Passage, new: Passage, edit: int) -> Highlight | None:
    before, after = _positions(old, edit), _positions(new, edit)
    for gone, come in product(before, after):
        if gone not in after and come not in before and _are_opposites(gone, come):
            was, now = _shown(old.side.words, before[gone]), _shown(new.side.words, after[come])
            return Highlight(HighlightKind.REVERSAL, was, now)
    return None


def _positions(passage: Passage, edit: int) -> dict[str, int]:
    words = passage.side.words
    return {words[at].key.lower(): at for at in passage.edits[edit] if words[at].is_wording and not _points(words, at)}


def _points(words: Sequence[Token], at: int) -> bool:
    """“as set out above,” unlike “above cost” or “500 or above”."""
    has_an_object = any(word.gap == " " for word in words[at + 1 : at + 2])
    return words[at].key.lower() in _POINTING and not has_an_object and words[at - 1].key not in CONJUNCTIONS


def _are_opposites(word: str, other: str) -> bool:
    return frozenset((word, other)) in _OPPOSITES or _negates(word, other) or _negates(other, word)


def _negates(word: str, other: str) -> bool:
    return len(other) >= _SHORTEST_STEM and word.endswith(other) and word.removesuffix(other) in _PREFIXES


def _shown(words: Sequence[Token], at: int) -> str:
    """“at least”, not “least”."""
    start = at - 1 if at > 0 and words[at - 1].key.lower() in _LEADING else at
    return spell(words[start : at + 1])


def _other_conjunction(old: Passage, new: Passage, edit: int) -> Highlight | None:
    """“and” for “or”, or for “and/or”."""
    before, after = (_conjunction_at(own.side.words, own.edits[edit]) for own in (old, new))
    both_leave_a_choice = all(own.lower().rpartition("/")[2].strip() in _EITHER for own in (before, after))
    if before and after and before.lower() != after.lower() and not both_leave_a_choice:
        return Highlight(HighlightKind.REVERSAL, before, after)
    return None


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


def _negation(old: Passage, new: Passage, edit: int) -> Highlight | None:
    """Not where it comes with another word: “does not comply with” for “is contrary to”."""
    was, now = (_fact_in(own, edit, HighlightKind.NEGATION) for own in (old, new))
    fact = was or now
    own, other = (old, new) if was else (new, old)
    if not fact or (was and now) or fact.is_weak or len(other.terms(edit)) > 1:
        return None
    if len(own.terms(edit)) > len(fact.span) + 2:  # "does not cover" is one, "without our written consent" is more
        return None
    if any(len(other.terms(at)) > 1 and _fact_in(other, at, fact.kind) for at in range(len(other.edits))):
        return None  # "Neither party may", "The Buyer may not"
    if any(0 < span.start - fact.span.stop <= 1 and other.terms(at) for at, span in enumerate(own.edits)):
        return None  # what it negates changed too: "not technically constrained", "technically capable"
    text = own.text(range(min(fact.span.start, own.edits[edit].start), max(fact.span.stop, own.edits[edit].stop)))
    return Highlight(fact.kind, text if was else "", text if now else "")


def _other_modal(old: Passage, new: Passage, edit: int) -> Highlight | None:
    was, now = (_fact_in(own, edit, HighlightKind.OBLIGATION) for own in (old, new))
    if was and now and was.meaning != now.meaning and not (_forbids(old, was) and _forbids(new, now)):
        return Highlight(HighlightKind.OBLIGATION, old.text(was.span), new.text(now.span))
    return None


def _forbids(passage: Passage, modal: Fact) -> bool:
    """“may not” does so as firmly as “must not”."""
    terms = [word.key.lower() for word in passage.side.words[modal.span.start : modal.span.start + 3]]
    return " ".join(terms[:2]) in _FORBIDDING and " ".join(terms[1:]) not in _IDLE_NEGATIONS


def _fact_in(passage: Passage, edit: int, kind: HighlightKind) -> Fact | None:
    own = passage.edits[edit]
    around = range(max(passage.span.start, own.start - _LONGEST), min(passage.span.stop, own.stop + _LONGEST))
    facts = (fact for fact in find_facts(passage.side.words, around) if fact.kind is kind)
    return next((fact for fact in facts if passage.edit_in(fact.span) == edit), None)
