"""What commits did to documents."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gitdiff_sections.model.changes import Change, Comparison, Finding

Committers = Callable[[Comparison, Change], Sequence[str]]  # gives the authors of the commits that made a change


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    author: str
    date: str  # ISO 8601
    subject: str
    committer: str
    commit_date: str

    def __str__(self) -> str:
        return self.id[:10]


class Arrival(NamedTuple):
    """How an approval came into a history."""

    commit: Commit
    merge: Commit | None  # none if the commit stands on the line of first parents


@dataclass(frozen=True, slots=True)
class Revision:
    """What one commit did to one clause or, with no `change`, to the rest of a document."""

    commit: Commit
    comparison: Comparison
    change: Change | None
    arrivals: tuple[Arrival, ...] = ()  # of its approvals

    @property
    def findings(self) -> tuple[Finding, ...]:
        if self.change:
            return self.comparison.findings_of(self.change)
        # A finding may name a section that did not change, as for a reference that went stale.
        told = {f for change in self.comparison.changes if change.notable for f in self.comparison.findings_of(change)}
        return tuple(finding for finding in self.comparison.findings if finding not in told)

    @property
    def reason(self) -> str | None:
        """From its approvals."""
        return "; ".join(dict.fromkeys(finding.accepted for finding in self.findings if finding.accepted)) or None


@dataclass(frozen=True, slots=True)
class ReviewedCommit:
    commit: Commit
    comparisons: tuple[Comparison, ...]
    inherited: frozenset[int] = frozenset()  # in a merge, the `id` of each change that a merged commit made

    def revisions(self) -> Iterator[Revision]:
        for comparison in self.comparisons:
            changes = (change for change in comparison.changes if change.notable and id(change) not in self.inherited)
            yield from (Revision(self.commit, comparison, change) for change in changes)
            rest = Revision(self.commit, comparison, None)
            is_renamed = comparison.old and comparison.new and comparison.old_path != comparison.new_path
            if rest.findings or comparison.set_aside_edits or comparison.notes or is_renamed:
                yield rest
