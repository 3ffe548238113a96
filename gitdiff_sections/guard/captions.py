"""Paragraphs that provide for nothing: a placeholder, a drafter's note, a caption, or the version's date."""

from collections.abc import Iterable, Sequence
from itertools import islice

from gitdiff_sections.guard.losses import FEWEST_LOST, NEXT_TO_NOTHING, is_placeholder, weight
from gitdiff_sections.model import Comparison, Node, Token
from gitdiff_sections.text.force import force_alone
from gitdiff_sections.text.numbering import MONTHS
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, word_list
from gitdiff_sections.text.words import terms_of

_NEGATIONS = word_list("highlights.negations")
_NO_RULE = word_list("placeholders.no_rule")
_VERSION_WORDS = word_list("highlights.version_words")
_DATELINE = {*MONTHS, *_VERSION_WORDS, *word_list("highlights.dateline_words")}


def is_no_provision(words: Sequence[Token], node: Node, comparison: Comparison) -> bool:
    before = islice(comparison.old.tokens if comparison.old else (), node.span.start)
    is_blank = is_placeholder(words) or " ".join(terms_of(words)) in _NO_RULE
    is_a_note = (words[0].key, words[-1].key) == ("[", "]") and not force_alone(words)  # an optional clause binds
    return is_blank or is_a_note or _is_a_caption(words) or _names_the_version(words, before)


def _is_a_caption(words: Sequence[Token]) -> bool:
    """A few words with capitals and no stop, as on a cover, say no more than a heading. "No Refunds" does."""
    terms = [word.key for word in words if word.counts and word.key not in CONJUNCTIONS]
    return len(terms) <= NEXT_TO_NOTHING and words[-1].key != "." and all(map(_is_a_name, terms))


def _names_the_version(words: Sequence[Token], before: Iterable[Token]) -> bool:
    """“Version 2.0 dated 2006-09-05” anywhere, and a title or a date ahead of the first sentence."""
    others = [word.key for word in words if word.counts and word.key.isalpha() and word.key.lower() not in _DATELINE]
    if weight(words) >= FEWEST_LOST or not all(map(_is_a_name, others)):
        return False
    is_a_dateline = not others and not _VERSION_WORDS.isdisjoint(terms_of(words))
    states_something = any(word.key in ".:" for word in words)
    return is_a_dateline or not (states_something or any(word.key == "." for word in before))


def _is_a_name(term: str) -> bool:
    return term[0].isupper() and term.lower() not in _NEGATIONS
