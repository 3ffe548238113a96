"""One template against many copies of it."""

from collections.abc import Hashable
from typing import NamedTuple

from gitdiff_sections.model.changes import Edit


class Departure(NamedTuple):
    """How one copy departs from one clause. It holds no tokens, so that it is small and can leave a worker."""

    place: tuple[int, int]  # in the template's order
    heading: str
    key: Hashable  # equal for the same departure, however the blanks are filled
    what: str  # "changed", "removed"
    highlights: tuple[str, ...]
    lines: tuple[tuple[tuple[str, str], ...], ...]  # of its redline: the role and the text of each phrase
    edits: tuple[Edit, ...]


class Copy(NamedTuple):
    path: str
    fields: dict[str, str]
    departures: tuple[Departure, ...] = ()
    notes: tuple[str, ...] = ()
    error: str | None = None  # why it cannot be read, or not in full

    @property
    def deviates(self) -> bool:
        """What cannot be read cannot be said to conform."""
        return bool(self.departures or self.error)


class Variant(NamedTuple):
    departure: Departure
    paths: list[str]


class Row(NamedTuple):
    heading: str
    variants: list[Variant]  # the commonest first


class Matrix(NamedTuple):
    template: str
    copies: list[Copy]

    @property
    def rows(self) -> list[Row]:
        clauses: dict[tuple[tuple[int, int], str], dict[Hashable, Variant]] = {}
        for copy in self.copies:
            for departure in copy.departures:
                variants = clauses.setdefault((departure.place, departure.heading), {})
                variants.setdefault(departure.key, Variant(departure, [])).paths.append(copy.path)
        return [
            Row(heading, sorted(variants.values(), key=lambda variant: -len(variant.paths)))
            for (_, heading), variants in sorted(clauses.items(), key=lambda entry: entry[0])
        ]
