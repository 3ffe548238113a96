"""A deletion and an insertion that the comparison pairs word for word are the two ends of a move."""

from collections.abc import Iterable

from gitdiff_sections.export.word.pieces import MARK, Piece
from gitdiff_sections.wordml.bits import Role
from gitdiff_sections.wordml.editing import unused_names

_FEWEST_MOVED = 3  # words; fewer, unless they are a whole paragraph, are a deletion and an insertion


def name_moves(old_pieces: Iterable[Piece], taken: set[str | None]) -> None:
    """`taken` are the names of the moves that are pending."""
    names = unused_names("move", taken, 1)
    for piece in old_pieces:
        if piece.is_tracked and not piece.move and (pieces := _move_from(piece)):
            name = next(names)
            for moved in pieces:
                moved.move = name


def _move_from(first: Piece) -> list[Piece]:
    """The pieces at both ends of the move that starts with this old piece, if one does."""
    twin = first.twin
    if not twin or not twin.paragraph or not first.paragraph or twin.paragraph.part != first.paragraph.part:
        return []
    ours, theirs = (
        own.paragraph.pieces[own.at - own.paragraph.pieces[0].at :] for own in (first, twin) if own.paragraph
    )
    is_from_start = first is first.paragraph.pieces[0] and twin is twin.paragraph.pieces[0]
    length = depth = 0
    for at, (old, new) in enumerate(zip(ours, theirs, strict=False), 1):
        depth += (1 if old.closer else -1) if old.is_bracket else 0
        is_same = (old.key, old.text) == (new.key, new.text) and (is_from_start or old.key != MARK)
        if not (is_same and _may_move(old) and _may_move(new)) or depth < 0 or (at > 1 and _follows_a_deletion(old)):
            break
        length = length if depth else at  # a field moves whole or not at all
    is_whole_paragraph = length == len(ours)
    words = [piece for piece in ours[:length] if piece.key.isalnum()]
    return ours[:length] + theirs[:length] if is_whole_paragraph or len(words) >= _FEWEST_MOVED else []


def _may_move(piece: Piece) -> bool:
    """Not what a pending change lies on: programs disagree on what a change inside a move means."""
    is_plain = piece.role in (Role.TEXT, Role.MARK) or piece.is_field
    return is_plain and piece.is_tracked and piece.may_move and not piece.move and not piece.is_pending


def _follows_a_deletion(piece: Piece) -> bool:
    return any(aside.is_pending for aside in piece.before)
