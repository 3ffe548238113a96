"""Put Arabic and Hebrew into logical order.

Producers draw such lines in pieces and in any order, so only the places of the glyphs can be trusted.
"""

import re
from itertools import groupby
from typing import Any
from unicodedata import bidirectional

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0620-\u064a\u0671-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]")

_WORD_GAP = 0.2  # ems
_CELL_GAP = 1.5
_ROUNDING = 0.1  # points
# In a string of bidi classes: Latin words with what lies between them, or a number with its separators and signs.
_LEFT_TO_RIGHT_RUN = re.compile(r"(?:[DT]*L)(?:[^R]*[LD])?|T*D(?:S?D)*T*")
_RIGHT_TO_LEFT_RUN = re.compile(r"R(?:[^L]*R)?")
_CLASSES = {"L": "L", "R": "R", "AL": "R", "NSM": "R", "EN": "D", "AN": "D", "ET": "T", "CS": "S", "ES": "S"}
_BACKWARD_BRACKET = re.compile(r"(?<!\S)[)\]](?=\w)|(?<=\w)[(\[](?!\w)")
_MIRROR = str.maketrans("()[]", ")(][")

Glyph = tuple[Any, Any]  # a character of PyMuPDF's "rawdict", and its span


def reorder_block(block: Any, page_width: float) -> None:
    """Rebuild the lines of a block that has such text. Right-to-left lines are mirrored, to lay out like any other."""
    glyphs = [
        (c, span)
        for line in block.get("lines", ())
        for span in line["spans"]
        for c in span["chars"]
        if not c.get("synthetic")
    ]
    classes = _classes(glyphs)
    if "R" not in classes or any(line["dir"] != (1, 0) for line in block["lines"]):
        return
    is_backwards = classes.count("R") >= classes.count("L")
    rows: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph[1]["origin"][1]):
        if not rows or glyph[1]["origin"][1] - rows[-1][0][1]["origin"][1] > glyph[1]["size"] / 2:
            rows.append([])
        rows[-1].append(glyph)
    cells = [cell for row in rows for cell in _cells(_as_drawn(row))[:: -1 if is_backwards else 1]]
    block["lines"] = [_line(cell, is_backwards, page_width) for cell in cells]


def _classes(glyphs: list[Glyph]) -> str:
    return "".join(_CLASSES.get(bidirectional(character["c"]), " ") for character, _ in glyphs)


def _as_drawn(row: list[Glyph]) -> list[Glyph]:
    """From left to right. A character with no width is the rest of a ligature, or a mark, and follows its letter."""
    wide = [
        (character["bbox"][0], character["bbox"][2])
        for character, _ in row
        if character["bbox"][2] > character["bbox"][0]
    ]

    def place(glyph: Glyph) -> tuple[float, int]:
        left, _, right, _ = glyph[0]["bbox"]
        if right > left:
            return (left + right) / 2, 0
        if _CLASSES.get(bidirectional(glyph[0]["c"])) != "R":
            return left, 0
        return next(((a + b) / 2 for a, b in wide if a < left - _ROUNDING <= b), left), -1

    return sorted(row, key=place)


def _cells(row: list[Glyph]) -> list[list[Glyph]]:
    cells: list[list[Glyph]] = [[]]
    edge = row[0][0]["bbox"][2]
    for character, span in row:
        left, top, right, bottom = character["bbox"]
        gap = (left - edge) / span["size"] if right > left else 0
        if gap > _CELL_GAP:
            cells.append([])
        elif gap > _WORD_GAP:
            cells[-1].append(({"c": " ", "bbox": (edge, top, left, bottom)}, span))
        cells[-1].append((character, span))
        edge = max(edge, right) if right > left else edge
    return cells


def _line(glyphs: list[Glyph], is_backwards: bool, page_width: float) -> Any:
    left, right = glyphs[0][0]["bbox"][0], glyphs[-1][0]["bbox"][2]
    ordered = list(glyphs)
    for run in (_LEFT_TO_RIGHT_RUN if is_backwards else _RIGHT_TO_LEFT_RUN).finditer(_classes(glyphs)):
        part = glyphs[run.start() : run.end()]
        ordered[run.start() : run.end()] = part[::-1] if is_backwards else _numbers_upright(part[::-1])
    if is_backwards:
        ordered.reverse()
        left, right = page_width - right, page_width - left
    text = _BACKWARD_BRACKET.sub(lambda bracket: bracket[0].translate(_MIRROR), "".join(c["c"] for c, _ in ordered))
    spans = []
    for _, group in groupby(zip(text, ordered, strict=True), lambda entry: id(entry[1][1])):
        entries = list(group)
        span = entries[0][1][1]
        spans.append(
            {**span, "chars": [{**c, "c": letter} for letter, (c, _) in entries], "line_box": (left, 0, right, 0)}
        )
    return {"dir": (1, 0), "spans": spans}


def _numbers_upright(glyphs: list[Glyph]) -> list[Glyph]:
    for run in _LEFT_TO_RIGHT_RUN.finditer(_classes(glyphs)):
        glyphs[run.start() : run.end()] = glyphs[run.start() : run.end()][::-1]
    return glyphs
