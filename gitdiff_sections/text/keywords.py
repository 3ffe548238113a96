"""Keywords by TextRank (Mihalcea and Tarau, 2004): a word ranks high if it stands beside words that do."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby, pairwise
from typing import NamedTuple

from gitdiff_sections.model import Word
from gitdiff_sections.text.vocabulary import per_language
from gitdiff_sections.text.words import is_ideographic

_DAMPING = 0.85  # as published
_ROUNDS = 12  # the order of the best words has settled by then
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


def stop_words(texts: Iterable[Iterable[Word]]) -> set[str]:
    """Those of the one language that fits the texts best, since "war" and "die" are small only in German."""
    counts = Counter(word.key.lower() for words in texts for word in words)
    return set(max(per_language("stop_words"), key=lambda words: sum(counts[word] for word in words)))


def content_words(texts: Sequence[Sequence[Word]]) -> list[list[ContentWord]]:
    """Those of each text."""
    ignored = stop_words(texts)
    return [list(_content_words(words, ignored)) for words in texts]


def _content_words(words: Sequence[Word], ignored: Set[str]) -> Iterator[ContentWord]:
    def has_meaning(word: Word) -> bool:
        forms = word.key.lower(), _CLITIC.sub("", word.key.lower())
        return word.counts and word.key[0].isalpha() and len(word.key) <= _LONGEST_WORD and ignored.isdisjoint(forms)

    before: Word | None = None  # if it has meaning
    for word in words:
        if not has_meaning(word):
            before = None
            continue
        if is_ideographic(word.key[0]):  # each character is a word to us, but it takes two to name something
            if before and is_ideographic(before.key[0]) and not word.gap:
                yield ContentWord(before.key + word.key, before.text + word.text, False)
        elif len(text := _CLITIC.sub("", word.text)) > 1:
            joined = before is not None and len(before.key) > 1 and word.gap == " " and word.text.startswith(text)
            yield ContentWord(text.lower().removesuffix("s" * (len(text) > 3)), text, joined)
        before = word


def text_rank(texts: Iterable[Sequence[ContentWord]]) -> dict[str, float]:
    """The rank of each base, in a graph that links every word with the next of its text."""
    links: dict[str, Counter[str]] = defaultdict(Counter)
    for words in texts:
        if words:
            links.setdefault(words[0].base, Counter())  # a word with no neighbour still has a rank
        for a, b in pairwise(word.base for word in words):
            if a != b:
                links[a][b] += 1
                links[b][a] += 1
    degrees = {base: others.total() for base, others in links.items()}
    ranks = dict.fromkeys(links, 1.0)
    for _ in range(_ROUNDS):
        shares = {base: _DAMPING * rank / (degrees[base] or 1) for base, rank in ranks.items()}
        ranks = {
            base: 1 - _DAMPING + sum([count * shares[other] for other, count in others.items()])
            for base, others in links.items()
        }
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
    spread = Counter(base for texts in parts for base in {word.base for words in texts for word in words})
    rarity = {base: math.sqrt(math.log((1 + len(parts)) / count)) for base, count in spread.items()}
    return [_title([words[:_SAMPLE] for words in texts], rarity) for texts in parts]


def _title(texts: Sequence[Sequence[ContentWord]], rarity: dict[str, float]) -> str:
    """A word names a part better if few other parts have it, and if it comes early."""
    places: dict[str, int] = {}
    for words in texts:
        for place, word in enumerate(words):
            places[word.base] = min(place, places.get(word.base, place))
    ranks = {
        base: rank * rarity[base] * (1 + _OPENING_BONUS / (1 + places[base] / _OPENING))
        for base, rank in text_rank(texts).items()
    }
    chosen: list[list[ContentWord]] = []
    for phrase in key_phrases(texts, ranks):
        chosen.append(phrase)
        if sum(map(len, chosen)) >= _TITLE_WORDS:
            break
    return ", ".join(map(spelled, chosen))
