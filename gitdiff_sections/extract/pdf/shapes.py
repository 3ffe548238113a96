"""Take the paths of a page apart, and leave out those that only rule, frame or shade its text."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from gitdiff_sections.extract.colour_codes import colour_name
from gitdiff_sections.extract.visibility import Colour
from gitdiff_sections.model import Box
from gitdiff_sections.model.unread import LARGEST_MARK, overlap, union

_THICKEST_RULE = 3.5  # points
_LONGEST_DASH = 14
_SLANT = 0.5  # points each way, from which a line is neither level nor upright
_MOST_CORNERS = 10  # strokes of a frame
_PALE = 225  # of 255, the darkest part of a tint
_WIDEST_BAR = 9  # points, of one beside a paragraph


class Shape(NamedTuple):
    """One unbroken line, or a small path as a whole."""

    order: int  # of drawing
    box: Box
    items: list[Any]  # as PyMuPDF's `get_cdrawings` gives them
    fill: Colour | None
    stroke: Colour | None

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return right - left, bottom - top

    @property
    def is_square(self) -> bool:
        """All of its strokes are level or upright."""
        return all(item[0] == "re" or _is_straight(item) for item in self.items)

    @property
    def is_box(self) -> bool:
        """Its corners may be rounded, each in any number of curves."""
        sides = [item for item in self.items if item[0] != "c"]
        return self.is_square or (len(sides) > 1 and all(map(self._is_on_an_edge, sides)))

    def _is_on_an_edge(self, item: Any) -> bool:
        points = points_of(item)
        return any(all(abs(point[at % 2] - edge) < _SLANT for point in points) for at, edge in enumerate(self.box))

    @property
    def is_blank(self) -> bool:
        return all(_is_pale(colour) for colour in (self.fill, self.stroke) if colour)


def telling_shapes(paths: Sequence[Any], lines: Sequence[Box]) -> list[Shape]:
    """`lines` are those of the text. A blank shape is kept, since it may cover another."""
    rules, rest = list[Shape](), list[Shape]()
    for shape in (shape for path in paths for shape in _shapes_of(path)):
        shorter, longer = sorted(shape.size)
        if longer > _SLANT:
            (rules if shorter < _THICKEST_RULE and longer > _LONGEST_DASH else rest).append(shape)
    if not rest:
        return []
    frames = {id(own) for own in rest if max(own.size) > _LONGEST_DASH and _is_frame(own, lines)}
    grounds = [own for own in rest if id(own) in frames]
    # Where a long rule runs, across and down.
    ruled = [{round(own.box[axis]) + near for own in rules if own.size[axis] < _THICKEST_RULE for near in (-1, 0, 1)}
             for axis in (0, 1)]  # fmt: skip

    def is_layout(shape: Shape) -> bool:
        if min(shape.size) < _THICKEST_RULE and shape.is_square:  # a joint of a table's rules, or an underline
            is_joint = any(round(edge) in ruled[at % 2] for at, edge in enumerate(shape.box))
            return is_joint or any(overlap(shape.box, line, -1) for line in lines)
        if shape.is_box and shape.fill and not shape.stroke and _marks_text(shape, lines):
            return not shape.is_blank
        is_empty_cell = shape.is_square and max(shape.size) > LARGEST_MARK and _shares_ground(shape, grounds)
        return id(shape) in frames or (is_empty_cell and not shape.is_blank)

    return [own for own in rest if not is_layout(own)]


def _marks_text(shape: Shape, lines: Sequence[Box]) -> bool:
    """As a highlight does, or a bar beside a paragraph. Both grow with their text."""
    (left, top, right, bottom), (width, height) = shape.box, shape.size
    is_bar = width < _WIDEST_BAR and height > _LONGEST_DASH
    if not shape.is_square and width <= LARGEST_MARK:  # a tick box, which may reach into the line of its label
        return False
    reach = left, top, right + LARGEST_MARK * is_bar, bottom
    return any(overlap(reach, own, 1) for own in lines if own[1] < bottom and top < own[3])


def _shares_ground(shape: Shape, grounds: Sequence[Shape]) -> bool:
    """With text in its row, or with text that it touches. The same colour elsewhere may be that of a legend."""
    middle = (shape.box[1] + shape.box[3]) / 2
    return shape.fill is None or any(
        own.fill == shape.fill and (own.box[1] < middle < own.box[3] or overlap(own.box, shape.box, -_THICKEST_RULE))
        for own in grounds
    )


def _shapes_of(path: Any) -> Iterator[Shape]:
    fill = _on_paper(path.get("fill"), path.get("fill_opacity", 1))
    stroke = _on_paper(path.get("color"), path.get("stroke_opacity", 1))
    whole = Shape(path["seqno"], tuple(path["rect"]), path["items"], fill, stroke)
    if len(whole.items) == 1 or max(whole.size) <= LARGEST_MARK:
        yield whole
        return
    pieces: list[list[Any]] = []
    for item in whole.items:
        if pieces and item[0] in "lc" and pieces[-1][-1][0] in "lc" and pieces[-1][-1][-1] == item[1]:
            pieces[-1].append(item)
        else:
            pieces.append([item])
    for items in pieces:
        yield whole._replace(items=items, box=union((*point, *point) for item in items for point in points_of(item)))


def points_of(item: Any) -> Sequence[Any]:
    if item[0] == "re":
        return item[1][:2], item[1][2:]
    return list(item[1] if item[0] == "qu" else item[1:])


@cache
def _on_paper(parts: tuple[float, ...] | None, opacity: float) -> Colour | None:
    if not parts:
        return None
    red, green, blue = (round(255 * (1 - (1 - part) * opacity)) for part in [*parts, *parts, *parts][:3])
    return red, green, blue


@cache
def _is_pale(colour: Colour) -> bool:
    return min(colour) > _PALE or colour_name(colour) == "white"


def _is_straight(item: Any) -> bool:
    if item[0] == "c":
        return False
    first, second = points_of(item)[:2]
    return bool(min(abs(first[0] - second[0]), abs(first[1] - second[1])) < _SLANT)


def _is_frame(shape: Shape, lines: Sequence[Box]) -> bool:
    """Or a ground. A ring around a word, and a stroke through some, say something of them."""
    left, top, right, bottom = shape.box
    level = [own for own in lines if top < (own[1] + own[3]) / 2 < bottom]
    if shape.is_square and shape.fill:
        return any(own[0] < right and left < own[2] for own in level)
    is_ring = all(item[0] == "c" for item in shape.items) and bottom - top < 2 * LARGEST_MARK
    is_upright = all(item[0] in ("re", "c") or _is_straight(item) for item in shape.items)
    holds_a_line = any(left - 1 < own[0] and own[2] < right + 1 for own in level)
    is_plain = shape.is_box or len(shape.items) <= _MOST_CORNERS
    return holds_a_line and is_plain and (bool(shape.fill) or (is_upright and not is_ring))
