"""Mend lines by the places of their single glyphs, which cost several times as much to get as their text.

Each function takes PyMuPDF's "rawdict" lines.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import inf
from operator import itemgetter
from typing import Any

from gitdiff_sections.extract.pdf.rules import Grid

_ACCENTS = dict(
    zip("¨´`ˆ˜¸ˇ˘˚˙¯˝", "\u0308\u0301\u0300\u0302\u0303\u0327\u030c\u0306\u030a\u0307\u0304\u030b", strict=True)
)
_LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\W\d_] ){3,}[^\W\d_](?!\S)")
_NARROWEST_SPACE, _WIDEST_SPACE = 0.15, 1  # ems
_HIGHEST_MARK = 0.6  # ems above the baseline
_WORD_GAP = 1.5  # times the narrowest gap between spaced letters
_SIZE = itemgetter("size")
_OVERHANG = 2  # points by which text may pass the rule of its own cell
_LOOSE_ACCENT = re.compile(rf"[{''.join(_ACCENTS)}](?: ?[^\W\d_]|(?<=[^\W\d_]¸))")
_SINGLE_LETTERS = re.compile(r" \w \w \w")  # found far more quickly than spaced letters


def may_need_glyphs(text: str) -> bool:
    """Whether it has an accent beside its letter, or spaced letters."""
    has_accent = any(accent in text for accent in _ACCENTS) and _LOOSE_ACCENT.search(text)
    return bool(has_accent or (_SINGLE_LETTERS.search(text) and _LETTER_SPACED.search(text)))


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
                del span["chars"][place]
                if place < len(span["chars"]) and span["chars"][place].get("synthetic"):
                    del span["chars"][place]


def close_spaced_letters(line: Any) -> None:
    """MuPDF makes up a space in each gap of "P a g e", which is one word."""
    for span in line["spans"]:
        glyphs = span["chars"]
        text = "".join([glyph["c"][0] for glyph in glyphs])
        for word in reversed(list(_LETTER_SPACED.finditer(text))):
            gaps = {
                at: glyphs[at + 1]["bbox"][0] - glyphs[at - 1]["bbox"][2]
                for at in range(word.start() + 1, word.end(), 2)
            }
            for at in reversed(gaps):
                if glyphs[at].get("synthetic") and gaps[at] < _WORD_GAP * min(gaps.values()):
                    del glyphs[at]


def interleaved_runs(lines: Sequence[Any]) -> Iterator[slice]:
    """Runs of lines on one baseline, of which a later one goes back into the gaps of the others. Any lines will do.

    Producers draw the marks of footnotes so, and the letters that they take from another font.
    """
    start, goes_back = 0, False
    for at, line in enumerate([*lines, None]):
        first = lines[start] if at else None
        if first and line and _share_baseline(first, line):
            right = max([other["bbox"][2] for other in lines[start:at]])
            if line["bbox"][0] < right - _OVERHANG and first["bbox"][0] - _size(first) < line["bbox"][0]:
                goes_back = True
            continue
        if goes_back:
            yield slice(start, at)
        start, goes_back = at, False


def _size(line: Any) -> float:
    return float(max(map(_SIZE, line["spans"])))


def _share_baseline(first: Any, line: Any) -> bool:
    if not (first["dir"] == line["dir"] == (1, 0) and first["spans"] and line["spans"]):
        return False
    rise: float = first["spans"][0]["origin"][1] - line["spans"][0]["origin"][1]
    return abs(rise) < _HIGHEST_MARK * _size(first)


def merge_interleaved(lines: list[Any]) -> list[Any]:
    """One line from left to right, or several where wide gaps part it. Overprinted text stays apart."""
    inked = [
        (glyph, span, line) for line in lines for span in line["spans"] for glyph in span["chars"] if glyph["c"].strip()
    ]
    inked.sort(key=lambda entry: _middle(entry[0]))
    if any(a[2] is not b[2] and b[0]["bbox"][0] < _middle(a[0]) for a, b in pairwise(inked)):
        return lines
    merged: list[list[Any]] = []
    right = -inf
    for glyph, span, _ in inked:
        left, top, _, bottom = glyph["bbox"]
        gap = (left - right) / span["size"]
        if gap > _WIDEST_SPACE:
            merged.append([])
        elif gap > _NARROWEST_SPACE:
            merged[-1].append((merged[-1][-1][0], {"c": " ", "bbox": (right, top, left, bottom)}))
        merged[-1].append((span, glyph))
        right = glyph["bbox"][2]
    main = max(lines, key=lambda line: sum(len(span["chars"]) for span in line["spans"]))  # origins name that one
    return [
        {
            **main,
            "spans": _spans(own),
            "bbox": (own[0][1]["bbox"][0], lines[0]["bbox"][1], own[-1][1]["bbox"][2], lines[0]["bbox"][3]),
        }
        for own in merged
    ]


def _spans(glyphs: list[Any]) -> list[Any]:
    """From pairs of a span and one of its glyphs."""
    groups = [list(group) for _, group in groupby(glyphs, lambda entry: id(entry[0]))]
    return [{**group[0][0], "chars": [glyph for _, glyph in group]} for group in groups]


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
            starts_word = before is None or before["c"] == " " or glyph["bbox"][0] - before["bbox"][2] > _OVERHANG / 2
            if starts_word and glyph["c"] != " ":
                cell = max(cell, bisect_left(rules, _middle(glyph)))
            cells.append((cell, span, glyph))
            before = glyph
    groups = [[entry[1:] for entry in group] for _, group in groupby(cells, lambda entry: entry[0])]
    offsets = accumulate(map(len, groups), initial=0)
    return [{**line, "spans": _spans(group), "offset": offset} for group, offset in zip(groups, offsets, strict=False)]


def _middle(glyph: Any) -> float:
    return float(glyph["bbox"][0] + glyph["bbox"][2]) / 2
