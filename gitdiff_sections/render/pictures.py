"""What the HTML report needs of whatever draws the pages of a PDF."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from gitdiff_sections.model import Box, Document, Token


class Spot(NamedTuple):
    image: str  # its name
    boxes: str  # "left,top,right,bottom;…", in hundredths of the page


class Pictures(Protocol):
    images: dict[str, str]  # `data:` addresses, by name
    left_out: set[str]

    def spots(self, document: Document, tokens: Sequence[Token]) -> dict[int, Spot]: ...

    def crop(self, document: Document, page: int, box: Box) -> str: ...
