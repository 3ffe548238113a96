"""Find line numbers in the margin, as bills and pleadings have them: on every line or on every fifth."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.model import AsideKind, SetAside

_STEPS = (1, 5, 10)
_FEWEST = 5  # in the whole document
_IN_STEP = 0.8  # share of the numbers; the count restarts on each page
_COUNTED = 0.7  # share of the lines; headings and blank lines may go without
_MOST_DIGITS = 5


def take_line_numbers(pages: Sequence[Page]) -> None:
    """Set aside the line numbers, if this document has them.

    They must count most of its lines, which the numbers of clauses and table rows never do.
    """
    columns = [(page, _margin_numbers(page)) for page in pages]
    steps = Counter(int(b.text) - int(a.text) for _, column in columns for a, b in pairwise(column))
    step = max(_STEPS, key=steps.__getitem__)
    numbered = [(page, column) for page, column in columns if column]
    rows = sum(len({round(line.baseline) for line in page.lines}) for page, _ in numbered)
    count = sum(len(column) for _, column in numbered)
    if (
        count < _FEWEST
        or steps[step] < _IN_STEP * steps.total()
        or count * step < _COUNTED * rows
        or 2 * len(numbered) < len(pages)
    ):
        return
    for page, column in numbered:
        taken = {id(line) for line in column}
        page.lines = [line for line in page.lines if id(line) not in taken]
        numbers = " ".join(line.text for line in column)
        page.set_aside.append(SetAside(AsideKind.LINE_NUMBER, numbers, page.number, origin=page.origin))


def _margin_numbers(page: Page) -> list[Line]:
    """The whole numbers that stand clear of all text, on the side that has more."""
    numbers = [line for line in page.lines if _is_number(line)]
    numbers = [line for line in numbers if not any(grid.holds(line.left, line.baseline) for grid in page.grids)]
    if not numbers:
        return []
    top, bottom = min(line.baseline for line in numbers), max(line.baseline for line in numbers)
    text = [
        line
        for line in page.lines
        if not _is_number(line) and top - _STEPS[1] * line.em < line.baseline < bottom + line.em
    ]
    left = min((line.left for line in text), default=float("inf"))
    right = max((line.right for line in text), default=float("inf"))
    sides = [line for line in numbers if line.right <= left], [line for line in numbers if line.left >= right]
    column = max(sides, key=len)
    return sorted(column, key=lambda line: line.baseline)


def _is_number(line: Line) -> bool:
    return len(line.text) <= _MOST_DIGITS and line.text.isdecimal()
