"""Where each cell of a Word table stands in its grid."""

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.markup import Element, child, is_on, nearest, properties
from gitdiff_sections.extract.docx.walk import is_deleted
from gitdiff_sections.model import Cell

MOST_COLUMNS = 63  # that Word allows


def cells_of(table: Element, number: int) -> list[tuple[Element, Cell]]:
    """Without those that are merged into another, which Word neither shows nor counts in its numbering."""
    cells: list[tuple[Element, Cell]] = []
    above: dict[int, int] = {}  # for each column, the place in `cells` of the last one that starts in it
    for at, row in enumerate(_in_force(table, "tr")):
        settings = properties(child(row, "trPr"))
        column = min(integer(settings.get("gridBefore")), MOST_COLUMNS)
        for element in _in_force(row, "tc"):
            own = properties(child(element, "tcPr"))
            width = min(max(1, integer(own.get("gridSpan"), 1)), MOST_COLUMNS)
            merge = own.get("cellMerge/vMerge") or own.get("vMerge", "restart")  # the first is a tracked one
            if not merge.startswith("rest") and column in above:
                first, cell = cells[above[column]]
                cells[above[column]] = first, cell._replace(rows=at - cell.row + 1)
            elif own.get("hMerge", "restart") != "restart" and cells and cells[-1][1].row == at:
                first, cell = cells[-1]
                cells[-1] = first, cell._replace(columns=cell.columns + width)
            else:
                above[column] = len(cells)
                cells.append((element, Cell(number, at, column, 1, width, is_on(settings, "tblHeader"))))
            column += width
    return cells


def _in_force(parent: Element, name: str) -> list[Element]:
    return [own for own in nearest(parent, name) if not is_deleted(own)]


def merged_away(table: Element, cells: list[tuple[Element, Cell]]) -> list[Element]:
    """The cells that are merged into another, but in which the file still holds text."""
    shown = {element for element, _ in cells}
    cells_in_force = (own for row in _in_force(table, "tr") for own in _in_force(row, "tc"))
    return [own for own in cells_in_force if own not in shown and text_in(own)]


def text_in(cell: Element) -> str:
    return "".join(text.text or "" for text in nearest(cell, "t")).strip()


def is_grid(cells: list[tuple[Element, Cell]]) -> bool:
    """A table of one column is a frame around running text."""
    return len({cell.column for _, cell in cells}) > 1 and len({cell.row for _, cell in cells}) < len(cells)
