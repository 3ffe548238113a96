"""The sequence algorithms that several stages share."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import TypeVar

Member = TypeVar("Member", bound=Hashable)


def heaviest_increasing(values: Sequence[int], weights: Sequence[float]) -> list[int]:
    """The positions of the strictly increasing subsequence of `values` that has the greatest weight."""
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), 1)}
    best = [(0.0, -1)] * (len(ranks) + 1)  # a Fenwick tree over ranks: the best total, and where it ends

    def best_up_to(rank: int) -> tuple[float, int]:
        found = (0.0, -1)
        while rank:
            found = max(found, best[rank])
            rank &= rank - 1
        return found

    previous = []
    for at, (value, weight) in enumerate(zip(values, weights, strict=True)):
        rank = ranks[value]
        total, before = best_up_to(rank - 1)
        previous.append(before)
        while rank < len(best):
            best[rank] = max(best[rank], (total + weight, at))
            rank += rank & -rank
    chosen = []
    at = best_up_to(len(ranks))[1]
    while at >= 0:
        chosen.append(at)
        at = previous[at]
    return chosen[::-1]


def consecutive(numbers: Iterable[int]) -> list[range]:
    """The runs among rising numbers."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda entry: entry[1] - entry[0])]
    return [range(run[0], run[-1] + 1) for run in runs]


def connected(links: Iterable[tuple[Member, Member]]) -> dict[Member, Member]:
    """For each member, one that stands for all that it is linked to, however indirectly. This is union-find."""
    leaders: dict[Member, Member] = {}

    def leader(member: Member) -> Member:
        while leaders.setdefault(member, member) != member:
            leaders[member] = leaders[leaders[member]]
            member = leaders[member]
        return member

    for first, second in links:
        leaders[leader(first)] = leader(second)
    return {member: leader(member) for member in leaders}
