"""How a picture looks, whatever its size and its quality."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any

import numpy
import pymupdf

from gitdiff_sections.extract.pdf.file import open_pdf
from gitdiff_sections.extract.pixels import first_difference, pixels_of
from gitdiff_sections.model import Document, Picture

_SIDE = 16  # pixels
_TOLERANCE = 24  # shades of a colour, of 256, by which no pixel of two thumbnails may differ more
_MOST_PIXELS = 1600  # along a side
_RESAMPLED = 0.8  # of the smaller one's size, so that both are blurred alike
_WHITE = 255


class _Stored:
    """`image` and `mask` are the arguments of `pymupdf.Pixmap`."""

    def __init__(self, name: str, image: Sequence[Any], mask: Sequence[Any] = ()) -> None:
        self.name, self._image, self._mask = name, image, mask
        decoded = pymupdf.Pixmap(*image)
        self.size = decoded.width, decoded.height
        self.thumbnail = self.on_paper(_SIDE, _SIDE, decoded)

    def on_paper(self, width: int, height: int, decoded: Any = None) -> Any:
        image = pymupdf.Pixmap(decoded or pymupdf.Pixmap(*self._image), width, height, None)
        has_colours = bool(image.colorspace)
        pixels = pixels_of(pymupdf.Pixmap(pymupdf.csRGB, image) if has_colours else image).astype(numpy.int32)
        if has_colours and not (image.alpha or self._mask):
            return pixels.astype(numpy.int16)
        colours = pixels[..., :3] if has_colours else numpy.zeros((height, width, 3), numpy.int32)
        opacity = pixels[..., -1:] if image.alpha else _WHITE
        if self._mask:
            opacity = pixels_of(pymupdf.Pixmap(pymupdf.Pixmap(*self._mask), width, height, None))[..., :1]
            colours = colours * opacity // _WHITE
        return numpy.minimum(_WHITE, colours + _WHITE - opacity).astype(numpy.int16)


def lookalikes(old: Document, gone: Sequence[Picture], new: Document, come: Sequence[Picture]) -> dict[str, str]:
    """For each of `come` that looks like one of `gone`, the name of that.

    Thumbnails tell most apart, even by their diagonals. A changed figure in a table shows only at its own size.
    """
    found = {}
    with ExitStack() as files:
        before = list(_stored(old, gone, files))
        thumbnails = numpy.array([own.thumbnail for own in before])
        diagonals = numpy.array([own.thumbnail.diagonal() for own in before])
        for now in _stored(new, come, files) if before else ():
            near = numpy.flatnonzero(abs(diagonals - now.thumbnail.diagonal()).max((1, 2)) <= _TOLERANCE)
            if not len(near):
                continue
            distances = abs(thumbnails[near] - now.thumbnail).max((1, 2, 3))
            was = before[near[distances.argmin()]]
            scale = 1 if was.size == now.size else _RESAMPLED
            size = [min(_MOST_PIXELS, math.ceil(scale * min(sides))) for sides in zip(was.size, now.size, strict=True)]
            if distances.min() <= _TOLERANCE and not first_difference(was.on_paper(*size), now.on_paper(*size)):
                found[now.name] = was.name
    return found


def _stored(document: Document, pictures: Sequence[Picture], files: ExitStack) -> Iterator[_Stored]:
    """Those in a format that can be decoded."""
    opened: dict[str, Any] = {}
    for name, part, member, xref, mask_xref in pictures:
        if part not in opened and member:
            from gitdiff_sections.extract.docx.package import Package  # loads lxml

            opened[part] = Package(document.content_of(part))
        elif part not in opened:
            opened[part] = files.enter_context(open_pdf(document.content_of(part)))
        file = opened[part]
        image = [file.read(member)] if member else [file, xref]
        with suppress(RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
            yield _Stored(name, image, [file, mask_xref] if mask_xref else ())
