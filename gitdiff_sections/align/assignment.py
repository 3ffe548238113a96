"""The Hungarian assignment, with staying unmatched priced in."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter

from gitdiff_sections.text.sequences import connected

_ROUNDS = 4  # each pair that is taken may make others certain
_MOST_TRIES = 20_000  # about a tenth of the time that importing SciPy takes
_MOST_ROWS = 1500  # of one matrix

Pair = tuple[int, int]


def assign(gains: dict[Pair, float]) -> dict[int, int]:
    """The one-to-one pairs with the greatest total gain. A gain is what a pair is worth over leaving both unmatched."""
    chosen, rest = _take_certain({pair: gain for pair, gain in gains.items() if gain > 0})
    for group in _connected_groups(rest):
        taken: set[int] = set()
        for band in _bands(group):
            free = {pair: gain for pair, gain in band.items() if pair[1] not in taken}
            solution = (_try_all(free) or _solve(free)) if free else {}
            chosen |= solution
            taken.update(solution.values())
    return chosen


def _take_certain(gains: dict[Pair, float]) -> tuple[dict[int, int], dict[Pair, float]]:
    """A pair that is worth more than the next best pairs of its two members together is in an optimum."""
    chosen: dict[int, int] = {}
    for _ in range(_ROUNDS):
        in_row: dict[int, list[float]] = defaultdict(list)
        in_column: dict[int, list[float]] = defaultdict(list)
        for (row, column), gain in sorted(gains.items(), key=lambda entry: -entry[1]):
            in_row[row].append(gain)
            in_column[column].append(gain)
        certain = {}
        for (row, column), gain in gains.items():
            is_best = gain == in_row[row][0] == in_column[column][0]
            if is_best and gain > _second_best(in_row[row]) + _second_best(in_column[column]):
                certain[row] = column
        taken = set(certain.values())
        chosen |= certain
        gains = {pair: gain for pair, gain in gains.items() if pair[0] not in certain and pair[1] not in taken}
    return chosen, gains


def _second_best(ranked: list[float]) -> float:
    return ranked[1] if len(ranked) > 1 else 0


def _bands(gains: dict[Pair, float]) -> list[dict[Pair, float]]:
    """Thousands of look-alike sections form one group, whose matrix would take gigabytes. It is solved in bands."""
    ranks = {row: rank for rank, row in enumerate(sorted({row for row, _ in gains}))}
    bands: dict[int, dict[Pair, float]] = defaultdict(dict)
    for pair, gain in gains.items():
        bands[ranks[pair[0]] // _MOST_ROWS][pair] = gain
    return list(bands.values())


def _connected_groups(gains: dict[Pair, float]) -> list[dict[Pair, float]]:
    """SciPy could find them too, but takes half a second to import."""
    leaders = connected((row, -1 - column) for row, column in gains)  # columns take the negative numbers
    groups: dict[int, dict[Pair, float]] = defaultdict(dict)
    for pair in sorted(gains):
        groups[leaders[pair[0]]][pair] = gains[pair]
    return list(groups.values())


def _try_all(gains: dict[Pair, float]) -> dict[int, int] | None:
    """Rivals that stand near each other are settled sooner than SciPy is imported.

    Row by row, it keeps the best choice for each set of taken columns that later rows still want.
    """
    last_rows = {column: row for row, column in gains}
    best: dict[frozenset[int], tuple[float, tuple[Pair, ...]]] = {frozenset(): (0, ())}
    tries = 0
    for row, pairs in groupby(gains, itemgetter(0)):
        options, before, best = list(pairs), best, {}
        if (tries := tries + len(before) * len(options)) > _MOST_TRIES:
            return None
        for taken, (total, chosen) in before.items():
            choices = [(taken, total, chosen)]
            choices += [
                (taken | {own[1]}, total + gains[own], (*chosen, own)) for own in options if own[1] not in taken
            ]
            for columns, worth, choice in choices:
                wanted = frozenset([column for column in columns if last_rows[column] > row])
                if wanted not in best or worth > best[wanted][0]:
                    best.pop(wanted, None)  # of equal choices, the earliest stays first
                    best[wanted] = worth, choice
    return dict(best[frozenset()][1])


def _solve(gains: dict[Pair, float]) -> dict[int, int]:
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    pairs = np.array(list(gains))
    rows, row_places = np.unique(pairs[:, 0], return_inverse=True)
    columns, column_places = np.unique(pairs[:, 1], return_inverse=True)
    matrix = np.zeros((len(rows), len(columns)))  # a cell of 0 leaves its row and its column unmatched
    matrix[row_places, column_places] = list(gains.values())
    solution = zip(*linear_sum_assignment(matrix, maximize=True), strict=True)
    return {int(rows[row]): int(columns[column]) for row, column in solution if matrix[row, column] > 0}
