"""How alike two sections are: rapidfuzz token scores blended with TF-IDF."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from gitdiff_sections.model import Section
from gitdiff_sections.model.hierarchy import subtree
from gitdiff_sections.model.scorer import LONGEST_SAMPLE
from gitdiff_sections.text.rarity import rarities
from gitdiff_sections.text.words import terms_of

_CANDIDATES = 8  # scored in full for each section, besides those that its title and its place suggest
_COMMON = 40  # a term in more sections than this suggests none of them
_SHORT_BODY = 15  # words; below this, the text says less than the title
_LEAST_RARITY = 0.1  # so that two short texts with the same words still have a direction
_COSINE_SHARE = 0.6  # of a text's score; the rest is for words in the same order
_ORDER_BY_CHANCE = 0.15  # small words alone put this much of any legal text in order with any other
_TITLE_SHARE = 0.35
_EXTRA_TITLE_SHARE = 0.3  # for a section with no text at all
_TITLE_FORGIVEN = 0.25  # of the title's share: a new title says little against a long text that is alike
_LETTERS_SHARE, _TITLE_COSINE_SHARE = 0.6, 0.3  # less than 1, so that the very same title stands out
_LETTERS_BY_CHANCE = 0.4  # unrelated titles share this many of their letters
_BOTH_BLANK = 0.3  # just under the threshold, so that place decides

Vector = dict[str, float]


@dataclass(frozen=True, slots=True)
class Text:
    terms: list[str]
    vector: Vector  # TF-IDF, of unit length


@dataclass(frozen=True, slots=True)
class Profile:
    title: Text
    own: Text
    whole: Text  # with its subsections, since a chapter often has no text of its own


def profiles(
    old: Sequence[Section], new: Sequence[Section], old_indices: Iterable[int], new_indices: Iterable[int]
) -> tuple[dict[int, Profile], dict[int, Profile]]:
    """Profiles of the chosen sections. A term weighs less the more sections of both versions have it."""
    bodies = [[terms_of(section.words[:LONGEST_SAMPLE]) for section in side] for side in (old, new)]
    titles = [[terms_of(section.title_words) for section in side] for side in (old, new)]
    rarity = rarities(
        [[*body, *title] for side in (0, 1) for body, title in zip(bodies[side], titles[side], strict=True)]
    )

    def text(terms: list[str]) -> Text:
        weights = {term: (1 + math.log(n)) * (_LEAST_RARITY + rarity[term]) for term, n in Counter(terms).items()}
        length = math.hypot(*weights.values())
        return Text(terms, {term: weight / length for term, weight in weights.items()})

    def profile(side: int, index: int) -> Profile:
        own = text(bodies[side][index])
        below = subtree((old, new)[side], index)[1:]
        whole = list(own.terms)
        for section in below:
            if len(whole) < LONGEST_SAMPLE:
                whole += titles[side][section.index] + bodies[side][section.index]
        return Profile(text(titles[side][index]), own, text(whole) if below else own)

    return {index: profile(0, index) for index in old_indices}, {index: profile(1, index) for index in new_indices}


def blend_scores(old: Sequence[Section], new: Sequence[Section]) -> list[list[float]]:
    """Every score, for looking at. Matching needs only a few."""
    rows, columns = profiles(old, new, range(len(old)), range(len(new)))
    return [[similarity(a, b) for b in columns.values()] for a in rows.values()]


def suggest_pairs(old: dict[int, Profile], new: dict[int, Profile]) -> set[tuple[int, int]]:
    """A bounded set of pairs worth scoring: for each section, those that share most rare terms with it."""
    if min(len(old), len(new)) <= _CANDIDATES:
        return {(a, b) for a in old for b in new}
    return _suggest(old, new) | {(a, b) for b, a in _suggest(new, old)}


def _suggest(these: dict[int, Profile], those: dict[int, Profile]) -> set[tuple[int, int]]:
    pairs: set[tuple[int, int]] = set()
    for part, count in (("whole", _CANDIDATES // 2), ("title", _CANDIDATES // 2)):
        postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, profile in those.items():
            for term, weight in getattr(profile, part).vector.items():
                postings[term].append((index, weight))
        for index, profile in these.items():
            totals: dict[int, float] = defaultdict(float)
            for term, weight in getattr(profile, part).vector.items():
                if len(holders := postings.get(term, ())) <= _COMMON:
                    for other, other_weight in holders:
                        totals[other] += weight * other_weight
            pairs.update((index, other) for other in nlargest(count, totals, key=totals.__getitem__))
    return pairs


def similarity(old: Profile, new: Profile) -> float:
    """From 0 to 1, by content alone."""
    body = _text_similarity(old.own, new.own)
    if old.whole is not old.own or new.whole is not new.own:
        # A chapter whose text went into new subsections is still that chapter.
        body = max(body, _text_similarity(old.whole, new.whole))
    if not old.title.terms or not new.title.terms:
        return body if old.title.terms or new.title.terms or old.whole.terms or new.whole.terms else _BOTH_BLANK
    title = _title_similarity(old.title, new.title)
    length = max(len(old.whole.terms), len(new.whole.terms))
    title_weight = _TITLE_SHARE + _EXTRA_TITLE_SHARE * max(0, 1 - length / _SHORT_BODY)
    return max(title_weight * title + (1 - title_weight) * body, body * (1 + _TITLE_FORGIVEN - title_weight))


def _title_similarity(old: Text, new: Text) -> float:
    if old.terms == new.terms:
        return 1.0
    a, b = " ".join(old.terms), " ".join(new.terms)
    # The set ratio alone would call any part equal to the whole.
    letters = (fuzz.token_sort_ratio(a, b) + fuzz.token_set_ratio(a, b)) / 200
    return _LETTERS_SHARE * _beyond(_LETTERS_BY_CHANCE, letters) + _TITLE_COSINE_SHARE * _cosine(old.vector, new.vector)


def _text_similarity(old: Text, new: Text) -> float:
    if not old.terms or not new.terms:
        return 0.0
    common = LCSseq.similarity(old.terms, new.terms)
    in_order = 2 * common / (len(old.terms) + len(new.terms))
    cosine = _cosine(old.vector, new.vector)
    return _COSINE_SHARE * cosine + (1 - _COSINE_SHARE) * _beyond(_ORDER_BY_CHANCE, in_order)


def _beyond(chance: float, share: float) -> float:
    return max(0, (share - chance) / (1 - chance))


def _cosine(a: Vector, b: Vector) -> float:
    return math.fsum([a[term] * b[term] for term in a.keys() & b.keys()])
