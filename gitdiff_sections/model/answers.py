"""What the new version makes of the changes that the old one tracks."""

from enum import StrEnum
from typing import NamedTuple

from gitdiff_sections.model.source import Tracked


class Outcome(StrEnum):
    """In the order in which they are listed."""

    REJECTED = "rejected"
    COUNTERED = "countered"  # it has neither the former words nor the proposed ones
    ACCEPTED = "accepted"
    PENDING = "pending"  # it still tracks the change


class Answer(NamedTuple):
    outcome: Outcome
    by: Tracked  # who proposed it
    former: str
    proposed: str
    present: str  # what the new version has in that place
    old_section: int | None  # None for a header or a footer
