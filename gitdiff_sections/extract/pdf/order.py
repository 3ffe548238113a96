"""Put the lines of a page in reading order.

The order of drawing is nearly always right, and sorting by height would shuffle columns together.
So it is kept, and mended only where it plainly goes wrong.
"""

from dataclasses import replace
from itertools import groupby, pairwise

from gitdiff_sections.extract.lines import Line, is_raised, join_fragments
from gitdiff_sections.extract.runs import runs_from, runs_up_to, text_of
from gitdiff_sections.model import Run
from gitdiff_sections.text.blanks import find_blanks
from gitdiff_sections.text.numbering import LABEL, parse_number
from gitdiff_sections.text.words import BULLETS, is_figure, raised

_CELL_GAP = 1.4  # ems; justified text stretches a space to about one
_WORD_GAP = 0.12  # ems
_SHORTEST_COLUMN = 4  # lines
_RUNS_ON = 0.4  # share of a column's lines that go on with a sentence
_SAME_GAP = 0.3  # points
_INITIAL = 1.8  # times the size of the text
_WIDEST_HANG = 8  # ems from a label to its text
_HANGING_GAP = 0.9  # ems after a label, which no space between words reaches


def reading_order(drawn: list[Line]) -> list[Line]:
    """A table with rules is in order already, and is placed whole, as its first line would be."""
    tables: dict[int, list[Line]] = {}
    stand_ins = []
    for table, group in groupby(_with_blanks_filled(drawn), lambda line: line.cell and line.cell.table):
        lines = list(group)
        if table is not None:
            stand_in = replace(lines[0], left=min(line.left for line in lines), right=max(line.right for line in lines))
            tables[id(stand_in)], lines = lines, [stand_in]
        stand_ins += lines
    ordered = _insert_drawn_late(_with_labels_in_place(_with_initials_joined(stand_ins)))
    rows = []
    for is_table, group in groupby(ordered, lambda line: id(line) in tables):
        if is_table:
            cells = groupby((line for stand_in in group for line in tables[id(stand_in)]), lambda line: line.cell)
            rows += [row for _, lines in cells for row in _rows(list(lines))]
        else:
            rows += _separate_columns(_rows(list(group)))
    return [_merge(row) for row in rows]


def _with_blanks_filled(drawn: list[Line]) -> list[Line]:
    """What is typed over a blank is drawn later, and belongs after that blank in its sentence."""
    typed: set[int] = set()
    for host in [line for line in drawn if "___" in line.text]:
        blanks = {blank.end(): sum(blank.span()) / 2 / len(host.text) for blank in find_blanks(host.text)}
        over = [line for line in drawn if line.level_with(host) and "___" not in line.text and id(line) not in typed]
        for line in sorted(over, key=lambda line: -line.left):
            place = ((line.left + line.right) / 2 - host.left) / (host.right - host.left or 1)
            if 0 < place < 1 and blanks:
                end = min(blanks, key=lambda end: abs(blanks[end] - place))
                host.runs = [*runs_up_to(host.runs, end), Run(" "), *line.runs, *runs_from(host.runs, end)]
                host.text = text_of(host.runs)
                typed.add(id(line))
    return [line for line in drawn if id(line) not in typed]


def _with_initials_joined(drawn: list[Line]) -> list[Line]:
    """A dropped capital stands beside several lines, and starts the first of them."""
    joined: list[Line] = []
    for line in drawn:
        initial = joined[-1] if joined else line
        is_large = len(initial.text) == 1 and initial.text.isupper() and initial.em > _INITIAL * line.em
        is_beside = abs(line.left - initial.right) < line.em and 0 < initial.baseline - line.baseline < initial.em
        if is_large and is_beside and not line.cell:
            runs = [*(run._replace(style=line.runs[0].style) for run in initial.runs), *line.runs]
            line = replace(line, text=joined.pop().text + line.text, runs=runs, left=initial.left)
        joined.append(line)
    return joined


def _with_labels_in_place(drawn: list[Line]) -> list[Line]:
    """OCR reads a margin full of clause numbers as a column of its own. Each belongs before the text beside it."""
    labels: dict[int, Line] = {}
    for line, following in pairwise(drawn):
        if not line.cell and not following.level_with(line) and _is_label(line):
            beside = [other for other in drawn if other.level_with(line) and other.left > line.right - line.em]
            text = min(beside, key=lambda other: other.left, default=None)
            if text and text is not line and text.left - line.left < _WIDEST_HANG * line.em and not _is_label(text):
                labels.setdefault(id(text), line)
    moved = set(map(id, labels.values()))
    return [own for line in drawn if id(line) not in moved for own in (labels.get(id(line)), line) if own]


def _insert_drawn_late(drawn: list[Line]) -> list[Line]:
    """Move text that was drawn out of turn, such as a heading in a frame of its own, to where it stands."""
    runs: list[list[Line]] = []
    for line in drawn:
        if runs and line.baseline > runs[-1][-1].baseline - line.em / 2:
            runs[-1].append(line)
        else:
            runs.append([line])
    ordered = runs[0] if runs else []
    for run in runs[1:]:
        places = [_place_of(line, ordered) for line in run] if len(run) < len(ordered) or len(runs) == 2 else [None]
        if None in places:
            at = _place_of_column(run, ordered)
            ordered[at:at] = run
            continue
        for line, place in sorted(zip(run, places, strict=True), key=lambda pair: pair[1] or 0)[::-1]:
            ordered.insert(place or 0, line)
    return ordered


def _place_of_column(run: list[Line], ordered: list[Line]) -> int:
    """A column of prose that is drawn after the one to its right is read before it."""
    right, at = max(line.right for line in run), len(ordered)
    while at and ordered[at - 1].left > right:
        at -= 1
    beside = [line for line in ordered[at:] if run[0].baseline - line.em < line.baseline < run[-1].baseline + line.em]
    return at if _is_prose(run) and _is_prose(beside) else len(ordered)


def _place_of(line: Line, ordered: list[Line]) -> int | None:
    """The place of a line that stands in a gap of the text, or in the margin beside the start of a paragraph."""
    above = None
    for at, other in enumerate(ordered):
        if other.level_with(line):
            is_side_heading = line.right < other.left and (line.style.bold or line.em > other.em or _is_label(line))
            return at if is_side_heading else None
        if other.baseline > line.baseline:
            next_to = ordered[at - 1] if at else None
            fits = other.overlaps(line) or line.right < other.left
            return at if fits and (above is next_to) else None
        above = other
    return None


def _rows(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines that follow each other along one baseline."""
    rows: list[list[Line]] = []
    for line in lines:
        row = rows[-1] if rows else []
        if row and line.level_with(row[-1]) and line.left > row[-1].right - line.em:
            row.append(line)
        elif row and line.level_with(row[0]) and line.right < row[0].left + line.em / 2:
            row.insert(0, line)
        else:
            rows.append([line])
    return rows


def _separate_columns(rows: list[list[Line]]) -> list[list[Line]]:
    """Some producers draw columns of prose straight across, a line of each in turn."""
    wide = [row for row in rows if len(row) > 1 and all(line.text.count(" ") >= 3 for line in row)]
    if len(wide) < _SHORTEST_COLUMN:
        return rows
    starts = [round(line.left) for row in wide for line in row[1:]]
    edges = sorted({start for start in starts if starts.count(start) >= _SHORTEST_COLUMN})

    def crosses_an_edge(row: list[Line]) -> bool:
        return any(part.left < edge - 2 < part.right for part in row for edge in edges)

    separated: list[list[Line]] = []
    for spans_gutter, stretch in groupby(rows, crosses_an_edge):
        band = list(stretch)
        columns: list[list[Line]] = [[] for _ in range(len(edges) + 1)]
        for line in (line for row in band for line in row):
            columns[sum(line.left > edge - 2 for edge in edges)].append(line)
        if spans_gutter or not edges or not all(map(_is_prose, columns)):
            separated += band
        else:
            separated += [row for column in columns for row in _rows(column)]
    return separated


def _is_prose(column: list[Line]) -> bool:
    """Whether sentences run on from line to line, as they do not between the rows of a table."""
    run_on = sum(line.text[0].islower() and line.text.count(" ") >= 2 for line in column)
    return run_on >= max(_SHORTEST_COLUMN - 1, _RUNS_ON * len(column))


def _is_label(line: Line) -> bool:
    number = parse_number(line.text)
    return line.text in BULLETS or bool(LABEL.fullmatch(line.text) or (number and number.end == len(line.text)))


def _is_stretched(row: list[Line]) -> bool:
    """Justifying a narrow column spreads its words with equal gaps; cells of unequal width leave unequal ones."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    widths = [line.right - line.left for line in row[:-1]]
    if len(gaps) < 2 or max(widths) - min(widths) < 2:
        return False
    has_phrases = any(" " in line.text for line in row)
    return max(gaps) - min(gaps) < _SAME_GAP and (len(gaps) > 2 or not has_phrases)


def _merge(row: list[Line]) -> Line:
    first = row[0]
    if len(row) == 1:
        return first
    main = max(row, key=lambda line: len(line.text))
    hangs = len(row) == 2 or row[1].left - first.left < _WIDEST_HANG * first.em  # or else it is a cell
    opens_with_label = hangs and (_is_label(first) or first.text in ("-", "–", "*", "·"))
    is_stretched = _is_stretched(row[1:] if opens_with_label else row)
    joints = []
    for before, line in pairwise(row):
        gap = (line.left - before.right) / main.em
        if before is first and opens_with_label:
            joints.append(" ")
        elif gap > _CELL_GAP and not is_stretched and not line.cell:
            joints.append("\t")
        else:
            joints.append(" " if gap > _WORD_GAP else "")
    for line in row:
        if is_figure(line.text) and is_raised(line.em, line.baseline, main.em, main.baseline):
            line.text, line.runs = raised(line.text), [run._replace(text=raised(run.text)) for run in line.runs]
    merged = join_fragments(row, joints)
    is_set_off = row[1].left - first.right > _HANGING_GAP * first.em
    merged.hanging = opens_with_label and first.text not in BULLETS and is_set_off
    return merged
