"""What browsers make of an element's name and its old attributes, before any style sheet."""

import re
from collections.abc import Iterator

from lxml import etree

from gitdiff_sections.extract.html.css.sheets import Declaration, declarations_in

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure "  # noqa: SIM905
    "footer form h1 h2 h3 h4 h5 h6 header hr html legend li main menu nav ol p pre section summary table td th tr "
    "ul".split()
)
_SHEET = {
    " ".join(BLOCKS): "display: block",
    "li": "display: list-item",
    "table": "display: table",
    "tr thead tbody tfoot": "display: table-row",
    "td th": "display: table-cell",
    "img svg button input select textarea": "display: inline-block",
    "datalist noembed noframes rp desc metadata defs symbol": "display: none",
    "template noscript": "display: none !important",
    # What these hold is for browsers that cannot show them.
    "iframe object video audio canvas progress meter": "content-visibility: hidden",
    "b strong": "font-weight: bold",
    "i em": "font-style: italic",
    "u": "text-decoration: underline",
    "del s strike": "text-decoration: line-through",
    "sup": "vertical-align: super",
    "sub": "vertical-align: sub",
    "small sub sup": "font-size: smaller",
    "big": "font-size: larger",
    "mark": "background: yellow; color: black",
    "button": "background: #efefef; color: black",
    "ol": "list-style-type: decimal",
    "ul menu": "list-style-type: disc",
}
_BY_TAG = {
    tag: declarations_in("; ".join(style for tags, style in _SHEET.items() if tag in tags.split()))
    for tag in " ".join(_SHEET).split()
}
_LIST_TYPES = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_BARE_COLOUR = re.compile(r"^(?=[0-9a-f]{6}$)", re.I)  # old pages leave out the "#"


def defaults_of(element: etree._Element) -> tuple[Declaration, ...]:
    own = _BY_TAG.get(str(element.tag), ())
    if element.tag == "dialog" and "open" not in element.attrib:
        own = (Declaration("display", "none"),)
    return (*own, *(Declaration(*hint) for hint in _hints(element))) if element.attrib else own


def _hints(element: etree._Element) -> Iterator[tuple[str, str]]:
    for name, value in element.items():
        match element.tag, name:
            case (_, "hidden" | "popover"):
                yield "display", "none"
            case ("input", "type") if value.lower() == "hidden":
                yield "display", "none"
            case ("a", "href"):
                yield "color", "blue"
            case ("font", "color") | ("body", "text"):
                yield "color", _BARE_COLOUR.sub("#", value.strip())
            case ("font", "face"):
                yield "font-family", value
            case ("body" | "table" | "thead" | "tbody" | "tfoot" | "tr" | "td" | "th", "bgcolor"):
                yield "background-color", _BARE_COLOUR.sub("#", value.strip())
            case ("body" | "table" | "tr" | "td" | "th", "background"):
                yield "background-image", f'url("{value}")'
            case ("img" | "svg", "width" | "height") if value in ("0", "1", "2"):
                yield from ((name, value), ("overflow", "clip"))
            case ("ol" | "li", "type") if value in _LIST_TYPES:
                yield "list-style-type", _LIST_TYPES[value]
