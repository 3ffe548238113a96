"""The issues list as a workbook that opens ready to read, filter and print."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from gitdiff_sections.export.excel.fitting import FONT, Piece, height_of, pieces_of
from gitdiff_sections.export.excel.reading import text_by_column
from gitdiff_sections.export.readback import require_fit_to_send
from gitdiff_sections.model import Cause, Op
from gitdiff_sections.model.outward import Outward
from gitdiff_sections.model.redline import Line, Phrase
from gitdiff_sections.render.issues import Column, Issue
from gitdiff_sections.render.safe import xml_text
from gitdiff_sections.text.wording import opening

_WIDTHS = {  # pixels
    Column.NUMBER: 52,
    Column.DOCUMENT: 130,
    Column.CLAUSE: 160,
    Column.CHANGE: 90,
    Column.REDLINE: 540,
    Column.OURS: 380,
    Column.THEIRS: 380,
    Column.HIGHLIGHTS: 150,
    Column.DETAILS: 110,
    Column.AUTHORS: 120,
    Column.FINDINGS: 190,
    Column.DECISION: 90,
    Column.RESPONSE: 220,
}
_TO_FILL_IN = (Column.DECISION, Column.RESPONSE)
_WORDING = (Column.REDLINE, Column.OURS, Column.THEIRS)
_DECISIONS = ["Accept", "Reject", "Counter", "Discuss"]
_RED, _BLUE, _GREEN, _GREY, _BLACK = "#C00000", "#0033CC", "#006B26", "#666666", "#000000"
_CELL = {"text_wrap": True, "valign": "top", "left": 1, "right": 1, "bottom": 4, "border_color": "#BFBFBF"}
_LONGEST_TITLE = 100  # characters; Excel takes 255 for a page's header, where each "&" is doubled
# Excel reads "_x000D_" as a control character, and XlsxWriter escapes it wrongly in rich text. Two runs are safe.
_INSIDE_AN_ESCAPE = re.compile(r"(?<=_)(?=x[0-9A-Fa-f]{4}_)")


class _Look(NamedTuple):
    """The fields are XlsxWriter's."""

    font_color: str = _BLACK
    font_strikeout: bool = False
    underline: bool = False
    bold: bool = False
    italic: bool = False


def issues_workbook(issues: Iterable[Issue], title: str, outwards: Sequence[Outward]) -> bytes:
    file, rows = io.BytesIO(), list(issues)
    filled = {column for issue in rows for column, lines in issue.items() if lines}
    columns = [column for column in Column if column in {*filled, Column.NUMBER, Column.HIGHLIGHTS, *_TO_FILL_IN}]
    with Workbook(file, {"in_memory": True, "default_format_properties": FONT}) as book:
        sheet = _Sheet(book, columns)
        for number, issue in enumerate(rows, 1):
            sheet.add(number, issue)
        sheet.finish(xml_text(opening(title, _LONGEST_TITLE)))
    require_fit_to_send(text_by_column(file.getvalue()), outwards, has_all_edits=True)
    return file.getvalue()


class _Sheet:
    def __init__(self, book: Workbook, columns: Sequence[Column]) -> None:
        self._sheet, self._columns, self._last_row = book.add_worksheet("Issues"), columns, 0
        self._format = cache(lambda **properties: book.add_format(properties))
        heading = self._format(**_CELL, bold=True, font_color="#FFFFFF", bg_color="#1F3864")
        for at, column in enumerate(columns):
            self._sheet.set_column_pixels(at, at, _WIDTHS[column])
            self._sheet.write_string(0, at, column.value, heading)
        self._sheet.set_row(0, height_of(1))

    def add(self, number: int, issue: Issue) -> None:
        """What is too long for a row goes on below. The short cells are repeated there, for filtering and sorting."""
        cells = {column: pieces_of(issue.get(column, []), _WIDTHS[column]) for column in self._columns}
        for turn, pieces in enumerate(zip_longest(*cells.values())):
            self._last_row += 1
            lines = 1
            for at, (column, piece) in enumerate(zip(cells, pieces, strict=True)):
                is_repeated = turn > 0 and len(cells[column]) == 1 and column not in _WORDING
                shown = cells[column][0] if is_repeated else piece or Piece([], 0)
                lines = max(lines, shown.lines)
                self._write(at, list(_runs(shown.phrases, is_repeated)), self._frame(column, is_first=not turn))
            look = {"align": "left", "num_format": "0", "font_color": _GREY if turn else _BLACK}
            self._sheet.write_number(self._last_row, 0, number, self._format(**_CELL, top=int(not turn), **look))
            self._sheet.set_row(self._last_row, height_of(lines))

    def _frame(self, column: Column, is_first: bool) -> dict[str, Any]:
        return _CELL | {"top": int(is_first)} | ({"bg_color": "#FFFBE6"} if column in _TO_FILL_IN else {})

    def _write(self, column: int, runs: Sequence[tuple[_Look, str]], frame: dict[str, Any]) -> None:
        """Always as a string, so that nothing becomes a formula, a number, a date or a link."""
        place = self._last_row, column
        if not runs:
            self._sheet.write_blank(*place, None, self._format(**frame))
        elif len(runs) == 1:
            look, text = runs[0]
            self._sheet.write_string(*place, text, self._format(**frame, **look._asdict(), quote_prefix=True))
        else:
            parts = (part for look, text in runs for part in (self._format(**look._asdict()), text))
            self._sheet.write_rich_string(*place, *parts, self._format(**frame, quote_prefix=True))

    def finish(self, title: str) -> None:
        sheet, decision = self._sheet, self._columns.index(Column.DECISION)
        sheet.freeze_panes(1, self._columns.index(Column.CLAUSE) + 1 if Column.CLAUSE in self._columns else 0)
        sheet.autofilter(0, 0, self._last_row, len(self._columns) - 1)
        choices = {"validate": "list", "source": _DECISIONS, "show_error": False}
        sheet.data_validation(1, decision, self._last_row, decision, choices)
        sheet.ignore_errors({"number_stored_as_text": "A:Z"})
        sheet.set_landscape()
        sheet.set_margins(left=0.4, right=0.4, top=0.7, bottom=0.7)
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        sheet.set_header(f"&L&B{title.replace('&', '&&')}")
        sheet.set_footer("&R&P / &N")


def _runs(phrases: Line, is_repeated: bool) -> Iterator[tuple[_Look, str]]:
    for look, same in groupby(phrases, lambda phrase: _Look(_GREY) if is_repeated else _look_of(phrase)):
        yield from ((look, text) for text in _INSIDE_AN_ESCAPE.split("".join(own.text for own in same)) if text)


def _look_of(phrase: Phrase) -> _Look:
    if phrase.op is None:
        return _Look(_GREY, italic=True)
    colours = {Cause.MOVED: _GREEN, Cause.RENUMBERED: _GREY, None: _RED if phrase.op is Op.DELETE else _BLUE}
    colour = _BLACK if phrase.op is Op.EQUAL else colours[phrase.cause]
    return _Look(colour, phrase.op is Op.DELETE, phrase.op is Op.INSERT, phrase.bold, phrase.italic)
