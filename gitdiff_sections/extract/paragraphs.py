"""Join printed lines into paragraphs, list items and table rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gitdiff_sections.extract.grid import infer_cells
from gitdiff_sections.extract.lines import Line, usual_size
from gitdiff_sections.extract.lists import make_lists
from gitdiff_sections.extract.runs import Remark, make_block, runs_from
from gitdiff_sections.model import Block, BlockKind, Cell, Format, Run, Stop
from gitdiff_sections.text.numbering import BULLET, LABEL, SIGNED, parse_number
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, SMALL_WORDS
from gitdiff_sections.text.words import BULLETS, is_ideographic

_PARAGRAPH_SPACING = 1.25  # times the usual distance between baselines
_SIZE_TOLERANCE = 0.6  # points
_NEIGHBOURS = 6  # lines on each side that show how wide the column is
_TALLEST_CELL = 30  # ems; past this, a jump back up is the next column of the page
_USUAL_PITCH = 1.35  # ems between baselines, where the document does not show its own
_COLUMN_LINES, _COLUMN_WIDTH = 8, 30  # lines, and characters a line, past which a cell is a column of prose
_CAPITALS_LINE = 40  # characters from which a line in capitals may be a disclaimer that runs on
_FULL_LINE = 50  # characters; a shorter line may be a heading or an item by itself
_WIDE_LETTER = 1.15  # times the usual width, to be sure that a word would have fitted
_CENTRED_INDENT, _OFF_CENTRE = 3, 0.4  # ems at least; the most by which its two margins differ, as a share of both


_HYPHENATED = re.compile(r"[^\W\d_][-\xad]$")
_CLOSED = re.compile(r"[.:;!?。：；！？][\"'”’)\]»]*$")
_LEADER = re.compile(r"(?:[.·_] ?){4}\s*\w{1,5}$")
_BEFORE_LAST_ITEM = tuple(f"{mark} {word}" for mark in ",;" for word in CONJUNCTIONS)


Group = list[tuple[str, Line]]  # the lines of a paragraph or a row, each with what stands before it


class _Layout(NamedTuple):
    extents: dict[int | None, tuple[float, float]]  # how far the text of each page reaches, left and right
    binding: float  # how much further right the odd pages start
    em: float


def join_lines(lines: Sequence[Line], format: Format, pitch: float | None = None) -> list[Block]:
    """`lines` are in reading order. `pitch` is the distance between lines, if the format fixes one."""
    pitches = {} if pitch else _usual_pitches(lines)
    groups: list[Group] = []
    above: list[Line | None] = []  # the line before each group
    set_apart = []
    for at, line in enumerate(lines):
        own_pitch = pitch or pitches.get(round(line.style.size)) or _USUAL_PITCH * line.em
        if line.text[0] in BULLETS:
            _take_bullet(line)
        joint = _joint(groups[-1], lines, at, own_pitch) if groups else None
        if joint is None:
            _take_bullet(line)
            groups.append([("", line)])
            above.append(lines[at - 1] if at else None)
            set_apart.append(not at or _has_gap_above(line, lines[at - 1], own_pitch))
        else:
            groups[-1].append((joint, line))
    rows, layout = [_cells(group) for group in groups], _layout(lines)
    return make_lists(
        [
            _block(cell_lines, format, cell, is_set_apart, _tops_column(row[0][0], before), layout)
            for row, cells, is_set_apart, before in zip(rows, infer_cells(rows), set_apart, above, strict=True)
            for cell_lines, cell in zip(row, cells, strict=True)
        ]
    )


def _take_bullet(line: Line) -> None:
    first = line.cells[0] if line.cells else line
    if not line.bullet and (bullet := BULLET.match(first.text)):
        for part in [line, *line.cells[:1]]:
            part.text, part.runs = part.text[bullet.end() :], runs_from(part.runs, bullet.end())
            part.bullet = bullet[0].strip()


def _tops_column(line: Line, above: Line | None) -> bool:
    return above is None or line.page != above.page or line.baseline < above.baseline - _TALLEST_CELL * line.em / 2


def _has_gap_above(line: Line, above: Line, pitch: float) -> bool:
    return line.page == above.page and line.baseline - above.baseline > _PARAGRAPH_SPACING * pitch


def _usual_pitches(lines: Sequence[Line]) -> dict[int, float]:
    """For each font size, the commonest distance between baselines inside a sentence."""
    distances: dict[int, Counter[float]] = defaultdict(Counter)
    for above, line in pairwise(lines):
        distance = round(line.baseline - above.baseline)
        if above.style.size == line.style.size and line.em <= distance < 3 * line.em and line.text[0].islower():
            distances[round(line.style.size)][distance] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in distances.items()}


def _joint(group: Group, lines: Sequence[Line], at: int, pitch: float) -> str | None:
    """What stands between `lines[at]` and the block so far, or None if it starts a new block."""
    line, above, first = lines[at], lines[at - 1], group[0][1]
    if line.bullet or line.cell != above.cell:
        return None
    is_beside = line.level_with(first) and above.right < line.left
    if is_beside and not line.cell and above.baseline - first.baseline < _TALLEST_CELL * line.em:
        is_column_break = len(above.text) > _COLUMN_WIDTH and len(group) > _COLUMN_LINES
        if not is_column_break and line.baseline <= above.baseline:
            return "\t"
    if abs(line.style.size - above.style.size) > _SIZE_TOLERANCE and not line.text[0].islower():
        return None
    if line.hanging or above.style.underline or line.style.underline:
        return None
    if _HYPHENATED.search(above.text[-2:]) and line.text[0].isalpha() and not LABEL.match(line.text):
        return "\n"
    if line.cells or _LEADER.search(above.text[-20:]):
        return None
    last_cell = next(
        (cell for joint, cell in reversed(group) if joint == "\t"), first.cells[-1] if first.cells else None
    )
    if last_cell and line.left < last_cell.left - line.em:
        return None
    if (first.bullet or LABEL.match(first.text)) and above.text.endswith((",", ";")) and _stops_short(lines, at):
        return None  # the words that close a list go on with its sentence
    return None if _has_gap_above(line, above, pitch) or _starts_afresh(lines, at) else "\n"


def _starts_afresh(lines: Sequence[Line], at: int) -> bool:
    """Whether wording, weight or a short line above show a new block where spacing does not."""
    line, above = lines[at], lines[at - 1]
    closed = bool(_CLOSED.search(above.text[-4:]))
    last_word = above.text.rsplit(None, 1)[-1]
    turns_bold = line.runs[0].style.bold and not above.runs[-1].style.bold
    if not line.text[0].islower() and not line.runs[0].style.bold and all(run.style.bold for run in above.runs):
        return True
    has_mark = _has_mark(line)
    if has_mark and not closed and _is_lone_dash(lines, at):
        return False
    if has_mark or LABEL.match(line.text) or parse_number(line.text):
        ends_item = closed or above.text.endswith(_BEFORE_LAST_ITEM)
        if ends_item or last_word in SMALL_WORDS:
            return ends_item or (last_word in CONJUNCTIONS and _stops_short(lines, at))
        runs_on_in_capitals = line.text.isupper() and len(line.text) > _CAPITALS_LINE
        follows_capitals = above.text.isupper() and not runs_on_in_capitals
        follows_item = bool(above.bullet or SIGNED.match(above.text))
        return turns_bold or follows_item or follows_capitals or _opens_alike(lines, at) or _stops_short(lines, at)
    goes_on_in_capitals = len(above.text) > _FULL_LINE and above.text.isupper() and line.text.isupper()
    if not closed and (line.text[0].islower() or goes_on_in_capitals):
        return False
    if above.style.bold and line.page != above.page and not goes_on_in_capitals:
        return True  # a heading does not wrap over a page
    if above.style.bold and line.style.bold and not closed and _share_centre(above, line):
        number = parse_number(above.text)
        return number is not None and number.end == len(above.text)
    return (turns_bold and closed) or (last_word not in SMALL_WORDS and _stops_short(lines, at))


def _has_mark(line: Line) -> bool:
    return bool(BULLET.match(line.text) or SIGNED.match(line.text))


def _is_lone_dash(lines: Sequence[Line], at: int) -> bool:
    """A list has more items than one. This is a dash that wrapped in the middle of a sentence."""
    text, near = lines[at].text, lines[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
    is_alone = sum(text[0] in (line.bullet, line.text[0]) for line in near) == 1
    return is_alone and text[2:3].islower() and lines[at - 1].text.rsplit(None, 1)[-1].islower()


def _opens_alike(lines: Sequence[Line], at: int) -> bool:
    """Whether this line and the one above are both items, or short enough to be a heading and an item."""
    line, above = lines[at], lines[at - 1]
    if _has_mark(line):
        return False
    is_item = LABEL.match(above.text) or parse_number(above.text)
    return (
        bool(is_item)
        and len(above.text) < _FULL_LINE
        and abs(line.left - above.left) < 2 * line.em
        and (line.text[0] == above.text[0] or line.text[0].isdigit() == above.text[0].isdigit())
    )


def _share_centre(above: Line, line: Line) -> bool:
    return abs(above.left - line.left) > line.em and abs(above.left + above.right - line.left - line.right) < line.em


def _stops_short(lines: Sequence[Line], at: int) -> bool:
    """Whether the first word of `lines[at]` would have fitted on the line above."""
    line, above = lines[at], lines[at - 1]
    edge = max(
        other.right
        for other in lines[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        if other is above or (other.overlaps(above) and other.page == above.page and other.em <= above.em + 1)
    )
    word = line.text[0] if is_ideographic(line.text[0]) else line.text.split(None, 1)[0]
    character = (above.right - above.left) / len(above.text)
    return edge - above.right > character * (_WIDE_LETTER * len(word) + 2)


def _layout(lines: Sequence[Line]) -> _Layout:
    extents: dict[int | None, tuple[float, float]] = {}
    for line in lines:
        left, right = extents.get(line.page, (line.left, line.right))
        extents[line.page] = min(left, line.left), max(right, line.right)
    lefts = [[round(left) for page, (left, _) in extents.items() if (page or 0) % 2 == side] for side in (0, 1)]
    is_mirrored = all(len(own) > 1 and own.count(min(own)) > len(own) / 2 for own in lefts)
    return _Layout(extents, min(lefts[1]) - min(lefts[0]) if is_mirrored else 0, usual_size(lines) or 1)


def _cells(group: Group) -> list[list[Line]]:
    """The lines of each cell. A paragraph has one."""
    cells: list[list[Line]] = [[]]
    for joint, line in group:
        first, *others = line.cells or [line]
        if joint == "\t":
            cells.append([])
        cells[-1].append(first)
        cells += [[other] for other in others]
        cells[-1][-1].remarks = line.remarks
    return cells


def _block(
    lines: list[Line],
    format: Format,
    cell: Cell | None,
    is_set_apart: bool,
    tops_column: bool,
    layout: _Layout,
) -> Block:
    first = lines[0]
    pieces: list[Run | Remark] = list(first.runs)
    for above, line in pairwise(lines):
        pieces += (Run("\n", above.runs[-1].style), *line.runs)
    pieces += [remark for line in lines for remark in line.remarks]
    left, right = layout.extents[first.page]
    indent, room = first.left - left, right - first.right
    binding = layout.binding * ((first.page or 0) % 2)
    block = make_block(
        pieces,
        format,
        size=first.style.size,
        kind=BlockKind.BULLET if first.bullet else BlockKind.PARAGRAPH,
        page=first.page,
        line=first.number,
        centred=not cell and indent > _CENTRED_INDENT * first.em and abs(indent - room) < _OFF_CENTRE * (indent + room),
        cell=cell,
        bullet=first.bullet,
        indent=(first.left - binding) / layout.em,
        is_set_apart=is_set_apart,
        tops_column=tops_column,
    )
    if len(lines) == 1 or not (cell and cell.is_inferred and cell.column):
        return block
    # What seems to go on with a cell may be the only entry of the next row.
    wraps = zip(re.finditer("\n", block.text), lines[1:], strict=False)
    return replace(block, stops=tuple(Stop(wrap.end(), (line.left - binding) / layout.em) for wrap, line in wraps))
