"""Which pages hold more than the text that could be read from them."""

import hashlib
import re
from typing import Any

import pymupdf

from gitdiff_sections.extract.pdf.page import Page

SCAN = "it is a scan or a picture, with no text to read"

_STAMP_LENGTH = 100  # characters that a scanner or a signing service may print over a scan
_OUTLINED_TEXT = 2000  # curves; a logo has a few hundred
_STAMPED_SCAN, _BARE_SCAN = 0.7, 0.1  # share of a page under pictures, with a little text on it and with none
_MOST_PIXELS = 1600  # along a side of the image that is hashed
# One unknown glyph is a bullet or a ligature. Several in a row could be an amount.
_UNMAPPED = re.compile("\ufffd ?\ufffd|[\ue000-\uf8ff]{4}")


def obstacle(source: Any, page: Page) -> str | None:
    """Why a page cannot be read, if it cannot."""
    text = "\n".join([line.text for line in page.lines])
    if page.damaged or (source.parent.is_repaired and not text and not source.get_images()):
        return "it is damaged"
    if _UNMAPPED.search(text):
        return "its font does not say which characters it draws"
    return SCAN if len(text) < _STAMP_LENGTH and _is_picture(source, bool(text or page.set_aside)) else None


def appearance(source: Any) -> str:
    """A hash of how a page looks, to tell whether it changed."""
    zoom = min(2, _MOST_PIXELS / max(source.rect.width, source.rect.height))
    return hashlib.sha256(
        source.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY).samples
    ).hexdigest()


def _is_picture(source: Any, has_text: bool) -> bool:
    covered = sum(pymupdf.Rect(image["bbox"]).get_area() for image in source.get_image_info())
    if covered > (_STAMPED_SCAN if has_text else _BARE_SCAN) * source.rect.get_area():
        return True
    return not has_text and sum(len(path["items"]) for path in source.get_cdrawings()) > _OUTLINED_TEXT
