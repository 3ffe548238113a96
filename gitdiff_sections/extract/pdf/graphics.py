"""What a page draws besides text. Each question runs the page again, so it is asked once, and only if it must be."""

import re
from functools import cached_property
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from gitdiff_sections.extract.pdf.objects import REFERENCE
from gitdiff_sections.model import Box

_SHOWN_AS_ICONS = (pymupdf.PDF_ANNOT_TEXT, pymupdf.PDF_ANNOT_FILE_ATTACHMENT)
_PATH = re.compile(rb"\s[lc]\s|\sre\s(?!\s*W)")  # a line, a curve, or a rectangle that does not clip
_DRAWS = re.compile(rb"Do\b")
_DRAWS_BY_NAME = re.compile(rb"/([^\s/]+)\s+Do\b")
_SHADES = re.compile(rb"/[^\s/]+\s+sh\b")
_BLENDS = re.compile(r"/BM\W*(?!Normal|Compatible|Multiply|Darken)\w|/SMask\s*(?!/None)[<\d]")
_INLINE_IMAGE = re.compile(rb"BI\s+/")


class Image(NamedTuple):
    """Among the resources of a page, or of a form that it draws."""

    xref: int
    mask_xref: int
    size: tuple[int, int]  # pixels
    name: bytes
    is_in_form: bool


class ShownImage(NamedTuple):
    box: Box
    size: tuple[int, int]  # pixels


class Graphics:
    def __init__(self, source: Any) -> None:
        self._source = source
        self.code: bytes = source.read_contents()
        self.bounds: Box = tuple(source.rect)
        page = mupdf.pdf_page_from_fz_page(source.this)
        self.has_annotations = bool(mupdf.pdf_first_annot(page).m_internal or mupdf.pdf_first_widget(page).m_internal)
        self._resources = mupdf.pdf_page_resources(page)

    @cached_property
    def images(self) -> list[Image]:
        if not self._lists("XObject"):
            return []
        return [
            Image(xref, mask_xref, (width, height), name.encode(), bool(form))
            for xref, mask_xref, width, height, _, _, _, name, _, form in self._source.get_images(full=True)
        ]

    @cached_property
    def names_drawn(self) -> list[bytes]:
        """Of the images and forms that the page itself draws, in that order."""
        return _DRAWS_BY_NAME.findall(self.code)

    @cached_property
    def shown_images(self) -> list[ShownImage]:
        """Those of PyMuPDF's `get_image_info`, which also looks up much else."""
        shown, text = [], self._source.get_textpage(flags=pymupdf.TEXT_PRESERVE_IMAGES)
        for block in text.this:
            if block.m_internal.type == mupdf.FZ_STEXT_BLOCK_IMAGE:
                box, image = block.m_internal.bbox, block.i_image()
                shown.append(ShownImage((box.x0, box.y0, box.x1, box.y1), (image.w(), image.h())))
        return shown

    @cached_property
    def may_show_images(self) -> bool:
        return bool(self.images or _INLINE_IMAGE.search(self.code))

    @cached_property
    def has_pictures(self) -> bool:
        """Or shadings."""
        return self.may_show_images or (b"sh" in self.code and bool(_SHADES.search(self.code)))

    @cached_property
    def blends(self) -> bool:
        """Whether what it paints may not show in its own colour, by a blend mode or a soft mask."""
        file, owners = self._source.parent, [self._source.xref] if self._lists("ExtGState") else []
        owners += [form[0] for form in self._source.get_xobjects()] if self._may_draw_forms else []
        sources = [file.xref_get_key(owner, "Resources/ExtGState")[1] for owner in owners]
        for _ in range(2):  # the list of states, and then each of them, may stand elsewhere
            sources = [REFERENCE.sub(lambda own: self._source_of(int(own[1])), source) for source in sources]
        return any(map(_BLENDS.search, sources))

    @cached_property
    def paths(self) -> list[Any]:
        """As PyMuPDF's `get_cdrawings` gives them, but for the icons of comments, which would pass for ticks."""
        if not self._may_draw_forms and not _PATH.search(self.code):
            return []
        paths: list[Any] = self._source.get_cdrawings()
        for icon in [note.rect for note in self._source.annots(_SHOWN_AS_ICONS)] if self.has_annotations else ():
            paths = [path for path in paths if path["rect"] not in icon]
        return paths

    def _lists(self, kind: str) -> bool:
        """Whether the page has such resources."""
        return bool(mupdf.pdf_dict_len(mupdf.pdf_dict_gets(self._resources, kind)))

    def _source_of(self, xref: int) -> str:
        file = self._source.parent
        return str(file.xref_object(xref, compressed=True)) if 0 < xref < file.xref_length() else ""

    @cached_property
    def _may_draw_forms(self) -> bool:
        count = len(_DRAWS.findall(self.code))
        if not count:
            return False
        image_names = {image.name for image in self.images if not image.is_in_form}
        return count > sum(name in image_names for name in self.names_drawn)
