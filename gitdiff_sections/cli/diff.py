"""`diff [--staged] [REV [REV] | A..B | A...B] [-- PATH...]`"""

import io
import os
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

from gitdiff_sections.cli.destination import outputs_of, require_no_input
from gitdiff_sections.cli.output import BINARY_FORMATS, warn
from gitdiff_sections.cli.report import THREE_WAY_FORMATS, report
from gitdiff_sections.errors import SectionsError, UnreadableError
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import Span, describe, is_revision, resolve
from gitdiff_sections.methods.scorers import choose_scorer
from gitdiff_sections.model import Comparison
from gitdiff_sections.model.history import Committers
from gitdiff_sections.repository.overrides import Overrides
from gitdiff_sections.repository.review import review, unmerged_note


def run(options: Namespace) -> int:
    repository = Repository.here()
    scorer = choose_scorer(options.scorer, options.model, options.threshold)
    revisions, paths = _revisions_and_paths(options)
    span = resolve(revisions, options.staged)
    result = review(repository, span, Overrides(), guarded_only=False, pathspecs=paths, scorer=scorer)
    outputs = outputs_of(options)
    outputs += [file for folder in outputs for file in folder.glob(f"*.redline.{options.format}")]
    compared = {path for own in result.comparisons for path in (own.old_path, own.new_path) if path}
    require_no_input(outputs, (Path(repository.root, path) for path in sorted(compared)))
    has_verdict = options.format in ("markdown", "html") and not options.external
    comparisons, notes, unmerged = result.comparisons, result.notes if has_verdict else result.other_notes, []
    if result.unmerged:
        if options.format in BINARY_FORMATS or options.external:
            raise SectionsError(
                f"{result.unmerged[0]} has unresolved conflicts, so there is nothing to send yet. "
                "`git sections diff` shows who changed what"
            )
        from gitdiff_sections.repository.conflicts import conflicts

        unmerged = list(conflicts(repository, result.unmerged, scorer))
        if options.format in THREE_WAY_FORMATS:
            notes = [note for note in notes if note not in map(unmerged_note, result.unmerged)]
        # Git also lists such a path as changed in the working files, where it holds one side or conflict markers.
        comparisons = [own for own in comparisons if own.path not in result.unmerged]
    versions = describe(span) if options.format == "html" and (comparisons or not unmerged) else ""
    committers = _committers(repository, span, comparisons) if options.format == "xlsx" and options.internal else None
    show = partial(
        report,
        notes=notes,
        scorer=scorer,
        options=options,
        versions=versions,
        conflicts=unmerged,
        committers=committers,
    )
    try:
        return show(comparisons)
    except Exception as error:
        if not _may_lie_in_a_document(error):
            raise
    return show([_showable(comparison, show) for comparison in comparisons])


def _committers(repository: Repository, span: Span, comparisons: Sequence[Comparison]) -> Committers | None:
    from gitdiff_sections.repository.authors import Authors

    try:
        return Authors(repository, span, comparisons[0].path if len(comparisons) == 1 else ".").of
    except SectionsError as error:  # as in a shallow clone
        warn(f"the list does not name the commits' authors: {error}")
        return None


def _may_lie_in_a_document(error: Exception) -> bool:
    return isinstance(error, UnreadableError) or not isinstance(error, SectionsError | OSError)


def _showable(comparison: Comparison, show: Callable[[Sequence[Comparison]], int]) -> Comparison:
    """Tried alone, so that a page which cannot be drawn takes no other document with it."""
    try:
        with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(io.StringIO()):
            show([comparison])
    except Exception as error:
        if _may_lie_in_a_document(error):
            return comparison.failed(error)
    return comparison


def _revisions_and_paths(options: Namespace) -> tuple[list[str], list[str]]:
    """As in git, `--` may be left out before files that exist."""
    if options.paths is not None:
        return options.revisions, options.paths
    revisions = list(options.revisions)
    paths: list[str] = []
    while revisions and os.path.lexists(revisions[-1]) and not is_revision(revisions[-1]):
        paths.insert(0, revisions.pop())
    return revisions, paths
