"""Make a comparison fit to leave the house: no comments, no findings, no approvals and no folders."""

from collections import Counter
from dataclasses import replace
from pathlib import PureWindowsPath

from gitdiff_sections.model import Comparison, Document, Extraction, Kind, is_comment
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.pipeline import compare_documents
from gitdiff_sections.segment import segment

_OWED = ("unreadable", "unverified")  # these say what the redline does not show, and so become notes


def comments_in(document: Document | None) -> list[str]:
    return _comments(document.reading.extraction) if document else []


def _comments(extraction: Extraction) -> list[str]:
    insets = (inset for block in extraction.blocks for inset in block.insets if inset.kind is Kind.ANNOTATION)
    texts = (*(inset.text for inset in insets), *(item.text for item in extraction.set_aside))
    return [*filter(is_comment, texts), *(text for own in extraction.attachments for text in _comments(own.extraction))]


def for_outside(comparison: Comparison, scorer: Scorer) -> tuple[Comparison, Counter[str]]:
    """With a count of what was left out. Comments go before the versions are compared, so no view can show one."""
    sides = comparison.old, comparison.new
    comments = Counter(comments_in(sides[0])) | Counter(comments_in(sides[1]))
    left_out = Counter(
        {
            "comment": comments.total(),
            "finding": sum(finding.rule not in _OWED for finding in comparison.findings),
            "approval": sum(finding.accepted is not None for finding in comparison.findings),
            "local path": sum(side.path != _name(side.path) for side in sides if side),
        }
    )
    if comments or any(finding.rule in _OWED for finding in comparison.findings):
        before, after = (side and _without_comments(side) for side in sides)
        comparison = compare_documents(before, after, scorer)
    old, new = (side and replace(side, path=_name(side.path)) for side in (comparison.old, comparison.new))
    owed = (f"{own.message[0].upper()}{own.message[1:]}." for own in comparison.findings if own.rule in _OWED)
    notes = list(comparison.notes)
    for path in (side.path for side in sides if side):
        notes = [note.replace(path, _name(path)) for note in notes]
    changes = tuple(replace(change, moved_to=None) for change in comparison.changes)
    return replace(comparison, old=old, new=new, changes=changes, findings=(), notes=(*notes, *owed)), left_out


def _name(path: str) -> str:
    return PureWindowsPath(path).name  # it knows both kinds of slash


def _without_comments(document: Document) -> Document:
    read_again = segment(_stripped(document.reading.extraction), _name(document.path), document.digest)
    return replace(read_again, content=document.content)


def _stripped(extraction: Extraction) -> Extraction:
    blocks = (
        replace(block, insets=tuple(own for own in block.insets if not is_comment(own.text))) if block.insets else block
        for block in extraction.blocks
    )
    return replace(
        extraction,
        blocks=tuple(block for block in blocks if block.text or block.insets),
        set_aside=tuple(item for item in extraction.set_aside if not is_comment(item.text)),
        traces=tuple(trace for trace in extraction.traces if "comments" not in trace.origin.part),
        attachments=tuple(replace(own, extraction=_stripped(own.extraction)) for own in extraction.attachments),
    )
