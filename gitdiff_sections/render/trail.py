"""The audit trail as a table: a row for each commit and changed clause."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple, TypeVar

from gitdiff_sections.model import Change, Commit, Comparison, FileStatus, Finding, Revision, count_words
from gitdiff_sections.model.history import Arrival
from gitdiff_sections.model.redline import Line
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.phrases import marked_text
from gitdiff_sections.render.safe import code_span, table_cell
from gitdiff_sections.render.spreadsheet import csv_of
from gitdiff_sections.render.templating import fill
from gitdiff_sections.text.wording import counted, name_of

NOT_APPROVED, NOT_JUDGED = "not approved", "not judged"
_THE_DOCUMENT = "(the document)"
_COLUMNS = ("commit", "date", "author", "path", "clause", "change", "highlights", "finding", "reason")
_ARRIVAL_COLUMNS: dict[str, Callable[[Arrival], str | None]] = {
    "approval_commit": lambda own: own.commit.id,
    "approval_date": lambda own: own.commit.commit_date,
    "approval_author": lambda own: own.commit.author,
    "approval_committer": lambda own: own.commit.committer,
    "merge_commit": lambda own: own.merge and own.merge.id,
    "merge_date": lambda own: own.merge and own.merge.commit_date,
    "merge_author": lambda own: own.merge and own.merge.author,
}

Shown = TypeVar("Shown")


class Sent(NamedTuple):
    """What may go out of a revision."""

    change: Change | None  # None too if its whole section is private
    findings: Sequence[str]  # only the rule, where the message may quote private matter
    words: Sequence[Line]


class Sending(NamedTuple):
    as_sent: Callable[[Sequence[Revision]], Iterable[Sent]]  # for the revisions of one commit and document
    has_words: bool


class _Entry(NamedTuple):
    commit: Commit
    path: str
    clause: str
    change: str
    highlights: Sequence[str] = ()
    findings: Sequence[str] = ()
    approved_reason: str | None = None
    blocks: bool = False
    is_judged: bool = True
    arrivals: Sequence[Arrival] = ()
    words: Sequence[Line] = ()

    @property
    def reason(self) -> str:
        said = self.approved_reason, NOT_APPROVED if self.blocks else None, None if self.is_judged else NOT_JUDGED
        return "; ".join(filter(None, said))

    @property
    def cells(self) -> list[str]:
        """The columns after those of the commit."""
        return [self.path, self.clause, self.change, "; ".join(self.highlights), "; ".join(self.findings), self.reason]

    @property
    def marked_words(self) -> str:
        return " / ".join(map(marked_text, self.words))


def day_of(date: str) -> str:
    return date.partition("T")[0]


def describe_arrival(arrival: Arrival) -> str:
    """Git names two people where one applied the other's commit, as in a rebase or a squash."""
    commit, merge = arrival
    written = f"written by {commit.author}, " if commit.author != commit.committer else ""
    told = f"{written}committed by {commit.committer} on {day_of(commit.commit_date)} in {commit}"
    if not merge:
        return told
    return f"{told}; merged by {merge.author} on {day_of(merge.commit_date)} in {merge} (“{merge.subject}”)"


def findings_of(revision: Revision) -> list[Finding]:
    """That a section was added is plain from its row."""
    return [finding for finding in revision.findings if finding.rule != "added" or finding.blocks or finding.accepted]


def by_document(revisions: Iterable[Revision], render: Callable[[list[Revision]], Shown]) -> Iterator[Shown]:
    """Render together the revisions that one commit made to one document. A failure stays that document's."""
    for (commit, _), group in groupby(revisions, lambda revision: (revision.commit, id(revision.comparison))):
        own = list(group)
        try:
            yield render(own)
        except Exception as error:
            yield render([Revision(commit, own[0].comparison.failed(error), None)])


def as_new_document(revisions: Sequence[Revision]) -> str | None:
    """A phrase that can stand for all the revisions of one document, if it is new and nothing more is to be said."""
    comparison = revisions[0].comparison
    sections = [revision.change.section for revision in revisions if revision.change]
    is_whole = len(sections) == len(comparison.changes) > 1
    if comparison.old or not is_whole or comparison.notes or any(map(findings_of, revisions)):
        return None
    words = sum(count_words(section.words) for section in sections)
    return f"added, {counted(len(sections), 'section')}, {counted(words, 'word')}"


def _rows(revisions: Iterable[Revision], in_full: bool, sending: Sending) -> list[_Entry]:
    return list(chain.from_iterable(by_document(revisions, lambda own: _document_rows(own, in_full, sending))))


def _document_rows(group: list[Revision], in_full: bool, sending: Sending) -> list[_Entry]:
    commit, comparison = group[0].commit, group[0].comparison
    if not (in_full or sending.has_words) and (addition := as_new_document(group)):
        return [_Entry(commit, comparison.path, _THE_DOCUMENT, addition)]
    rows = list(map(_row, group, sending.as_sent(group)))
    # The history of one clause has no revision of the whole document to carry its notes.
    if comparison.notes and all(revision.change for revision in group):
        rows.append(_Entry(commit, comparison.path, _THE_DOCUMENT, " ".join(comparison.notes)))
    return rows


def _row(revision: Revision, sent: Sent) -> _Entry:
    change = sent.change
    return _Entry(
        revision.commit,
        revision.comparison.path,
        name_of(change.section) if change else _THE_DOCUMENT,
        _of_clause(revision.change, change) if revision.change else _of_document(revision.comparison),
        ranking.highlights(change, len(change.highlights)) if change else (),
        sent.findings,
        revision.reason,
        any(finding.blocks for finding in revision.findings),
        revision.comparison.is_judged,
        revision.arrivals,
        sent.words,
    )


def _of_clause(change: Change, sent: Change | None) -> str:
    facts = summary.particulars(replace(sent, moved_to=change.moved_to), with_place=False) if sent else []
    is_private = not sent or (change.notable and not sent.notable)
    return ", ".join([*facts, *(["a comment, hidden matter or an attachment changed"] if is_private else [])])


def _of_document(comparison: Comparison) -> str:
    facts = ["cannot be read"] if comparison.status is FileStatus.UNREADABLE else []
    if comparison.old and comparison.new:
        verb = "changed"
        if comparison.old_path != comparison.new_path:
            facts.append(f"follows {comparison.old_path}")
    else:
        verb = "added" if comparison.new else "removed"
    kinds = dict.fromkeys(str(edit.set_aside).replace("-", " ") for edit in comparison.set_aside_edits if edit.rewords)
    facts += [f"{kind} {verb}" for kind in kinds]
    return ". ".join(filter(None, (", ".join(facts), " ".join(comparison.notes))))


def _summary(rows: Sequence[_Entry]) -> str:
    changes, commits = counted(len(rows), "change"), counted(len({row.commit for row in rows}), "commit")
    unapproved = sum(row.blocks for row in rows) or "none"
    unguarded = sum(not row.is_judged for row in rows)
    unjudged = f", and {unguarded:,} in unguarded documents {NOT_JUDGED}" if unguarded else ""
    private = " The words are without comments and hidden text." if any(row.words for row in rows) else ""
    return f"{changes} in {commits}; {unapproved} {NOT_APPROVED}{unjudged}. Findings are by today’s settings.{private}"


def trail_csv(revisions: Iterable[Revision], sending: Sending) -> str:
    table = [[*_COLUMNS, *_ARRIVAL_COLUMNS, *(["words"] if sending.has_words else [])]]
    for row in _rows(revisions, True, sending):
        commit, marked = row.commit, [row.marked_words] if sending.has_words else []
        arrivals = ("; ".join(value(own) or "" for own in row.arrivals) for value in _ARRIVAL_COLUMNS.values())
        table.append([commit.id, commit.date, commit.author, *row.cells, *arrivals, *marked])
    return csv_of(table)


def trail_markdown(revisions: Iterable[Revision], title: str, in_full: bool, sending: Sending) -> str:
    rows = _rows(revisions, in_full, sending)
    names = [name.capitalize() for name in (*_COLUMNS, "approval", *(["words"] if sending.has_words else []))]
    lines = [names, ["---"] * len(names), *(_markdown_cells(row)[: len(names)] for row in rows)]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    return f"## Audit trail: {code_span(title)}\n\n{_summary(rows)}\n\n{table if rows else ''}"


def _markdown_cells(row: _Entry) -> list[str]:
    commit, arrivals = row.commit, ". ".join(map(describe_arrival, row.arrivals))
    texts = (str(commit), day_of(commit.date), commit.author, *row.cells, arrivals, row.marked_words)
    cells = [table_cell(code_span(text)) if text else "" for text in texts]
    if row.blocks and not row.approved_reason:
        cells[_COLUMNS.index("reason")] = f"**{NOT_APPROVED}**"
    return cells


def trail_html(revisions: Iterable[Revision], title: str, in_full: bool, sending: Sending) -> str:
    rows = _rows(revisions, in_full, sending)
    return fill(
        "trail.html",
        title=title,
        totals=_summary(rows),
        unapproved=sum(row.blocks for row in rows),
        commits=[(commit, list(own)) for commit, own in groupby(rows, lambda row: row.commit)],
        describe_arrival=describe_arrival,
        day_of=day_of,
    )
