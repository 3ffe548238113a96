"""The four ways to write a table in reStructuredText."""

import re
from itertools import groupby, pairwise

from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.span import Span

GRID = r"^(?P<table>[ \t]*\+-[-+]*\+[ \t]*(?:\n[ \t]*[+|].*)+)"
_BORDER = r"[ \t]*=+(?: +=+)+[ \t]*"
SIMPLE = rf"^(?P<table>{_BORDER}\n(?:.*\n){{1,2000}}?{_BORDER})$(?=\n[ \t]*\n|\n?\Z)"
_CSV_CELL = re.compile(r'[ \t]*(?:"((?:[^"]|"")*)"|([^,\n]*))[ \t]*(,|\n|\Z)')


def _cell(at: Span, lines: list[Span]) -> Span:
    return Span.joined(piece for line in lines for piece in (line, at.standing_for("\n"))).dedented()


def read_grid(reader: Scanner, found: Found) -> None:
    rows = []
    lines = [line.strip() for line in found["table"].lines()]
    for is_border, group in groupby(lines, lambda line: bool(re.fullmatch(r"[-+=]+", line.text))):
        band = list(group)
        if is_border:
            reader.layout(Span.joined(band))
            continue
        bars = [[bar.start() for bar in re.finditer(r"\||\+(?=[-=]{2})|(?<=[-=]{2})\+", own.text)] for own in band]
        if len({*map(len, bars)}) > 1:  # a bar is text in some line; otherwise wide characters may shift them all
            bars = [sorted(set(bars[0]).intersection(*bars))] * len(band)
        for line, own in zip(band, bars, strict=True):
            reader.layout(Span.joined(line[at : at + 1] for at in own))
        pieces = (
            [line[left + 1 : right] for left, right in pairwise(own)] for line, own in zip(band, bars, strict=True)
        )
        rows.append([_cell(band[0], list(column)) for column in zip(*pieces, strict=True)])
    reader.table(rows, reader.blocks, has_header="+=" in found["table"].text)


def read_simple(reader: Scanner, found: Found) -> None:
    lines = found["table"].lines()
    starts = [0, *(column.start() for column in re.finditer(r"(?<== ) *+\b|(?<= )=+", lines[0].text.strip()))]
    margin = len(lines[0].text) - len(lines[0].text.lstrip())
    edges = [0, *(margin + start for start in starts[1:]), None]
    rows: list[list[list[Span]]] = []
    for line in lines:
        cells = [line[left:right].strip() for left, right in pairwise(edges)]
        if not line.text.strip("=- \t\n"):
            reader.layout(line)
        elif any(line.text[edge - 1 : edge].strip() for edge in edges[1:-1] if edge):  # it spans the columns
            rows.append([[line.strip()], *([] for _ in cells[1:])])
        elif cells[0] or not rows:
            rows.append([[cell] for cell in cells])
        else:
            for column, cell in zip(rows[-1], cells, strict=True):
                column.append(cell)
    has_header = sum(bool(re.fullmatch(_BORDER, line.text.rstrip())) for line in lines) > 2
    reader.table(([_cell(lines[0], cell) for cell in row] for row in rows), reader.blocks, has_header)


def read_listed(reader: Scanner, kind: str, content: Span, body: Span, options: dict[str, str]) -> None:
    """`list-table` and `csv-table`."""
    if kind == "list-table":
        rows = [_entries(reader, row) for row in _entries(reader, content)]
    else:
        header = re.search(r":header:(.*)", body.text)
        rows = [row for text in (body.group(header, 1) if header else Span(), content) for row in _csv(reader, text)]
    reader.table(rows, reader.blocks, has_header="header" in options or options.get("header-rows", "0") != "0")


def _entries(reader: Scanner, bullets: Span) -> list[Span]:
    for mark in re.finditer(r"(?m)^[-*+](?!\S)", bullets.text):
        reader.layout(bullets.group(mark))
    before, *entries = bullets.split(r"(?m)^[-*+](?!\S)")
    own = [Span.joined([entry.standing_for(" "), entry]).dedented() for entry in entries]
    return [before, *own] if before.strip() else own


def _csv(reader: Scanner, text: Span) -> list[list[Span]]:
    text = text.strip()
    reader.layout(text)
    rows: list[list[Span]] = [[]]
    for cell in _CSV_CELL.finditer(text.text):
        rows[-1].append(text.group(cell, 1 if cell[1] is not None else 2))
        rows += [[]] * (cell[3] != ",")
    return [row for row in rows if any(row)]
