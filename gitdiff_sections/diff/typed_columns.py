"""Columns that are made with tabs or spaces: a mark says which heading it stands under."""

from collections.abc import Iterator
from typing import NamedTuple

from gitdiff_sections.model import Token, spell
from gitdiff_sections.model.draft import Draft, Side
from gitdiff_sections.text.words import LETTER_WIDTH, keys

_LONGEST_ENTRY = 40  # characters; more are a sentence
_FURTHEST = 400  # tokens below the headings


class _Entry(NamedTuple):
    """The words of one line between two wide gaps."""

    words: list[Token]
    left: float  # in ems

    @property
    def right(self) -> float:
        return self.left + LETTER_WIDTH * len(spell(self.words))

    def offset_from(self, other: "_Entry") -> float:
        """A column may be set flush left, flush right or centred."""
        left, right = self.left - other.left, self.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2)


def opens_column(token: Token) -> bool:
    return token.opens_block or _stop_of(token) is not None


def other_column(draft: Draft, a: int, b: int) -> tuple[str, str] | None:
    """The headings that the same words stood under and stand under, if those differ."""
    old, new = draft.old.words[a], draft.new.words[b]
    if old.block.format is not new.block.format or not (opens_column(old) and opens_column(new)):
        return None
    if abs(_left_of(old) - _left_of(new)) < LETTER_WIDTH and draft.stretches[0].old.stop <= a:
        return None
    before, after = _heading_over(draft.old, a), _heading_over(draft.new, b)
    if not before or not after:
        return None
    (was, old_row), (now, new_row) = before, after
    has_moved = keys(was) != keys(now) and keys(was) in new_row and keys(now) in old_row
    return (f"under “{spell(was)}”", f"under “{spell(now)}”") if has_moved else None


def _stop_of(token: Token) -> float | None:
    return next((stop.left for stop in token.block.stops if stop.offset == token.start and token.is_wording), None)


def _left_of(token: Token) -> float:
    return _stop_of(token) or (token.block.indent or 0) + token.block.first_line


def _heading_over(side: Side, at: int) -> tuple[list[Token], list[tuple[str, ...]]] | None:
    """With the others of its row. That is the topmost of the fullest rows, up to the nearest sentence."""
    stop = next((end for end in range(at + 1, len(side.words)) if _opens_row(side.words[end])), len(side.words))
    own, *above = _rows_upwards(side, stop, at)
    entry = next((entry for entry in own if entry.words[0] is side.words[at]), None)
    headings = max(reversed(above), key=len, default=[])
    if not entry or len(own) >= len(headings) or len(spell(entry.words)) > _LONGEST_ENTRY:
        return None  # in a full row, each stands under its own, however the gaps fall
    return min(headings, key=entry.offset_from).words, [keys(heading.words) for heading in headings]


def _opens_row(token: Token) -> bool:
    return token.gap == "\n" or (token.opens_line and token.gap != "\t" and _stop_of(token) is not None)


def _rows_upwards(side: Side, stop: int, first: int) -> Iterator[list[_Entry]]:
    """From the row that has `first`, and ends before `stop`."""
    row: list[_Entry] = []
    for at in range(stop - 1, -1, -1):
        token = side.words[at]
        if opens_column(token):
            row += [] if token.label else [_Entry(side.words[at:stop], _left_of(token))]
            stop = at
        if _opens_row(token) or not at:
            is_sentence = len(row) == 1 and len(spell(row[0].words)) > _LONGEST_ENTRY
            cell = token.block.cell
            if not is_sentence or at <= first < stop + sum(len(entry.words) for entry in row):
                yield row[::-1] if not cell or cell.is_inferred else []
            if is_sentence or first - at > _FURTHEST or token.page != side.words[first].page:
                return
            row = []
