"""Draw a PDF from a notation in which each line is a printed line. The page is A4; measures are in points.

Plain text, **bold** and //italic//     10 points high, 72 from the left, 13 below the line before
(an empty line)                         a gap between paragraphs
Item | Price                            cells, 150 apart
{size=14 x=200} Title                   the size and the left edge of a line or a cell
{centre} Title                          centred on the page
{y=40} Header                           at this height; the next line goes on where the last left off
{column x=310}                          go on at the top of the page, with this left margin
{page}                                  go on at the top of a new page
A mark^1^, a [[þ]] box                  raised and smaller; in Wingdings
Drawn <<later>>                         a gap is left, and filled after the rest of the line
{spacing=3} Page                        with this much between its letters
{tex} Beitr¨age                         each accent is a glyph of its own, over the next letter

+---------+-------+                     a table, at 6 points a character, drawn cell by cell
| Service | Price |                     "|" is a rule, and "!" the unruled side of a cell
+=========+=======+                     "-" is a line and "=" a thin box, in one piece from "+" to "+"
{across}                                the page's tables are drawn a line at a time from here on
{boxes}                                 their cells are drawn as rectangles
"""

import re
from itertools import groupby, pairwise

import pymupdf

_LEFT, _TOP, _SIZE, _LEADING, _GAP, _CELL = 72, 110, 10, 1.3, 10, 150
_CHARACTER, _LINE, _PADDING = 6, 13, 4  # in a table with rules
_MARK_SIZE, _MARK_RISE = 0.65, 0.35  # ems
_STAND_IN = "cour"  # for Wingdings, whose name it is given
_FONTS = {"**": "hebo", "//": "heit", "[[": _STAND_IN, "<<": "helv"}
_OPTIONS = re.compile(r"(?:\{(.*?)\} ?)?(.*)")
_RUNS = re.compile(r"(\*\*.+?\*\*|(?<!:)//.+?//|\[\[.+?\]\]|<<.+?>>|\^.+?\^)")
_ACCENT = re.compile("([¨´`])")


def draw(notation: str) -> bytes:
    with pymupdf.open() as file:
        for lines in notation.split("{page}\n"):
            _draw_page(file.new_page(), lines.splitlines())
        for xref, _, _, _, name, _ in (font for page in file for font in page.get_fonts()):
            if name == _STAND_IN:
                file.xref_set_key(xref, "BaseFont", "/Wingdings-Regular")
        return file.tobytes()


def _draw_page(page: pymupdf.Page, lines: list[str]) -> None:
    shape = page.new_shape()
    left, y = _LEFT, _TOP
    manner = ""
    for is_table, group in groupby(lines, lambda line: bool(re.fullmatch(r"[+|!].*[+|!]", line))):
        if is_table:
            y = _draw_table(shape, list(group), left, y + _PADDING, manner)
            continue
        for line in group:
            cells = [_split_options(cell) for cell in line.split(" | ")]
            first = cells[0][0]
            if not line:
                y += _GAP
            elif line in ("{across}", "{boxes}"):
                manner = line
            elif "column" in first:
                left, y = first["x"], _TOP
            else:
                if "y" not in first:
                    y += _LEADING * first.get("size", _SIZE)
                for column, (options, text) in enumerate(cells):
                    usual = {"x": left + _CELL * column, "y": first.get("y", y), "size": _SIZE}
                    _draw_cell(shape, text, usual | options)
    shape.commit()


def _draw_table(shape: pymupdf.Shape, lines: list[str], left: float, y: float, manner: str) -> float:
    """Returns the height at which it ends."""
    for is_border, group in groupby(lines, lambda line: "+" in line):
        band = list(group)
        if is_border:
            if manner != "{boxes}":
                _draw_border(shape, band[0], left, y)
            continue
        bottom = y + _LINE * len(band) + 2 * _PADDING
        texts = [
            (left + _CHARACTER * cell.start(), y + _LINE * row, cell[0])
            for row, line in enumerate(band, 1)
            for cell in re.finditer(r"[^|!]+", line)
        ]
        for x, baseline, text in texts if manner == "{across}" else sorted(texts):
            _draw_cell(shape, text.strip(), {"x": x, "y": baseline, "size": _SIZE})
        rules = [left + _CHARACTER * at for at, character in enumerate(band[0]) if character == "|"]
        if manner == "{boxes}":
            for start, end in pairwise(rules):
                shape.draw_rect((start, y, end, bottom))
        else:
            for x in rules:
                shape.draw_line((x, y), (x, bottom))
        shape.finish(width=0.5, closePath=False)
        y = bottom
    return y


def _draw_border(shape: pymupdf.Shape, line: str, left: float, y: float) -> None:
    for piece in re.finditer("-+|=+", line):
        start, end = left + _CHARACTER * (piece.start() - 1), left + _CHARACTER * piece.end()
        if "=" in piece[0]:
            shape.draw_rect((start, y - 0.25, end, y + 0.25))
            shape.finish(color=None, fill=0, width=0)
        else:
            shape.draw_line((start, y), (end, y))
            shape.finish(width=0.5, closePath=False)


def _split_options(cell: str) -> tuple[dict[str, float], str]:
    options, text = _OPTIONS.fullmatch(cell).groups("")
    pairs = (option.partition("=") for option in options.split())
    return {name: float(value or 0) for name, _, value in pairs}, text


def _draw_cell(shape: pymupdf.Shape, text: str, options: dict[str, float]) -> None:
    now, later, x = [], [], 0.0
    for run in filter(None, _RUNS.split(text)):
        queue = later if run.startswith("<<") else now
        font, size, y = _FONTS.get(run[:2], "helv"), options["size"], options["y"]
        run = run[2:-2] if run[:2] in _FONTS else run
        if run.startswith("^"):
            run, size, y = run[1:-1], _MARK_SIZE * size, y - _MARK_RISE * size
        for piece in run if "spacing" in options else _ACCENT.split(run) if "tex" in options else [run]:
            if "tex" in options and _ACCENT.match(piece):
                queue.append((x + 0.1 * size, y, piece, font, size))
            else:
                queue.append((x, y, piece, font, size))
                x += pymupdf.get_text_length(piece, font, size) + options.get("spacing", 0)
    left = (shape.width - x) / 2 if "centre" in options else options["x"]
    for x, y, piece, font, size in now + later:
        shape.insert_text((left + x, y), piece, fontname=font, fontsize=size)
