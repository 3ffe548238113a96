"""A redline while it is being worked out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from gitdiff_sections.model import Section, Token


class Match(Enum):
    SAME = auto()
    RENUMBERED = auto()
    DISPLACED = auto()  # the same words, in another column or at another depth
    DIFFERENT = auto()


class Stretch(NamedTuple):
    """Words of the old body and the words of the new body that stand in their place."""

    match: Match
    old: range
    new: range


class Moved(NamedTuple):
    """What a deleted or inserted word is to a move."""

    move_id: int
    run: int | None  # counts the runs that are the same at both ends; None for an edit inside the passage


@dataclass(eq=False)
class Side:
    sections: tuple[Section, ...]
    words: list[Token] = field(init=False)
    moves: dict[int, Moved] = field(default_factory=dict)  # by position in `words`

    def __post_init__(self) -> None:
        self.words = []
        for section in self.sections:
            if section.words:
                self.words += (section.words[0]._replace(gap="\n"), *section.words[1:])

    def section_at(self, at: int) -> Section | None:
        """The section that `words[at]` belongs to."""
        for section in self.sections:
            at -= len(section.words)
            if at < 0:
                return section
        return None

    def __getitem__(self, span: range) -> list[Token]:
        return self.words[span.start : span.stop]


@dataclass(eq=False)
class Draft:
    old: Side
    new: Side
    stretches: list[Stretch]

    @property
    def differences(self) -> list[Stretch]:
        return [stretch for stretch in self.stretches if stretch.match is Match.DIFFERENT]


def coalesce(stretches: Iterable[Stretch]) -> list[Stretch]:
    """Drop empty stretches, and join neighbours of one kind unless that would blur which word is which."""
    joined: list[Stretch] = []
    for stretch in stretches:
        if not stretch.old and not stretch.new:
            continue
        last = joined[-1] if joined else None
        word_for_word = last and len(last.old) == len(last.new) and len(stretch.old) == len(stretch.new)
        if (
            last
            and last.match is stretch.match
            and (last.match is Match.DIFFERENT or (last.match is Match.SAME and word_for_word))
        ):
            joined[-1] = Stretch(
                last.match, range(last.old.start, stretch.old.stop), range(last.new.start, stretch.new.stop)
            )
        else:
            joined.append(stretch)
    return joined
