"""Draw a PDF from a notation in which each line is a printed line. The page is A4; measures are in points.

Plain text, **bold** and //italic//     10 points high, 72 from the left, 13 below the line before
(an empty line)                         a gap between paragraphs
Item | Price                            cells, 150 apart
{size=14 x=200} Title                   the size and the left edge of a line or a cell
{centre} Title                          centred on the page
{y=40} Header                           at this height; the next line goes on where the last left off
{column x=310}                          go on at the top of the page, with this left margin
{page}                                  go on at the top of a new page
"""

import re

import pymupdf

_LEFT, _TOP, _SIZE, _LEADING, _GAP, _CELL = 72, 110, 10, 1.3, 10, 150
_FONTS = {"**": "hebo", "//": "heit"}
_OPTIONS = re.compile(r"(?:\{(.*?)\} ?)?(.*)")
_EMPHASIS = re.compile(r"(\*\*.+?\*\*|(?<!:)//.+?//)")


def draw(notation: str) -> bytes:
    with pymupdf.open() as file:
        for lines in notation.split("{page}\n"):
            _draw_page(file.new_page(), lines.splitlines())
        return file.tobytes()


def _draw_page(page: pymupdf.Page, lines: list[str]) -> None:
    shape = page.new_shape()
    left, y = _LEFT, _TOP
    for line in lines:
        cells = [_split_options(cell) for cell in line.split(" | ")]
        first = cells[0][0]
        if not line:
            y += _GAP
        elif "column" in first:
            left, y = first["x"], _TOP
        else:
            if "y" not in first:
                y += _LEADING * first.get("size", _SIZE)
            for column, (options, text) in enumerate(cells):
                _draw_cell(shape, text, {"x": left + _CELL * column, "y": first.get("y", y), "size": _SIZE} | options)
    shape.commit()


def _split_options(cell: str) -> tuple[dict[str, float], str]:
    options, text = _OPTIONS.fullmatch(cell).groups("")
    pairs = (option.partition("=") for option in options.split())
    return {name: float(value or 0) for name, _, value in pairs}, text


def _draw_cell(shape: pymupdf.Shape, text: str, options: dict[str, float]) -> None:
    runs = [
        (run[2:-2], _FONTS[run[:2]]) if run[:2] in _FONTS else (run, "helv") for run in _EMPHASIS.split(text) if run
    ]
    widths = [pymupdf.get_text_length(run, font, options["size"]) for run, font in runs]
    x = (shape.width - sum(widths)) / 2 if "centre" in options else options["x"]
    for (run, font), width in zip(runs, widths, strict=True):
        shape.insert_text((x, options["y"]), run, fontname=font, fontsize=options["size"])
        x += width
