"""Which pages hold more than the text that could be read from them."""

import hashlib
import re
from math import prod
from typing import Any

import pymupdf

from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.text.sequences import consecutive

SCAN = "it is a scan or a picture, with no text to read"

_STAMP_LENGTH = 100  # characters that a scanner or a signing service may print over a scan
_OUTLINED_TEXT = 2000  # curves; a logo has a few hundred
_STAMPED_SCAN, _BARE_SCAN = 0.7, 0.1  # share of a page under pictures, with a little text on it and with none
_MOST_PIXELS = 1600  # along a side of the image that is hashed
_MOST_TYPED = 2000  # characters; a page with more is not mostly a picture
_MOSTLY = 0.5  # of a page
_FEWEST_PIXELS = 20_000  # of a picture that could hold legible text
_STRIP = (0.15, 0.4)  # of the page's width
_INK = bytes(shade < 170 for shade in range(256))
_SPECKS = 0.04  # share of a row that noise may darken
_LINE_HEIGHTS = range(2, 18)  # points
_FEWEST_ROWS = 4
# One unknown glyph is a bullet or a ligature. Several in a row could be an amount.
_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff](?:(?<=\ufffd) ?\ufffd|(?<!\ufffd)[\ue000-\uf8ff]{3})")


def obstacle(source: Any, page: Page, graphics: Graphics) -> str | None:
    """Why a page cannot be read, if it cannot."""
    text = "\n".join([line.text for line in page.lines])
    if page.damaged or (source.parent.is_repaired and not text and not graphics.images):
        return "it is damaged"
    if _UNMAPPED.search(text):
        return "its font does not say which characters it draws"
    if len(text) < _STAMP_LENGTH and _is_picture(source, graphics, bool(text or page.set_aside)):
        return SCAN
    return SCAN if len(text) < _MOST_TYPED and _shows_untyped_print(source, page, graphics) else None


def _shows_untyped_print(source: Any, page: Page, graphics: Graphics) -> bool:
    """Whether a picture over most of the page shows rows of print where no text is."""
    if not any(prod(image.size) > _FEWEST_PIXELS for image in graphics.images):
        return False
    boxes = [pymupdf.Rect(image.box) & source.rect for image in graphics.shown_images]
    if sum(box.get_area() for box in boxes) < _MOSTLY * source.rect.get_area():
        return False
    # A strip is narrow enough for the rows to stay apart when the scan lies askew.
    left = source.rect.width * _STRIP[0]
    strip = pymupdf.Rect(left, 0, source.rect.width * _STRIP[1], min(source.rect.height, _MOST_PIXELS))
    image = source.get_pixmap(clip=strip, colorspace=pymupdf.csGRAY, annots=False)
    ink = image.samples.translate(_INK)
    rows = [ink.count(1, y * image.stride, (y + 1) * image.stride) > _SPECKS * image.width for y in range(image.height)]
    bands = consecutive(y for y, is_inked in enumerate(rows) if is_inked)
    printed = [(band[0] + band[-1]) / 2 for band in bands if band[-1] - band[0] in _LINE_HEIGHTS]
    untyped = [y for y in printed if not any(own.box[1] < y < own.box[3] for own in page.line_boxes)]
    return len(untyped) >= max(_FEWEST_ROWS, len(printed) / 2)


def appearance(source: Any) -> str:
    """A hash of how a page looks, to tell whether it changed."""
    zoom = min(2, _MOST_PIXELS / max(source.rect.width, source.rect.height))
    return hashlib.sha256(
        source.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY).samples
    ).hexdigest()


def _is_picture(source: Any, graphics: Graphics, has_text: bool) -> bool:
    covered = sum(pymupdf.Rect(image.box).get_area() for image in graphics.shown_images)
    if covered > (_STAMPED_SCAN if has_text else _BARE_SCAN) * source.rect.get_area():
        return True
    return not has_text and sum(len(path["items"]) for path in source.get_cdrawings()) > _OUTLINED_TEXT
