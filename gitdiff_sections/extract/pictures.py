"""A picture as something to compare: a name for its exact content, and a thumbnail for its look."""

import hashlib
from typing import Any

import pymupdf

from gitdiff_sections.model import Picture

_SIDE = 64  # pixels


def picture_name(content: bytes) -> str:
    return f"picture {hashlib.sha256(content).hexdigest()[:8]}"


def picture_of(name: str, *source: Any, mask: tuple[Any, int] | None = None) -> Picture:
    """`source` is what `pymupdf.Pixmap` takes. A format that it cannot decode has a name alone."""
    try:
        image = pymupdf.Pixmap(*source)
        grey = _grey_thumbnail(image)
        shades, opacity = grey.samples[:: grey.n], grey.samples[1::2] if grey.alpha else b""
        if mask:
            opacity = _grey_thumbnail(pymupdf.Pixmap(*mask)).samples
            shades = bytes(shade * alpha // 255 for shade, alpha in zip(shades, opacity, strict=True))
    except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
        return Picture(name, b"")
    # As it looks on white paper.
    return Picture(
        name, bytes(min(255, s + 255 - a) for s, a in zip(shades, opacity, strict=True)) if opacity else shades
    )


def _grey_thumbnail(image: Any) -> Any:
    small = pymupdf.Pixmap(image, _SIDE, _SIDE, None)
    return pymupdf.Pixmap(pymupdf.csGRAY, small) if small.colorspace and small.colorspace.n > 1 else small
