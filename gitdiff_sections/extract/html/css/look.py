"""How an element's text looks, once its properties are resolved against those around it."""

from collections.abc import Mapping
from typing import NamedTuple

from gitdiff_sections.extract.html.css.box import Box
from gitdiff_sections.extract.html.css.properties import TYPE_SIZES, TYPE_STEPS
from gitdiff_sections.extract.html.css.values import (
    MEDIUM,
    SCREEN_WIDTH,
    Paint,
    Units,
    address,
    calls,
    length,
    paint,
    ratio,
)
from gitdiff_sections.extract.visibility import BLACK, SMALLEST_TYPE, WHITE, Colour, blends_in

_POINTS_A_PIXEL = 0.75
_FAINTEST = 0.06  # opacity
_FARTHEST_BEFORE, _FARTHEST_RIGHT = -0.7 * SCREEN_WIDTH, 2 * SCREEN_WIDTH  # pixels from the top left of the page
_PILED_UP = -0.4  # ems of letter spacing, at which each letter is printed over the last
_BLURRED = 0.25  # ems
_LEAST_RISE = 0.2  # ems
_RAISED_TYPE = 0.85  # of the type around it; smaller type at the top of a line reads as raised


class Look(NamedTuple):
    """Lengths are in pixels."""

    display: str = "block"
    is_gone: bool = False  # nothing inside it can be shown again
    is_hollow: bool = False  # its box is shown, but not what it holds
    is_invisible: bool = False
    is_struck: bool = False
    is_bold: bool = False
    is_italic: bool = False
    is_underlined: bool = False
    rise: int = 0  # 1 if it is raised, and -1 if it is lowered
    size: float = MEDIUM
    scale: float = 1
    letter_spacing: float = 0
    colour: Paint = Paint(BLACK)
    fill: str = "currentcolor"
    opacity: float = 1
    backgrounds: tuple[Colour, ...] = (
        WHITE,
    )  # several in a gradient; none in a picture, or if a linked sheet may set it
    is_placed: bool = False  # it lies in a box against which others are placed
    left: float = 0
    top: float = 0
    indent: float = 0
    list_style: str = "disc"

    @property
    def is_hidden(self) -> bool:
        """Whether its own text is."""
        is_tiny = self.size * self.scale * _POINTS_A_PIXEL < SMALLEST_TYPE
        is_faint = self.ink.alpha < _FAINTEST or (
            bool(self.backgrounds) and all(map(self.fades_into, self.backgrounds))
        )
        is_illegible = is_tiny or is_faint or self.letter_spacing <= _PILED_UP * self.size
        return self.is_box_hidden or self.is_hollow or is_illegible or _is_off_page(self.left + self.indent, 0)

    @property
    def is_box_hidden(self) -> bool:
        """Whether a picture in its place would be."""
        is_faint = min(self.opacity, self.scale) < _FAINTEST
        return self.is_gone or self.is_invisible or is_faint or _is_off_page(self.left, self.top)

    @property
    def ink(self) -> Paint:
        colour, alpha = paint(self.fill, self.colour) or self.colour
        return Paint(colour, alpha * self.opacity)

    def fades_into(self, background: Colour) -> bool:
        return blends_in(self.ink.over(background), background)


def _is_off_page(left: float, top: float) -> bool:
    return min(left, top) <= _FARTHEST_BEFORE or left >= _FARTHEST_RIGHT


def look_of(values: Mapping[str, str], outer: Look, rem: float) -> tuple[Look, Box]:
    size = _size(values.get("font-size", "1em"), outer.size, rem)
    display = values.get("display", "inline")
    is_taken_out = values.get("position") in ("absolute", "fixed") or values.get("float", "none") != "none"
    is_item = outer.display.endswith(("flex", "grid"))
    box = Box(values, Units(size, rem), display in ("inline", "contents") and not is_taken_out and not is_item)
    colour = paint(values.get("color", "currentcolor"), outer.colour) or outer.colour
    lines, weight = values.get("text-decoration-line", "").split(), values.get("font-weight")
    is_removed = display in ("none", "table-column", "table-column-group")
    look = Look(
        display=display,
        is_gone=outer.is_gone or outer.is_hollow or is_removed or box.is_shut or box.is_off_screen(outer.is_placed),
        is_placed=outer.is_placed or values.get("position", "static") != "static" or "transform" in values,
        is_hollow=values.get("content-visibility") == "hidden",
        is_invisible=values["visibility"] != "visible" if "visibility" in values else outer.is_invisible,
        is_struck=outer.is_struck or "line-through" in lines,
        is_bold=weight.startswith("bold") or (ratio(weight) or 0) >= 600 if weight else outer.is_bold,
        is_italic=values["font-style"] != "normal" if "font-style" in values else outer.is_italic,
        is_underlined=outer.is_underlined or "underline" in lines,
        rise=_rise(values, box, size, outer) or outer.rise,
        size=size,
        scale=outer.scale * box.transform.scale * (ratio(values.get("zoom", "1")) or 1),
        letter_spacing=box.length("letter-spacing", size) or 0 if "letter-spacing" in values else outer.letter_spacing,
        colour=colour,
        fill=values.get("-webkit-text-fill-color", outer.fill),
        opacity=outer.opacity * _opacity(values, size),
        backgrounds=_backgrounds(values, colour, outer.backgrounds),
        left=outer.left + box.left,
        top=outer.top + box.top,
        indent=_indent(values, box, outer),
        list_style=values.get("list-style-type", outer.list_style),
    )
    return _painted_from_behind(look, outer) if _clips_ground_to_text(values) else look, box


def _size(value: str, outer: float, rem: float) -> float:
    if value in TYPE_STEPS:
        return outer * TYPE_STEPS[value]
    return TYPE_SIZES.get(value) or max(0, length(value, Units(outer, rem, outer)) or 0)


def _rise(values: Mapping[str, str], box: Box, size: float, outer: Look) -> int:
    if not values.get("display", "inline").startswith("inline") or box.is_lifted:
        return 0
    keywords = {values.get("vertical-align"), values.get("font-variant-position"), values.get("font-variant")}
    features = values.get("font-feature-settings", "")
    is_at_top = size < _RAISED_TYPE * outer.size and not keywords.isdisjoint(("top", "text-top"))
    height = (box.length("vertical-align", size) or 0) - box.offset("top", "bottom", 0) - box.transform.top
    if "super" in keywords or "sups" in features or is_at_top or height > _LEAST_RISE * size:
        return 1
    return -1 if "sub" in keywords or "subs" in features or height < -_LEAST_RISE * size else 0


def _indent(values: Mapping[str, str], box: Box, outer: Look) -> float:
    if "text-indent" not in values or box.is_inline:
        return outer.indent
    indent = box.length("text-indent") or 0
    is_pushed_out = box.overflow and indent >= min(SCREEN_WIDTH, box.extent("width"))
    return 2 * _FARTHEST_RIGHT if is_pushed_out and values.get("white-space") == "nowrap" else indent


def _opacity(values: Mapping[str, str], size: float) -> float:
    filters = [(name, arguments[0]) for name, arguments in calls(values.get("filter", "")) if arguments]
    if any(name == "blur" and (length(radius, Units(size)) or 0) >= _BLURRED * size for name, radius in filters):
        return 0
    opacity = 1.0
    for factor in map(ratio, (values.get("opacity", "1"), *(own for name, own in filters if name == "opacity"))):
        opacity *= 1 if factor is None else min(max(factor, 0), 1)
    return opacity


def _backgrounds(values: Mapping[str, str], current: Paint, outer: tuple[Colour, ...]) -> tuple[Colour, ...]:
    picture = values.get("background-image", "none")
    if address(picture):
        return ()
    coats = [[values.get("background-color", "transparent")], *(stops for _, stops in calls(picture))]
    backgrounds = outer
    for coat in coats:
        if paints := [own for own in (paint(stop.lower(), current) for stop in coat) if own]:
            is_opaque = all(own.alpha == 1 for own in paints)
            backgrounds = tuple(
                sorted({own.over(under) for own in paints for under in ((WHITE,) if is_opaque else backgrounds)})
            )
    return backgrounds[:: 1 + len(backgrounds) // 16]  # gradients over gradients multiply


def _clips_ground_to_text(values: Mapping[str, str]) -> bool:
    return "text" in (values.get("background-clip"), values.get("-webkit-background-clip"))


def _painted_from_behind(look: Look, outer: Look) -> Look:
    """Its background shows through its letters, and nowhere else."""
    if look.ink.alpha >= _FAINTEST:
        return look._replace(backgrounds=outer.backgrounds)
    return look._replace(
        colour=Paint(min(look.backgrounds, default=BLACK)), fill="currentcolor", backgrounds=outer.backgrounds
    )
