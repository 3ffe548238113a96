"""Find text that is in the file but not to be seen: transparent, in the colour of its ground, or covered."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pymupdf

from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.model import Box

_PALE = 0.94  # of each channel of a colour
_LETTER_HEIGHT = 0.5  # ems above the baseline in which every letter has ink, and no other line has any
_LEAST_CONTRAST = 12  # shades of grey, of 256
_PALE_GROUND = 0.7  # share of the pixels behind white text; the rest may be a rule or a neighbour's ink
_FEWEST_PIXELS = 3  # each direction: enough to hold both the stem of an "l" and its ground


def mark_hidden_spans(page: Any, lines: Sequence[Any], graphics: Graphics) -> None:
    """Set `hidden` on PyMuPDF's spans. The page is drawn, which is slow, only if a colour or a place is suspect."""
    covers, pictures = _covers(page, graphics)
    spans = [(span, line["dir"]) for line in lines for span in line["spans"]]
    pale = [
        (span, direction) for span, direction in spans if span["color"] and min(span["color"].to_bytes(3)) > 255 * _PALE
    ]
    suspects = (
        [(span, direction) for span, direction in spans if _is_inside(_letters(span, direction), covers)]
        if covers
        else []
    )
    if pictures:
        for span, direction in spans:
            span["hidden"] = _is_inside(_letters(span, direction), pictures)
    for colour, grounds in _grounds(graphics.paths).items():
        suspects += [
            (span, direction)
            for span, direction in spans
            if span["color"] == colour and _is_inside(_letters(span, direction), grounds)
        ]
    if transparent := [(span, direction) for span, direction in spans if not span["alpha"]]:
        scans = [image["bbox"] for image in graphics.shown_images]  # over one, that is how OCR stores what it read
        suspects += [
            (span, direction) for span, direction in transparent if not _is_inside(_letters(span, direction), scans)
        ]
    pale = [(span, direction) for span, direction in pale if span["text"].strip()]
    suspects = [(span, direction) for span, direction in suspects if any(map(str.isalnum, span["text"]))]
    if not pale and not suspects:
        return

    image = page.get_pixmap(colorspace=pymupdf.csGRAY, annots=False)
    for span, direction in suspects:
        shades = _shades(image, _letters(span, direction))
        span["hidden"] = span.get("hidden") or (bool(shades) and max(shades) - min(shades) < _LEAST_CONTRAST)
    for span, direction in pale:
        shades, own = _shades(image, _letters(span, direction)), min(span["color"].to_bytes(3))
        if sum(abs(shade - own) < _LEAST_CONTRAST for shade in shades) > _PALE_GROUND * len(shades):
            span["hidden"] = True


def _covers(page: Any, graphics: Graphics) -> tuple[list[Box], list[Box]]:
    """The text that a box is drawn over, and the text that a picture is drawn over."""
    # A box that has only other paths before it is a background.
    has_boxes = any(
        path["seqno"] > at and path.get("fill") and _is_thick(path["rect"]) for at, path in enumerate(graphics.paths)
    )
    is_opaque = bool(graphics.images) and not any(image.mask_xref for image in graphics.images)
    if not has_boxes and not is_opaque:
        return [], []
    boxes: list[Box] = []
    pictures: list[Box] = []
    texts: list[Box] = []
    for kind, box in page.get_bboxlog():
        if kind in ("fill-text", "stroke-text"):
            texts.append(box)
        elif kind == "fill-path" and _is_thick(box) and any(_overlap(box, text) for text in texts):
            boxes.append(box)
        elif kind == "fill-image" and is_opaque:
            under = [text for text in texts if _holds(box, text) and _overlap(box, text)]
            if under and not _is_scan(box, page):
                pictures += under
    return boxes, pictures


def _is_thick(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) > _FEWEST_PIXELS


def _is_scan(box: Box, page: Any) -> bool:
    """OCR may store what it read under the picture of the page."""
    return bool(pymupdf.Rect(box).get_area() > page.rect.get_area() / 2)


def _holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def _overlap(a: Box, b: Box) -> bool:
    return min(a[2], b[2]) - max(a[0], b[0]) > _FEWEST_PIXELS and min(a[3], b[3]) - max(a[1], b[1]) > _FEWEST_PIXELS


def _grounds(paths: Sequence[Any]) -> dict[int, list[Box]]:
    """The filled boxes, by their colours as PyMuPDF gives those of text."""
    grounds = defaultdict(list)
    for path in paths:
        if len(fill := path.get("fill") or ()) == 3 and _is_thick(path["rect"]):
            grounds[int.from_bytes(round(255 * min(1, max(0, part))) for part in fill)].append(path["rect"])
    return grounds


def _letters(span: Any, direction: tuple[float, float]) -> Box:
    """The band of a span in which its small letters stand, whichever direction it runs."""
    (left, top, right, bottom), (x, y), height = span["bbox"], span["origin"], _LETTER_HEIGHT * span["size"]
    across, down = direction
    if abs(across) > abs(down):
        return (left, y - height, right, y) if across > 0 else (left, y, right, y + height)
    return (x, top, x + height, bottom) if down > 0 else (x - height, top, x, bottom)


def _is_inside(letters: Box, boxes: Sequence[Box]) -> bool:
    x, y = (letters[0] + letters[2]) / 2, (letters[1] + letters[3]) / 2
    return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in boxes)


def _shades(image: Any, box: Box) -> bytes:
    columns, rows = _pixels(box[0], box[2], image.width), _pixels(box[1], box[3], image.height)
    starts = (row * image.stride + columns.start for row in rows)
    return b"".join(image.samples_mv[start : start + len(columns)] for start in starts)


def _pixels(start: float, end: float, count: int) -> range:
    """Those that lie wholly between two edges or, in tiny text, a few around the middle."""
    inside = range(math.ceil(start), int(end))
    if len(inside) < _FEWEST_PIXELS:
        first = round((start + end - _FEWEST_PIXELS) / 2)
        inside = range(first, first + _FEWEST_PIXELS)
    return range(max(0, inside.start), min(count, inside.stop))
