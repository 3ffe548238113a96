"""Review each commit of a range under today's settings, for `check --history` and for the audit trail."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.history import commits_in, version_at
from gitdiff_sections.git.repository import WORKTREE, Repository
from gitdiff_sections.git.revisions import Span, empty_tree, fork_point
from gitdiff_sections.guard.approvals import is_cited, is_spent
from gitdiff_sections.guard.records import Approval
from gitdiff_sections.model import Commit, Comparison, ReviewedCommit, Revision
from gitdiff_sections.model.formats import GUARDED_BY_DEFAULT
from gitdiff_sections.repository.coverage import Coverage
from gitdiff_sections.repository.merges import Parent, own_work
from gitdiff_sections.repository.overrides import Overrides
from gitdiff_sections.repository.records import added_approvals
from gitdiff_sections.repository.review import review_of, todays_rules
from gitdiff_sections.repository.selection import Selection, select
from gitdiff_sections.repository.steps import Steps
from gitdiff_sections.runtime.progress import progress


class Replay:
    def __init__(self, repository: Repository, overrides: Overrides, guarded_only: bool, path: str = ".") -> None:
        """`path` is a document or a folder."""
        self._repository, self._guarded_only, self._path = repository, guarded_only, path
        self._rules, self.notes = todays_rules(repository, overrides, strictly=guarded_only)
        if guarded_only and self._is_by_default:
            self.notes.append(f"Every {GUARDED_BY_DEFAULT} was judged. To try fewer, add --include PATTERN.")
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

    def revisions(self, revisions: str) -> Iterator[Revision]:
        """The audit trail."""
        for reviewed in self.commits(revisions):
            yield from reviewed.revisions()

    def _reviewed(self, commit: Commit) -> ReviewedCommit:
        if len(commit.parents) > 1:
            reviewed = self._merge(commit)
        else:
            parent = commit.parents[0] if commit.parents else empty_tree()
            reviewed = ReviewedCommit(commit, tuple(self._review(parent, commit.id)))
            self._pass_on_approvals(reviewed, parent)
        self._former_paths |= {comparison.old_path for comparison in reviewed.comparisons if comparison.old_path}
        return reviewed

    def _pass_on_approvals(self, reviewed: ReviewedCommit, parent: str) -> None:
        """Keep the approvals that this commit did not need: `accept --range` approves what earlier commits did."""
        added, _ = added_approvals(self._repository, Span(parent, reviewed.commit.id))
        later = self._later_approvals
        for comparison in reviewed.comparisons:
            added = [approval for approval in added if not is_cited(approval, comparison)]
            later = [approval for approval in later if not is_spent(approval, comparison)]
        self._later_approvals = later + [self._under_its_last_name(approval, reviewed.commit) for approval in added]
        for comparison in reviewed.comparisons:
            old, new = comparison.old_path, comparison.new_path
            if old and new and old != new and not version_at(reviewed.commit.id, old):  # it was renamed
                own = [approval for approval in self._later_approvals if approval.path == new]
                self._later_approvals += [replace(approval, path=old) for approval in own]

    def _under_its_last_name(self, approval: Approval, commit: Commit) -> Approval:
        """A range knows a deleted file by the name that it had at the start, and it may have been renamed since."""
        if not approval.whole_file:
            return approval
        steps = Steps(self._repository, approval.path, commit.id)
        while (step := steps.step(commit.id, approval.path)) and step.before and not step.new:
            successor = steps.renamed_to(step)
            if not successor:
                break
            approval = replace(approval, path=successor.path)
        return approval

    def _merge(self, commit: Commit) -> ReviewedCommit:
        """Only what it did beyond the commits that it joins, as when a conflict was settled by dropping a clause."""
        first, *others = commit.parents
        fork = fork_point(first, others[0])
        if len(others) == 1 and self._is_trivial(fork, first, others[0], commit.id):
            return ReviewedCommit(commit, ())
        parents = [Parent(self._review(fork, parent), self._review(parent, commit.id)) for parent in commit.parents]
        return own_work(commit, parents)

    def _is_trivial(self, fork: str, first: str, second: str, merge: str) -> bool:
        """Whether it took each file from the side that changed it."""
        merged, _ = self._repository.changes(first, merge)
        offered, _ = self._repository.changes(fork, second)
        return set(merged) == set(offered)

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
        return [own for own in result.comparisons if own.new_path in wanted or own.old_path in wanted]

    def _is_wanted(self, path: str) -> bool:
        return self._path in (".", path) or path.startswith(f"{self._path}/") or path in self._former_paths

    def _with_judged(self, selection: Selection, wanted: set[str]) -> Selection:
        """A trail also judges what it was asked for by name, and all documents where no guard is set up."""
        if self._guarded_only or (self._path == "." and not self._is_by_default):
            return selection
        judged = {change.path for change in selection.documents} if self._is_by_default else wanted
        return replace(
            selection, guarded=selection.guarded | judged, guarded_afterwards=selection.guarded_afterwards | judged
        )

    @cached_property
    def _is_by_default(self) -> bool:
        return bool(Coverage(self._repository, Span(WORKTREE, WORKTREE), self._rules).default_endings(WORKTREE))
