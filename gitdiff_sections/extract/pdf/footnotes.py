"""Lift footnotes off the foot of the page, where they interrupt a sentence, and put them after their marks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from gitdiff_sections.extract.lines import Line, usual_size
from gitdiff_sections.extract.runs import make_block, runs_from
from gitdiff_sections.model import Block, BlockKind, Format, Run
from gitdiff_sections.text.words import SUPERSCRIPTS, raised

_SMALLER = 0.7  # points below the size of the text
_SAME_SIZE = 0.5  # points
_SET_APART = 1.6  # ems between baselines, which is more than inside a paragraph
_OPENING = re.compile(rf"([{SUPERSCRIPTS}]+|[0-9]{{1,3}}(?![0-9,]|\.[0-9])|[*†‡]+)[.)]?\s*")
_MARK = re.compile(rf"[{SUPERSCRIPTS}]+|(?<=\S)[*†‡]+")


def take_footnotes(pages: Sequence[list[Line]]) -> tuple[list[Line], list[Block]]:
    """The lines of the running text, and the footnotes. A footnote is small, comes last and has a mark above."""
    firsts = list(map(_first_note, pages))
    above = (line for lines, first in zip(pages, firsts, strict=True) for line in lines[:first])
    small = (usual_size(above) or 0) - _SMALLER  # the notes may be longer than the text
    text: list[Line] = []
    notes: list[tuple[int | None, list[Run]]] = []
    note_page = None  # on which the last note ended
    for lines, first in zip(pages, firsts, strict=True):
        marks = {mark for line in lines if line.em >= small or line.cell for mark in _marks_in(line)}
        open_note, foot = None, _start_of_full_size_notes(lines, first)
        for at, line in enumerate(lines):
            if line.cell or (at < foot and (line.em >= small or not _at_foot(line, lines, small))):
                text.append(line)
                open_note = None
                continue
            opening = _OPENING.match(line.text)
            if opening and (mark := raised(opening[1])) in marks:
                open_note = [Run(mark, origin=line.runs[0].origin), Run(" "), *runs_from(line.runs, opening.end())]
                notes.append((note_page := line.page, open_note))
            elif open_note is not None:
                open_note += [Run("\n"), *line.runs]
            elif at and note_page == (line.page or 0) - 1 and _runs_over(notes[-1][1], lines[at - 1 :], marks):
                open_note, note_page = notes[-1][1], line.page
                open_note += [Run("\n"), *line.runs]
            else:
                text.append(line)
    return text, [make_block(note, Format.PDF, kind=BlockKind.FOOTNOTE, page=page) for page, note in notes]


def _first_note(lines: list[Line]) -> int:
    """The first line that stands apart and opens with a bare mark from above, or else the end."""
    marks: set[str] = set()
    for at, (above, line) in enumerate(pairwise(lines), 1):
        marks.update(_marks_in(above))
        opening = _OPENING.match(line.text) if marks else None
        is_mark = opening and raised(opening[1]) in marks and opening[0].strip() == opening[1] and not line.style.bold
        if is_mark and _stands_apart(line, above):
            return at
    return len(lines)


def _start_of_full_size_notes(lines: list[Line], first: int) -> int:
    """Notes as large as the text are known by standing last."""
    rest = list(pairwise(lines[first:]))
    is_all_notes = all(
        abs(b.em - lines[first].em) < _SAME_SIZE and (_OPENING.match(b.text) or not _stands_apart(b, a))
        for a, b in rest
    )
    return first if is_all_notes else len(lines)


def _marks_in(line: Line) -> list[str]:
    return [] if line.text.isascii() and "*" not in line.text else _MARK.findall(line.text)


def _stands_apart(line: Line, above: Line) -> bool:
    return line.baseline - above.baseline > _SET_APART * line.em


def _at_foot(line: Line, lines: list[Line], small: float) -> bool:
    return not any(other.em >= small and other.baseline > line.baseline and other.overlaps(line) for other in lines)


def _runs_over(note: list[Run], lines: list[Line], marks: set[str]) -> bool:
    """Whether small type goes on with the note of the page before. `lines` start with the last of the text."""
    above, first, *rest = lines
    precedes_notes = any(raised(mark[1]) in marks for line in rest if (mark := _OPENING.match(line.text)))
    is_long = any(run.text == "\n" for run in note) and _stands_apart(first, above)
    is_mid_sentence = not note[-1].text.endswith(".") and first.text[0].islower()
    return is_mid_sentence or (abs(note[-1].style.size - first.em) < _SAME_SIZE and (precedes_notes or is_long))


def place_footnotes(blocks: list[Block], footnotes: list[Block]) -> list[Block]:
    waiting: dict[tuple[int | None, str], list[Block]] = defaultdict(list)
    for note in footnotes:
        waiting[note.page, note.text.partition(" ")[0]].append(note)
    placed = []
    for block in blocks:
        placed.append(block)
        for mark in _MARK.finditer(block.text) if waiting else ():
            origin = block.run_at(mark.start())[0].origin
            placed += waiting.pop((origin and origin.page, mark[0]), [])
    return placed + [note for notes in waiting.values() for note in notes]
