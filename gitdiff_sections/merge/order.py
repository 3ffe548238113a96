"""Put the units of both sides in one order, and find where what the two did cannot both be done."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from gitdiff_sections.merge.additions import Addition, additions_of, meet
from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.tables import ColumnChanges, cell_of
from gitdiff_sections.merge.units import CELL, Unit
from gitdiff_sections.merge.wording import UnitEdit, do_conflict

REMOVED = "one side removed what the other changed"
CHANGED = "both sides changed it"
TANGLED = "both sides moved text, each into what the other moved"
OTHER_COLUMNS = "one side added a row, and the other changed the columns"


@dataclass(eq=False)
class Entry:
    """A unit of the result, as each version has it. In a conflict, each side's own stands, or none."""

    base: Unit | None
    ours: Unit | None
    theirs: Unit | None
    conflict: str = ""
    placed_by: Unit | None = None  # of the side that added or moved it

    @property
    def units(self) -> list[Unit]:
        return [unit for unit in (self.ours, self.theirs, self.base) if unit]


class TangledError(Exception):
    """Each side moved text into what the other moved, so that no order follows from the two."""


class Order:
    def __init__(self, ours: SidePairing, theirs: SidePairing) -> None:
        self._ours, self._theirs, self._base = ours, theirs, ours.base.units
        self._additions = {side: list(additions_of(side)) for side in (ours, theirs)}
        self._columns = {side: ColumnChanges(side) for side in (ours, theirs)}
        self._contested: set[Unit] = set()  # removed by one side, and shown all the same
        for side in (ours, theirs):
            self._contest_removals(side)
        self._slots: dict[int, list[Addition]] = defaultdict(list)
        for addition in (*self._additions[ours], *self._additions[theirs]):
            addition.slot = self._slot_of(addition)
        meet(self._additions[ours], self._additions[theirs])
        self._contest_rival_places()
        for addition in (*self._additions[ours], *self._additions[theirs]):
            self._slots[addition.slot] += [] if addition.is_twin else [addition]

    def _other(self, side: SidePairing) -> SidePairing:
        return self._theirs if side is self._ours else self._ours

    def _removals(self, side: SidePairing) -> Iterator[list[Unit]]:
        """A run of removed clauses is cut into those, so that one may go while the next is contested."""
        for is_kept, group in groupby(self._base, lambda unit: unit in side.successors):
            run: list[Unit] = []
            for unit in () if is_kept else group:
                if run and unit.is_heading and unit.rank >= run[0].rank:
                    yield run
                    run = []
                run.append(unit)
            yield from [run] if run else []

    def _contest_removals(self, side: SidePairing) -> None:
        other = self._other(side)
        by_anchor = defaultdict(list)
        for addition in self._additions[other]:
            by_anchor[addition.after].append(addition)
        for run in self._removals(side):
            inside = [
                addition
                for at, unit in enumerate(run)
                for addition in by_anchor[unit.index]
                if any(own.rank > addition.rank for own in run[: at + 1])
            ]
            kept = [unit for unit in run if unit in other.successors]
            # What only went along with the text before it was not singled out.
            moved = [unit for unit in kept if unit in other.moved and not self._is_carried(other, unit)]
            if inside or moved or any(UnitEdit(unit, other).is_edit for unit in kept):
                self._contested.update(run)
                for addition in (*inside, *_replacing(run, self._additions[side])):
                    addition.conflict = REMOVED

    def _slot_of(self, addition: Addition) -> int:
        """It follows a clause that the other side moved. Past what only went from before it, it closes up."""
        other, at = self._other(addition.side), addition.after
        if at >= 0 and self._base[at] in other.moved:
            start = at
            while start and self._goes_on(other, start - 1):
                start -= 1
            if self._goes_on(other, at) or any(unit.rank > addition.rank for unit in self._base[start : at + 1]):
                return at
        while at >= 0 and not self._stands(self._base[at]):
            at -= 1
        return at

    def _is_carried(self, side: SidePairing, unit: Unit) -> bool:
        return unit.index > 0 and not unit.is_heading and self._goes_on(side, unit.index - 1)

    def _goes_on(self, side: SidePairing, at: int) -> bool:
        """Whether this unit of the base and the next moved together."""
        unit, following = self._base[at : at + 2]
        return (
            unit in side.moved
            and following in side.moved
            and (side.successors[unit].index < side.successors[following].index)
        )

    def _stands(self, unit: Unit) -> bool:
        """Where it stood."""
        keepers = [side for side in (self._ours, self._theirs) if unit in side.successors]
        is_kept = len(keepers) == 2 or (bool(keepers) and unit in self._contested)
        return is_kept and not any(unit in side.moved for side in keepers)

    def _contest_rival_places(self) -> None:
        ours, theirs = self._additions[self._ours], self._additions[self._theirs]
        for side in (self._ours, self._theirs):
            other = self._other(side)
            for run in self._removals(side):
                if both := [unit for unit in run if unit not in other.successors]:
                    drafts = [
                        [own for own in _replacing(both, additions) if not own.twins] for additions in (ours, theirs)
                    ]
                    has_twins = any(own.twins for own in _replacing(both, ours))
                    for addition in (*drafts[0], *drafts[1]) if all(drafts) or not has_twins else ():
                        addition.conflict = "both sides replaced it" if all(drafts) else REMOVED
            for addition in self._additions[side]:
                neighbours = map(cell_of, (self._base[max(0, addition.after)], addition.before))
                is_row = cell_of(addition.units[0]) and addition.rank > CELL and not addition.twins
                if is_row and any(cell and cell.table in self._columns[other].changed_tables for cell in neighbours):
                    addition.conflict = OTHER_COLUMNS
                if any(side.origins.get(unit) in other.moved for unit in addition.units if unit not in addition.twins):
                    addition.conflict = "both sides moved it, to different places"
        for own, other_addition in ((a, b) for a in ours if a.opens_next for b in theirs if b.opens_next):
            if own.before is other_addition.before and not own.twins:
                own.conflict = other_addition.conflict = "both sides gave it another opening"

    def entries(self) -> list[Entry]:
        entries = list(self._in_slot(-1))
        for unit in filter(self._stands, self._base):
            entries += (self._entry(unit), *self._in_slot(unit.index))
        if any(self._slots.values()):
            raise TangledError
        return entries

    def _entry(self, unit: Unit) -> Entry:
        ours, theirs = (side.successors.get(unit) for side in (self._ours, self._theirs))
        if not (ours and theirs):
            return Entry(unit, ours, theirs, REMOVED)
        revisions = {side: UnitEdit(unit, side) for side in (self._ours, self._theirs)}
        if do_conflict(*revisions.values()):
            return Entry(unit, ours, theirs, CHANGED)
        is_astray = ours.key != theirs.key and any(
            self._columns[self._other(side)].is_under_another(unit) and own.hunks for side, own in revisions.items()
        )
        return Entry(unit, ours, theirs, "one side changed a cell, and the other moved its column" if is_astray else "")

    def _in_slot(self, slot: int) -> Iterator[Entry]:
        for addition in self._take(slot):
            yield from self._added(addition)

    def _take(self, slot: int) -> list[Addition]:
        """A sentence ends its paragraph before a new clause starts. Of two of a kind, ours is first."""
        additions = self._slots.pop(slot, [])

        def place(addition: Addition) -> tuple[int, ...]:
            own = addition.rival if addition.rival in additions and addition.rival else addition
            return not own.goes_on, own.opens_next, own.rank, additions.index(own)

        return sorted(additions, key=place) if len({own.side for own in additions}) > 1 else additions

    def _added(self, addition: Addition) -> Iterator[Entry]:
        side, followers = addition.side, list[Addition]()
        for unit in addition.units:
            origin, twin = side.origins.get(unit), addition.twins.get(unit)
            while followers and (origin or followers[0].rank <= unit.rank):
                yield from self._added(followers.pop(0))
            if origin and origin not in self._other(side).successors and origin not in self._contested:
                followers += self._take(origin.index)
                continue
            if origin and not addition.conflict:
                entry = self._entry(origin)
            else:
                # The other side's edit of what moved into a conflict must not be lost with it.
                other = self._other(side)
                stayed = other.successors.get(origin) if origin and origin not in other.moved else None
                ours, theirs = (unit, twin or stayed) if side is self._ours else (twin or stayed, unit)
                entry = Entry(origin, ours, theirs, addition.conflict)
            entry.placed_by = unit
            yield entry
            followers += self._take(origin.index) if origin else []
        for follower in followers:
            yield from self._added(follower)


def _replacing(run: Sequence[Unit], additions: Sequence[Addition]) -> list[Addition]:
    """Those of the side that removed `run` which stand in its place."""
    rank = max(unit.rank for unit in run)
    return [own for own in additions if own.after < run[0].index < own.before.index and own.terms and own.rank <= rank]
