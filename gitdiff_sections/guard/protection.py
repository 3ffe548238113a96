"""The `protected` rule: sections in which no word may change without a reason."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Cause, Change, Comparison, Document, Edit, Finding, Op, Section, Severity
from gitdiff_sections.model.counterparts import counterpart, touches
from gitdiff_sections.model.hierarchy import subtree
from gitdiff_sections.text.lookup import find_part, is_path
from gitdiff_sections.text.sentences import sentences
from gitdiff_sections.text.wording import marked_edits, name_of, name_of_part, places_of, quoted
from gitdiff_sections.text.words import keys, squash


def protection_findings(comparison: Comparison, names: Sequence[str]) -> Iterator[Finding]:
    if not names or not comparison.old:
        return
    heads = [_named(document, names) for document in (comparison.old, comparison.new)]
    for change in comparison.changes:  # protection follows a section that is retitled in this very change
        if change.old and change.new and change.old[0].index in heads[0] and change.new[0].index not in heads[1]:
            heads[1].add(change.new[0].index)
            message = f"{name_of(change.old[0])} is now {name_of(change.new[0])}, which `protect` does not name"
            yield Finding("protected", Severity.WARNING, message, (change.old[0].index,), (change.new[0].index,))
    old, new = (
        {section.index for head in indices for section in subtree(document.sections, head)} if document else set()
        for document, indices in zip((comparison.old, comparison.new), heads, strict=True)
    )
    for change in comparison.changes:
        edits = [edit for edit in _rewordings(change) if edit.old_section in old or edit.new_section in new]
        indices = tuple(s.index for s in change.old), tuple(s.index for s in change.new)
        if not change.new and change.old[0].index in old:
            what = "left the document"
        elif edits:
            what = "was changed" if change.old else "was added"
        else:
            yield from _lesser_findings(change, old - heads[0], new)
            yield from _protected_parts(change, names)
            continue
        message = f"{name_of((change.old or change.new)[0])} is protected and {what}"
        yield Finding("protected", Severity.ERROR, message, *indices, quote=quoted(_summary(edits, change)))
    yield from _protected_terms(comparison, names, old, new)


def _protected_terms(comparison: Comparison, names: Sequence[str], old: set[int], new: set[int]) -> Iterator[Finding]:
    """A protected clause means what its terms mean. `old` and `new` are the protected sections."""
    sections = comparison.new.sections if comparison.new else ()
    parts = [part for name in names if comparison.term_changes and (part := find_part(sections, name))]
    # A clause stays protected in the change that renumbers or moves it.
    heirs = {*new, *_successors(comparison, tuple(old))}
    for edited in comparison.changes if comparison.term_changes else ():
        named = (part for name in names if (part := find_part(edited.old, name)) and edited.new)
        parts += filter(None, (counterpart(edited, part, is_old=True) for part in named))
    for change in comparison.term_changes:
        uses = [use for use in change.uses if use.section in heirs or any(use.position in part.span for part in parts)]
        spans = [definition.span for definition in change.new]
        is_told = old.intersection(change.old_sections) or new.intersection(change.new_sections)
        if is_told or any(part.span.start <= span.start < part.span.stop for part in parts for span in spans):
            continue
        if uses:
            what = (
                "was changed" if change.old and change.new else "was defined" if change.new else "is no longer defined"
            )
            yield Finding(
                "protected",
                Severity.ERROR,
                f'"{change.term}" {what}, and is used in protected {places_of(uses, sections)}',
                change.old_sections,
                change.new_sections or _successors(comparison, change.old_sections),
                quote=quoted(marked_edits(change.edits)),
                clause=f'"{change.term}"',
                term=change.term,
            )


def _successors(comparison: Comparison, old: Sequence[int]) -> tuple[int, ...]:
    changes = (change for change in comparison.changes if any(section.index in old for section in change.old))
    return tuple(section.index for change in changes for section in change.new)


def _lesser_findings(change: Change, below: set[int], protected_now: set[int]) -> Iterator[Finding]:
    """Moving and retitling never block, but under a protected heading they should be seen."""
    if change.old and change.new and change.old[0].index in below:
        old, new = change.old[0], change.new[0]
        if new.index not in protected_now or change.retitled:
            what = f"is now {name_of(new)}" if new.index in protected_now else "moved to where it no longer is"
            yield Finding(
                "protected", Severity.WARNING, f"{name_of(old)} is protected and {what}", (old.index,), (new.index,)
            )


def _named(document: Document | None, names: Sequence[str]) -> set[int]:
    sections = document.sections if document else ()
    return {section.index for section in sections if any(is_named(section, name) for name in names)}


def is_named(section: Section, name: str) -> bool:
    """Whether an entry of `protect` means this section."""
    titles = squash(section.own_title), squash(section.heading)
    is_cited = name.strip(" .") == section.number or is_path(name, section.path)
    return bool(section.heading) and (is_cited or squash(name) in titles)


def _protected_parts(change: Change, names: Sequence[str]) -> Iterator[Finding]:
    """The items and definitions that `protect` names, in a section that it does not."""
    for name in names:
        old, new = find_part(change.old, name), find_part(change.new, name)
        pairs = [(old, old and counterpart(change, old, is_old=True)), (None, new)]
        edits = [edit for edit in _rewordings(change) if any(touches(edit, *pair) for pair in pairs)]
        indices = tuple(s.index for s in change.old), tuple(s.index for s in change.new)
        if (part := old or new) and edits:
            what = "left the document" if not change.new else "was changed" if old else "was added"
            message = f"{name_of_part((change.old or change.new)[0], part.path)} is protected and {what}"
            quote = quoted(_summary(edits, change))
            yield Finding("protected", Severity.ERROR, message, *indices, quote=quote, clause=part.path)
        elif old and (heir := pairs[0][1]) and heir.path != old.path:
            message = f"{old.path} is now {heir.path}, which `protect` does not name"
            yield Finding("protected", Severity.WARNING, message, *indices, clause=old.path)


def _rewordings(change: Change) -> list[Edit]:
    """With text that moved to or from another section, which is gone from this one, or new in it."""
    moves = [{edit.move_id for edit in change.edits if edit.op is op} for op in (Op.DELETE, Op.INSERT)]
    firsts = {(edit.move_id, edit.op): edit for edit in reversed(change.edits)}
    inside = {
        move
        for move in moves[0] & moves[1]
        if move and _lead_in(change, firsts[move, Op.DELETE]) == _lead_in(change, firsts[move, Op.INSERT])
    }
    return [edit for edit in change.edits if edit.rewords or (edit.cause is Cause.MOVED and edit.move_id not in inside)]


def _lead_in(change: Change, edit: Edit) -> tuple[str, ...]:
    """The last sentence before it that ends in a colon. An item that goes to another list has another meaning."""
    sections, span = (change.old, edit.old_span) if edit.op is Op.DELETE else (change.new, edit.new_span)
    before = [
        token
        for section in sections
        if span.start in section.span
        for token in section.words[: span.start - section.start]
    ]
    return next((keys(own) for own in reversed(sentences(before)) if own[-1].key == ":"), ())


def _summary(edits: list[Edit], change: Change) -> str:
    return marked_edits(edits) if change.old and change.new else change.section.text
