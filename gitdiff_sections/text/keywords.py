"""Keywords by TextRank (Mihalcea and Tarau, 2004): a word ranks high if it stands beside words that do."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from gitdiff_sections.model import Token
from gitdiff_sections.text.rarity import rarities
from gitdiff_sections.text.vocabulary import per_language
from gitdiff_sections.text.words import is_ideographic

_DAMPING = 0.85  # as published
_ROUNDS = 30  # the error shrinks by the damping in each
_ROUNDS_FOR_A_TITLE = 3  # a document may need thousands, and the best words are nearly in order by then
_LONGEST_PHRASE = 3  # words
_LONGEST_WORD = 40  # characters; anything longer is a code
_SAMPLE = 2000  # words that stand for a text in its title
_TITLE_WORDS = 3  # at least; the last phrase is not cut
_OPENING = 5  # content words, after which half of the bonus is left
_OPENING_BONUS = 2
_CLITIC = re.compile(r"^(?:\w|qu|jusqu|lorsqu)['’](?=\w\w)|['’]s$", re.I)  # "l'assuré", "buyer's"


class ContentWord(NamedTuple):
    """A word that could be a keyword."""

    base: str  # in lower case, and without a plural "s"
    text: str
    joined: bool  # nothing stands between it and the word before


def stop_words(texts: Iterable[Iterable[Token]]) -> set[str]:
    """Those of the one language that fits the texts best, since "war" and "die" are small only in German."""
    counts = Counter(word.key.lower() for words in texts for word in words)
    return set(max(per_language("stop_words"), key=lambda words: sum(counts[word] for word in words)))


def content_words(texts: Sequence[Sequence[Token]]) -> list[list[ContentWord]]:
    """Those of each text."""
    ignored = stop_words(texts)

    @cache
    def core(text: str) -> str:
        """Without its clitic; empty for a word that could name nothing."""
        bare, key = _CLITIC.sub("", text), text.lower().replace("’", "'")
        has_meaning = text[0].isalpha() and len(text) <= _LONGEST_WORD and ignored.isdisjoint((key, bare.lower()))
        return bare if has_meaning and (len(bare) > 1 or is_ideographic(bare)) else ""

    return [list(_content_words(words, core)) for words in texts]


def _content_words(words: Sequence[Token], core: Callable[[str], str]) -> Iterator[ContentWord]:
    before = ""
    for word in words:
        text = core(word.text) if word.counts else ""
        if len(text) > 1:
            joined = len(before) > 1 and word.gap == " " and word.text.startswith(text)
            yield ContentWord(text.lower().removesuffix("s" if len(text) > 3 else ""), text, joined)
        elif len(text) == len(before) == 1 and not word.gap:  # it takes two ideographs to name something
            yield ContentWord(before + text, before + text, False)
        before = text


def text_rank(texts: Iterable[Sequence[ContentWord]], rounds: int = _ROUNDS) -> dict[str, float]:
    """The rank of each base, in a graph that links every word with the next of its text."""
    links: dict[str, list[str]] = {}  # a neighbour stands there once for each time
    for words in texts:
        links |= {word.base: [] for word in words if word.base not in links}
        for a, b in pairwise([word.base for word in words]):
            if a != b:
                links[a].append(b)
                links[b].append(a)
    # What a word passes along each link. Where links run both ways, that ends up nearly the same for all.
    shares = dict.fromkeys(links, _DAMPING * len(links) / (sum(map(len, links.values())) or 1))
    for _ in range(rounds):
        ranks = {base: 1 - _DAMPING + sum(map(shares.__getitem__, others)) for base, others in links.items()}
        shares = {base: _DAMPING * rank / (len(links[base]) or 1) for base, rank in ranks.items()}
    return ranks


def key_phrases(texts: Sequence[Sequence[ContentWord]], ranks: dict[str, float]) -> Iterator[list[ContentWord]]:
    """Best first, and none with a word of one before. Words of the best third that stand together make a phrase."""
    ranked = sorted(ranks, key=lambda base: (-round(ranks[base], 9), base))
    best = set(ranked[: max(_LONGEST_PHRASE, len(ranked) // 3)])
    phrases: dict[str, list[list[ContentWord]]] = defaultdict(list)
    for run in (run for words in texts for run in _runs(words, best)):
        for phrase in [run] if len(run) <= _LONGEST_PHRASE else [[word] for word in run]:
            for word in phrase:
                phrases[word.base].append(phrase)
    used: set[str] = set()
    for base in ranked:
        if base not in used:
            phrase = _usual_phrase(base, phrases[base], used)
            used.update(word.base for word in phrase)
            yield phrase


def _runs(words: Sequence[ContentWord], best: Set[str]) -> list[list[ContentWord]]:
    runs: list[list[ContentWord]] = []
    for word in words:
        if runs and word.joined and word.base in best and runs[-1][-1].base in best:
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _usual_phrase(base: str, phrases: list[list[ContentWord]], used: Set[str]) -> list[ContentWord]:
    """The phrase in which a word mostly stands, spelled as it mostly is."""

    def bases(phrase: list[ContentWord]) -> list[str]:
        return [word.base for word in phrase]

    free = [p if used.isdisjoint(bases(p)) else [next(word for word in p if word.base == base)] for p in phrases]
    usual = max(
        (list(same) for _, same in groupby(sorted(free, key=bases), bases)), key=lambda same: len(same) * len(same[0])
    )
    spellings = Counter(tuple(word._replace(joined=True) for word in phrase) for phrase in usual)
    return list(max(spellings, key=lambda phrase: (spellings[phrase], phrase)))


def spelled(phrase: Iterable[ContentWord]) -> str:
    return " ".join(word.text for word in phrase)


def keyword_titles(parts: Sequence[Sequence[Sequence[ContentWord]]]) -> list[str]:
    """A title for each part of a document, from the words of its texts. Empty for a part that has none."""
    weights = rarities([[word.base for words in texts for word in words] for texts in parts])
    rarity = {base: math.sqrt(weight) for base, weight in weights.items()}
    return [_title([words[:_SAMPLE] for words in texts], rarity) for texts in parts]


def _title(texts: Sequence[Sequence[ContentWord]], rarity: dict[str, float]) -> str:
    """A word names a part better if few other parts have it, and if it comes early."""
    places: dict[str, int] = {}
    for words in texts:
        for place, word in enumerate(words):
            places[word.base] = min(place, places.get(word.base, place))
    ranks = {
        base: rank * rarity[base] * (1 + _OPENING_BONUS / (1 + places[base] / _OPENING))
        for base, rank in text_rank(texts, _ROUNDS_FOR_A_TITLE).items()
    }
    chosen: list[list[ContentWord]] = []
    for phrase in key_phrases(texts, ranks):
        chosen.append(phrase)
        if sum(map(len, chosen)) >= _TITLE_WORDS:
            break
    return ", ".join(map(spelled, chosen))
