"""Two versions against their common base."""

from enum import StrEnum
from typing import NamedTuple

from gitdiff_sections.model.changes import Change, Comparison


class State(StrEnum):
    """Who changed a clause. In the order in which a view counts them."""

    CONFLICT = "conflict"
    BOTH = "both"  # and their edits merge
    THEIRS = "theirs"
    OURS = "ours"
    SAME = "same"


class BaseClause(NamedTuple):
    """With no changes, it stands for the text outside the sections."""

    heading: str
    state: State
    ours: tuple[Change, ...]
    theirs: tuple[Change, ...]
    shared: tuple[int, int] = (0, 0)  # in a conflict, how many of our edits they made too, and out of how many
    reason: str = ""  # for a conflict


class ThreeWay(NamedTuple):
    ours: Comparison
    theirs: Comparison
    clauses: tuple[BaseClause, ...]
    sources: tuple[str, str, str] = ("", "", "")  # of the base, ours and theirs, where all have one path
