"""Mend lines by the places of their single glyphs, which cost several times as much to get as their text.

Each function takes PyMuPDF's "rawdict" lines.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from gitdiff_sections.extract.pdf.rules import Grid

_ACCENTS = dict(
    zip("¨´`ˆ˜¸ˇ˘˚˙¯˝", "\u0308\u0301\u0300\u0302\u0303\u0327\u030c\u0306\u030a\u0307\u0304\u030b", strict=True)
)
_LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\W\d_] ){3,}[^\W\d_](?!\S)")
_WORD_GAP = 1.5  # times the narrowest gap between spaced letters
_OVERHANG = 2  # points by which text may pass the rule of its own cell

MAY_NEED_GLYPHS = re.compile(rf"[{''.join(_ACCENTS)}] ?[^\W\d_]|[^\W\d_]¸|{_LETTER_SPACED.pattern}")


def join_accents(line: Any) -> None:
    """TeX draws an accent and its letter as two glyphs, one over the other."""
    glyphs = [(span, glyph) for span in line["spans"] for glyph in span["chars"] if glyph["c"] != " "]
    for at, (span, accent) in enumerate(glyphs):
        if accent["c"] in _ACCENTS:
            middle = _middle(accent)
            near = (glyph for _, glyph in (*glyphs[at + 1 : at + 2], *glyphs[at - 1 : at]))
            if letter := next((g for g in near if g["c"].isalpha() and g["bbox"][0] < middle < g["bbox"][2]), None):
                letter["c"] = unicodedata.normalize("NFC", letter["c"].replace("ı", "i") + _ACCENTS[accent["c"]])
                place = span["chars"].index(accent)
                is_spaced = any(glyph.get("synthetic") for glyph in span["chars"][place + 1 : place + 2])
                del span["chars"][place : place + 1 + is_spaced]


def close_spaced_letters(line: Any) -> None:
    """MuPDF makes up a space in each gap of "P a g e", which is one word."""
    for span in line["spans"]:
        glyphs = span["chars"]
        text = "".join(glyph["c"][0] for glyph in glyphs)
        for word in reversed(list(_LETTER_SPACED.finditer(text))):
            gaps = {
                at: glyphs[at + 1]["bbox"][0] - glyphs[at - 1]["bbox"][2]
                for at in range(word.start() + 1, word.end(), 2)
            }
            for at in reversed(gaps):
                if glyphs[at].get("synthetic") and gaps[at] < _WORD_GAP * min(gaps.values()):
                    del glyphs[at]


def rules_through(line: Any, grids: Sequence[Grid]) -> list[float]:
    """Where a table's vertical rules cross a line, which MuPDF has joined from neighbouring cells. Any line will do."""
    if not line["spans"] or "bbox" not in line:
        return []
    left, top, right, bottom = line["bbox"]
    rules = (rule for grid in grids for rule in grid.vertical if rule.start < (top + bottom) / 2 < rule.end)
    return sorted(rule.at for rule in rules if left + _OVERHANG < rule.at < right - _OVERHANG)


def cut_at_rules(line: Any, grids: Sequence[Grid]) -> list[Any]:
    """Only between words: one that overflows its cell stays whole."""
    rules = rules_through(line, grids)
    if not rules:
        return [line]
    cells, cell, before = [], 0, None
    for span in line["spans"]:
        for glyph in span["chars"]:
            if before is None or before["c"] == " " or glyph["bbox"][0] - before["bbox"][2] > _OVERHANG / 2:
                cell = max(cell, bisect_left(rules, _middle(glyph))) if glyph["c"] != " " else cell
            cells.append((cell, span, before := glyph))
    return [
        {**line, "spans": [{**own[0][1], "chars": [glyph for *_, glyph in own]} for own in _by_span(list(group))]}
        for _, group in groupby(cells, lambda entry: entry[0])
    ]


def _by_span(entries: list[Any]) -> list[list[Any]]:
    return [list(group) for _, group in groupby(entries, lambda entry: id(entry[1]))]


def _middle(glyph: Any) -> float:
    return float(glyph["bbox"][0] + glyph["bbox"][2]) / 2
