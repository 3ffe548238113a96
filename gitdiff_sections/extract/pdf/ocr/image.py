"""Make the image of a scanned page fit for reading: level it, and cut out pieces as black text on white paper."""

from typing import Any

import numpy
import pymupdf
from scipy import ndimage

from gitdiff_sections.extract.pdf.ocr.tesseract import Image

BORDER = 16  # pixels of paper around a piece, without which Tesseract misses letters

_SKEW_DPI = 75
_GREATEST_SKEW, _SKEW_STEP = 5, 0.05  # degrees
_MOST_DOTS = 60_000  # of ink, by which the skew is judged
_PARTS = 4
_INK, _PALE_INK = 60, 18  # shades by which ink differs from its ground: as a rule, and at the least
_GRAIN = 3  # times the usual departure from the ground, up to which a shade is ground too
_SMALLEST_MARK = 1.4  # points along a side; a smaller dot that stands alone is a speck
_FRINGE = 2  # pixels beside a rule that it has greyed
_LONGEST_STROKE = 8  # such sides
_DENSE = 0.3  # the share of ink around a mark


def drawn(page: Any, matrix: Any) -> tuple[Image, Any]:
    """With the matrix that takes a point of the page as it is stored to its pixel."""
    pixmap = page.get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY, annots=False)
    image = numpy.frombuffer(pixmap.samples, numpy.uint8).reshape(pixmap.height, pixmap.width)
    return image, page.rotation_matrix * matrix * pymupdf.Matrix(1, 0, 0, 1, -pixmap.x, -pixmap.y)


def skew_of(page: Any, zoom: float) -> float:
    """In degrees, clockwise. When a page is level, its ink lies in the fewest rows or, if it is sideways, columns."""
    image, _ = drawn(page, pymupdf.Matrix(scale := min(zoom, _SKEW_DPI / 72), scale))
    is_ink = image < numpy.median(image) - _INK
    dots = numpy.nonzero(is_ink & ~ndimage.binary_erosion(is_ink))  # the inside of a dark box tells nothing
    chance = numpy.random.default_rng(0)
    chosen = chance.permutation(len(dots[0]))[:_MOST_DOTS]
    # Within its pixel a dot may lie anywhere. Otherwise the rows of pixels themselves would speak for no skew.
    ys, xs = (axis[chosen] + chance.random(len(chosen)) for axis in dots)

    def sharpness(angle: float) -> float:
        slope = numpy.tan(numpy.radians(angle))
        lines = (ys - slope * xs + image.shape[1], xs + slope * ys + image.shape[0])
        return max(map(_steepness, lines))

    steps = round(_GREATEST_SKEW / _SKEW_STEP)
    return max((step * _SKEW_STEP for step in sorted(range(-steps, steps + 1), key=abs)), key=sharpness)


def _steepness(places: Any) -> float:
    """How abruptly the ink sets in and ends. It is counted in parts of a pixel, of which none is favoured."""
    amounts = numpy.convolve(numpy.bincount((places * _PARTS).astype(int), minlength=1), numpy.ones(_PARTS))
    return float(numpy.square(amounts[_PARTS:] - amounts[:-_PARTS]).sum())


def turned(image: Image, quarters: int) -> tuple[Image, Any]:
    """Clockwise, with the matrix that takes each pixel to its new place."""
    turn = pymupdf.Matrix(90 * quarters)
    corner = (pymupdf.Rect(0, 0, *image.shape[::-1]) * turn).top_left
    return numpy.rot90(image, -quarters).copy(), turn * pymupdf.Matrix(1, 0, 0, 1, -corner.x, -corner.y)


def on_paper(piece: Image) -> Image:
    """With a border, and with its ground made white, even if that was shaded or darker than its text."""
    ground = float(numpy.median(piece))
    darkest, lightest = numpy.percentile(piece, (0.5, 99.5))
    depth = piece - ground if ground < 160 and lightest - ground > ground - darkest else ground - piece
    depth -= max(_PALE_INK / 2, _GRAIN * float(numpy.median(numpy.abs(depth))))
    shades = 255 - depth * 255 / max(float(depth.max()), _INK)
    return numpy.pad(shades.clip(0, 255).astype(numpy.uint8), BORDER, constant_values=255)


def inked_part(cell: Image, dpi: int) -> tuple[slice, slice] | None:
    """Its rows and columns, with a little room but without what is left of its rules. None if it has only specks."""
    side = max(2, round(_SMALLEST_MARK * dpi / 72))
    departure = numpy.abs(ndimage.uniform_filter(cell, 3) - numpy.median(cell))
    is_ink = departure > max(_PALE_INK, 1.5 * _GRAIN * float(numpy.median(departure)))
    inside = _between_rules(is_ink, side), _between_rules(is_ink.T, side)
    marks = ndimage.uniform_filter(is_ink[inside].astype(numpy.float32), 2 * side, mode="constant") > _DENSE
    if not marks.any():
        return None
    [found] = ndimage.find_objects(marks.astype(numpy.uint8))
    rows, columns = (
        slice(whole.start + max(0, own.start - 3 * side), min(whole.stop, whole.start + own.stop + 3 * side))
        for whole, own in zip(inside, found, strict=True)
    )
    return rows, columns


def _between_rules(is_ink: Any, side: int) -> slice:
    """The rows. One at the edge belongs to a rule if its ink runs on for longer than that of any letter."""

    def ruled(edge: Any) -> int:
        runs = ndimage.minimum_filter1d(
            edge[: side + 2], min(_LONGEST_STROKE * side, edge.shape[1] // 2 + 1), axis=1, mode="constant"
        )
        return int(max(numpy.flatnonzero(runs.any(axis=1)), default=0)) + _FRINGE

    start = ruled(is_ink)
    return slice(start, max(start, len(is_ink) - ruled(is_ink[::-1])))
