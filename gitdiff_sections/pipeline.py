"""The stages, joined: two documents to a comparison."""

from collections.abc import Iterator
from dataclasses import replace

from gitdiff_sections.align import align
from gitdiff_sections.align.reconcile import reconcile
from gitdiff_sections.analysis.citations import dangling_references, stale_references
from gitdiff_sections.analysis.highlights import find_highlights
from gitdiff_sections.analysis.nesting import has_declared_levels, nesting_notes
from gitdiff_sections.analysis.renumbering import mark_renumbering
from gitdiff_sections.analysis.replaced_terms import fold_replaced_terms, left_behind_findings
from gitdiff_sections.diff import change_of, draft_of, finish
from gitdiff_sections.diff.set_aside import compare_set_aside
from gitdiff_sections.model import Comparison, Document, FileStatus, Finding, Severity
from gitdiff_sections.model.scorer import BLEND, Scorer
from gitdiff_sections.segment.keyword_titles import with_keyword_titles
from gitdiff_sections.text.wording import page_list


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
    are_declared = False
    if old and new:
        levels = _levels(old, new)
        old, new = map(_with_fresh_keywords, (old, new), reconcile(old, new))
        # A heading that one version lent the other has no level of its own there.
        are_declared = has_declared_levels(old, new) and levels == _levels(old, new)
    pairings = align(old.sections if old else (), new.sections if new else (), scorer)
    drafts = [draft_of(pairing) for pairing in pairings]
    mark_renumbering(drafts)
    finish(drafts)
    highlights, stale = find_highlights(drafts), stale_references(drafts)
    changes = tuple(
        replace(change_of(pairing, draft), highlights=tuple(highlights.get(draft, ())))
        for pairing, draft in zip(pairings, drafts, strict=True)
    )
    changes, terms = fold_replaced_terms(changes)
    findings += (*stale, *left_behind_findings(terms, new.sections if new else ()))
    set_aside_edits = compare_set_aside(old.set_aside if old else (), new.set_aside if new else ())
    nesting = nesting_notes(changes, old, new, are_declared) if old and new else []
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
        old, new, status, changes, set_aside_edits, findings, (*notes, *_scan_notes(old, new), *nesting), terms
    )


def _with_fresh_keywords(read: Document, reconciled: Document) -> Document:
    """Paragraphs that were cut anew are named anew."""
    if len(read.sections) == len(reconciled.sections):
        return reconciled
    return replace(reconciled, sections=with_keyword_titles(reconciled.sections))


def _levels(old: Document, new: Document) -> list[int]:
    return [section.level for section in (*old.sections, *new.sections)]


def _scan_notes(old: Document | None, new: Document | None) -> Iterator[str]:
    if old and new and old.scans and new.scans:
        known = {scan.digest for scan in old.scans}
        if changed := [scan.page for scan in new.scans if scan.digest not in known]:
            yield f"The image of {page_list(changed)} changed; OCR sees no handwriting or strike-outs."


def _unread_pages(document: Document | None) -> list[str]:
    return [part.digest for part in document.unreadable] if document else []


def document_findings(document: Document) -> tuple[Finding, ...]:
    return (*_unreadable_findings(None, document), *dangling_references(document.sections))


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
