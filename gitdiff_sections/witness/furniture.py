"""Which line of a header or a footer a trace places. Only both versions together can tell."""

from collections.abc import Iterator

from gitdiff_sections.model import AsideKind, Document, Trace
from gitdiff_sections.text.wording import quoted

_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER)


def with_lines_named(document: Document, old: Document, new: Document) -> Iterator[Trace]:
    """A line that both versions print is named. The others are all alike, so that rewording one moves nothing."""
    shared, nameless = _printed(old) & _printed(new), set()
    for trace in document.traces:
        if trace.line in shared:
            yield trace._replace(what=f"{trace.what} “{quoted(trace.line)}”", line="")
        elif not trace.line or (trace.shown, trace.origin) not in nameless:
            nameless.add((trace.shown, trace.origin))
            yield trace


def _printed(document: Document) -> set[str]:
    return {
        item.value
        for item in document.extraction.set_aside
        if item.kind in _RUNNING and item.value and not item.private
    }
