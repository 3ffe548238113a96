"""The issues list: a row for each changed clause, and for whatever else a reviewer has to answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from operator import itemgetter

from gitdiff_sections.model import Change, Comparison, Finding, Op
from gitdiff_sections.model.history import Committers
from gitdiff_sections.model.redline import Line, Phrase, remark
from gitdiff_sections.model.three_way import ThreeWay
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.redline.paragraphs import Paragraph
from gitdiff_sections.redline.tables import Table
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.answers import answer_lines
from gitdiff_sections.render.closing import closing_lines, doubt_line, scan_lists
from gitdiff_sections.render.phrases import with_replacements_told
from gitdiff_sections.render.three_way import STATE_NAMES, ThreeWayView
from gitdiff_sections.text.wording import name_of

_WHOLE_DOCUMENT = "Whole document"


class Column(StrEnum):
    """In their order. Each value is the heading."""

    NUMBER = "No."
    DOCUMENT = "Document"
    CLAUSE = "Clause"
    CHANGE = "Change"
    REDLINE = "Redline"
    OURS = "Ours"
    THEIRS = "Theirs"
    HIGHLIGHTS = "Highlights"
    DETAILS = "Details"
    AUTHORS = "Changed by"
    FINDINGS = "Findings"
    DECISION = "Decision"
    RESPONSE = "Response"


Issue = dict[Column, list[Line]]


def issues_of(comparisons: Sequence[Comparison], committers: Committers | None) -> Iterator[Issue]:
    for comparison, name in zip(comparisons, _document_names(comparisons), strict=True):
        changed = ranking.shown(comparison.changes, fold=False)
        redline = Redline(comparison)
        issues = [
            _on_clause(Clause(redline, change), committers(comparison, change) if committers else ())
            for change in changed
        ]
        issues += _on_the_rest(comparison, changed)
        unchanged = _issue(_WHOLE_DOCUMENT, "none", _plain(summary.state_of(comparison)))
        issues = issues or [unchanged]
        if len(comparisons) > 1:
            issues = [issue | {Column.DOCUMENT: _plain(name)} for issue in issues]
        elif comparison.path:
            issues.append(_issue(_WHOLE_DOCUMENT, "note", _plain(f"Compared: {name}")))
        yield from issues
    if not comparisons:
        yield _issue("", "none", _plain("No documents changed."))


def issues_against_base(three_way: ThreeWay) -> Iterator[Issue]:
    view = ThreeWayView(three_way, full=True)
    redlines = {Column.OURS: Redline(three_way.ours), Column.THEIRS: Redline(three_way.theirs)}
    for clause, entry in zip(three_way.clauses, view.clauses, strict=True):
        state = STATE_NAMES[clause.state]
        issue: Issue = defaultdict(list, _issue(entry.heading, state, []))
        issue[Column.DETAILS] = _plain(entry.facts.removeprefix(state).lstrip(":; "))
        for side, changes in ((Column.OURS, clause.ours), (Column.THEIRS, clause.theirs)):
            for change in changes:
                issue[side] += _wording(Clause(redlines[side], change))
                for column, facts in _facts(change, ()).items():
                    issue[column] += [[remark(f"{side}: "), Phrase(Op.EQUAL, "; ".join(facts))]] if facts else []
        is_outside_the_clauses = not (clause.ours or clause.theirs)
        yield issue | {Column.OURS: entry.ours, Column.THEIRS: entry.theirs} if is_outside_the_clauses else issue
    for note in [*view.warnings, *view.remarks] or ([] if view.clauses else ["Neither side changed anything."]):
        yield _issue(_WHOLE_DOCUMENT, "note", []) | {Column.OURS: _plain(note)}


def _document_names(comparisons: Sequence[Comparison]) -> Iterator[str]:
    """Where the files' names are withheld, titles tell several documents apart."""
    seen: Counter[str] = Counter()
    for comparison in comparisons:
        name = summary.title_of(comparison) or summary.document_title(comparison)
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _issue(clause: str, change: str, lines: list[Line]) -> Issue:
    return {Column.CLAUSE: _plain(clause), Column.CHANGE: _plain(change.capitalize()), Column.REDLINE: lines}


def _plain(*texts: str) -> list[Line]:
    return [[Phrase(Op.EQUAL, text)] for text in texts if text]


def _on_clause(clause: Clause, committers: Sequence[str]) -> Issue:
    change = clause.change
    issue = _issue(name_of(change.section), ranking.category(change), _wording(clause))
    issue |= {column: _plain(*texts) for column, texts in _facts(change, committers).items()}
    return issue | {Column.FINDINGS: _findings(clause.redline.comparison.findings_of(change))}


def _facts(change: Change, committers: Sequence[str]) -> dict[Column, list[str]]:
    events = [event for event in summary.events(change) if event != ranking.category(change)]
    return {
        Column.HIGHLIGHTS: ranking.highlights(change, most=len(change.highlights)),
        Column.DETAILS: [*events, *(f"{word} {names}" for word, names in summary.regrouping(change))],
        Column.AUTHORS: [*(fact.removeprefix("tracked by ") for fact in summary.tracking(change)), *committers],
    }


def _wording(clause: Clause) -> list[Line]:
    """All of it. The number and the title have a column of their own, and stand here only if they were edited."""
    lines: list[Line] = []
    for part in clause.parts:
        if isinstance(part, Table):
            lines += [line for cells in part.cells(between_paragraphs="\n") for line in _table_row(cells)]
        elif not (part.level and part is clause.parts[0] and _is_only_a_name(part, clause.change)):
            lines.append([*([Phrase(Op.EQUAL, "• ")] if part.has_bullet else []), *part.phrases])
    return [with_replacements_told(list(_with_notes_on_moves(line, clause.redline))) for line in lines]


def _is_only_a_name(heading: Paragraph, change: Change) -> bool:
    return not heading.is_changed or not any(section.title_words for section in (*change.old, *change.new))


def _table_row(cells: Sequence[Line]) -> list[Line]:
    """A further paragraph of a cell has a line of its own, marked so that it does not pass for the next row."""
    lines: list[Line] = [[]]
    for phrase in [phrase for cell in cells for phrase in (remark("  |  "), *cell)][1:]:
        for at, text in enumerate(phrase.text.split("\n")):
            lines += [[remark("¶ ")]] if at else []
            lines[-1] += [phrase._replace(text=text)] if text else []
    return lines


def _with_notes_on_moves(line: Line, redline: Redline) -> Iterator[Phrase]:
    noted = set()
    for phrase in line:
        if phrase.edit and phrase.move_id is not None and (phrase.move_id, phrase.op) not in noted:
            noted.add((phrase.move_id, phrase.op))
            yield remark(f"{' ' * (phrase is not line[0])}({redline.moves.note(phrase.edit)}) ")
        yield phrase


def _findings(findings: Iterable[Finding]) -> list[Line]:
    """That a clause was added is said already."""
    lines: list[Line] = []
    for finding in findings:
        if finding.rule != "added" or finding.blocks or finding.accepted:
            lines.append([remark(f"{summary.outcome_of(finding)}: "), Phrase(Op.EQUAL, finding.message)])
            lines += [[remark("reason: "), Phrase(Op.EQUAL, finding.accepted)]] if finding.accepted else []
    return lines


def _on_the_rest(comparison: Comparison, changed: Sequence[Change]) -> Iterator[Issue]:
    for label, lines in groupby(closing_lines(comparison), itemgetter(0)):
        yield _issue(label.capitalize(), "other", [line for _, line in lines])
    for title, places in scan_lists(comparison):
        yield from (_issue(title, "to check", [doubt_line(place)]) for place in places)
    for outcome, line in answer_lines(comparison):
        yield _issue("Tracked in the old version", outcome, [line])
    told = {finding for change in changed for finding in comparison.findings_of(change)}
    for finding in comparison.findings:
        if finding not in told:
            section = comparison.subject_of(finding)
            yield _issue(name_of(section) if section else _WHOLE_DOCUMENT, "finding", _findings([finding]))
    yield from (_issue(_WHOLE_DOCUMENT, "note", _plain(note)) for note in comparison.notes)
