"""What a page draws besides text, each drawing with its look and the words beside it."""

import marshal
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from zlib import crc32

from gitdiff_sections.extract.colour_codes import colour_name
from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.extract.pdf.pictures import is_only_a_mark
from gitdiff_sections.extract.pdf.rules import Grid
from gitdiff_sections.extract.pdf.shapes import Shape, points_of, telling_shapes
from gitdiff_sections.model import Box, Drawing
from gitdiff_sections.model.unread import LARGEST_MARK, overlap, union

_TOUCH = 0.5  # points between two shapes of one drawing
_SPACE = 0.6  # of their height, between two that stand in a row, as the letters of a logo or the dots of a rating do
_MOST_SHAPES = 2000  # on a page; more are a map or a bar code, and one drawing
_TALLEST = 72  # points, of what goes with the words beside it; a larger figure may stand anywhere
_NEXT_TO = 24  # points from its words
_LARGEST_BULLET = 8  # points a side
_LONGEST_HEADING = 40  # characters, over a column


def digest(value: Any) -> int:
    return crc32(marshal.dumps(value, 2))  # later versions mark the objects that are shared


def drawings_on(page: Page, graphics: Graphics) -> Iterator[Drawing]:
    lines = [own.box for own in page.line_boxes]
    paths = [path for path in graphics.paths if overlap(path["rect"], graphics.bounds, -_TOUCH)]
    for shapes in (own for cell in _by_cell(telling_shapes(paths, lines), page) for own in _touching(cell)):
        inked = [own for own in shapes if not own.is_blank]
        box = union(own.box for own in inked)
        colours = (colour_name(colour) for own in reversed(inked) for colour in (own.stroke, own.fill) if colour)
        colour = next(own for own in colours if own != "white")
        yield _placed(Drawing(_look(shapes, box, page), box, colour, is_bullet=_is_dot(shapes)), page)
    for box, picture in page.pictures:  # a tick says as much by where it stands as by how it looks
        is_small = is_only_a_mark(box) or max(box[2] - box[0], box[3] - box[1]) <= LARGEST_MARK
        if is_small and overlap(box, graphics.bounds):
            yield _placed(Drawing(digest(picture.name), box, "", is_bullet=box[2] - box[0] < _LARGEST_BULLET), page)


def _by_cell(shapes: Sequence[Shape], page: Page) -> Iterable[list[Shape]]:
    """The fills of two cells touch, but each speaks for itself. A blank shape may cover several."""
    cells: dict[object, list[Shape]] = defaultdict(list)
    for shape in shapes:
        if not shape.is_blank:
            grid = _grid_around(shape.box, page) if shape.is_square else None
            cells[grid and (grid, grid.box_around(*_middle(shape.box)))].append(shape)
    blanks = [own for own in shapes if own.is_blank]
    return ([*own, *blanks] for own in cells.values())


def _grid_around(box: Box, page: Page) -> Grid | None:
    """For what is as wide as the fill of a cell."""
    grids = (grid for grid in page.grids if grid.holds(*_middle(box)))
    return next(grids, None) if box[2] - box[0] > LARGEST_MARK else None


def _middle(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _touching(shapes: Sequence[Shape]) -> list[list[Shape]]:
    """A blank shape goes with each drawing that it is painted over."""
    inked = sorted((own for own in shapes if not own.is_blank), key=lambda own: own.box[1])
    if len(inked) > _MOST_SHAPES:
        return [inked]
    groups: list[tuple[Box, list[Shape]]] = []
    for shape in inked:
        left, top, right, bottom = shape.box
        space = _SPACE * min(bottom - top, LARGEST_MARK)
        near = [group for group in groups if overlap(group[0], (left - space, top, right + space, bottom), -_TOUCH)]
        groups = [group for group in groups if not any(group is own for own in near)] if near else groups
        groups.append((union([shape.box, *(box for box, _ in near)]), [shape, *(s for _, own in near for s in own)]))
    blanks = [own for own in shapes if own.is_blank and own.fill][-_MOST_SHAPES:]
    return [
        sorted([*own, *(s for s in blanks if s.order > own[0].order and overlap(s.box, box, 1))], key=lambda s: s.order)
        for box, own in groups
    ]


def _look(shapes: Sequence[Shape], box: Box, page: Page) -> int:
    """The same wherever it stands. A cell that is filled grows with its row."""
    left, top, _, _ = box
    if _grid_around(box, page) and all(own.is_square for own in shapes):
        return digest(shapes[-1].fill)
    outlines = [
        [(round(x - left, 1) + 0, round(y - top, 1) + 0) for item in own.items for x, y in points_of(item)]
        for own in shapes
    ]
    return digest([outlines, [(own.fill, own.stroke) for own in shapes]])


def _is_dot(shapes: Sequence[Shape]) -> bool:
    """One disc, ring, square or arrowhead."""
    first = shapes[0]
    is_plain = first.is_square or all(item[0] == "c" for item in first.items) or (first.fill and len(first.items) <= 4)
    is_alone = all(own.box == first.box for own in shapes)
    return bool(is_plain and is_alone and _LARGEST_BULLET > max(first.size) < 2 * min(first.size))


def _placed(drawing: Drawing, page: Page) -> Drawing:
    left, top, right, bottom = box = drawing.box
    middle, reach = (top + bottom) / 2, max(bottom - top, LARGEST_MARK / 2) / 2

    def gap(line: Box) -> float:
        """A mark stands before its words more often than after."""
        return max(0, line[0] - right, 2 * (left - line[2]))

    def distance(line: Box) -> tuple[bool, float, float]:
        return not line[1] - 1 < middle < line[3] + 1, gap(line), abs(middle - (line[1] + line[3]) / 2)

    lines = [own for own in page.line_boxes if own.line is not None]
    level = [own for own in lines if own.box[1] - reach < middle < own.box[3] + reach] if reach < _TALLEST / 2 else []
    above = [own for own in lines if own.box[1] < top]
    line = (
        min(level, key=lambda own: distance(own.box)) if level else max(above, key=lambda own: own.box[1], default=None)
    )
    is_next_to = bool(level and line and gap(line.box) < _NEXT_TO)
    grid = _grid_around(box, page)
    heading = _heading_over(box, reach, grid, page) if level and not is_next_to else ""
    return drawing._replace(
        line=line,
        is_beside=bool(level),
        is_next_to=is_next_to,
        is_bullet=drawing.is_bullet and is_next_to and line is not None and right <= line.box[0] + 1,
        is_over_text=any(overlap(own.box, box, LARGEST_MARK / 4) for own in lines),
        heading=heading if len(heading) <= _LONGEST_HEADING else "",
        column=bisect(grid.xs, _middle(box)[0]) if grid else 0,
    )


def _heading_over(box: Box, reach: float, grid: Grid | None, page: Page) -> str:
    """The first line in the column of a filled cell, or else the nearest line above."""
    above = sorted((own for own in page.lines if own.baseline < box[1]), key=lambda own: own.baseline)
    if grid:
        fitting = (own for own in above if grid.holds(own.left, own.baseline) and box[0] <= own.left < box[2])
    else:
        fitting = (own for own in reversed(above) if own.left - reach < _middle(box)[0] < own.right + reach)
    return next((own.text for own in fitting), "")
