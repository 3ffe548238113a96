"""Pairs of positions in two sequences, in the order of both."""

from collections.abc import Iterable, Iterator

Pair = tuple[int, int]


def with_gaps(pairs: Iterable[Pair], old_count: int, new_count: int) -> Iterator[tuple[range, range, Pair | None]]:
    """Each pair after the positions that stand unpaired before it on each side, and at last those that remain."""
    next_old = next_new = 0
    for old, new in pairs:
        yield range(next_old, old), range(next_new, new), (old, new)
        next_old, next_new = old + 1, new + 1
    yield range(next_old, old_count), range(next_new, new_count), None
