"""A dot that has a cell to itself says something by its colour, as a traffic light does."""

from collections.abc import Iterator, Sequence
from typing import Any

from gitdiff_sections.extract.colour_codes import hue_of_mark, is_mark
from gitdiff_sections.extract.pdf.rules import Grid
from gitdiff_sections.model import Box, Origin, Trace


def coloured_marks(lines: Sequence[Any], grids: Sequence[Grid], page: int) -> Iterator[Trace]:
    """`lines` are as `lines_of` gives them."""
    spans = [(line.get("number", at), span) for at, line in enumerate(lines if grids else ()) for span in line["spans"]]
    marks = [(at, span) for at, span in spans if is_mark(span["text"])]
    words = (span for _, span in spans if span["text"].strip() and not is_mark(span["text"]))
    taken = {None, *(_cell_of(span["bbox"], grids) for span in words)} if marks else set()
    for at, span in marks:
        if (hue := hue_of_mark(tuple(span["color"].to_bytes(3)))) and _cell_of(span["bbox"], grids) not in taken:
            yield Trace("a coloured mark", f"{hue} {span['text'].strip()}", Origin(at, page=page).at_end_of_line)


def _cell_of(box: Box, grids: Sequence[Grid]) -> object:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return next(((grid, grid.box_around(x, y)) for grid in grids if grid.holds(x, y)), None)
