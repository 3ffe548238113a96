"""Sections that stand under another heading than before, which may change their meaning with no word changed."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Change, Document, Section
from gitdiff_sections.model.hierarchy import nearest_ancestors
from gitdiff_sections.text.wording import counted, name_of

_MOST_NAMED = 5


def _has_declared_levels(old: Document, new: Document) -> bool:
    """A heading that one version lent the other has no level of its own there."""
    is_any_borrowed = any(cut.is_borrowed for document in (old, new) for cut in document.reading.cuts)
    return old.format is new.format and new.format.is_marked_up and not is_any_borrowed


def nesting_notes(changes: Sequence[Change], old: Document, new: Document) -> list[str]:
    """Levels that were inferred may differ by chance, so unless they are declared, only moved sections count."""
    notes = list(_notes(changes, old, new, _has_declared_levels(old, new)))
    if len(notes) > _MOST_NAMED:
        return [
            *notes[:_MOST_NAMED],
            f"{counted(len(notes) - _MOST_NAMED, 'more section')} went under another heading.",
        ]
    return notes


def _notes(changes: Sequence[Change], old: Document, new: Document, are_declared: bool) -> Iterator[str]:
    # For each section that both versions have, the number of its change, which is the same on both sides.
    old_changes = {section.index: at for at, change in enumerate(changes) if change.new for section in change.old}
    new_changes = {section.index: at for at, change in enumerate(changes) if change.old for section in change.new}
    old_above, new_above = nearest_ancestors(old.sections, old_changes), nearest_ancestors(new.sections, new_changes)
    for change in changes:
        if len(change.old) == len(change.new) == 1 and (change.moved or are_declared):
            before, after = old_above[change.old[0].index], new_above[change.new[0].index]
            old_parent = None if before is None else old_changes[before]
            new_parent = None if after is None else new_changes[after]
            if old_parent != new_parent:
                was, now = _under(old.sections, before), _under(new.sections, after)
                yield f"{name_of(change.section)} was {was} and is now {now}."


def _under(sections: Sequence[Section], parent: int | None) -> str:
    return "at the top level" if parent is None else f"under {name_of(sections[parent])}"
