"""A printed line: what the PDF and plain-text readers know before paragraphs exist."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from gitdiff_sections.extract.runs import Remark, text_of
from gitdiff_sections.model import AsideKind, Cell, Private, Run, SetAside, Style

_SAME_BASELINE = 0.45  # ems; a raised mark is within it, and the next line is not
_RAISED_SIZE, _RAISED_BY = 0.9, 0.15  # of the size of the text beside a superscript


@dataclass(slots=True, eq=False)
class Line:
    """Coordinates run right and down the page. In plain text they count characters and lines."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style  # of most of its characters
    runs: list[Run]
    page: int | None = None
    number: int | None = None  # in a text file
    bullet: str = ""  # that was taken from the start of its text
    hanging: bool = False  # opens with a label that is set off from the text
    cells: list["Line"] = field(default_factory=list)  # its parts, if wide gaps part it; "\t" joins them in `text`
    cell: Cell | None = None  # that drawn rules put it in
    remarks: list[Remark] = field(default_factory=list)  # fields, comments and pictures that stand by it
    em: float = field(init=False)

    def __post_init__(self) -> None:
        self.em = self.style.size or 2.0

    def as_asides(self, kind: AsideKind, value_of: Callable[["Line"], str] = attrgetter("text")) -> Iterator[SetAside]:
        """What is struck out or hidden of it stands apart. What has no value only numbers its page."""
        for why in dict.fromkeys(run.style.concealment for run in self.runs if run.text.strip()):
            runs = [run for run in self.runs if run.style.concealment == why or run.text.isspace()]
            part = replace(self, text=text_of(runs).strip())
            value, origin = value_of(part), self.runs[0].origin
            if not why:
                yield SetAside(kind if value else AsideKind.PAGE_NUMBER, part.text, self.page, value, origin)
            elif value:
                text, private = f"[{why}: {value}]", Private.HIDDEN if why == "hidden" else None
                yield SetAside(kind, text, self.page, text, origin, private=private)

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right

    def level_with(self, other: "Line") -> bool:
        apart = abs(self.baseline - other.baseline) / _SAME_BASELINE
        return (apart < self.em or apart < other.em) and self.page == other.page


def join_fragments(fragments: Sequence[Line], joints: Sequence[str]) -> Line:
    """One line of pieces that stand side by side. Between each two stands "", " ", or "\\t" for another cell."""
    first = fragments[0]
    if len(fragments) == 1:
        return first
    runs, cells, start = list(first.runs), [], 0
    for at, (joint, fragment) in enumerate(zip(joints, fragments[1:], strict=True), 1):
        runs += [Run(joint, runs[-1].style), *fragment.runs] if joint else fragment.runs
        if joint == "\t":
            cells.append(join_fragments(fragments[start:at], joints[start : at - 1]))
            start = at
    if cells:
        cells.append(join_fragments(fragments[start:], joints[start:]))
    main = max(fragments, key=lambda line: len(line.text))
    return Line(
        text_of(runs),
        first.left,
        fragments[-1].right,
        main.baseline,
        main.style,
        runs,
        first.page,
        first.number,
        cells=cells,
        cell=first.cell,
    )


def usual_size(lines: Iterable[Line]) -> float | None:
    """The size of most of the text."""
    sizes: dict[float, int] = defaultdict(int)
    for line in lines:
        sizes[line.em] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=None)


def is_raised(size: float, baseline: float, text_size: float, text_baseline: float) -> bool:
    return size < _RAISED_SIZE * text_size and text_baseline - baseline > _RAISED_BY * text_size
