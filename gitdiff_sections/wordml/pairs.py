"""Pairs of positions in two sequences, in the order of both."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gitdiff_sections.match.words import common_runs

Pair = tuple[int, int]


def with_gaps(pairs: Iterable[Pair], old_count: int, new_count: int) -> Iterator[tuple[range, range, Pair | None]]:
    """Each pair after the positions that stand unpaired before it on each side, and at last those that remain."""
    next_old = next_new = 0
    for old, new in pairs:
        yield range(next_old, old), range(next_new, new), (old, new)
        next_old, next_new = old + 1, new + 1
    yield range(next_old, old_count), range(next_new, new_count), None


def filled(
    pairs: Iterable[Pair], old_count: int, new_count: int, fill: Callable[[range, range], Iterable[Pair]]
) -> list[Pair]:
    """With the pairs that `fill` finds in each gap that has positions on both sides."""
    found: list[Pair] = []
    for gone, come, pair in with_gaps(pairs, old_count, new_count):
        found += fill(gone, come) if gone and come else ()
        found += [pair] if pair else []
    return found


def common(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """Those of a longest common subsequence."""
    runs = common_runs(old, new) if old and new else []
    return [(a + step, b + step) for a, b, size in runs for step in range(size)]
