"""The review for a pull request.

Text from documents goes only into `<pre>` blocks and code spans: there, GitHub and GitLab act on no markup,
mention, reference or quick action.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import chain, zip_longest
from typing import NamedTuple

from gitdiff_sections.model import Change, Comparison, Finding, Op
from gitdiff_sections.model.redline import Line
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.answers import answer_lines, answers_title
from gitdiff_sections.render.closing import OUTSIDE, closing_lines, doubt_line, scan_lists, with_labels
from gitdiff_sections.render.excerpts import lines_of
from gitdiff_sections.render.safe import code_span, inert, one_line, table_cell
from gitdiff_sections.text.wording import counted, name_of, opening

# GitHub rejects a comment of over 65,536 characters. Counting bytes is safe however it counts.
_LIMIT = 65_000
_CLOSING_ROOM = 2_500
_LONGEST_REDLINE = 20_000  # so that one huge section does not crowd out all others
_WIDTH = 100  # `<pre>` does not wrap
_LONGEST_SPAN = 600  # characters of a message
_LONGEST_REASONS = 3_000
_MOST_NOTES = 5
_MOST_NAMED = 8  # of what was left out
_OPEN_UP_TO = 5  # lines
# The parts of a file, in the order in which they get room, each with the share of what is left that it may take.
_SHARES = {"document": 0.3, "finding": 0.4, "table row": 0.6, "redline": 1}
_TAGS = {Op.DELETE: "del", Op.INSERT: "ins", None: "i"}
_TABLE_HEAD = "| | Section | What changed |\n|---|---|---|\n"
_OWN_WORDS = re.compile(r"(?:[a-z ,%–]|\d\.?|p\. )+")  # a fact with anything else in it quotes a document
_LABELS = {"accepted": "✅ **Accepted**", "error": "⛔ **Error**", "warning": "⚠️ **Warning**"}
_ICONS = {"removed": "🟥", "added": "🟩", "moved": "🟦"}


class _Part(NamedTuple):
    text: str
    name: str  # for saying that it was left out


class _File(NamedTuple):
    head: list[_Part]
    findings: list[_Part]
    rows: list[_Part]
    redlines: list[_Part]


def render_markdown(
    comparisons: Sequence[Comparison], notes: Sequence[str], fold: bool = True, with_verdict: bool = True
) -> str:
    files = [_file(comparison, fold) for comparison in sorted(comparisons, key=_urgency)]
    top = _verdict(comparisons) if with_verdict else ""
    top += "".join(f"> {_code(note)}\n\n" for note in notes[:_MOST_NOTES])
    kept, omitted = _fit(files, _LIMIT - _CLOSING_ROOM - _size(top))
    text = top
    for file in kept:
        head, findings, rows, redlines = ("".join(part.text for part in parts) for parts in file)
        text += head
        if findings:
            text += f"{findings}\n"
        if rows:
            text += f"{_TABLE_HEAD}{rows}\n"
        text += redlines
    return text + _omissions(omitted)


def _urgency(comparison: Comparison) -> int:
    if any(finding.blocks for finding in comparison.findings):
        return 0
    return 1 if comparison.findings else 2


def render_notice(comparisons: Sequence[Comparison]) -> str:
    """For customers: each document's title and its changed clauses, in their order and in full."""
    parts = []
    for comparison in comparisons:
        state, redline = summary.state_of(comparison), Redline(comparison)
        parts.append(f"# Changes to {_code(summary.document_title(comparison))}\n\n")
        parts += [f"{_code(note)}\n\n" for note in (state, *comparison.notes) if note]
        for change in ranking.shown(comparison.changes, fold=False):
            lines = lines_of(Clause(redline, change), fold=False)
            parts.append(f"## {ranking.category(change).capitalize()}: {_code(name_of(change.section))}\n\n")
            if lines:
                parts.append(f"{_block(lines)}\n\n")
        if closing := with_labels(closing_lines(comparison)):
            parts.append(f"## {OUTSIDE}\n\n{_block(closing)}\n\n")
        for title, places in scan_lists(comparison):
            parts.append(f"## {title}\n\n{_block(list(map(doubt_line, places)))}\n\n")
    return "".join(parts) or "No documents changed.\n"


def _code(text: str) -> str:
    return code_span(opening(text, _LONGEST_SPAN))


def _size(text: str) -> int:
    return len(text.encode())


def _verdict(comparisons: Sequence[Comparison]) -> str:
    if not comparisons:
        return "**No documents changed.**\n\n"
    findings = [finding for comparison in comparisons for finding in comparison.findings]
    if any(finding.blocks for finding in findings):
        icon = "⛔"
    else:
        is_clear = all(own.is_judged for own in comparisons) and all(finding.accepted for finding in findings)
        icon = "✅" if is_clear else "⚠️"
    changes = [change for comparison in comparisons for change in comparison.changes]
    counts = f" Sections: {', '.join(ranking.tally_phrases(changes))}." if changes and len(comparisons) > 1 else ""
    return f"{icon} **{summary.verdict(comparisons)}**{counts}\n\n"


def _file(comparison: Comparison, fold: bool) -> _File:
    states = ["" if comparison.is_judged else "**not judged**", summary.state_of(comparison)]
    counts = " · ".join(filter(None, [*states, *ranking.tally_phrases(comparison.changes)]))
    notes = "".join(f"{_code(note)}\n\n" for note in comparison.notes)
    head = [_Part(f"### {_code(summary.title_of(comparison))}\n\n{counts}\n\n{notes}", comparison.path)]
    is_listed = bool(comparison.counterparts) and fold
    findings = []
    for finding in comparison.findings:
        is_noise = is_listed or finding.rule == "added"
        if finding.blocks or finding.accepted or not is_noise:
            findings.append(_Part(_finding(finding), finding.rule))
    if is_listed:
        return _File(head, findings, list(_counterpart_rows(comparison)), [])
    changes = ranking.by_seriousness(ranking.shown(comparison.changes, fold))
    rows = [_Part(_row(change), name_of(change.section)) for change in changes]
    return _File(head, findings, rows, list(_redlines(comparison, changes, fold)))


def _counterpart_rows(comparison: Comparison) -> Iterator[_Part]:
    for old, new in summary.counterpart_names(comparison):
        yield _Part(f"| | {table_cell(_code(old))} | nearest: {table_cell(_code(new))} |\n", old)


def _redlines(comparison: Comparison, changes: Sequence[Change], fold: bool) -> Iterator[_Part]:
    redline = Redline(comparison)
    if answers := with_labels(answer_lines(comparison)):
        yield _Part(_details(answers_title(comparison), answers, is_open=True), "answers to tracked changes")
    for change in changes:
        if lines := lines_of(Clause(redline, change), fold):
            name = name_of(change.section)
            yield _Part(_details(f"{ranking.category(change).capitalize()}: <code>{_html(name)}</code>", lines), name)
    for title, places in scan_lists(comparison):
        yield _Part(_details(title, list(map(doubt_line, places)), is_open=True), title)
    if closing := with_labels(closing_lines(comparison)):
        yield _Part(_details(OUTSIDE, closing, is_open=True), "numbering and headers")


def _finding(finding: Finding) -> str:
    label = _LABELS[summary.outcome_of(finding)]
    reason = f"\n  - Reason: {code_span(opening(finding.accepted, _LONGEST_REASONS))}" if finding.accepted else ""
    near_misses = "".join(f"\n  - {_code(sentence)}" for sentence in finding.near_misses)
    return f"- {label} ({finding.rule}): {_code(finding.message)}{reason}{near_misses}\n"


def _row(change: Change) -> str:
    events = [fact if _OWN_WORDS.fullmatch(fact) else _code(fact) for fact in summary.particulars(change)]
    facts = " · ".join([*(f"**{_code(text)}**" for text in ranking.highlights(change)), *events])
    icon, name = _ICONS.get(ranking.category(change), "🟨"), _code(name_of(change.section))
    return f"| {icon} | {table_cell(name)} | {table_cell(facts)} |\n"


def _details(title: str, lines: list[Line], is_open: bool = False) -> str:
    # Without the blank line before it, `<pre>` would end at the first blank line inside.
    tag = "<details open>" if is_open and len(lines) <= _OPEN_UP_TO else "<details>"
    return f"{tag}<summary>{title}</summary>\n\n{_block(lines)}\n\n</details>\n\n"


def _block(lines: list[Line]) -> str:
    body = "\n\n".join(map(_wrapped, lines))
    return f"<pre>\n{body}\n</pre>"


def _html(text: str) -> str:
    """Also keeps a line from reading as a quick action in GitLab."""
    escaped = inert(escape(one_line(text), quote=False))
    return re.sub(r"^(\s*)/", r"\1&#47;", escaped)


def _wrapped(line: Line) -> str:
    text, column = "", 0
    for phrase in line:
        body = ""
        for piece in re.findall(rf"\s*\S{{1,{_WIDTH}}}|\s+", phrase.text):
            if column and column + len(piece) > _WIDTH and (piece[0].isspace() or len(piece) == _WIDTH):
                body, piece, column = body + "\n", piece.lstrip(), 0
            body, column = body + _html(piece), column + len(piece)
        tag = _TAGS.get(phrase.op)
        text += f"<{tag}>{body}</{tag}>" if tag else body
    return text


def _fit(files: list[_File], room: int) -> tuple[list[_File], dict[str, list[str]]]:
    """As much as fits: what blocks first, then the tables, then the redlines. Files take turns."""
    kept = [_File([], [], [], []) for _ in files]
    omitted: dict[str, list[str]] = {}
    for kind, (noun, share) in enumerate(_SHARES.items()):
        allowance, is_head = room * share, noun == "document"
        for at, part in _in_turns([file[kind] for file in files]):
            size = _size(part.text)
            if is_head:  # it also pays for the head of its table, and for the blank lines between its parts
                size += len(_TABLE_HEAD) + 2
            if size <= min(allowance, _LONGEST_REDLINE) and (is_head or kept[at].head):
                kept[at][kind].append(part)
                allowance, room = allowance - size, room - size
            else:
                omitted.setdefault(noun, []).append(part.name)
    return kept, omitted


def _in_turns(lists: list[list[_Part]]) -> Iterator[tuple[int, _Part]]:
    numbered = ([(at, part) for part in parts] for at, parts in enumerate(lists))
    return filter(None, chain.from_iterable(zip_longest(*numbered)))


def _omissions(omitted: dict[str, list[str]]) -> str:
    if not omitted:
        return ""
    counts = ", ".join(counted(len(names), noun) for noun, names in omitted.items())
    names = omitted.get("document") or omitted.get("redline", [])
    examples = [_code(opening(name, 40)) for name in names[:_MOST_NAMED]]
    if len(names) > _MOST_NAMED:
        examples.append("…")
    if examples:
        counts += f" ({', '.join(examples)})"
    return f"---\n\n**Left out to fit in a comment:** {counts}. `--format html` shows everything.\n"
