"""Where an edited line stands, in as few words as the heading above it and the line itself leave to be said."""

import re
from itertools import takewhile

from gitdiff_sections.model import Change, Edit, Kind, Node, NodeKind, Op, Section, owners
from gitdiff_sections.model.redline import Line, remark
from gitdiff_sections.text.wording import opening
from gitdiff_sections.text.words import SUPERSCRIPTS, squash

_ITEMS = re.compile(r"(?:\([^\s()]+\))+$")  # at the end of a path
_LONGEST_TITLE = 35  # characters


def with_place(line: Line, edit: Edit, section: Section, change: Change, label: str) -> Line:
    """“(b): …”, “Migration, Year 3: …”. `edit` lies in `section`, in a sentence that starts with `label`."""
    label = label if line[0].text.startswith(label) else ""  # the start of a long sentence is left out
    if edit.column:
        place = _cell(line, edit, section)
    elif edit.kind is Kind.FOOTNOTE:
        place = _footnote(line, edit, section)
    else:
        place = _item(line, edit, section, change, label)
    return [remark(f"{place}: "), *line] if place else line


def _cell(line: Line, edit: Edit, section: Section) -> str:
    if not edit.row:
        return "column heading"
    first_cells = [node.children[0] for node in _owners(edit, section) if node.kind is NodeKind.ROW]
    is_in_first_cell = bool(first_cells) and first_cells[-1].name == edit.column
    return "" if is_in_first_cell and _opens_with(line, edit.row) else f"{edit.row}, {edit.column}"


def _footnote(line: Line, edit: Edit, section: Section) -> str:
    first_words = "".join(section.token(note.span.start).text for note in _owners(edit, section)[-1:])
    mark = "".join(takewhile(SUPERSCRIPTS.__contains__, first_words))
    return "footnote" if line[0].text.startswith(mark) else f"footnote {mark}"


def _item(line: Line, edit: Edit, section: Section, change: Change, label: str) -> str:
    path = edit.clause or section.path
    if path.startswith('"'):
        return "" if path.endswith('"') and _opens_with(line, path, label) else path
    found = _ITEMS.search(path.removeprefix(section.path))
    if not found and path != section.path:  # an item with a whole number of its own, such as 4.2.1
        return "" if label else path
    if found and label and section.number and [own.op for own in line if own.op] == [Op.DELETE]:
        return section.number + found[0]  # its label may now be another item's
    items = "" if not found else found[0].rpartition("(")[0] if label else found[0]
    if _is_named_already(edit, section, change):
        return items
    if not section.number:
        return f"{opening(section.path, _LONGEST_TITLE)} {items}".strip()
    chapter = "".join(change.section.path.rpartition(", ")[:2])
    return section.path.removeprefix(chapter) + items


def _is_named_already(edit: Edit, section: Section, change: Change) -> bool:
    """The heading stands for the first section of a split or a merge, and a note names where a passage came from."""
    if edit.op is Op.DELETE:
        return edit.move_id is not None or section.index == change.old[0].index
    return section.index == change.new[0].index


def _owners(edit: Edit, section: Section) -> list[Node]:
    span = edit.old_span or edit.new_span
    return owners(section.parts, span.start) if span else []


def _opens_with(line: Line, name: str, label: str = "") -> bool:
    """In either version, and perhaps after its label."""
    texts = ("".join(phrase.text for phrase in line if phrase.op is not other) for other in (Op.DELETE, Op.INSERT))
    return any(squash(text.removeprefix(label)).startswith(squash(name)) for text in texts)
