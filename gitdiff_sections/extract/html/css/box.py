"""What an element's box does to all that it holds: how far it moves it, how much it shrinks it, whether it clips it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from gitdiff_sections.extract.html.css.properties import SIDES
from gitdiff_sections.extract.html.css.values import SCREEN_HEIGHT, SCREEN_WIDTH, Units, calls, length, ratio, words

_NARROWEST = 7  # pixels; no letter can be read through a smaller opening
_PARAGRAPH = 100  # pixels; the height of a box that gives none
_SCREEN = (SCREEN_HEIGHT, SCREEN_WIDTH)


class Transform(NamedTuple):
    scale: float = 1  # in the direction in which it shrinks most
    left: float = 0
    top: float = 0
    is_upright: bool = True  # it is neither turned nor mirrored


class Box:
    def __init__(self, values: Mapping[str, str], units: Units, is_inline: bool) -> None:
        """Text in a line takes no size, and cannot be transformed."""
        self._values, self._units, self.is_inline = values, units, is_inline
        self.is_lifted = values.get("position") in ("absolute", "fixed")
        self.transform = Transform() if is_inline else self._transform()

    def length(self, name: str, whole: float | None = None) -> float | None:
        units = self._units if whole is None else self._units._replace(whole=whole)
        return length(self._values[name], units) if name in self._values else None

    def offset(self, side: str, opposite: str, whole: float | None = None) -> float:
        if self._values.get("position") not in ("relative", "absolute", "fixed"):
            return 0
        own = self.length(side, whole)
        # `right: 100%` sets a number beside its clause, and does not take it off the page.
        return own if own is not None else -(self.length(opposite, whole=0) or 0)

    @property
    def left(self) -> float:
        # Columns are floated back across the page by negative margins.
        margin = self.length("margin-left", whole=0 if "float" in self._values else None)
        return self.offset("left", "right") + (margin or 0) + (self.length("padding-left") or 0) + self.transform.left

    @property
    def top(self) -> float:
        margin = 0 if self.is_inline else self.length("margin-top") or 0
        return self.offset("top", "bottom", SCREEN_HEIGHT) + margin + self.transform.top

    @property
    def overflow(self) -> set[str]:
        """How it treats what does not fit. Empty if that is shown."""
        if self.is_inline or self._values.get("display") in ("table-cell", "table-row", "table"):
            return set()
        is_contained = not {"paint", "strict", "content"}.isdisjoint(self._values.get("contain", "").split())
        ways = {self._values.get(f"overflow-{axis}", "clip" if is_contained else "visible") for axis in "xy"}
        return ways - {"visible"}

    def extent(self, dimension: str) -> float:
        """The most that its width or its height can be, with the padding through which its content shows."""
        own = self._limit(dimension)
        if dimension == "height" and own == math.inf:
            is_unsized = not {"size", "strict"}.isdisjoint(self._values.get("contain", "").split())
            own = 0 if is_unsized or self.length("line-height") == 0 else own
        most = min(own, self._limit(f"max-{dimension}"))
        padding = self.length("padding-right" if dimension == "width" else "padding-bottom")
        return max(most, self.length(f"min-{dimension}") or 0) + (padding or 0)

    def _limit(self, name: str) -> float:
        limit = self.length(name)
        return math.inf if limit is None else limit

    @property
    def is_shut(self) -> bool:
        """Whether it is clipped so far that nothing in it can be read."""
        if self.overflow and min(self.extent("width"), self.extent("height")) < _NARROWEST:
            return True
        shapes = [*calls(self._values.get("clip-path", "")), *calls(self._values.get("clip", "") * self.is_lifted)]
        return any(self._is_empty(shape, arguments) for shape, arguments in shapes)

    def is_off_screen(self, is_in_placed_box: bool) -> bool:
        """Where it is placed against the screen or the page itself, a far smaller offset takes it out of sight."""
        is_fixed = self._values.get("position") == "fixed"
        if not self.is_lifted or (is_in_placed_box and not is_fixed):
            return False
        width, height = self.length("width") or SCREEN_WIDTH, self.length("height", SCREEN_HEIGHT) or _PARAGRAPH
        top, right, bottom, left = (self.length(side, whole) for side, whole in zip(SIDES, _SCREEN * 2, strict=True))
        # A page scrolls to what lies below it or to its right, but a fixed box does not move with it.
        return _is_outside(top, bottom, height, SCREEN_HEIGHT, is_fixed) or _is_outside(
            left, right, width, SCREEN_WIDTH, is_fixed
        )

    def _is_empty(self, shape: str, arguments: list[str]) -> bool:
        whole = self._units.whole
        sizes = [size for size in (length(argument, self._units) for argument in arguments) if size is not None]
        match shape, sizes:
            case "rect", [top, right, bottom, left]:
                return min(bottom - top, right - left) < _NARROWEST
            case "inset", [_, *_] if "round" not in arguments:
                top, right, bottom, left = [*sizes, sizes[1]] if len(sizes) == 3 else (sizes * 4)[:4]
                return whole - max(top + bottom, left + right) < _NARROWEST
            case "xywh", [_, _, width, height]:
                return min(width, height) < _NARROWEST
            case "circle" | "ellipse", [radius, *_] if arguments[0] != "at":
                return 2 * radius < _NARROWEST
            case "polygon", [_, _, *_]:
                return min(max(axis) - min(axis) for axis in (sizes[::2], sizes[1::2])) < _NARROWEST
        return False

    def _transform(self) -> Transform:
        steps = [(name, words(self._values[name])) for name in ("translate", "rotate", "scale") if name in self._values]
        whole = Transform()
        for name, arguments in (*steps, *calls(self._values.get("transform", ""))):
            step = self._step(name, arguments) if arguments != ["none"] else Transform()
            is_upright = whole.is_upright and step.is_upright
            whole = Transform(whole.scale * step.scale, whole.left + step.left, whole.top + step.top, is_upright)
        return whole

    def _step(self, name: str, arguments: list[str]) -> Transform:
        sizes = [length(argument, self._units) or 0 for argument in arguments]
        match name.removesuffix("3d"), sizes:
            case "translate" | "translatex", [left, *rest]:
                return Transform(left=left, top=self._height(arguments[1]) if rest else 0)
            case "translatey", [_]:
                return Transform(top=self._height(arguments[0]))
            case "scale" | "scalex" | "scaley", [_, *_]:
                factors = [ratio(argument) or 0 for argument in arguments[:2]]
                return Transform(min(map(abs, factors)), is_upright=min(factors) >= 0)
            case "rotatex" | "rotatey", [angle]:
                return Transform(abs(math.cos(math.radians(angle))), is_upright=not angle)
            case "matrix", [a, b, c, d, left, top]:
                return Transform(min(math.hypot(a, b), math.hypot(c, d)), left, top, min(a, d) > 0 and not b and not c)
        return Transform(is_upright=not any(sizes))

    def _height(self, value: str) -> float:
        """A percentage is of its own height, which is taken for that of a line."""
        return length(value, self._units._replace(whole=self._units.em)) or 0


def _is_outside(start: float | None, end: float | None, size: float, screen: float, is_fixed: bool) -> bool:
    if start is None:
        start = 0 if end is None else screen - end - size
    return start + size <= 0 or (is_fixed and start >= screen)
