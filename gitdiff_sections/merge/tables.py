"""What one side did to the columns of a table, which changes what the other's rows and cells would say."""

from collections import defaultdict

from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.units import SourceText, Unit
from gitdiff_sections.model import Cell


def cell_of(unit: Unit) -> Cell | None:
    return unit.first.block.cell if unit.first else None


class ColumnChanges:
    def __init__(self, side: SidePairing) -> None:
        self._side = side
        self._before, self._after = _headings(side.base), _headings(side.own)
        cells = ((cell_of(old), cell_of(new)) for old, new in side.successors.items())
        pairs = {(old.table, new.table) for old, new in cells if old and new}
        # Of the base: those that gained or lost a column, or have one in another place.
        self.changed_tables = {old for old, new in pairs if _differ(self._before[old], self._after[new])}

    def is_under_another(self, unit: Unit) -> bool:
        """Whether this cell of the base seems to have stayed, though its heading now stands over another."""
        old, new = cell_of(unit), cell_of(self._side.successors[unit])
        if not old or not new or old.table not in self.changed_tables:
            return False
        heading, headings = self._before[old.table][old.column], self._after[new.table]
        return heading != headings[new.column] and heading in headings


def _headings(version: SourceText) -> dict[int, list[str]]:
    """One for each column of each table."""
    tables: dict[int, list[str]] = defaultdict(list)
    for unit in version.units:
        if cell := cell_of(unit):
            headings = tables[cell.table]
            headings += [""] * (cell.column + cell.columns - len(headings))
            headings[cell.column] += "" if cell.row else " ".join(unit.terms)
    return tables


def _differ(old: list[str], new: list[str]) -> bool:
    return len(old) != len(new) or any(was and was != now and was in new for was, now in zip(old, new, strict=True))
