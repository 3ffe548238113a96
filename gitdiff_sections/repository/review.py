"""Review the documents that differ between two snapshots of a repository. `diff`, `check` and `accept` share this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.hooks import PRE_COMMIT_CONFIG
from gitdiff_sections.git.repository import WORKTREE, Repository
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.settings import DEFAULTS, SETTINGS_PATH, parse_settings, settings_in_force
from gitdiff_sections.model import Comparison
from gitdiff_sections.model.formats import GUARDED_BY_DEFAULT, GUARDED_SUFFIXES, suffix
from gitdiff_sections.model.scorer import BLEND, Scorer
from gitdiff_sections.repository.coverage import Rules
from gitdiff_sections.repository.overrides import Overrides, hook_overrides
from gitdiff_sections.repository.selection import Selection, select
from gitdiff_sections.text.wording import some_of

if TYPE_CHECKING:
    from gitdiff_sections.guard.records import Approval

_HOW_TO_NARROW = (
    f"Nothing says what to guard, so every {GUARDED_BY_DEFAULT} is guarded. To narrow that, first commit "
    f'{SETTINGS_PATH} with a line such as include = ["policies/**"] or exclude = ["README.md"].'
)


@dataclass(frozen=True)
class Review:
    comparisons: Sequence[Comparison]
    notes: Sequence[str]
    changed_files: int  # documents or not
    unmerged: Sequence[str] = ()
    on_scope: Sequence[str] = ()  # those of the notes that matter only beside a verdict

    @property
    def blocks(self) -> bool:
        return any(finding.blocks for comparison in self.comparisons for finding in comparison.findings)

    @property
    def other_notes(self) -> list[str]:
        return [note for note in self.notes if note not in self.on_scope]


def unmerged_note(path: str) -> str:
    return f"{path} has unresolved conflicts and was not compared."


def rules_for(repository: Repository, span: Span, overrides: Overrides, strictly: bool) -> tuple[Rules, list[str]]:
    """The rules at the tip of the base, with notes. Invalid new settings raise if `strictly`, or else get a note."""
    before, after = _before_and_after(repository, span, SETTINGS_PATH)
    hook, new_hook = map(hook_overrides, _before_and_after(repository, span, PRE_COMMIT_CONFIG))
    try:
        proposed = DEFAULTS if after is None else parse_settings(after)
        settings, notes = settings_in_force(before, proposed)
    except SectionsError as error:
        if strictly:
            raise
        settings, _ = settings_in_force(before, DEFAULTS)
        proposed, notes = settings, [str(error)]
    has_includes = bool(overrides.include or hook.include or (before is not None and settings.include))
    return Rules(overrides.on(hook.on(settings)), overrides.on(new_hook.on(proposed)), has_includes), notes


def _before_and_after(repository: Repository, span: Span, path: str) -> tuple[bytes | None, bytes | None]:
    """A file at the tip of the base, and once the change is merged."""
    before = repository.read_path(span.base, path)
    if span.rules_are_fixed:
        return before, before
    at_fork = before if span.base == span.old else repository.read_path(span.old, path)
    at_end = repository.read_path(span.new, path)
    return before, before if at_end == at_fork else at_end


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
    comparisons: Sequence[Comparison] = ()
    if (selection.guarded if guarded_only else selection.documents) or selection.left_guard:
        # Only now: a commit that touches no guarded file must not pay for loading the readers.
        from gitdiff_sections.repository.judging import Judge
        from gitdiff_sections.repository.records import added_approvals

        approvals, approval_notes = added_approvals(repository, span)
        judge = Judge(repository, span, rules.settings, selection, scorer)
        comparisons, on_merging = judge.comparisons([*approvals, *later_approvals], guarded_only)
        notes += [*on_merging, *approval_notes]
    on_scope = list(_on_scope(selection, comparisons))
    return Review(comparisons, [*notes, *on_scope], selection.changed_files, selection.unmerged, on_scope)


def _on_scope(selection: Selection, comparisons: Sequence[Comparison]) -> Iterator[str]:
    judged = {path for own in comparisons if own.is_judged for path in (own.old_path, own.new_path)}
    shown = {own.path for own in comparisons}
    paths = [change.path for change in selection.documents if change.path not in judged]
    if others := [path for path in paths if path in shown or suffix(path) in GUARDED_SUFFIXES]:
        yield f"Not guarded, and so not judged: {some_of(others)}."
    if selection.is_by_default and any(finding.blocks for own in comparisons for finding in own.findings):
        yield _HOW_TO_NARROW
