"""What lies on a page besides its text: form fields, comments and pictures."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from html import unescape
from typing import Any, NamedTuple

import pymupdf

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf.annotations import is_part_of_page, is_shown, marked_boxes
from gitdiff_sections.extract.runs import Remark
from gitdiff_sections.extract.traces import picture_name
from gitdiff_sections.model import AsideKind, Kind, Origin, Private, SetAside
from gitdiff_sections.text.words import squash

_TAG = re.compile(r"<[^>]*>")
_MARKERS = (pymupdf.PDF_ANNOT_HIGHLIGHT, pymupdf.PDF_ANNOT_UNDERLINE, pymupdf.PDF_ANNOT_SQUIGGLY)
_NOTES = (pymupdf.PDF_ANNOT_TEXT, pymupdf.PDF_ANNOT_FREE_TEXT, pymupdf.PDF_ANNOT_STRIKE_OUT)
_TICKED = (pymupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
_FIRST_LINE = 20  # points from the top of a tall field or comment, which belongs to the line that it starts at
_SIDEWAYS = 20  # points beside a line that count as much as one above or below it


class Overlay(NamedTuple):
    kind: Kind
    text: str
    box: Any  # a `pymupdf.Rect`
    private: Private | None = None
    author: str = ""


def fields(page: Any) -> Iterator[Overlay]:
    for widget in page.widgets():
        value = widget.field_value
        if widget.field_type == pymupdf.PDF_WIDGET_TYPE_SIGNATURE:
            value = "signed" if widget.is_signed else ""
        elif widget.field_type == pymupdf.PDF_WIDGET_TYPE_BUTTON or (widget.field_type in _TICKED and value == "Off"):
            value = ""
        if chosen := _choices(page.parent, widget.xref):  # several from a list, which PyMuPDF reports as none
            value = ", ".join(chosen)
        shows_words = widget.field_type not in (
            *_TICKED,
            pymupdf.PDF_WIDGET_TYPE_BUTTON,
            pymupdf.PDF_WIDGET_TYPE_LISTBOX,
        )
        if text := _with_shown(str(value or ""), widget._annot if shows_words else None):
            private = None if is_shown(widget._annot) else Private.HIDDEN
            name = str(widget.field_name).replace(": ", ":")  # so that it can be told from the value
            yield Overlay(Kind.FIELD, f"[{name}: {text}{_where_seen(widget._annot)}]", widget.rect, private)


def _where_seen(annotation: Any) -> str:
    """For what is not both on the screen and on paper."""
    if not is_shown(annotation):
        return ", hidden"
    if annotation.flags & pymupdf.PDF_ANNOT_IS_NO_VIEW:
        return ", only in print"
    return "" if annotation.flags & pymupdf.PDF_ANNOT_IS_PRINT else ", not in print"


def _choices(file: Any, xref: int) -> list[str]:
    mupdf = pymupdf.mupdf
    chosen = mupdf.pdf_dict_gets_inheritable(mupdf.pdf_load_object(mupdf.pdf_specifics(file.this), xref), "V")
    return [mupdf.pdf_to_text_string(mupdf.pdf_array_get(chosen, at)) for at in range(mupdf.pdf_array_len(chosen))]


def _with_shown(stored: str, annotation: Any) -> str:
    """A field or a stamp has a value and a look, and nothing makes the two agree."""
    shown = " ".join(annotation.get_text().split()) if annotation else ""
    if squash(shown) in squash(stored):
        return stored
    return f"{stored}, shown as {shown}" if stored else shown


def comments(page: Any) -> Iterator[Overlay]:
    words = cache(lambda: page.get_text("words"))
    for annotation in page.annots():
        (code, name), note, author = annotation.type[:2], _note_of(annotation), annotation.info["title"]
        if is_part_of_page(annotation) and code != pymupdf.PDF_ANNOT_STRIKE_OUT:
            shown = " ".join(annotation.get_text().split())
            look = shown or picture_name(annotation.get_pixmap().samples)  # only that tells it from another
            yield Overlay(Kind.ANNOTATION, f"[{name.lower()}: {look}{_where_seen(annotation)}]", annotation.rect)
            name, note = "comment", "" if squash(note) in squash(shown) else note
        elif code in _MARKERS:
            boxes = [tuple(box) for box in marked_boxes(annotation)]
            marked = " ".join(word[4] for word in words() if _is_under(word, boxes))
            note = f"{marked} — {note}" if note else marked
        elif code in _NOTES:
            name, note = "comment", _with_shown(note, annotation if code == pymupdf.PDF_ANNOT_FREE_TEXT else None)
        else:
            note = note or picture_name(annotation.get_pixmap().samples)
        if note:
            yield Overlay(Kind.ANNOTATION, f"[{name.lower()}: {note}]", annotation.rect, Private.COMMENT, author)


def _note_of(annotation: Any) -> str:
    """It may be stored as plain text, as rich text, or as both. Acrobat shows the rich one."""
    mupdf, plain = pymupdf.mupdf, annotation.info["content"].strip()
    stored = mupdf.pdf_dict_gets(mupdf.pdf_annot_obj(annotation.this), "RC")
    rich = " ".join(unescape(_TAG.sub(" ", mupdf.pdf_load_stream_or_string_as_utf8(stored))).split())
    if rich.replace(" ", "") in ("", "".join(plain.split())):
        return str(plain)
    return f"{plain}, shown as {rich}" if plain else rich


def _is_under(word: Sequence[float], boxes: Sequence[Sequence[float]]) -> bool:
    x, y = (word[0] + word[2]) / 2, (word[1] + word[3]) / 2
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in boxes)


def take_logos(overlays: Sequence[list[Overlay]]) -> list[SetAside]:
    """A picture at the same place on several pages is furniture. `overlays` has a list for each page."""
    places: dict[tuple[str, int], list[tuple[int, Overlay]]] = defaultdict(list)
    for page, found in enumerate(overlays, 1):
        for overlay in found:
            if overlay.kind is Kind.PICTURE:
                places[overlay.text, round(overlay.box.y0)].append((page, overlay))
    logos = []
    for (name, _), found_on in places.items():
        if len({page for page, _ in found_on}) >= max(2, len(overlays) / 2):
            for page, overlay in found_on:
                overlays[page - 1].remove(overlay)
            page = found_on[0][0]
            logos.append(SetAside(AsideKind.PICTURE, name, page, name, Origin(0, page=page, generated=True)))
    return logos


def attach(overlays: Sequence[Overlay], lines: Sequence[Line], fallback: Line, origin: Origin) -> None:
    """Give each overlay to the line that it stands on or under; `fallback` is the last line before the page."""
    for overlay in sorted(overlays, key=lambda overlay: (round(overlay.box.y0), overlay.box.x0)):
        box = overlay.box
        reach = box.y0 + (0 if overlay.kind is Kind.PICTURE else min(box.height, _FIRST_LINE))
        above = [line for line in lines if line.baseline - line.em / 2 <= reach]

        def distance(line: Line, box: Any = box, reach: float = reach) -> float:
            return abs(reach - line.baseline) + max(0, line.left - box.x1, box.x0 - line.right) / _SIDEWAYS

        remark = Remark(overlay.kind, overlay.text, origin, overlay.private, overlay.author)
        min(above, key=distance, default=fallback).remarks.append(remark)
