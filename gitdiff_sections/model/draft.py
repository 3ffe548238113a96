"""A redline while it is being worked out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from gitdiff_sections.model.document import Section
from gitdiff_sections.model.tokens import Token
from gitdiff_sections.model.tree import Node, owners, walk


class Tie(Enum):
    """What some old words are to the new words in their place."""

    SAME = auto()
    RENUMBERED = auto()
    DISPLACED = auto()  # the same words, in another cell or item
    DIFFERENT = auto()
    WALL = auto()  # no words: it parts two cells, whose edits must not be joined


class Stretch(NamedTuple):
    """Words of the old body and the words of the new body that stand in their place."""

    tie: Tie
    old: range
    new: range

    @property
    def is_word_for_word(self) -> bool:
        """The same, and cut into as many tokens on each side."""
        return self.tie is Tie.SAME and len(self.old) == len(self.new)


class Moved(NamedTuple):
    """What a deleted or inserted word is to a move."""

    move_id: int
    run: int | None  # counts the runs that are the same at both ends; None for an edit inside the passage


@dataclass(eq=False)
class DraftSide:
    sections: tuple[Section, ...]
    words: list[Token] = field(init=False)
    moves: dict[int, Moved] = field(default_factory=dict)  # by position in `words`
    slots: dict[int, str] = field(default_factory=dict)  # likewise, the place of a word that was displaced
    recased: set[int] = field(default_factory=set)  # likewise, the words that only changed their capitals
    sentences: list[tuple[int, int]] | None = None  # kept by `sentences_of`

    def __post_init__(self) -> None:
        self.words = list(chain.from_iterable([section.words for section in self.sections]))

    @property
    def tables(self) -> set[int]:
        """Their numbers."""
        return {node.cell.table for section in self.sections for node in walk(section.parts) if node.cell}

    def shifts(self) -> Iterator[tuple[Section, int]]:
        """Each section, with what turns a position in the stream into one in `words`."""
        before = 0
        for section in self.sections:
            yield section, before - section.start
            before += len(section.words)

    def locate(self, at: int) -> tuple[Section, int]:
        """The section that `words[at]` belongs to, and its position in the stream."""
        for section in self.sections:
            if at < len(section.words):
                return section, section.start + at
            at -= len(section.words)
        raise IndexError(at)

    def owners(self, at: int) -> list[Node]:
        section, position = self.locate(at)
        return owners(section.parts, position)

    def __getitem__(self, span: range) -> list[Token]:
        return self.words[span.start : span.stop]


class TablePair(NamedTuple):
    """What each column and each row of an old table became."""

    columns: dict[int, int]
    rows: dict[int, int]
    has_same_width: bool


@dataclass(eq=False)
class Draft:
    old: DraftSide
    new: DraftSide
    stretches: list[Stretch]
    tables: dict[tuple[int, int], TablePair] = field(default_factory=dict)  # by their numbers
    moved_cells: list[tuple[range, range]] = field(default_factory=list)  # with their rows or their columns
    is_of_lists: bool = False  # its tables are only sorted lists, in which a cell's place says nothing
    fault: str = ""  # the invariant that its first redline failed

    @property
    def differences(self) -> list[Stretch]:
        return [stretch for stretch in self.stretches if stretch.tie is Tie.DIFFERENT]


def coalesce(stretches: Iterable[Stretch]) -> list[Stretch]:
    """Drop empty stretches, and join neighbours of one kind unless that would blur which word is which."""
    joined: list[Stretch] = []
    for stretch in stretches:
        if not stretch.old and not stretch.new and stretch.tie is not Tie.WALL:
            continue
        if joined and joined[-1].tie is stretch.tie and _may_join(joined[-1], stretch):
            last = joined.pop()
            old, new = range(last.old.start, stretch.old.stop), range(last.new.start, stretch.new.stop)
            joined.append(Stretch(last.tie, old, new))
        else:
            joined.append(stretch)
    return joined


def _may_join(first: Stretch, second: Stretch) -> bool:
    return first.tie is Tie.DIFFERENT or (first.is_word_for_word and second.is_word_for_word)
