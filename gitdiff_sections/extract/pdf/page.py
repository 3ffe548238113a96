"""What stands on one PDF page."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import pymupdf

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf import glyphs
from gitdiff_sections.extract.pdf.bidi import RIGHT_TO_LEFT, reorder_block
from gitdiff_sections.extract.pdf.coloured_marks import coloured_marks
from gitdiff_sections.extract.pdf.damage import is_damaged
from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.extract.pdf.hidden import (
    colour_of,
    is_unseen_on_paper,
    split_hidden_spans,
    unseen_glyphs,
    words_without_ink,
)
from gitdiff_sections.extract.pdf.links import Link, areas_of, links_in
from gitdiff_sections.extract.pdf.overlays import Overlay
from gitdiff_sections.extract.pdf.rules import Grid, grids_of
from gitdiff_sections.extract.pdf.spans import line_box_of, line_of
from gitdiff_sections.extract.pdf.strikes import Direction, split_struck_spans, strokes_through_text
from gitdiff_sections.model import AsideKind, Box, LineBox, Origin, PageLayout, Picture, SetAside, Trace

_TEXT_FLAGS = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_MEDIABOX_CLIP
_CLIPPED = pymupdf.mupdf.FZ_STEXT_CLIPPED
_FIRST_GLYPHS = {"!", "!!", "#"}
_UPRIGHT = 0.99  # the cosine of 8°, since scans lie askew
_SLANTED = 0.05  # the product of a direction's two parts, from 3° off either axis
_OVERPRINT = 1.5  # points between two drawings of one line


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
    pictures: list[tuple[Box, Picture]] = field(default_factory=list)
    line_boxes: list[LineBox] = field(default_factory=list)
    colours: set[int] = field(default_factory=set)  # of its text
    traces: list[Trace] = field(default_factory=list)
    layout: PageLayout | None = None
    damaged: bool = False
    obstacle: str | None = None  # why it cannot be read
    appearance: str = ""  # a hash, for a page that has no text to compare

    @property
    def origin(self) -> Origin:
        """For what stands on the page, but in none of its lines."""
        return Origin(0, page=self.number, generated=True)


def read_page(source: Any, graphics: Graphics) -> Page:
    """What MuPDF has warned of since its warnings were last reset is held against this page."""
    text, content = _text_page(source, graphics)
    width, height = content["width"], content["height"]
    drawn, grids = _mended(source, text, lines_of(content), graphics)
    upright = _main_direction(drawn)
    page = Page(source.number + 1, height if upright[0] else width)
    page.colours = {span["color"] for line in drawn for span in line["spans"]}
    page.damaged = is_damaged(source, pymupdf.TOOLS.mupdf_warnings())
    page.grids = grids if upright == (1, 0) else []
    page.traces += coloured_marks(drawn, page.grids, page.number)
    for number, raw in enumerate(drawn):
        origin = Origin(raw.get("number", number), raw.get("offset", 0), page.number)
        line = line_of(raw, origin, upright, width, height)
        if line is None or (page.lines and _overprints(line, page.lines[-1])):
            continue
        page.line_boxes.append(line_box_of(raw, origin))
        across, down = raw["dir"]
        if across * upright[0] + down * upright[1] > _UPRIGHT:
            page.lines.append(line)
        else:
            kind = AsideKind.WATERMARK if abs(across * down) > _SLANTED else AsideKind.MARGIN
            page.set_aside += line.as_asides(kind)
    if areas := areas_of(source):
        page.links = list(links_in(areas, _letters(text), page.origin))
    return page


def letters_of(source: Any) -> list[list[tuple[str, Box]]]:
    """Those of each line that the page draws, numbered as origins number them."""
    return _letters(_text_page(source, Graphics(source))[0])


def _letters(text: Any) -> list[list[tuple[str, Box]]]:
    lines = lines_of(text.extractRAWDICT())
    return [[(own["c"], own["bbox"]) for span in line["spans"] for own in span["chars"]] for line in lines]


def _text_page(source: Any, graphics: Graphics) -> tuple[Any, Any]:
    """With PyMuPDF's "dict" of it, and without what fields and comments draw."""

    def text_page(flags: int) -> Any:
        flags |= pymupdf.TEXT_COLLECT_STYLES if b"2 Tr" in graphics.code else 0  # which tells what is also outlined
        if not graphics.has_annotations:
            return source.get_textpage(flags=flags)
        return pymupdf.TextPage(source.get_displaylist(annots=False).get_textpage(flags))

    text = text_page(_TEXT_FLAGS)
    content = text.extractDICT()
    if not _FIRST_GLYPHS.isdisjoint([span["text"] for line in lines_of(content) for span in line["spans"]]):
        # Word on the Mac draws tabs with a blank glyph that claims to be "!". Exact boxes drop what has no ink.
        text = text_page(_TEXT_FLAGS | pymupdf.TEXT_ACCURATE_BBOXES)
        content = text.extractDICT()
    return text, content


def _mended(source: Any, text: Any, lines: list[Any], graphics: Graphics) -> tuple[list[Any], list[Grid]]:
    """And the page's grids. Single glyphs are costly, and fetched from `text` only if needed."""
    strokes = strokes_through_text(source, lines, graphics)
    written = "\n".join(["".join([span["text"] for span in line["spans"]]) for line in lines])
    is_bidirectional = bool(RIGHT_TO_LEFT.search(written))
    grids = [] if is_bidirectional else grids_of(graphics.paths, [line["bbox"] for line in lines])
    joins_cells = grids and any(glyphs.rules_through(line, grids) for line in lines)
    is_interleaved = not is_bidirectional and any(glyphs.interleaved_runs(lines))
    # On such a page, the colour of text alone tells whether it is seen.
    is_bare = not (graphics.paths or graphics.has_pictures or graphics.blends)
    unseen = None if is_bare else unseen_glyphs(source, lines, graphics)
    if strokes or unseen or is_bidirectional or joins_cells or is_interleaved or glyphs.may_need_glyphs(written):
        content = text.extractRAWDICT()
        if unseen:
            for line in lines_of(content):
                split_hidden_spans(line, unseen)
        if is_bidirectional:
            for block in content["blocks"]:
                reorder_block(block, content["width"])
        lines = [line | {"number": number} for number, line in enumerate(lines_of(content))]
        if is_interleaved:
            for run in reversed(list(glyphs.interleaved_runs(lines))):
                lines[run] = glyphs.merge_interleaved(lines[run])
        lines = [part for line in lines for part in glyphs.cut_at_rules(line, grids)]
        for line in lines:
            glyphs.join_accents(line)
            glyphs.close_spaced_letters(line)
            split_struck_spans(line, strokes)
    for span in [span for line in lines for span in line["spans"]]:
        if is_bare:
            span["hidden"] = is_unseen_on_paper(colour_of(span["color"]), span["alpha"] / 255)
        elif span["char_flags"] & _CLIPPED:  # it shows only what is painted through it
            span["hidden"] = bool(words_without_ink(source, [span["bbox"]]))
    return lines, grids


def lines_of(content: Any) -> list[Any]:
    return [line for block in content["blocks"] for line in block.get("lines", ())]


def _main_direction(drawn: list[Any]) -> Direction:
    """The direction of most text, so that a page set sideways is read sideways."""
    if {line["dir"] for line in drawn} <= {(1, 0)}:
        return (1, 0)
    amounts: Counter[Direction] = Counter({(1, 0): 0})
    for line in drawn:
        across, down = line["dir"]
        if abs(across * down) < _SLANTED:
            amounts[round(across), round(down)] += sum(len(span["text"]) for span in line["spans"])
    return amounts.most_common(1)[0][0]


def _overprints(line: Line, before: Line) -> bool:
    """Some producers fake bold by drawing the text twice."""
    return line.text == before.text and abs(line.left - before.left) + abs(line.baseline - before.baseline) < _OVERPRINT
