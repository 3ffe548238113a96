"""Find text that is in the file but not to be seen: white, transparent, or under a white or a black box."""

from collections.abc import Sequence
from typing import Any

import pymupdf

_PALEST = 0xF0  # of each channel of a colour; anything paler may vanish on white paper
_COVER_COLOURS = {(0,), (1,), (0, 0, 0), (1, 1, 1)}
_LARGEST_COVER = 0.5  # of the page; a larger box is the paper
_LETTER_HEIGHT = 0.5  # ems above the baseline in which every letter has ink, and no other line has any
_LEAST_CONTRAST = 12  # shades of grey, of 256


def mark_hidden_spans(page: Any, lines: Sequence[Any], paths: Sequence[Any], to_text: Any) -> None:
    """Set `hidden` on PyMuPDF's spans. `to_text` is the matrix from the page as shown to their coordinates.

    Drawing the page is slow, so it is done only if some text has the colour or the place to be hidden.
    """
    covers = [path["rect"] for path in paths if _could_cover(path, page)]
    spans = [span for line in lines if line["dir"] == (1, 0) for span in line["spans"]]
    suspects = [span for span in spans if _is_pale(span["color"]) or (covers and _is_inside(span, covers))]
    transparent = [span for span in spans if not span["alpha"]]
    if transparent and not page.get_images():  # over a scan, that is how OCR stores what it read
        suspects += transparent
    suspects = [span for span in suspects if any(map(str.isalnum, span["text"]))]
    if suspects:
        image = page.get_pixmap(matrix=to_text, colorspace=pymupdf.csGRAY, annots=False)
        for span in suspects:
            span["hidden"] = _is_blank(image, _letters(span))


def _could_cover(path: Any, page: Any) -> bool:
    left, top, right, bottom = path["rect"]
    is_small = (right - left) * (bottom - top) < _LARGEST_COVER * page.rect.width * page.rect.height
    return path.get("fill") in _COVER_COLOURS and is_small


def _is_pale(colour: int) -> bool:
    return colour >= _PALEST << 16 and min(colour.to_bytes(3)) >= _PALEST


def _letters(span: Any) -> tuple[float, float, float, float]:
    baseline = span["origin"][1]
    return span["bbox"][0], baseline - _LETTER_HEIGHT * span["size"], span["bbox"][2], baseline


def _is_inside(span: Any, boxes: Sequence[Any]) -> bool:
    left, top, right, bottom = _letters(span)
    return any(box[1] <= top and bottom <= box[3] and box[0] <= (left + right) / 2 <= box[2] for box in boxes)


def _is_blank(image: Any, box: tuple[float, float, float, float]) -> bool:
    area = pymupdf.Rect(box).irect & image.irect
    starts = ((y - image.y) * image.stride + area.x0 - image.x for y in range(area.y0, area.y1))
    shades = set(b"".join(image.samples_mv[start : start + area.width] for start in starts))
    return bool(shades) and max(shades) - min(shades) < _LEAST_CONTRAST
