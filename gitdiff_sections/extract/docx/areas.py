"""The area that a page, a cell, a text box or a frame gives to the paragraphs in it. All lengths are in points."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.colours import is_shaded_by_some
from gitdiff_sections.extract.docx.formatting import Formatting, holder_of
from gitdiff_sections.extract.docx.furniture import sections_of
from gitdiff_sections.extract.docx.markup import (
    Element,
    Properties,
    ancestor,
    attribute,
    child,
    children,
    is_on,
    name_of,
    properties,
)
from gitdiff_sections.extract.docx.measures import points, share
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.shapes import Offset, Shape, graphic_around

_LETTER, _MARGIN = (612, 792), 72  # where a section says nothing
_WHOLE_WIDTH = 5000


class Verdict(NamedTuple):
    """Whether text can be seen. Where that takes laying out the page, there is a doubt, which is noticed."""

    is_hidden: bool = False
    doubt: str = ""  # such as "faint text"
    measures: tuple[float, ...] = ()  # on which the doubt rests; it is noticed again if they change

    def __or__(self, other: "Verdict") -> "Verdict":
        """The worse of two."""
        return self if self.is_hidden or (self.doubt and not other.is_hidden) else other


SEEN, HIDDEN = Verdict(), Verdict(is_hidden=True)
DISPUTED = Verdict(doubt="a setting that programs show differently")


def off_the_page(*measures: float) -> Verdict:
    return Verdict(doubt="text that may be off the page", measures=measures)


class PageSetup(NamedTuple):
    width: float
    height: float
    left: float  # where its margins end, from its left edge
    right: float
    top: float  # likewise, from its top
    bottom: float


class Area(NamedTuple):
    page: PageSetup
    left: float  # where a line without indents starts and ends, from the left edge of the page
    right: float
    window: tuple[float, float]  # what lies to the left or the right of it is cut off
    height: float | None = None  # likewise below
    verdict: Verdict = SEEN  # on all that is in it
    may_shift: bool = False  # some programs keep it on the page


class Areas:
    def __init__(self, package: Package, formatting: Formatting) -> None:
        self._formatting, self._lines = formatting, package.paragraph_numbers(package.main)
        sections: list[tuple[int, Element | None]] = [*sections_of(package)] or [(1, None)]
        self._starts = [start for start, _ in sections]
        self._sections = [_of_section(section) for _, section in sections]
        self._widest = max(self._sections, key=lambda area: area.right - area.left)
        self._of_holder = cache(self._in_holder)
        self._of_table = cache(self._of_cells)

    def of(self, block: Element) -> Area:
        """For a paragraph, a table or a drawing. A header or a note may stand on any page, and gets the widest."""
        if (holder := holder_of(block)) is not None:
            return self._of_holder(holder)
        paragraph = next(block.iterancestors("{*}p"), next(block.iter("{*}p"), block))
        line = self._lines.get(paragraph)
        return self._widest if line is None else self._sections[bisect_right(self._starts, line) - 1]

    def of_shape(self, graphic: Element, shape: Shape) -> Area:
        return _of_box(shape, self.of(graphic)._replace(height=None, verdict=SEEN))

    def _in_holder(self, holder: Element) -> Area:
        if name_of(holder) == "tc":
            table = ancestor(holder, "tbl")
            areas = {} if table is None else self._of_table(table)
            return areas.get(holder) or self.of(holder)
        graphic = graphic_around(holder)
        shape = None if graphic is None else self._formatting.shape_of(graphic)
        if graphic is not None and shape and (shape.width or shape.height):
            return self.of_shape(graphic, shape)
        return self.of(holder)._replace(height=None, verdict=SEEN)

    def _of_cells(self, table: Element) -> dict[Element, Area]:
        """Word goes by the widths of the cells, and other programs by the grid. Text is hidden only if both say so."""
        outer, settings = self.of(table), self._formatting.of_table(table)
        places = self._formatting.places(table)
        grid = [points(attribute(column, "w")) for column in children(child(table, "tblGrid"), "gridCol")]
        rows: dict[int, list[Element]] = {}
        for cell, place in places.items():
            rows.setdefault(place.row, []).append(cell)
        own = {at: self._formatting.of_row(cells[0]) for at, cells in rows.items()}
        areas = {}
        for at, cells in rows.items():
            row, widths = settings | own[at], list(grid)
            for cell in cells:
                columns = places[cell].column_span
                widths += [(outer.right - outer.left) / len(cells)] * (columns.stop - len(widths))
                if (width := _width(self._formatting.of_cell(cell), "tcW", outer)) > 0:
                    widths[columns.start : columns.stop] = [width / len(columns)] * len(columns)
            if first := places[cells[0]].column and _width(row, "wBefore", outer):
                widths[0] = max(0, first)
            edges = [_edges(sizes, row, outer) for sizes in (widths, grid) if len(sizes) == len(widths)]
            for cell in cells:
                place = places[cell]
                heights = [_exact_height(own.get(spanned, {})) for spanned in place.row_span]
                height = None if None in heights else sum(filter(None, heights))
                spans = [sorted((line[place.column], line[place.column_span.stop])) for line in edges]
                areas[cell] = _of_cell(self._formatting.of_cell(cell), row, spans, height, outer)
                if sum(grid[: place.column]) >= outer.page.width:  # not all programs fit a table to its page
                    areas[cell] = areas[cell]._replace(verdict=areas[cell].verdict | DISPUTED)
        return areas


def _of_section(section: Element | None) -> Area:
    settings = properties(section)
    width, height = (points(settings.get(f"pgSz/{side}")) or usual for side, usual in zip("wh", _LETTER, strict=True))
    left, right, top, bottom = (
        points(settings.get(f"pgMar/{side}"), default=_MARGIN) for side in ("left", "right", "top", "bottom")
    )
    left += points(settings.get("pgMar/gutter"))
    page = PageSetup(width, height, left, width - right, abs(top), height - abs(bottom))
    furniture = (points(settings.get(f"pgMar/{kind}")) for kind in ("header", "footer"))
    gaps = (integer(settings.get("cols/num"), 1) - 1) * points(settings.get("cols/space"))
    if columns := children(child(section, "cols"), "col"):  # of unequal widths
        gaps = sum(points(attribute(column, "space")) for column in columns[:-1])
    is_sound = page.top < page.bottom and max(furniture) < height and 0 <= page.left < page.right - gaps <= width
    return Area(page, page.left, page.right, (0, width), verdict=SEEN if is_sound else off_the_page(*page))


def _width(settings: Properties, name: str, outer: Area) -> float:
    value, kind = settings.get(f"{name}/w", ""), settings.get(f"{name}/type", "dxa")
    if kind == "pct" or value.endswith("%"):
        return share(value, _WHOLE_WIDTH) * (outer.right - outer.left)
    return points(value) if kind == "dxa" else 0


def _edges(widths: list[float], table: Properties, outer: Area) -> list[float]:
    """Those of its columns. Unless its layout is fixed, a table has the width that it asks for, or fits its area."""
    total, area = sum(widths), outer.right - outer.left
    is_fixed = table.get("tblLayout/type") == "fixed" and table.get("tblW/type") != "pct"
    width = total if is_fixed else max(0, _width(table, "tblW", outer)) or min(total, area)
    if "tblpPr/tblpX" in table and "tblpPr/tblpXSpec" not in table:
        left = _left(Offset(table.get("tblpPr/horzAnchor", "text"), points(table["tblpPr/tblpX"])), outer)
    elif table.get("jc") in ("center", "right", "end"):
        left = outer.left + (area - width) / (2 if table["jc"] == "center" else 1)
    else:
        left = outer.left + _width(table, "tblInd", outer)
    edges = [left + edge * width / (total or 1) for edge in accumulate(widths, initial=0)]
    return [outer.left + outer.right - edge for edge in edges] if is_on(table, "bidiVisual") else edges


def _exact_height(row: Properties) -> float | None:
    return (points(row.get("trHeight")) or None) if row.get("trHeight/hRule") == "exact" else None


def _of_cell(cell: Properties, row: Properties, spans: list[list[float]], height: float | None, outer: Area) -> Area:
    def margin(*sides: str) -> float:
        keys = [(own, f"{name}/{side}") for own, name in ((cell, "tcMar"), (row, "tblCellMar")) for side in sides]
        return max(0, next((_width(own, key, outer) for own, key in keys if key in own), 0))

    left, right = min(span[0] for span in spans), max(span[1] for span in spans)
    verdict = outer.verdict
    if is_on(row, "hidden"):  # Word sets this beside hidden text, and goes by that
        verdict |= Verdict(doubt="a row that is marked as hidden")
    if any(start >= outer.page.width or stop <= 0 for start, stop in spans):
        verdict |= off_the_page(left, right)
    if "tblpPr/tblpY" in row and "tblpPr/tblpYSpec" not in row:
        top = Offset(row.get("tblpPr/vertAnchor", "margin"), points(row["tblpPr/tblpY"]))
        verdict |= off_the_page(top.distance) if _overhang(top, 0, outer.page) > 0 else SEEN
    window = max(left, outer.window[0]), min(right, outer.window[1])
    if is_shaded_by_some(cell) or margin("top") > outer.page.height:
        verdict |= DISPUTED
    if cell.get("textDirection", "lrTb") not in ("lrTb", "tb"):
        verdict, height = verdict | Verdict(doubt="text that is turned", measures=(height or 0, right - left)), None
    height = None if height is None else height - margin("top")
    may_shift = outer.may_shift or "tblpPr" in row or row.get("tblW/type") == "pct"
    return Area(
        outer.page, left + margin("left", "start"), right - margin("right", "end"), window, height, verdict, may_shift
    )


def _left(x: Offset, outer: Area) -> float:
    page = outer.page
    bases = {"page": 0, "leftMargin": 0, "insideMargin": 0, "rightMargin": page.right, "outsideMargin": page.right}
    return x.distance + bases.get(x.base, page.left if x.base == "margin" else outer.left)


def _overhang(y: Offset, height: float, page: PageSetup) -> float:
    """How far, at the least, something sticks out above or below the page. Its paragraph may stand anywhere."""
    known = {"page": 0, "topMargin": 0, "margin": page.top, "bottomMargin": page.bottom}.get(y.base)
    highest, lowest = (0, page.height) if known is None else (known, known)
    return max(highest + y.distance + height - page.height, -(lowest + y.distance))


def _of_box(shape: Shape, outer: Area) -> Area:
    page = outer.page
    left = _left(shape.x, outer) if shape.x else max(0, min(outer.left, page.width - shape.width))
    overhang = _overhang(shape.y, shape.height, page) if shape.y else 0
    verdict = SEEN
    if overhang >= shape.height > 0 or left >= page.width or left + shape.width < 0:
        verdict = HIDDEN
    elif overhang > page.height - page.bottom:
        verdict = off_the_page(overhang)
    elif shape.members or not shape.is_upright:
        verdict = Verdict(doubt="a text box that is turned or grouped", measures=(*shape[:2], *shape.members))
    if verdict is not SEEN:
        return outer._replace(verdict=verdict)
    right, (before, above, after) = left + shape.width, shape.insets
    height = shape.height - above if shape.clips else None
    return Area(page, left + before, right - after, (max(0, left), min(right, page.width)), height)


def framed(paragraph: Properties, outer: Area) -> Area:
    """The area of a paragraph that stands in a frame. A frame that is placed off the page may be moved back."""
    page, width = outer.page, points(paragraph.get("framePr/w")) or outer.right - outer.left
    x, y = (points(paragraph.get(f"framePr/{axis}")) * (f"framePr/{axis}Align" not in paragraph) for axis in "xy")
    left = _left(Offset(paragraph.get("framePr/hAnchor", "page"), x), outer)
    verdict = outer.verdict
    if not -width < left < page.width or _overhang(Offset(paragraph.get("framePr/vAnchor", "page"), y), 0, page) > 0:
        verdict |= off_the_page(x, y)
    left = max(0, min(left, page.width - width))
    height = points(paragraph.get("framePr/h")) if paragraph.get("framePr/hRule") == "exact" else 0
    return Area(page, left, left + width, outer.window, height or None, verdict)
