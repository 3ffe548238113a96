"""Pair sections one to one: the identical first, then the rest by content and by place."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

from gitdiff_sections.align.assignment import Pair, assign
from gitdiff_sections.align.blend import profiles, similarity, suggest_pairs
from gitdiff_sections.match.links import Shares
from gitdiff_sections.model import Section
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.model.scorer import BLEND, Scorer, require_matrix_fits
from gitdiff_sections.text.numbering import ANNEX_WORDS
from gitdiff_sections.text.words import keys

# What place adds to a score. Parent, neighbours and number are too little to pair sections that share nothing.
_SAME_PARENT = 0.06
_SAME_NEIGHBOUR = 0.08  # for each side
_SAME_CHILDREN = 0.1
_SAME_NUMBER = 0.02
_SAME_ANNEX = 0.12  # "Exhibit A" is a name more than a number
_SAME_TITLE = 0.25  # rewritten in place
_SPOKEN_FOR = 0.7  # share of a section's letters
_TIE_BREAK = 1e-4  # what place is worth to a scorer other than the blend
_ROUNDING = 1e-9  # a score that equals the threshold meets it
_NEARBY = 3  # unmatched sections after a matched neighbour that are scored whatever their words


def match_sections(old: Sequence[Section], new: Sequence[Section], shared: Shares, scorer: Scorer) -> dict[int, int]:
    """Old index to new index. `shared` has the share of their letters that the match links."""
    contents = [_content(section) for section in old], [_content(section) for section in new]
    whole = {a: b for (a, b), shares in shared.items() if shares == (1, 1)}
    identical = _match_identical(old, new, contents, whole, with_openings=not scorer.is_strict)
    taken = set(identical.values())
    free_old = [section.index for section in old if section.index not in identical]
    free_new = [section.index for section in new if section.index not in taken]
    if not free_old or not free_new:
        return identical

    def best_pairs(scores: dict[Pair, float], bonus: Callable[[int, int], float]) -> dict[int, int]:
        if scorer != BLEND:  # only the default lets place make up for a low score; and no scorer may part twins
            scores = {(a, b): 1.0 if contents[0][a] == contents[1][b] else score for (a, b), score in scores.items()}
            scores = {pair: score + _ROUNDING for pair, score in scores.items() if score + _ROUNDING > scorer.threshold}
        return identical | assign({pair: score + bonus(*pair) - scorer.threshold for pair, score in scores.items()})

    if scorer.similarities:
        require_matrix_fits(old, new)
        matrix, place = scorer.similarities(old, new).tolist(), _Place(old, new, identical)
        scores = {(a, b): matrix[a][b] for a in free_old for b in free_new}
        matched = best_pairs(scores, lambda a, b: _TIE_BREAK * place.bonus(a, b))
        return matched if scorer.is_strict else matched | _Place(old, new, matched).bare_parents()

    old_profiles, new_profiles = profiles(old, new, free_old, free_new)
    linked = [(a, b) for a, b in shared if a in old_profiles and b in new_profiles]
    spoken_for = _spoken_for(shared)

    def score(a: int, b: int) -> float:
        is_ruled_out = (a, b) not in shared and (a in spoken_for[0] or b in spoken_for[1])
        is_chapter = any(own.whole is not own.own for own in (old_profiles[a], new_profiles[b]))
        return -1 if is_ruled_out and not is_chapter else similarity(old_profiles[a], new_profiles[b])

    scores = {pair: score(*pair) for pair in (*suggest_pairs(old_profiles, new_profiles), *linked)}
    matched = identical | _mutual_favourites(scores)
    for _ in range(2):  # a pair found by its place vouches for the next
        place = _Place(old, new, matched)
        for a, b in place.nearby(free_old, free_new) - scores.keys():
            scores[a, b] = score(a, b)
        matched = best_pairs(scores, place.bonus)
    return matched


def _spoken_for(shared: Shares) -> list[set[int]]:
    """For each side, the sections that are mostly linked. Neither title nor place may pair them with any other."""
    totals: list[dict[int, float]] = [defaultdict(float), defaultdict(float)]
    for pair, shares in shared.items():
        for total, index, share in zip(totals, pair, shares, strict=True):
            total[index] += share
    return [{index for index, share in total.items() if share > _SPOKEN_FOR} for total in totals]


def _content(section: Section) -> Hashable:
    return keys(section.title_words), keys(section.words)


def _match_identical(
    old: Sequence[Section],
    new: Sequence[Section],
    contents: Sequence[list[Hashable]],
    whole: dict[int, int],
    with_openings: bool,
) -> dict[int, int]:
    """Sections with the same title and text. Where that is empty or repeated, only next to a pair already made.

    The match has linked those of `whole` from end to end.
    `with_openings` pairs the texts before the first headings too, whatever they say.
    """
    old_contents, new_contents = contents
    if old_contents == new_contents:
        return {index: index for index in range(len(old))}
    places: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side in (0, 1):
        for index, content in enumerate(contents[side]):
            places[content][side].append(index)
    matched = {a[0]: b[0] for a, b in places.values() if len(a) == len(b) == 1 and old[a[0]].words}
    taken = set(matched.values())
    matched |= {a: b for a, b in whole.items() if a not in matched and b not in taken and old[a].words}
    have_openings = old and new and not old[0].level and not new[0].level
    if with_openings and have_openings and 0 not in matched and 0 not in matched.values():
        matched[0] = 0
    taken = set(matched.values())

    def extend(a: int, b: int, step: int) -> None:
        while 0 <= a < len(old) and 0 <= b < len(new):
            if a in matched or b in taken or old_contents[a] != new_contents[b]:
                break
            matched[a] = b
            taken.add(b)
            a, b = a + step, b + step

    certain = list(matched.items())
    extend(0, 0, 1)
    # Backwards before forwards, so that a chapter heading follows its first subsection.
    for a, b in [*certain, (len(old), len(new))]:
        extend(a - 1, b - 1, -1)
    for a, b in certain:
        extend(a + 1, b + 1, 1)
    return matched


def _mutual_favourites(scores: dict[Pair, float]) -> dict[int, int]:
    ranked = sorted(scores, key=lambda p: (scores[p], -abs(p[0] - p[1]), p))
    by_old, by_new = {a: b for a, b in ranked}, {b: a for a, b in ranked}  # noqa: C416
    return {a: b for a, b in by_old.items() if by_new[b] == a}


class _Place:
    """What the pairs made so far say about another pair."""

    def __init__(self, old: Sequence[Section], new: Sequence[Section], matched: dict[int, int]) -> None:
        self._old, self._new = old, new
        self._parents = parents(old), parents(new)
        self._matched: dict[int | None, int | None] = {None: None, -1: -1, len(old): len(new)}
        self._matched.update(matched.items())
        families = Counter((self._parents[0][a], self._parents[1][b]) for a, b in matched.items())
        sizes = Counter(self._parents[0][a] for a in matched), Counter(self._parents[1][b] for b in matched.values())
        self._shared_children = {(a, b): count / max(sizes[0][a], sizes[1][b]) for (a, b), count in families.items()}
        self._paired = [-1, *sorted(matched), len(old)], [-1, *sorted(matched.values()), len(new)]

    def _around(self, side: int, index: int) -> tuple[int, int]:
        paired = self._paired[side]
        at = bisect_left(paired, index)
        after = at + 1 if paired[at] == index else at
        return paired[at - 1], paired[after]

    def bonus(self, a: int, b: int) -> float:
        neighbours = sum(self._matched[x] == y for x, y in zip(self._around(0, a), self._around(1, b), strict=True))
        same_parent = self._matched.get(self._parents[0][a], -1) == self._parents[1][b]
        old, new = self._old[a], self._new[b]
        bonus = _SAME_NEIGHBOUR * neighbours + (_SAME_PARENT if same_parent else 0)
        bonus += _SAME_CHILDREN * self._shared_children.get((a, b), 0)
        if bonus and old.title_words and old.own_title.lower() == new.own_title.lower():
            bonus += _SAME_TITLE
        if old.number and new.number and old.number.lower() == new.number.lower():
            bonus += _SAME_ANNEX if old.number.split()[0].lower() in ANNEX_WORDS else _SAME_NUMBER
        return bonus

    def bare_parents(self) -> dict[int, int]:
        """Unmatched headings with no text of their own to score, most of whose subsections are each other's."""
        taken = set(self._matched.values())
        return {
            a: b
            for (a, b), share in self._shared_children.items()
            if a is not None and b is not None and a not in self._matched and b not in taken
            if 2 * share > 1 and not (self._old[a].words or self._new[b].words)
        }

    def nearby(self, free_old: list[int], free_new: list[int]) -> set[Pair]:
        """Pairs that stand about as far from the same matched neighbour."""
        free = set(free_new)
        pairs = set()
        for a in free_old:
            for neighbour in self._around(0, a):
                expected = (self._matched[neighbour] or 0) + a - neighbour
                pairs |= {(a, b) for b in range(expected - _NEARBY, expected + _NEARBY + 1) if b in free}
        return pairs
