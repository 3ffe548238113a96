"""Tell two headers or footers apart by their words, where both versions have those."""

from collections.abc import Iterator

from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import Document, Trace


def with_furniture_named(document: Document, other: Document) -> Iterator[Trace]:
    """Its traces. One that was reworded stays nameless, so that it equals its other wording."""
    known = {item.value for item in other.extraction.set_aside}
    for trace in document.traces:
        is_shared = trace.furniture and known.issuperset(trace.furniture)
        yield trace._replace(content=digest_of(repr(trace.furniture))) if is_shared else trace
