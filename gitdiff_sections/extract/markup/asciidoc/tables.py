"""The tables of AsciiDoc."""

import re
from collections.abc import Sequence

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.markup.rules import Rule
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.model import Cell

_SPECIFIER = r"(?:(?<!\S)(?:(\d{1,3})?(?:\.(\d{1,3}))?\+)?[<^>]?(?:\.[<^>])?[adehlms]?)?"


def read_table(reader: Scanner, text: Span, in_cell: Sequence[Rule], separator: str, options: str) -> None:
    """Cells fill the rows one after another, however they are spread over the lines."""
    if separator == "|":
        marks = [own for own in re.finditer(rf"(?m)^//.*|{_SPECIFIER}(?<!\\)\|", text.text) if own[0][:2] != "//"]
    else:
        marks = list(re.finditer(rf'(?m)(?:^(?=.)|{separator}(?=(?:[^"\n]*"[^"\n]*")*[^"\n]*$))()()', text.text))
    reader.blocks(text[: marks[0].start()] if marks else text)
    if not marks:
        return
    first_line = text.text.find("\n", marks[0].end())
    columns = _columns(options) or sum(integer(own[1], 1) for own in marks if own.start() < first_line) or 1
    has_header = "noheader" not in options and ("header" in options or text.text[first_line:].startswith("\n\n"))
    around = reader.cell
    reader.start_table()
    table, place, taken = reader.cell.table if reader.cell else 0, 0, set[int]()
    for mark, end in zip(marks, [*(own.start() for own in marks[1:]), len(text.text)], strict=True):
        while place in taken:
            place += 1
        row, column = divmod(place, columns)
        cell = Cell(table, row, column, integer(mark[2], 1) or 1, integer(mark[1], 1) or 1, has_header and not row)
        taken.update(down * columns + across for down in cell.row_span for across in cell.column_span[:columns])
        reader.layout(text.group(mark))
        reader.go_to(cell)
        content = text[mark.end() : end].strip()
        if mark[0].endswith("a|"):
            reader.blocks(content)
        else:
            reader.scan(content, in_cell)
    reader.go_to(around)


def _columns(options: str) -> int:
    given = re.search(r'cols=(?:"([^"]*)"|([^,\]]*))', options)
    specifiers = re.split("[,;]", given[1] or given[2] or "") if given else []
    if len(specifiers) == 1 and specifiers[0].isdecimal():
        return integer(specifiers[0])
    return sum(integer(own.partition("*")[0].strip(), 1) if "*" in own else 1 for own in specifiers)
