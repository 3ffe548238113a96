"""The pages of two PDFs side by side, with the changed words marked where they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

import pymupdf

from gitdiff_sections.export.pdf.marks import Mark, mark_of, put_marks
from gitdiff_sections.export.pdf.places import Places
from gitdiff_sections.export.pdf.privacy import keep_what_is_seen
from gitdiff_sections.export.pdf.typesetting import PageBox
from gitdiff_sections.model import AsideKind, Audience, Box, Comparison, Document, Op, Private
from gitdiff_sections.model.redline import Word
from gitdiff_sections.redline import Redline
from gitdiff_sections.text.sequences import heaviest_increasing
from gitdiff_sections.text.tokenise import split_words

_BAND, _GUTTER = 24, 18  # points above the pages, and before each
_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER, AsideKind.WATERMARK, AsideKind.MARGIN)
_GREY = 0.45, 0.45, 0.45


class _Version:
    """One of the two files, the marks that its pages are to get, and where those pages came to stand."""

    def __init__(self, name: str, places: Places) -> None:
        self.name, self.places, self.file = name, places, places.file
        self.marks: dict[int, dict[Mark, list[Any]]] = defaultdict(lambda: defaultdict(list))  # by page
        self.notes: dict[int, list[tuple[Any, dict[str, str]]]] = defaultdict(list)  # likewise, each with its box
        self.sheets: dict[int, tuple[int, Any]] = {}  # by page: its sheet, and what moves a box from page to sheet

    def notice(self, page: int, box: Box) -> None:
        self.marks[page][Mark.NOTICED].append(self.places.shown(page, box))


class _Start(NamedTuple):
    """Where a change is first seen."""

    version: _Version
    page: int
    box: Any

    def on_its_sheet(self) -> PageBox:
        sheet, shift = self.version.sheets[self.page]
        return PageBox(sheet, self.box + shift)


def add_sheets(
    file: Any, comparison: Comparison, before: Places, after: Places, audience: Audience
) -> dict[int, PageBox]:
    """Returns where each change is first seen, by its place in `Comparison.changes`."""
    old, new = _Version("Before", before), _Version("After", after)
    by_clause = [clause.words for clause in Redline(comparison).clauses]
    spots = {trace.shown for trace in comparison.spots}  # each has a box, which is better than that of the nearest line
    starts = [
        _mark_words([word for word in words if not (word.new and word.new.text in spots)], old, new, change.notable)
        or _first_word(words, old, new)
        for words, change in zip(by_clause, comparison.changes, strict=True)
    ]
    _mark_the_rest(comparison, old, new)
    _flatten(old, audience)
    _flatten(new, audience)
    for pages in _page_pairs(by_clause, old.file.page_count, new.file.page_count):
        _add_sheet(file, (old, new), pages)
    return {at: start.on_its_sheet() for at, start in enumerate(starts) if start}


def _mark_words(words: Sequence[Word], old: _Version, new: _Version, is_notable: bool) -> _Start | None:
    start = None
    for (op, cause, is_wording), group in groupby(words, lambda word: (word.op, word.cause, word.token.is_wording)):
        if op is Op.EQUAL:
            continue
        version = new if op is Op.INSERT else old
        mark = mark_of(op, cause) if is_wording else Mark.NOTICED
        for page, boxes in version.places.boxes(word.token for word in group).items():
            version.marks[page][mark] += boxes
            if not start and (is_notable or not cause):
                start = _Start(version, page, boxes[0])
    return start


def _first_word(words: Sequence[Word], old: _Version, new: _Version) -> _Start | None:
    """The top of its page. An attachment has none among the sheets."""
    for word in words:
        if word.token.page and not (word.token.origin and word.token.origin.part):
            return _Start(new if word.new else old, word.token.page, pymupdf.Rect(0, 0, 1, 1))
    return None


def _mark_the_rest(comparison: Comparison, old: _Version, new: _Version) -> None:
    """What looks different, the headers that changed, and the doubts of a scan."""
    for trace in comparison.spots:
        if trace.box and trace.origin.page and not trace.origin.part:
            new.notice(trace.origin.page, trace.box)
    if comparison.set_aside_edits:
        _mark_headers(old, new.places.document)
        _mark_headers(new, old.places.document)
    scan = new if comparison.scan is comparison.new else old
    for doubt in (*comparison.doubts, *comparison.filled):
        scan.notice(doubt.page, doubt.box)


def _mark_headers(version: _Version, other: Document) -> None:
    known = {item.value for item in other.set_aside}
    running = (item for item in version.places.document.set_aside if item.kind in _RUNNING and item.value)
    words = (word for item in running if item.value not in known for word in split_words(item.text, item.origin))
    for page, boxes in version.places.boxes(words).items():
        version.marks[page][Mark.NOTICED] += boxes


def _flatten(version: _Version, audience: Audience) -> None:
    """A page is copied without its fields and annotations, so they are drawn into it. A note's text is not drawn."""
    file = version.file
    if file.is_form_pdf or file.has_annots():
        for page in file.pages():
            for own in page.annots():
                is_note = own.info["content"] and own.type[0] != pymupdf.PDF_ANNOT_FREE_TEXT
                if is_note and audience.sees(Private.COMMENT, own.info["title"]):
                    version.notes[page.number + 1].append((version.places.shown(page.number + 1, own.rect), own.info))
        file.bake()
    keep_what_is_seen(file, audience)


def _page_pairs(
    by_clause: Sequence[Sequence[Word]], old_count: int, new_count: int
) -> Iterator[tuple[int | None, int | None]]:
    """Those that share most words, as far as they keep their order. The pages between face each other in turn."""
    shared = Counter(
        (word.old.page or 0, word.new.page or 0) for words in by_clause for word in words if word.old and word.new
    )
    pairs = [(old, new) for old, new in shared if 0 < old <= old_count and 0 < new <= new_count]
    pairs.sort(key=lambda pair: (pair[0], -pair[1]))  # so that a rising run takes each old page once
    next_old = next_new = 1
    for at in heaviest_increasing([new for _, new in pairs], [shared[pair] for pair in pairs]):
        old, new = pairs[at]
        yield from zip_longest(range(next_old, old), range(next_new, new))
        yield old, new
        next_old, next_new = old + 1, new + 1
    yield from zip_longest(range(next_old, old_count + 1), range(next_new, new_count + 1))


def _add_sheet(file: Any, versions: Sequence[_Version], pages: Sequence[int | None]) -> None:
    sides = list(zip(versions, pages, strict=True))
    sizes = [version.file[page - 1].rect for version, page in sides if page]
    old_size, new_size = sizes[0], sizes[-1]  # an empty side is as large as the page that it faces
    sheet = file.new_page(
        width=old_size.width + new_size.width + 3 * _GUTTER,
        height=max(old_size.height, new_size.height) + _BAND + _GUTTER,
    )
    left = _GUTTER
    for (version, page), size in zip(sides, (old_size, new_size), strict=True):
        frame = pymupdf.Rect(left, _BAND, left + size.width, _BAND + size.height)
        which = f"page {page} of {version.file.page_count}" if page else "no page faces this one"
        if page:
            _show(sheet, frame, version.file[page - 1])
            shift = (left, _BAND, left, _BAND)
            if page in version.marks:
                marks = {mark: [box + shift for box in boxes] for mark, boxes in version.marks[page].items()}
                put_marks(sheet, marks, left - 5)
            for box, info in version.notes[page]:
                sheet.add_text_annot((box + shift).tl, info["content"]).set_info(title=info["title"])
            version.sheets[page] = sheet.number, shift
        _draw_frame(sheet, frame, f"{version.name}: {which}")
        left += size.width + _GUTTER


def _draw_frame(sheet: Any, frame: Any, label: str) -> None:
    shape = sheet.new_shape()
    shape.draw_rect(frame)
    shape.finish(color=_GREY, width=0.5)
    shape.insert_text((frame.x0, frame.y0 - 7), label, fontsize=10, color=_GREY)
    shape.commit()


def _show(sheet: Any, frame: Any, source: Any) -> None:
    """PyMuPDF does not turn a page as its file says."""
    if source.get_contents():
        rotation = source.rotation
        source.set_rotation(0)
        sheet.show_pdf_page(frame, source.parent, source.number, rotate=-rotation)
