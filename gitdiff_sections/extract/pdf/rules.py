"""The straight lines that a page draws, and the grids that they form."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from gitdiff_sections.model import Box

_THICKEST = 3  # points; a thicker rectangle is a box or a shade
_TOUCH = 2.5  # points within which two rules meet, or are one
_SHORTEST = 6  # points
_MOST_RULES = 1500  # on a page; more are a drawing


class Rule(NamedTuple):
    at: float  # the height of a horizontal one, or how far right a vertical one is
    start: float
    end: float

    def reaches(self, place: float) -> bool:
        return self.start - _TOUCH <= place <= self.end + _TOUCH


class CellBox(NamedTuple):
    """By the places of its sides among the grid's edges."""

    top: int
    left: int
    bottom: int
    right: int


class Grid:
    """Rules that touch one another. A side that has no border ends where the rules across it do."""

    def __init__(self, horizontal: list[Rule], vertical: list[Rule]) -> None:
        self.vertical = vertical
        self.xs = edges_among([rule.at for rule in vertical] + _reach(horizontal))
        self.ys = edges_among([rule.at for rule in horizontal] + _reach(vertical))
        self._on_x, self._on_y = _by_edge(vertical, self.xs), _by_edge(horizontal, self.ys)

    @property
    def has_columns(self) -> bool:
        return len(self.xs) > 2

    def holds(self, x: float, y: float) -> bool:
        return self.xs[0] < x < self.xs[-1] and self.ys[0] < y < self.ys[-1]

    def box_around(self, x: float, y: float) -> CellBox:
        """A merged cell is one whose inner rules are missing."""
        top, bottom = _sides(self.ys, self._on_y, y, x, x)
        slack = (self.ys[bottom] - self.ys[top]) / 4  # a stroke that is much shorter than the cell parts nothing
        left, right = _sides(self.xs, self._on_x, x, min(y, self.ys[top] + slack), max(y, self.ys[bottom] - slack))
        return CellBox(top, left, bottom, right)


def grids_of(paths: Sequence[Any], text: Sequence[Box]) -> list[Grid]:
    """`text` holds the boxes of the lines. The smallest grid comes first: a border around the page may hold it."""
    horizontal, vertical = [], []
    for left, top, right, bottom in _strokes(paths):
        if bottom - top <= _THICKEST < right - left:
            horizontal.append(Rule((top + bottom) / 2, left, right))
        elif right - left <= _THICKEST < bottom - top:
            vertical.append(Rule((left + right) / 2, top, bottom))
    if len(horizontal) < _MOST_RULES:
        vertical += _implied_verticals(horizontal, text)
    return [grid for grid in grids_among(horizontal, vertical) if grid.has_columns]


def grids_among(horizontal: list[Rule], vertical: list[Rule]) -> list[Grid]:
    if not horizontal or not vertical:
        return []
    horizontal, vertical = _joined(horizontal), _joined(vertical)
    if len(horizontal) + len(vertical) > _MOST_RULES:
        return []
    grids = [Grid(*rules) for rules in _touching(horizontal, vertical)]
    return sorted(grids, key=lambda grid: grid.ys[-1] - grid.ys[0])


def _strokes(paths: Sequence[Any]) -> Iterator[Box]:
    for path in paths:
        left, top, right, bottom = path["rect"]
        if min(right - left, bottom - top) <= _THICKEST:
            yield left, top, right, bottom
            continue
        is_stroked = "s" in path["type"]
        for item in path["items"]:
            if item[0] == "l" and is_stroked:
                (left, right), (top, bottom) = (sorted(ends) for ends in zip(*item[1:], strict=True))
                yield left, top, right, bottom
            elif item[0] == "re":
                (left, right), (top, bottom) = sorted(item[1][::2]), sorted(item[1][1::2])
                if min(right - left, bottom - top) <= _THICKEST:
                    yield left, top, right, bottom
                elif is_stroked:
                    yield from ((left, y, right, y) for y in (top, bottom))
                    yield from ((x, top, x, bottom) for x in (left, right))


def _implied_verticals(horizontal: list[Rule], text: Sequence[Box]) -> Iterator[Rule]:
    """Word draws a row's border in one piece for each cell. Where two borders break alike, columns run between them."""
    borders = []
    for _, pieces in sorted(_by_edge(horizontal, edges_among([rule.at for rule in horizontal])).items()):
        if len(_joined(pieces)) == 1:
            borders.append((pieces[0].at, edges_among([end for rule in pieces for end in (rule.start, rule.end)])))
    for (top, above), (bottom, below) in pairwise(borders):
        if len(above) == len(below) > 2 and all(abs(a - b) < _TOUCH for a, b in zip(above, below, strict=True)):
            between = [(left, right) for left, upper, right, lower in text if top < (upper + lower) / 2 < bottom]
            if not any(left + _TOUCH < x < right - 2 * _TOUCH for left, right in between for x in above[1:-1]):
                yield from (Rule(x, top, bottom) for x in above)


def _reach(rules: list[Rule]) -> list[float]:
    return [min(rule.start for rule in rules), max(rule.end for rule in rules)]


def edges_among(places: Iterable[float], tolerance: float = 2 * _TOUCH) -> list[float]:
    """In order, without those that lie close to the one before."""
    edges: list[float] = []
    for place in sorted(places):
        if not edges or place - edges[-1] > tolerance:
            edges.append(place)
    return edges


def _by_edge(rules: list[Rule], edges: list[float]) -> dict[int, list[Rule]]:
    found = defaultdict(list)
    for rule in rules:
        found[bisect_left(edges, rule.at + 1e-6) - 1].append(rule)
    return found


def _joined(rules: list[Rule]) -> list[Rule]:
    """Producers draw a border cell by cell."""
    joined = []
    for pieces in _by_edge(rules, edges_among([rule.at for rule in rules])).values():
        first, *rest = sorted(pieces, key=lambda rule: rule.start)
        joined.append(first)
        for rule in rest:
            if joined[-1].reaches(rule.start):
                joined[-1] = joined[-1]._replace(end=max(rule.end, joined[-1].end))
            else:
                joined.append(rule)
    return [rule for rule in joined if rule.end - rule.start >= _SHORTEST]


def _touching(horizontal: list[Rule], vertical: list[Rule]) -> Iterator[tuple[list[Rule], list[Rule]]]:
    groups: list[tuple[set[Rule], list[Rule]]] = []
    for rule in vertical:
        met = {other for other in horizontal if other.reaches(rule.at) and rule.reaches(other.at)}
        linked = [group for group in groups if not met.isdisjoint(group[0])]
        groups = [group for group in groups if met.isdisjoint(group[0])]
        groups.append((met.union(*(group[0] for group in linked)), [rule, *(r for group in linked for r in group[1])]))
    return ((sorted(across), down) for across, down in groups if across)


def _sides(edges: list[float], rules: dict[int, list[Rule]], place: float, start: float, end: float) -> tuple[int, int]:
    """The nearest edges on either side of `place` that are ruled from `start` to `end`."""

    def is_ruled(edge: int) -> bool:
        return any(rule.start <= start and end <= rule.end for rule in rules.get(edge, ()))

    after = bisect_left(edges, place)
    first = next(filter(is_ruled, range(after - 1, 0, -1)), 0)
    last = next(filter(is_ruled, range(after, len(edges))), len(edges) - 1)
    return first, last
