"""A whole document in one column, with its changes in place. The Word and PDF writers give it a look."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from gitdiff_sections.model import BlockKind, Cause, Comparison, Op, Section, Token
from gitdiff_sections.render.closing import set_aside_lines
from gitdiff_sections.render.lines import Line, column_shares, lines_of, tables_and_lines
from gitdiff_sections.render.phrases import Role
from gitdiff_sections.render.weave import Loom, Word
from gitdiff_sections.text.sequences import heaviest_increasing


class Fate(StrEnum):
    SAME = "same"
    DELETED = "deleted"
    INSERTED = "inserted"


class Stroke(NamedTuple):
    """Text with one fate and one look."""

    text: str
    fate: Fate
    move: str = ""  # shared by both ends
    is_number: bool = False  # it only followed a renumbering
    bold: bool = False
    italic: bool = False


class Paragraph(NamedTuple):
    strokes: list[Stroke]
    level: int = 0  # of a heading
    is_note: bool = False
    is_bullet: bool = False
    change: int | None = None  # the place in `Comparison.changes` of the change that starts here
    ending: Fate | None = None  # of its mark, if that is not the fate of all its words

    @property
    def fate(self) -> Fate:
        return self.ending or _fate_of_all(self.strokes)


class Row(NamedTuple):
    cells: list[list[Stroke]]
    is_header: bool

    @property
    def fate(self) -> Fate:
        return _fate_of_all([stroke for cell in self.cells for stroke in cell])


class Table(NamedTuple):
    rows: list[Row]
    change: int | None = None

    @property
    def fate(self) -> Fate:
        return _fate_of_all([stroke for row in self.rows for cell in row.cells for stroke in cell])

    @property
    def shares(self) -> list[float]:
        columns = zip(*(row.cells for row in self.rows), strict=True)
        return column_shares([max(sum(len(own.text) for own in cell) for cell in column) for column in columns])


_Passage = tuple[int | None, list[Word], str]  # the change that starts with it, its words, and the name of its move
_STAYING = 1000  # what the words of a section weigh that aligning did not find moved
OUTSIDE = "Outside the sections"
_FATES = {Op.EQUAL: Fate.SAME, Op.DELETE: Fate.DELETED, Op.INSERT: Fate.INSERTED}


def _fate_of_all(strokes: Sequence[Stroke]) -> Fate:
    fates = {stroke.fate for stroke in strokes}
    return fates.pop() if len(fates) == 1 else Fate.SAME


def blackline(comparison: Comparison) -> Iterator[Paragraph | Table]:
    are_declared = all(side.format.is_marked_up for side in (comparison.old, comparison.new) if side)
    for at, words, move in _in_both_orders(comparison):
        parts = list(tables_and_lines(lines_of(words)))
        blocks: list[Paragraph | Table] = []
        for part, following in zip_longest(parts, parts[1:]):
            if isinstance(part, Line):
                blocks += _paragraphs(part, following, move) if are_declared else [_paragraph(part, move)]
            else:
                blocks.append(_table(part, move))
        yield from (block._replace(change=None if order else at) for order, block in enumerate(blocks))


def _paragraphs(line: Line, following: Line | list[Line] | None, move: str) -> Iterator[Paragraph]:
    """Where only one version ends a paragraph, that end is deleted or inserted."""
    old = [at for at, word in enumerate(line.words) if word.old]
    starts = [at for at in old[1:] if (token := line.words[at].old) and token.gap == "\n" and not line.heads]
    for start, stop in pairwise([0, *starts, len(line.words)]):
        paragraph = _paragraph(Line(line.words[start:stop]), move)
        if stop < len(line.words):
            yield paragraph._replace(strokes=[*paragraph.strokes, Stroke(" ", Fate.INSERTED)], ending=Fate.DELETED)
        elif (
            old
            and isinstance(following, Line)
            and any(not token.opens_block and not following.heads for _, token in following.side(False)[:1])
        ):
            yield paragraph._replace(strokes=[*paragraph.strokes, Stroke(" ", Fate.DELETED)], ending=Fate.INSERTED)
        else:
            yield paragraph._replace(ending=Fate.SAME) if starts else paragraph


def outside_the_sections(comparison: Comparison) -> Iterator[Paragraph]:
    """Headers, footers and the like, if they changed."""
    fates = {Role.DELETED: Fate.DELETED, Role.INSERTED: Fate.INSERTED}
    if comparison.set_aside_edits:
        yield Paragraph([Stroke(OUTSIDE, Fate.SAME)], level=1)
    for label, line in set_aside_lines(comparison):
        strokes = [Stroke(phrase.text, fates.get(phrase.role, Fate.SAME)) for phrase in line]
        yield Paragraph([Stroke(f"{label.capitalize()}: ", Fate.SAME, italic=True), *strokes])


def _in_both_orders(comparison: Comparison) -> Iterator[_Passage]:
    """A section that moved stands twice: struck out where it was, and inserted where it is."""
    loom, changes = Loom(comparison), comparison.changes
    kept = sorted(
        (at for at, change in enumerate(changes) if _are_in_a_row(change.old) and _are_in_a_row(change.new)),
        key=lambda at: changes[at].new[0].index,
    )
    weights = [(1 + len(changes[at].section.words)) * (1 if changes[at].moved else _STAYING) for at in kept]
    steady = [kept[at] for at in heaviest_increasing([changes[at].old[0].index for at in kept], weights)]
    waiting: tuple[list[tuple[int, _Passage]], ...] = [], []
    for at in set(range(len(changes))).difference(steady):
        change, words = changes[at], loom.weave(changes[at])
        move = f"s{at}" if change.old and change.new else ""
        for side, op, sections in zip(waiting, (Op.DELETE, Op.INSERT), (change.old, change.new), strict=True):
            for section in sections:
                span = range(section.heading_span.start, section.span.stop)
                own = [_torn(word, op) for word in words if (word.old_at if op is Op.DELETE else word.new_at) in span]
                side.append((section.index, (at if section is change.section else None, own, move)))
    for side in waiting:
        side.sort(key=lambda entry: -entry[0])
    for at in steady:
        for side, sections in zip(waiting, (changes[at].old, changes[at].new), strict=True):
            while side and side[-1][0] < sections[0].index:
                yield side.pop()[1]
        yield at, loom.weave(changes[at]), ""
    yield from (passage for side in waiting for _, passage in reversed(side))


def _are_in_a_row(sections: Sequence[Section]) -> bool:
    return bool(sections) and all(b.index == a.index + 1 for a, b in pairwise(sections))


def _torn(word: Word, op: Op) -> Word:
    """One end of a word whose section moved. Its position on the other side stays, to tell it from an edit."""
    return word._replace(op=op, new=None) if op is Op.DELETE else word._replace(op=op, old=None)


def _strokes(words: Sequence[Word], move: str) -> list[Stroke]:
    strokes: list[Stroke] = []
    spaces = dict.fromkeys(Op, False)  # whether text stands before it, when the changes are rejected or accepted
    for word in words:
        if word.op is Op.EQUAL and not word.new:
            continue
        token, fate = word.token, _FATES[word.op]
        is_spaced = bool(token.gap) or (
            word.old is not None and bool(word.old.gap) and spaces[Op.DELETE] and strokes[-1].fate is Fate.DELETED
        )
        text = " " * (is_spaced and (spaces[word.op] if word.op is not Op.EQUAL else any(spaces.values()))) + token.text
        spaces |= dict.fromkeys(Op if word.op is Op.EQUAL else [word.op], True)
        moved = f"m{word.edit.move_id}" if word.edit and word.cause is Cause.MOVED else ""
        moved = move if move and min(word.old_at, word.new_at) >= 0 else moved
        style = token.style
        strokes.append(Stroke(text, fate, moved, word.cause is Cause.RENUMBERED, style.bold, style.italic))
    joined = [
        Stroke("".join(own.text for own in group), *look) for look, group in groupby(strokes, lambda own: own[1:])
    ]
    return _with_shared_spaces(joined)


def _with_shared_spaces(strokes: list[Stroke]) -> list[Stroke]:
    """A space that both versions have is not marked."""
    shared: list[Stroke] = []
    for stroke in strokes:
        before = shared[-1] if shared else None
        if (
            before
            and (before.fate, stroke.fate) == (Fate.DELETED, Fate.INSERTED)
            and before.text[0] == stroke.text[0] == " "
            and len(shared) > 1
            and shared[-2].fate is Fate.SAME
        ):
            shared[-1:] = [Stroke(" ", Fate.SAME), before._replace(text=before.text[1:])]
            stroke = stroke._replace(text=stroke.text[1:])
        shared.append(stroke)
    return shared


def _paragraph(line: Line, move: str) -> Paragraph:
    first = line.words[0].token
    level = max(1, line.heads.level) if line.heads else 0
    return Paragraph(
        _strokes(line.words, move), level, first.block.is_note, first.block.kind is BlockKind.BULLET and not level
    )


def _column(token: Token | None) -> int:
    return token.block.cell.column if token and token.block.cell else 0


def _table(lines: Sequence[Line], move: str) -> Table:
    """The new columns, and each old one that has no successor, after the one that it followed."""
    words = [word for line in lines for word in line.words]
    votes = Counter((_column(word.old), _column(word.new)) for word in words if word.old and word.new)
    places = {old: (new, 0) for (old, new), _ in reversed(votes.most_common())}
    before = sorted({_column(word.old) for word in words if word.old})
    after = {_column(word.new) for word in words if word.new}
    for old in (old for old in before if old not in places):
        left = places.get(old - 1, (-1, 0))[0]
        is_free = (left + 1, 0) not in places.values() and (left + 1 in after or not after)
        places[old] = (left + 1, 0) if is_free else (left, old + 1)
    columns = sorted({*places.values(), *((column, 0) for column in range(max(after, default=-1) + 1))})
    rows: list[Row] = []
    for line in lines:
        cells: dict[tuple[int, int], list[Word]] = {column: [] for column in columns}
        for word in line.words:
            cells[(_column(word.new), 0) if word.new else places[_column(word.old)]].append(word)
        cell = line.words[0].token.block.cell
        is_header = not rows and cell is not None and (cell.is_header or all(w.token.style.bold for w in line.words))
        rows.append(Row([_strokes(own, move) for own in cells.values()], is_header))
    return Table(rows)
