"""A change as marked-up runs of text: whole, or cut down to the edited sentences with a little context."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from gitdiff_sections.model import Cause, Change, Edit, Kind, Op, Section, count_words, spell
from gitdiff_sections.text.wording import opening, short_name

_CONTEXT = 70  # characters on each side of an edit
_GRACE = 40  # more are shown if they complete the sentence
_LONG_EDIT = 60  # characters from which old and new wording get a line each
_WORTH_FOLDING = 1.5  # times the length to fold to; hiding less would save nothing
_SENTENCE_BREAK = re.compile(
    r"(?<=[^\W\d]{2}[.!?])[\"”’)]? (?=[^a-z0-9])|(?<=[.!?)\d][.!?]) (?=[A-Z])|\n|(?<=[。！？；])"
)
_WORD_BREAK = re.compile(r"\s")


class Role(StrEnum):
    SAME = "same"
    DELETED = "deleted"
    INSERTED = "inserted"
    NOTE = "note"  # our words, not the document's


class Run(NamedTuple):
    role: Role
    text: str


_ROLES = {Op.EQUAL: Role.SAME, Op.DELETE: Role.DELETED, Op.INSERT: Role.INSERTED}


def shown_text(edit: Edit) -> str:
    return f"{edit.text} ({edit.slot})" if edit.slot else edit.text


def runs_of(edits: Iterable[Edit]) -> list[Run]:
    """Numbers that only followed a renumbering read as they now stand."""
    return _joined(
        Run(Role.SAME if edit.cause else _ROLES[edit.op], shown_text(edit))
        for edit in edits
        if not (edit.cause is Cause.RENUMBERED and edit.op is Op.DELETE)
    )


def _joined(runs: Iterable[Run]) -> list[Run]:
    joined = [Run(role, "".join(run.text for run in group)) for role, group in groupby(runs, lambda run: run.role)]
    for at, (old, new) in enumerate(pairwise(joined), 1):
        if old.role is Role.DELETED and new.role is Role.INSERTED and old.text[0] == new.text[0] == " ":
            joined[at] = Run(Role.INSERTED, new.text[1:])
    return joined


class Moves:
    """Both ends of each moved passage in a comparison."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self._edits: dict[tuple[int, Op], list[Edit]] = defaultdict(list)
        self._homes: dict[tuple[int, Op], Change] = {}
        for change in changes:
            for edit in change.edits:
                if edit.move_id is not None:
                    self._edits[edit.move_id, edit.op].append(edit)
                    self._homes[edit.move_id, edit.op] = change

    def note(self, edit: Edit) -> str:
        """Where the passage that `edit` is part of went, or came from."""
        move = edit.move_id or 0
        source, target = self._homes[move, Op.DELETE], self._homes[move, Op.INSERT]
        if source is target:
            return "moved within the section" if edit.op is Op.DELETE else "moved here"
        if edit.op is Op.DELETE:
            return f"moved to {_short_name(target.new, self._edits[move, Op.INSERT][0].new_section)}"
        return f"moved from {_short_name(source.old, self._edits[move, Op.DELETE][0].old_section)}"

    def redline(self, move: int) -> list[Run]:
        """The passage with its own edits. Its moved runs come in the same order at both ends."""
        waiting = list(reversed(self._edits[move, Op.DELETE]))
        runs = []
        for edit in [*self._edits[move, Op.INSERT], None]:
            while waiting and not waiting[-1].cause:
                runs.append(Run(Role.DELETED, waiting.pop().text))
            if edit and edit.cause and waiting:
                waiting.pop()
            if edit:
                runs.append(Run(Role.SAME if edit.cause else Role.INSERTED, edit.text))
        return _joined(runs)


def _short_name(sections: Sequence[Section], index: int | None) -> str:
    return short_name(next(section for section in sections if section.index == index))


def excerpts(change: Change, moves: Moves) -> list[list[Run]]:
    """The lines to show for a change."""
    lines: list[list[Run]] = []
    pending: list[Edit] = []
    in_table = any(edit.kind is Kind.ROW for edit in change.edits)
    for (move, op), group in groupby(change.edits, lambda edit: (edit.move_id, edit.move_id and edit.op)):
        edits = list(group)
        if move is None:
            pending += edits
            continue
        lines += _edited_lines(runs_of(pending))
        pending = []
        note = Run(Role.NOTE, f"{moves.note(edits[0])}: ")
        if op is Op.INSERT:
            passage = moves.redline(move)
            first, *rest = _edited_lines(passage) or [[Run(Role.SAME, opening(passage[0].text, _CONTEXT))]]
            lines += [[note, *first], *rest]
        elif not note.text.startswith("moved within"):
            lines.append([note, Run(Role.SAME, opening("".join(edit.text for edit in edits), _CONTEXT))])
    lines += _edited_lines(runs_of(pending))
    return _gather_moved_cells(lines) if in_table else lines


def _gather_moved_cells(lines: list[list[Run]]) -> list[list[Run]]:
    """A re-sorted list is one line, not one for each name."""
    gathered: list[list[Run]] = []
    for line in lines:
        last = gathered[-1] if gathered else []
        if (
            len(line) == len(last) == 2
            and line[0] == last[0]
            and line[0].role is Role.NOTE
            and line[1].role is last[1].role is Role.SAME
        ):
            last[1] = Run(Role.SAME, f"{last[1].text} · {line[1].text}")
        else:
            gathered.append(line)
    return gathered


def _edited_lines(runs: list[Run]) -> list[list[Run]]:
    if all(run.role is Role.SAME for run in runs):
        return []
    cut = []
    for at, run in enumerate(runs):
        if run.role is Role.SAME:
            is_closed = not at or _ends_sentence(runs[at - 1].text)
            cut.append(Run(Role.SAME, _context(run.text, not is_closed, at + 1 < len(runs))))
        else:
            is_replacement = (
                at and runs[at - 1].role is Role.DELETED and min(len(run.text), len(runs[at - 1].text)) > _LONG_EDIT
            )
            cut.append(Run(run.role, "\n" + run.text if is_replacement else run.text))
    return [line for line in split_lines(cut) if any(run.role is not Role.SAME for run in line)]


def _ends_sentence(text: str) -> bool:
    return text.endswith("\n") or (len(text) > _LONG_EDIT and text.endswith((". ", "。")))


def _context(text: str, after_edit: bool, before_edit: bool) -> str:
    """Unchanged text, cut to the rest of the sentence before it and the start of the sentence after it."""
    breaks = list(_SENTENCE_BREAK.finditer(text))
    if after_edit and before_edit and not breaks and len(text) <= 2 * (_CONTEXT + _GRACE):
        return text
    head = text[: breaks[0].end()].rstrip("\n") if breaks else text
    tail = text[breaks[-1].end() :] if breaks else text
    if len(head) > _CONTEXT + _GRACE:
        spaces = list(_WORD_BREAK.finditer(head, 0, _CONTEXT))
        head = head[: spaces[-1].start() if spaces and spaces[-1].start() > _CONTEXT // 2 else _CONTEXT] + " …"
    if len(tail) > _CONTEXT + _GRACE:
        space = _WORD_BREAK.search(tail, len(tail) - _CONTEXT, len(tail) - _CONTEXT // 2)
        tail = "… " + tail[space.end() if space else -_CONTEXT :]
    return f"{head * after_edit}\n{tail * before_edit}"


def split_lines(runs: Iterable[Run]) -> Iterator[list[Run]]:
    """One list of runs for each block, with no space at its ends and a bar between cells."""
    line: list[Run] = []
    for run in [*runs, Run(Role.SAME, "\n")]:
        for at, piece in enumerate(run.text.split("\n")):
            if at and line:
                line[-1] = Run(line[-1].role, line[-1].text.rstrip(" │"))
                yield [part for part in line if part.text]
                line = []
            if piece := piece if line else piece.lstrip():
                line.append(Run(run.role, piece.replace("\t", " │ ")))


def folded(section: Section, length: int | None) -> tuple[str, int]:
    """The opening of a long section, and the count of words that it hides."""
    text = section.text
    if length is None or len(text) < _WORTH_FOLDING * length:
        return text, 0
    shown = len(section.words)
    for at, word in enumerate(section.words):
        length -= len(word.gap) + len(word.text)
        if length < 0 and (word.gap or not word.text.isascii()):
            shown = at
            break
    hidden = count_words(section.words[shown:])
    return (f"{spell(section.words[:shown])} …", hidden) if hidden else (text, 0)
