"""CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from gitdiff_sections.render.safe import one_line

_NOT_TEXT = re.compile(r"[=+\-@＝＋－＠]|[\d\s.,:/%()eE-]+$")


def csv_of(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_cell(cell) for cell in row] for row in rows)
    return text.getvalue()


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula, or from making 4.1 of clause 4.10."""
    text = one_line(" ".join(text.split()))
    text = re.sub(r";(?=[=+\-@])", "; ", text)  # in much of Europe, a semicolon starts a new cell
    return f"'{text}" if _NOT_TEXT.match(text) else text
