"""Where each drawing of a PDF stands: beside which words, or at one spot on page after page."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gitdiff_sections.model import Box, Document, Drawing, Origin, PageLayout
from gitdiff_sections.model.unread import overlap
from gitdiff_sections.witness.traces import Anchors

FEWEST_REPEATS = 3  # pages
_MOST_PAGES = 0.6
_MARGIN = 0.12  # of a page, at its top and its foot
_SIDE_MARGIN = 0.06


@dataclass(eq=False)
class PlacedDrawing:
    drawing: Drawing
    layout: PageLayout
    at: int  # the token that it is shown after
    words: range  # beside it; empty for a figure, which may stand anywhere
    is_furniture: bool
    rank: tuple[int, int] = (0, 0)  # among those beside the same words, and how many they are

    @property
    def offset(self) -> float:
        return self.drawing.box[0] - (self.drawing.line.box[0] if self.drawing.line else 0)


def place_drawings(document: Document, anchors: Anchors) -> list[PlacedDrawing]:
    placed = []
    furniture = _furniture(document.layouts)
    for layout in document.layouts:
        for drawing in sorted(layout.drawings, key=lambda own: (own.line.box[1] if own.line else 0, own.box[0])):
            line = drawing.line
            origin = Origin(line.line or 0, line.offset, layout.page) if line else Origin(0, page=layout.page)
            at = anchors.before(origin._replace(part=layout.part + origin.part))
            # The first page may lack its "back" button, and keep the rest of the row.
            is_with_others = _is_in_margin(drawing, layout) and any(
                overlap(drawing.box, box) for box in furniture.values()
            )
            is_furniture = spot_of(drawing) in furniture or is_with_others
            block = range(1) if at is None else anchors.block_at(at, with_its_row=not drawing.is_next_to)
            is_beside = drawing.is_next_to or (drawing.is_beside and not _is_in_margin(drawing, layout))
            words = block if is_beside and at is not None and not is_furniture else range(0)
            placed.append(PlacedDrawing(drawing, layout, block[-1], words, is_furniture))
    for siblings in grouped(placed, lambda own: own.words).values():
        for order, own in enumerate(siblings):
            own.rank = order, len(siblings)
    return placed


def spot_of(drawing: Drawing) -> tuple[int, ...]:
    return tuple(round(edge / 2) for edge in drawing.box)


def _furniture(layouts: Sequence[PageLayout]) -> dict[tuple[int, ...], Box]:
    """The spots that show the same on page after page: in a margin, or else on most pages and beside other words."""
    pages = Counter(key for layout in layouts for key in {(spot_of(own), own.digest) for own in layout.drawings})
    labelled = Counter(key for layout in layouts for key in {(spot_of(own), _label_of(own)) for own in layout.drawings})

    def is_furniture(drawing: Drawing, layout: PageLayout) -> bool:
        count = pages[spot_of(drawing), drawing.digest]
        if _is_in_margin(drawing, layout):
            return count >= max(2, min(FEWEST_REPEATS, len(layouts)))
        is_part_of_form = _label_of(drawing) and labelled[spot_of(drawing), _label_of(drawing)] >= count
        return count >= max(FEWEST_REPEATS, _MOST_PAGES * len(layouts)) and not is_part_of_form

    return {spot_of(own): own.box for layout in layouts for own in layout.drawings if is_furniture(own, layout)}


def _label_of(drawing: Drawing) -> int | None:
    return drawing.line.digest if drawing.line and drawing.is_next_to else None


def _is_in_margin(drawing: Drawing, layout: PageLayout) -> bool:
    (left, top, right, bottom), (width, height) = drawing.box, layout.size
    return min(bottom, height - top) < _MARGIN * height or min(right, width - left) < _SIDE_MARGIN * width


def grouped(
    placed: Sequence[PlacedDrawing], key: Callable[[PlacedDrawing], object]
) -> dict[object, list[PlacedDrawing]]:
    groups = defaultdict(list)
    for own in placed:
        groups[key(own)].append(own)
    return groups
