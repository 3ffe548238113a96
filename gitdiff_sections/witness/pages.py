"""Compare the pages of two PDFs as they are drawn, where their words stand in the same places."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.model import AsideKind, Box, Document, LineBox, Origin, PageLayout, SetAside, Trace
from gitdiff_sections.text.wording import opening, page_list
from gitdiff_sections.text.words import keys
from gitdiff_sections.witness.drawings import DrawingFindings

_SAME_PLACE = 0.7  # points
_STEADY_SHARE = 0.8  # of a page's lines; with fewer in place, it has reflowed
_COMMON = 3  # pages; a line that stands on more tells none of them apart
_AROUND_AN_EDIT = 6  # points above and below, in which its cell may have grown
_WIDEST = 15_000  # points that a page can have
_QUOTED = 40  # characters
_REPEATED = (AsideKind.WATERMARK, AsideKind.HEADER, AsideKind.FOOTER, AsideKind.MARGIN)


class _Pair(NamedTuple):
    old: PageLayout
    new: PageLayout
    steady: list[LineBox]
    unsteady: list[LineBox]  # of both


def compare_pages(
    old: Document, new: Document, renamed: dict[str, str], drawings: DrawingFindings
) -> tuple[list[Trace], list[Trace]]:
    """What only the old and only the new version shows, apart from the `drawings` that are known to differ."""
    gone: list[Trace] = []
    come: list[Trace] = []
    for part in sorted({layout.part for layout in old.layouts} & {layout.part for layout in new.layouts}):
        before, after = ([layout for layout in side.layouts if layout.part == part] for side in (old, new))
        unexplained = []
        pairs = list(_pairs(before, after))
        found = list(_repeated_otherwise(pairs, old.reading.extraction.set_aside, new.reading.extraction.set_aside))
        if any(lost or gained for _, lost, gained in found):  # only the sections tell which are running heads
            found = list(_repeated_otherwise(pairs, old.set_aside, new.set_aside))
        for pair, lost, gained in found:
            gone += lost
            come += gained
            unexplained += [] if lost or gained else [pair]
        come += _said_once(list(_looking_different(unexplained, old, new, part, renamed, drawings)))
    return gone, come


def _said_once(spots: list[Trace]) -> Iterator[Trace]:
    """An ornament that changed makes page after page look different at one place."""
    by_place = defaultdict(list)
    for spot in spots:
        by_place[tuple(round(edge) for edge in spot.box or ())].append(spot)
    for alike in by_place.values():
        pages = page_list([spot.origin.page or 0 for spot in alike])
        yield from [alike[0]._replace(content=f"{pages} look different here")] if len(alike) >= _COMMON else alike


def _pairs(old: Sequence[PageLayout], new: Sequence[PageLayout]) -> Iterator[_Pair]:
    """Each old page with the new one that has most of its lines, if those stand in the same places."""
    holders: dict[int, list[int]] = defaultdict(list)
    for at, layout in enumerate(new):
        for digest in {line.digest for line in layout.line_boxes}:
            holders[digest].append(at)
    taken = set()
    for at, layout in enumerate(old):
        telling = (holders[line.digest] for line in layout.line_boxes if len(holders[line.digest]) <= _COMMON)
        votes = Counter(other for pages in telling for other in pages)
        best = max(votes, key=lambda other: (votes[other], -abs(other - at)), default=at)
        if best < len(new) and best not in taken and (pair := _pair(layout, new[best])):
            taken.add(best)
            yield pair


def _pair(old: PageLayout, new: PageLayout) -> _Pair | None:
    if old.line_boxes == new.line_boxes:
        return _Pair(old, new, list(new.line_boxes), [])
    waiting: dict[int, list[LineBox]] = defaultdict(list)
    for line in old.line_boxes:
        waiting[line.digest].append(line)
    steady, unsteady = [], []
    for line in new.line_boxes:
        if twin := next((other for other in waiting[line.digest] if _is_same_box(line.box, other.box)), None):
            waiting[line.digest].remove(twin)
            steady.append(line)
        else:
            unsteady.append(line)
    unsteady += [line for left_over in waiting.values() for line in left_over]
    fewest_lines = min(len(_lines(old.line_boxes)), len(_lines(new.line_boxes)))
    return _Pair(old, new, steady, unsteady) if len(_lines(steady)) >= _STEADY_SHARE * fewest_lines else None


def _lines(line_boxes: Sequence[LineBox]) -> list[LineBox]:
    return [own for own in line_boxes if own.line is not None]


def _is_same_box(box: Box, other: Box) -> bool:
    return box == other or all(
        abs(edge - other_edge) < _SAME_PLACE for edge, other_edge in zip(box, other, strict=True)
    )


def _repeated_otherwise(
    pairs: Sequence[_Pair], old: Sequence[SetAside], new: Sequence[SetAside]
) -> Iterator[tuple[_Pair, list[Trace], list[Trace]]]:
    """Each pair with the watermarks and headers that it lost and gained, though both versions have them elsewhere."""
    before, after = _repeated_by_page(old), _repeated_by_page(new)
    in_both = set().union(*before.values()) & set().union(*after.values())

    def only_on(layout: PageLayout, here: dict[str, SetAside], there: dict[str, SetAside], pair: _Pair) -> list[Trace]:
        """A line that both pages print is on both, whatever each was taken for."""
        missing = sorted(in_both.intersection(here).difference(there))
        steady = {own.line for own in _lines(layout.line_boxes) if own not in pair.unsteady} if missing else set()
        return [
            Trace(
                f"a {item.kind}", f"“{opening(item.value, _QUOTED)}” on page {layout.page}", Origin(0, page=layout.page)
            )
            for item in (here[value] for value in missing)
            if not (item.origin and item.origin.line in steady)
        ]

    for pair in pairs:
        if pair.new.part:  # an attachment numbers its own pages
            yield pair, [], []
        else:
            was, now = before[pair.old.page], after[pair.new.page]
            yield pair, only_on(pair.old, was, now, pair), only_on(pair.new, now, was, pair)


def _repeated_by_page(set_aside: Sequence[SetAside]) -> dict[int | None, dict[str, SetAside]]:
    by_page: dict[int | None, dict[str, SetAside]] = defaultdict(dict)
    for item in set_aside:
        if item.kind in _REPEATED and item.value and not (item.origin and item.origin.part):
            by_page[item.page][item.value] = item
    return by_page


def _looking_different(
    pairs: Sequence[_Pair], old: Document, new: Document, part: str, renamed: dict[str, str], drawings: DrawingFindings
) -> Iterator[Trace]:
    """Only the pages whose artwork differs are drawn, unless that is all that stands behind "same text"."""
    before, after = old.reading.tokens, new.reading.tokens
    is_same_text = len(before) == len(after) and keys(before) == keys(after)
    suspects = {pair.new.page: pair for pair in pairs if is_same_text or pair.old.artwork != pair.new.artwork}
    if not suspects:
        return
    from gitdiff_sections.extract.pdf.drawn import PagePair, differences  # loads PyMuPDF

    to_draw = [
        PagePair(pair.old.page, page, _explained(pair, renamed, drawings), [line.box for line in pair.steady])
        for page, pair in suspects.items()
    ]
    for drawn, box in differences(old.content_of(part), new.content_of(part), to_draw):
        lines = _lines(suspects[drawn.new].new.line_boxes)
        nearest = min(lines, key=lambda line: _distance(line.box, box)).line if lines else None
        origin = Origin(nearest or 0, 0, drawn.new, part).at_end_of_line
        yield Trace("", f"page {drawn.new} looks different here", origin, box=box)


def _distance(line: Box, spot: Box) -> tuple[float, float]:
    """Up or down, and then sideways."""
    return max(0, line[1] - spot[3], spot[1] - line[3]), max(0, line[0] - spot[2], spot[0] - line[2])


def _explained(pair: _Pair, renamed: dict[str, str], drawings: DrawingFindings) -> list[Box]:
    """The lines, fields, drawings and pictures that are shown as edits, or that have only moved."""
    boxes = [*drawings.old_boxes[pair.old.part, pair.old.page], *drawings.new_boxes[pair.new.part, pair.new.page]]
    for own in pair.unsteady:
        _, top, _, bottom = own.box
        boxes.append(own.box if own.line is None else (0, top - _AROUND_AN_EDIT, _WIDEST, bottom + _AROUND_AN_EDIT))
    before, after = pair.old.pictures, [(renamed.get(name, name), box) for name, box in pair.new.pictures]
    for pictures, others in ((before, after), (after, before)):
        # One that both pages have is drawn even if it moved: a picture of a tick says what it stands beside.
        boxes += [box for name, box in pictures if all(name != other for other, _ in others)]
    return boxes
