"""Move tokens from the running text to what is set aside, and put traces among them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.model import Block, Kind, Reading, Run, SetAside, Token, Trace


def set_ranges_aside(reading: Reading, taken: dict[range, SetAside]) -> Reading:
    if not taken:
        return reading
    tokens = list(reading.tokens)
    for span in sorted(taken, key=lambda span: span.start):  # what follows in the same block now opens it
        if tokens[span.start].opens_block and span.stop < len(tokens) and not tokens[span.stop].opens_block:
            tokens[span.stop] = tokens[span.stop]._replace(gap=tokens[span.start].gap)
    gone = {at for span in taken for at in span}
    kept = [at for at in range(len(tokens)) if at not in gone]
    moved = [cut.moved(lambda at: bisect_left(kept, at)) for cut in reading.cuts]
    remaining = (new for old, new in zip(reading.cuts, moved, strict=True) if new.title or not old.title)
    cuts = {cut.start: cut for cut in remaining if cut.start < len(kept)}  # an emptied heading or section goes
    return reading._replace(
        tokens=[tokens[at] for at in kept],
        cuts=list(cuts.values()),
        set_aside=[
            *reading.set_aside,
            *((item, reading.tokens[span.start : span.stop]) for span, item in taken.items()),
        ],
    )


def with_traces(reading: Reading, traces: Sequence[tuple[int, Trace]], side: str) -> Reading:
    """Each as a token after the one at its position. `side` is in its key, so that it equals none of the other's."""
    if not traces:
        return reading
    ordered = sorted(traces, key=lambda entry: entry[0])
    tokens = list(reading.tokens)
    for at, trace in reversed(ordered):
        host = tokens[at].block if reading.tokens else Block("", (), reading.extraction.format)
        runs = (Run(trace.shown, origin=trace.origin._replace(generated=True)),)
        block = replace(host, text=trace.shown, runs=runs, insets=())
        key, page = f"<{side} {trace.shown}", trace.origin.page or host.page
        tokens.insert(at + 1, Token(trace.shown, key, " ", Kind.OTHER, block, 0, page))
    places = [at for at, _ in ordered]
    cuts = [cut.moved(lambda at: at + bisect_left(places, at)) for cut in reading.cuts]
    return reading._replace(tokens=tokens, cuts=cuts)
