"""Find the ruled tables and the shaded boxes in the image of a level page, and cut out their cells.

Read as a whole, a form has its rules taken for letters, its rows run together, and its shaded ones skipped.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy
from scipy import ndimage

from gitdiff_sections.extract.pdf.ocr.image import BORDER, inked_part, on_paper
from gitdiff_sections.extract.pdf.ocr.tesseract import Image
from gitdiff_sections.extract.pdf.rules import Grid, Rule, grids_among

_DPI = 150  # at which edges are sought
_LONG = 100  # points; no word has so long an edge
_THICKEST = 6  # points
_MOST_EDGES = 6000  # more are a photograph
_UNREST = 1.4  # times that of the paper
_SHADED = 25  # shades by which a box is darker than the paper
_FULL = 0.8  # of the length of a rule
_INSET, _OUTSET = 0.5, 1.3  # points from the middle of a rule: to the text that may touch it, and clear of its ink


class _Search(NamedTuple):
    """The longer the stretch that is averaged, the fainter an edge can be told from the grain of the paper."""

    contrast: int  # in shades, between its two sides
    averaged: float  # in points, like the others
    shortest: float
    gap: float  # that a rule may have


_PLAIN, _FAINT = _Search(22, 1.5, 10.5, 3), _Search(6, 12, 24, 18)


class Piece(NamedTuple):
    """The text of a cell."""

    image: Image
    left: int  # where that image would lie in the page's
    top: int
    grid: int


def grids_in(image: Image, dpi: int) -> list[Grid]:
    """With the boxes and bands of one column."""
    step = max(1, round(dpi / _DPI))
    small = ndimage.uniform_filter(image, step)[::step, ::step].astype(numpy.float32)
    points = 72 * step / dpi
    across, down = list(_rules(small, points)), list(_rules(small.T, points))
    if len(across) + len(down) > _MOST_EDGES:
        return []
    # Words and large letters have straight edges too, but those do not run from one rule to another.
    while True:
        kept = list(_spanning(across, down)), list(_spanning(down, across))
        if kept == (across, down):
            return grids_among(across, down)
        across, down = kept


def _rules(image: Any, points: float) -> Iterator[Rule]:
    """The level ones, and the edges of shaded cells. `points` is the size of a pixel."""
    change = numpy.zeros_like(image)
    change[1:-1] = image[2:] - image[:-2]
    # Averaged along its length, a line of text would be an edge too. But unlike a rule, it changes along that length.
    unrest = ndimage.uniform_filter(numpy.abs(numpy.roll(image, 1, axis=1) - numpy.roll(image, -1, axis=1)), 7)
    is_text = ndimage.maximum_filter(unrest, 3) > 1 + _UNREST * numpy.median(unrest[::4, ::4])
    is_edge = _edges(change, points, _PLAIN) | _edges(numpy.where(is_text, 0, change), points, _FAINT)
    labels, _ = ndimage.label(is_edge)
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        lengths = (labels[rows, columns] == label).sum(axis=1)
        full = rows.start + numpy.flatnonzero(lengths >= _FULL * lengths.max())  # not those of words that touch it
        if (full[-1] - full[0]) * points <= _THICKEST:
            yield Rule(points * float(full.mean()), points * columns.start, points * columns.stop)


def _edges(change: Any, points: float, search: _Search) -> Any:
    averaged, shortest, gap = (round(length / points) | 1 for length in search[1:])
    smooth = ndimage.uniform_filter1d(change, averaged, axis=1)
    darker, lighter = (
        ndimage.grey_opening(side, (1, shortest)) for side in (smooth < -search.contrast, smooth > search.contrast)
    )
    return ndimage.grey_closing(ndimage.maximum_filter(darker | lighter, (3, 1)), (1, gap))


def _spanning(rules: list[Rule], others: list[Rule]) -> Iterator[Rule]:
    """Averaging made each a little longer than it is, so it is cut back to the rule at which it ends."""
    for rule in rules:
        met = sorted(other.at for other in others if other.reaches(rule.at) and rule.reaches(other.at))
        if met and (rule.end - rule.start >= _LONG or met[-1] - met[0] > _THICKEST):
            start = max(rule.start, met[0]) if met[0] - rule.start < _FAINT.averaged else rule.start
            end = min(rule.end, met[-1]) if rule.end - met[-1] < _FAINT.averaged else rule.end
            yield Rule(rule.at, start, end)


def take_cells(image: Image, dpi: int, grids: list[Grid]) -> list[Piece]:
    """Row by row. The tables are painted out of `image`, which leaves the text around them."""
    scale, paper, pieces = dpi / 72, numpy.median(image[::8, ::8]), []

    def area(left: float, top: float, right: float, bottom: float, inset: float) -> tuple[slice, slice]:
        rows, columns = (
            (round(scale * (a + inset)), round(scale * (b - inset))) for a, b in ((top, bottom), (left, right))
        )
        return slice(max(0, rows[0]), rows[1]), slice(max(0, columns[0]), columns[1])

    for number, grid in enumerate(grids):
        whole = area(grid.xs[0], grid.ys[0], grid.xs[-1], grid.ys[-1], -_OUTSET)
        if not grid.has_columns and not (image[whole].size and numpy.median(image[whole]) < paper - _SHADED):
            continue  # only a frame
        middles = ([(a + b) / 2 for a, b in pairwise(edges)] for edges in (grid.xs, grid.ys))
        for box in sorted({grid.box_around(x, y) for x, y in product(*middles)}):
            rows, columns = area(grid.xs[box.left], grid.ys[box.top], grid.xs[box.right], grid.ys[box.bottom], _INSET)
            cell = image[rows, columns]
            if cell.size and (part := inked_part(cell, dpi)):
                left, top = columns.start + part[1].start - BORDER, rows.start + part[0].start - BORDER
                pieces.append(Piece(on_paper(cell[part]), left, top, number))
                cell[:] = numpy.median(cell)  # where rules are missing, two cells may overlap
        image[whole] = paper
    return pieces
