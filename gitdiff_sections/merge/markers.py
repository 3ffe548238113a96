"""Write conflicts as git does: its markers, around the fewest lines."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from gitdiff_sections.model.merging import Markers


class Wordings(NamedTuple):
    """A stretch of the result. Without a conflict, the two are the same."""

    ours: str
    theirs: str
    label: str = ""


def with_markers(stretches: Iterable[Wordings], markers: Markers) -> str:
    return "".join(_marked(own, markers) for own in _whole_lines(stretches))


def by_lines(ours: str, theirs: str, label: str) -> Iterator[Wordings]:
    """Every line in which the two differ, as a conflict."""
    a, b = ours.splitlines(keepends=True), theirs.splitlines(keepends=True)
    done = 0, 0
    for start, other, size in Indel.opcodes(a, b).as_matching_blocks():
        if (start, other) != done:
            yield Wordings("".join(a[done[0] : start]), "".join(b[done[1] : other]), label)
        yield Wordings(same := "".join(a[start : start + size]), same)
        done = start + size, other + size


def _whole_lines(stretches: Iterable[Wordings]) -> Iterator[Wordings]:
    ours, theirs, label = "", "", ""
    for own in stretches:
        if own.label or "\n" not in own.ours:
            ours, theirs, label = ours + own.ours, theirs + own.theirs, label or own.label
            continue
        end, newline, rest = own.ours.partition("\n")
        yield Wordings(ours + end + newline, theirs + end + newline, label)
        lines, newline, ours = rest.rpartition("\n")
        yield Wordings(lines + newline, lines + newline)
        theirs, label = ours, ""
    yield Wordings(ours, theirs, label)


def _marked(own: Wordings, markers: Markers) -> str:
    if not own.label:
        return own.ours
    a, b = (text.removesuffix("\n").split("\n") if text else [] for text in own[:2])
    first = _in_common(a, b)
    last = _in_common(a[first:][::-1], b[first:][::-1])
    size, label = markers.size, " ".join(own.label.split())
    lines = (
        *a[:first],
        f"{'<' * size} {markers.ours}: {label}",
        *a[first : len(a) - last],
        "=" * size,
        *b[first : len(b) - last],
        f"{'>' * size} {markers.theirs}",
        *a[len(a) - last :],
    )
    return "".join(f"{line}\n" for line in lines)


def _in_common(a: list[str], b: list[str]) -> int:
    return next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
