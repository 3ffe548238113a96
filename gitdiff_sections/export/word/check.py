"""Hold what accepting and rejecting leave against the two files: their words, and all else that we track."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.export import readback
from gitdiff_sections.export.word.pieces import PAGE_NUMBER, Flow, Piece
from gitdiff_sections.extract.docx.markup import Element, child, is_inside, name_of
from gitdiff_sections.wordml.bits import Role, boxes_in, parts_of
from gitdiff_sections.wordml.formatting import Formats, Look, numbers, run_differs, settings_differ
from gitdiff_sections.wordml.package import EditablePackage, note_key


class CheckedLine(NamedTuple):
    """A paragraph that shows something, the start of a cell, a row or a table, or the end of a section."""

    kind: str
    look: Look | None = None
    text: str = ""
    brackets: tuple[tuple[int, str], ...] = ()  # the ends of fields, links and controls, after their places in the text
    runs: tuple[tuple[int, Look], ...] = ()  # each after its length
    number: tuple[str, int] | None = None  # with its level


class Mismatch(NamedTuple):
    aspect: str
    near: str  # some text


def refusal(action: str, place: str, aspect: str = "text") -> SectionsError:
    age = "old" if action == "rejecting" else "new"
    why = f"{action} its changes would not give the {age} {aspect} in {place}"
    return readback.refusal(why, "`--format pdf` and `--format html` show the same changes. ")


class LineReader:
    """Of a file that tracks no changes."""

    def __init__(self, package: EditablePackage) -> None:
        self._package, self._formats, self._notes = package, Formats.of(package), package.notes_in_use()
        self._counter = self._formats.counter()

    def lines(self, part: str) -> list[CheckedLine]:
        root = self._package.xml(part)
        body = child(root, "body")
        self._counter = self._formats.counter()
        if body is None:
            return list(self._lines(root, part))
        ending = child(body, "sectPr")
        return [*self._lines(body, part), CheckedLine("sections", self._formats.of_settings(ending))]

    def _lines(self, container: Element, part: str) -> Iterator[CheckedLine]:
        for piece in Flow(container, part, self._package.relations(part), by_words=False).pieces:
            if piece.role is Role.MARK and piece.paragraph:
                yield from self._paragraph(piece.paragraph.pieces, part)
            elif piece.role is Role.TABLE:
                yield from self._table(piece.element, part)
            elif piece.ends_block and _is_tracked_bracket(piece):
                yield CheckedLine("controls", brackets=((0, piece.key),))

    def _table(self, whole: Element, part: str) -> Iterator[CheckedLine]:
        yield CheckedLine(
            "cells", self._formats.of_settings(child(whole, f"{name_of(whole)}Pr")), brackets=((0, name_of(whole)),)
        )
        if name_of(whole) == "tc":
            yield from self._lines(whole, part)
        else:
            yield from (line for inner in parts_of(whole) for line in self._table(inner, part))

    def _paragraph(self, pieces: Sequence[Piece], part: str) -> Iterator[CheckedLine]:
        element = pieces[-1].element
        look = self._formats.of_paragraph(element)
        text, brackets, runs = "", [], []
        for piece in pieces:
            if _is_tracked_bracket(piece) or piece.role is Role.OBJECT or piece.key == PAGE_NUMBER:
                brackets.append((len(text), piece.key))
            elif piece.role is Role.TEXT:
                text += piece.text
                runs += [
                    (len(bit.text), self._formats.of_run(bit.run, look.style_id)) for bit in piece.bits if bit.text
                ]
        is_counted = part == self._package.main and not is_inside(element, "Fallback")
        [label] = numbers(self._counter, [look.place if is_counted else None])
        if text or brackets or label:
            number = (label, look.place.depth) if label and look.place else None
            yield CheckedLine("paragraph", look, text, tuple(brackets), tuple(runs), number)
        if (section := child(child(element, "pPr"), "sectPr")) is not None:
            yield CheckedLine("sections", self._formats.of_settings(section))
        for piece in (piece for piece in pieces if piece.role is Role.OBJECT):
            yield from (line for box in boxes_in(piece.element) for line in self._lines(box, part))
            note = self._notes.get(note_key(piece.element))
            if note is not None and part == self._package.main:
                yield from self._lines(note, self._package.part_of(note))


def _is_tracked_bracket(piece: Piece) -> bool:
    return piece.is_field or piece.key.startswith(("<sdt", "</sdt"))


def first_difference(
    wanted: Sequence[CheckedLine], found: Sequence[CheckedLine], is_one_template: bool
) -> Mismatch | None:
    near = ""
    for old, new in zip_longest(wanted, found, fillvalue=CheckedLine("text")):
        near = old.text or new.text or near
        if aspect := _differing_aspect(old, new, is_one_template):
            return Mismatch(aspect, near)
    return None


def _differing_aspect(old: CheckedLine, new: CheckedLine, is_one_template: bool) -> str:
    if old.text != new.text:
        return "text"
    if old.kind != new.kind:
        return new.kind if old.kind == "paragraph" else old.kind
    if old.brackets != new.brackets:
        return "fields, links, controls and pictures" if old.kind == "paragraph" else old.kind
    if old.number != new.number:
        return "numbers"
    if old.look and new.look and settings_differ(old.look, new.look, is_one_template):
        return "styles and indents" if old.kind == "paragraph" else old.kind
    if old.runs != new.runs and any(run_differs(*looks, is_one_template) for looks in _overlapping(old, new)):
        return "emphasis"
    return ""


def _overlapping(old: CheckedLine, new: CheckedLine) -> Iterator[tuple[Look, Look]]:
    ends = [list(accumulate(length for length, _ in line.runs)) for line in (old, new)]
    a = b = 0
    while a < len(old.runs) and b < len(new.runs):
        yield old.runs[a][1], new.runs[b][1]
        a, b = a + (ends[0][a] <= ends[1][b]), b + (ends[1][b] <= ends[0][a])
