"""Pictures of a PDF's pages for the HTML report, within what can be mailed."""

import base64
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import pymupdf

from gitdiff_sections.export.pdf.places import Places
from gitdiff_sections.export.pdf.privacy import opened_for
from gitdiff_sections.model import Audience, Box, Document, Format, Token
from gitdiff_sections.render.pictures import Spot

_BUDGET = 6_000_000  # bytes of the report
_WIDTH = 850  # pixels
_FOUR_GREYS = bytes(85 * round(shade / 85) for shade in range(256))  # halves the size, and text stays smooth
_CROP_ZOOM = 2


class PagePictures:
    """Each page is drawn once, when it is first asked for."""

    def __init__(self, stack: ExitStack, audience: Audience) -> None:
        self.images: dict[str, str] = {}
        self.left_out: set[str] = set()
        self._stack, self._audience, self._room = stack, audience, _BUDGET
        self._places: dict[str, Places] = {}

    def _places_of(self, document: Document) -> Places:
        if document.digest not in self._places:
            file = self._stack.enter_context(opened_for(self._audience, document.content))
            self._places[document.digest] = Places(document, file)
        return self._places[document.digest]

    def spots(self, document: Document, tokens: Sequence[Token]) -> dict[int, Spot]:
        """By page. Words of an attachment have none, since their pages are not this file's."""
        own = [token for token in tokens if not (token.origin and token.origin.part)]
        if document.format is not Format.PDF or not own:
            return {}
        boxes = self._places_of(document).boxes(own)
        pages = sorted({*boxes, *(token.page for token in own if token.page)})
        return {page: spot for page in pages if (spot := self._spot(document, page, boxes.get(page, [])))}

    def _spot(self, document: Document, page: int, boxes: Sequence[Any]) -> Spot | None:
        name = f"page-{list(self._places).index(document.digest)}-{page}"
        source = self._places_of(document).file[page - 1]
        if name not in self.images and self._room > 0:
            zoom = _WIDTH / max(source.rect.width, source.rect.height / 2)
            self.images[name] = self._picture(source, zoom)
            self._room -= len(self.images[name])
        if name not in self.images:
            self.left_out.add(name)
            return None
        scale = pymupdf.Matrix(100 / source.rect.width, 100 / source.rect.height)
        return Spot(name, ";".join(",".join(f"{edge:.1f}" for edge in box * scale) for box in boxes))

    def crop(self, document: Document, page: int, box: Box) -> str:
        if self._room <= 0:
            self.left_out.add(f"crop-{page}")
            return ""
        places = self._places_of(document)
        picture = self._picture(places.file[page - 1], _CROP_ZOOM, places.around(page, box))
        self._room -= len(picture)
        return picture

    def _picture(self, source: Any, zoom: float, clip: Any = None) -> str:
        drawn = source.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY, clip=clip)
        plain = pymupdf.Pixmap(pymupdf.csGRAY, drawn.width, drawn.height, drawn.samples.translate(_FOUR_GREYS), False)
        return "data:image/png;base64," + base64.b64encode(plain.tobytes("png")).decode()
