"""Pair the pieces of two flows: first as the comparison did, then what lies between, such as spaces and marks."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from gitdiff_sections.export.word.pieces import MARK, SPACE, Piece
from gitdiff_sections.text.sequences import heaviest_increasing
from gitdiff_sections.wordml.bits import Role
from gitdiff_sections.wordml.pairs import Pair, common, filled

_NEAR = 4  # pieces between two anchors of one run


class Anchor(NamedTuple):
    """Two pieces, rows or cells that the comparison pairs, by their positions."""

    old: int
    new: int
    weight: int


def pair_pieces(old: Sequence[Piece], new: Sequence[Piece], anchors: Sequence[Anchor]) -> list[Pair]:
    """`anchors` are in the old order."""
    pairs = [*_in_order(anchors), (len(old) - 1, len(new) - 1)]
    for fill in (_same, _first_marks, _uncompared, _outer_spaces):
        pairs = filled(pairs, len(old), len(new), partial(fill, old, new))
    for ends in [pair for pair in pairs if _ends_paragraphs(old[pair[0]])]:
        pairs = _with_last_marks(pairs, _mark_before(old, ends[0]), _mark_before(new, ends[1]))
    return pairs


def _ends_paragraphs(piece: Piece) -> bool:
    """It is the end of a container, or of a control that holds paragraphs."""
    return piece.ends_block and piece.role in (Role.ANCHOR, Role.CLOSE)


def _mark_before(pieces: Sequence[Piece], end: int) -> int | None:
    last = next((at for at in range(end - 1, -1, -1) if not _ends_paragraphs(pieces[at])), None)
    return last if last is not None and pieces[last].key == MARK else None


def _with_last_marks(pairs: list[Pair], old: int | None, new: int | None) -> list[Pair]:
    """Word cannot insert or delete the last mark of a cell, a body or a control."""
    if old is None or new is None:
        return pairs
    earlier, later = (
        [(a, b) for a, b in pairs if a < old and b < new],
        [(a, b) for a, b in pairs if a > old and b > new],
    )
    return [*earlier, (old, new), *later]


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


def _first_marks(old: Sequence[Piece], new: Sequence[Piece], before: range, after: range) -> list[Pair]:
    """The paragraph that is under way ends at the first mark of each side."""
    if _opens_block(old, before):
        return []
    ours, theirs = (at for at in before if old[at].ends_block), (at for at in after if new[at].ends_block)
    return list(islice(zip(ours, theirs, strict=False), 1))


def _uncompared(old: Sequence[Piece], new: Sequence[Piece], before: range, after: range) -> list[Pair]:
    """What the comparison says nothing of, such as a contents page, an empty paragraph, a field or a drawing."""
    ours, theirs = _open_keys(old, before), _open_keys(new, after)
    old_at, new_at = list(ours), list(theirs)
    return [(old_at[a], new_at[b]) for a, b in common(list(ours.values()), list(theirs.values()))]


def _open_keys(pieces: Sequence[Piece], span: range) -> dict[int, str]:
    """The mark of a paragraph goes with its words, so one that has none is like no other."""
    keys = {}
    for at in span:
        piece = pieces[at]
        if piece.key == MARK and piece.paragraph:
            words = [own for own in piece.paragraph.pieces if not own.is_blank]
            if not words or not any(own.is_edited or own.twin for own in words):
                keys[at] = MARK if words else ""
        elif piece.key != SPACE and not piece.is_edited and not piece.twin:
            keys[at] = piece.key
    return keys


def _same(old: Sequence[Piece], new: Sequence[Piece], before: range, after: range) -> list[Pair]:
    pairs = list(zip(before, after, strict=True)) if len(before) == len(after) else []
    is_same = all(old[a].key == new[b].key and not (old[a].is_edited or new[b].is_edited) for a, b in pairs)
    return pairs if is_same else []


def _outer_spaces(old: Sequence[Piece], new: Sequence[Piece], before: range, after: range) -> list[Pair]:
    """A space between two edits is a part of them."""
    first, last = (before[0], after[0]), (before[-1], after[-1])
    has_marks = any(old[at].ends_block for at in before) or any(new[at].ends_block for at in after)
    outer = [last] if has_marks and _opens_block(old, before) else [first, last]
    spaces = [(a, b) for a, b in outer if old[a].key == new[b].key == SPACE]
    return spaces if min(len(before), len(after)) > 1 else spaces[:1]


def _opens_block(pieces: Sequence[Piece], span: range) -> bool:
    return not span.start or pieces[span.start - 1].ends_block
