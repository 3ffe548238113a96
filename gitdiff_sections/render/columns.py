"""A change as rows of two columns, with the paragraphs that correspond level with each other."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gitdiff_sections.model import Cause, Change, Edit, Op
from gitdiff_sections.render.moves import Moves
from gitdiff_sections.render.phrases import shown_text
from gitdiff_sections.text.wording import name_of

_ROLES = {Op.EQUAL: "", Op.DELETE: "deleted", Op.INSERT: "inserted", Cause.MOVED: "shift", Cause.RENUMBERED: "number"}


class Mark(NamedTuple):
    role: str  # one of `_ROLES`; "from" or "to" for the tag of a move; "subheading"; "break"
    text: str
    move: int | None = None


@dataclass
class Row:
    old: list[Mark] = field(default_factory=list)
    new: list[Mark] = field(default_factory=list)
    pages: list[int | None] = field(default_factory=lambda: [None, None])  # of the first edit on each side

    @property
    def is_changed(self) -> bool:
        return any(mark.role not in ("", "number") for mark in (*self.old, *self.new))


def paragraph_rows(change: Change, moves: Moves) -> list[Row]:
    rows = [Row()]
    tagged: set[tuple[int, Op]] = set()
    waiting = [{section.index: section for section in side[1:]} for side in (change.old, change.new)]
    edits = change.edits or (Edit(Op.EQUAL, change.section.text),)
    for at, edit in enumerate(edits):
        sides = [side for side, other in enumerate((Op.INSERT, Op.DELETE)) if edit.op is not other]
        # Old and new wording of one place share a row, however many paragraphs either has.
        replaces = edit.op is not Op.EQUAL and any(
            0 <= near < len(edits) and edits[near].op not in (Op.EQUAL, edit.op) for near in (at - 1, at + 1)
        )
        for line, text in enumerate(shown_text(edit).split("\n")):
            if line and not replaces:
                rows.append(Row())
            for side in sides:
                marks = rows[-1].new if side else rows[-1].old
                if line and replaces and marks:
                    marks.append(Mark("break", ""))
                if not text:
                    continue
                if section := waiting[side].pop((edit.old_section, edit.new_section)[side] or 0, None):
                    marks.append(Mark("subheading", section.heading or name_of(section)))
                if edit.move_id is not None and (edit.move_id, edit.op) not in tagged:
                    tagged.add((edit.move_id, edit.op))
                    marks.append(Mark("to" if side else "from", moves.note(edit), edit.move_id))
                if edit.op is not Op.EQUAL and not line:
                    rows[-1].pages[side] = rows[-1].pages[side] or edit.page
                marks.append(Mark(_ROLES[edit.cause or edit.op], text))
    old, new = ([Mark("subheading", section.heading) for section in side.values()] for side in waiting)
    rows.append(Row(old, new))
    return [row for row in rows if row.old or row.new]
