"""The marks of a PDF redline. Each has a shape of its own, so that they can be told apart in black and white."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

import pymupdf

from gitdiff_sections.model import Cause, Op

_BAR_WIDTH, _LINE_WIDTH = 2.0, 0.7  # points


class Mark(Enum):
    """With its colour."""

    DELETED = 0.75, 0.05, 0.1
    INSERTED = 0.0, 0.42, 0.15
    MOVED = 0.1, 0.3, 0.7
    LEFT = 0.3, 0.4, 0.7  # in a blackline, where moved words or a number stood before
    RENUMBERED = 0.35, 0.35, 0.4
    NOTICED = 0.8, 0.45, 0.0


_WASH = 0.78, 0.96, 0.8  # under inserted words


def mark_of(op: Op, cause: Cause | None) -> Mark:
    if cause:
        return Mark.MOVED if cause is Cause.MOVED else Mark.RENUMBERED
    return Mark.DELETED if op is Op.DELETE else Mark.INSERTED


def put_marks(page: Any, marks: Mapping[Mark, Sequence[Any]], bar_at: float | None) -> None:
    """One annotation for each kind, since PyMuPDF reads all of a page's annotations again for each that it adds."""
    shape = page.new_shape()
    for mark, boxes in marks.items():
        if boxes and mark is not Mark.NOTICED:
            _annotate(page, mark, boxes)
        for box in boxes:
            if mark is Mark.INSERTED:
                shape.draw_line(box.bl, box.br)
            elif mark is Mark.LEFT:
                shape.draw_line((box.tl + box.bl) / 2, (box.tr + box.br) / 2)
            elif mark is Mark.NOTICED:
                annotation = page.add_rect_annot(box + (-2, -2, 2, 2))  # noqa: RUF005
                annotation.set_colors(stroke=mark.value)
                annotation.update()
        shape.finish(color=mark.value, width=_LINE_WIDTH, closePath=False)
    for mark, boxes in marks.items():
        if bar_at is not None and mark is not Mark.RENUMBERED:
            for box in boxes:
                shape.draw_line((bar_at, box.y0), (bar_at, box.y1))
    shape.finish(color=(0, 0, 0), width=_BAR_WIDTH, closePath=False)
    shape.commit()


def _annotate(page: Any, mark: Mark, boxes: Sequence[Any]) -> None:
    add = {
        Mark.DELETED: page.add_strikeout_annot,
        Mark.INSERTED: page.add_highlight_annot,
        Mark.MOVED: page.add_squiggly_annot,
        Mark.LEFT: page.add_squiggly_annot,
        Mark.RENUMBERED: page.add_underline_annot,
    }[mark]
    if quads := [box.quad for box in boxes if not box.is_empty]:
        annotation = add(quads)
        annotation.set_colors(stroke=_WASH if mark is Mark.INSERTED else mark.value)
        annotation.set_flags(pymupdf.PDF_ANNOT_IS_PRINT)
        annotation.update()
