"""One thing in the result, as each of the three files has it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gitdiff_sections.merge.word.nodes import FlowNode

SIDES = 0, 1


@dataclass(eq=False, slots=True)
class Joined:
    """One thing, as each file has it. A side that lacks what the base has removed it."""

    base: FlowNode | None
    sides: tuple[FlowNode | None, FlowNode | None]
    inner: Sequence[Joined] = ()
    moved_by: int | None = None  # to here, or from here if that side lacks it or strikes it out
    is_left: bool = False  # the place that it moved from
    conflict: str = ""
    is_disputed: bool = False  # it is in a paragraph with a conflict, so that a change to it is tracked

    @property
    def node(self) -> FlowNode:
        node = self.sides[0] or self.sides[1] or self.base
        assert node
        return node

    @property
    def is_block(self) -> bool:
        return self.node.is_block

    @property
    def nodes(self) -> list[FlowNode]:
        return [own for own in (*self.sides, self.base) if own]

    def is_added_by(self, side: int) -> bool:
        return not self.base and bool(self.sides[side])

    def is_removed_by(self, side: int) -> bool:
        own = self.sides[side]
        return self.base is not None and (not own or (own.is_struck and not self.base.is_struck))

    @property
    def is_gone(self) -> bool:
        """Once every change is accepted."""
        return (self.base is not None and None in self.sides) or any(own.is_struck for own in self.nodes)

    def walk(self) -> Iterator[Joined]:
        yield self
        for inner in self.inner:
            yield from inner.walk()


def everything_in(flow: Sequence[Joined]) -> Iterator[Joined]:
    return (own for outer in flow for own in outer.walk())
