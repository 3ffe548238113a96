"""Mend the row of a table without rules that a page break cut, by moving the rest of each cell back to its start."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf.page import Page

_TALLEST_ROW = 0.4  # of the page; anything taller is a column of prose
_SAME_EDGE = 2  # points
_PITCH = 1.15  # ems: close enough for a moved line to continue its cell
_NARROWEST_CELL = 5  # ems


def rejoin_split_rows(pages: Sequence[Page]) -> None:
    for page, following in pairwise(pages):
        row = _last_row(page)
        if len({round(line.left) for line in row}) < 2 or any(line.cell for line in (*row, *following.lines[:1])):
            continue
        start = _repeated_header(following.lines, page.lines)

        def is_in_a_later_cell(line: Line, row: list[Line] = row) -> bool:
            return not _share_edge(line, row[0]) and any(_share_edge(line, other) for other in row)

        rest = list(takewhile(is_in_a_later_cell, following.lines[start:]))
        del following.lines[start : start + len(rest)]
        for line in rest:
            at = max(at for at, other in enumerate(page.lines) if _share_edge(line, other))
            page.lines.insert(
                at + 1, replace(line, page=page.number, baseline=page.lines[at].baseline + _PITCH * line.em)
            )


def _share_edge(a: Line, b: Line) -> bool:
    return abs(a.left - b.left) < _SAME_EDGE


def _last_row(page: Page) -> list[Line]:
    """Cells are drawn one after another, each starting level with the first."""
    lines = page.lines
    top = len(lines) - 1
    while top > 0 and _share_edge(lines[top], lines[top - 1]) and lines[top - 1].baseline < lines[top].baseline:
        top -= 1
    start = next((at for at, line in enumerate(lines) if line.level_with(lines[top])), 0)
    row = lines[start:]
    if not row or not all(-line.em < line.baseline - row[0].baseline < _TALLEST_ROW * page.height for line in row):
        return []
    # A label and its text stand level too, but the label is narrow and close; and a table has a row above.
    firsts, lasts = ([line for line in lines[:start] if _share_edge(line, cell)] for cell in (row[0], lines[top]))
    is_table = lines[top].left - row[0].left > _NARROWEST_CELL * row[0].em and any(
        a.level_with(b) for a in firsts for b in lasts
    )
    return row if is_table else []


def _repeated_header(lines: list[Line], before: list[Line]) -> int:
    """How many lines at the top of a page repeat a row of the page before."""
    top = list(takewhile(lambda line: line.level_with(lines[0]), lines))
    known = {(line.text, round(line.left)) for line in before}
    return len(top) if len(top) > 1 and all((line.text, round(line.left)) in known for line in top) else 0
