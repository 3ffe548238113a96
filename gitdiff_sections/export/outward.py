"""Make a comparison fit to leave the house: no comments, no findings, no approvals and no folders."""

from collections import Counter
from dataclasses import replace

from gitdiff_sections.export.paths import file_name, without_folders
from gitdiff_sections.model import (
    Block,
    Change,
    Comparison,
    Document,
    Edit,
    Extraction,
    Format,
    Inset,
    Kind,
    SetAside,
    is_comment,
)
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.pipeline import compare_documents
from gitdiff_sections.segment import segment
from gitdiff_sections.text.wording import as_sentence, counted

_POINTERS = ("link", "picture")  # as kinds of insets and of what is set aside
_OWED = ("unreadable", "unverified")  # these say what the redline does not show, and so become notes


def comments_in(document: Document | None) -> list[str]:
    return _comments(document.reading.extraction) if document else []


def _insets(extraction: Extraction) -> list[Inset]:
    return [inset for block in extraction.blocks for inset in block.insets]


def _comments(extraction: Extraction) -> list[str]:
    insets = (inset for inset in _insets(extraction) if inset.kind is Kind.ANNOTATION)
    texts = (*(inset.text for inset in insets), *(item.text for item in extraction.set_aside))
    comments = list(filter(is_comment, texts))
    for attachment in extraction.attachments:
        comments += _comments(attachment.extraction)
    return comments


def for_outside(comparison: Comparison, scorer: Scorer) -> tuple[Comparison, Counter[str]]:
    """With a count of what was left out. Comments go before the versions are compared, so no view can show one."""
    sides = list(filter(None, (comparison.old, comparison.new)))
    comments = Counter(comments_in(comparison.old)) | Counter(comments_in(comparison.new))
    linked = {target for side in sides for target in _local_targets(side)}
    in_folders = [side for side in sides if side.path != file_name(side.path)]
    left_out = Counter(
        {
            "comment": comments.total(),
            "finding": len([finding for finding in comparison.findings if finding.rule not in _OWED]),
            "approval": len([finding for finding in comparison.findings if finding.accepted is not None]),
            "local path": len(in_folders) + len(linked),
        }
    )
    if comments or linked or any(finding.rule in _OWED for finding in comparison.findings):
        before, after = (side and _without_comments(side) for side in (comparison.old, comparison.new))
        comparison = compare_documents(before, after, scorer)
    old, new = (side and replace(side, path=file_name(side.path)) for side in (comparison.old, comparison.new))
    owed = (as_sentence(finding.message) for finding in comparison.findings if finding.rule in _OWED)
    notes = list(comparison.notes)
    for side in in_folders:
        notes = [note.replace(side.path, file_name(side.path)) for note in notes]
    changes = tuple(map(_without_remarks, comparison.changes))
    return replace(comparison, old=old, new=new, changes=changes, findings=(), notes=(*notes, *owed)), left_out


def _without_remarks(change: Change) -> Change:
    """That an edit was not tracked is our finding, too."""
    title_edits, edits = tuple(map(_unsigned, change.title_edits)), tuple(map(_unsigned, change.edits))
    return replace(change, moved_to=None, is_untracked=False, title_edits=title_edits, edits=edits)


def _unsigned(edit: Edit) -> Edit:
    return replace(edit, tracked=None, is_untracked=False) if edit.tracked or edit.is_untracked else edit


def _without_comments(document: Document) -> Document:
    read_again = segment(_stripped(document.reading.extraction), file_name(document.path), document.digest)
    return replace(read_again, content=document.content)


def _local_targets(document: Document) -> list[str]:
    """Those of its links and pictures that name a folder."""
    extraction = document.reading.extraction
    targets = [inset.text[1:-1] for inset in _insets(extraction) if inset.kind in _POINTERS]
    targets += [item.value for item in extraction.set_aside if item.kind in _POINTERS]
    return [target for target in targets if target != _short_target(target, document.format)]


def _short_target(target: str, format: Format) -> str:
    return without_folders(target, is_file=format in (Format.WORD, Format.PDF) and not target.startswith("www."))


def _without_path(inset: Inset, format: Format) -> Inset:
    if inset.kind not in _POINTERS:
        return inset
    return inset._replace(runs=(inset.runs[0]._replace(text=f"<{_short_target(inset.text[1:-1], format)}>"),))


def what_stays(comparison: Comparison) -> list[str]:
    """A part of the documents that their reader may not know is there."""
    found = []
    for side in filter(None, (comparison.old, comparison.new)):
        extraction = side.reading.extraction
        hidden = [inset for inset in _insets(extraction) if inset.text.startswith("[hidden:")]
        counts = (len(hidden), "hidden passage"), (len(extraction.attachments), "attached document")
        found += [f"{side.path} has {counted(count, noun)}, which may be shown" for count, noun in counts if count]
    return found


def _stripped(extraction: Extraction) -> Extraction:
    def insets(block: Block) -> tuple[Inset, ...]:
        return tuple(_without_path(inset, extraction.format) for inset in block.insets if not is_comment(inset.text))

    def aside(item: SetAside) -> SetAside:
        value = _short_target(item.value, extraction.format) if item.kind in _POINTERS else item.value
        return item if value == item.value else replace(item, text=value, value=value)

    blocks = (replace(block, insets=insets(block)) if block.insets else block for block in extraction.blocks)
    return replace(
        extraction,
        blocks=tuple(block for block in blocks if block.text or block.insets),
        set_aside=tuple(aside(item) for item in extraction.set_aside if not is_comment(item.text)),
        traces=tuple(trace for trace in extraction.traces if "comments" not in trace.origin.part),
        attachments=tuple(replace(file, extraction=_stripped(file.extraction)) for file in extraction.attachments),
    )
