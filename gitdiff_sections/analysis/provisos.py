"""Find the whole sentences that came or went and shift risk: a grant, an exception, an order of precedence."""

from collections.abc import Iterator, Sequence, Set

from gitdiff_sections.analysis.quotes import quote_sentence
from gitdiff_sections.analysis.rewordings import Passage, Rewording
from gitdiff_sections.model import Highlight, HighlightKind
from gitdiff_sections.text.cues import Cue, find_cues, gravity_of
from gitdiff_sections.text.force import Force, force_alone
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import terms_of

_ABILITIES = word_list("qualifiers.abilities")
_LIBERTIES = word_list("qualifiers.liberties")
_MOST_SENTENCES = 2  # in one place; more are a rewrite
_SHORT = 30  # words and marks of a sentence


def provisos(clause: Sequence[Rewording]) -> Iterator[Highlight]:
    """The gravest in each place, unless the other version's edits in the clause have the same effect."""
    old_effects = {cue.sense for own in clause for cue in _edited_cues(own.old)}
    new_effects = {cue.sense for own in clause for cue in _edited_cues(own.new)}
    for _, old, new, _ in (own for own in clause if own.is_rewritten):
        counts = [len(sentence_spans(passage.words)) for passage in (old, new)]
        if max(counts) > _MOST_SENTENCES:
            continue
        is_short = max(len(old.span), len(new.span)) <= _SHORT
        replaces_a_promise = counts == [1, 1] and is_short and old.binds_at(old.span.start)
        was, now = _gravest(old, new_effects, replaces_a_promise), _gravest(new, old_effects, replaces_a_promise)
        if was or now:
            quotes = (quote_sentence(passage, cue.span) if cue else "" for passage, cue in ((old, was), (new, now)))
            yield Highlight(HighlightKind.QUALIFIER, next(quotes), next(quotes), max(gravity_of(was), gravity_of(now)))
        elif counts == [0, 1] and is_short and len(clause) == 1 and old.side.sections and _frees_a_party(new):
            yield Highlight(HighlightKind.QUALIFIER, "", quote_sentence(new, new.span))


def _edited_cues(passage: Passage) -> list[Cue]:
    return [cue for cue in find_cues(passage.side.words, passage.span) if passage.edit_in(cue.span) is not None]


def _gravest(passage: Passage, others: Set[str], replaces_a_promise: bool) -> Cue | None:
    """One short sentence in the place of another speaks of the same thing, so that a lesser cue will do."""

    def tells(cue: Cue) -> bool:
        if replaces_a_promise and cue.is_grave:
            return True
        return cue.stands_alone and (cue.gives_force or passage.binds_at(cue.span.start))

    return max(
        (cue for cue in _edited_cues(passage) if cue.sense not in others and tells(cue)), key=gravity_of, default=None
    )


def _frees_a_party(sentence: Passage) -> bool:
    """It gives a right, or excludes a liability. "You can find it here" does neither."""
    is_new = sentence.edited >= len(sentence.span) / 2  # and did not move here
    terms = terms_of(sentence.words)
    is_a_liberty = any(f" {phrase} to " in f" {' '.join(terms)} " for phrase in _LIBERTIES)
    frees = force_alone(sentence.words) in (Force.RIGHT, Force.EXCLUSION) or is_a_liberty
    return is_new and frees and _ABILITIES.isdisjoint(terms)
