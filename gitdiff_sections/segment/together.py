"""Segment two versions through their match, so that the words which they share have one structure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gitdiff_sections.match import Match, match
from gitdiff_sections.model import Block, Document, Kind, Reading, Run, Token, Trace
from gitdiff_sections.segment.carried import set_uncarried_aside, share_picture_names
from gitdiff_sections.segment.rearranging import with_insertions
from gitdiff_sections.segment.sections import build_document
from gitdiff_sections.segment.shared_headings import share_headings
from gitdiff_sections.segment.shared_marks import share_marks
from gitdiff_sections.segment.shared_order import share_order
from gitdiff_sections.segment.shared_roles import asides_of, share_asides, share_notes

Traces = Sequence[tuple[int, Trace]]


class Together(NamedTuple):
    old: Document
    new: Document
    match: Match


def segment_together(
    old: Document, new: Document, gone: Traces = (), come: Traces = (), picture_names: Mapping[str, str] | None = None
) -> Together:
    """`gone` and `come` are the traces that only the old and only the new version has."""
    before, after = _with_traces(old.reading, gone, "old"), _with_traces(new.reading, come, "new")
    if picture_names:
        after = share_picture_names(after, picture_names)
    before, after = set_uncarried_aside(before, after), set_uncarried_aside(after, before)
    found = match(before.tokens, after.tokens, (asides_of(before), asides_of(after)))
    for share in (share_asides, share_order, share_notes, share_marks):
        tokens = before.tokens, after.tokens
        before, after = share(before, after, found)
        if before.tokens is not tokens[0] or after.tokens is not tokens[1]:
            found = match(before.tokens, after.tokens)
    if not (before.fault or after.fault):
        before, after = share_headings(before, after, found)
    return Together(_rebuilt(old, before), _rebuilt(new, after), found)


def _rebuilt(document: Document, reading: Reading) -> Document:
    if reading is document.reading:
        return document
    return replace(build_document(reading, document.path, document.digest), content=document.content)


def as_plain_text(document: Document, divided: Document) -> Document:
    """`document` without any sections, if `divided`, which was made of it, had to fall back on that."""
    return _rebuilt(document, divided.structure().plain_reading or document.reading)


def _with_traces(reading: Reading, traces: Traces, side: str) -> Reading:
    """Each as a token after the one at its position. `side` is in its key, so that it equals none of the other's."""
    tokens = defaultdict(list)
    for at, trace in traces:
        host = reading.tokens[at].block if reading.tokens else Block("", (), reading.extraction.format)
        runs = (Run(trace.shown, origin=trace.origin._replace(generated=True)),)
        block = replace(host, text=trace.shown, runs=runs, insets=())
        token = Token(trace.shown, f"<{side} {trace.shown}", " ", Kind.OTHER, block, 0, trace.origin.page or host.page)
        tokens[min(at + 1, len(reading.tokens))].append(token)
    return with_insertions(reading, tokens)
