"""The views of a template against its copies."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase

from gitdiff_sections.model.matrix import Copy, Departure, Matrix, Row, Variant
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.html import page, paragraphs, phrases_html
from gitdiff_sections.render.phrases import Line, Phrase, Role, marked_text
from gitdiff_sections.render.safe import html_text
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.spreadsheet import csv_of
from gitdiff_sections.text.wording import counted, opening

_NAME_WIDTH, _CELL_WIDTH = 32, 3  # columns of the terminal, for a clause and for a document
_LONGEST_HEADING = 60  # characters, in the grid of the HTML page
_MOST_LINES, _MOST_PATHS = 6, 8  # of a variant
_LEGEND = "Documents with the same letter in a row depart in the same way. A dot is as the template."


def _lettered(row: Row) -> Iterator[tuple[str, Variant]]:
    """A to Z, and then AA, AB and so on."""
    letters = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    return zip(letters, row.variants, strict=False)


def _letters_by_path(row: Row) -> dict[str, str]:
    return {path: letter for letter, variant in _lettered(row) for path in variant.paths}


def _empty_cell(copy: Copy) -> str:
    return "?" if copy.error else "·"


def _lines(departure: Departure) -> list[Line]:
    return [[Phrase(Role(role), text) for role, text in line] for line in departure.lines]


def _field_names(copies: Sequence[Copy]) -> list[str]:
    return list(dict.fromkeys(name for copy in copies for name in copy.fields))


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
        for letter, variant in _lettered(row):
            _write_variant(screen, letter, variant, full)
    return str(screen)


def _write_copy(screen: Screen, label: str, copy: Copy) -> None:
    colour = "yellow" if copy.departures else "green"
    state = styled(f"   {_state(copy)}", "red" if copy.error else colour)
    screen.write_labelled(styled(label, "dim"), styled(copy.path), state)
    fields = " · ".join(f"{name}: {value}" for name, value in copy.fields.items())
    for remark in filter(None, (fields, *copy.notes)):
        screen.write(styled(remark, "dim"), indent=len(label) + 2, hang=2)


def _write_grid(screen: Screen, copies: Sequence[Copy], rows: Sequence[Row]) -> None:
    screen.blank()
    numbers = "".join(str(number).rjust(_CELL_WIDTH) for number in range(1, len(copies) + 1))
    screen.write_unwrapped(styled(numbers, "dim"), indent=_NAME_WIDTH)
    for row in rows:
        name, letters = styled(row.heading), _letters_by_path(row)
        name.truncate(_NAME_WIDTH, overflow="ellipsis", pad=True)
        cells = "".join(letters.get(copy.path, _empty_cell(copy)).rjust(_CELL_WIDTH) for copy in copies)
        screen.write_unwrapped(name + styled(cells, "yellow"))


def _write_variant(screen: Screen, letter: str, variant: Variant, full: bool) -> None:
    departure, paths = variant
    where = ", ".join(paths)
    if len(paths) > _MOST_PATHS and not full:
        where = f"{', '.join(paths[:_MOST_PATHS])} and {len(paths) - _MOST_PATHS:,} more"
    facts = " · ".join([f"{departure.what} in {where}", *departure.highlights])
    screen.write_labelled(styled(f"{letter}  ", "bold yellow"), styled(facts, "dim"), indent=2)
    lines = _lines(departure)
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
        for letter, (departure, paths) in _lettered(row):
            redline = " / ".join(map(marked_text, _lines(departure)))
            cells |= dict.fromkeys(paths, f"{letter}: {departure.what}: {redline}")
        table.append([row.heading, *(cells.get(copy.path, "") for copy in copies)])
    for name in _field_names(copies):
        table.append([f"field: {name}", *(copy.fields.get(name, "") for copy in copies)])
    if any(copy.notes for copy in copies):
        table.append(["(notes)", *(" ".join(copy.notes) for copy in copies)])
    return csv_of(table)


def matrix_html(matrix: Matrix) -> str:
    rows, copies = matrix.rows, matrix.copies
    contents = sections = ""
    for at, row in enumerate(rows):
        heading = html_text(row.heading)
        contents += f'<li class="changed"><a href="#c{at}">{heading}</a></li>'
        variants = "".join(_variant_html(variant, letter, f"c{at}-{letter}") for letter, variant in _lettered(row))
        sections += f'<section id="c{at}" class="changed change both"><h2>{heading}</h2>{variants}</section>\n'
    documents = "".join(_copy_html(number, copy) for number, copy in enumerate(copies, 1))
    parts = [
        f"<h1>{html_text(_verdict(matrix))}</h1>",
        _grid_html(copies, rows) if rows else "",
        f'<h3>Documents</h3><table class="overview copies">{documents}</table>',
        sections,
        _fields_html(copies),
    ]
    return page(matrix.template, f"<ol>{contents}</ol>", f'<article id="top">{"".join(parts)}</article>')


def _grid_html(copies: Sequence[Copy], rows: Sequence[Row]) -> str:
    numbers = "".join(f'<th title="{html_text(copy.path)}">{number}</th>' for number, copy in enumerate(copies, 1))
    grid = f"<tr><th></th>{numbers}</tr>"
    for at, row in enumerate(rows):
        links = {path: f'<a href="#c{at}-{letter}">{letter}</a>' for path, letter in _letters_by_path(row).items()}
        cells = "".join(f"<td>{links.get(copy.path, _empty_cell(copy))}</td>" for copy in copies)
        grid += f"<tr><th>{html_text(opening(row.heading, _LONGEST_HEADING))}</th>{cells}</tr>\n"
    return f'<h3>Clauses by documents</h3><div class="matrix"><table>{grid}</table></div>{paragraphs([_LEGEND])}'


def _copy_html(number: int, copy: Copy) -> str:
    notes = "".join(f"<br><small>{html_text(note)}</small>" for note in copy.notes)
    cells = f"<td>{number}</td><td>{html_text(copy.path)}</td><td>{html_text(_state(copy))}{notes}</td>"
    return f"<tr{' class=alarm' if copy.error else ''}>{cells}</tr>\n"


def _fields_html(copies: Sequence[Copy]) -> str:
    rows = ""
    for name in _field_names(copies):
        values = "".join(f"<td>{html_text(copy.fields.get(name, ''))}</td>" for copy in copies)
        rows += f"<tr><th>{html_text(name)}</th>{values}</tr>\n"
    if not rows:
        return ""
    paths = "".join(f"<th>{html_text(copy.path)}</th>" for copy in copies)
    return f'<h3>Filled blanks</h3><div class="matrix fields"><table><tr><th></th>{paths}</tr>{rows}</table></div>'


def _variant_html(variant: Variant, letter: str, anchor: str) -> str:
    departure, paths = variant
    marks = "".join(f" <mark>{html_text(text)}</mark>" for text in departure.highlights)
    facts = f'<p class="facts"><b>{letter}</b> {departure.what} in {html_text(", ".join(paths))}{marks}</p>'
    lines = "".join(f'<p dir="auto">{phrases_html(line)}</p>' for line in _lines(departure))
    return f'<div id="{anchor}" class="edited">{facts}<div class="variant">{lines}</div></div>'
