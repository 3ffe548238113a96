"""Whether two drawings look alike, though another program drew one of them."""

from contextlib import ExitStack
from functools import cache
from typing import Any

from gitdiff_sections.model import Document, Drawing, PageLayout

_CONTRAST = 70  # shades of a colour, of 256; the tints of a table's rows differ less
_CONTRAST_OF_HUES = 16  # a pale green and a pale red are near each other, and say the opposite
_SAME_SHAPE = 1.25  # times the other's width over its height


class Looks(ExitStack):
    """The files are opened, and their pages drawn, only for a drawing that is asked about."""

    def __init__(self, old: Document, new: Document) -> None:
        super().__init__()
        self._documents = old, new
        self._artwork = cache(self._open)
        self._thumbnails: dict[tuple[int, int], Any] = {}

    def are_alike(self, old: tuple[PageLayout, Drawing], new: tuple[PageLayout, Drawing]) -> bool:
        if old[1].digest == new[1].digest:
            return True
        shapes = [(own.box[2] - own.box[0] + 1) / (own.box[3] - own.box[1] + 1) for _, own in (old, new)]
        if max(shapes) > _SAME_SHAPE * min(shapes):
            return False
        before, after = self._thumbnail(0, *old), self._thumbnail(1, *new)
        hues = {old[1].colour, new[1].colour} - {"black", "grey"}
        contrast = _CONTRAST_OF_HUES if len(hues) > 1 else _CONTRAST
        return bool(before.is_like(after, contrast))

    def _open(self, side: int, part: str) -> Any:
        from gitdiff_sections.extract.pdf.drawn import Artwork  # loads PyMuPDF
        from gitdiff_sections.extract.pdf.file import open_pdf

        return Artwork(self.enter_context(open_pdf(self._documents[side].content_of(part))))

    def _thumbnail(self, side: int, layout: PageLayout, drawing: Drawing) -> Any:
        if (side, drawing.digest) not in self._thumbnails:
            from gitdiff_sections.extract.pixels import Thumbnail  # loads NumPy

            pixels = self._artwork(side, layout.part).thumbnail(layout.page, drawing.box)
            self._thumbnails[side, drawing.digest] = Thumbnail(pixels, _CONTRAST)
        return self._thumbnails[side, drawing.digest]
