"""Read a PDF: its lines, less the page furniture, in reading order, joined into blocks."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from gitdiff_sections.extract.attached import with_attachments
from gitdiff_sections.extract.lines import Line, usual_size
from gitdiff_sections.extract.paragraphs import join_lines
from gitdiff_sections.extract.pdf import overlays
from gitdiff_sections.extract.pdf.embedded import embedded_files
from gitdiff_sections.extract.pdf.file import open_pdf
from gitdiff_sections.extract.pdf.footnotes import place_footnotes, take_footnotes
from gitdiff_sections.extract.pdf.furniture import take_furniture
from gitdiff_sections.extract.pdf.legibility import SCAN
from gitdiff_sections.extract.pdf.links import place_links
from gitdiff_sections.extract.pdf.margin_titles import run_titles_in
from gitdiff_sections.extract.pdf.order import reading_order
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.extract.pdf.pages import read_pages
from gitdiff_sections.extract.pdf.pictures import is_only_a_mark
from gitdiff_sections.extract.pdf.ruled_tables import read_ruled_tables
from gitdiff_sections.extract.pdf.split_rows import rejoin_split_rows
from gitdiff_sections.extract.pdf.unread import unread_of
from gitdiff_sections.extract.runs import make_block
from gitdiff_sections.model import Block, Extraction, Format, LineBox, Scan, Style, Unreadable
from gitdiff_sections.model.limits import MAX_ATTACHMENTS, require_at_most
from gitdiff_sections.runtime.progress import progress
from gitdiff_sections.text.wording import page_list


def read_pdf(data: bytes, read_attachment: Callable[[bytes, str], Extraction], cores: int = 1) -> Extraction:
    with open_pdf(data) as file:
        is_secret = bool(file.metadata["encryption"])
        is_portfolio = file.xref_get_key(file.pdf_catalog(), "Collection")[0] != "null"
        pages = read_pages(file, data, cores)
        scans = _recognise_scans(file, pages)
        take_furniture(pages)
        read_ruled_tables(pages)
        set_aside = [item for page in pages for item in page.set_aside]
        set_aside += overlays.take_logos([page.overlays for page in pages])
        unreadable = [Unreadable(page.obstacle, page.appearance, page.number) for page in pages if page.obstacle]
        notes = ["was damaged and had to be repaired for reading"] if file.is_repaired else []
        embedded = list(embedded_files(file))
        traces = (*(trace for page in pages for trace in page.traces), *unread_of(file))
    require_at_most(MAX_ATTACHMENTS, len(embedded), "attachments")
    if scans:
        notes.append(f"has {page_list([scan.page for scan in scans])} read by OCR, which can misread")
    pictures = {own.name: own for page in pages for box, own in page.pictures if own.xref and not is_only_a_mark(box)}
    blocks, other_links = place_links(_blocks(pages), [link for page in pages for link in page.links])
    extraction = Extraction(
        tuple(blocks),
        format=Format.PDF,
        set_aside=(*set_aside, *other_links),
        unreadable=tuple(unreadable),
        notes=tuple(notes),
        pictures=tuple(pictures.values()),
        scans=tuple(scans),
        traces=traces,
        layouts=tuple(page.layout for page in pages if page.layout and not page.obstacle),
        is_secret=is_secret,
        is_portfolio=is_portfolio,
    )
    return with_attachments(extraction, embedded, read_attachment) if embedded else extraction


def _recognise_scans(file: Any, pages: list[Page]) -> list[Scan]:
    scanned = [page for page in pages if page.obstacle == SCAN]
    if not scanned:
        return []
    from gitdiff_sections.extract.pdf import ocr

    if not ocr.is_available():
        for page in scanned:
            page.obstacle = f"{SCAN}; installing Tesseract would let it be read"
        return []
    size = usual_size(line for page in pages if not page.obstacle for line in page.lines)
    scans = []
    with progress("Reading scanned pages", len(scanned), patience=0) as advance:
        readings = ocr.look_at(file[page.number - 1] for page in scanned)
        for page, (drawing, reading) in zip(scanned, readings, strict=True):
            if scan := ocr.recognise(page, drawing, reading, size):
                scans.append(scan)
                page.obstacle, size = None, page.lines[0].style.size
                page.layout = page.layout and page.layout._replace(line_boxes=_line_boxes_of(page.lines))
            advance()
    return scans


def _line_boxes_of(lines: list[Line]) -> tuple[LineBox, ...]:
    boxes = ((line.left, line.baseline - line.em, line.right, line.baseline) for line in lines)
    return tuple(
        LineBox(crc32(line.text.encode()), box, at) for at, (line, box) in enumerate(zip(lines, boxes, strict=True))
    )


def _blocks(pages: list[Page]) -> list[Block]:
    rejoin_split_rows(pages)
    lines, footnotes = take_footnotes([reading_order(run_titles_in(page.lines)) for page in pages])
    by_page: dict[int | None, list[Line]] = {}
    for line in lines:
        by_page.setdefault(line.page, []).append(line)
    start = last = Line("", 0, 0, 0, Style(), [])
    for page in pages:
        own = by_page.get(page.number, [])
        overlays.attach(page.overlays, own, last, page.origin)
        last = own[-1] if own else last
    opening = [make_block(start.remarks, Format.PDF, page=1)] if start.remarks else []
    return opening + place_footnotes(join_lines(lines, Format.PDF), footnotes)
