"""The rules, applied and graded. Losing text blocks; gaining text warns."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gitdiff_sections.guard.conflicts import conflicts_left
from gitdiff_sections.guard.doubles import doubled_numbers, doubled_passages
from gitdiff_sections.guard.includes import removed_includes
from gitdiff_sections.guard.losses import FEWEST_LOST, weight
from gitdiff_sections.guard.obligations import removed_obligations
from gitdiff_sections.guard.parts import (
    removed_asides,
    removed_definitions,
    removed_paragraphs,
    removed_parts,
)
from gitdiff_sections.guard.protection import protection_findings
from gitdiff_sections.guard.restatements import Restatements
from gitdiff_sections.guard.sections import added_sections, deleted_file, gutted_sections, removed_sections
from gitdiff_sections.guard.settings import DEFAULTS, SEVERITIES, Settings
from gitdiff_sections.guard.standing import unless_it_stands
from gitdiff_sections.guard.survivals import Survivals
from gitdiff_sections.model import UNTRACKED, Comparison, Document, Finding, Severity
from gitdiff_sections.model.formats import BINARY_SUFFIXES, suffix


def apply_rules(comparison: Comparison, settings: Settings = DEFAULTS, may_block: bool = True) -> Comparison:
    """Add the rules' findings to those that comparing gave, all graded. Untracked changes lead, then errors."""
    found = list(comparison.findings)
    old, new = comparison.old, comparison.new
    if _is_about_a_placeholder(old, new):
        found = [replace(own, severity=Severity.WARNING) if own.rule == "unreadable" else own for own in found]
    elif old and not new:
        found = list(deleted_file(comparison))
    elif old and comparison.changes:
        found += unless_it_stands(_losses(comparison, settings), comparison)
        found += removed_includes(comparison)  # whose wording is in another file
        found += [*doubled_numbers(comparison), *doubled_passages(comparison), *added_sections(comparison)]
    found = [*conflicts_left(comparison), *found]  # first, since it explains much of the rest
    found += protection_findings(comparison, settings.protect)
    graded = sorted(
        _graded(found, settings, may_block),
        key=lambda finding: (finding.rule != UNTRACKED, finding.severity is not Severity.ERROR),
    )
    if comparison.old:
        graded = list(_once_for_each_loss(graded, comparison.old))
    return replace(comparison, findings=tuple(graded))


def _is_about_a_placeholder(old: Document | None, new: Document | None) -> bool:
    """An empty file may come, go or be filled. A new PDF or Word file with nothing in it is a failed export."""
    if new and new.failure:
        return new.is_empty and suffix(new.path) not in BINARY_SUFFIXES and (not old or old.is_empty)
    return bool(old and old.is_empty)


def _losses(comparison: Comparison, settings: Settings) -> list[Finding]:
    """Of two findings on one loss that are equally grave, the earlier is told."""
    survivals, restatements = Survivals(comparison), Restatements(comparison)
    found = [*removed_sections(comparison, survivals), *removed_parts(comparison, restatements)]
    found += removed_definitions(comparison, found)
    found += [finding for change in comparison.changes for finding in gutted_sections(change, settings)]
    found += [
        *removed_obligations(comparison, restatements),
        *removed_paragraphs(comparison, restatements),
        *removed_asides(comparison, survivals),
    ]
    pasted = survivals.pasted_positions()
    return [own for own in found if not own.lost or not all(map(pasted.issuperset, own.lost))]


def _graded(findings: Iterable[Finding], settings: Settings, may_block: bool) -> Iterator[Finding]:
    for finding in findings:
        level = settings.severity[finding.rule]
        is_lesser_case = finding.severity is Severity.WARNING and SEVERITIES[finding.rule] == "error"
        is_error = level == "error" and may_block and not is_lesser_case
        if level != "off":
            yield replace(finding, severity=Severity.ERROR if is_error else Severity.WARNING)


def _once_for_each_loss(findings: Iterable[Finding], old: Document) -> Iterator[Finding]:
    """After grading, so that a rule which only warns, or is off, hides no other."""
    reported: set[int] = set()
    for finding in findings:
        lost = {at for span in finding.lost for at in span}
        repeated = weight(old.tokens[at] for at in lost & reported)
        fresh = weight(old.tokens[at] for at in lost - reported)
        if not repeated or fresh >= min(FEWEST_LOST, repeated):
            reported |= lost
            yield finding
