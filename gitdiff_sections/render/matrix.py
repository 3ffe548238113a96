"""The views of a template against its copies."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gitdiff_sections.model.matrix import Copy, Matrix, Variant, Variants
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.phrases import marked_text
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.spreadsheet import csv_of
from gitdiff_sections.render.templating import fill
from gitdiff_sections.text.wording import counted

_NAME_WIDTH, _CELL_WIDTH = 32, 3  # columns of the terminal, for a clause and for a document
_MOST_LINES, _MOST_PATHS = 6, 8  # of a variant
_LABEL = 24  # characters at the head of a column


def _empty_cell(copy: Copy) -> str:
    return "?" if copy.error else "·"


def _verdict(matrix: Matrix) -> str:
    departing = [copy for copy in matrix.copies if copy.departures]
    unread = [copy for copy in matrix.copies if copy.error]
    verb = "departs" if 1 in (len(departing), len(matrix.copies)) else "depart"
    verdict = f"{len(departing):,} of {counted(len(matrix.copies), 'document')} {verb} from {matrix.template}"
    return f"{verdict}; {len(unread):,} cannot be read in full" if unread else verdict


def _state(copy: Copy) -> str:
    states = []
    if copy.error:
        states.append(f"cannot be read: {copy.error}")
    if copy.departures:
        states.append(f"departs in {counted(len(copy.departures), 'clause')}")
    return "; ".join(states) or "as the template"


def render_matrix(matrix: Matrix, terminal: Terminal, full: bool) -> str:
    screen, rows = Screen(terminal), matrix.rows
    screen.write(styled(_verdict(matrix), "bold"))
    screen.blank()
    digits = len(str(len(matrix.copies)))
    for number, copy in enumerate(matrix.copies, 1):
        _write_copy(screen, f"{number:>{digits}}  ", copy)
    if rows and _NAME_WIDTH + _CELL_WIDTH * len(matrix.copies) <= screen.width:
        _write_grid(screen, matrix.copies, rows)
    for row in rows:
        screen.blank()
        screen.write(styled(row.heading, "bold"))
        for variant in row.variants:
            _write_variant(screen, variant, full)
    return str(screen)


def _write_copy(screen: Screen, label: str, copy: Copy) -> None:
    colour = "yellow" if copy.departures else "green"
    state = styled(f"   {_state(copy)}", "red" if copy.error else colour)
    screen.write_labelled(styled(label, "dim"), styled(copy.path), state)
    fields = " · ".join(f"{name}: {value}" for name, value in copy.fields.items())
    for remark in filter(None, (fields, *copy.notes)):
        screen.write(styled(remark, "dim"), indent=len(label) + 2, hang=2)


def _write_grid(screen: Screen, copies: Sequence[Copy], rows: Sequence[Variants]) -> None:
    screen.blank()
    numbers = "".join(str(number).rjust(_CELL_WIDTH) for number in range(1, len(copies) + 1))
    screen.write_unwrapped(styled(numbers, "dim"), indent=_NAME_WIDTH)
    for row in rows:
        name, letters = styled(row.heading), row.letters
        name.truncate(_NAME_WIDTH, overflow="ellipsis", pad=True)
        cells = "".join(letters.get(copy.path, _empty_cell(copy)).rjust(_CELL_WIDTH) for copy in copies)
        screen.write_unwrapped(name + styled(cells, "yellow"))


def _write_variant(screen: Screen, variant: Variant, full: bool) -> None:
    letter, departure, paths = variant
    where = ", ".join(paths)
    if len(paths) > _MOST_PATHS and not full:
        where = f"{', '.join(paths[:_MOST_PATHS])} and {len(paths) - _MOST_PATHS:,} more"
    facts = " · ".join([f"{departure.what} in {where}", *departure.highlights])
    screen.write_labelled(styled(f"{letter}  ", "bold yellow"), styled(facts, "dim"), indent=2)
    lines = departure.lines
    shown = lines if full else lines[:_MOST_LINES]
    for line in shown:
        screen.write(screen.redline(line), indent=5, hang=2)
    if hidden := len(lines) - len(shown):
        screen.write(styled(f"({counted(hidden, 'more line')}; --full shows them)", "dim"), indent=5)


def matrix_csv(matrix: Matrix) -> str:
    """A column for each document. A cell has the letter of its variant and its redline, or is empty."""
    copies = matrix.copies
    table = [["clause", *(copy.path for copy in copies)], ["(state)", *map(_state, copies)]]
    for row in matrix.rows:
        cells: dict[str, str] = {}
        for letter, departure, paths in row.variants:
            redline = " / ".join(map(marked_text, departure.lines))
            cells |= dict.fromkeys(paths, f"{letter}: {departure.what}: {redline}")
        table.append([row.heading, *(cells.get(copy.path, "") for copy in copies)])
    for name in matrix.field_names:
        table.append([f"field: {name}", *(copy.fields.get(name, "") for copy in copies)])
    if any(copy.notes for copy in copies):
        table.append(["(notes)", *(" ".join(copy.notes) for copy in copies)])
    return csv_of(table)


def matrix_html(matrix: Matrix) -> str:
    paths = [copy.path for copy in matrix.copies]
    labels = {path: f"{at} {name}" for at, (path, name) in enumerate(zip(paths, _short_names(paths), strict=True), 1)}
    words = {"labels": labels, "verdict": _verdict(matrix), "state": _state, "empty_cell": _empty_cell}
    return fill("matrix.html", title=matrix.template, matrix=matrix, rows=matrix.rows, **words)


def _short_names(paths: Sequence[str]) -> list[str]:
    """Without the folders that all share. If that is too long, without the words that all start or end with."""
    folders = _shared_start([path.split("/")[:-1] for path in paths])
    names = [path.split("/", folders)[-1] for path in paths]
    if len(names) > 1 and max(map(len, names)) > _LABEL:
        words = [re.findall(r"[^\W_]+|.", name, re.DOTALL) for name in names]
        start, end = _shared_start(words), _shared_start([own[::-1] for own in words])
        names = ["".join(own[start : len(own) - end]) or name for own, name in zip(words, names, strict=True)]
    half = _LABEL // 2
    return [name if len(name) <= _LABEL else f"{name[:half]}…{name[1 - half :]}" for name in names]


def _shared_start(sequences: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*sequences, strict=False))))
