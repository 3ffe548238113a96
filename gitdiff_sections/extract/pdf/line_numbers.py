"""Find line numbers in the margin, as bills and pleadings have them: on every line or on every fifth."""

from collections.abc import Sequence
from itertools import pairwise

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.model import AsideKind, SetAside
from gitdiff_sections.text.words import is_ideographic

_STEPS = (1, 5, 10)
_FEWEST = 5  # in the whole document
_COUNTED = 0.7  # share of the lines; headings and blank lines may go without
_TIGHTEST = 0.8  # ems from one line to the next
_MOST_DIGITS = 5


def take_line_numbers(pages: Sequence[Page]) -> None:
    """Set aside the line numbers, if this document has them.

    They must count most of its lines, also those in the middle of a sentence, which the numbers of clauses and the
    figures of a table never do.
    """
    margins = [_margin_numbers(page) for page in pages]
    step = max(_STEPS, key=lambda step: sum(len(_in_step(column, step)) for column in margins))
    numbered = [(page, own) for page, column in zip(pages, margins, strict=True) if (own := _in_step(column, step))]
    rows = sum(len({round(line.baseline) for line in page.lines}) for page, _ in numbered)
    count = sum(len(column) for _, column in numbered)
    if count < _FEWEST or count * step < _COUNTED * rows or 2 * len(numbered) < len(pages):
        return
    if not any(_counts_within_a_sentence(page, column) for page, column in numbered):
        return
    for page, column in numbered:
        taken = {id(line) for line in column}
        page.lines = [line for line in page.lines if id(line) not in taken]
        numbers = " ".join(line.text for line in column)
        page.set_aside.append(SetAside(AsideKind.LINE_NUMBER, numbers, page.number, origin=page.origin))


def _in_step(column: Sequence[Line], step: int) -> list[Line]:
    """Those that count on from the one before or up to the next, with room for as many lines between."""
    counted = {id(line) for line in column if len(column) == 1 and int(line.text) % step == 0}
    for above, below in pairwise(column):
        if int(below.text) - int(above.text) == step and below.baseline - above.baseline > _TIGHTEST * step * above.em:
            counted |= {id(above), id(below)}
    return [line for line in column if id(line) in counted]


def _counts_within_a_sentence(page: Page, column: Sequence[Line]) -> bool:
    """Whether one stands beside a line that goes on from the full line above it."""
    text = [line for line in page.lines if not _is_number(line)]
    edge = max((line.right for line in text), default=0)
    return any(
        (line.text[0].islower() or is_ideographic(line.text[0]) or (line.text.isupper() and above.text.isupper()))
        and edge - above.right < above.right - above.left
        and (above.text[0].islower() != line.text[0].islower() or line.text[-1] in ".。")
        and any(number.level_with(line) for number in column)
        for above, line in pairwise(text)
    )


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
