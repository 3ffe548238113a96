"""What could not be read, or was read in doubt."""

from collections.abc import Iterator

from gitdiff_sections.model import Document, Finding, Severity
from gitdiff_sections.text.wording import page_list


def unread_pages(document: Document | None) -> list[str]:
    return [part.digest for part in document.unreadable] if document else []


def unreadable_findings(old: Document | None, new: Document | None) -> Iterator[Finding]:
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
        own, known = unread_pages(document), unread_pages(other)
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


def fault_findings(subject: str, document: Document | None) -> list[Finding]:
    faults = document.faults if document else ()
    return [Finding("unverified", Severity.WARNING, f"in {subject}, {fault}") for fault in faults]


def scan_notes(old: Document | None, new: Document | None) -> Iterator[str]:
    if old and new and old.scans and new.scans:
        known = {scan.digest for scan in old.scans}
        if changed := [scan.page for scan in new.scans if scan.digest not in known]:
            yield f"The image of {page_list(changed)} changed; OCR sees no handwriting or strike-outs."
