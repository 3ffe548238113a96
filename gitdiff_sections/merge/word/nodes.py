"""A Word file as nested runs of the smallest things that a side can add, remove or format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol, TypeVar

from gitdiff_sections.extract.docx.markup import Element
from gitdiff_sections.merge.units import Unit
from gitdiff_sections.merge.word.copies import WordCopy
from gitdiff_sections.merge.word.text import NOWHERE
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.wordml.bits import Bit
from gitdiff_sections.wordml.revisions import (
    is_struck,
)


class FlowKind(Enum):
    CHARACTER = auto()
    OBJECT = auto()  # such as a drawing, a symbol or the mark of a note
    OPEN = auto()  # a field, a link or a content control
    CLOSE = auto()
    ANCHOR = auto()  # it shows nothing: an end of a bookmark, of a comment or of a move
    PARAGRAPH = auto()  # its start, which has its settings
    UNTOUCHED = auto()  # a whole paragraph that is the same in every file
    SECTION = auto()
    HOLDER = auto()  # a table, a row, a cell, a text box, a note, a header or a footer


@dataclass(eq=False, slots=True)
class FlowNode:
    kind: FlowKind
    key: str  # equal for what may be the same thing in another file
    element: Element
    copy: WordCopy
    bits: Sequence[Bit] = ()  # several for the start of a field
    revisions: tuple[Element, ...] = ()
    unit: Unit | None = None
    line: ParagraphId = NOWHERE
    offset: int = 0
    is_block: bool = False  # it starts a paragraph, or stands between two
    is_computed: bool = False  # in the result of a field that Word works out
    partner: FlowNode | None = None  # the other end of a field, a link or a control
    inner: Sequence[FlowNode] = ()

    @property
    def is_struck(self) -> bool:
        return bool(self.revisions) and is_struck(self.revisions)

    @property
    def run(self) -> Element | None:
        return self.bits[0].run if self.bits else None

    def walk(self) -> Iterator[FlowNode]:
        yield self
        for inner in self.inner:
            yield from inner.walk()


Nodes = Sequence[FlowNode]


class _Placed(Protocol):
    @property
    def is_block(self) -> bool: ...


Placed = TypeVar("Placed", bound=_Placed)


def by_paragraph(flow: Sequence[Placed]) -> list[list[Placed]]:
    """Each paragraph with what it holds, and each thing that stands between two."""
    paragraphs: list[list[Placed]] = []
    for own in flow:
        if own.is_block or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(own)
    return paragraphs
