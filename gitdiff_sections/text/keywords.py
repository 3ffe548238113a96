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
_OPENING = 5  # terms, after which half of the bonus is left
_OPENING_BONUS = 2
_CLITIC = re.compile(r"^(?:\w|qu|jusqu|lorsqu)['’](?=\w\w)|['’]s$", re.I)  # "l'assuré", "buyer's"


class ContentWord(NamedTuple):
    """A word that could be a keyword."""

    stem: str
    text: str
    joined: bool  # nothing stands between it and the term before


def stop_words(texts: Iterable[Iterable[Word]]) -> set[str]:
    """Those of the one language that fits the texts best, since "war" and "die" are small only in German."""
    counts = Counter(word.key.lower() for words in texts for word in words)
    return set(max(per_language("stop_words"), key=lambda words: sum(counts[word] for word in words)))


def content_words(texts: Sequence[Sequence[Word]]) -> list[list[ContentWord]]:
    """The terms of each text."""
    ignored = stop_words(texts)
    return [list(_terms(words, ignored)) for words in texts]


def _terms(words: Sequence[Word], ignored: Set[str]) -> Iterator[ContentWord]:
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
    """The rank of each stem, in a graph that links every term with the next of its text."""
    links: dict[str, Counter[str]] = defaultdict(Counter)
    for terms in texts:
        if terms:
            links.setdefault(terms[0].stem, Counter())  # a term with no neighbour still has a rank
        for a, b in pairwise(term.stem for term in terms):
            if a != b:
                links[a][b] += 1
                links[b][a] += 1
    degrees = {stem: others.total() for stem, others in links.items()}
    ranks = dict.fromkeys(links, 1.0)
    for _ in range(_ROUNDS):
        shares = {stem: _DAMPING * rank / (degrees[stem] or 1) for stem, rank in ranks.items()}
        ranks = {
            stem: 1 - _DAMPING + sum([count * shares[other] for other, count in others.items()])
            for stem, others in links.items()
        }
    return ranks


def key_phrases(texts: Sequence[Sequence[ContentWord]], ranks: dict[str, float]) -> Iterator[list[ContentWord]]:
    """Best first, and none with a word of one before. Words of the best third that stand together make a phrase."""
    ranked = sorted(ranks, key=lambda stem: (-round(ranks[stem], 9), stem))
    best = set(ranked[: max(_LONGEST_PHRASE, len(ranked) // 3)])
    phrases: dict[str, list[list[ContentWord]]] = defaultdict(list)
    for run in (run for terms in texts for run in _runs(terms, best)):
        for phrase in [run] if len(run) <= _LONGEST_PHRASE else [[term] for term in run]:
            for term in phrase:
                phrases[term.stem].append(phrase)
    used: set[str] = set()
    for stem in ranked:
        if stem not in used:
            phrase = _usual_phrase(stem, phrases[stem], used)
            used.update(term.stem for term in phrase)
            yield phrase


def _runs(terms: Sequence[ContentWord], best: Set[str]) -> list[list[ContentWord]]:
    runs: list[list[ContentWord]] = []
    for term in terms:
        if runs and term.joined and term.stem in best and runs[-1][-1].stem in best:
            runs[-1].append(term)
        else:
            runs.append([term])
    return runs


def _usual_phrase(stem: str, phrases: list[list[ContentWord]], used: Set[str]) -> list[ContentWord]:
    """The phrase in which a word mostly stands, spelled as it mostly is."""

    def stems(phrase: list[ContentWord]) -> list[str]:
        return [term.stem for term in phrase]

    free = [p if used.isdisjoint(stems(p)) else [next(term for term in p if term.stem == stem)] for p in phrases]
    usual = max(
        (list(same) for _, same in groupby(sorted(free, key=stems), stems)), key=lambda same: len(same) * len(same[0])
    )
    spellings = Counter(tuple(term._replace(joined=True) for term in phrase) for phrase in usual)
    return list(max(spellings, key=lambda phrase: (spellings[phrase], phrase)))


def spelled(phrase: Iterable[ContentWord]) -> str:
    return " ".join(term.text for term in phrase)


def keyword_titles(parts: Sequence[Sequence[Sequence[ContentWord]]]) -> list[str]:
    """A title for each part of a document, from the terms of its texts. Empty for a part that has none."""
    spread = Counter(stem for texts in parts for stem in {term.stem for terms in texts for term in terms})
    rarity = {stem: math.sqrt(math.log((1 + len(parts)) / count)) for stem, count in spread.items()}
    return [_title([terms[:_SAMPLE] for terms in texts], rarity) for texts in parts]


def _title(texts: Sequence[Sequence[ContentWord]], rarity: dict[str, float]) -> str:
    """A word names a part better if few other parts have it, and if it comes early."""
    places: dict[str, int] = {}
    for terms in texts:
        for place, term in enumerate(terms):
            places[term.stem] = min(place, places.get(term.stem, place))
    ranks = {
        stem: rank * rarity[stem] * (1 + _OPENING_BONUS / (1 + places[stem] / _OPENING))
        for stem, rank in text_rank(texts).items()
    }
    chosen: list[list[ContentWord]] = []
    for phrase in key_phrases(texts, ranks):
        chosen.append(phrase)
        if sum(map(len, chosen)) >= _TITLE_WORDS:
            break
    return ", ".join(map(spelled, chosen))
