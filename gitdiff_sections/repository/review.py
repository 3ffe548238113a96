"""Review the documents that differ between two snapshots of a repository. `diff`, `check` and `accept` share this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.settings import SETTINGS_PATH, settings_in_force
from gitdiff_sections.model import Comparison
from gitdiff_sections.model.scorer import BLEND, Scorer
from gitdiff_sections.repository.selection import select


@dataclass(frozen=True)
class Overrides:
    """Settings given on the command line."""

    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    max_lost: float | None = None


@dataclass(frozen=True)
class Review:
    comparisons: Sequence[Comparison]
    notes: Sequence[str]
    changed_files: int  # documents or not


def review(
    repository: Repository,
    span: Span,
    overrides: Overrides,
    guarded_only: bool,
    pathspecs: Sequence[str] = (),
    scorer: Scorer = BLEND,
) -> Review:
    before, after = (repository.read_path(snapshot, SETTINGS_PATH) for snapshot in span)
    try:
        settings, notes = settings_in_force(before, after)
    except SectionsError as error:
        if guarded_only:
            raise
        settings, notes = settings_in_force(before, None)[0], [str(error)]  # a typo need not stop a diff
    settings = replace(
        settings,
        include=(*settings.include, *overrides.include),
        exclude=(*settings.exclude, *overrides.exclude),
        max_lost=overrides.max_lost or settings.max_lost,
    )
    selection = select(repository, span, settings, pathspecs, includes_given=bool(overrides.include))
    notes += [f"{path} has unresolved conflicts and was not compared." for path in selection.unmerged]
    if not (selection.guarded if guarded_only else selection.documents):
        return Review((), notes, selection.changed_files)

    # Only now: a commit that touches no guarded file must not pay for loading the readers.
    from gitdiff_sections.repository.judging import judge

    comparisons, approval_notes = judge(repository, span, settings, selection, guarded_only, scorer)
    return Review(comparisons, [*notes, *approval_notes], selection.changed_files)
