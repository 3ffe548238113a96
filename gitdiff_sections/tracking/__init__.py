"""Hold the edits of a comparison against Word's tracked changes: those of the new version, and those of the old."""

from dataclasses import replace

from gitdiff_sections.model import UNTRACKED, Change, Comparison, Document, Finding, Severity
from gitdiff_sections.text.wording import marked_edits, name_of, quoted
from gitdiff_sections.tracking.answers import answers_of
from gitdiff_sections.tracking.labels import Labeller


def with_tracking(comparison: Comparison, old: Document, new: Document) -> Comparison:
    """Answer each change that the old version tracks, label each edit, and put findings on untracked ones first."""
    earlier = old.reading.extraction.markup
    answers, rejections = answers_of(old, new, earlier) if earlier else ([], [])
    labeller = Labeller(old, new, comparison.changes, rejections)
    changes = tuple(map(labeller.label, comparison.changes))
    set_aside_edits = tuple(map(labeller.label_set_aside, comparison.set_aside_edits))
    findings = [_finding(change) for change in changes if change.is_untracked]
    if untracked := [edit for edit in set_aside_edits if edit.is_untracked]:
        message = f"text outside the sections was changed without tracking: {quoted(marked_edits(untracked))}"
        findings.append(Finding(UNTRACKED, Severity.WARNING, message))
    return replace(
        comparison,
        changes=changes,
        set_aside_edits=set_aside_edits,
        findings=(*findings, *comparison.findings),
        answers=tuple(answers),
    )


def _finding(change: Change) -> Finding:
    edits = [edit for edit in change.all_edits if edit.is_untracked]
    if not change.old:
        event = "added without tracking"
    elif not change.new:
        event = "removed without tracking"
    elif edits:
        event = f"changed without tracking: {quoted(marked_edits(edits))}"
    else:
        event = "moved without tracking"
    return Finding(
        UNTRACKED,
        Severity.WARNING,
        f"{name_of(change.section)} was {event}",
        tuple(section.index for section in change.old),
        tuple(section.index for section in change.new),
        position=next((edit.new_span.start for edit in edits if edit.new_span), None),
    )
