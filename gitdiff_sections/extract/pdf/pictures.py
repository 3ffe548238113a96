"""The pictures that a page shows, and where the file stores each."""

from typing import Any

from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.extract.traces import picture_name
from gitdiff_sections.model import Box, Picture

_SMALLEST_PICTURE = 9  # points a side; a smaller one is only a mark
_THINNEST_PICTURE = 3  # a thinner one is a rule


def shown_pictures(page: Any, graphics: Graphics) -> list[tuple[Box, Picture]]:
    """All that are more than a rule."""
    if not graphics.may_show_images:
        return []
    # A signature is often a plain black image, with all of its shape in the mask.
    masks = {image.xref: image.mask_xref for image in reversed(graphics.images)}
    pictures = []
    for box, xref, digest in _identified(page, graphics):
        if _shorter_side(box) > _THINNEST_PICTURE:
            mask_xref = masks.get(xref, 0)
            stored = b"".join([page.parent.xref_stream_raw(part) or b"" for part in (xref, mask_xref) if part])
            pictures.append((box, Picture(picture_name(stored or digest), xref=xref, mask_xref=mask_xref)))
    return pictures


def is_only_a_mark(box: Box) -> bool:
    return _shorter_side(box) < _SMALLEST_PICTURE


def _shorter_side(box: Box) -> float:
    return min(box[2] - box[0], box[3] - box[1])


def _identified(page: Any, graphics: Graphics) -> list[tuple[Box, int, bytes]]:
    """Each with its xref. That is 0 for one that stands in the page's code, which has a digest of its pixels.

    PyMuPDF tells which image is which by decoding them all. Their sizes, or the order of drawing, nearly always tell.
    """
    images, shown = graphics.images, graphics.shown_images
    sizes = [own.size for own in shown]
    by_size = {image.size: image.xref for image in images}
    if len(by_size) >= len({image.xref for image in images}) and all(size in by_size for size in sizes):
        return [(box, by_size[size], b"") for box, size in shown]
    by_name = {image.name: image for image in images}
    drawn = [by_name[name] for name in graphics.names_drawn if name in by_name]
    draws_all_itself = len(drawn) == len(graphics.names_drawn) and [image.size for image in drawn] == sizes
    if drawn and draws_all_itself and len(by_name) == len(images):
        return [(own.box, image.xref, b"") for own, image in zip(shown, drawn, strict=True)]
    return [(own["bbox"], own["xref"], own["digest"]) for own in page.get_image_info(xrefs=True)]
