"""Join printed lines into paragraphs, list items and table rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.model import Block, BlockKind, Inset, Kind, Style
from gitdiff_sections.text.numbering import LABEL, parse_number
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


DASH = re.compile(r"[-–—*+·]\s+(?=\S)(?![\d.,]+ ?[%€]|[€$£] ?\d)")  # a typed bullet, and not a sign
_HYPHENATED = re.compile(r"[^\W\d_][-\xad]$")
_CLOSED = re.compile(r"[.:;!?。：；！？][\"'”’)\]»]*$")
_LEADER = re.compile(r"(?:[.·_] ?){4}\s*\w{1,5}$")


def join_lines(lines: Sequence[Line], pitch: float | None = None) -> list[Block]:
    """`lines` are in reading order. `pitch` is the distance between lines, if the format fixes one."""
    pitches = defaultdict(lambda: pitch or 0.0, {} if pitch else _usual_pitches(lines))
    groups: list[list[tuple[str, Line]]] = []
    for at, line in enumerate(lines):
        if line.text[0] in BULLETS and len(line.text) > 1:
            _take_bullet(line, len(line.text) - len(line.text[1:].lstrip()))
        joint = _joint(groups[-1], lines, at, pitches[round(line.style.size)]) if groups else None
        if joint is None:
            if (dash := DASH.match(line.text)) and "\t" not in dash[0]:
                _take_bullet(line, dash.end())
            groups.append([("", line)])
        else:
            groups[-1].append((joint, line))
    extents = _extents(lines)
    return [_block(group, extents[group[0][1].page]) for group in groups]


def _take_bullet(line: Line, length: int) -> None:
    line.text, line.bulleted = line.text[length:], True
    line.runs = [(max(0, start - length), style) for start, style in line.runs]


def _usual_pitches(lines: Sequence[Line]) -> dict[int, float]:
    """For each font size, the commonest distance between baselines inside a sentence."""
    distances: dict[int, Counter[float]] = defaultdict(Counter)
    for above, line in pairwise(lines):
        distance = round(line.baseline - above.baseline)
        if above.style.size == line.style.size and line.em <= distance < 3 * line.em and line.text[0].islower():
            distances[round(line.style.size)][distance] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in distances.items()}


def _joint(group: list[tuple[str, Line]], lines: Sequence[Line], at: int, pitch: float) -> str | None:
    """What stands between `lines[at]` and the block so far, or None if it starts a new block."""
    line, above, first = lines[at], lines[at - 1], group[0][1]
    if line.bulleted:
        return None
    if line.level_with(first) and above.right < line.left and above.baseline - first.baseline < _TALLEST_CELL * line.em:
        is_column_break = len(above.text) > _COLUMN_WIDTH and len(group) > _COLUMN_LINES
        if not is_column_break and line.baseline <= above.baseline:
            return "\t"
    wrap = "\f" * ((line.page or 0) - (above.page or 0)) or "\n"
    if abs(line.style.size - above.style.size) > _SIZE_TOLERANCE and not line.text[0].islower():
        return None
    if line.hanging or above.style.underline or line.style.underline:
        return None
    if _HYPHENATED.search(above.text[-2:]) and line.text[0].isalpha() and not LABEL.match(line.text):
        return wrap
    if line.last_cell is not None or _LEADER.search(above.text[-20:]):
        return None
    cell_left = next((cell.left for joint, cell in reversed(group) if joint == "\t"), first.last_cell)
    if cell_left is not None and line.left < cell_left - line.em:
        return None
    is_below = line.page == above.page and line.baseline > above.baseline
    if is_below and line.baseline - above.baseline > _PARAGRAPH_SPACING * (pitch or _USUAL_PITCH * line.em):
        return None
    return None if _starts_afresh(lines, at) else wrap


def _starts_afresh(lines: Sequence[Line], at: int) -> bool:
    """Whether wording, weight or a short line above show a new block where spacing does not."""
    line, above = lines[at], lines[at - 1]
    closed = bool(_CLOSED.search(above.text[-4:]))
    last_word = above.text.rsplit(None, 1)[-1]
    turns_bold = line.runs[0][1].bold and not above.runs[-1][1].bold
    if len(above.runs) == 1 and above.style.bold and not line.runs[0][1].bold and not line.text[0].islower():
        return True
    if DASH.match(line.text) or LABEL.match(line.text) or parse_number(line.text):
        ends_item = closed or above.text.endswith(tuple(f"{mark} {word}" for mark in ",;" for word in CONJUNCTIONS))
        if ends_item or last_word in SMALL_WORDS:
            return ends_item or (last_word in CONJUNCTIONS and _stops_short(lines, at))
        return (
            turns_bold
            or above.bulleted
            or above.text.isupper() > (line.text.isupper() and len(line.text) > _CAPITALS_LINE)
            or _opens_alike(lines, at)
            or _stops_short(lines, at)
        )
    if not closed and (
        line.text[0].islower() or (len(above.text) > _FULL_LINE and above.text.isupper() and line.text.isupper())
    ):
        return False
    if above.style.bold and line.page != above.page and not above.text.isupper():
        return True  # a heading does not wrap over a page
    if above.style.bold and line.style.bold and not closed and _share_centre(above, line):
        number = parse_number(above.text)
        return number is not None and number.end == len(above.text)
    return (turns_bold and closed) or (last_word not in SMALL_WORDS and _stops_short(lines, at))


def _opens_alike(lines: Sequence[Line], at: int) -> bool:
    """Whether this line and the one above are both items, or short enough to be a heading and an item."""
    line, above = lines[at], lines[at - 1]
    if DASH.match(line.text):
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


def _extents(lines: Sequence[Line]) -> dict[int | None, tuple[float, float]]:
    """How far the text of each page reaches, left and right."""
    extents: dict[int | None, tuple[float, float]] = {}
    for line in lines:
        left, right = extents.get(line.page, (line.left, line.right))
        extents[line.page] = min(left, line.left), max(right, line.right)
    return extents


def _block(group: list[tuple[str, Line]], extent: tuple[float, float]) -> Block:
    first = group[0][1]
    pieces: list[str] = []
    runs: list[tuple[int, Style]] = []
    length = 0
    for joint, line in group:
        runs += [(length + len(joint) + start, style) for start, style in line.runs]
        pieces += (joint, line.text)
        length += len(joint) + len(line.text)
    text = "".join(pieces)
    insets: list[Inset] = []
    if any(style.voided for _, style in runs):
        text, runs, insets = _without_voided_text(text, runs)
    insets += [Inset(len(text), *remark) for _, line in group for remark in line.remarks]
    style, lead = opening_style(text, runs)
    indent, room = first.left - extent[0], extent[1] - first.right
    kind = BlockKind.ITEM if first.bulleted else BlockKind.ROW if "\t" in text else BlockKind.PARAGRAPH
    return Block(
        text,
        kind,
        first.page,
        first.number,
        style._replace(size=first.style.size, underline=first.style.underline),
        lead,
        centred=indent > _CENTRED_INDENT * first.em and abs(indent - room) < _OFF_CENTRE * (indent + room),
        insets=tuple(insets),
        slots=first.slots,
    )


def _without_voided_text(text: str, runs: list[tuple[int, Style]]) -> tuple[str, list[tuple[int, Style]], list[Inset]]:
    kept, kept_runs, insets = "", [], []
    pieces = [(text[start:end], style) for (start, style), (end, _) in pairwise([*runs, (len(text), Style())])]
    for why, group in groupby(pieces, lambda piece: piece[1].voided):
        if why:
            gone = "".join(piece for piece, _ in group)
            insets.append(voided_text(len(kept), why, " ".join(gone.split())))
            kept += "\f" * gone.count("\f") or gone[len(gone.rstrip()) :] * bool(kept)
            continue
        for piece, style in group:
            kept_runs.append((len(kept), style))
            kept += piece
    return kept.rstrip(), kept_runs, insets


def voided_text(offset: int, why: str, text: str) -> Inset:
    """Struck or hidden text is not in force: it leaves the wording, and stays as a remark."""
    return Inset(offset, Kind.ANNOTATION, f"[{why}: {text}]")


def opening_style(text: str, runs: Sequence[tuple[int, Style]]) -> tuple[Style, int]:
    """The style of the first words after any number, and where it ends."""
    number = parse_number(text)
    start = number.end if number and number.end < len(text) else 0
    style = next((style for offset, style in reversed(runs) if offset <= start), Style())
    for offset, later in runs:
        if offset > start and (later.bold != style.bold or (not style.bold and later.italic != style.italic)):
            return style, offset
    return style, len(text)
