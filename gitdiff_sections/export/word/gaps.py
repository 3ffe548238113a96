"""Pair the pieces of two flows: first as the comparison did, then what lies between, such as spaces and marks."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from gitdiff_sections.export.word.pieces import MARK, SPACE, Piece
from gitdiff_sections.text.sequences import heaviest_increasing

_ALIKE = 0.5  # share of the pieces of two paragraphs that were not compared, such as entries of a contents page
_NEAR = 4  # pieces between two anchors of one run

Pair = tuple[int, int]


class Anchor(NamedTuple):
    """Two pieces, rows or cells that the comparison pairs, by their positions."""

    old: int
    new: int
    weight: int


def with_gaps(pairs: Iterable[Pair], old_count: int, new_count: int) -> Iterator[tuple[range, range, Pair | None]]:
    """Each pair after the positions that stand unpaired before it on each side, and at last those that remain."""
    next_old = next_new = 0
    for old, new in pairs:
        yield range(next_old, old), range(next_new, new), (old, new)
        next_old, next_new = old + 1, new + 1
    yield range(next_old, old_count), range(next_new, new_count), None


def pair_pieces(old: Sequence[Piece], new: Sequence[Piece], anchors: Sequence[Anchor]) -> list[Pair]:
    """`anchors` are in the old order."""
    filler = _Filler(old, new)
    pairs: list[Pair] = []
    for old_gap, new_gap, anchor in with_gaps(_in_order(anchors), len(old), len(new)):
        pairs += filler.between(old_gap, new_gap)
        if anchor:
            pairs.append(anchor)
    # Word cannot insert or delete the last mark of a cell or a body.
    if old and new and old[-1].key == new[-1].key == MARK:
        last_old, last_new = len(old) - 1, len(new) - 1
        while pairs and (pairs[-1][0] == last_old or pairs[-1][1] == last_new):
            pairs.pop()
        pairs.append((last_old, last_new))
    return pairs


def _in_order(anchors: Sequence[Anchor]) -> Iterator[Pair]:
    runs: list[list[Anchor]] = []
    for anchor in anchors:
        if runs and 0 < anchor.new - runs[-1][-1].new <= _NEAR:
            runs[-1].append(anchor)
        else:
            runs.append([anchor])
    last = -1
    for at in heaviest_increasing([run[0].new for run in runs], [sum(anchor.weight for anchor in run) for run in runs]):
        for anchor in runs[at]:
            if anchor.new > last:
                yield anchor.old, anchor.new
                last = anchor.new


class _Filler:
    """Pairs what stands between two anchors."""

    def __init__(self, old: Sequence[Piece], new: Sequence[Piece]) -> None:
        self._old, self._new = old, new
        self._old_keys, self._new_keys = _keys(old), _keys(new)

    def between(self, old: range, new: range) -> Iterator[Pair]:
        """The paragraph that is under way ends at the first mark of each side, and the next starts after the last."""
        if self._old_keys[old.start : old.stop] == self._new_keys[new.start : new.stop]:
            yield from zip(old, new, strict=True)
            return
        old_ends = [at for at in old if self._old[at].ends_block]
        new_ends = [at for at in new if self._new[at].ends_block]
        if old.start and not self._old[old.start - 1].ends_block:
            if not old_ends or not new_ends:
                yield from self._inline(old, new)
                return
            old_end, new_end = old_ends.pop(0), new_ends.pop(0)
            yield from self._inline(range(old.start, old_end), range(new.start, new_end))
            yield old_end, new_end
            old, new = range(old_end + 1, old.stop), range(new_end + 1, new.stop)
        *old_blocks, old_rest = _cut_after(old_ends, old)
        *new_blocks, new_rest = _cut_after(new_ends, new)
        yield from self._blocks(old_blocks, new_blocks)
        yield from self._inline(old_rest, new_rest)

    def _blocks(self, old: list[range], new: list[range]) -> Iterator[Pair]:
        before = [tuple(self._old_keys[span.start : span.stop]) for span in old]
        after = [tuple(self._new_keys[span.start : span.stop]) for span in new]
        next_old = next_new = 0
        for old_start, new_start, size in Indel.opcodes(before, after).as_matching_blocks():
            for first in range(next_old, old_start):  # those that are only alike, as long as they keep their order
                near = range(next_new, min(new_start, next_new + _NEAR))
                second = next((at for at in near if _are_alike(before[first], after[at])), None)
                if second is not None:
                    yield from self._inline(old[first][:-1], new[second][:-1])
                    yield old[first][-1], new[second][-1]
                    next_new = second + 1
            for step in range(size):
                yield from zip(old[old_start + step], new[new_start + step], strict=True)
            next_old, next_new = old_start + size, new_start + size

    def _inline(self, old: range, new: range) -> Iterator[Pair]:
        """A space between two edits is a part of them."""
        before, after = self._old_keys[old.start : old.stop], self._new_keys[new.start : new.stop]
        if before[-1:] == after[-1:] == [SPACE] and (before[0] != after[0] or min(len(old), len(new)) > 1):
            yield from self._inline(old[:-1], new[:-1])
            yield old[-1], new[-1]
            return
        for old_start, new_start, size in Indel.opcodes(before, after).as_matching_blocks():
            is_blank = all(key in (SPACE, MARK) for key in before[old_start : old_start + size])
            if not is_blank or old_start == new_start == 0:
                yield from zip(old[old_start : old_start + size], new[new_start : new_start + size], strict=True)


def _keys(pieces: Sequence[Piece]) -> list[Hashable]:
    """An edited piece is its own key, and so equals no other."""
    return [piece if piece.is_edited else piece.key for piece in pieces]


def _cut_after(ends: Sequence[int], span: range) -> list[range]:
    return [range(start, stop) for start, stop in pairwise([span.start, *(end + 1 for end in ends), span.stop])]


def _are_alike(old: Sequence[Hashable], new: Sequence[Hashable]) -> bool:
    words = [[key for key in side[:-1] if key != SPACE] for side in (old, new)]
    return old[-1] == new[-1] and all(words) and Indel.normalized_similarity(words[0], words[1]) >= _ALIKE
