"""Compare the selected documents, apply the rules, and honour the approvals that came with the change."""

from dataclasses import replace

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.approvals import APPROVALS_FOLDER, Approval, apply_approvals, parse_approval
from gitdiff_sections.guard.rules import apply_rules
from gitdiff_sections.guard.settings import Settings
from gitdiff_sections.model import Comparison
from gitdiff_sections.pipeline import compare_documents
from gitdiff_sections.review.library import Library
from gitdiff_sections.review.moved_out import follow_removed_sections
from gitdiff_sections.review.pairing import FilePair, Pairer
from gitdiff_sections.review.selection import Selection


def judge(
    repository: Repository, span: Span, settings: Settings, selection: Selection, guarded_only: bool
) -> tuple[list[Comparison], list[str]]:
    library = Library(repository)
    document = library.document

    def is_guarded(pair: FilePair) -> bool:
        return any(version and version.path in selection.guarded for version in (pair.old, pair.new))

    def compared(pair: FilePair) -> Comparison:
        comparison = compare_documents(pair.old and document(pair.old), pair.new and document(pair.new))
        return replace(comparison, notes=(*[pair.note] * bool(pair.note), *comparison.notes))

    pairer = Pairer(document)
    pairs = _with_predecessors(pairer.pair(selection.documents), pairer, repository, span, selection)
    pairs.sort(key=lambda pair: next(version.path for version in (pair.new, pair.old) if version))
    wanted = [pair for pair in pairs if is_guarded(pair) or not guarded_only]
    library.fetch(version for pair in wanted for version in (pair.old, pair.new) if version)
    comparisons = [compared(pair) for pair in wanted]
    if any(not change.new for comparison in comparisons for change in comparison.changes):
        others = [compared(pair) for pair in pairs if pair not in wanted]
        comparisons = follow_removed_sections(comparisons + others)[: len(wanted)]

    approvals, notes = added_approvals(repository, span)
    judged = []
    for pair, comparison in zip(wanted, comparisons, strict=True):
        if is_guarded(pair):
            may_block = not pair.is_successor or comparison.path in selection.series
            comparison = apply_approvals(apply_rules(comparison, settings, may_block), approvals)
        else:
            comparison = comparison.without_guard()
        judged.append(comparison)
    return judged, notes


def _with_predecessors(
    pairs: list[FilePair], pairer: Pairer, repository: Repository, span: Span, selection: Selection
) -> list[FilePair]:
    if all(pair.old for pair in pairs):
        return pairs
    before, after = repository.files(span.old), repository.files(span.new)
    files = {path: before.get(path, version) for path, version in after.items()}
    rewritten = {pair.new.path for pair in pairs if pair.old and pair.new}

    def with_predecessor(pair: FilePair) -> FilePair:
        if pair.old or not pair.new:
            return pair
        old = pairer.predecessor(pair.new, files, pair.new.path in selection.series)
        if not old or (old.path in rewritten and old.blob == pair.new.blob):  # an archived copy succeeds nothing
            return pair
        return FilePair(old, pair.new, f"A new file, compared with its predecessor {old.path}.", is_successor=True)

    return [with_predecessor(pair) for pair in pairs]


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
