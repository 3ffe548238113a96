"""Read a PDF: its lines, less the page furniture, in reading order, joined into blocks."""

from gitdiff_sections.extract.paragraphs import join_lines
from gitdiff_sections.extract.pdf.file import open_pdf
from gitdiff_sections.extract.pdf.footnotes import place_footnotes, take_footnotes
from gitdiff_sections.extract.pdf.furniture import take_furniture
from gitdiff_sections.extract.pdf.order import reading_order
from gitdiff_sections.extract.pdf.page import read_page, unreadable_page
from gitdiff_sections.model import Extraction


def read_pdf(data: bytes) -> Extraction:
    with open_pdf(data) as file:
        pages = [read_page(page) for page in file]
        set_aside = take_furniture(pages)
        unreadable = [problem for page in pages if (problem := unreadable_page(file, page))]
    lines, footnotes = take_footnotes([reading_order(page.lines) for page in pages])
    return Extraction(tuple(place_footnotes(join_lines(lines), footnotes)), tuple(set_aside), tuple(unreadable))
