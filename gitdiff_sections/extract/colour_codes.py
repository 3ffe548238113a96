"""Colours that stand in for words: the fill of an empty cell, or the dot of a traffic light."""

import colorsys
import re
from collections.abc import Collection, Iterator

from gitdiff_sections.extract.visibility import Colour
from gitdiff_sections.model import Origin, Trace

# The angle at which each ends.
_HUES = {15: "red", 45: "orange", 70: "yellow", 170: "green", 260: "blue", 335: "purple", 360: "red"}
_TINGE = 12  # of 255: how far from grey a colour starts
_DARK, _PALE_GREY = 80, 180
_SHADE = 8  # of 255, to a point of a trace's position: programs round the tints of a theme differently
_MARK = re.compile(r"\s*(?:[•●⬤■◼⬛◆▲★]\s*)+")


def colour_name(colour: Colour) -> str:
    """A pale grey passes for white."""
    if max(colour) - min(colour) < _TINGE:
        return "black" if max(colour) < _DARK else "white" if min(colour) > _PALE_GREY else "grey"
    hue = 360 * colorsys.rgb_to_hsv(*colour)[0]
    return next(name for limit, name in _HUES.items() if hue <= limit)


def is_mark(text: str) -> bool:
    """Shapes that say nothing but by their number and their colour, unlike a tick."""
    return bool(_MARK.fullmatch(text))


def hue_of_mark(ink: Colour) -> str:
    """Empty for the black or grey of ordinary text."""
    return name if (name := colour_name(ink)) in _HUES.values() else ""


def filled_cell(fill: Colour | None, row: Collection[Colour | None], column: int, origin: Origin) -> Iterator[Trace]:
    """For a cell without words. `row` has the fills of those beside it that have some: a shaded row says nothing."""
    if fill and fill not in row and colour_name(fill) != "white":
        shade = tuple(part / _SHADE for part in fill)
        yield Trace("a filled cell", f"{colour_name(fill)}, column {column + 1}", origin, shade, is_blank=True)
