"""Follow an item or a definition through the change of its section."""

from collections.abc import Sequence

from gitdiff_sections.model.changes import Change, Edit, Op
from gitdiff_sections.model.document import Section
from gitdiff_sections.model.tree import Node, owners, walk


def counterpart(change: Change, part: Node, is_old: bool) -> Node | None:
    """The part of the other version that has most of its opening paragraph, whatever its label is there."""
    others = change.new if is_old else change.old
    if not change.edits:
        return _in_same_place(part, change.old if is_old else change.new, others)
    kept = []
    for edit in change.edits:
        own, other = (edit.old_span, edit.new_span) if is_old else (edit.new_span, edit.old_span)
        if edit.op is Op.EQUAL and (shared := _overlap(own, part.children[0].span)):
            kept.append((len(shared), other[min(shared[len(shared) // 2] - own.start, len(other) - 1)]))
    namesakes = [node for section in others for node in walk(section.parts) if part.term and node.term == part.term]
    namesakes += [
        part._replace(span=own.span, children=(part.children[0]._replace(span=own.span),))
        for section in others
        for own in section.definitions
        if own.term == part.term
    ]
    holders = [node for section in others for node in owners(section.parts, max(kept)[1])] if kept else []
    return next((node for node in (*namesakes, *reversed(holders)) if node.is_clause), None)


def _in_same_place(part: Node, own: Sequence[Section], others: Sequence[Section]) -> Node | None:
    holders = owners(others[0].parts, part.span.start - own[0].start + others[0].start)
    return next((node for node in reversed(holders) if node.is_clause), None)


def touches(edit: Edit, old: Node | None, new: Node | None) -> bool:
    """Whether it deletes from the old part or inserts into the new one."""
    part, span = (old, edit.old_span) if edit.op is Op.DELETE else (new, edit.new_span)
    return edit.op is not Op.EQUAL and part is not None and bool(_overlap(span, part.span))


def _overlap(a: range, b: range) -> range:
    return range(max(a.start, b.start), min(a.stop, b.stop))
