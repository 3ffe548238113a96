"""How a picture looks, whatever its size and its quality."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy
import pymupdf

from gitdiff_sections.extract.pdf.file import open_pdf
from gitdiff_sections.extract.pixels import first_difference, pixels_of
from gitdiff_sections.model import Picture

_SIDE = 64  # pixels
_TOLERANCE = 12  # shades of grey, of 256, by which no pixel of two thumbnails may differ more
_MOST_PIXELS = 1600  # along a side
_WHITE = 255
_FAILURES = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)


class Decoded:
    """A picture as it looks on white paper."""

    def __init__(self, image: Any, mask: Any = None) -> None:
        self._image, self._mask = image, mask
        self.thumbnail = self._scaled(_SIDE, _SIDE).mean(2)

    def _scaled(self, width: int, height: int) -> Any:
        image = pymupdf.Pixmap(self._image, width, height, None)
        pixels = pixels_of(pymupdf.Pixmap(pymupdf.csRGB, image) if image.colorspace else image).astype(int)
        colours, opacity = (pixels[..., :-1], pixels[..., -1:]) if image.alpha else (pixels, _WHITE)
        if self._mask:
            opacity = pixels_of(pymupdf.Pixmap(self._mask, width, height, None))[..., :1].astype(int)
            colours = colours * opacity // _WHITE
        return numpy.minimum(_WHITE, (colours if colours.size else 0) + _WHITE - opacity)

    def looks_like(self, other: "Decoded") -> bool:
        """Thumbnails tell most apart. A changed figure in a picture of a table shows only at its own size."""
        if abs(self.thumbnail - other.thumbnail).max() > _TOLERANCE:
            return False
        width, height = (min(_MOST_PIXELS, *sides) for sides in zip(self._size, other._size, strict=True))
        return not first_difference(self._scaled(width, height), other._scaled(width, height))

    @property
    def _size(self) -> tuple[int, int]:
        return self._image.width, self._image.height


def decoded(content: bytes, pictures: Sequence[Picture]) -> Iterator[tuple[str, Decoded]]:
    """Those of one PDF or Word file, by name, that are in a format which can be decoded."""
    if pictures[0].member:
        from gitdiff_sections.extract.docx.package import Package  # loads lxml

        package = Package(content)
        yield from _decodable((own.name, [package.read(own.member)], []) for own in pictures)
    else:
        with open_pdf(content) as file:
            yield from _decodable((own.name, [file, own.xref], [file, own.mask_xref]) for own in pictures)


def _decodable(sources: Iterator[tuple[str, list[Any], list[Any]]]) -> Iterator[tuple[str, Decoded]]:
    """Each has the arguments of `pymupdf.Pixmap`, for the picture and for its mask."""
    for name, image, mask in sources:
        with suppress(*_FAILURES):
            yield name, Decoded(_bounded(image), _bounded(mask) if mask and mask[-1] else None)


def _bounded(source: Sequence[Any]) -> Any:
    image = pymupdf.Pixmap(*source)
    if max(image.width, image.height) <= _MOST_PIXELS:
        return image
    return pymupdf.Pixmap(image, min(image.width, _MOST_PIXELS), min(image.height, _MOST_PIXELS), None)
