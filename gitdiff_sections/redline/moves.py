"""Both ends of each moved passage in a comparison."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.model import Change, Edit, NodeKind, Op, Section, owners
from gitdiff_sections.text.wording import opening, short_name, shown_words

_LANDMARK = 40  # characters


class Moves:
    def __init__(self, changes: Sequence[Change]) -> None:
        self._edits: dict[tuple[int, Op], list[Edit]] = defaultdict(list)
        self._changes: dict[tuple[int, Op], Change] = {}
        for change in changes:
            for edit in change.edits:
                if edit.move_id is not None:
                    self._edits[edit.move_id, edit.op].append(edit)
                    self._changes[edit.move_id, edit.op] = change

    def note(self, edit: Edit) -> str:
        """Where the passage that `edit` is part of went, or came from."""
        move = edit.move_id or 0
        source, target = self.source(move), self.target(move)
        if source is target:
            return "moved within the section" if edit.op is Op.DELETE else "moved here"
        if edit.op is Op.DELETE:
            return f"moved to {_short_name(target.new, self._edits[move, Op.INSERT][0].new_section)}"
        return f"moved from {_short_name(source.old, self._edits[move, Op.DELETE][0].old_section)}"

    def source(self, move: int) -> Change:
        return self._changes[move, Op.DELETE]

    def target(self, move: int) -> Change:
        return self._changes[move, Op.INSERT]

    def passage(self, move: int) -> list[Edit]:
        """With its own edits, and what only moved as equal. That comes in the same order at both ends."""
        waiting = list(reversed(self._edits[move, Op.DELETE]))
        edits = []
        for edit in self._edits[move, Op.INSERT]:
            while waiting and not waiting[-1].cause:
                edits.append(_in_line(waiting.pop()))
            if edit.cause and waiting:
                waiting.pop()
            edits.append(replace(edit, op=Op.EQUAL, cause=None) if edit.cause else edit)
        return edits + [_in_line(edit) for edit in reversed(waiting) if not edit.cause]

    def landmark(self, move: int) -> str:
        """For a move within a section, the paragraph or the row that the passage now stands in or after."""
        first = self._edits[move, Op.INSERT][0]
        section = next(section for section in self.target(move).new if section.index == first.new_section)
        nodes = owners(section.parts, first.new_span.start - 1)
        holder = next((node for node in nodes if node.kind is NodeKind.ROW or not node.children), None)
        before = section.tokens_in(range(holder.span.start, first.new_span.start)) if holder else ()
        text = opening(shown_words(before), _LANDMARK)
        return f"moved here, after “{text}”" if text else "moved here, to the start"


def _in_line(edit: Edit) -> Edit:
    """The line break after a deleted passage is no part of it."""
    return replace(edit, text=edit.text.rstrip("\n"))


def _short_name(sections: Sequence[Section], index: int | None) -> str:
    return short_name(next(section for section in sections if section.index == index))
