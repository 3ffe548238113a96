"""Put the lines of a table that has drawn rules into its cells, row by row, and over the ends of pages."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, groupby, pairwise

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.extract.pdf.rules import CellBox, Grid, edges_among
from gitdiff_sections.model import AsideKind, Cell, SetAside

_TALLEST_ONLY_ROW = 0.4  # of the page; two taller boxes side by side are columns of prose
_FULLY_RULED = 4  # bands between rules; a header, a body and a total make three
_SAME_EDGE = 6  # points by which a table may stand elsewhere on the next page
_LETTER_MIDDLE = 0.3  # ems above the baseline
_LAST_LINE = 0.8  # ems within which a cell ends as low as its row does
_ALIKE = 93  # rapidfuzz ratio
_FIGURE = re.compile(r"\b\d+\b")
_QUOTE = re.compile('["“”]')

Row = dict[CellBox, list[Line]]


@dataclass
class _Table:
    """As much of it as stands on one page."""

    page: Page
    grid: Grid
    rows: list[Row]

    @property
    def lines(self) -> list[Line]:
        return [line for row in self.rows for lines in row.values() for line in lines]


def read_ruled_tables(pages: Sequence[Page]) -> None:
    """Give each line in a table its cell, and gather a table's lines where its first is drawn."""
    numbers = count()
    parts: list[_Table] = []  # of the latest table
    for page in pages:
        for at, table in enumerate(_tables(page)):
            if parts and not at and _goes_on(parts[-1], table):
                _drop_repeated_header(parts[0], table)
                _rejoin_split_row(parts[-1], table)
                parts.append(table)
            else:
                _place(parts, next(numbers))
                parts = [table]
    _place(parts, next(numbers))


def _tables(page: Page) -> list[_Table]:
    bands: dict[Grid, dict[int, list[tuple[CellBox, Line]]]] = defaultdict(lambda: defaultdict(list))
    for line in page.lines if page.grids else ():
        x, y = (line.left + line.right) / 2, line.baseline - _LETTER_MIDDLE * line.em
        if grid := next((grid for grid in page.grids if grid.holds(x, y)), None):
            box = grid.box_around(x, y)
            bands[grid][box.top].append((box, line))
    tables = [
        _Table(page, grid, [row for top in sorted(own) for row in _rows(own[top], len(own) >= _FULLY_RULED)])
        for grid, own in bands.items()
    ]
    return sorted(tables, key=lambda table: table.grid.ys[0])


def _rows(band: list[tuple[CellBox, Line]], is_fully_ruled: bool) -> list[Row]:
    """Where drawing goes back to the left, an unruled row starts, unless cells are drawn a line at a time."""
    returns = [at for at in range(1, len(band)) if band[at][0].left < band[at - 1][0].left]
    run_on = sum(band[at][1].text[0].islower() for at in returns)
    starts = [0] if is_fully_ruled and (len(returns) == 1 or 2 * run_on >= len(returns)) else [0, *returns]
    rows = []
    for start, stop in pairwise([*starts, len(band)]):
        cells = groupby(sorted(band[start:stop], key=lambda entry: entry[0]), lambda entry: entry[0])
        rows.append({box: [line for _, line in own] for box, own in cells})
    return rows


def _goes_on(before: _Table, table: _Table) -> bool:
    """Only notes may stand between the end of one page's table and the start of the next's."""
    if table.page.number != before.page.number + 1 or not before.rows:
        return False
    size = max(line.em for line in before.lines)
    is_last = not any(line.baseline > before.grid.ys[-1] and line.em >= size for line in before.page.lines)
    is_first = not any(line.baseline < table.grid.ys[0] for line in table.page.lines)
    widths = [grid.xs[-1] - grid.xs[0] for grid in (before.grid, table.grid)]
    return is_last and is_first and abs(widths[0] - widths[1]) < _SAME_EDGE


def _texts(row: Row) -> list[str]:
    return [" ".join(line.text for line in lines) for lines in row.values()]


def _repeats(row: Row, header: Row) -> bool:
    """OCR seldom reads the same words twice in just the same way."""
    if not any(line.style.guessed for lines in row.values() for line in lines):
        return _texts(row) == _texts(header)
    from rapidfuzz import fuzz

    first, second = (" ".join(_texts(own)) for own in (header, row))
    return fuzz.ratio(first, second) >= _ALIKE and _FIGURE.findall(first) == _FIGURE.findall(second)


def _visible_text(line: Line) -> str:
    return "".join(run.text for run in line.runs if not run.style.hidden).strip()


def _drop_repeated_header(start: _Table, table: _Table) -> None:
    for header, row in zip(start.rows, table.rows[:-1], strict=False):
        if not _repeats(row, header):
            return
        lines = [line for own in table.rows.pop(0).values() for line in own]
        table.page.lines = _without(table.page.lines, lines)
        text = "\t".join(" ".join(filter(None, map(_visible_text, own))) for own in row.values())
        table.page.set_aside.append(
            SetAside(AsideKind.TABLE_HEADER, text, table.page.number, origin=lines[0].runs[0].origin)
        )


def _rejoin_split_row(before: _Table, table: _Table) -> None:
    row, rest = before.rows[-1], table.rows[0]
    starts = {box: _box_at(table.grid.xs[box.left] - table.grid.xs[0], before.grid, row) for box in rest}
    beginnings = {box: row[start] for box, start in starts.items() if start}
    if len(beginnings) < len(rest):
        return
    lacks_first_cell = next(iter(row)) not in starts.values()
    first = next(iter(rest))
    if not (_closes_a_quote(beginnings[first], rest[first]) or _runs_on(row, beginnings, rest, lacks_first_cell)):
        return
    for box, lines in table.rows.pop(0).items():
        if start := starts[box]:
            row[start] += lines
        table.page.lines = _without(table.page.lines, lines)


def _closes_a_quote(beginning: list[Line], rest: list[Line]) -> bool:
    """As the second line of a term does, in a table of definitions."""
    opened, closed = (len(_QUOTE.findall(" ".join(line.text for line in own))) for own in (beginning, rest))
    return opened % 2 == closed % 2 == 1 and not _QUOTE.match(rest[0].text)


def _runs_on(row: Row, beginnings: Row, rest: Row, lacks_first_cell: bool) -> bool:
    """A cell goes on from the page before only if it was full there.

    Then two of three signs will do: its sentence runs on, other cells are empty, and the row had wrapped.
    """
    lowest = max(line.baseline for lines in row.values() for line in lines)
    first = next(iter(rest))
    took_a_line_along = len(rest) < len(row) and len(rest[first]) > 1  # so that the last does not stand alone
    slack = _LAST_LINE * (2 if took_a_line_along else 1)
    if any(lines[-1].baseline < lowest - slack * lines[-1].em for lines in beginnings.values()):
        return False
    end, start = beginnings[first][-1].text, rest[first][0].text
    is_mid_sentence = not end.endswith((".", ";")) and (start[0].islower() or (lacks_first_cell and end.count(" ") > 3))
    is_remainder = lacks_first_cell or len(rest) == 1 < min(len(row), len(rest[first]))
    return [is_mid_sentence, is_remainder, any(len(lines) > 1 for lines in row.values())].count(True) >= 2


def _box_at(offset: float, grid: Grid, row: Row) -> CellBox | None:
    return next((box for box in row if abs(grid.xs[box.left] - grid.xs[0] - offset) < _SAME_EDGE), None)


def _without(lines: list[Line], gone: list[Line]) -> list[Line]:
    taken = set(map(id, gone))
    return [line for line in lines if id(line) not in taken]


def _is_table(parts: list[_Table]) -> bool:
    """Not a frame around text, nor two columns of it with a rule between them."""
    rows = [(part, row) for part in parts for row in part.rows]
    heights = [
        (part.grid.ys[min(box.bottom for box in row)] - part.grid.ys[next(iter(row)).top]) / part.page.height
        for part, row in rows
        if len(row) > 1
    ]
    return bool(heights) and min(heights) < _TALLEST_ONLY_ROW


def _place(parts: list[_Table], number: int) -> None:
    is_table = _is_table(parts)
    if is_table:
        _give_cells(parts, number)
    for part in parts:
        lines, page = part.lines, part.page
        if lines and (is_table or any(line.page != page.number for line in lines)):
            own = set(map(id, lines))
            first = next(at for at, line in enumerate(page.lines) if id(line) in own)
            page.lines[first:] = lines + _without(page.lines[first:], lines)


def _give_cells(parts: list[_Table], number: int) -> None:
    columns = _columns(parts)
    rows_before = 0
    for part in parts:
        tops = [next(iter(row)).top for row in part.rows]
        for at, row in enumerate(part.rows):
            for box, lines in row.items():
                left, right = (part.grid.xs[side] - part.grid.xs[0] - _SAME_EDGE for side in (box.left, box.right))
                covered = [place for place, start in enumerate(columns) if left < start < right] or [0]
                height = 1 + sum(box.top < top < box.bottom for top in tops[at:])
                for line in lines:
                    line.cell = Cell(number, rows_before + at, covered[0], height, len(covered))
        rows_before += len(tops)


def _columns(parts: list[_Table]) -> list[float]:
    """How far from the table's left edge each starts. A page need not show them all."""
    return edges_among((x - part.grid.xs[0] for part in parts for x in part.grid.xs[:-1]), _SAME_EDGE)
