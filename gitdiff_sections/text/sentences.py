"""Find where sentences start. A list item or a table row counts as a sentence."""

from collections.abc import Sequence
from itertools import pairwise

from gitdiff_sections.model import Kind, Token
from gitdiff_sections.model.draft import DraftSide
from gitdiff_sections.model.tokens import BLOCK_GAPS
from gitdiff_sections.text.numbering import MONTHS
from gitdiff_sections.text.vocabulary import word_list

_ABBREVIATIONS = word_list("abbreviations")
_LONGEST_PLAIN_CELL = 14  # words; a longer cell is read as sentences, not as part of its row
_STOPS = frozenset(".!?")
_IDEOGRAPHIC_STOPS = frozenset("。！？；")
_ALL_STOPS = _STOPS | _IDEOGRAPHIC_STOPS
_CLOSERS = frozenset("\"')]»」』）")


def sentence_spans(words: Sequence[Token]) -> list[tuple[int, int]]:
    """The start and end of each sentence; together they cover `words`."""
    starts = {0} if words else set()
    for at in [at for at, word in enumerate(words) if word.key in _ALL_STOPS or word.gap in BLOCK_GAPS]:
        word = words[at]
        is_break = word.gap == "\n" or (word.gap == "\t" and _is_prose_cell(words, at))
        if is_break and not (_trails(word) and _is_after_a_stop(words, at)):
            starts.add(at)
        if _is_stop(words, at):
            after = next((after for after in range(at + 1, len(words)) if not _trails(words[after])), None)
            if after and _can_open(words[after], words[after - 1]) and not _is_day_of(words[after], words[after - 2]):
                starts.add(after)
    return list(pairwise([*sorted(starts), len(words)]))


def sentences_of(side: DraftSide) -> list[tuple[int, int]]:
    """Several stages ask for them, and they are found once."""
    if side.sentences is None:
        side.sentences = sentence_spans(side.words)
    return side.sentences


def _is_stop(words: Sequence[Token], at: int) -> bool:
    key = words[at].key
    return key in _IDEOGRAPHIC_STOPS or (key in _STOPS and at > 0 and not _is_abbreviation(words[at - 1]))


def _trails(word: Token) -> bool:
    """After a stop, it still belongs to that sentence."""
    return word.kind is Kind.LINK or (word.key in _CLOSERS and (not word.gap or word.key == "»"))


def _is_after_a_stop(words: Sequence[Token], at: int) -> bool:
    before = next((before for before in range(at - 1, -1, -1) if not _trails(words[before])), None)
    return before is not None and _is_stop(words, before)


def sentences(words: Sequence[Token]) -> list[Sequence[Token]]:
    return [words[start:end] for start, end in sentence_spans(words)]


def _is_prose_cell(words: Sequence[Token], start: int) -> bool:
    following = words[start + 1 : start + _LONGEST_PLAIN_CELL]
    return len(following) == _LONGEST_PLAIN_CELL - 1 and not any(word.opens_block for word in following)


def _can_open(word: Token, before: Token) -> bool:
    if before.key in _IDEOGRAPHIC_STOPS:
        return True
    return word.gap == " " and not word.key[0].islower()


def _is_day_of(month: Token, day: Token) -> bool:
    return day.key.isdigit() and len(day.key) <= 2 and month.key.lower() in MONTHS  # "31. Dezember"


def _is_abbreviation(word: Token) -> bool:
    return (len(word.key) == 1 and word.key.isalpha()) or word.key.lower() in _ABBREVIATIONS
