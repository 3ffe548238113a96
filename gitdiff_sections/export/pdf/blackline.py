"""A one-column redline, for versions that are not both PDFs."""

from collections.abc import Sequence

from gitdiff_sections.export.pdf.marks import Mark
from gitdiff_sections.export.pdf.typesetting import marked
from gitdiff_sections.model import Comparison
from gitdiff_sections.render.blackline import Fate, Paragraph, Stroke, Table, blackline, outside_the_sections

_WIDEST = 6  # columns that fit on a page


def blackline_html(comparison: Comparison) -> str:
    """Where a change starts, the id is "change" and its place in `Comparison.changes`."""
    blocks = (*blackline(comparison), *outside_the_sections(comparison))
    return "".join(_paragraph(block) if isinstance(block, Paragraph) else _table(block) for block in blocks)


def _id(block: Paragraph | Table) -> str:
    return "" if block.change is None else f' id="change{block.change}"'


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.level:
        return f"<h2{_id(paragraph)}>{_text(paragraph.strokes)}</h2>"
    if paragraph.is_bullet:
        return f'<p class="bullet"{_id(paragraph)}>• {_text(paragraph.strokes)}</p>'
    kind = "note" if paragraph.is_note else "text"
    return f'<p class="{kind}"{_id(paragraph)}>{_text(paragraph.strokes)}</p>'


def _table(table: Table) -> str:
    """A wide one is set in several parts, each with the first column."""
    width = len(table.rows[0].cells)
    starts = range(1, max(2, width), _WIDEST - 1)
    parts = (
        Table([row._replace(cells=[row.cells[0], *row.cells[at : at + _WIDEST - 1]]) for row in table.rows])
        for at in starts
    )
    return f"<div{_id(table)}>{''.join(map(_grid, parts))}</div>"


def _grid(table: Table) -> str:
    rows = ""
    widths = [f' style="width: {share:.0%}"' for share in table.shares]
    for row in table.rows:
        tag = "th" if row.is_header else "td"
        cells = (f"<{tag}{width}>{_text(cell)}</{tag}>" for cell, width in zip(row.cells, widths, strict=True))
        rows += f"<tr>{''.join(cells)}</tr>"
        widths = [""] * len(widths)  # the first row sets them for all
    return f"<table>{rows}</table>"


def _text(strokes: Sequence[Stroke]) -> str:
    return "".join(_styled(marked(stroke.text, _mark(stroke)), stroke) for stroke in strokes)


def _mark(stroke: Stroke) -> Mark | None:
    """In one column, the place that a passage left must be told from the place that it reached."""
    if stroke.fate is Fate.SAME:
        return None
    if stroke.fate is Fate.DELETED:
        return Mark.LEFT if stroke.move or stroke.is_number else Mark.DELETED
    if stroke.move:
        return Mark.MOVED
    return Mark.RENUMBERED if stroke.is_number else Mark.INSERTED


def _styled(html: str, stroke: Stroke) -> str:
    html = f"<b>{html}</b>" if stroke.bold else html
    return f"<i>{html}</i>" if stroke.italic else html
