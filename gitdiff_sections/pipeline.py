"""The stages, joined: two documents to a comparison."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.align import align
from gitdiff_sections.analysis.citations import dangling_references, stale_references
from gitdiff_sections.analysis.definitions import definition_findings, term_changes
from gitdiff_sections.analysis.highlights import find_highlights
from gitdiff_sections.analysis.nesting import nesting_notes
from gitdiff_sections.analysis.references import References
from gitdiff_sections.analysis.renumbering import mark_renumbering
from gitdiff_sections.analysis.replaced_terms import fold_replaced_terms, left_behind_findings
from gitdiff_sections.analysis.undefined_terms import new_undefined_terms, undefined_terms
from gitdiff_sections.diff import change_of, draft_of, finish
from gitdiff_sections.diff.set_aside import compare_set_aside
from gitdiff_sections.model import Change, Comparison, Document, FileStatus, Finding, Section, Severity
from gitdiff_sections.model.scorer import BLEND, Scorer
from gitdiff_sections.segment.other_version import segment_together
from gitdiff_sections.text.wording import name_of, page_list
from gitdiff_sections.witness import Testimony, examine
from gitdiff_sections.witness.findings import unexplained_findings


def compare_documents(old: Document | None, new: Document | None, scorer: Scorer = BLEND) -> Comparison:
    """A missing side makes the file added or deleted."""
    if old and new and old.digest and old.digest == new.digest:
        if old.failure:
            message = f"the file did not change, but cannot be read: {old.failure}"
            return Comparison(
                old, new, FileStatus.UNREADABLE, findings=(Finding("unreadable", Severity.WARNING, message),)
            )
        new = replace(old, path=new.path)  # a new file name may choose another reader, but changes no word
    findings = tuple(_unreadable_findings(old, new))
    if (old and old.failure) or (new and new.failure):
        return Comparison(old, new, FileStatus.UNREADABLE, findings=findings)
    testimony = Testimony([], [], [])
    if old and new:
        testimony = examine(old, new)
        old, new = segment_together(old, new, testimony.old, testimony.new)
    changes, found = _changes(old.sections if old else (), new.sections if new else (), scorer)
    findings += (*_fault_findings("the old version", old), *_fault_findings("the new version", new), *found)
    findings += tuple(unexplained_findings(changes, (trace for _, trace in (*testimony.old, *testimony.new))))
    changes, terms = fold_replaced_terms(changes)
    definitions = term_changes(changes, old.sections, new.sections) if old and new else ()
    if old and new:
        findings += (
            *left_behind_findings(terms, old.sections, new.sections),
            *definition_findings(definitions, changes, old.sections, new.sections),
            *new_undefined_terms(changes, old.sections, new.sections),
        )
    set_aside_edits = compare_set_aside(old.set_aside if old else (), new.set_aside if new else ())
    nesting = nesting_notes(changes, old, new) if old and new else []
    if _unread_pages(old) != _unread_pages(new):
        status = FileStatus.UNREADABLE
    elif not old or not new:
        status = FileStatus.DELETED if old else FileStatus.ADDED
    elif set_aside_edits or nesting or any(change.notable or change.renumbered or change.edits for change in changes):
        status = FileStatus.MODIFIED
    else:
        status = FileStatus.SAME_TEXT
    notes = [f"The {age} version {note}." for age, side in (("old", old), ("new", new)) if side for note in side.notes]
    return Comparison(
        old,
        new,
        status,
        changes,
        set_aside_edits,
        findings,
        (*notes, *testimony.notes, *_scan_notes(old, new), *nesting),
        terms,
        definitions,
        tuple(trace for _, trace in testimony.new if trace.box),
    )


def _changes(
    old: Sequence[Section], new: Sequence[Section], scorer: Scorer
) -> tuple[tuple[Change, ...], list[Finding]]:
    pairings = align(old, new, scorer)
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
            before, after = (tuple(section.index for section in side) for side in (pairing.old, pairing.new))
            findings.append(Finding("unverified", Severity.WARNING, message, before, after))
    return tuple(changes), findings


def _fault_findings(subject: str, document: Document | None) -> list[Finding]:
    faults = document.faults if document else ()
    return [Finding("unverified", Severity.WARNING, f"in {subject}, {fault}") for fault in faults]


def _scan_notes(old: Document | None, new: Document | None) -> Iterator[str]:
    if old and new and old.scans and new.scans:
        known = {scan.digest for scan in old.scans}
        if changed := [scan.page for scan in new.scans if scan.digest not in known]:
            yield f"The image of {page_list(changed)} changed; OCR sees no handwriting or strike-outs."


def _unread_pages(document: Document | None) -> list[str]:
    return [part.digest for part in document.unreadable] if document else []


def document_findings(document: Document) -> tuple[Finding, ...]:
    return (
        *_unreadable_findings(None, document),
        *_fault_findings("the document", document),
        *dangling_references(document.sections),
        *undefined_terms(document.sections),
    )


def _unreadable_findings(old: Document | None, new: Document | None) -> Iterator[Finding]:
    """What could not be read. A page that looks the same in both versions is only a warning."""
    for age, document, other in (("old", old, new), ("new", new, old)):
        if document is None:
            continue
        version = f"the {age} version" if other else "the document"
        if other and other.path != document.path:
            version = document.path
        if document.failure:
            yield Finding("unreadable", Severity.ERROR, f"{version} cannot be read: {document.failure}")
            continue
        own, known = _unread_pages(document), _unread_pages(other)
        if own != known and set(own) == set(known):  # the same pages, in another order or number
            known = []
        groups: dict[tuple[str, bool], list[int]] = {}
        for part in document.unreadable:
            groups.setdefault((part.cause, part.digest in known), []).append(part.page or 0)
        for (cause, same), numbers in groups.items():
            subject = f"{page_list(numbers)} of {version}"
            if not other:  # nothing can have been lost from it
                yield Finding("unreadable", Severity.WARNING, f"{subject} cannot be read: {cause}")
            elif not same:
                yield Finding("unreadable", Severity.ERROR, f"{subject} changed and cannot be read: {cause}")
            elif age == "new":
                yield Finding("unreadable", Severity.WARNING, f"{subject} did not change, but cannot be read: {cause}")
