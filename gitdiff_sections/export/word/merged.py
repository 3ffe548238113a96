"""Two flows as one run of steps, from which either can be read with its fields and controls whole."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.export.word.pieces import MARK, SPACE, Piece
from gitdiff_sections.wordml.bits import Bit, Role, holds_only_text
from gitdiff_sections.wordml.pairs import Pair, with_gaps


class PiecePair(NamedTuple):
    """A piece that stays, one that is deleted, or one that is inserted."""

    old: Piece | None
    new: Piece | None


def merged(old: Sequence[Piece], new: Sequence[Piece], pairs: Sequence[Pair]) -> list[PiecePair]:
    pairs = [(a, b) for a, b in pairs if _can_stay(old[a], new[b])]
    while True:
        steps = list(_steps(old, new, pairs))
        loose = {piece for side in (0, 1) for piece in _loose(steps, side)}
        if not loose:
            return steps
        pairs = [(a, b) for a, b in pairs if old[a] not in loose and new[b] not in loose]


def aligned(old: Piece, new: Piece) -> Iterator[tuple[Bit | None, Bit | None]]:
    """The bits of a piece that stays, cut so that those of both versions have the same letters."""
    if len(old.bits) == len(new.bits) == 1 or old.text != new.text:  # most words, or a page number
        yield from ((None if bit.is_aside else old.bits[0], bit) for bit in new.bits)
        return
    before, after = deque(old.bits), deque(new.bits)
    while before or after:
        if before and before[0].is_aside:
            yield before.popleft(), None
        elif after[0].is_aside:
            yield None, after.popleft()
        else:
            size, pair = min(len(before[0].text), len(after[0].text)), (before.popleft(), after.popleft())
            for rest, bit in zip((before, after), pair, strict=True):
                if len(bit.text) > size:
                    rest.appendleft(bit.cut(size))
            yield pair[0].cut(0, size), pair[1].cut(0, size)


def _can_stay(old: Piece, new: Piece) -> bool:
    """A section break is a mark of another kind."""
    if old.key == MARK:
        return _ends_section(old) == _ends_section(new)
    return old.key != SPACE or old.text == new.text


def _ends_section(mark: Piece) -> bool:
    return mark.element.find("{*}pPr/{*}sectPr") is not None


def _steps(old: Sequence[Piece], new: Sequence[Piece], pairs: Sequence[Pair]) -> Iterator[PiecePair]:
    """Whole paragraphs go before the words that open the next one, and what is deleted before what is inserted."""
    for before, after, pair in with_gaps(pairs, len(old), len(new)):
        if pair is None:  # the two ends are the last pair
            return
        kept = PiecePair(old[pair[0]], new[pair[1]])
        if before or after or old[pair[0]].before or new[pair[1]].before:
            gone, come = _with_asides(old, before), _with_asides(new, after)
            if gone and come and gone[0].key == come[0].key == MARK and _ends_section(come[0]):
                yield PiecePair(
                    None, come.pop(0)
                )  # a new section break stands right after its words, as when it is typed
            old_blocks, new_blocks = _whole_blocks(gone), _whole_blocks(come)
            if not old_blocks and before.start and not old[before.start - 1].ends_block:
                new_blocks = 0
            yield from (PiecePair(piece, None) for piece in gone[:old_blocks])
            yield from (PiecePair(None, piece) for piece in come[:new_blocks])
            yield from (PiecePair(piece, None) for piece in gone[old_blocks:])
            yield from (PiecePair(None, piece) for piece in come[new_blocks:])
        yield kept


def _with_asides(pieces: Sequence[Piece], span: range) -> list[Piece]:
    return [*(own for at in span for own in (*pieces[at].before, pieces[at])), *pieces[span.stop].before]


def _whole_blocks(pieces: Sequence[Piece]) -> int:
    return next((at for at in range(len(pieces), 0, -1) if pieces[at - 1].ends_block), 0)


def _loose(steps: Sequence[PiecePair], side: int) -> Iterator[Piece]:
    """The pieces of one side that cannot stay, because a field or a control does not."""
    places = {piece: at for at, step in enumerate(steps) if (piece := step[side]) and piece.is_bracket}
    for opener, start in places.items():
        if not opener.closer:
            continue
        stop = places[opener.closer]
        first, last = steps[start][1 - side], steps[stop][1 - side]
        if first or last:
            yield from () if first and last and first.closer is last else (opener, opener.closer)
        elif opener.is_field or not _may_hold(opener, [step[1 - side] for step in steps[start:stop] if not step[side]]):
            yield from (step[side] for step in steps[start:stop] if step.old and step.new)  # type: ignore[misc]


def _may_hold(control: Piece, others: Sequence[Piece | None]) -> bool:
    """Whether its tags can be tracked around the words that stay, and these pieces of the other version."""
    roles = {piece.role for piece in others if piece} - {Role.ANCHOR}
    if control.ends_block and not holds_only_text(control.element):
        return not any(piece and piece.ends_block and piece.is_bracket for piece in others)
    return roles <= {Role.TEXT}
