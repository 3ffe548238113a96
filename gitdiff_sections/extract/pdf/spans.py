"""Make a printed line of the spans that PyMuPDF gives for it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

import pymupdf

from gitdiff_sections.extract.lines import Line, is_raised
from gitdiff_sections.extract.pdf.strikes import Direction
from gitdiff_sections.extract.runs import folded_runs, stripped, text_of
from gitdiff_sections.extract.symbols import symbol_table
from gitdiff_sections.extract.visibility import SMALLEST_TYPE
from gitdiff_sections.model import LineBox, Origin, Run, Style
from gitdiff_sections.text.words import is_figure, raised

_BOLD_FONT = re.compile(r"bold|black|heavy|demi|-medi(?:ital)?$|^(?:cm|sf|ec)bx", re.I)
_THICKENED = pymupdf.mupdf.FZ_STEXT_FILLED | pymupdf.mupdf.FZ_STEXT_STROKED  # where a font has no bold
_SPACE = re.compile(r"[\s\x00-\x1f]")  # layout programs leave single control characters as marks
_GLYPH_NUMBERS = re.compile(r"[\x00-\x08\x0e-\x1b]{3,}")  # from a font without a character map
_SYMBOL_FONT = re.compile(r"symbol|dings|dingbats", re.I)


def line_of(raw: Any, origin: Origin, upright: Direction, width: float, height: float) -> Line | None:
    """None if it is blank."""
    spans = raw["spans"]
    runs: list[Run] = []
    amounts: dict[Style, int] = {}
    first = last = largest = None  # of the spans that have ink
    offset = 0
    for span in spans:
        text, start = span["text"], offset
        offset += len(text)
        if text != " ":
            struck, hidden = span.get("struck", False), span.get("hidden", False)
            style = _style(span["font"], span["flags"], span["char_flags"], span["size"], struck, hidden)
            pieces = folded_runs(_text(span, spans), style, origin.after(start) if start else origin)
            text = pieces[0].text if len(pieces) == 1 else text_of(pieces) or " "
            if amount := len(text.strip()):
                amounts[style] = amounts.get(style, 0) + amount
                first, last = first or span, span
                largest = span if not largest or span["size"] > largest["size"] else largest
                runs += pieces
                continue
        if runs and text:
            runs.append(_space(runs[-1].style))
    if not (first and last and largest):
        return None
    left, right, baseline = first["bbox"][0], last["bbox"][2], largest["origin"][1]
    if upright != (1, 0):
        left, right = (_turned(corner, upright, width, height)[0] for corner in (first["bbox"][:2], last["bbox"][2:]))
        baseline = _turned(largest["origin"], upright, width, height)[1]
    if right < left:
        left, right = right, left
    runs = stripped(runs)
    style = max(amounts, key=amounts.__getitem__) if len(amounts) > 1 else runs[0].style
    return Line(text_of(runs), left, right, baseline, style, runs, origin.page)


def line_box_of(raw: Any, origin: Origin) -> LineBox:
    """In another font, or once it is struck or hidden, it is another."""
    spans = raw["spans"]
    _, top, _, bottom = raw.get("bbox") or spans[0]["bbox"]  # one that was cut or reordered has no box of its own
    written, (left, _, right, _) = "", spans[0]["bbox"]
    for span in spans:
        written += span["font"] + span["text"] + ("True" if span.get("struck") or span.get("hidden") else "")
        box = span["bbox"]
        if box[0] < left:
            left = box[0]
        if box[2] > right:
            right = box[2]
    return LineBox(crc32(written.encode("utf-8", "replace")), (left, top, right, bottom), origin.line, origin.offset)


@lru_cache(maxsize=1024)
def _style(font: str, flags: int, ink: int, size: float, struck: bool, hidden: bool) -> Style:
    bold = bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD_FONT.search(font) or ink & _THICKENED == _THICKENED)
    return Style(
        round(size, 1),
        bold,
        bool(flags & pymupdf.TEXT_FONT_ITALIC),
        struck=struck,
        hidden=hidden or size < SMALLEST_TYPE,
    )


@lru_cache(maxsize=1024)
def _space(style: Style) -> Run:
    """TeX draws no spaces, so that MuPDF makes up a span for each."""
    return Run(" ", style)


def _turned(point: Sequence[float], upright: Direction, width: float, height: float) -> tuple[float, float]:
    """Where a point lies once the page is turned so that its text runs to the right."""
    x, y = point
    match upright:
        case (-1, 0):
            return width - x, height - y
        case (0, 1):
            return y, width - x
        case (0, -1):
            return height - y, x
    return x, y


def _text(span: Any, line: list[Any]) -> str:
    text: str = span["text"]
    if not text.isprintable():
        text = _SPACE.sub(" ", _GLYPH_NUMBERS.sub(lambda codes: "\ufffd" * len(codes[0]), text))
    if table := symbol_table(span["font"], True):
        text = text.translate(table)
    content = text.strip()
    if len(line) > 1 and not content[:1].isalpha() and is_figure(content) and _is_superscript(span, line):
        return raised(text)
    if len(content) == 1 and span is line[0] and _is_bullet(content, span["font"]):
        return text.replace(content, "•")
    return text


def _is_bullet(mark: str, font: str) -> bool:
    """Word's second-level bullet is the "o" of Courier, and a drafter may choose any picture of a symbol font."""
    is_unknown = "\ue000" <= mark <= "\uf8ff" or mark == "\ufffd"
    return (mark == "o" and "Courier" in font) or (is_unknown and bool(_SYMBOL_FONT.search(font)))


def _is_superscript(span: Any, spans: list[Any]) -> bool:
    return any(
        is_raised(span["size"], span["origin"][1], other["size"], other["origin"][1])
        for other in spans
        if other["text"].strip()
    )
