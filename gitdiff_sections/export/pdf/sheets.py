"""The pages of two PDFs side by side, with the changed words marked where they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any

import pymupdf

from gitdiff_sections.export.pdf.marks import Mark, mark_of, put_marks
from gitdiff_sections.export.pdf.places import Places
from gitdiff_sections.export.pdf.typesetting import Place
from gitdiff_sections.model import AsideKind, Comparison, Kind, Op
from gitdiff_sections.render.weave import Loom, Word
from gitdiff_sections.text.sequences import heaviest_increasing
from gitdiff_sections.text.tokenise import split_words

_BAND, _GUTTER = 24, 18  # points above the pages, and before each
_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER, AsideKind.WATERMARK, AsideKind.MARGIN)
_GREY = 0.45, 0.45, 0.45
# These are a part of the document: what is struck out is not in force, and ink may be a signature.
_NO_COMMENTS = (pymupdf.PDF_ANNOT_STAMP, pymupdf.PDF_ANNOT_STRIKE_OUT, pymupdf.PDF_ANNOT_INK)

Marks = dict[int, dict[Mark, list[Any]]]  # by page


def add_sheets(file: Any, comparison: Comparison, sides: Sequence[Places], is_external: bool) -> dict[int, Place]:
    """Where each change is first seen, by its place in `Comparison.changes`."""
    loom = Loom(comparison)
    woven = [loom.weave(change) for change in comparison.changes]
    marks: list[Marks] = [defaultdict(lambda: defaultdict(list)) for _ in sides]
    starts = [_mark(words, sides, marks, comparison.changes[at].notable) for at, words in enumerate(woven)]
    for trace in comparison.spots:
        if trace.box and trace.origin.page and not trace.origin.part:
            marks[1][trace.origin.page][Mark.NOTICED].append(sides[1].shown(trace.origin.page, trace.box))
    for at, side in enumerate(sides) if comparison.set_aside_edits else ():
        known = {item.value for item in sides[1 - at].document.set_aside}
        items = (
            item for item in side.document.set_aside if item.kind in _RUNNING and item.value and item.value not in known
        )
        for page, boxes in side.boxes(word for item in items for word in split_words(item.text, item.origin)).items():
            marks[at][page][Mark.NOTICED] += boxes
    at = int(comparison.scan is comparison.new)
    for doubt in (*comparison.doubts, *comparison.filled):
        marks[at][doubt.page][Mark.NOTICED].append(sides[at].shown(doubt.page, doubt.box))
    for side in sides:
        _flatten(side.file, is_external)
    corners: list[dict[int, tuple[int, Any]]] = [{}, {}]
    for pages in _page_pairs(woven, *(side.file.page_count for side in sides)):
        for at, page, corner in _add_sheet(file, sides, pages, marks):
            corners[at][page] = file.page_count - 1, corner
    return {
        at: Place(corners[start[0]][start[1]][0], start[2] + corners[start[0]][start[1]][1])
        for at, start in enumerate(starts)
        if start
    }


def _mark(
    words: Sequence[Word], sides: Sequence[Places], marks: list[Marks], is_notable: bool
) -> tuple[int, int, Any] | None:
    """The side, the page and the box of the first mark, or else of the first word."""
    first = None
    for (op, cause, is_wording), group in groupby(words, lambda word: (word.op, word.cause, word.token.is_wording)):
        tokens = [word.token for word in group if word.op is not Op.EQUAL and not _is_spot(word)]
        side = int(op is Op.INSERT)
        for page, boxes in sides[side].boxes(tokens).items():
            marks[side][page][mark_of(op, cause) if is_wording else Mark.NOTICED] += boxes
            first = first or (None if cause and not is_notable else (side, page, boxes[0]))
    for word in words if not first else ():
        if word.token.page and not (word.token.origin and word.token.origin.part):
            return int(word.new is not None), word.token.page, pymupdf.Rect(0, 0, 1, 1)
    return first


def _is_spot(word: Word) -> bool:
    """It has a box of its own, which is better than that of the nearest line."""
    return word.token.kind is Kind.OTHER and "looks different" in word.token.block.text


def _flatten(file: Any, is_external: bool) -> None:
    """A page is copied without its fields and annotations, so they are drawn into it."""
    for page in file if is_external else ():
        for number in [own.xref for own in page.annots() if own.type[0] not in _NO_COMMENTS]:
            if number in [xref for xref, *_ in page.annot_xrefs()]:  # a reply goes with its comment
                page.delete_annot(page.load_annot(number))
    if file.is_form_pdf or file.has_annots():
        file.bake()


def _page_pairs(woven: Sequence[Sequence[Word]], old: int, new: int) -> Iterator[tuple[int | None, int | None]]:
    """Those that share most words, as far as they keep their order. The pages between face each other in turn."""
    both = (word for words in woven for word in words if word.old and word.new)
    shared = Counter((word.old.page or 0, word.new.page or 0) for word in both if word.old and word.new)
    pairs = sorted(
        (pair for pair in shared if 0 < pair[0] <= old and 0 < pair[1] <= new), key=lambda pair: (pair[0], -pair[1])
    )
    a = b = 1
    for at in heaviest_increasing([page for _, page in pairs], [shared[pair] for pair in pairs]):
        yield from zip_longest(range(a, pairs[at][0]), range(b, pairs[at][1]))
        yield pairs[at]
        a, b = pairs[at][0] + 1, pairs[at][1] + 1
    yield from zip_longest(range(a, old + 1), range(b, new + 1))


def _add_sheet(
    file: Any, sides: Sequence[Places], pages: Sequence[int | None], marks: list[Marks]
) -> Iterator[tuple[int, int, Any]]:
    """Yields each side that has a page, the page, and what moves a box from the page to the sheet."""
    sources = [side.file[page - 1] if page else None for side, page in zip(sides, pages, strict=True)]
    sizes = [(source or sources[1 - at] or file[0]).rect for at, source in enumerate(sources)]
    sheet = file.new_page(
        width=sum(size.width for size in sizes) + 3 * _GUTTER,
        height=max(size.height for size in sizes) + _BAND + _GUTTER,
    )
    left = _GUTTER
    for at, (source, size, page) in enumerate(zip(sources, sizes, pages, strict=True)):
        frame = pymupdf.Rect(left, _BAND, left + size.width, _BAND + size.height)
        which = f"page {page} of {sides[at].file.page_count}" if page else "no page faces this one"
        label = f"{('Before', 'After')[at]}: {which}"
        shape = sheet.new_shape()
        shape.draw_rect(frame)
        shape.finish(color=_GREY, width=0.5)
        shape.insert_text((left, _BAND - 7), label, fontsize=10, color=_GREY)
        shape.commit()
        if source and page:
            _show(sheet, frame, source)
            shift = (left, _BAND, left, _BAND)
            if page in marks[at]:
                put_marks(
                    sheet, {mark: [box + shift for box in boxes] for mark, boxes in marks[at][page].items()}, left - 5
                )
            yield at, page, shift
        left += size.width + _GUTTER


def _show(sheet: Any, frame: Any, source: Any) -> None:
    """PyMuPDF does not turn a page as its file says."""
    if source.get_contents():
        rotation = source.rotation
        source.set_rotation(0)
        sheet.show_pdf_page(frame, source.parent, source.number, rotate=-rotation)
