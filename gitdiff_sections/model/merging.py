"""What a merge is given besides its versions, and what it yields."""

from typing import NamedTuple

CONFLICT_COMMENT = "Merge conflict"  # how the comment starts that marks a conflict in a Word file


class Markers(NamedTuple):
    """How a conflict is written: what each side is called, and in text the length of git's marks."""

    ours: str = "ours"
    theirs: str = "theirs"
    size: int = 7


class Conflict(NamedTuple):
    clause: str
    reason: str


class Merged(NamedTuple):
    content: bytes
    conflicts: tuple[Conflict, ...] = ()
    changed: tuple[int, ...] = ()  # how many clauses each side changed
    renumbered: tuple[tuple[str, str], ...] = ()  # each number as its side had it, and as it is now
