"""Draw two pages and find where they look different."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from gitdiff_sections.extract.pdf.file import open_pdf, unrotated
from gitdiff_sections.extract.pdf.filtering import filter_page
from gitdiff_sections.extract.pdf.objects import Digests
from gitdiff_sections.model import Box
from gitdiff_sections.model.unread import LARGEST_MARK

_ZOOM = 2  # pixels a point; with fewer, the tolerance below would hide a changed digit
_MOST_PIXELS = 2400  # along a side
_MARGIN = 1  # points around a box that is left out
_PAPER = 255
_CHUNK = 1 << 16  # bytes
_THUMBNAILS = 32, 256  # pixels a side, of a mark and of a figure
_THINNEST_LINE = 1  # pixel
_THICKEST_RULE = 1.6  # points


class PagePair(NamedTuple):
    old: int
    new: int
    explained: Sequence[Box]  # by edits
    lines: Sequence[Box]  # that both have


def differences(old: bytes, new: bytes, pairs: Sequence[PagePair]) -> Iterator[tuple[PagePair, Box]]:
    """For each pair that differs, a box around the topmost difference."""
    with open_pdf(old) as before, open_pdf(new) as after:
        digests = Digests(before), Digests(after)
        has_layers = bool(after.get_ocgs())
        for pair in pairs:
            pages = before[pair.old - 1], after[pair.new - 1]
            may_be_copy = has_layers or not pair.explained  # a layer's switch stands outside the page
            if may_be_copy and digests[0].of_page(pages[0].xref) == digests[1].of_page(pages[1].xref):
                continue
            with unrotated(pages[0]), unrotated(pages[1]):
                if box := _difference(pages, pair):
                    yield pair, box


def _difference(pages: Sequence[Any], pair: PagePair) -> Box | None:
    area = pages[0].rect & pages[1].rect
    zoom = min(_ZOOM, _MOST_PIXELS / max(area.width, area.height, 1))
    matrix = pymupdf.Matrix(zoom, zoom)
    with _hairlines_in_full():
        drawn = [page.get_pixmap(matrix=matrix, clip=area, colorspace=pymupdf.csGRAY) for page in pages]

    def are_equal_without(boxes: Sequence[Box]) -> bool:
        for box in boxes:
            pixels = mupdf.FzRect(*_with_margin(box)).fz_transform_rect(mupdf.fz_scale(zoom, zoom)).fz_round_rect()
            for image in drawn:  # PyMuPDF would do it a pixel at a time, in Python
                mupdf.fz_clear_pixmap_rect_with_value(image.this, _PAPER, pixels)
        return _are_equal(drawn[0].samples_mv, drawn[1].samples_mv)

    if are_equal_without(pair.explained):
        return None
    paths = [page.get_cdrawings() for page in pages]
    underlines = [box for own in paths for box in _underlines(own, pair.lines)]
    if are_equal_without(underlines + (_shifted_rules(paths) if pair.explained else [])):
        return None
    from gitdiff_sections.extract.pixels import first_difference, pixels_of  # loads NumPy

    spot = first_difference(*map(pixels_of, drawn))
    return spot and (spot[0] / zoom, spot[1] / zoom, spot[2] / zoom, spot[3] / zoom)


def _with_margin(box: Box) -> Box:
    left, top, right, bottom = box
    return left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN


def _are_equal(old: memoryview, new: memoryview) -> bool:
    """Python compares two views a byte at a time, and copying them whole costs as much as drawing them."""
    return all(bytes(old[at : at + _CHUNK]) == bytes(new[at : at + _CHUNK]) for at in range(0, len(old), _CHUNK))


@contextmanager
def _hairlines_in_full() -> Iterator[None]:
    """As a screen or a printer shows them. True to scale, the cross in a check box would be too pale to count."""
    usual = pymupdf.TOOLS.show_aa_level()["graphics_min_line_width"]
    pymupdf.TOOLS.set_graphics_min_line_width(_THINNEST_LINE)
    try:
        yield
    finally:
        pymupdf.TOOLS.set_graphics_min_line_width(usual)


def _shifted_rules(paths: Sequence[Any]) -> list[Box]:
    """An edit in one cell moves the borders and the shading of others."""

    def is_ruling(path: Any) -> bool:
        box = pymupdf.Rect(path["rect"])
        is_square = all(
            i[0] == "re" or (i[0] == "l" and (i[1][0] == i[2][0] or i[1][1] == i[2][1])) for i in path["items"]
        )
        return is_square and (max(box.width, box.height) > LARGEST_MARK or min(box.width, box.height) < _THICKEST_RULE)

    before, after = ({path["rect"] for path in own if is_ruling(path)} for own in paths)
    shifted = before ^ after
    thin = [box for box in shifted if min(box[2] - box[0], box[3] - box[1]) < _THICKEST_RULE]
    return list(shifted) if len(before) == len(after) else thin


def _underlines(paths: Sequence[Any], lines: Sequence[Box]) -> Iterator[Box]:
    """They are emphasis."""
    for left, top, right, bottom in (path["rect"] for path in paths):
        if bottom - top < _THICKEST_RULE and any(
            line[0] - 1 < left and right < line[2] + 1 and line[3] - (line[3] - line[1]) / 4 < top < line[3] + 1
            for line in lines
        ):
            yield left, top, right, bottom


class Artwork:
    """The pages of a file without their text, which this takes off them for good."""

    def __init__(self, file: Any) -> None:
        self._file = file
        self._pages: dict[int, Any] = {}

    def thumbnail(self, number: int, box: Box) -> Any:
        from gitdiff_sections.extract.pixels import pixels_of  # loads NumPy

        if number not in self._pages:
            with unrotated(page := self._file[number - 1]):
                filter_page(page, None)
                self._pages[number] = page.get_displaylist()
        area = pymupdf.Rect(_with_margin(box))
        side = _THUMBNAILS[max(area.width, area.height) > 2 * LARGEST_MARK]
        matrix = pymupdf.Matrix(1, 0, 0, 1, -area.x0, -area.y0) * pymupdf.Matrix(side / area.width, side / area.height)
        with _hairlines_in_full():
            return pixels_of(self._pages[number].get_pixmap(matrix=matrix, clip=area, alpha=False))[:side, :side]
