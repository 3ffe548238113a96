"""Make a redline readable: no confetti of shared small words, and edits that start where sentences do."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, partial
from itertools import takewhile

from gitdiff_sections.model import Kind, count_words
from gitdiff_sections.model.draft import Draft, DraftSide, Stretch, Tie, coalesce
from gitdiff_sections.text.sentences import sentences_of

_LONGEST_ISLAND = 4  # words; a longer shared phrase is worth showing
_REWRITTEN = 0.4  # a sentence that keeps less than this share of its words is shown whole
_SHORTEST_REWRITE = 8  # words
_LONGEST_SLIDE = 30  # words; about a sentence
_ENOUGH = 20  # words and marks: a stretch this long outweighs any island, and need not be counted further
_ISLAND_PARTS = 4  # stretches that an island may consist of, as with a renumbered label in it


def tidy(draft: Draft) -> None:
    if not draft.differences:
        return
    old, new = _Sentences(draft.old), _Sentences(draft.new)
    stretches = _absorb_islands(_slide(draft.stretches, old, new), old, new)
    stretches = _slide(_absorb_islands(_rewrite_sentences(stretches, old, new), old, new), old, new)
    draft.stretches = _close_sentences(stretches, old, new)


class _Sentences:
    def __init__(self, side: DraftSide) -> None:
        self.words = side.words
        self.spans = sentences_of(side)
        self._starts = [start for start, _ in self.spans]
        self.boundaries = {*self._starts, len(side.words)}

    def count(self, span: range) -> int:
        return count_words(self.words[span.start : span.stop])

    def touching(self, span: range) -> range:
        return range(bisect_right(self._starts, span.start) - 1, bisect_right(self._starts, span.stop - 1))

    def is_rewritten(self, index: int, kept: Sequence[range]) -> bool:
        start, end = self.spans[index]
        words = self.count(range(start, end))
        first = bisect_right(kept, start, key=lambda span: span.stop)
        near = kept[first : bisect_right(kept, end, key=lambda span: span.start)]
        shared = sum(self.count(range(max(start, span.start), min(end, span.stop))) for span in near)
        return self.words[start].kind is not Kind.ROW and words >= _SHORTEST_REWRITE and shared < _REWRITTEN * words

    def first_ending(self, span: range, mark: str) -> int:
        """Where that mark first ends a sentence in the span, or else the end of the span."""
        return next((at for at in span if at + 1 in self.boundaries and self.words[at].key == mark), span.stop)

    def holds_whole(self, span: range) -> bool:
        whole = (self.spans[at] for at in self.touching(span))
        return any(span.start <= start and end <= span.stop and self.count(range(start, end)) for start, end in whole)


def _is_island(stretch: Stretch, old: _Sentences, new: _Sentences) -> bool:
    if stretch.tie in (Tie.DIFFERENT, Tie.WALL):
        return False
    if len(stretch.old) > 3 * _LONGEST_ISLAND or old.count(stretch.old) > _LONGEST_ISLAND:
        return False
    return not (old.holds_whole(stretch.old) and new.holds_whole(stretch.new))


def _absorb_islands(stretches: list[Stretch], old: _Sentences, new: _Sentences) -> list[Stretch]:
    """Give up a few shared words that stand between two much longer differences."""
    kept: list[Stretch] = []
    for stretch in stretches:
        kept.append(stretch)
        while kept[-1].tie is Tie.DIFFERENT and (before := _difference_before(kept)) is not None:
            first, last = kept[before], kept[-1]
            if not _outweigh_their_island(first, last, old, new):
                break
            joined = range(first.old.start, last.old.stop), range(first.new.start, last.new.stop)
            kept[before:] = [Stretch(Tie.DIFFERENT, *joined)]
    return kept


def _difference_before(stretches: list[Stretch]) -> int | None:
    """The place of the one before the last stretch, if it is near and no wall stands between them."""
    for at in reversed(range(len(stretches) - 1)[-_ISLAND_PARTS:]):
        if stretches[at].tie is Tie.WALL:
            return None
        if stretches[at].tie is Tie.DIFFERENT:
            return at
    return None


def _outweigh_their_island(first: Stretch, last: Stretch, old: _Sentences, new: _Sentences) -> bool:
    def size(stretch: Stretch) -> int:
        return max(old.count(stretch.old[:_ENOUGH]), new.count(stretch.new[:_ENOUGH]))

    island = Stretch(Tie.SAME, range(first.old.stop, last.old.start), range(first.new.stop, last.new.start))
    if not _is_island(island, old, new):
        return False
    smaller, shared = min(size(first), size(last)), old.count(island.old)
    if not shared:  # only punctuation
        return smaller > 1
    opens_row = any(old.words[at].kind is Kind.ROW and old.words[at].gap == "\n" for at in island.old)
    return smaller > 2 * shared and not opens_row


def _rewrite_sentences(stretches: list[Stretch], old: _Sentences, new: _Sentences) -> list[Stretch]:
    """Give up the scraps that a rewritten sentence shares with its replacement."""
    shared = [stretch for stretch in stretches if stretch.tie is not Tie.DIFFERENT]
    rewritten = []
    for sentences, spans in ((old, [stretch.old for stretch in shared]), (new, [stretch.new for stretch in shared])):
        rewritten.append(cache(partial(sentences.is_rewritten, kept=spans)))

    def is_scrap(stretch: Stretch) -> bool:
        return (
            _is_island(stretch, old, new)
            and all(rewritten[0](at) for at in old.touching(stretch.old))
            and all(rewritten[1](at) for at in new.touching(stretch.new))
        )

    return coalesce(stretch._replace(tie=Tie.DIFFERENT) if is_scrap(stretch) else stretch for stretch in stretches)


def _slide(stretches: list[Stretch], old: _Sentences, new: _Sentences) -> list[Stretch]:
    """Where a pure deletion or insertion could stand at several places, choose the one on sentence boundaries."""
    end = Stretch(Tie.SAME, range(len(old.words), len(old.words)), range(len(new.words), len(new.words)))
    slid = [Stretch(Tie.SAME, range(0), range(0)), *stretches, end]
    for at in range(1, len(slid) - 1):
        before, stretch, after = slid[at - 1 : at + 2]
        is_one_sided = stretch.tie is Tie.DIFFERENT and not (stretch.old and stretch.new)
        if not (is_one_sided and before.is_word_for_word and after.is_word_for_word):
            continue
        side, span = (old, stretch.old) if stretch.old else (new, stretch.new)
        if shift := _best_shift(side, span, len(before.old), len(after.old)):
            a, b = (range(part.start + shift, part.stop + shift) for part in (stretch.old, stretch.new))
            slid[at - 1] = Stretch(Tie.SAME, range(before.old.start, a.start), range(before.new.start, b.start))
            slid[at] = Stretch(Tie.DIFFERENT, a, b)
            slid[at + 1] = Stretch(Tie.SAME, range(a.stop, after.old.stop), range(b.stop, after.new.stop))
    return coalesce(slid)


def _close_sentences(stretches: list[Stretch], old: _Sentences, new: _Sentences) -> list[Stretch]:
    """An edited ending and the whole sentences after it are two edits, with the full stop kept between them."""
    closed = list(stretches)
    for at in reversed(range(len(closed) - 1)):
        (tie, a, b), after = closed[at], closed[at + 1]
        if tie is not Tie.DIFFERENT or not after.is_word_for_word or a.start in old.boundaries:
            continue
        stop = old.words[a.stop].key
        x, y = old.first_ending(a, stop), new.first_ending(b, stop)
        if stop in ".;" and (x, y) != (a.stop, b.stop):
            closed[at : at + 2] = [
                Stretch(Tie.DIFFERENT, range(a.start, x), range(b.start, y)),
                Stretch(Tie.SAME, range(x, x + 1), range(y, y + 1)),
                Stretch(Tie.DIFFERENT, range(x + 1, a.stop + 1), range(y + 1, b.stop + 1)),
                Stretch(Tie.SAME, after.old[1:], after.new[1:]),
            ]
    return coalesce(closed)


def _best_shift(side: _Sentences, span: range, room_before: int, room_after: int) -> int:
    def repeats(offset: int) -> bool:
        return side.words[span.start + offset].key == side.words[span.stop + offset].key

    backwards = takewhile(repeats, range(-1, -min(room_before, _LONGEST_SLIDE) - 1, -1))
    forwards = (offset + 1 for offset in takewhile(repeats, range(min(room_after, _LONGEST_SLIDE))))
    return max(
        [0, *backwards, *forwards], key=lambda shift: len({span.start + shift, span.stop + shift} & side.boundaries)
    )
