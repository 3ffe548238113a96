"""Where two images of one size differ to the eye."""

from typing import Any

import numpy

from gitdiff_sections.model import Box

_CONTRAST = 100  # shades, of 256; a coloured letter differs less from a black one, and a tint from paper
_SPOT_GAP = 4  # rows of pixels that part two differences
_FEWEST_PIXELS = 4
_SHADES = (40, 100, 160)


def pixels_of(pixmap: Any) -> Any:
    """By row, column and colour."""
    return numpy.frombuffer(pixmap.samples, numpy.uint8).reshape(pixmap.height, pixmap.width, pixmap.n)


def first_difference(old: Any, new: Any, contrast: int = _CONTRAST) -> Box | None:
    """A pixel differs if none of the nine around it in the other image is as dark: producers round positions."""
    # Only the rows and columns that differ at all need be looked at, with their neighbours.
    differs = old != new
    down, across = (numpy.flatnonzero(differs.any(axis).any(1)) for axis in (1, 0))
    if not len(down):
        return None
    top, left = max(0, down[0] - 1), max(0, across[0] - 1)
    a, b = (own[top : down[-1] + 2, left : across[-1] + 2].astype(numpy.int16) for own in (old, new))
    rows, columns = numpy.nonzero(((_darkest_around(b) - a > contrast) | (_darkest_around(a) - b > contrast)).any(2))
    rows, columns = rows + top, columns + left
    if len(rows) < _FEWEST_PIXELS:
        return None
    end = next(iter(numpy.nonzero(numpy.diff(rows) > _SPOT_GAP)[0]), len(rows) - 1) + 1
    return float(columns[:end].min()), float(rows[0]), float(columns[:end].max() + 1), float(rows[end - 1] + 1)


class Thumbnail:
    """An image that is compared with many others. Most are told from it by a few operations on bits."""

    def __init__(self, pixels: Any, contrast: int) -> None:
        """It is never compared at a higher `contrast`."""
        self.pixels = pixels
        around = _darkest_around(pixels)
        self._dark = _bits([pixels <= shade for shade in _SHADES])
        self._clear = _bits([around > shade + contrast for shade in _SHADES])

    def is_like(self, other: "Thumbnail", contrast: int) -> bool:
        if self.pixels.shape != other.pixels.shape:
            return False
        apart = (self._dark & other._clear | other._dark & self._clear).bit_count()
        bits_a_pixel = len(_SHADES) * self.pixels.shape[2]
        return apart < _FEWEST_PIXELS * bits_a_pixel and not first_difference(self.pixels, other.pixels, contrast)


def _bits(flags: list[Any]) -> int:
    return int.from_bytes(numpy.packbits(flags).tobytes())


def _darkest_around(image: Any) -> Any:
    padded = numpy.pad(image, ((1, 1), (1, 1), (0, 0)), mode="edge")
    rows = numpy.minimum(numpy.minimum(padded[:-2], padded[1:-1]), padded[2:])
    return numpy.minimum(numpy.minimum(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
