"""What a page draws besides text. Each question runs the page again, so it is asked once, and only if it must be."""

import re
from functools import cached_property
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from gitdiff_sections.extract.pdf.objects import REFERENCE, owner_of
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


class Resources:
    """What a page lists. LibreOffice and others give all pages one list, with every picture of the file."""

    def __init__(self, source: Any) -> None:
        self._file, self._number, self._xref = source.parent, source.number, source.xref
        self._listed = mupdf.pdf_page_resources(mupdf.pdf_page_from_fz_page(source.this))

    @cached_property
    def images(self) -> list[Image]:
        listed = self._file.get_page_images(self._number, full=True) if self._has("XObject") else []
        return [
            Image(xref, mask_xref, (width, height), name.encode(), bool(form))
            for xref, mask_xref, width, height, _, _, _, name, _, form in listed
        ]

    @cached_property
    def blends(self) -> bool:
        return self._has("ExtGState") and self._has_blending_state(owner_of(self._file, self._xref, "Resources"))

    @cached_property
    def forms_blend(self) -> bool:
        return any(self._has_blending_state(form[0]) for form in self._file.get_page_xobjects(self._number))

    def _has(self, kind: str) -> bool:
        return bool(mupdf.pdf_dict_len(mupdf.pdf_dict_gets(self._listed, kind)))

    def _has_blending_state(self, owner: int) -> bool:
        source = self._file.xref_get_key(owner, "Resources/ExtGState")[1]
        for _ in range(2):  # the list of states, and then each of them, may stand elsewhere
            source = REFERENCE.sub(lambda own: self._source_of(int(own[1])), source)
        return bool(_BLENDS.search(source))

    def _source_of(self, xref: int) -> str:
        return str(self._file.xref_object(xref, compressed=True)) if 0 < xref < self._file.xref_length() else ""


class Graphics:
    def __init__(self, source: Any, shared: dict[int, Resources] | None = None) -> None:
        """`shared` keeps the resources of the file's pages, by their xref."""
        self._source = source
        self.code: bytes = source.read_contents()
        self.bounds: Box = tuple(source.rect)
        page = mupdf.pdf_page_from_fz_page(source.this)
        self.has_annotations = bool(mupdf.pdf_first_annot(page).m_internal or mupdf.pdf_first_widget(page).m_internal)
        self._resources = Resources(source)
        if shared is not None and (xref := mupdf.pdf_to_num(mupdf.pdf_dict_gets(page.obj(), "Resources"))):
            self._resources = shared.setdefault(xref, self._resources)

    @property
    def images(self) -> list[Image]:
        return self._resources.images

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

    @property
    def blends(self) -> bool:
        """Whether what it paints may not show in its own colour, by a blend mode or a soft mask."""
        return self._resources.blends or (self._may_draw_forms and self._resources.forms_blend)

    @cached_property
    def paths(self) -> list[Any]:
        """As PyMuPDF's `get_cdrawings` gives them, but for the icons of comments, which would pass for ticks."""
        if not self._may_draw_forms and not _PATH.search(self.code):
            return []
        paths: list[Any] = self._source.get_cdrawings()
        for icon in [note.rect for note in self._source.annots(_SHOWN_AS_ICONS)] if self.has_annotations else ():
            paths = [path for path in paths if path["rect"] not in icon]
        return paths

    @cached_property
    def _may_draw_forms(self) -> bool:
        count = len(_DRAWS.findall(self.code))
        if not count:
            return False
        image_names = {image.name for image in self.images if not image.is_in_form}
        return count > sum(name in image_names for name in self.names_drawn)
