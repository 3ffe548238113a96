"""Find where sentences start. A list item or a table row counts as a sentence."""

from collections.abc import Sequence
from itertools import pairwise

from gitdiff_sections.model import Kind, Token
from gitdiff_sections.text.numbering import MONTHS
from gitdiff_sections.text.vocabulary import word_list

_ABBREVIATIONS = word_list("abbreviations")
_LONGEST_PLAIN_CELL = 14  # words; a longer cell is read as sentences, not as part of its row
_STOPS = frozenset(".!?")
_IDEOGRAPHIC_STOPS = frozenset("。！？；")
_CLOSERS = frozenset("\"')]»」』）")


def sentence_spans(words: Sequence[Token]) -> list[tuple[int, int]]:
    """The start and end of each sentence; together they cover `words`."""
    starts = []
    stopped = False
    for at, word in enumerate(words):
        key = word.key
        if stopped and (word.kind is Kind.LINK or (key in _CLOSERS and (not word.gap or key == "»"))):
            continue
        if (
            not at
            or word.gap == "\n"
            or (word.gap == "\t" and _is_prose_cell(words, at))
            or (stopped and _can_open(word, words[at - 1]) and not _is_day_of(word, words[at - 2]))
        ):
            starts.append(at)
        stopped = key in _IDEOGRAPHIC_STOPS or (key in _STOPS and at > 0 and not _is_abbreviation(words[at - 1]))
    return list(pairwise([*starts, len(words)]))


def sentences(words: Sequence[Token]) -> list[Sequence[Token]]:
    return [words[start:end] for start, end in sentence_spans(words)]


def _is_prose_cell(words: Sequence[Token], start: int) -> bool:
    following = words[start + 1 : start + _LONGEST_PLAIN_CELL]
    return len(following) == _LONGEST_PLAIN_CELL - 1 and not any(word.gap in ("\t", "\n") for word in following)


def _can_open(word: Token, before: Token) -> bool:
    if before.key in _IDEOGRAPHIC_STOPS:
        return True
    return word.gap == " " and not word.key[0].islower()


def _is_day_of(month: Token, day: Token) -> bool:
    return day.key.isdigit() and len(day.key) <= 2 and month.key.lower() in MONTHS  # "31. Dezember"


def _is_abbreviation(word: Token) -> bool:
    return (len(word.key) == 1 and word.key.isalpha()) or word.key.lower() in _ABBREVIATIONS
