"""A picture of the similarity matrix, with the pairs that were chosen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pymupdf

from gitdiff_sections.methods.vectors import Matrix
from gitdiff_sections.model import Comparison, Section
from gitdiff_sections.model.formats import suffix
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.render.safe import one_line
from gitdiff_sections.render.summary import title_of
from gitdiff_sections.text.wording import name_of

Colour = tuple[float, float, float]

# Lengths are in points, and a PNG has two pixels to each.
_ZOOM = 2
_MOST_PIXELS = 60_000_000
_GRID = 1400  # the side at which cells start to shrink
_CELL = (2, 26)  # the smallest and the largest
_SMALLEST_WITH_FIGURE = 18
_TYPE = 8
_NAMES = 190  # room for the names of the sections
_HEAD = 78
_MARGIN = 20
_NARROWEST = 620

_DARKEST = np.array([0.03, 0.19, 0.42])  # a score of 1; 0 is white
_FAINT, _DARK = 0.15, 0.55  # scores between which a figure is black
_INK: Colour = (0.1, 0.1, 0.1)
_WHITE: Colour = (1, 1, 1)
_GREY: Colour = (0.45, 0.45, 0.45)
_CHOSEN: Colour = (1, 0.55, 0)
_REMOVED: Colour = (0.8, 0.1, 0.1)
_ADDED: Colour = (0, 0.5, 0.15)


class Panel(NamedTuple):
    comparison: Comparison
    scores: Matrix

    @property
    def cell(self) -> int:
        return int(np.clip(_GRID // max(self.scores.shape), *_CELL))

    @property
    def size(self) -> tuple[int, int]:
        rows, columns = self.scores.shape
        return 2 * _MARGIN + _NAMES + columns * self.cell, _HEAD + _NAMES + rows * self.cell + _MARGIN


def render_heatmap(panels: Sequence[Panel], scorer: Scorer, name: str) -> bytes:
    """One panel under another, as PNG or SVG by the ending of `name`."""
    width, height = max(_NARROWEST, *(panel.size[0] for panel in panels)), sum(panel.size[1] for panel in panels)
    with pymupdf.open() as file:
        page, top = file.new_page(width=width, height=height), 0
        canvas = _Canvas(page)
        for panel in panels:
            _draw_head(canvas, panel, scorer, top)
            _draw_grid(canvas, panel, scorer.threshold, top + _HEAD + _NAMES)
            top += panel.size[1]
        canvas.finish()
        if suffix(name) == ".svg":
            return str(page.get_svg_image()).encode()
        zoom = min(_ZOOM, (_MOST_PIXELS / (width * height)) ** 0.5)
        return bytes(page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom)).tobytes("png"))


class _Canvas:
    """Text is gathered by colour and direction, since each writing adds a stream to the page."""

    def __init__(self, page: Any) -> None:
        self._page, self._shape, self._font = page, page.new_shape(), pymupdf.Font("helv")
        self._writers: dict[tuple[Colour, bool], Any] = {}
        self._shape.draw_rect(page.rect)
        self._shape.finish(color=None, fill=_WHITE)
        self._shape.commit()

    def shades(self, scores: Matrix, x: float, y: float, across: int, down: int) -> None:
        pixels = (255 * (1 + scores.clip(0, 1)[..., None] * (_DARKEST - 1))).astype(np.uint8)
        pixels = pixels.repeat(down, axis=0).repeat(across, axis=1)  # a viewer would blur what it has to enlarge
        height, width, _ = pixels.shape
        image = pymupdf.Pixmap(pymupdf.csRGB, width, height, pixels.tobytes(), False)
        self._page.insert_image((x, y, x + width, y + height), pixmap=image)
        self.box(x, y, width, height, _GREY, 0.5)

    def box(
        self, x: float, y: float, width: float, height: float, ink: Colour, line: float, dash: bool = False
    ) -> None:
        self._shape.draw_rect((x, y, x + width, y + height))
        self._shape.finish(color=ink, width=line, dashes=f"[{1.5 * line}] 0" if dash else None)

    def text(
        self, text: str, x: float, y: float, ink: Colour, size: int = _TYPE, shift: float = 0, upright: bool = False
    ) -> None:
        """`shift` is the share of its length that stands before the point. Upright text reads from the bottom up."""
        if (ink, upright) not in self._writers:
            self._writers[ink, upright] = pymupdf.TextWriter(self._page.rect, color=ink)
        x, y = (-y, x) if upright else (x, y)
        self._writers[ink, upright].append((x - shift * self._font.text_length(text, size), y), text, self._font, size)

    def cut(self, text: str, room: float, size: int = _TYPE) -> str:
        text = one_line(text)
        fitting = int((np.cumsum(self._font.char_lengths(text, size)) <= room - size).sum())
        return text if fitting >= len(text) - 1 else f"{text[:fitting].rstrip()}…"

    def finish(self) -> None:
        self._shape.commit()
        for (_, upright), writer in self._writers.items():
            writer.write_text(self._page, morph=(pymupdf.Point(0, 0), pymupdf.Matrix(90)) if upright else None)


def _draw_head(canvas: _Canvas, panel: Panel, scorer: Scorer, top: int) -> None:
    canvas.text(canvas.cut(title_of(panel.comparison), _NARROWEST - 2 * _MARGIN, 12), _MARGIN, top + 28, _INK, 12)
    canvas.text(
        f"Scores by {scorer.name}, in percent. Old sections run down, new ones across.", _MARGIN, top + 43, _GREY
    )
    x, y = _MARGIN + 8, top + 52
    canvas.shades(np.linspace(0, 1, 100)[None], x, y, 1, 10)
    canvas.box(x + 100 * scorer.threshold, y - 2, 0, 14, _CHOSEN, 1)
    canvas.text("0", x - 3, y + 8, _GREY, shift=1)
    canvas.text("100", x + 103, y + 8, _GREY)
    canvas.text(f"threshold {100 * scorer.threshold:g}", x + 100 * scorer.threshold, y + 20, _GREY, shift=0.5)
    for left, dash, label in ((160, False, "paired"), (220, True, "paired by place or shared text, despite the score")):
        canvas.box(left, y, 10, 10, _CHOSEN, 1.5, dash)
        canvas.text(label, left + 15, y + 8, _INK)
    canvas.text("- removed", 430, y + 8, _REMOVED)
    canvas.text("+ added", 480, y + 8, _ADDED)


def _draw_grid(canvas: _Canvas, panel: Panel, threshold: float, top: int) -> None:
    left, cell, changes = _MARGIN + _NAMES, panel.cell, panel.comparison.changes
    canvas.shades(panel.scores, left, top, cell, cell)
    if cell >= _SMALLEST_WITH_FIGURE:
        for (row, column), score in np.ndenumerate(panel.scores):
            x, y = left + (column + 0.5) * cell, top + (row + 0.5) * cell + 3
            canvas.text(f"{100 * score:.0f}", x, y, _ink_on(score), shift=0.5)
    for row, column in ((a.index, b.index) for change in changes for a in change.old for b in change.new):
        is_excused = bool(panel.scores[row, column] < threshold)
        canvas.box(left + column * cell, top + row * cell, cell, cell, _CHOSEN, min(2, cell / 4), is_excused)

    for index, name, ink in _names([(s, not c.new) for c in changes for s in c.old], cell, "- ", _REMOVED):
        canvas.text(canvas.cut(name, _NAMES), left - 5, top + (index + 0.5) * cell + 3, ink, shift=1)
    for index, name, ink in _names([(s, not c.old) for c in changes for s in c.new], cell, "+ ", _ADDED):
        canvas.text(canvas.cut(name, _NAMES - 10), left + (index + 0.5) * cell + 3, top - 5, ink, upright=True)


def _ink_on(score: float) -> Colour:
    if score > _DARK:
        return _WHITE
    return _INK if score > _FAINT else _GREY


def _names(
    sections: list[tuple[Section, bool]], cell: int, mark: str, alone_ink: Colour
) -> list[tuple[int, str, Colour]]:
    """As many as have room, and first those of the sections that stand alone."""
    reach = _TYPE // cell
    covered: set[int] = set()
    names = []
    for section, is_alone in sorted(sections, key=lambda entry: (not entry[1], entry[0].index)):
        if section.index not in covered:
            covered.update(range(section.index - reach, section.index + reach + 1))
            name, ink = (mark + name_of(section), alone_ink) if is_alone else (name_of(section), _INK)
            names.append((section.index, name, ink))
    return names
