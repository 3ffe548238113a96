"""Make the pages of a PDF hold what a reader sees of them, and nothing else."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pymupdf
from pymupdf import mupdf

from gitdiff_sections.export.pdf.page_code import without_remarks
from gitdiff_sections.export.picture_data import without_metadata
from gitdiff_sections.export.readback import refusal
from gitdiff_sections.extract.pdf.annotations import is_part_of_page, is_shown, list_annotations
from gitdiff_sections.extract.pdf.file import open_pdf, unrotated
from gitdiff_sections.extract.pdf.filtering import ByGlyph, filter_page, put_back, rewrite
from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.extract.pdf.hidden import has_covered_artwork, split_hidden_spans, unseen_glyphs
from gitdiff_sections.extract.pdf.margin_comments import find_pane, take_margin_comments
from gitdiff_sections.extract.pdf.page import lines_of, read_page
from gitdiff_sections.extract.visibility import SMALLEST_TYPE
from gitdiff_sections.model import Audience, Private

_DRAWN = pymupdf.TEXT_IGNORE_ACTUALTEXT | pymupdf.TEXT_PRESERVE_LIGATURES | pymupdf.TEXT_INHIBIT_SPACES
_DPI, _MOST_PIXELS = 200, 3500  # of artwork that has to become a picture; along a side
# What it takes to draw a picture or a form (ISO 32000-2, 8.9.5 and 8.10.2).
_DRAWING_KEYS = frozenset(
    "Type Subtype Length Filter DecodeParms Width Height ColorSpace BitsPerComponent Intent ImageMask Mask Decode "  # noqa: SIM905
    "Interpolate SMask SMaskInData Matte FormType BBox Matrix Resources Group".split()
)


@contextmanager
def opened_for(audience: Audience, content: bytes) -> Iterator[Any]:
    """Without the annotations that are not for them."""
    with open_pdf(content) as file:
        kept = {
            page.number: [
                own.xref for own in (*page.annots(), *(w._annot for w in page.widgets())) if _is_for(audience, own)
            ]
            for page in file.pages()
            if page.first_annot or page.first_widget
        }
        for number, xrefs in kept.items():
            list_annotations(file, number, xrefs)
        file._reset_page_refs()
        yield file


def _is_for(audience: Audience, annotation: Any) -> bool:
    if annotation.type[0] == pymupdf.PDF_ANNOT_WIDGET:
        return is_shown(annotation)
    return is_part_of_page(annotation) or audience.sees(Private.COMMENT, annotation.info["title"])


def keep_what_is_seen(file: Any, audience: Audience) -> None:
    """A page is copied without its layers' switches, so what is off goes even where private matter may stay."""
    with _with_all_layers(file) as unswitched:
        for page in file.pages():
            with unrotated(page):
                everything = unswitched[page.number] if unswitched else page
                with unrotated(everything):
                    has_layer = bool(unswitched) and len(everything.get_bboxlog()) != len(page.get_bboxlog())
                if not audience.sees_private_matter:
                    _blank_margin_comments(page)
                if has_layer or not audience.sees_private_matter:
                    _keep_what_is_seen(page, has_layer)


def _blank_margin_comments(page: Any) -> None:
    graphics = Graphics(page)
    if find_pane(graphics.paths, page.rect.width, min(page.rect[2:])) is None:  # its text may be turned
        return
    if pane := take_margin_comments(read_page(page, graphics), graphics.paths, page.rect.width):
        filter_page(page, lambda _, origin: origin[0] < pane[0])


@contextmanager
def _with_all_layers(file: Any) -> Iterator[Any]:
    """A copy as it stands now, in which every layer shows; None if it has no layers."""
    if file.xref_get_key(file.pdf_catalog(), "OCProperties")[0] == "null":
        yield None
        return
    with pymupdf.open() as copy:
        copy.insert_pdf(file, links=False)
        yield copy


def _keep_what_is_seen(page: Any, has_layer: bool) -> None:
    graphics, text = Graphics(page), page.get_textpage(flags=_DRAWN | pymupdf.TEXT_MEDIABOX_CLIP)
    lines = lines_of(text.extractDICT())
    unseen = unseen_glyphs(page, lines, graphics)
    has_tiny_type = any(span["size"] < SMALLEST_TYPE and span["text"].strip() for own in lines for span in own["spans"])
    is_clipped = _letters(text.extractText()) != _letters_in(page)
    hides_artwork = has_layer or has_covered_artwork(page, graphics)
    if not (unseen or has_tiny_type or is_clipped or hides_artwork):
        if graphics.images or page.get_xobjects():
            rewrite(page, recurse=1)
        return

    lines = lines_of(text.extractRAWDICT())
    for line in lines if unseen else ():
        split_hidden_spans(line, unseen or ByGlyph([]))
    glyphs = [
        (own["c"], own["origin"], not span.get("hidden") and span["size"] >= SMALLEST_TYPE)
        for line in lines
        for span in line["spans"]
        for own in span["chars"]
    ]
    artwork = _artwork(page) if hides_artwork else None
    seen = ByGlyph(glyphs)
    filter_page(page, lambda letter, origin: bool(seen.take(letter, origin)), keeps_artwork=not artwork)
    for xref in (*page.get_contents(), *(form[0] for form in page.get_xobjects())):
        page.parent.update_stream(xref, without_remarks(page.parent.xref_stream(xref), keeps_ligatures=False))
    rewrite(page, recurse=1)  # without what those marks named
    if artwork:
        page.insert_image(page.rect, pixmap=artwork, keep_proportion=False, overlay=False)
    wanted, found = _letters("".join(letter for letter, _, is_seen in glyphs if is_seen)), _letters_in(page)
    if wanted != found:
        problem = "still hold text that is not seen" if found - wanted else "lose some of its text"
        raise refusal(f"page {page.number + 1} would {problem}", "`--format html` shows the same changes. ")


def _artwork(page: Any) -> Any:
    """All but its text, as one picture: nothing lies under that."""
    with put_back(page):
        filter_page(page, None)
        return page.get_pixmap(dpi=max(1, int(min(_DPI, 72 * _MOST_PIXELS / max(page.rect[2:])))), annots=False)


def _letters_in(page: Any) -> Counter[str]:
    """Also those that are clipped, or off the page."""
    return _letters(page.get_textpage(pymupdf.INFINITE_RECT(), _DRAWN).extractText())


def _letters(text: str) -> Counter[str]:
    return Counter("".join(text.split()))


def keep_what_draws(file: Any) -> None:
    """Pictures and forms, such as the pages, carry notes of the programs that made them, and layers their names."""
    for xref in range(1, file.xref_length()):
        kind, subtype = (file.xref_get_key(xref, key)[1] for key in ("Type", "Subtype"))
        if subtype in ("/Image", "/Form") and file.xref_is_stream(xref):
            for key in set(file.xref_get_keys(xref)) - _DRAWING_KEYS:
                file.xref_set_key(xref, key, "null")
            if file.xref_get_key(xref, "Filter")[1].strip("[]") == "/DCTDecode":
                file.update_stream(xref, without_metadata(file.xref_stream_raw(xref)), compress=False)
                file.xref_set_key(xref, "Filter", "/DCTDecode")
            if subtype == "/Form":
                _keep_code_that_draws(file, xref)
        elif file.xref_get_key(xref, "PaintType")[0] != "null" and file.xref_is_stream(xref):  # a pattern
            _keep_code_that_draws(file, xref)
        elif kind == "/OCG":
            file.update_object(xref, "<</Type/OCG/Name()>>")
        elif kind in ("/Metadata", "/EmbeddedFile") and file.xref_is_stream(xref):
            file.update_stream(xref, b" ")


def _keep_code_that_draws(file: Any, xref: int) -> None:
    code = file.xref_stream(xref) or b""
    if (kept := without_remarks(code, keeps_ligatures=True)) != code:
        file.update_stream(xref, kept)
    resources = mupdf.pdf_dict_gets(mupdf.pdf_load_object(mupdf.pdf_specifics(file.this), xref), "Resources")
    if mupdf.pdf_is_dict(resources):
        mupdf.pdf_dict_dels(resources, "Properties")  # what marked content named
