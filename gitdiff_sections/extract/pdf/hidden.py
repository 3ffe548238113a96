"""Find text that is in the file but not to be seen: white, transparent, or under a white or a black box."""

import math
from collections.abc import Sequence
from typing import Any

import pymupdf

_PALE, _DARK = 0.94, 0.15  # of each channel of a colour; printers' black is not quite 0
_LETTER_HEIGHT = 0.5  # ems above the baseline in which every letter has ink, and no other line has any
_LEAST_CONTRAST = 12  # shades of grey, of 256
_PALE_GROUND = 0.7  # share of the pixels behind white text; the rest may be a rule or a neighbour's ink
_FEWEST_PIXELS = 3  # each way: enough to hold both the stem of an "l" and its ground

Box = tuple[float, float, float, float]


def mark_hidden_spans(page: Any, lines: Sequence[Any], paths: Sequence[Any]) -> None:
    """Set `hidden` on PyMuPDF's spans. The page is drawn, which is slow, only if a colour or a place is suspect."""
    # A box that has only other paths before it is a background.
    covers = [path["rect"] for at, path in enumerate(paths) if path["seqno"] > at and _is_black_or_white(path)]
    spans = [(span, line["dir"]) for line in lines for span in line["spans"]]
    pale = [(span, way) for span, way in spans if span["color"] and min(span["color"].to_bytes(3)) > 255 * _PALE]
    suspects = [(span, way) for span, way in spans if _is_inside(_letters(span, way), covers)] if covers else []
    if transparent := [(span, way) for span, way in spans if not span["alpha"]]:
        scans = [image["bbox"] for image in page.get_image_info()]  # over one, that is how OCR stores what it read
        suspects += [(span, way) for span, way in transparent if not _is_inside(_letters(span, way), scans)]
    pale = [(span, way) for span, way in pale if span["text"].strip()]
    suspects = [(span, way) for span, way in suspects if any(map(str.isalnum, span["text"]))]
    if not pale and not suspects:
        return

    image = page.get_pixmap(colorspace=pymupdf.csGRAY, annots=False)
    for span, way in suspects:
        shades = _shades(image, _letters(span, way))
        span["hidden"] = bool(shades) and max(shades) - min(shades) < _LEAST_CONTRAST
    for span, way in pale:
        shades, own = _shades(image, _letters(span, way)), min(span["color"].to_bytes(3))
        if sum(abs(shade - own) < _LEAST_CONTRAST for shade in shades) > _PALE_GROUND * len(shades):
            span["hidden"] = True


def _is_black_or_white(path: Any) -> bool:
    return bool(fill := path.get("fill")) and (min(fill) > _PALE or max(fill) < _DARK)


def _letters(span: Any, direction: tuple[float, float]) -> Box:
    """The band of a span in which its small letters stand, whichever way it runs."""
    (left, top, right, bottom), (x, y), height = span["bbox"], span["origin"], _LETTER_HEIGHT * span["size"]
    across, down = direction
    if abs(across) > abs(down):
        return left, y - height * (across > 0), right, y + height * (across < 0)
    return x - height * (down < 0), top, x + height * (down > 0), bottom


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
