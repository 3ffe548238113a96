"""Read a scanned page with Tesseract, where it is installed."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy
import pymupdf

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf.file import open_pdf
from gitdiff_sections.extract.pdf.ocr import tesseract
from gitdiff_sections.extract.pdf.ocr.cells import grids_in, take_cells
from gitdiff_sections.extract.pdf.ocr.image import BORDER, drawn, on_paper, skew_of, turned
from gitdiff_sections.extract.pdf.ocr.tesseract import Image, Row, Word, is_available
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.extract.pdf.rules import Grid
from gitdiff_sections.model import Box, Origin, Run, Scan, ScannedWord, Style
from gitdiff_sections.runtime.workers import cores

__all__ = ["is_available", "look_at", "read_again", "recognise"]

_DPI = 300  # what Tesseract's manual asks for
_SECOND_DPI = 220  # another size gives other mistakes
_MOST_PIXELS = 5000  # along a side, so that a poster does not take minutes
_LEAST_CONFIDENCE, _UPRIGHT_CONFIDENCE = 60, 70  # Tesseract's, on average over a page
_BOLD = 1.3  # times the usual thickness of a stroke
_CELL_GAP = 1.5  # ems
_EM = 1.25  # times the height of the usual word


class RecognisedPage(NamedTuple):
    """A page as Tesseract saw it: level, and turned upright."""

    rows: list[Row]
    strokes: dict[Word, float]  # the thickness of each word's
    grids: list[Grid]
    dpi: int
    quarters: int = 0  # by which it was turned, clockwise

    @property
    def confidence(self) -> float:
        """Tesseract reads some text that runs down the page, but its lines are then of no use."""
        return fmean([0 if _is_sideways(word) else word.confidence for row in self.rows for word in row] or [0])


class Drawing(NamedTuple):
    image: Image
    matrix: Any  # from the page as it is stored
    angle: float  # by which that was turned, in degrees


def _is_sideways(word: Word) -> bool:
    return len(word.text) > 3 and word.bottom - word.top > word.right - word.left


def _zoom(page: Any, dpi: int) -> float:
    return max(1, int(min(dpi, 72 * _MOST_PIXELS / max(page.rect.width, page.rect.height)))) / 72


def look_at(pages: Iterable[Any]) -> Iterator[tuple[Drawing, RecognisedPage]]:
    """In order. PyMuPDF draws them in this thread, a few ahead of the programs that read them."""
    waiting: deque[tuple[Drawing, Future[RecognisedPage]]] = deque()
    with ThreadPoolExecutor(cores()) as pool:
        for page in pages:
            zoom = _zoom(page, _DPI)
            skew = skew_of(page, zoom)
            drawing = Drawing(*drawn(page, pymupdf.Matrix(zoom, zoom).prerotate(-skew)), page.rotation - skew)
            waiting.append((drawing, pool.submit(_read_upright, drawing.image, round(72 * zoom))))
            if len(waiting) > cores():
                drawing, reading = waiting.popleft()
                yield drawing, reading.result()
        yield from ((drawing, reading.result()) for drawing, reading in waiting)


def _read_upright(image: Image, dpi: int) -> RecognisedPage:
    """Most pages read well as they lie. Any other is turned until it does."""
    best = _read(image, dpi, 0)
    words = [word for row in best.rows for word in row if len(word.text) > 3]
    is_sideways = 2 * sum(map(_is_sideways, words)) >= len(words)
    for quarters in (1, 3, 2) if is_sideways else (2, 1, 3):
        if best.confidence < _UPRIGHT_CONFIDENCE:
            best = max(best, _read(image, dpi, quarters), key=lambda reading: reading.confidence)
    return best


def _read(page: Image, dpi: int, quarters: int) -> RecognisedPage:
    image = numpy.rot90(page, -quarters).copy()
    grids = grids_in(image, dpi)
    pieces = take_cells(image, dpi, grids)
    [rows] = tesseract.read([image], dpi, tesseract.PAGE)
    strokes = {word: _stroke_thickness(word, image) for row in rows for word in row}
    tables: list[list[Row]] = [[] for _ in grids]
    for piece, own in zip(pieces, tesseract.read([piece.image for piece in pieces], dpi, tesseract.BLOCK), strict=True):
        tables[piece.grid] += [[word.moved(piece.left, piece.top) for word in row] for row in own]
        strokes |= {
            word.moved(piece.left, piece.top): _stroke_thickness(word, piece.image) for row in own for word in row
        }
    for table in filter(None, tables):
        top, right = table[0][0].top, max(row[-1].right for row in table)
        place = next((at for at, row in enumerate(rows) if row[0].top > top and row[0].left < right), len(rows))
        rows[place:place] = table
    return RecognisedPage(rows, strokes, [grid for grid in grids if grid.has_columns], dpi, quarters)


def _stroke_thickness(word: Word, image: Image) -> float:
    is_ink = image[word.top : word.bottom, word.left : word.right] < 128
    strokes = numpy.count_nonzero(is_ink[:, 1:] & ~is_ink[:, :-1]) + numpy.count_nonzero(is_ink[:, :1])
    return int(is_ink.sum()) / max(1, int(strokes))


def recognise(page: Page, drawing: Drawing, reading: RecognisedPage, size: float | None) -> Scan | None:
    """Give a page its lines, if it can be read with confidence. `size` is that of the document's other text."""
    if reading.confidence < _LEAST_CONFIDENCE:
        return None
    scale, (image, turn) = 72 / reading.dpi, turned(drawing.image, reading.quarters)
    size = size or round(_EM * scale * median(word.bottom - word.top for word in reading.strokes))
    to_page, angle, scanned = ~(drawing.matrix * turn), drawing.angle + 90 * reading.quarters, []
    page.lines, page.grids, page.height = [], reading.grids, scale * len(image)
    for part, baseline, is_bold in _parts(reading, _CELL_GAP * size / scale):
        offsets = accumulate((len(word.text) + 1 for word in part), initial=0)
        for word, offset in zip(part, offsets, strict=False):
            box = _stored_box(word, to_page, angle, scale)
            scanned.append(ScannedWord(len(page.lines), offset, word.text, box, word.confidence))
        text, style = " ".join(word.text for word in part), Style(size, is_bold, guessed=True)
        runs = [Run(text, style, Origin(len(page.lines), page=page.number))]
        page.lines.append(
            Line(text, scale * part[0].left, scale * part[-1].right, scale * baseline, style, runs, page.number)
        )
    return Scan(page.number, page.appearance, tuple(scanned), angle)


def _stored_box(word: Word, to_page: Any, angle: float, scale: float) -> Box:
    """It keeps its size, which a box around its skewed corners would not."""
    x, y = pymupdf.Point(word.left + word.right, word.top + word.bottom) / 2 * to_page
    width, height = scale * (word.right - word.left) / 2, scale * (word.bottom - word.top) / 2
    if round(angle / 90) % 2:
        width, height = height, width
    return x - width, y - height, x + width, y + height


def _parts(reading: RecognisedPage, widest_gap: float) -> Iterator[tuple[Row, float, bool]]:
    """Of each row, between its wide gaps and its changes of weight: with its baseline, and whether it is bold."""
    usual = median(reading.strokes.values())
    for row in reading.rows:
        baseline = median(word.bottom for word in row)
        # Single words mislead, so weight is judged over a word and its neighbours.
        near = (row[max(0, at - 1) : at + 2] for at in range(len(row)))
        weights = [median(reading.strokes[word] for word in words) > _BOLD * usual for words in near]
        cells = accumulate((word.left - before.right > widest_gap for before, word in pairwise(row)), initial=0)
        for (_, is_bold), group in groupby(zip(cells, weights, row, strict=True), lambda entry: entry[:2]):
            yield [word for *_, word in group], baseline, is_bold


def read_again(data: bytes, crops: Sequence[tuple[Scan, Box]]) -> list[str]:
    """The text in each of these boxes of an upright page, read alone and at another size."""
    with open_pdf(data) as file:

        @lru_cache(maxsize=2)
        def upright(number: int, angle: float) -> tuple[Image, Any]:
            page = file[number - 1]
            zoom = _zoom(page, _SECOND_DPI)
            image, matrix = drawn(page, pymupdf.Matrix(zoom, zoom).prerotate(angle - page.rotation))
            return image, pymupdf.Matrix(-angle) * matrix

        images = []
        for scan, box in crops:
            image, matrix = upright(scan.page, scan.angle)
            area = (pymupdf.Rect(box) * matrix).irect
            piece = image[max(0, area.y0) : area.y1, max(0, area.x0) : area.x1]
            images.append(on_paper(piece) if piece.size else numpy.full((BORDER, BORDER), 255, numpy.uint8))
    size = max(1, -(-len(images) // cores()))
    batches = [images[start : start + size] for start in range(0, len(images), size)]
    with ThreadPoolExecutor(cores()) as pool:
        found = pool.map(lambda batch: tesseract.read(batch, _SECOND_DPI, tesseract.BLOCK), batches)
        return ["\n".join(" ".join(word.text for word in row) for row in rows) for own in found for rows in own]
