"""The first pages of a PDF redline: what was compared, a list of the changes, and the doubts of a scan."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

import pymupdf

from gitdiff_sections.export.pdf.places import Places
from gitdiff_sections.model import Comparison, Doubt, Op
from gitdiff_sections.model.redline import Phrase
from gitdiff_sections.render.templating import fill

_EDIT = re.compile(r"\[-(.*?)(?:-]|$)|\{\+(.*?)(?:\+}|$)")  # as a finding quotes it, perhaps cut short
_ZOOM = 2
_WIDEST, _TALLEST = 480, 120  # points


def cover(comparison: Comparison, scan: Places | None, archive: Any) -> str:
    """The entry of each change has the id "entry" and its place in `Comparison.changes`. Crops go into `archive`."""
    numbers = count()

    def crop(doubt: Doubt) -> tuple[str, int, int]:
        assert scan
        area, name = scan.around(doubt.page, doubt.box), f"crop{next(numbers)}.jpg"
        picture = scan.file[doubt.page - 1].get_pixmap(
            matrix=pymupdf.Matrix(_ZOOM, _ZOOM), clip=area, colorspace=pymupdf.csGRAY
        )
        archive.add(picture.tobytes("jpg", jpg_quality=60), name)
        scale = min(1, _WIDEST / area.width, _TALLEST / area.height)
        return name, round(scale * area.width), round(scale * area.height)

    return fill("pdf/cover.html", comparison=comparison, crop=crop, phrases_in=_phrases_in)


def _phrases_in(message: str) -> Iterator[Phrase]:
    for at, text in enumerate(_EDIT.split(message)):
        if text:
            yield Phrase((None, Op.DELETE, Op.INSERT)[at % 3], text)
