"""The harmless range of each property. Outside it, and for any property that is not here, a style is noticed."""

import re
from collections.abc import Callable, Iterator

from gitdiff_sections.extract.html.css.box import Box
from gitdiff_sections.extract.html.css.look import Look
from gitdiff_sections.extract.html.css.properties import Properties
from gitdiff_sections.extract.html.css.values import SCREEN_HEIGHT, SCREEN_WIDTH, Units, calls, length, ratio, words

_PREFIX = re.compile(r"^-[a-z]+-")
_MARGIN = 100  # pixels that most pages leave free at their left
_WIDEST_STROKE = 40  # pixels; a wider border or shadow could cover a line
_LARGEST_TYPE = 200  # pixels
_LOWEST_LINE = 0.7  # ems; lower lines run into each other
_NUDGE = 0.6  # ems by which a box may be moved without covering its neighbour
_SYMBOL_FONTS = re.compile(r"^\W*(symbol|[\w ]*(dings|dingbats|barcode|redacted|blank))")

Range = Callable[[str, str, Look, Box], bool]


def _any(name: str, value: str, look: Look, box: Box) -> bool:
    return True


def _only(*keywords: str) -> Range:
    return lambda name, value, look, box: value in keywords


def _without(pattern: str | re.Pattern[str]) -> Range:
    return lambda name, value, look, box: not re.search(pattern, value)


def _within(least: float, most: float) -> Range:
    """Each of its lengths, from `least` ems to `most` pixels."""

    def is_within(name: str, value: str, look: Look, box: Box) -> bool:
        sizes = (length(word, Units(look.size, whole=look.size)) for word in words(value))
        return all(least * look.size <= size <= most for size in sizes if size is not None)

    return is_within


def _is_apart(name: str, look: Look, box: Box) -> bool:
    """From the words beside it in its line."""
    return -_NUDGE * look.size <= (box.length(name) or 0) <= SCREEN_WIDTH


def _stays_on_page(name: str, value: str, look: Look, box: Box) -> bool:
    if box.is_inline and not _is_apart(name, look, box):
        return False
    return look.left + min(0, look.indent) >= -_MARGIN and look.left + look.indent <= 0.7 * SCREEN_WIDTH


def _is_nudge(name: str, value: str, look: Look, box: Box) -> bool:
    offsets = box.offset("left", "right"), box.offset("top", "bottom")
    is_near = max(map(abs, offsets)) <= _NUDGE * look.size
    return (is_near and not box.is_lifted) or value == "auto"


def _keeps_lines_apart(name: str, value: str, look: Look, box: Box) -> bool:
    height = box.length(name, whole=look.size)
    if height is None or box.is_inline:
        return True
    is_factor = value[-1].isdigit()
    return _LOWEST_LINE * look.size <= height * (look.size if is_factor else 1) <= SCREEN_HEIGHT


def _leaves_room(name: str, value: str, look: Look, box: Box) -> bool:
    """A size cuts nothing off, and does not let the text run out over what follows."""
    dimension = name.removeprefix("max-")
    if box.is_inline or box.length(name) is None or look.display.startswith("table"):
        return True
    if not box.overflow.isdisjoint(("hidden", "clip")):
        return box.extent(dimension) >= SCREEN_WIDTH / 4 if dimension == "width" else value == "100%"
    return box.extent(dimension) >= _LOWEST_LINE * look.size or (dimension == "width" and not box.overflow)


def _cuts_no_line(name: str, value: str, look: Look, box: Box) -> bool:
    return value not in ("nowrap", "pre") or box.overflow.isdisjoint(("hidden", "clip"))


def _is_slight(name: str, value: str, look: Look, box: Box) -> bool:
    scale, left, top, is_upright = box.transform
    return is_upright and 0.5 <= scale <= 2 and max(abs(left), abs(top)) <= _NUDGE * look.size


def _only_fades(name: str, value: str, look: Look, box: Box) -> bool:
    return (
        all(function in ("opacity", "drop-shadow", "grayscale") for function, _ in calls(value)) and "url" not in value
    )


_RANGES: dict[str, Range] = {
    # These are read into the `Look`, or as the numbers of clauses.
    "display|visibility|opacity|color|text-fill-color|background(-.*)?|text-decoration-line|content-visibility": _any,
    "vertical-align|list-style-(type|position)|counter-(reset|increment|set)|overflow(-.*)?|contain": _any,
    "font-size": lambda name, value, look, box: look.size <= _LARGEST_TYPE,
    "font-family": _without(_SYMBOL_FONTS),
    "font-size-adjust|list-style-image|text-transform|animation(-name)?|clip-path|mask(-image)?": _only("none"),
    "font-.*|osx-font-smoothing|text-(align.*|rendering|size-adjust|justify|wrap.*|autospace|underline.*)": _any,
    "text-decoration-(color|style|skip.*)|text-overflow|word-(break|wrap)|line-break|hyphens|tab-.*|quotes": _any,
    "letter-spacing|word-spacing": _within(-0.15, _WIDEST_STROKE),
    "line-height": _keeps_lines_apart,
    "white-space": _cuts_no_line,
    "(border|outline)(-.*)?-radius|border-(collapse|spacing)": _any,
    "(border|outline|column-rule)(?!-image)(-.*)?|(box|text)-shadow": _within(-2, _WIDEST_STROKE),
    "text-decoration-thickness|text-stroke(-.*)?": _within(0, 4),
    "margin-left|padding-left|text-indent": _stays_on_page,
    "(margin|padding)-(top|bottom)|margin-(start|end|before|after)|padding-start": _within(-1, SCREEN_HEIGHT),
    "(margin|padding)-right": lambda name, value, look, box: not box.is_inline or _is_apart(name, look, box),
    "(grid-)?(row-|column-)?gap|min-(width|height)": _within(0, 2 * SCREEN_WIDTH),
    "(max-)?(width|height)": _leaves_room,
    "position": _only("static", "relative", "sticky"),
    "top|right|bottom|left": _is_nudge,
    "z-index": _without("^-"),
    "transform|translate|rotate|scale": _is_slight,
    "zoom": lambda name, value, look, box: 0.5 <= (ratio(value) or 1) <= 4,
    "filter": _only_fades,
    "clip": _only("auto"),
    "content": _only("normal", "none"),
    "direction|unicode-bidi": _without("override"),
    "order": _only("0"),
    "flex(-.*)?": _without("reverse"),
    "grid(-template.*|-auto.*)?": _without(r"(?<![\w.(])0(fr|px)?(?![\w.])"),
    "grid-(column|row)(-.*)?|(align|justify|place)-.*|float|clear|columns|column-.*|box-sizing|table-layout": _any,
    "caption-side|empty-cells|object-fit|aspect-ratio|resize|(page|break)(-.*)?|orphans|widows|size": _any,
    "transition(-.*)?|animation-.*|transform-origin|will-change|(over)?scroll.*|cursor|user-select|appearance": _any,
    "color-scheme|(accent|caret|tap-highlight)-color|(print-)?color-adjust|touch-action|pointer-events": _any,
    "mso-.*|so-language|layout-grid.*|punctuation-wrap|panose-1": _any,  # of word processors; browsers know none
}
_PATTERNS = [(re.compile(names), is_harmless) for names, is_harmless in _RANGES.items()]


def beyond_layout(properties: Properties, look: Look, box: Box) -> Iterator[tuple[str, str]]:
    yield from properties.passed_over.items()
    for name, value in properties.values.items():
        bare = _PREFIX.sub("", name)
        is_harmless = next((test for names, test in _PATTERNS if names.fullmatch(bare)), None)
        if not (is_harmless and is_harmless(name, value, look, box)):
            yield name, value
