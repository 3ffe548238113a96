"""Find struck-out text, whether an annotation or a plain drawn line strikes it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import pymupdf

from gitdiff_sections.extract.pdf.annotations import marked_boxes
from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.model.unread import union

_THICKEST = 2.5  # points
_BAND = (0.14, 0.55)  # ems above the baseline; an underline lies lower, and the rule of a table higher
_AXES: dict[tuple[float, float], int] = {(1, 0): 0, (-1, 0): 0, (0, 1): 1, (0, -1): 1}  # that text runs along
_HEIGHT = attrgetter("height")

Direction = tuple[float, float]


class Stroke(NamedTuple):
    axis: int
    start: float
    end: float
    height: float  # on the other axis


def strokes_through_text(page: Any, lines: list[Any], graphics: Graphics) -> list[Stroke]:
    """`lines` are as PyMuPDF gives them. Nearly every page has no such stroke, and is spared a second reading."""
    found = []
    for axis in {_AXES[own] for own in {line["dir"] for line in lines} if own in _AXES}:
        strokes = [*(_annotated(page, axis) if graphics.has_annotations else ()), *_drawn(graphics.paths, axis)]
        strokes.sort(key=_HEIGHT)
        heights = list(map(_HEIGHT, strokes))
        for line in [line for line in lines if _AXES.get(line["dir"]) == axis] if strokes else ():
            for span in line["spans"]:
                baseline, size = span["origin"][1 - axis], span["size"]
                first = bisect_left(heights, baseline - _BAND[1] * size)
                for stroke in strokes[first : bisect_right(heights, baseline + _BAND[1] * size, first)]:
                    overlaps = stroke.start < span["bbox"][axis + 2] and span["bbox"][axis] < stroke.end
                    if overlaps and _crosses(stroke, line["dir"], baseline, size):
                        found.append(stroke)
    return found


def _along(box: Any, axis: int) -> Stroke:
    return Stroke(axis, box[axis], box[axis + 2], (box[1 - axis] + box[3 - axis]) / 2)


def _annotated(page: Any, axis: int) -> Iterator[Stroke]:
    for annotation in page.annots([pymupdf.PDF_ANNOT_STRIKE_OUT]):
        yield from (_along(box, axis) for box in marked_boxes(annotation))


def _drawn(paths: list[Any], axis: int) -> Iterator[Stroke]:
    across = 1 - axis
    for path in paths:
        if (path.get("width") or 0) > _THICKEST or (1, 1, 1) in (path.get("color"), path.get("fill")):
            continue
        if path["rect"][across + 2] - path["rect"][across] <= _THICKEST:
            yield _along(path["rect"], axis)
        elif all(item[0] == "l" and abs(item[1][across] - item[2][across]) < _THICKEST for item in path["items"]):
            yield from (_along((*map(min, a, b), *map(max, a, b)), axis) for _, a, b in path["items"])


def _crosses(stroke: Stroke, direction: Direction, baseline: float, size: float) -> bool:
    rise = (baseline - stroke.height) * (direction[0] - direction[1])
    return _BAND[0] * size < rise < _BAND[1] * size


def split_struck_spans(line: Any, strokes: list[Stroke]) -> None:
    """Turn the characters of a "rawdict" line into spans of text, each either `struck` or not."""
    spans, axis = [], _AXES.get(line["dir"], 0)
    own = [stroke for stroke in strokes if stroke.axis == _AXES.get(line["dir"])]
    for span in line["spans"]:
        near = [stroke for stroke in own if _crosses(stroke, line["dir"], span["origin"][1 - axis], span["size"])]

        def is_struck(character: Any, near: list[Stroke] = near) -> bool:
            middle = (character["bbox"][axis] + character["bbox"][axis + 2]) / 2
            return any(stroke.start < middle < stroke.end for stroke in near)

        for struck, group in groupby(span["chars"], is_struck if near else lambda _: False):
            characters = list(group)
            box = span.get("line_box") or (*characters[0]["bbox"][:2], *characters[-1]["bbox"][2:])
            if line["dir"] != (1, 0):
                box = union(character["bbox"] for character in characters)
            spans.append({**span, "text": "".join([c["c"] for c in characters]), "bbox": box, "struck": struck})
    line["spans"] = spans
