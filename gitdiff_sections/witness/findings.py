"""Report what the second witness found, once it stands in the redline as edits of the kind `other`."""

from collections.abc import Iterable, Iterator, Sequence

from gitdiff_sections.model import Change, Finding, Kind, Op, Severity, Trace
from gitdiff_sections.text.wording import name_of


def unexplained_findings(changes: Sequence[Change], traces: Iterable[Trace]) -> Iterator[Finding]:
    by_text = {trace.shown: trace for trace in traces}
    if not by_text:
        return
    for change in changes:
        gone, come = _traces_in(change, Op.DELETE, by_text), _traces_in(change, Op.INSERT, by_text)
        name = name_of(change.section)
        indices = tuple(section.index for section in change.old), tuple(section.index for section in change.new)
        files = dict.fromkeys(trace.what for trace in gone if trace.is_file)
        for what in files:
            yield Finding("unreadable", Severity.ERROR, f"in {name}, {what} changed and cannot be read", *indices)
        unread = (trace for trace in (*gone, *come) if trace.what not in files and not trace.is_harmless)
        events = dict.fromkeys(_event(trace, gone, come) for trace in unread)
        if events and change.old and change.new:  # in a section that came or went, nothing is unexplained
            yield Finding("unexplained", Severity.WARNING, f"in {name}, {' and '.join(events)}", *indices)


def _traces_in(change: Change, op: Op, by_text: dict[str, Trace]) -> list[Trace]:
    tokens = change.tokens_of(edit for edit in change.edits if edit.op is op)
    return [by_text[token.text] for token in tokens if token.kind is Kind.OTHER]


def _event(trace: Trace, gone: Sequence[Trace], come: Sequence[Trace]) -> str:
    if not trace.what:
        return trace.content
    was_there = any(other.what == trace.what for other in gone)
    is_there = any(other.what == trace.what for other in come)
    if was_there and is_there:
        return f"{trace.what} changed"
    return f"{trace.what} is gone" if was_there else f"{trace.what} is new"
