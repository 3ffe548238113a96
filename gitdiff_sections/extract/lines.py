"""A printed line: what the PDF and plain-text readers know before paragraphs exist."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from gitdiff_sections.model import Kind, Slot, Style

_SAME_BASELINE = 0.45  # ems; a raised mark is within it, and the next line is not
_RAISED_SIZE, _RAISED_BY = 0.9, 0.15  # of the size of the text beside a superscript


@dataclass(slots=True)
class Line:
    """Coordinates run right and down the page. In plain text they count characters and lines."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style  # of most of its characters
    runs: list[tuple[int, Style]]  # where in `text` each style starts
    page: int | None = None
    number: int | None = None  # in a text file
    bulleted: bool = False
    hanging: bool = False  # opens with a label that is set off from the text
    last_cell: float | None = None  # where the last cell starts, if the line has several
    slots: tuple[Slot, ...] = ()
    remarks: list[tuple[Kind, str]] = field(default_factory=list)  # fields, comments and pictures that stand by it

    @property
    def em(self) -> float:
        return self.style.size or 2.0

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right

    def level_with(self, other: "Line") -> bool:
        return self.page == other.page and abs(self.baseline - other.baseline) < _SAME_BASELINE * max(self.em, other.em)


def usual_size(lines: Iterable[Line]) -> float | None:
    """The size of most of the text."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.em] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=None)


def is_raised(size: float, baseline: float, text_size: float, text_baseline: float) -> bool:
    return size < _RAISED_SIZE * text_size and text_baseline - baseline > _RAISED_BY * text_size
