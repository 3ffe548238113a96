"""Compare the selected documents, apply the rules, and honour the approvals that came with the change."""

from dataclasses import replace

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import Repository, Version
from gitdiff_sections.git.revisions import Span, empty_tree
from gitdiff_sections.guard.approvals import APPROVALS_FOLDER, Approval, apply_approvals, parse_approval
from gitdiff_sections.guard.rules import apply_rules
from gitdiff_sections.guard.settings import Settings
from gitdiff_sections.model import Comparison
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.pipeline import compare_documents
from gitdiff_sections.repository.library import Library
from gitdiff_sections.repository.likeness import Likeness
from gitdiff_sections.repository.moved_out import follow_removed_sections
from gitdiff_sections.repository.pairing import FilePair, pair_files
from gitdiff_sections.repository.selection import Selection


def judge(
    repository: Repository, span: Span, settings: Settings, selection: Selection, guarded_only: bool, scorer: Scorer
) -> tuple[list[Comparison], list[str]]:
    library = Library(repository)
    document = library.document

    def is_guarded(pair: FilePair) -> bool:
        return any(version and version.path in selection.guarded for version in (pair.old, pair.new))

    def compared(pair: FilePair) -> Comparison:
        comparison = compare_documents(pair.old and document(pair.old), pair.new and document(pair.new), scorer)
        return replace(comparison, notes=(*([pair.note] if pair.note else []), *comparison.notes))

    pairs = _pairs(repository, span, settings, selection, library)
    wanted = [pair for pair in pairs if is_guarded(pair) or not guarded_only]
    library.fetch(version for pair in wanted for version in (pair.old, pair.new) if version)
    comparisons = [compared(pair) for pair in wanted]
    if any(not change.new for comparison in comparisons for change in comparison.changes):
        others = [compared(pair) for pair in pairs if pair not in wanted]
        comparisons = follow_removed_sections(comparisons + others)[: len(wanted)]

    approvals, notes = added_approvals(repository, span)
    paths = {path for comparison in comparisons for path in (comparison.old_path, comparison.new_path)}
    judged = []
    for pair, comparison in zip(wanted, comparisons, strict=True):
        if is_guarded(pair):
            may_block = not pair.is_successor or comparison.path in selection.series
            # A file that was renamed twice may have been approved under the name in between.
            is_renamed = comparison.old_path != comparison.new_path and not pair.is_successor
            own = [
                replace(a, path=comparison.path) if is_renamed and pair.new and a.path not in paths else a
                for a in approvals
            ]
            comparison = apply_approvals(apply_rules(comparison, settings, may_block), own)
        else:
            comparison = comparison.without_guard()
        judged.append(comparison)
    return judged, notes


def _pairs(
    repository: Repository, span: Span, settings: Settings, selection: Selection, library: Library
) -> list[FilePair]:
    files: dict[str, Version] = {}
    series: set[str] = set()
    if any(not old for old, _ in selection.documents):  # only a new file needs the whole tree to be listed
        files = repository.files(span.new) | repository.files(span.old)
        series = {path for side in span for path in repository.matching(empty_tree(), side, settings.series)}
    pairs = pair_files(selection.documents, Likeness(library.document), files.values(), series)
    return sorted(pairs, key=lambda pair: next(version.path for version in (pair.new, pair.old) if version))


def added_approvals(repository: Repository, span: Span) -> tuple[list[Approval], list[str]]:
    """Only records that this change adds count, so that an old approval excuses nothing later."""
    approvals, notes = [], []
    changes, _ = repository.changes(*span, [f":(top){APPROVALS_FOLDER}/*.json"])
    renamed = {old.blob for old, new in changes if old and not new}
    for old, new in changes:
        if new and not old and new.blob not in renamed:
            try:
                approvals.append(parse_approval(repository.read(new)))
            except SectionsError as error:
                notes.append(f"{new.path} was ignored: {error}.")
    return approvals, notes
