"""Note what a page looks like without drawing it, so that only pages which may differ need be drawn."""

from collections.abc import Sequence
from typing import Any

from gitdiff_sections.extract.pdf.drawings import digest, drawings_on
from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.extract.pdf.objects import Digests
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.model import Box, Kind, LineBox, PageLayout
from gitdiff_sections.model.unread import LARGEST_MARK


def layout_of(source: Any, page: Page, graphics: Graphics, digests: Digests) -> PageLayout:
    code = graphics.code
    line_boxes = page.line_boxes + [
        LineBox(digest(o.text), tuple(o.box)) for o in page.overlays if o.kind is not Kind.PICTURE
    ]
    has_alias = b"/ActualText" in code
    if has_alias:  # what is drawn need not be what is read, nor as wide
        width = source.rect.width
        line_boxes = [own._replace(box=(*own.box[:2], width, own.box[3])) for own in line_boxes]
    pictures = tuple((overlay.text, tuple(overlay.box)) for overlay in page.overlays if overlay.kind is Kind.PICTURE)
    paths = [[path.get(key) for key in ("items", "fill", "color", "width", "fill_opacity")] for path in graphics.paths]
    annotations = digests.of_key(source.xref, "Annots") if graphics.has_annotations else ""
    # Shadings, clipping and transparency are in the page's code alone.
    effects = code if has_alias else [code.count(operator) for operator in (b" sh", b" gs", b"W", b" Tr")]
    artwork = digest([paths, pictures, annotations, effects, page.appearance, sorted(page.colours)])
    drawings = () if page.obstacle else tuple(drawings_on(page, graphics))
    boxes = [*(own.box for own in drawings), *(box for _, box in pictures)]
    led = tuple({line for box in boxes if (line := _line_led_by(box, page.line_boxes)) is not None})
    crop = source.cropbox
    return PageLayout("", page.number, (crop.width, crop.height), tuple(line_boxes), pictures, artwork, drawings, led)


def _line_led_by(box: Box, lines: Sequence[LineBox]) -> int | None:
    """Word prints a number that has an effect, such as a shadow, as a picture."""
    _, top, right, bottom = box
    level = (own for own in lines if own.box[1] - 1 < (top + bottom) / 2 < own.box[3] + 1 and own.box[2] > right)
    nearest = min(level, key=lambda own: own.box[0], default=None) if bottom - top < LARGEST_MARK else None
    return nearest.line if nearest else None
