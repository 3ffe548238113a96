"""Columns that are made with tabs or spaces: a mark says which heading it stands under."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gitdiff_sections.model import Token, spell
from gitdiff_sections.text.words import LETTER_WIDTH

_LONGEST_ENTRY = 40  # characters; more are a sentence


class _Entry(NamedTuple):
    """The words of one line between two wide gaps."""

    start: int
    text: str
    left: float  # in ems
    page: int | None

    def offset_from(self, other: "_Entry") -> float:
        left = self.left - other.left
        return misalignment(left, left + LETTER_WIDTH * (len(self.text) - len(other.text)))


def misalignment(left: float, right: float) -> float:
    """Of two entries whose edges are so far apart. A column may be set flush left, flush right or centred."""
    return min(abs(left), abs(right), abs(left + right) / 2)


class Column(NamedTuple):
    heading: str
    headings: list[str]  # of all columns


def columns_of(words: Sequence[Token]) -> Iterator[tuple[int, Column]]:
    """For the entries of each row that has gaps. In a full row, each is in its own column however its tabs fall."""
    headings: list[_Entry] = []
    if not any(word.block.stops or (word.block.cell and word.block.cell.is_inferred) for word in words):
        return
    for row in _rows(words):
        is_sentence = len(row) == 1 and len(row[0].text) > _LONGEST_ENTRY
        if not row or is_sentence or len(row) > len(headings) or row[0].page != headings[0].page:
            headings = row if len(row) > 1 else []
        elif len(row) < len(headings):
            names = [heading.text for heading in headings]
            yield from ((entry.start, Column(min(headings, key=entry.offset_from).text, names)) for entry in row)


def _rows(words: Sequence[Token]) -> Iterator[list[_Entry]]:
    """That of a real table is empty."""
    lefts = {at: left for at, word in enumerate(words) if (left := _left_of(word)) is not None}
    row: list[_Entry] = []
    for start, stop in pairwise([*lefts, len(words)]):
        first = words[start]
        if start and (first.gap == "\n" or first.block.text[: first.start].rstrip(" ").endswith("\n")):
            yield row
            row = []
        is_label = first.label and stop == start + 1
        if not is_label and not (first.block.cell and not first.block.cell.is_inferred):
            row.append(_Entry(start, spell(words[start:stop]), lefts[start], first.page))
    yield row


def _left_of(word: Token) -> float | None:
    """If it follows a wide gap, or opens its block."""
    block = word.block
    stop = next((stop.left for stop in block.stops if stop.offset == word.start and word.is_wording), None)
    return (block.indent or 0) + block.first_line if stop is None and word.opens_block else stop
