"""Set our own pages: the list of changes, and the blackline."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pymupdf

from gitdiff_sections.export.pdf.marks import Mark, put_marks
from gitdiff_sections.export.readback import printable_letters, refusal, shown_text

_MARGIN = 54  # points
_BY_COLOUR = {int.from_bytes([round(255 * part) for part in mark.value]): mark for mark in Mark}  # as 0xRRGGBB
_ELEMENT_OPENS = 1  # a flag of PyMuPDF's positions
_STYLE = """
body { margin: 0; font-family: serif; font-size: 10pt; line-height: 1.3; overflow-wrap: break-word }
h1, h2, .list, th, .faint, .legend { font-family: sans-serif }
h1 { margin: 0 0 6pt; font-size: 15pt } h2 { margin: 11pt 0 3pt; font-size: 10.5pt; page-break-after: avoid }
p { margin: 0 0 5pt } .note { margin-left: 18pt; font-size: 8.5pt } .bullet { margin-left: 18pt; text-indent: -8pt }
.faint, .legend { font-size: 8.5pt } .faint { color: #555555 }
.list { margin: 0 0 2.5pt 12pt; text-indent: -12pt; font-size: 9pt }
.crop { margin: 0 0 9pt 12pt; page-break-before: avoid }
table { width: 100%; border-collapse: collapse; margin-bottom: 7pt }
td, th { padding: 2pt 3pt; border: 0.5pt solid #999999; font-size: 8.5pt; text-align: left; vertical-align: top }
.cut td, .cut th { border-bottom: none } .rest td, .rest th { border-top: none }
""" + "".join(f".{mark.name} {{ color: #{colour:06x} }}" for colour, mark in _BY_COLOUR.items())


class PageBox(NamedTuple):
    page: int  # from 0
    box: Any


class Typeset(NamedTuple):
    file: Any
    places: dict[str, PageBox]  # of the elements that have an id


def typeset(html: str, paper: Any, bars: bool, pictures: Any = None) -> Typeset:
    """Text in the colour of a mark gets that mark."""
    story, saved = pymupdf.Story(html, _STYLE, archive=pictures), io.BytesIO()
    writer, places = pymupdf.DocumentWriter(saved), {}

    def note_place(position: Any) -> None:
        if position.id and position.id not in places and position.open_close & _ELEMENT_OPENS:
            places[position.id] = PageBox(position.page, pymupdf.Rect(position.rect))

    frame = pymupdf.Rect(_MARGIN, _MARGIN, paper.width - _MARGIN, paper.height - _MARGIN)
    is_more, number = True, 0
    while is_more:
        device = writer.begin_page(paper)
        is_more = _fill(story, frame)
        story.element_positions(note_place, {"page": number})
        story.draw(device)
        writer.end_page()
        number += 1
    writer.close()
    file = pymupdf.open(stream=saved.getvalue())
    _require_all_printed(html, file)
    for page in file.pages():
        put_marks(page, _coloured(page), _MARGIN - 12 if bars else None)
    file.subset_fonts()
    return Typeset(file, places)


def _fill(story: Any, frame: Any) -> bool:
    """Whether more is to come. Where the frame ends in a margin, MuPDF runs on for a page that it then never draws."""
    for less in range(0, _MARGIN, 3):
        is_more, filled = story.place(frame - (0, 0, 0, less))
        if filled[3] < frame.y1 + _MARGIN:
            break
    return bool(is_more)


def _require_all_printed(html: str, file: Any) -> None:
    """MuPDF drops without a word what it cannot fit on a page."""
    printed = "".join(page.get_text(flags=pymupdf.TEXT_MEDIABOX_CLIP) for page in file.pages())
    if printable_letters(shown_text(html)) - printable_letters(printed):
        raise refusal("a part of its text would not be printed", "`--format html` shows the same changes. ")


def _coloured(page: Any) -> dict[Mark, Sequence[Any]]:
    marks = defaultdict(list)
    for span in _spans(page):
        if span["color"] in _BY_COLOUR and span["text"].strip():
            marks[_BY_COLOUR[span["color"]]].append(pymupdf.Rect(span["bbox"]))
    return dict(marks)


def _spans(page: Any) -> Iterator[Any]:
    blocks = page.get_text("dict", flags=pymupdf.TEXT_PRESERVE_WHITESPACE)["blocks"]
    return (span for block in blocks for line in block["lines"] for span in line["spans"])
