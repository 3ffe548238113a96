"""Decide whether a hyphen at the end of a line belongs to the word."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gitdiff_sections.model import Section, Token
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, word_list
from gitdiff_sections.text.words import DOUBTFUL_HYPHEN, LINE_HYPHEN, SOFT_HYPHEN

_PREFIXES = word_list("highlights.negation_prefixes")
_LONGEST_ENDING = 3  # letters, as in "permit-ted"
_SHORTEST_COMPOUND_PART = 3  # letters; "in" and "to" are syllables as often as words


def settle_hyphens(sections: Sequence[Section], other_version: Sequence[Section] = ()) -> tuple[Section, ...]:
    """Spell each broken word as it stands unbroken elsewhere, in this version or the other."""
    broken = {word.broken for word in _all_words(sections) if word.broken}
    if not broken:
        return tuple(sections)
    known: Counter[str] = Counter()
    for key, count in Counter(
        [word.key for word in _all_words([*sections, *other_version]) if not word.broken]
    ).items():
        known[key.lower()] += count
    # Most word processors break lines only at hyphens that are already there.
    hyphenates = any(DOUBTFUL_HYPHEN.sub("", word).lower() in known for word in broken if LINE_HYPHEN in word)
    spellings = {word: _spelling(word, known, hyphenates) for word in broken}

    def settled(words: tuple[Token, ...]) -> tuple[Token, ...]:
        return tuple([_respelled(word, spellings[word.broken]) if word.broken else word for word in words])

    return tuple(replace(s, title_words=settled(s.title_words), words=settled(s.words)) for s in sections)


def _all_words(sections: Iterable[Section]) -> list[Token]:
    return [word for section in sections for words in (section.title_words, section.words) for word in words]


def _spelling(broken: str, known: Counter[str], hyphenates: bool) -> str:
    joined, hyphenated = DOUBTFUL_HYPHEN.sub("", broken), DOUBTFUL_HYPHEN.sub("-", broken)
    if known[joined.lower()] or known[hyphenated.lower()]:
        return joined if known[joined.lower()] >= known[hyphenated.lower()] else hyphenated
    if LINE_HYPHEN not in broken:
        return joined
    head, _, tail = broken.replace(SOFT_HYPHEN, "").partition(LINE_HYPHEN)
    is_compound = (
        (not hyphenates and (len(tail) > _LONGEST_ENDING or tail.lower() in known))
        or f"{head.lower()}-" in _PREFIXES
        or (tail[0].isupper() and head[-1].islower())
        or tail in CONJUNCTIONS
        or all(len(part) >= _SHORTEST_COMPOUND_PART and part.lower() in known for part in (head, tail))
    )
    return broken.replace(SOFT_HYPHEN, "").replace(LINE_HYPHEN, "-" if is_compound else "")


def _respelled(word: Token, key: str) -> Token:
    return word._replace(text=key.replace("'", "’") if "’" in word.text else key, key=key)
