"""Lengths and shares, which a file may give as bare numbers or with a unit (ECMA-376, part 1, 22.9.2)."""

import re
from functools import lru_cache

# What a bare number counts, in points.
TWIP, HALF_POINT, EMU, PIXEL = 1 / 20, 1 / 2, 1 / 12700, 3 / 4

_REMEMBERED = 1000
_UNITS = {"pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": PIXEL}
_MEASURE = re.compile(r"\s*([-+]?(?:[0-9]{1,30}\.?[0-9]*|\.[0-9]+))\s*([a-z]{2}|%|)\s*")


@lru_cache(_REMEMBERED)
def points(text: str | None, bare: float = TWIP, default: float = 0) -> float:
    """For example "240", "12pt" or "-2.5cm"."""
    measure = _MEASURE.fullmatch(text) if text else None
    if not measure or (measure[2] and measure[2] not in _UNITS):
        return default
    return float(measure[1]) * _UNITS.get(measure[2], bare)


def share(text: str | None, whole: float, default: float = 0) -> float:
    """For example "50%", or a bare number out of `whole`."""
    measure = _MEASURE.fullmatch(text) if text else None
    if not measure or measure[2] not in ("", "%"):
        return default
    return float(measure[1]) / (100 if measure[2] else whole)


def hexadecimal(text: str | None, default: int = 0) -> int:
    return int(text, 16) if text and re.fullmatch("[0-9A-Fa-f]{1,8}", text) else default
