"""Review the documents that differ between two snapshots of a repository. `diff`, `check` and `accept` share this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import WORKTREE, Repository
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.settings import DEFAULTS, SETTINGS_PATH, Settings, parse_settings, settings_in_force
from gitdiff_sections.model import Comparison
from gitdiff_sections.model.scorer import BLEND, Scorer
from gitdiff_sections.repository.coverage import Rules
from gitdiff_sections.repository.selection import Selection, select

if TYPE_CHECKING:
    from gitdiff_sections.guard.records import Approval


@dataclass(frozen=True)
class Overrides:
    """Settings given on the command line."""

    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    max_lost: float | None = None

    def on(self, settings: Settings) -> Settings:
        return replace(
            settings,
            include=(*settings.include, *self.include),
            exclude=(*settings.exclude, *self.exclude),
            max_lost=self.max_lost or settings.max_lost,
        )


@dataclass(frozen=True)
class Review:
    comparisons: Sequence[Comparison]
    notes: Sequence[str]
    changed_files: int  # documents or not
    unmerged: Sequence[str] = ()

    @property
    def blocks(self) -> bool:
        return any(finding.blocks for comparison in self.comparisons for finding in comparison.findings)


def unmerged_note(path: str) -> str:
    return f"{path} has unresolved conflicts and was not compared."


def rules_for(repository: Repository, span: Span, overrides: Overrides, strictly: bool) -> tuple[Rules, list[str]]:
    """The rules at the tip of the base, with notes. Invalid new settings raise if `strictly`, or else get a note."""
    before = after = repository.read_path(span.base, SETTINGS_PATH)
    if not span.rules_are_fixed:
        at_fork = before if span.base == span.old else repository.read_path(span.old, SETTINGS_PATH)
        at_end = repository.read_path(span.new, SETTINGS_PATH)
        if at_end != at_fork:
            after = at_end
    try:
        proposed = DEFAULTS if after is None else parse_settings(after)
        settings, notes = settings_in_force(before, proposed)
    except SectionsError as error:
        if strictly:
            raise
        settings, _ = settings_in_force(before, DEFAULTS)
        proposed, notes = settings, [str(error)]
    has_includes = bool(overrides.include or (before is not None and settings.include))
    return Rules(overrides.on(settings), overrides.on(proposed), has_includes), notes


def todays_rules(repository: Repository, overrides: Overrides, strictly: bool) -> tuple[Rules, list[str]]:
    """The rules of the working files, so that they can be tuned without a commit."""
    return rules_for(repository, Span(WORKTREE, WORKTREE, rules_are_fixed=True), overrides, strictly)


def review(
    repository: Repository,
    span: Span,
    overrides: Overrides,
    guarded_only: bool,
    pathspecs: Sequence[str] = (),
    scorer: Scorer = BLEND,
) -> Review:
    rules, notes = rules_for(repository, span, overrides, strictly=guarded_only)
    result = review_of(repository, span, rules, select(repository, span, rules, pathspecs), guarded_only, scorer)
    return replace(result, notes=[*notes, *result.notes])


def review_of(
    repository: Repository,
    span: Span,
    rules: Rules,
    selection: Selection,
    guarded_only: bool,
    scorer: Scorer = BLEND,
    later_approvals: Sequence["Approval"] = (),
) -> Review:
    notes = list(map(unmerged_note, selection.unmerged))
    wanted = selection.guarded if guarded_only else selection.documents
    if not wanted and not selection.left_guard:
        return Review((), notes, selection.changed_files, selection.unmerged)

    # Only now: a commit that touches no guarded file must not pay for loading the readers.
    from gitdiff_sections.repository.judging import Judge
    from gitdiff_sections.repository.records import added_approvals

    approvals, approval_notes = added_approvals(repository, span)
    judge = Judge(repository, span, rules.settings, selection, scorer)
    comparisons = judge.comparisons([*approvals, *later_approvals], guarded_only)
    return Review(comparisons, [*notes, *approval_notes], selection.changed_files, selection.unmerged)
