"""The views of a template against its copies."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from gitdiff_sections.model.matrix import Copy, Departure, Matrix, Row, Variant
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.html import page, phrases_html
from gitdiff_sections.render.phrases import Phrase, Role, marked_text
from gitdiff_sections.render.safe import html_text
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.spreadsheet import csv_of
from gitdiff_sections.text.wording import counted, opening

_NAME, _CELL = 32, 3  # columns of a clause's name in the grid, and of a document
_MOST_LINES, _MOST_PATHS = 6, 8  # of a variant


def _lettered(row: Row) -> Iterator[tuple[str, Variant]]:
    letters = ("".join(own) for length in count(1) for own in product(ascii_uppercase, repeat=length))
    return zip(letters, row.variants, strict=False)


def _letters(row: Row) -> dict[str, str]:
    return {path: letter for letter, variant in _lettered(row) for path in variant.paths}


def _lines(departure: Departure) -> list[list[Phrase]]:
    return [[Phrase(Role(role), text) for role, text in line] for line in departure.lines]


def _verdict(matrix: Matrix) -> str:
    departing, unread = (
        sum(map(bool, own)) for own in zip(*((copy.departures, copy.error) for copy in matrix.copies), strict=True)
    )
    documents = counted(len(matrix.copies), "document")
    verdict = f"{departing:,} of {documents} {'departs' if departing == 1 else 'depart'} from {matrix.template}"
    return verdict + (f"; {unread:,} cannot be read in full" if unread else "")


def _state(copy: Copy) -> str:
    departs = f"departs in {counted(len(copy.departures), 'clause')}" if copy.departures else ""
    return "; ".join(filter(None, (copy.error and f"cannot be read: {copy.error}", departs))) or "as the template"


def render_matrix(matrix: Matrix, terminal: Terminal, full: bool) -> str:
    screen, rows = Screen(terminal), matrix.rows
    screen.write(styled(_verdict(matrix), "bold"))
    screen.blank()
    width = len(str(len(matrix.copies)))
    for number, copy in enumerate(matrix.copies, 1):
        colour = "red" if copy.error else "yellow" if copy.departures else "green"
        screen.write_labelled(
            styled(f"{number:>{width}}  ", "dim"), styled(copy.path), styled(f"   {_state(copy)}", colour)
        )
        for remark in (" · ".join(f"{name}: {value}" for name, value in copy.fields.items()), *copy.notes):
            if remark:
                screen.write(styled(remark, "dim"), indent=width + 4, hang=2)
    if rows and _NAME + _CELL * len(matrix.copies) <= screen.width:
        _write_grid(screen, matrix, rows)
    for row in rows:
        screen.blank()
        screen.write(styled(row.heading, "bold"))
        for letter, variant in _lettered(row):
            _write_variant(screen, letter, variant, full)
    return str(screen)


def _write_grid(screen: Screen, matrix: Matrix, rows: list[Row]) -> None:
    screen.blank()
    numbers = "".join(f"{number:>{_CELL}}" for number in range(1, len(matrix.copies) + 1))
    screen.write_unwrapped(styled(numbers, "dim"), indent=_NAME)
    for row in rows:
        name, letters = styled(row.heading), _letters(row)
        name.truncate(_NAME, overflow="ellipsis", pad=True)
        cells = "".join(f"{letters.get(copy.path, '?' if copy.error else '·'):>{_CELL}}" for copy in matrix.copies)
        screen.write_unwrapped(name + styled(cells, "yellow"))


def _write_variant(screen: Screen, letter: str, variant: Variant, full: bool) -> None:
    departure, paths = variant
    more = f" and {len(paths) - _MOST_PATHS:,} more" if len(paths) > _MOST_PATHS and not full else ""
    facts = " · ".join(
        [f"{departure.what} in {', '.join(paths[:_MOST_PATHS] if more else paths)}{more}", *departure.highlights]
    )
    screen.write_labelled(styled(f"{letter}  ", "bold yellow"), styled(facts, "dim"), indent=2)
    lines = _lines(departure)
    for line in lines if full else lines[:_MOST_LINES]:
        screen.write(screen.redline(line), indent=5, hang=2)
    if len(lines) > _MOST_LINES and not full:
        screen.write(styled(f"({counted(len(lines) - _MOST_LINES, 'more line')}; --full shows them)", "dim"), indent=5)


def matrix_csv(matrix: Matrix) -> str:
    """A column for each document. A cell has the letter of its variant and its redline, or is empty."""
    copies = matrix.copies
    table = [["clause", *(copy.path for copy in copies)], ["(state)", *map(_state, copies)]]
    for row in matrix.rows:
        cells = {
            path: f"{letter}: {own.departure.what}: {' / '.join(map(marked_text, _lines(own.departure)))}"
            for letter, own in _lettered(row)
            for path in own.paths
        }
        table.append([row.heading, *(cells.get(copy.path, "") for copy in copies)])
    for name in dict.fromkeys(name for copy in copies for name in copy.fields):
        table.append([f"field: {name}", *(copy.fields.get(name, "") for copy in copies)])
    return csv_of(table)


def matrix_html(matrix: Matrix) -> str:
    rows, copies = matrix.rows, matrix.copies
    numbers = "".join(f'<th title="{html_text(copy.path)}">{number}</th>' for number, copy in enumerate(copies, 1))
    grid = contents = sections = ""
    for at, row in enumerate(rows):
        heading, letters = html_text(row.heading), _letters(row)
        links = (
            f'<a href="#c{at}-{own}">{own}</a>' if (own := letters.get(copy.path)) else "?" if copy.error else "·"
            for copy in copies
        )
        grid += (
            f"<tr><th>{html_text(opening(row.heading, 60))}</th>{''.join(f'<td>{link}</td>' for link in links)}</tr>\n"
        )
        contents += f'<li class="changed"><a href="#c{at}">{heading}</a></li>'
        variants = "".join(_variant_html(variant, letter, f"c{at}-{letter}") for letter, variant in _lettered(row))
        sections += f'<section id="c{at}" class="changed change both"><h2>{heading}</h2>{variants}</section>\n'
    documents = "".join(_copy_html(number, copy) for number, copy in enumerate(copies, 1))
    table = (
        f'<h3>Clauses by documents</h3><div class="matrix"><table><tr><th></th>{numbers}</tr>{grid}</table></div>'
        if rows
        else ""
    )
    table += f'<h3>Documents</h3><table class="overview">{documents}</table>'
    main = f'<article id="top"><h1>{html_text(_verdict(matrix))}</h1>{table}{sections}</article>'
    return page(matrix.template, f"<ol>{contents}</ol>", main)


def _copy_html(number: int, copy: Copy) -> str:
    remarks = "<br>".join(map(html_text, (*(f"{name}: {value}" for name, value in copy.fields.items()), *copy.notes)))
    cells = "".join(
        f"<td>{cell}</td>"
        for cell in (number, html_text(copy.path), html_text(_state(copy)), f"<small>{remarks}</small>")
    )
    return f"<tr{' class=alarm' if copy.error else ''}>{cells}</tr>\n"


def _variant_html(variant: Variant, letter: str, anchor: str) -> str:
    departure, paths = variant
    marks = "".join(f" <mark>{html_text(text)}</mark>" for text in departure.highlights)
    facts = f'<p class="facts"><b>{letter}</b> {departure.what} in {html_text(", ".join(paths))}{marks}</p>'
    lines = "".join(f'<p dir="auto">{phrases_html(line)}</p>' for line in _lines(departure))
    return f'<div id="{anchor}" class="edited">{facts}<div class="variant">{lines}</div></div>'
