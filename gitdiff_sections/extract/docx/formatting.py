"""The properties that are in force for a table, a cell, a paragraph or a run, wherever they are set."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.colours import Theme
from gitdiff_sections.extract.docx.markup import (
    Element,
    Properties,
    ancestor,
    child,
    inside,
    is_on,
    name_of,
    properties,
    run_settings,
)
from gitdiff_sections.extract.docx.measures import hexadecimal, points
from gitdiff_sections.extract.docx.numbering import Numbering
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.shapes import shape_of
from gitdiff_sections.extract.docx.styles import NO_CELL, CellStyle, Styles, overlaid
from gitdiff_sections.extract.docx.tables import cells_of
from gitdiff_sections.model import Cell

# Which conditional parts of its style a table uses. Older files have only the sum of these bits (17.4.56).
_LOOKS = {
    "firstRow": 0x20,
    "lastRow": 0x40,
    "firstColumn": 0x80,
    "lastColumn": 0x100,
    "noHBand": 0x200,
    "noVBand": 0x400,
}
_USUAL_LOOK = 0x4A0
_CHARACTER = 10.5  # points, for an indent that is given in hundredths of one

_Settings = tuple[tuple[str, str], ...]


class Resolved(Properties):
    """A long document has few different settings, and all that have the same share one. So it can key a cache."""

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)


class Indents(NamedTuple):
    """In points. `start` is on the left, unless the paragraph runs from right to left."""

    start: float
    end: float
    first_line: float  # from `start`


def indents_of(paragraph: Properties) -> Indents:
    def indent(name: str) -> float:
        """Word goes by the count of characters, and stores beside it the length that this came to."""
        length, counted = (
            points(paragraph.get(f"ind/{name}")),
            points(paragraph.get(f"ind/{name}Chars"), _CHARACTER / 100),
        )
        return counted if abs(counted) > 2 * abs(length) else length

    if "ind" not in paragraph:
        return Indents(0, 0, 0)
    start, end = indent("left") or indent("start"), indent("right") or indent("end")
    return Indents(start, end, -indent("hanging") or indent("firstLine"))


def tab_stops(paragraph: Properties) -> list[float]:
    """In points from the margin."""
    stops = inside(paragraph, "tabs/at") if "tabs" in paragraph else {}
    return sorted(points(place) for place, kind in stops.items() if kind not in ("clear", "bar"))


def paragraph_of(run: Element) -> Element:
    return next(run.iterancestors("{*}p"), run)


def holder_of(element: Element) -> Element | None:
    """The cell or the text box in which a paragraph or a table stands."""
    return ancestor(element, "tc", "txbxContent")


class Formatting:
    def __init__(self, package: Package) -> None:
        self.styles = Styles(package.root_of("styles"))
        self.numbering = Numbering(package.root_of("numbering"), self.styles)
        self.theme = Theme(package)
        self.shape_of = cache(partial(shape_of, theme=self.theme))
        self.of_table = cache(self._of_table)
        self.places = cache(lambda table: dict(cells_of(table, 0)))
        self._cell_styles = cache(self._styles_of_cells)
        self._paragraph, self._run = cache(self._resolve_paragraph), cache(self._resolve_run)
        self.of_paragraph = cache(self._of_paragraph)
        self.of_run, self.of_cell, self.of_row = cache(self._of_run), cache(self._of_cell), cache(self._of_row)
        self.own_settings = cache(lambda paragraph: properties(child(paragraph, "pPr")))
        self._mark_settings = cache(partial(inside, name="rPr"))
        self._style_around = cache(lambda paragraph: self.cell_style(holder_of(paragraph)))

    def _of_table(self, table: Element) -> Properties:
        own = properties(child(table, "tblPr"))
        name = self.styles.in_force(own.get("tblStyle"), "table")
        return overlaid(self.styles.inherited(name, "tblPr"), own) | {"tblStyle": name or ""}

    def _styles_of_cells(self, table: Element) -> dict[Element, CellStyle]:
        settings, places = self.of_table(table), self.places(table)
        widths = {place.row: place.column + place.columns for place in places.values()}
        height = max((place.row + place.rows for place in places.values()), default=0)
        return {
            cell: CellStyle(settings["tblStyle"], tuple(_parts(settings, place, height, widths[place.row])))
            for cell, place in places.items()
        }

    def cell_style(self, cell: Element | None) -> CellStyle:
        table = None if cell is None or name_of(cell) != "tc" else ancestor(cell, "tbl")
        return NO_CELL if cell is None or table is None else self._cell_styles(table).get(cell, NO_CELL)

    def _of_cell(self, cell: Element) -> Properties:
        return overlaid(self.styles.of_cell(self.cell_style(cell), "tcPr"), properties(child(cell, "tcPr")))

    def _of_row(self, cell: Element) -> Properties:
        """That in which a cell stands, with the exceptions that it makes to the settings of its table."""
        row = ancestor(cell, "tr")
        own = properties(child(row, "tblPrEx")) | properties(child(row, "trPr"))
        return overlaid(self.styles.of_cell(self.cell_style(cell), "trPr"), own)

    def _of_paragraph(self, element: Element) -> Resolved:
        return self._paragraph(tuple(self.own_settings(element).items()), self._style_around(element))

    def _resolve_paragraph(self, settings: _Settings, cell: CellStyle) -> Resolved:
        own = dict(settings)
        paragraph = self.styles.of_paragraph(own, cell)
        level = inside(self.numbering.level(own, paragraph), "pPr")
        return Resolved(self.styles.of_paragraph(own, cell, level) if level else paragraph)

    def _of_run(self, run: Element) -> Resolved:
        return self._font(run_settings(run), paragraph_of(run))

    def of_mark(self, paragraph: Element) -> Resolved:
        """The end mark of a paragraph has the type of its automatic number."""
        return self._font(self._mark_settings(self.of_paragraph(paragraph)), paragraph)

    def _font(self, own: Properties, paragraph: Element) -> Resolved:
        style = self.of_paragraph(paragraph)["pStyle"]
        return self._run(tuple(own.items()), style, self._style_around(paragraph))

    def _resolve_run(self, settings: _Settings, paragraph_style: str, cell: CellStyle) -> Resolved:
        font = self.styles.of_run(dict(settings), {"pStyle": paragraph_style}, cell)
        return Resolved(font | {"rFonts/ascii": self.theme.font(font)})


def _parts(table: Properties, cell: Cell, height: int, width: int) -> Iterator[str]:
    """The conditional parts of a table's style in which a cell lies, the weakest first (17.7.6)."""
    top, left = cell.row == 0 and _uses(table, "firstRow"), cell.column == 0 and _uses(table, "firstColumn")
    bottom = cell.row + cell.rows == height and _uses(table, "lastRow")
    right = cell.column + cell.columns == width and _uses(table, "lastColumn")
    yield "wholeTable"
    if not (left or right or _uses(table, "noVBand")):
        yield f"band{_band(cell.column - _uses(table, 'firstColumn'), table.get('tblStyleColBandSize'))}Vert"
    if not (top or bottom or _uses(table, "noHBand")):
        yield f"band{_band(cell.row - _uses(table, 'firstRow'), table.get('tblStyleRowBandSize'))}Horz"
    edges = {"firstCol": left, "lastCol": right, "firstRow": top, "lastRow": bottom}  # in Word, the rows win
    corners = {"nwCell": top and left, "neCell": top and right, "swCell": bottom and left, "seCell": bottom and right}
    yield from (part for part, applies in (edges | corners).items() if applies)


def _band(place: int, size: str | None) -> int:
    return place // max(1, integer(size, 1)) % 2 + 1


def _uses(table: Properties, look: str) -> bool:
    if f"tblLook/{look}" in table:
        return is_on(table, f"tblLook/{look}")
    return bool(hexadecimal(table.get("tblLook"), _USUAL_LOOK) & _LOOKS[look])
