"""The tree of ranges over a document's tokens."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from gitdiff_sections.model.source import Cell


class NodeKind(StrEnum):
    DOCUMENT = "document"
    SECTION = "section"
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # numbered or lettered
    BULLET = "bullet"
    DEFINITION = "definition"
    TABLE = "table"
    ROW = "row"
    CELL = "cell"
    NOTE = "note"
    ASIDE = "aside"


class Node(NamedTuple):
    """A range of the stream. Its children share that range out among them, and a leaf owns its tokens."""

    kind: NodeKind
    span: range
    children: tuple[Node, ...] = ()
    path: str = ""  # as a lawyer cites it or, if it has no number or term, the clause that it stands in
    name: str = ""  # an item's label, a definition's term, a row's heading, or the heading of a cell's column
    cell: Cell | None = None

    @property
    def term(self) -> str:
        """What it defines, if it is a definition or a row of a table of them."""
        is_defining_row = self.kind is NodeKind.ROW and bool(self.children) and self.children[0].path != self.path
        return self.path[1:-1] if self.kind is NodeKind.DEFINITION or is_defining_row else ""

    @property
    def is_clause(self) -> bool:
        """Whether a lawyer can cite it on its own."""
        return self.kind is NodeKind.ITEM or bool(self.term)


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    """Each node and all below it, in reading order."""
    waiting = list(reversed(nodes))
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.children)


def owners(nodes: Sequence[Node], position: int) -> list[Node]:
    """The nodes that hold the token at `position`, outermost first."""
    found = []
    while at := bisect_right(nodes, position, key=lambda node: node.span.start):
        node = nodes[at - 1]
        if position not in node.span:
            break
        found.append(node)
        nodes = node.children
    return found
