"""Fit text into rows. A spreadsheet does not size a row when it opens a file, and hides what a row has no room for."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import pymupdf

from gitdiff_sections.model import Op
from gitdiff_sections.model.redline import Line, Phrase
from gitdiff_sections.render.phrases import spaced
from gitdiff_sections.render.safe import one_line

FONT = {"font_name": "Arial", "font_size": 10}
_EM = 14.0  # pixels; the font's 13.3, and some more since a screen rounds each letter's width
_PADDING = 8  # pixels of a cell's width
_LINE_HEIGHT = 12.75  # points
# Excel allows a row 409 points and a cell 32,767 characters.
_MOST_LINES = 28
_WORD = re.compile(r" *[^ ]+| +")
_BREAK = Phrase(Op.EQUAL, "\n")


class Piece(NamedTuple):
    """As much of a cell's text as one row shows."""

    phrases: Line
    lines: int


def height_of(lines: int) -> float:
    """In points, with a line to spare for a program that wraps otherwise."""
    return (lines + 1) * _LINE_HEIGHT


def pieces_of(paragraphs: Sequence[Line], width: int) -> list[Piece]:
    """For a column of so many pixels. A paragraph is parted only if it is too long for a row of its own."""
    pieces = []
    phrases, count = Line(), 0
    for paragraph in paragraphs:
        lines = list(_wrapped(paragraph, width - _PADDING))
        if count + len(lines) > _MOST_LINES >= len(lines):
            pieces.append(Piece(phrases, count))
            phrases, count = [], 0
        for at, line in enumerate(lines):
            if count == _MOST_LINES:
                pieces.append(Piece(phrases, count))
                phrases, count = [], 0
            phrases += [_BREAK, *line] if count and not at else line
            count += 1
    return [*pieces, Piece(phrases, count)] if count else pieces


def _wrapped(paragraph: Line, width: int) -> Iterator[Line]:
    line, room = Line(), float(width)
    for word, needed in _words(paragraph, width):
        if needed > room and line:
            yield line
            line, room = [], width
        line.append(word)
        room -= needed
    if line:
        yield line


def _words(paragraph: Line, width: int) -> Iterator[tuple[Phrase, float]]:
    """With their widths. One that is wider than the column comes letter by letter."""
    for phrase in spaced(paragraph):
        for word in _WORD.findall(one_line(phrase.text.replace("\n", " "))):
            for text in word if _width(word, phrase.bold) > width else [word]:
                yield phrase._replace(text=text), _width(text, phrase.bold)


def _width(text: str, is_bold: bool) -> float:
    return sum(_letter_width(letter, is_bold) for letter in text)


@cache
def _letter_width(letter: str, is_bold: bool) -> float:
    """A mark that takes no room counts all the same, so that a line has a bounded number of characters."""
    return _EM * max(0.2, float(_font(is_bold).glyph_advance(ord(letter))))


@cache
def _font(is_bold: bool) -> pymupdf.Font:
    """Helvetica has Arial's widths, and MuPDF falls back on other fonts for other scripts."""
    return pymupdf.Font("hebo" if is_bold else "helv")
