"""Report what the second witness found, once it stands in the redline as edits of the kind `other`."""

from collections.abc import Iterable, Iterator, Sequence

from gitdiff_sections.model import Change, Finding, Kind, Op, Severity, Trace
from gitdiff_sections.text.wording import name_of


def unexplained_findings(changes: Sequence[Change], traces: Iterable[Trace]) -> Iterator[Finding]:
    by_text = {trace.shown: trace for trace in traces}
    for change in changes if by_text else ():
        gone, come = (
            [by_text[token.text] for token in change.tokens_of(edits) if token.kind is Kind.OTHER]
            for edits in ([edit for edit in change.edits if edit.op is op] for op in (Op.DELETE, Op.INSERT))
        )
        name = name_of(change.section)
        indices = tuple(section.index for section in change.old), tuple(section.index for section in change.new)
        files = dict.fromkeys(trace.what for trace in gone if trace.is_file)
        for what in files:
            yield Finding("unreadable", Severity.ERROR, f"in {name}, {what} changed and cannot be read", *indices)
        events = dict.fromkeys(_event(trace, gone, come) for trace in (*gone, *come) if trace.what not in files)
        if events and change.old and change.new:  # in a section that came or went, nothing is unexplained
            yield Finding("unexplained", Severity.WARNING, f"in {name}, {' and '.join(events)}", *indices)


def _event(trace: Trace, gone: Sequence[Trace], come: Sequence[Trace]) -> str:
    if not trace.what:
        return trace.content
    was_there, is_there = (any(other.what == trace.what for other in side) for side in (gone, come))
    return f"{trace.what} {'changed' if was_there and is_there else 'is gone' if was_there else 'is new'}"
