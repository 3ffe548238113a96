"""Make a redline readable: no confetti of shared small words, and edits that start where sentences do."""

from bisect import bisect_right
from collections.abc import Sequence

from gitdiff_sections.model import Kind, Word, count_words
from gitdiff_sections.redline.draft import Draft, Match, Stretch, coalesce
from gitdiff_sections.text.sentences import sentence_spans

_LONGEST_ISLAND = 4  # words; a longer shared phrase is worth showing
_REWRITTEN = 0.4  # a sentence that keeps less than this share of its words is shown whole
_SHORTEST_REWRITE = 8  # words
_LONGEST_SLIDE = 30


def tidy(draft: Draft) -> None:
    if not draft.differences:
        return
    old, new = _Sentences(draft.old.words), _Sentences(draft.new.words)
    stretches = _absorb_islands(_slide(draft.stretches, old, new), old, new)
    draft.stretches = _slide(_absorb_islands(_rewrite_sentences(stretches, old, new), old, new), old, new)


class _Sentences:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.spans = sentence_spans(words)
        self._starts = [start for start, _ in self.spans]
        self.boundaries = {*self._starts, len(words)}

    def count(self, span: range) -> int:
        return count_words(self.words[span.start : span.stop])

    def touching(self, span: range) -> range:
        return range(bisect_right(self._starts, span.start) - 1, bisect_right(self._starts, span.stop - 1))

    def holds_whole(self, span: range) -> bool:
        whole = (self.spans[at] for at in self.touching(span))
        return any(span.start <= start and end <= span.stop and self.count(range(start, end)) for start, end in whole)


def _is_island(stretch: Stretch, old: _Sentences, new: _Sentences) -> bool:
    if (
        stretch.match is Match.DIFFERENT
        or len(stretch.old) > 3 * _LONGEST_ISLAND
        or old.count(stretch.old) > _LONGEST_ISLAND
    ):
        return False
    return not (old.holds_whole(stretch.old) and new.holds_whole(stretch.new))


def _absorb_islands(stretches: list[Stretch], old: _Sentences, new: _Sentences) -> list[Stretch]:
    """Give up a few shared words that stand between two much longer differences."""

    def size(stretch: Stretch) -> int:
        return max(old.count(stretch.old[:20]), new.count(stretch.new[:20]))

    kept: list[Stretch] = []
    for stretch in stretches:
        kept.append(stretch)
        while kept[-1].match is Match.DIFFERENT:
            before = next(
                (at for at in range(len(kept) - 2, max(-1, len(kept) - 6), -1) if kept[at].match is Match.DIFFERENT),
                None,
            )
            if before is None:
                break
            first, last = kept[before], kept[-1]
            island = Stretch(Match.SAME, range(first.old.stop, last.old.start), range(first.new.stop, last.new.start))
            shared = old.count(island.old[:20])
            opens_row = any(
                word.kind is Kind.ROW and word.gap == "\n"
                for word in old.words[island.old.start : island.old.stop][:20]
            )
            if (
                not _is_island(island, old, new)
                or min(size(first), size(last)) < 2 * shared + (shared > 0)
                or (opens_row and shared)
            ):
                break
            if not shared and min(size(first), size(last)) < 2:
                break
            kept[before:] = [
                Stretch(Match.DIFFERENT, range(first.old.start, last.old.stop), range(first.new.start, last.new.stop))
            ]
    return kept


def _rewrite_sentences(stretches: list[Stretch], old: _Sentences, new: _Sentences) -> list[Stretch]:
    """Give up the scraps that a rewritten sentence shares with its replacement."""
    rewritten = []
    for side, sentences in enumerate((old, new), 1):
        kept = {at for stretch in stretches if stretch.match is not Match.DIFFERENT for at in stretch[side]}  # type: ignore[attr-defined]
        flags = []
        for start, end in sentences.spans:
            words = [at for at in range(start, end) if sentences.words[at].counts]
            is_prose = sentences.words[start].kind is not Kind.ROW and len(words) >= _SHORTEST_REWRITE
            flags.append(is_prose and sum(at in kept for at in words) < _REWRITTEN * len(words))
        rewritten.append(flags)

    def is_scrap(stretch: Stretch) -> bool:
        return (
            _is_island(stretch, old, new)
            and all(rewritten[0][at] for at in old.touching(stretch.old))
            and all(rewritten[1][at] for at in new.touching(stretch.new))
        )

    return coalesce(stretch._replace(match=Match.DIFFERENT) if is_scrap(stretch) else stretch for stretch in stretches)


def _slide(stretches: list[Stretch], old: _Sentences, new: _Sentences) -> list[Stretch]:
    """Where a pure deletion or insertion could stand at several places, choose the one on sentence boundaries."""
    ends = (
        Stretch(Match.SAME, range(0), range(0)),
        Stretch(Match.SAME, *(range(len(s.words), len(s.words)) for s in (old, new))),
    )
    slid = [ends[0], *stretches, ends[1]]
    for at in range(1, len(slid) - 1):
        before, stretch, after = slid[at - 1 : at + 2]
        if stretch.match is not Match.DIFFERENT or (stretch.old and stretch.new):
            continue
        side, span = (old, stretch.old) if stretch.old else (new, stretch.new)
        words, shifts = side.words, [0]
        for shift in range(1, _room(before) + 1):
            if words[span.start - shift].key != words[span.stop - shift].key:
                break
            shifts.append(-shift)
        for shift in range(_room(after)):
            if words[span.start + shift].key != words[span.stop + shift].key:
                break
            shifts.append(shift + 1)
        if best := max(shifts, key=lambda s: (span.start + s in side.boundaries) + (span.stop + s in side.boundaries)):
            a, b = (
                range(stretch.old.start + best, stretch.old.stop + best),
                range(stretch.new.start + best, stretch.new.stop + best),
            )
            if _room(before) or not before.old:
                if _room(after) or not after.old:
                    slid[at - 1] = Stretch(
                        Match.SAME, range(before.old.start, a.start), range(before.new.start, b.start)
                    )
                    slid[at] = Stretch(Match.DIFFERENT, a, b)
                    slid[at + 1] = Stretch(Match.SAME, range(a.stop, after.old.stop), range(b.stop, after.new.stop))
    return coalesce(slid)


def _room(neighbour: Stretch) -> int:
    is_word_for_word = neighbour.match is Match.SAME and len(neighbour.old) == len(neighbour.new)
    return min(len(neighbour.old), _LONGEST_SLIDE) if is_word_for_word else 0
