"""Pair the pieces of two flows: first as the comparison did, then what lies between, such as spaces and marks."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from gitdiff_sections.export.word.pieces import MARK, SPACE, Piece
from gitdiff_sections.text.sequences import heaviest_increasing

_ALIKE = 0.5  # share of the pieces of two paragraphs that were not compared, such as entries of a contents page
_NEAR = 4  # pieces between two anchors of one run

Pair = tuple[int, int]


def pair_pieces(old: Sequence[Piece], new: Sequence[Piece], anchors: Sequence[tuple[int, int, int]]) -> list[Pair]:
    """`anchors` are pairs with their weights, in the old order."""
    before, after = ([piece if piece.is_edited else piece.key for piece in side] for side in (old, new))
    filler = _Filler(old, new, before, after)
    pairs: list[Pair] = []
    a = b = 0
    for x, y in [*_in_order(anchors), (len(old), len(new))]:
        if x - a == y - b and before[a:x] == after[b:y]:
            pairs += zip(range(a, x), range(b, y), strict=True)
        else:
            pairs += filler.between(range(a, x), range(b, y))
        pairs.append((x, y))
        a, b = x + 1, y + 1
    pairs.pop()
    if (
        old and new and old[-1].key == new[-1].key == MARK
    ):  # Word cannot insert or delete the last mark of a cell or a body
        last = len(old) - 1, len(new) - 1
        while pairs and (pairs[-1][0] == last[0] or pairs[-1][1] == last[1]):
            pairs.pop()
        pairs.append(last)
    return pairs


def _in_order(anchors: Sequence[tuple[int, int, int]]) -> Iterator[Pair]:
    runs: list[list[tuple[int, int, int]]] = []
    for anchor in anchors:
        if runs and 0 < anchor[1] - runs[-1][-1][1] <= _NEAR:
            runs[-1].append(anchor)
        else:
            runs.append([anchor])
    last = -1
    for at in heaviest_increasing([run[0][1] for run in runs], [sum(weight for *_, weight in run) for run in runs]):
        for a, b, _ in runs[at]:
            if b > last:
                yield a, (last := b)


class _Filler:
    def __init__(
        self, old: Sequence[Piece], new: Sequence[Piece], before: Sequence[Hashable], after: Sequence[Hashable]
    ) -> None:
        self._old, self._new, self._before, self._after = old, new, before, after

    def between(self, a: range, b: range) -> Iterator[Pair]:
        """The paragraph that is under way ends at the first mark of each side, and the next starts after the last."""
        ends = [at for at in a if self._old[at].ends_block], [at for at in b if self._new[at].ends_block]
        if a.start and not self._old[a.start - 1].ends_block:
            if not all(ends):
                yield from self._inline(a, b)
                return
            x, y = ends[0].pop(0), ends[1].pop(0)
            yield from self._inline(range(a.start, x), range(b.start, y))
            yield x, y
            a, b = range(x + 1, a.stop), range(y + 1, b.stop)
        old, new = (
            [range(*own) for own in pairwise([side.start, *(at + 1 for at in stops)])]
            for side, stops in zip((a, b), ends, strict=True)
        )
        yield from self._blocks(old, new)
        yield from self._inline(
            range(old[-1].stop if old else a.start, a.stop), range(new[-1].stop if new else b.start, b.stop)
        )

    def _blocks(self, old: list[range], new: list[range]) -> Iterator[Pair]:
        before = [tuple(self._before[span.start : span.stop]) for span in old]
        after = [tuple(self._after[span.start : span.stop]) for span in new]
        x = y = 0
        for block in Indel.opcodes(before, after).as_matching_blocks():
            for first in range(x, block.a):  # as long as they keep their order
                alike = (at for at in range(y, min(block.b, y + _NEAR)) if _are_alike(before[first], after[at]))
                if (second := next(alike, None)) is not None:
                    yield from self._inline(old[first][:-1], new[second][:-1])
                    yield old[first][-1], new[second][-1]
                    y = second + 1
            x, y = block.a + block.size, block.b + block.size
            for spans in zip(old[block.a : x], new[block.b : y], strict=True):
                yield from zip(*spans, strict=True)

    def _inline(self, a: range, b: range) -> Iterator[Pair]:
        """A space between two edits is a part of them."""
        before, after = self._before[a.start : a.stop], self._after[b.start : b.stop]
        if before[-1:] == after[-1:] == [SPACE] and (before[:1] != after[:1] or min(len(a), len(b)) > 1):
            yield from self._inline(a[:-1], b[:-1])
            yield a[-1], b[-1]
            return
        for block in Indel.opcodes(before, after).as_matching_blocks():
            is_idle = all(key in (SPACE, MARK) for key in before[block.a : block.a + block.size])
            if not is_idle or block.a == block.b == 0:
                yield from zip(a[block.a : block.a + block.size], b[block.b : block.b + block.size], strict=True)


def _are_alike(old: Sequence[Hashable], new: Sequence[Hashable]) -> bool:
    words = [[key for key in side[:-1] if key != SPACE] for side in (old, new)]
    return old[-1] == new[-1] and all(words) and Indel.normalized_similarity(words[0], words[1]) >= _ALIKE
