"""The audit trail as a table: a row for each commit and changed clause."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from gitdiff_sections.model import Comparison, FileStatus, Finding, Revision
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.safe import code_span, html_text, table_cell
from gitdiff_sections.render.spreadsheet import csv_of
from gitdiff_sections.text.wording import counted, name_of

NOT_APPROVED = "not approved"
_SHORT_ID = 10


class Row(NamedTuple):
    commit: str
    date: str
    author: str
    path: str
    clause: str
    change: str
    highlights: str
    finding: str
    reason: str


def findings_of(revision: Revision) -> list[Finding]:
    """That a section was added is plain from its row."""
    return [finding for finding in revision.findings if finding.rule != "added" or finding.blocks or finding.accepted]


def _row(revision: Revision) -> Row:
    commit, comparison, change = revision.commit, revision.comparison, revision.change
    findings = findings_of(revision)
    reasons = [revision.reason, NOT_APPROVED if any(finding.blocks for finding in findings) else None]
    return Row(
        commit.id,
        commit.date,
        commit.author,
        comparison.path,
        name_of(change.section) if change else "(the document)",
        ", ".join(summary.particulars(change, with_place=False)) if change else _of_document(comparison),
        "; ".join(ranking.highlights(change, len(change.highlights))) if change else "",
        "; ".join(f"{finding.rule}: {finding.message}" for finding in findings),
        "; ".join(filter(None, reasons)),
    )


def _of_document(comparison: Comparison) -> str:
    facts = ["cannot be read"] if comparison.status is FileStatus.UNREADABLE else []
    if comparison.old and comparison.new and comparison.old_path != comparison.new_path:
        facts.append(f"follows {comparison.old_path}")
    kinds = dict.fromkeys(str(edit.set_aside).replace("-", " ") for edit in comparison.set_aside_edits if edit.rewords)
    return ", ".join([*facts, *(f"{kind} changed" for kind in kinds)])


def _summary(rows: list[Row]) -> str:
    commits, open_rows = len({row.commit for row in rows}), sum(row.reason.endswith(NOT_APPROVED) for row in rows)
    return f"{counted(len(rows), 'change')} in {counted(commits, 'commit')}; {open_rows or 'none'} {NOT_APPROVED}."


def _for_people(row: Row) -> Row:
    return row._replace(commit=row.commit[:_SHORT_ID], date=row.date[:10])


def trail_csv(revisions: Iterable[Revision]) -> str:
    return csv_of([Row._fields, *map(_row, revisions)])


def trail_markdown(revisions: Iterable[Revision], title: str) -> str:
    rows = list(map(_row, revisions))
    lines = [[name.capitalize() for name in Row._fields], ["---"] * len(Row._fields)]
    for row in map(_for_people, rows):
        cells = [table_cell(code_span(text)) if text else "" for text in row]
        lines.append([*cells[:-1], f"**{NOT_APPROVED}**" if row.reason == NOT_APPROVED else cells[-1]])
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    return f"## Audit trail: {code_span(title)}\n\n{_summary(rows)}\n\n{table if rows else ''}"


def trail_html(revisions: Iterable[Revision], title: str) -> str:
    subjects: dict[str, str] = {}
    rows = []
    for revision in revisions:
        subjects[revision.commit.id] = revision.commit.subject
        rows.append(_row(revision))
    body = "".join(
        _html_commit(list(group), subjects[commit]) for commit, group in groupby(rows, lambda row: row.commit)
    )
    head = "".join(f'<th scope="col">{name}</th>' for name in ("Document", *map(str.capitalize, Row._fields[4:])))
    style = Path(__file__).with_name("trail.css").read_text(encoding="utf-8")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Audit trail: {html_text(title)}</title>
<style>{style}</style>
</head>
<body>
<h1>Audit trail: {html_text(title)}</h1>
<p>{_summary(rows)} Findings are by today’s settings.</p>
<table><thead><tr>{head}</tr></thead>
{body}</table>
</body>
</html>
"""


def _html_commit(rows: list[Row], subject: str) -> str:
    first = _for_people(rows[0])
    facts = f'<code title="{rows[0].commit}">{first.commit}</code> {first.date} · {html_text(first.author)}'
    lines = [f'<tr><th scope="rowgroup" colspan="6">{facts} · <b>{html_text(subject)}</b></th></tr>']
    for row in rows:
        state = "open" if row.reason.endswith(NOT_APPROVED) else "approved" if row.reason else ""
        lines.append(f'<tr class="{state}">{"".join(f"<td>{html_text(text)}</td>" for text in row[3:])}</tr>')
    return "<tbody>" + "\n".join(lines) + "</tbody>\n"
