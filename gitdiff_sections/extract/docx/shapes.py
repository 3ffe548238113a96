"""Where a drawing stands, how large it is and what it is filled with, whether it is DrawingML or VML."""

from typing import NamedTuple

from gitdiff_sections.extract.docx.colours import Theme, colour_of
from gitdiff_sections.extract.docx.markup import (
    Element,
    Properties,
    ancestor,
    attribute,
    child,
    inside,
    is_on,
    name_of,
    nearest,
    properties,
    tags,
)
from gitdiff_sections.extract.docx.measures import EMU, PIXEL, points, share
from gitdiff_sections.extract.visibility import WHITE, Colour

GRAPHICS = ("drawing", "pict", "object")
_VML_SHAPES = ("shape", "rect", "roundrect", "oval", "group", "image", "polyline")
_VML_AREAS = {
    "text": "column", "left-margin-area": "leftMargin", "right-margin-area": "rightMargin",
    "top-margin-area": "topMargin", "bottom-margin-area": "bottomMargin",
}  # fmt: skip
_WHOLE = 100_000
_WIDEST_PAGE = 1584  # points


class Offset(NamedTuple):
    base: str  # "page", "margin", "column", "paragraph" and so on
    distance: float


class Shape(NamedTuple):
    """In points."""

    width: float
    height: float
    floats: bool = False
    x: Offset | None = None  # None where it stands in the line, or is aligned
    y: Offset | None = None
    overlaps: bool = False  # the text does not make way for it
    is_behind: bool = False
    is_filled: bool = False  # also with a picture or a gradient
    fill: Colour | None = None  # if it is one known colour
    ink: Colour | None = None  # of the text in it that sets none
    insets: tuple[float, float, float] = (0, 0, 0)  # of its text: left, top and right
    clips: bool = False  # it neither grows with its text nor hands it on to another box
    is_upright: bool = True  # its text is
    members: tuple[float, ...] = ()  # in a group: their places and sizes, in the group's own measure


def graphic_around(box: Element) -> Element | None:
    return ancestor(box, *GRAPHICS)


def is_hidden_graphic(graphic: Element) -> bool:
    names = graphic.iterfind("*/{*}docPr")
    return any(is_on(dict(own.items()), "hidden") for own in names) or any(
        _style(own).get("visibility") == "hidden" for own in graphic.iterchildren("{*}*")
    )


def shape_of(graphic: Element, theme: Theme) -> Shape | None:
    """None for what has no area or no size, and for WordArt, which is read."""
    outer = next(nearest(graphic, "anchor", "inline", *_VML_SHAPES), None)
    if outer is None or child(outer, "textpath") is not None:
        return None
    return _from_vml(outer) if name_of(outer) in _VML_SHAPES else _from_drawing(outer, theme)


def _from_drawing(outer: Element, theme: Theme) -> Shape:
    members = list(nearest(outer, "wsp", "pic", "chart", "relIds"))
    is_group = any(name_of(own) in ("wgp", "wpc") for own in outer.iterfind("{*}graphic/*/*"))
    shape = Shape(
        points(attribute(child(outer, "extent"), "cx"), EMU),
        points(attribute(child(outer, "extent"), "cy"), EMU),
        name_of(outer) == "anchor",
        _drawing_offset(outer, "positionH", "x"),
        _drawing_offset(outer, "positionV", "y"),
        overlaps=child(outer, "wrapNone") is not None,
        is_behind=is_on(dict(outer.items()), "behindDoc"),
        is_filled=True,
    )
    if is_group:
        frames = (frame for member in members for frame in member.iterfind("{*}spPr/{*}xfrm/*"))
        return shape._replace(members=tuple(points(value, EMU) for frame in frames for value in frame.values()))
    return _with_looks(shape, members[0], theme) if members and name_of(members[0]) == "wsp" else shape


def _with_looks(shape: Shape, element: Element, theme: Theme) -> Shape:
    own, style = (properties(child(element, name)) for name in ("spPr", "style"))
    body = child(element, "bodyPr")
    text: Properties = {} if body is None else dict(body.items()) | properties(body)
    has_own_fill = any(key.endswith("Fill") and "/" not in key for key in own)
    fill = inside(own, "solidFill") if has_own_fill else inside(style, "fillRef")
    is_solid = all(share(value, _WHOLE) == 1 for key, value in fill.items() if key.endswith("/alpha"))
    is_filled = "noFill" not in own if has_own_fill else is_on(style, "fillRef/idx")
    is_linked = any(box.get("id") for box in element.iterchildren("{*}txbx"))
    left, top, right = (points(text.get(name), EMU) for name in ("lIns", "tIns", "rIns"))
    return shape._replace(
        is_filled=is_filled and own.get("prstGeom/prst") not in ("line", "straightConnector1"),
        fill=theme.drawn(fill) if is_filled and is_solid else None,
        ink=theme.drawn(inside(style, "fontRef")),
        insets=(left, top, right),
        clips=not ("spAutoFit" in text or is_linked),
        is_upright=text.get("vert", "horz") == "horz",
    )


def _drawing_offset(outer: Element, name: str, axis: str) -> Offset | None:
    if is_on(dict(outer.items()), "simplePos") and (simple := child(outer, "simplePos")) is not None:
        return Offset("page", points(simple.get(axis), EMU))
    for position in nearest(outer, name):
        for own in position:
            if name_of(own) == "posOffset":
                return Offset(position.get("relativeFrom", ""), points(own.text, EMU))
            if name_of(own).startswith("pctPos") and not 0 <= share(own.text, _WHOLE) <= 1:
                return Offset("page", share(own.text, _WHOLE) * _WIDEST_PAGE)
    return None


def _style(element: Element | None) -> Properties:
    rules = (rule.partition(":") for rule in ("" if element is None else element.get("style", "")).split(";"))
    return {name.strip().lower(): value.strip().lower() for name, _, value in rules}


def _from_vml(outer: Element) -> Shape | None:
    style, own, box = _style(outer), dict(outer.items()), child(outer, "textbox")
    if "width" not in style or "height" not in style:
        return None
    text, wrap, fill = _style(box), child(outer, "wrap"), child(outer, "fill")
    floats = style.get("position") == "absolute"
    is_filled = own.get("filled") not in ("f", "false") or child(outer, "imagedata") is not None
    is_plain = name_of(outer) != "group" and child(outer, "imagedata") is None
    is_plain = is_plain and (fill is None or not {"type", "opacity", "color", "on"} & set(fill.keys()))
    left, top, right, *_ = (points(own, EMU) for own in f"{'' if box is None else box.get('inset', '')},,".split(","))
    members = (_style(member) for member in outer.iterdescendants(*tags(*_VML_SHAPES)))
    return Shape(
        points(style["width"], PIXEL),
        points(style["height"], PIXEL),
        floats,
        _vml_offset(style, "horizontal", "left") if floats else None,
        _vml_offset(style, "vertical", "top") if floats else None,
        overlaps=floats and (wrap is None or wrap.get("type", "none") == "none"),
        is_behind=style.get("z-index", "").startswith("-"),
        is_filled=is_filled,
        fill=_vml_fill(own.get("fillcolor")) if is_filled and is_plain else None,
        insets=(left, top, right),
        clips=box is not None and text.get("mso-fit-shape-to-text") != "t" and "mso-next-textbox" not in text,
        is_upright="layout-flow" not in text,
        members=tuple(points(own.get(side), 1) for own in members for side in ("left", "top", "width", "height")),
    )


def _vml_fill(text: str | None) -> Colour | None:
    """As in "#4472c4 [3204]"."""
    return colour_of(text.split()[0]) if text and text.strip() else WHITE


def _vml_offset(style: Properties, axis: str, side: str) -> Offset | None:
    if style.get(f"mso-position-{axis}", "absolute") != "absolute":
        return None
    base = style.get(f"mso-position-{axis}-relative", "text")
    distance = points(style.get(f"margin-{side}"), PIXEL) + points(style.get(side), PIXEL)
    return Offset(_VML_AREAS.get(base, base), distance)
