"""How a picture looks, in a few shades of grey, whatever its size and its quality."""

from collections.abc import Sequence
from typing import Any

import pymupdf

from gitdiff_sections.extract.pdf.file import open_pdf
from gitdiff_sections.model import Picture

_SIDE = 64  # pixels
_WHITE = 255


def thumbnails(content: bytes, pictures: Sequence[Picture]) -> list[bytes]:
    """For pictures of one PDF or Word file. One in a format that cannot be decoded has an empty thumbnail."""
    if pictures[0].member:
        from gitdiff_sections.extract.docx.package import Package  # loads lxml

        package = Package(content)
        return [_thumbnail([package.read(picture.member)]) for picture in pictures]
    with open_pdf(content) as file:
        return [_thumbnail([file, own.xref], [file, own.mask_xref] if own.mask_xref else []) for own in pictures]


def _thumbnail(image: Sequence[Any], mask: Sequence[Any] = ()) -> bytes:
    """As it looks on white paper. `image` and `mask` are the arguments of `pymupdf.Pixmap`."""
    try:
        grey = _small_and_grey(pymupdf.Pixmap(*image))
        shades = grey.samples[:: grey.n]
        opacity = grey.samples[1::2] if grey.alpha else b""
        if mask:
            opacity = _small_and_grey(pymupdf.Pixmap(*mask)).samples
            shades = bytes(shade * alpha // _WHITE for shade, alpha in zip(shades, opacity, strict=True))
    except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
        return b""
    if not opacity:
        return bytes(shades)
    return bytes(min(_WHITE, shade + _WHITE - alpha) for shade, alpha in zip(shades, opacity, strict=True))


def _small_and_grey(image: Any) -> Any:
    small = pymupdf.Pixmap(image, _SIDE, _SIDE, None)
    return pymupdf.Pixmap(pymupdf.csGRAY, small) if small.colorspace and small.colorspace.n > 1 else small
