"""Review each commit of a range under today's settings, for `check --history` and for the audit trail."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.drivers import Drivers
from gitdiff_sections.git.history import commits_in
from gitdiff_sections.git.repository import WORKTREE, Repository
from gitdiff_sections.git.revisions import Span, empty_tree, fork_point
from gitdiff_sections.guard.records import Approval
from gitdiff_sections.model import Commit, Comparison, ReviewedCommit
from gitdiff_sections.repository.merges import own_work
from gitdiff_sections.repository.records import added_approvals
from gitdiff_sections.repository.review import Overrides, review_of, todays_rules
from gitdiff_sections.repository.selection import Selection, select
from gitdiff_sections.runtime.progress import progress


class Replay:
    def __init__(self, repository: Repository, overrides: Overrides, guarded_only: bool, path: str = ".") -> None:
        """`path` is a document or a folder."""
        self._repository, self._guarded_only, self._path = repository, guarded_only, path
        self._rules, self.notes = todays_rules(repository, overrides, strictly=guarded_only)
        self._former_paths: set[str] = set()
        self._later_approvals: list[Approval] = []

    def commits(self, revisions: str) -> Iterator[ReviewedCommit]:
        """Newest first, and one at a time, since a long history does not fit in memory."""
        commits = commits_in(revisions)
        is_known = self._path == "." or bool(self._repository.files(WORKTREE, self._path))
        with progress("Reading commits", len(commits)) as advance:
            for commit in commits:
                reviewed = self._reviewed(commit)
                is_known = is_known or bool(reviewed.comparisons or self._repository.files(commit.id, self._path))
                yield reviewed
                advance()
        if not is_known:
            raise SectionsError(f"no commit of {revisions} has a file {self._path}")

    def _reviewed(self, commit: Commit) -> ReviewedCommit:
        if len(commit.parents) > 1:
            reviewed = self._merge(commit)
        else:
            parent = commit.parents[0] if commit.parents else empty_tree()
            reviewed = ReviewedCommit(commit, tuple(self._review(parent, commit.id)))
            # On a branch, `accept --range` approves what earlier commits did.
            used = [f.accepted for comparison in reviewed.comparisons for f in comparison.findings if f.accepted]
            added = added_approvals(self._repository, Span(parent, commit.id))[0]
            self._later_approvals += [a for a in added if not any(a.reason in reasons for reasons in used)]
        self._former_paths |= {comparison.old_path for comparison in reviewed.comparisons if comparison.old_path}
        return reviewed

    def _merge(self, commit: Commit) -> ReviewedCommit:
        """Only what it did beyond the commits that it joins, as when a conflict was settled by dropping a clause."""
        first, *others = commit.parents
        fork = fork_point(first, others[0])
        if len(others) == 1 and self._is_trivial(fork, first, others[0], commit.id):
            return ReviewedCommit(commit, ())
        sides = [(self._review(parent, commit.id), self._review(fork, parent)) for parent in commit.parents]
        return own_work(commit, sides)

    def _is_trivial(self, fork: str, first: str, second: str, merge: str) -> bool:
        """Whether it took each file from the side that changed it."""
        return set(self._repository.changes(first, merge)[0]) == set(self._repository.changes(fork, second)[0])

    def _review(self, old: str, new: str) -> Sequence[Comparison]:
        span = Span(old, new, WORKTREE, rules_are_fixed=True)
        selection = select(self._repository, span, self._rules)
        wanted = {change.path for change in selection.documents if self._is_wanted(change.path)}
        if not wanted:
            return ()
        result = review_of(
            self._repository,
            span,
            self._rules,
            self._with_judged(selection, wanted),
            self._guarded_only,
            later_approvals=self._later_approvals,
        )
        return [c for c in result.comparisons if c.new_path in wanted or c.old_path in wanted]

    def _is_wanted(self, path: str) -> bool:
        return self._path in (".", path) or path.startswith(f"{self._path}/") or path in self._former_paths

    def _with_judged(self, selection: Selection, wanted: set[str]) -> Selection:
        """A trail also judges what it was asked for by name, and all documents where no guard is set up."""
        if self._guarded_only or (self._path == "." and self._is_set_up):
            return selection
        judged = wanted if self._is_set_up else {change.path for change in selection.documents}
        return replace(
            selection, guarded=selection.guarded | judged, guarded_afterwards=selection.guarded_afterwards | judged
        )

    @cached_property
    def _is_set_up(self) -> bool:
        return self._rules.has_includes or Drivers(self._repository, WORKTREE).are_named
