"""Write conflicts as git does: its markers, around the fewest lines."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from gitdiff_sections.model.merging import Markers

_SHORT = 40  # characters


class Wordings(NamedTuple):
    """A stretch of the result. Without a conflict, the two are the same."""

    ours: str
    theirs: str
    label: str = ""


def with_markers(stretches: Iterable[Wordings], markers: Markers) -> str:
    lines = (own for whole in _whole_lines(stretches) for own in (_narrowed(whole) if whole.label else [whole]))
    return "".join([_marked(own, markers) if own.label else own.ours for own in lines])


def _narrowed(conflict: Wordings) -> Iterator[Wordings]:
    """To the lines in which the two differ. A blank line or a short one that they share does not part it."""
    a, b = (re.findall(r".*\n|.+", text) for text in conflict[:2])
    done = 0, 0
    for start, other, size in Indel.opcodes(a, b).as_matching_blocks():
        same = "".join(a[start : start + size])
        if (start, other) == (0, 0) or (start + size, other + size) == (len(a), len(b)) or len(same) > _SHORT:
            if (start, other) != done:
                yield Wordings("".join(a[done[0] : start]), "".join(b[done[1] : other]), conflict.label)
            yield Wordings(same, same)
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
    ours, theirs = (text and text.removesuffix("\n") + "\n" for text in own[:2])
    size, label = markers.size, " ".join(own.label.split())
    return f"{'<' * size} {markers.ours}: {label}\n{ours}{'=' * size}\n{theirs}{'>' * size} {markers.theirs}\n"
