"""Sections that stand under another heading than before, which may change their meaning with no word changed."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Change, Document, Format, Section, Style, Token
from gitdiff_sections.model.hierarchy import nearest_ancestors
from gitdiff_sections.text.wording import counted, name_of

_MOST_NAMED = 5

Shift = tuple[int] | tuple[Style, Style]


def nesting_notes(changes: Sequence[Change], old: Document, new: Document) -> list[str]:
    notes = [*_reparented(changes, old, new), *_no_longer_headings(changes, old, new)]
    if len(notes) > _MOST_NAMED:
        return [
            *notes[:_MOST_NAMED],
            f"{counted(len(notes) - _MOST_NAMED, 'more section')} changed in the same ways.",
        ]
    return notes


def _reparented(changes: Sequence[Change], old: Document, new: Document) -> Iterator[str]:
    """Levels that were inferred may differ by chance, so the section must have moved, or show another rank itself."""
    # For each section that both versions have, the number of its change, which is the same on both sides.
    old_changes = {section.index: at for at, change in enumerate(changes) if change.new for section in change.old}
    new_changes = {section.index: at for at, change in enumerate(changes) if change.old for section in change.new}
    old_above, new_above = nearest_ancestors(old.sections, old_changes), nearest_ancestors(new.sections, new_changes)
    shifts = {at: _shift_in_rank(change, old, new) for at, change in enumerate(changes) if change.old and change.new}
    for at, change in enumerate(changes):
        if len(change.old) == len(change.new) == 1:
            before, after = old_above[change.old[0].index], new_above[change.new[0].index]
            old_parent = None if before is None else old_changes[before]
            new_parent = None if after is None else new_changes[after]
            # That of a heading which both versions have may have changed, while this one's stayed.
            theirs = {shifts[parent] for parent in (old_parent, new_parent) if parent is not None}
            is_shown = None not in {shifts[at], *theirs} and bool(theirs - {shifts[at]})
            if old_parent != new_parent and (change.moved or is_shown):
                was, now = _under(old.sections, before), _under(new.sections, after)
                yield f"{name_of(change.section)} was {was} and is now {now}."


def _shift_in_rank(change: Change, old: Document, new: Document) -> Shift | None:
    """How its declared level, the depth of its number or else its type changed. None where that cannot be told."""
    before, after = _opening(change.old[0], old), _opening(change.new[0], new)
    if not before or not after:
        return None
    if before.block.level and after.block.level:
        return (after.block.level - before.block.level,)
    numbers = change.old[0].number, change.new[0].number
    if numbers[0] and numbers[1]:
        return (numbers[1].strip(".").count(".") - numbers[0].strip(".").count("."),)
    was, now = before.block.style, after.block.style
    if old.format is not new.format or was.guessed or now.guessed:
        return None
    if any(numbers):
        return (-1 if numbers[1] else 1,)
    is_alike = (was.size, was.bold, was.italic, was.underline) == (now.size, now.bold, now.italic, now.underline)
    return (0,) if is_alike else (was, now)


def _opening(section: Section, document: Document) -> Token | None:
    return document.tokens[section.heading_span.start] if section.heading_span else None


def _no_longer_headings(changes: Sequence[Change], old: Document, new: Document) -> Iterator[str]:
    """What follows then reads as a part of the section before. A number would still show where it starts."""
    for change in changes if old.format is new.format else ():
        before, after = (*change.old, None)[0], (*change.new, None)[0]
        if before and after and before.title_words and after.title_words and not (before.number or after.number):
            was, now = _look(before), _look(after)
            if {was, now} == {"a heading", "plain text"}:
                yield f"{name_of(change.section)} was set as {was} and is now set as {now}."


def _look(section: Section) -> str:
    """Neither, where it may stand out by what is not read, such as its colour or its font."""
    title = section.title_words[0]
    text = next((word for word in section.words if word.is_running_text and word.counts), None)
    if not text or title.style.guessed:
        return ""
    block = title.block
    stands_out = title.style not in (text.style, Style(text.style.size))
    if stands_out or (block.level and block.format is not Format.WORD):
        return "a heading"
    may_stand_out = (
        title.style != text.style or block.level or block.centred or block.cell or section.own_title.isupper()
    )
    is_own_line = block is not text.block or "\n" in block.text[title.start : text.start]
    return "" if may_stand_out or (is_own_line and not block.format.is_marked_up) else "plain text"


def _under(sections: Sequence[Section], parent: int | None) -> str:
    return "at the top level" if parent is None else f"under {name_of(sections[parent])}"
