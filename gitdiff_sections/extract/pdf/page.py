"""What stands on one PDF page."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from zlib import crc32

import pymupdf

from gitdiff_sections.extract.lines import Line, is_raised
from gitdiff_sections.extract.pdf import glyphs
from gitdiff_sections.extract.pdf.bidi import RIGHT_TO_LEFT, reorder_block
from gitdiff_sections.extract.pdf.coloured_marks import coloured_marks
from gitdiff_sections.extract.pdf.damage import is_damaged
from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.extract.pdf.hidden import (
    has_pictures,
    is_unseen_on_paper,
    split_hidden_spans,
    unseen_glyphs,
    words_without_ink,
)
from gitdiff_sections.extract.pdf.links import Link, areas_of, links_in
from gitdiff_sections.extract.pdf.overlays import Overlay
from gitdiff_sections.extract.pdf.rules import Grid, grids_of
from gitdiff_sections.extract.pdf.strikes import Direction, split_struck_spans, strokes_through_text
from gitdiff_sections.extract.runs import folded_runs, stripped, text_of
from gitdiff_sections.extract.symbols import symbol_table
from gitdiff_sections.extract.visibility import SMALLEST_TYPE
from gitdiff_sections.model import AsideKind, Box, Face, Origin, Picture, Print, Run, SetAside, Style, Trace
from gitdiff_sections.text.words import is_figure, raised

_TEXT_FLAGS = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_MEDIABOX_CLIP
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|-medi(?:ital)?$|^(?:cm|sf|ec)bx", re.I)
_THICKENED = pymupdf.mupdf.FZ_STEXT_FILLED | pymupdf.mupdf.FZ_STEXT_STROKED  # where a font has no bold
_SPACE = re.compile(r"[\s\x00-\x1f]")  # layout programs leave single control characters as marks
_GLYPH_NUMBERS = re.compile(r"[\x00-\x08\x0e-\x1b]{3,}")  # from a font without a character map
_FIRST_GLYPHS = ("!", "!!", "#")
_UPRIGHT = 0.99  # the cosine of 8°, since scans lie askew
_SLANTED = 0.05  # the product of a direction's two parts, from 3° off either axis
_OVERPRINT = 1.5  # points between two drawings of one line
_SYMBOL_FONT = re.compile(r"symbol|dings|dingbats", re.I)


@dataclass
class Page:
    number: int
    height: float
    top: float = 0  # with `height`, of a page that was shrunk onto the sheet
    lines: list[Line] = field(default_factory=list)  # in the order in which they are drawn
    set_aside: list[SetAside] = field(default_factory=list)
    overlays: list[Overlay] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    prints: list[Print] = field(default_factory=list)
    colours: set[int] = field(default_factory=set)  # of its text
    traces: list[Trace] = field(default_factory=list)
    face: Face | None = None
    damaged: bool = False
    obstacle: str | None = None  # why it cannot be read
    appearance: str = ""  # a hash, for a page that has no text to compare

    @property
    def origin(self) -> Origin:
        """For what stands on the page, but in none of its lines."""
        return Origin(0, page=self.number, generated=True)


def read_page(source: Any, graphics: Graphics) -> Page:
    """What MuPDF has warned of since its warnings were last reset is held against this page."""
    content, grids = _content(source, graphics)
    drawn = lines_of(content)
    upright = _main_direction(drawn)
    page = Page(source.number + 1, content["height" if upright[0] else "width"])
    page.colours = {span["color"] for line in drawn for span in line["spans"]}
    page.damaged = is_damaged(source, pymupdf.TOOLS.mupdf_warnings())
    page.grids = grids if upright == (1, 0) else []
    page.traces += coloured_marks(drawn, page.grids, page.number)
    for number, raw in enumerate(drawn):
        origin = Origin(raw.get("number", number), raw.get("offset", 0), page.number)
        line = _line(raw, origin, upright, content["width"], content["height"])
        if line is None or (page.lines and _overprints(line, page.lines[-1])):
            continue
        page.prints.append(_print(raw, origin.line))
        across, down = raw["dir"]
        if across * upright[0] + down * upright[1] > _UPRIGHT:
            page.lines.append(line)
        else:
            kind = AsideKind.WATERMARK if abs(across * down) > _SLANTED else AsideKind.MARGIN
            page.set_aside += line.as_asides(kind)
    if areas := areas_of(source):
        page.links = list(links_in(areas, letters_of(source), page.origin))
    return page


def letters_of(source: Any) -> list[list[tuple[str, Box]]]:
    """Those of each line that the page draws, numbered as origins number them."""
    lines = lines_of(_text_page(source, source.read_contents())[0].extractRAWDICT())
    return [[(own["c"], own["bbox"]) for span in line["spans"] for own in span["chars"]] for line in lines]


def _text_page(source: Any, code: bytes) -> tuple[Any, Any]:
    """With PyMuPDF's "dict" of it, and without what fields and comments draw."""
    has_overlays = source.first_annot or source.first_widget

    def text_page(flags: int) -> Any:
        flags |= pymupdf.TEXT_COLLECT_STYLES if b"2 Tr" in code else 0  # which tells what is also outlined
        if not has_overlays:
            return source.get_textpage(flags=flags)
        return pymupdf.TextPage(source.get_displaylist(annots=False).get_textpage(flags))

    text = text_page(_TEXT_FLAGS)
    content = text.extractDICT()
    if any(span["text"] in _FIRST_GLYPHS for line in lines_of(content) for span in line["spans"]):
        # Word on the Mac draws tabs with a blank glyph that claims to be "!". Exact boxes drop what has no ink.
        text = text_page(_TEXT_FLAGS | pymupdf.TEXT_ACCURATE_BBOXES)
        content = text.extractDICT()
    return text, content


def _content(source: Any, graphics: Graphics) -> tuple[Any, list[Grid]]:
    """PyMuPDF's "dict" of the page, mended; and its grids. Single glyphs are costly, and fetched only if needed."""
    text, content = _text_page(source, graphics.code)
    lines = lines_of(content)
    strokes = strokes_through_text(source, lines, graphics.paths)
    written = "\n".join(["".join([span["text"] for span in line["spans"]]) for line in lines])
    is_bidirectional = bool(RIGHT_TO_LEFT.search(written))
    grids = [] if is_bidirectional else grids_of(graphics.paths, [line["bbox"] for line in lines])
    joins_cells = grids and any(glyphs.rules_through(line, grids) for line in lines)
    is_woven = not is_bidirectional and any(glyphs.woven_runs(lines))
    # On such a page, the colour of text alone tells whether it is seen.
    is_bare = not (graphics.paths or has_pictures(graphics) or graphics.blends)
    unseen = None if is_bare else unseen_glyphs(source, lines, graphics)
    if strokes or unseen or is_bidirectional or joins_cells or is_woven or glyphs.MAY_NEED_GLYPHS.search(written):
        content = text.extractRAWDICT()
        if unseen:
            for line in lines_of(content):
                split_hidden_spans(line, unseen)
        if is_bidirectional:
            for block in content["blocks"]:
                reorder_block(block, content["width"])
        lines = [line | {"number": number} for number, line in enumerate(lines_of(content))]
        if is_woven:
            for run in reversed(list(glyphs.woven_runs(lines))):
                lines[run] = glyphs.weave(lines[run])
        lines = [part for line in lines for part in glyphs.cut_at_rules(line, grids)]
        for line in lines:
            glyphs.join_accents(line)
            glyphs.close_spaced_letters(line)
            split_struck_spans(line, strokes)
        content["blocks"] = [{"lines": lines}]
    for span in (span for line in lines for span in line["spans"]):
        if is_bare:
            span["hidden"] = is_unseen_on_paper(tuple(span["color"].to_bytes(3)), span["alpha"] / 255)
        elif span["char_flags"] & pymupdf.mupdf.FZ_STEXT_CLIPPED:  # it shows only what is painted through it
            span["hidden"] = bool(words_without_ink(source, [span["bbox"]]))
    return content, grids


def _print(line: Any, number: int) -> Print:
    """In another font, or once it is struck or hidden, it is another."""
    spans = line["spans"]
    written = "".join([f"{s['font']}{s['text']}{s.get('struck') or s.get('hidden') or ''}" for s in spans])
    _, top, _, bottom = line.get("bbox") or spans[0]["bbox"]  # one that was cut or reordered has no box of its own
    box = min(span["bbox"][0] for span in spans), top, max(span["bbox"][2] for span in spans), bottom
    return Print(crc32(written.encode("utf-8", "replace")), box, number, line.get("offset", 0))


def lines_of(content: Any) -> list[Any]:
    return [line for block in content["blocks"] for line in block.get("lines", ())]


def _main_direction(drawn: list[Any]) -> Direction:
    """The direction of most text, so that a page set sideways is read sideways."""
    if all(line["dir"] == (1, 0) for line in drawn):
        return (1, 0)
    amounts: Counter[Direction] = Counter({(1, 0): 0})
    for line in drawn:
        across, down = line["dir"]
        if abs(across * down) < _SLANTED:
            amounts[round(across), round(down)] += sum(len(span["text"]) for span in line["spans"])
    return amounts.most_common(1)[0][0]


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


def _line(raw: Any, origin: Origin, upright: Direction, width: float, height: float) -> Line | None:
    runs: list[Run] = []
    amounts: dict[Style, int] = {}
    inked = []
    offset = 0
    for span in raw["spans"]:
        concealment = span.get("struck", False), span.get("hidden", False)
        style = _style(span["font"], span["flags"], span["char_flags"], span["size"], *concealment)
        pieces = _runs(span, style, origin.after(offset), raw["spans"]) if span["text"] != " " else []
        offset += len(span["text"])
        text = text_of(pieces) if pieces else " "
        if amount := len(text.strip()):
            amounts[style] = amounts.get(style, 0) + amount
            inked.append(span)
            runs += pieces
        elif runs and text:
            runs.append(Run(" ", runs[-1].style))
    if not inked:
        return None
    anchor = max(inked, key=lambda span: span["size"])
    ends = [_turned(corner, upright, width, height)[0] for corner in (inked[0]["bbox"][:2], inked[-1]["bbox"][2:])]
    baseline = _turned(anchor["origin"], upright, width, height)[1]
    runs = stripped(runs)
    return Line(text_of(runs), min(ends), max(ends), baseline, max(amounts, key=amounts.__getitem__), runs, origin.page)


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


def _runs(span: Any, style: Style, origin: Origin, line: list[Any]) -> list[Run]:
    text = span["text"]
    if not text.isprintable():
        text = _SPACE.sub(" ", _GLYPH_NUMBERS.sub(lambda codes: "\ufffd" * len(codes[0]), text))
    text = text.translate(table) if (table := symbol_table(span["font"], is_pdf=True)) else text
    content = text.strip()
    if len(line) > 1 and is_figure(content) and _is_superscript(span, line):
        text = raised(text)
    elif span is line[0] and _is_bullet(content, span["font"]):
        text = text.replace(content, "•")
    return folded_runs(text, style, origin)


def _is_bullet(text: str, font: str) -> bool:
    """Word's second-level bullet is the "o" of Courier, and a drafter may choose any picture of a symbol font."""
    is_unknown = len(text) == 1 and ("\ue000" <= text <= "\uf8ff" or text == "\ufffd")
    return (text == "o" and "Courier" in font) or (is_unknown and bool(_SYMBOL_FONT.search(font)))


def _is_superscript(span: Any, spans: list[Any]) -> bool:
    return any(
        is_raised(span["size"], span["origin"][1], other["size"], other["origin"][1])
        for other in spans
        if other["text"].strip()
    )


def _overprints(line: Line, before: Line) -> bool:
    """Some producers fake bold by drawing the text twice."""
    return line.text == before.text and abs(line.left - before.left) + abs(line.baseline - before.baseline) < _OVERPRINT
