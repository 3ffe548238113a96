"""What a file holds besides what was read of it. The second witness compares these."""

from collections.abc import Iterable
from typing import NamedTuple

from gitdiff_sections.model.origin import Origin
from gitdiff_sections.model.private import Private

Box = tuple[float, float, float, float]  # left, top, right and bottom, in points


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class Trace(NamedTuple):
    """Something that no reader understands, and that is not known to be layout."""

    what: str  # "a drawing"; empty if `content` says it all
    content: str  # as it is written if that is short, or else a hash
    origin: Origin
    position: tuple[float, ...] = ()  # of something that floats, in points; programs round them differently
    goes_with_text: bool = False  # it only qualifies the words beside it, so that an edit of those explains it
    is_file: bool = False
    may_go: bool = False  # without it, the words beside it are simply what they seem
    box: Box | None = None  # where a page looks different
    private: Private | None = None
    target: Origin | None = None  # of a cross-reference, which is compared by that alone

    @property
    def shown(self) -> str:
        return f"<{': '.join(filter(None, (self.what, self.content)))}>"


class Print(NamedTuple):
    """A line, a field or a comment as it stands on a page."""

    digest: int  # of its text and its type
    box: Box
    line: int | None = None  # as in an `Origin`
    offset: int = 0  # likewise, where rules cut a line into cells


class Face(NamedTuple):
    """What a page of a PDF looks like, as far as that is known without drawing it."""

    part: str  # the attachment that it belongs to, if any
    page: int
    prints: tuple[Print, ...]
    pictures: tuple[tuple[str, Box], ...]
    artwork: int  # a digest of all on it that is not plain text
    drawings: tuple[int, ...]  # digests of the shapes that are no rules or frames, wherever they stand
    ticks: tuple[Trace, ...]
    led_by_shapes: tuple[int, ...]  # the lines that a small picture or an outline precedes, as a number would
