"""The stages, joined: two documents to a comparison."""

from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.align import align
from gitdiff_sections.align.counterparts import counterparts
from gitdiff_sections.analysis.citations import dangling_references, stale_references
from gitdiff_sections.analysis.definitions import definition_findings, term_changes
from gitdiff_sections.analysis.highlights import find_highlights
from gitdiff_sections.analysis.nesting import nesting_notes
from gitdiff_sections.analysis.references import References
from gitdiff_sections.analysis.renumbering import mark_renumbering
from gitdiff_sections.analysis.replaced_terms import fold_replaced_terms, left_behind_findings
from gitdiff_sections.analysis.undefined_terms import new_undefined_terms, undefined_terms
from gitdiff_sections.analysis.unreadable import fault_findings, scan_notes, unread_pages, unreadable_findings
from gitdiff_sections.diff import change_of, draft_of, finish
from gitdiff_sections.diff.guesses import guessed_edits
from gitdiff_sections.diff.set_aside import compare_set_aside
from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.match import Match
from gitdiff_sections.model import Change, Comparison, Document, Edit, FileStatus, Finding, Section, Severity
from gitdiff_sections.model.scorer import BLEND, Scorer
from gitdiff_sections.segment.together import Together, as_plain_text, segment_together
from gitdiff_sections.text.wording import name_of, quoted
from gitdiff_sections.witness import compare_unread
from gitdiff_sections.witness.findings import unexplained_findings
from gitdiff_sections.witness.pictures import pictures_stored_anew

_UNRELATED = "These do not look like versions of one document: hardly any of their words line up."


def compare_documents(old: Document | None, new: Document | None, scorer: Scorer = BLEND) -> Comparison:
    """A missing side makes the file added or deleted."""
    if old and new and old.digest and old.digest == new.digest:
        if old.failure:
            finding = Finding(
                "unreadable", Severity.WARNING, f"the file did not change, but cannot be read: {old.failure}"
            )
            return Comparison(old, new, FileStatus.UNREADABLE, findings=(finding,))
        new = replace(old, path=new.path)  # a new file name may choose another reader, but changes no word
    if old and old.is_empty and new and not new.failure:
        return _compare_text(replace(old, unreadable=()), new, scorer, FileStatus.MODIFIED)
    if (old and old.failure) or (new and new.failure):
        return Comparison(old, new, FileStatus.UNREADABLE, findings=tuple(unreadable_findings(old, new)))
    if old and new:
        try:
            return _compare_versions(old, new, scorer)
        except UnreadableError as error:  # a page that has to be drawn, and cannot be
            return Comparison.of_failure(old, new, error)
    return _compare_text(old, new, scorer, FileStatus.DELETED if old else FileStatus.ADDED)


def _compare_versions(old: Document, new: Document, scorer: Scorer) -> Comparison:
    picture_names = pictures_stored_anew(old, new)
    unread = compare_unread(old, new, picture_names)
    both = segment_together(old, new, unread.old, unread.new, picture_names)
    plain = as_plain_text(old, both.old), as_plain_text(new, both.new)
    if any(own.reading.fault and not before.reading.fault for own, before in zip(plain, (old, new), strict=True)):
        return _compare_versions(*plain, scorer)  # what the witness found has its places in the other reading
    (old, new, match), comparison = _compare_wording(both, scorer)
    changes, nesting = comparison.changes, nesting_notes(comparison.changes, old, new)
    definitions = term_changes(changes, old.sections, new.sections)
    unrelated = counterparts(changes, old.sections, new.sections)
    findings = (
        *comparison.findings,
        *(_guess_finding(*guessed) for guessed in guessed_edits(changes, old, new, match)),
        *unexplained_findings(changes, (trace for _, trace in (*unread.old, *unread.new))),
        *left_behind_findings(comparison.replaced_terms, old.sections, new.sections),
        *definition_findings(definitions, changes, old.sections, new.sections),
        *new_undefined_terms(changes, old.sections, new.sections),
    )
    sections_differ = any(change.notable or change.renumbered or change.edits for change in changes)
    differs = sections_differ or any((comparison.set_aside_edits, nesting, comparison.doubts, comparison.filled))
    comparison = replace(
        comparison,
        status=FileStatus.MODIFIED if differs and comparison.status is FileStatus.SAME_TEXT else comparison.status,
        findings=findings,
        notes=(
            *([_UNRELATED] if unrelated else []),
            *comparison.notes,
            *unread.notes,
            *scan_notes(old, new),
            *nesting,
        ),
        term_changes=definitions,
        spots=tuple(trace for _, trace in unread.new if trace.box),
        counterparts=unrelated,
    )
    is_tracked = old.reading.extraction.markup or (differs and new.reading.extraction.markup)
    if is_tracked and old.digest != new.digest and not unrelated:
        from gitdiff_sections.tracking import with_tracking

        return with_tracking(comparison, old, new)
    return comparison


def _compare_text(
    old: Document | None, new: Document | None, scorer: Scorer, status: FileStatus, match: Match | None = None
) -> Comparison:
    changes, found = _changes(old.sections if old else (), new.sections if new else (), match, scorer)
    changes, terms = fold_replaced_terms(changes)
    sides = ("old", old), ("new", new)
    faults = (finding for age, side in sides for finding in fault_findings(f"the {age} version", side))
    return Comparison(
        old,
        new,
        status if unread_pages(old) == unread_pages(new) else FileStatus.UNREADABLE,
        changes,
        compare_set_aside(old.set_aside if old else (), new.set_aside if new else ()),
        (*unreadable_findings(old, new), *faults, *found),
        tuple(f"The {age} version {note}." for age, side in sides if side for note in side.notes),
        terms,
    )


def _compare_wording(both: Together, scorer: Scorer) -> tuple[Together, Comparison]:
    """If one version is a scan, that is first read against the other."""
    old, new, match = both
    if bool(old.scans) == bool(new.scans) or not (old.reading.tokens and new.reading.tokens):
        return both, _compare_text(old, new, scorer, FileStatus.SAME_TEXT, match)
    from gitdiff_sections.scans import proofread
    from gitdiff_sections.scans.places import with_places

    scan, places = proofread(old, new) if new.scans else proofread(new, old)
    both = segment_together(old, scan) if new.scans else segment_together(scan, new)
    return both, with_places(_compare_text(both.old, both.new, scorer, FileStatus.SAME_TEXT, both.match), places)


def _changes(
    old: Sequence[Section], new: Sequence[Section], match: Match | None, scorer: Scorer
) -> tuple[tuple[Change, ...], list[Finding]]:
    pairings = align(old, new, match, scorer)
    drafts = [draft_of(pairing) for pairing in pairings]
    references = References(drafts)
    mark_renumbering(drafts, references)
    finish(drafts)
    highlights = find_highlights(drafts, old, new)
    changes, findings = [], list(stale_references(drafts, references))
    for pairing, draft in zip(pairings, drafts, strict=True):
        change = change_of(pairing, draft)
        changes.append(replace(change, highlights=tuple(highlights[draft])) if draft in highlights else change)
        if draft.fault:
            message = f"{name_of(change.section)} is shown as a plain diff, because {draft.fault}"
            findings.append(_unverified(change, message))
    return tuple(changes), findings


def _guess_finding(change: Change, edit: Edit) -> Finding:
    message = f"{name_of(change.section)} shows “{quoted(edit.text)}” as changed, though both versions have it there"
    return _unverified(change, message)


def _unverified(change: Change, message: str) -> Finding:
    before, after = (tuple(section.index for section in side) for side in (change.old, change.new))
    return Finding("unverified", Severity.WARNING, message, before, after)


def document_findings(document: Document) -> tuple[Finding, ...]:
    return (
        *unreadable_findings(None, document),
        *fault_findings("the document", document),
        *dangling_references(document.sections),
        *undefined_terms(document.sections),
    )
