"""Lay both sides' edits over the base: one run of all that the three files have, in the order of the rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gitdiff_sections.merge.units import Unit
from gitdiff_sections.merge.word.decisions import Decisions
from gitdiff_sections.merge.word.edits import Edits, edits_of
from gitdiff_sections.merge.word.joined import SIDES, Joined, everything_in
from gitdiff_sections.merge.word.nodes import FlowKind, FlowNode, Nodes


def join(base: Nodes, sides: Sequence[Nodes | None], decisions: Decisions) -> list[Joined]:
    edits = [edits_of(base, own, side) for own, side in zip(sides, decisions.sides, strict=True)]
    _leave_results_to_one_side(base, edits)
    return _Flow(base, edits, decisions).joined()


def _leave_results_to_one_side(base: Nodes, edits: Sequence[Edits]) -> None:
    """Where both had Word work out a field anew, such as a contents page, ours stands."""
    places = {node: at for at, node in enumerate(base) if node.partner}
    for opener, start in places.items():
        stop = places.get(opener.partner or opener, start)
        inside = base[start + 1 : stop]
        if inside and inside[0].is_computed and not opener.is_computed and all(opener in own.kept for own in edits):
            slots = range(start + 1, stop + 1)
            if all(any(at in own.added for at in slots) or not own.kept.keys() >= set(inside) for own in edits):
                edits[1].kept.update((node, node) for node in inside)
                for slot in slots:
                    edits[1].added.pop(slot, None)


class _Addition(NamedTuple):
    """What one side added at one place, of one unit."""

    side: int
    nodes: list[FlowNode]
    place: int  # in the order of the rules

    @property
    def unit(self) -> Unit | None:
        return self.nodes[0].unit

    @property
    def keys(self) -> list[str]:
        return [own.key for node in self.nodes for own in node.walk() if own.kind is not FlowKind.ANCHOR]


class _Move(NamedTuple):
    side: int
    span: range  # in the base
    followers: dict[int, list[_Addition]]  # what the other side added in it and after it


class _Flow:
    """A body, a table, a row, a cell, a note or the like."""

    def __init__(self, base: Nodes, edits: Sequence[Edits], decisions: Decisions, has_moved: bool = False) -> None:
        self._base, self._edits, self._decisions = base, edits, decisions
        self._slots: dict[int, list[_Addition]] = defaultdict(list)
        for side in SIDES:
            for slot, nodes in edits[side].added.items():
                self._slots[slot] += self._additions(side, nodes)
        self._added_units = {own.unit for additions in self._slots.values() for own in additions if own.unit}
        self._moves = self._find_moves() if self._slots and not has_moved else {}
        self._movers = {at: move.side for move in self._moves.values() for at in move.span}
        self._send_along()
        self._close_up()

    def _additions(self, side: int, nodes: Nodes) -> list[_Addition]:
        """What the rules do not see, such as an empty paragraph, goes with what is beside it."""
        groups: list[list[FlowNode]] = []
        for node in nodes:
            is_other = groups and node.unit is not groups[-1][0].unit and (node.unit or node.is_block)
            if not groups or is_other or (node.is_block and node.kind is not FlowKind.ANCHOR):
                groups.append([])
            groups[-1].append(node)
        places = [self._decisions.place_of(own[0].unit) for own in groups]
        place, additions = next((own for own in places if own is not None), -1), []
        for group, own in zip(groups, places, strict=True):
            place = max(place, own or 0)
            additions.append(_Addition(side, group, place))
        return additions

    def _find_moves(self) -> dict[FlowNode, _Move]:
        """By the first node of each unit that one side moved, and that the other left in its place."""
        spans: dict[Unit | None, list[range]] = defaultdict(list)
        for unit, group in groupby(range(len(self._base)), lambda at: self._base[at].unit):
            places = list(group)
            spans[unit].append(range(places[0], places[-1] + 1))
        moves, taken = {}, set()
        for addition in (own for additions in self._slots.values() for own in additions if own.unit):
            origin = addition.unit and self._decisions.sides[addition.side].origins.get(addition.unit)
            if origin and origin not in taken and len(spans.get(origin, ())) == 1:
                nodes, other = self._base[spans[origin][0].start : spans[origin][0].stop], 1 - addition.side
                is_whole = (nodes[0].kind is FlowKind.HOLDER) == (addition.nodes[0].kind is FlowKind.HOLDER)
                if is_whole and not self._keeps(addition.side, nodes) and self._keeps(other, nodes):
                    moves[addition.nodes[0]] = _Move(addition.side, spans[origin][0], defaultdict(list))
                    taken.add(origin)
        return moves

    def _keeps(self, side: int, nodes: Nodes) -> bool:
        kept = (self._edits[side].kept.get(node) for node in nodes if not node.key.isspace())
        return any(own and not own.is_struck and own.kind is not FlowKind.ANCHOR for own in kept)

    def _send_along(self) -> None:
        """An edit follows the text that the other side moved."""
        by_unit = {self._base[move.span.start].unit: move for move in self._moves.values()}
        around = {at: move for move in self._moves.values() for at in move.span[1:]}
        for slot, additions in self._slots.items() if by_unit else ():
            for addition in list(additions):
                move = around.get(slot) or by_unit.get(self._decisions.followed(addition.unit))
                if move and move.side != addition.side and addition.nodes[0] not in self._moves:
                    additions.remove(addition)
                    move.followers[min(max(slot, move.span.start), move.span.stop) - move.span.start].append(addition)

    def _close_up(self) -> None:
        """New paragraphs among those that go are at one place, where the rules order them."""
        for slot in sorted(self._slots):
            stop = at = slot
            while at < len(self._base) and self._base[slot].is_block and self._goes(at):
                at += 1
                stop = at if at == len(self._base) or self._base[at].is_block else stop
            for side in SIDES if stop > slot else ():
                own = [addition for addition in self._slots[slot] if addition.side == side]
                start = next((at for at, addition in enumerate(own) if addition.nodes[0].is_block), len(own))
                if not any(addition.unit in self._decisions.conflicts for addition in own[start:]):
                    self._slots[slot] = [addition for addition in self._slots[slot] if addition not in own[start:]]
                    self._slots[stop][:0] = own[start:]

    def _goes(self, at: int) -> bool:
        node = self._base[at]
        kept = [own.kept.get(node) for own in self._edits]
        is_gone = any(not own or own.is_struck for own in kept) and node.unit not in self._decisions.conflicts
        return is_gone or (node.kind is FlowKind.ANCHOR and not node.is_block)

    def joined(self) -> list[Joined]:
        joined: list[Joined] = []
        for at, node in enumerate(self._base):
            if at in self._slots:
                joined += self._added(self._slots[at])
            sides = [own.kept.get(node) for own in self._edits]
            if (mover := self._movers.get(at)) is not None:
                sides[1 - mover] = node  # its edits went along
            joined.append(self._kept(node, sides))
            for own in joined[-1].walk() if mover is not None else ():
                own.is_left = True
        return joined + self._added(self._slots.get(len(self._base), []))

    def _kept(self, base: FlowNode, sides: Sequence[FlowNode | None]) -> Joined:
        has_inner = base.inner or any(own.inner for own in sides if own)
        inner = join(base.inner, [own.inner if own else None for own in sides], self._decisions) if has_inner else ()
        return Joined(base, (sides[0], sides[1]), inner)

    def _added(self, additions: Sequence[_Addition]) -> list[Joined]:
        ours, theirs = ([own for own in additions if own.side == side] for side in SIDES)
        twins = _twins(ours, theirs, self._decisions)
        joined: list[Joined] = []
        waiting: list[Joined] = []  # paragraphs that follow a moved one
        for addition in _in_order(ours, [own for own in theirs if own.nodes[0] not in twins]):
            first = addition.nodes[0]
            if first.is_block:
                joined, waiting = joined + waiting, []
            if first in self._moves:
                moved, following = self._moved(self._moves[first], addition)
                joined, waiting = joined + moved, waiting + following
            elif first in twins:
                joined += _as_one(addition.nodes, twins[first].nodes)
            else:
                is_twin = self._decisions.twin_of(addition.unit, addition.side) in self._added_units
                nodes = [own for own in addition.nodes if not is_twin or own.kind is FlowKind.ANCHOR]
                joined += [_new(own, addition.side) for own in nodes]
        return joined + waiting

    def _moved(self, move: _Move, addition: _Addition) -> tuple[list[Joined], list[Joined]]:
        """The unit in its new place, and the paragraphs that the other side added after it."""
        base, last = self._base[move.span.start : move.span.stop], move.followers.pop(len(move.span), [])
        split = next((at for at, own in enumerate(last) if own.nodes[0].is_block), len(last))
        followers = {**move.followers, len(base): last[:split]}
        added = {slot: [node for own in additions for node in own.nodes] for slot, additions in followers.items()}
        edits = [
            edits_of(base, addition.nodes, self._decisions.sides[move.side], has_moved=True),
            Edits(self._edits[1 - move.side].kept, added),
        ]
        joined = _Flow(base, edits[::-1] if move.side else edits, self._decisions, has_moved=True).joined()
        for own in everything_in(joined):
            own.moved_by = move.side
        return joined, self._added(last[split:])


def _in_order(ours: list[_Addition], theirs: list[_Addition]) -> Iterator[_Addition]:
    """A paragraph that is under way ends before another starts."""
    is_inline = [bool(own) and not own[0].nodes[0].is_block for own in (ours, theirs)]
    while ours and theirs:
        ranks = [(not is_inline[side], own[0].place) for side, own in enumerate((ours, theirs))]
        side = int(ranks[1] < ranks[0])
        own = (ours, theirs)[side]
        yield own.pop(0)
        is_inline[side] &= bool(own) and not own[0].nodes[0].is_block
    yield from ours or theirs


def _twins(ours: Sequence[_Addition], theirs: Sequence[_Addition], decisions: Decisions) -> dict[FlowNode, _Addition]:
    """Those that both added alike, each by the first node of the other."""
    twins: dict[FlowNode, _Addition] = {}
    start = 0
    for own in ours if theirs else ():
        for at, other in enumerate(theirs[start:], start):
            is_one_unit = decisions.place_of(own.unit) == decisions.place_of(other.unit)
            if is_one_unit and own.keys and own.keys == other.keys:
                twins[own.nodes[0]], twins[other.nodes[0]], start = other, own, at + 1
                break
    return twins


def _new(node: FlowNode, side: int) -> Joined:
    return Joined(None, (None, node) if side else (node, None), [_new(own, side) for own in node.inner])


def _as_one(ours: Nodes, theirs: Nodes) -> list[Joined]:
    """They differ only in their anchors."""
    joined, a, b = [], 0, 0
    while a < len(ours) or b < len(theirs):
        if a < len(ours) and b < len(theirs) and ours[a].key == theirs[b].key:
            joined.append(Joined(None, (ours[a], theirs[b]), _as_one(ours[a].inner, theirs[b].inner)))
            a, b = a + 1, b + 1
        elif a < len(ours) and (ours[a].kind is FlowKind.ANCHOR or b == len(theirs)):
            joined.append(_new(ours[a], 0))
            a += 1
        else:
            joined.append(_new(theirs[b], 1))
            b += 1
    return joined
