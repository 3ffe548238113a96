"""Sections that stand under another heading than before, which may change their meaning with no word changed."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.formats import HTML_SUFFIXES, MARKDOWN_SUFFIXES, suffix
from gitdiff_sections.model import Change, Document, Section
from gitdiff_sections.text.phrases import counted, name_of
from gitdiff_sections.tree import nearest_ancestors

_MOST_NAMED = 5


def nesting_notes(changes: Sequence[Change], old: Document, new: Document) -> list[str]:
    notes = list(_notes(changes, old, new))
    if len(notes) > _MOST_NAMED:
        return [*notes[:_MOST_NAMED], f"{counted(len(notes) - _MOST_NAMED, 'more section')} changed headings too."]
    return notes


def _notes(changes: Sequence[Change], old: Document, new: Document) -> Iterator[str]:
    # Levels that were inferred from type may differ by chance, so there only a section that moved counts.
    are_declared = suffix(old.path) == suffix(new.path) and suffix(new.path) in (
        *MARKDOWN_SUFFIXES,
        *HTML_SUFFIXES,
        ".docx",
    )
    old_homes = {section.index: at for at, change in enumerate(changes) if change.new for section in change.old}
    new_homes = {section.index: at for at, change in enumerate(changes) if change.old for section in change.new}
    old_above, new_above = nearest_ancestors(old.sections, old_homes), nearest_ancestors(new.sections, new_homes)
    for change in changes:
        if len(change.old) == len(change.new) == 1 and (change.moved or are_declared):
            before, after = old_above[change.old[0].index], new_above[change.new[0].index]
            if (None if before is None else old_homes[before]) != (None if after is None else new_homes[after]):
                yield f"{name_of(change.section)} was {_under(old.sections, before)} and is now {_under(new.sections, after)}."


def _under(sections: Sequence[Section], parent: int | None) -> str:
    return "at the top level" if parent is None else f"under {name_of(sections[parent])}"
