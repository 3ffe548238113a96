"""What a file holds besides what was read of it. The second witness compares these."""

from collections.abc import Iterable
from typing import NamedTuple

from gitdiff_sections.model.origin import Origin
from gitdiff_sections.model.private import Private

Box = tuple[float, float, float, float]  # left, top, right and bottom, in points

LARGEST_MARK = 24  # points a side of a tick or a box for one


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def overlap(a: Box, b: Box, least: float = 0) -> bool:
    """By more than `least`, both ways."""
    if a[3] <= b[1] + least or b[3] <= a[1] + least:  # most are told apart by this, which is quicker
        return False
    return min(a[3], b[3]) - max(a[1], b[1]) > least and min(a[2], b[2]) - max(a[0], b[0]) > least


class Trace(NamedTuple):
    """Something that no reader understands, and that is not known to be layout."""

    what: str  # "a drawing"; empty if `content` says it all
    content: str  # as it is written if that is short, or else a hash
    origin: Origin
    position: tuple[float, ...] = ()  # of something that floats, in points; programs round them differently
    goes_with_text: bool = False  # it only qualifies the words beside it, so that an edit of those explains it
    floats: bool = False  # it says the same wherever it stands
    is_file: bool = False
    may_go: bool = False  # without it, the words beside it are simply what they seem
    box: Box | None = None  # where a page looks different
    private: Private | None = None
    target: Origin | None = None  # of a cross-reference, which is compared by that alone
    is_blank: bool = False  # it may go where words take its place, as in a form
    is_harmless: bool = False  # it can hide no clause, so the redline shows it without a warning
    furniture: tuple[str, ...] = ()  # the lines of the header or footer that takes over here

    @property
    def shown(self) -> str:
        return f"<{': '.join(filter(None, (self.what, self.content)))}>"


class LineBox(NamedTuple):
    """A line, a field or a comment as it stands on a page."""

    digest: int  # of its text and its type
    box: Box
    line: int | None = None  # as in an `Origin`
    offset: int = 0  # likewise, where rules cut a line into cells


class Drawing(NamedTuple):
    """Shapes that touch, or a small picture. Rules, frames and the grounds of text are none."""

    digest: int  # of its outline and its colours, wherever it stands
    box: Box
    colour: str  # by name; empty for a picture
    line: LineBox | None = None  # beside it, or else above it
    is_beside: bool = False
    is_next_to: bool = False
    is_bullet: bool = False
    is_over_text: bool = False
    heading: str = ""  # of its column
    column: int = 0  # from 1, of the cell that it fills


class PageLayout(NamedTuple):
    """What a page of a PDF looks like, as far as that is known without drawing it."""

    part: str  # the attachment that it belongs to, if any
    page: int
    size: tuple[float, float]
    line_boxes: tuple[LineBox, ...]
    pictures: tuple[tuple[str, Box], ...]
    artwork: int  # a digest of all on it that is not plain text
    drawings: tuple[Drawing, ...]
    led_by_shapes: tuple[int, ...]  # the lines that a small picture or an outline precedes, as a number would
