"""What a drawing, a chart or a diagram says besides its text."""

import re
from collections.abc import Iterator
from itertools import islice
from math import ceil

from lxml import etree

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx import layout
from gitdiff_sections.extract.docx.colours import is_dark
from gitdiff_sections.extract.docx.markup import Element, ancestor, attribute, child, name_of
from gitdiff_sections.extract.docx.shapes import Shape
from gitdiff_sections.extract.visibility import SMALLEST_TYPE

_PAGE_HEIGHT, _WHOLE = 800, 100_000  # points; and thousandths of a per cent
_LOWEST_LINE = 10  # points
_MOST_ON_A_COVER = 20  # words
_STATEMENT = re.compile(r"[^\W\d]{2}[.:;]|[$€£¥%。]")


def outside_text_boxes(parent: Element) -> Iterator[Element]:
    for element in parent:
        name = name_of(element)
        if name not in layout.GRAPHIC_STYLING:
            yield element
            if name != "txbxContent":
                yield from outside_text_boxes(element)


def position_of(shape: Shape | None) -> tuple[float, ...]:
    """A drawn cross says what it stands beside."""
    return tuple(offset.distance if offset else 0 for offset in (shape.x, shape.y)) if shape else ()


def covering(shape: Shape, is_furniture: bool) -> str:
    """What to call a drawing under which, or on which, text may not be seen."""
    if not (shape.overlaps and shape.is_filled and min(shape.width, shape.height) > SMALLEST_TYPE):
        return ""
    if not (shape.is_behind or is_furniture):  # a header lies under the body
        return "a drawing over the text"
    return "a dark drawing behind the text" if shape.fill and is_dark(shape.fill) else ""


def may_reach_a_clause(shape: Shape, paragraph: Element | None) -> bool:
    """A logo on a cover does not. It hangs on its paragraph, and those that it could reach have hardly a word."""
    if (
        paragraph is None
        or not shape.y
        or shape.y.base != "paragraph"
        or ancestor(paragraph, "tc", "txbxContent") is not None
    ):
        return True
    above, below = (max(0, ceil(end / _LOWEST_LINE)) for end in (-shape.y.distance, shape.y.distance + shape.height))
    reached = [
        *islice(paragraph.itersiblings(preceding=True), above),
        paragraph,
        *islice(paragraph.itersiblings(), below),
    ]
    text = " ".join("".join(own.text or "" for own in block.iter("{*}t")) for block in reached)
    return len(text.split()) > _MOST_ON_A_COVER or bool(_STATEMENT.search(text))


def crop_of(parts: list[Element]) -> tuple[float, ...]:
    """How much is cut off each side, in points of a picture as tall as a page."""
    crops = (part for part in parts if name_of(part) == "srcRect")
    return tuple(integer(crop.get(side)) * _PAGE_HEIGHT / _WHOLE for crop in crops for side in "ltrb")


def column_of(element: Element) -> str:
    """Empty cells have no words by which to tell them apart."""
    cell = ancestor(element, "tc")
    return "" if cell is None else str(sum(1 for _ in cell.itersiblings("{*}tc", preceding=True)))


def chart_meaning(chart: Element | None) -> str:
    """Its kind and the ends of its axes; its text and its values are read."""
    parts = () if chart is None else chart.iter(etree.Element)
    telling = (part for part in parts if name_of(part).endswith("Chart") or name_of(part) in ("min", "max", "logBase"))
    return " ".join(f"{name_of(part)} {attribute(part, 'val')}" for part in telling)


def diagram_meaning(data: Element | None) -> str:
    """Which box hangs under which; their text is read."""
    boxes = () if data is None else (point for point in data.iter("{*}pt") if child(point, "t") is not None)
    order = {attribute(box, "modelId"): at for at, box in enumerate(boxes)}
    links = () if data is None else (link for link in data.iter("{*}cxn") if attribute(link, "type") in (None, "parOf"))
    ends = ((order.get(attribute(link, "srcId")), order.get(attribute(link, "destId"))) for link in links)
    return repr(sorted(map(str, ends)))
