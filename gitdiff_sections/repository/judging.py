"""Compare the selected documents, apply the rules, and honour the approvals that came with the change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gitdiff_sections.git.repository import Repository, Version
from gitdiff_sections.git.revisions import Span, empty_tree
from gitdiff_sections.guard.approvals import apply_approvals
from gitdiff_sections.guard.near_misses import with_starting_points
from gitdiff_sections.guard.records import Approval
from gitdiff_sections.guard.rules import apply_rules
from gitdiff_sections.guard.settings import Settings
from gitdiff_sections.model import Comparison, Finding, Severity
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.repository.forecast import Forecast
from gitdiff_sections.repository.library import Library
from gitdiff_sections.repository.likeness import Likeness
from gitdiff_sections.repository.moved_out import follow_removed_sections
from gitdiff_sections.repository.pairing import FilePair, pair_files
from gitdiff_sections.repository.records import stored_approvals
from gitdiff_sections.repository.selection import Selection


@dataclass(frozen=True)
class Judge:
    repository: Repository
    span: Span
    settings: Settings
    selection: Selection
    scorer: Scorer

    def comparisons(self, approvals: Sequence[Approval], guarded_only: bool) -> tuple[list[Comparison], list[str]]:
        """With notes on merging them, if the base has moved on."""
        library, selection = Library(self.repository), self.selection
        pairs = self._pairs(library)
        if guarded_only:
            pairs = [pair for pair in pairs if self._is_guarded(pair) or self._stays_guarded(pair)]
        library.fetch(version for pair in pairs if not pair.is_plain_rename for version in pair.versions)
        compared = [self._compared(pair, library) for pair in pairs]
        compared = follow_removed_sections(compared, selection.guarded, selection.guarded_afterwards)
        paths = {path for comparison in compared for path in (comparison.old_path, comparison.new_path)}
        judged, forecast = [], Forecast(self.repository, self.span, library)
        for pair, comparison in zip(pairs, compared, strict=True):
            if self._is_guarded(pair):
                comparison = replace(comparison, findings=(*comparison.findings, *forecast.findings(pair, comparison)))
                may_block = not pair.is_successor or comparison.path in selection.series
                judged.append(self._judged(comparison, _under_any_name(approvals, pair, paths), may_block))
            elif not guarded_only:
                judged.append(comparison.without_guard())
        for path, finding in selection.left_guard.items():
            if path not in paths:
                comparison = replace(Comparison.of_same_bytes(path, path), findings=(finding,))
                judged.append(self._judged(comparison, approvals, may_block=True))
        return judged, list(forecast.notes())

    def _pairs(self, library: Library) -> list[FilePair]:
        repository, span = self.repository, self.span
        files: dict[str, Version] = {}
        series: set[str] = set()
        if any(not old for old, _ in self.selection.documents):  # only a new file needs the whole tree to be listed
            files = repository.files(span.new) | repository.files(span.old)
            for snapshot in span.sides:
                series |= repository.matching(empty_tree(), snapshot, self.settings.series)
        pairs = pair_files(self.selection.documents, Likeness(library.document), files.values(), series)
        return sorted(pairs, key=lambda pair: pair.versions[-1].path)

    def _is_guarded(self, pair: FilePair) -> bool:
        return any(version.path in self.selection.guarded for version in pair.versions)

    def _stays_guarded(self, pair: FilePair) -> bool:
        return pair.new is not None and pair.new.path in self.selection.guarded_afterwards

    def _compared(self, pair: FilePair, library: Library) -> Comparison:
        if pair.old and pair.new and pair.is_plain_rename:
            return replace(
                Comparison.of_same_bytes(pair.old.path, pair.new.path), findings=tuple(self._left_guard(pair))
            )
        comparison = library.compare(pair.old, pair.new, self.scorer)
        findings = (*self._left_guard(pair), *comparison.findings)
        notes = (pair.note, *comparison.notes) if pair.note else comparison.notes
        return replace(comparison, findings=findings, notes=notes)

    def _left_guard(self, pair: FilePair) -> Iterator[Finding]:
        if not pair.old or not pair.new or pair.is_successor:
            return
        has_moved = pair.old.path != pair.new.path
        if pair.new.path in self.selection.left_guard:
            yield self.selection.left_guard[pair.new.path]
        elif has_moved and pair.old.path in self.selection.guarded and not self._stays_guarded(pair):
            yield Finding("left-guard", Severity.ERROR, f"it moved to {pair.new.path}, which is not guarded")

    def _judged(self, comparison: Comparison, approvals: Sequence[Approval], may_block: bool) -> Comparison:
        try:
            return self._with_verdict(comparison, approvals, may_block)
        except Exception as error:
            return self._with_verdict(comparison.failed(error), approvals, may_block)

    def _with_verdict(self, comparison: Comparison, approvals: Sequence[Approval], may_block: bool) -> Comparison:
        comparison = apply_approvals(apply_rules(comparison, self.settings, may_block), approvals)
        if not any(finding.near_misses for finding in comparison.findings):
            return comparison
        # Where two approved edits meet in a merge, one record is older than the change.
        older = stored_approvals(self.repository, self.span.old, comparison.old_path or "")
        return with_starting_points(comparison, older)


def _under_any_name(approvals: Sequence[Approval], pair: FilePair, paths: set[str | None]) -> list[Approval]:
    """A file that was renamed twice may have been approved under the name in between."""
    if not pair.old or not pair.new or pair.old.path == pair.new.path or pair.is_successor:
        return list(approvals)
    return [approval if approval.path in paths else replace(approval, path=pair.new.path) for approval in approvals]
