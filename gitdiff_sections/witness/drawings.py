"""Compare the drawings of two PDFs by their look and the words beside them, wherever the text has moved."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.match import Match
from gitdiff_sections.model import Box, Document, Origin, Trace
from gitdiff_sections.model.unread import LARGEST_MARK
from gitdiff_sections.text.wording import page_list
from gitdiff_sections.text.words import keys
from gitdiff_sections.witness.looks import Looks
from gitdiff_sections.witness.placing import FEWEST_REPEATS, PlacedDrawing, grouped, place_drawings, spot_of
from gitdiff_sections.witness.traces import Anchors, Insertion, Streams

_SAME_PLACE = 5  # points
_MOST_NAMED = 10  # drawings of one new look

Boxes = dict[tuple[str, int], list[Box]]  # by attachment and page
Alike = Callable[[PlacedDrawing, PlacedDrawing], bool]
LeftOver = tuple[list[PlacedDrawing], list[PlacedDrawing]]


class DrawingFindings(NamedTuple):
    old: list[Insertion]
    new: list[Insertion]
    notes: list[str]
    old_boxes: Boxes  # of those that differ
    new_boxes: Boxes


def compare_drawings(old: Document, new: Document, streams: Streams) -> DrawingFindings:
    if not any(layout.drawings for side in (old, new) for layout in side.layouts):
        return DrawingFindings([], [], [], _boxes([]), _boxes([]))
    olds, news = place_drawings(old, streams.old), place_drawings(new, streams.new)
    with Looks(old, new) as looks:

        def look_alike(was: PlacedDrawing, now: PlacedDrawing) -> bool:
            return looks.are_alike((was.layout, was.drawing), (now.layout, now.drawing))

        gone, come = _without_twins(olds, news, streams)
        ornaments = _unlike([own for own in gone if own.is_furniture], news, look_alike)
        new_ornaments = _unlike([own for own in come if own.is_furniture], olds, lambda a, b: look_alike(b, a))
        gone, come = ([own for own in side if not own.is_furniture] for side in (gone, come))
        gone, come = _without_figures(gone, come, olds, news, look_alike)
        gone, come = _without_marks(gone, come, olds, news, streams, look_alike)
    # What repeats over the text is a watermark.
    gone += [own for own in ornaments if own.drawing.is_over_text]
    come += [own for own in new_ornaments if own.drawing.is_over_text]
    quiet = {age: own for age, own in (("old", ornaments), ("new", new_ornaments)) if set(own) - {*gone, *come}}
    notes = [
        f"Only the {age} version has a decoration that repeats from {page_list([min(o.layout.page for o in own)])} on."
        for age, own in quiet.items()
    ]
    return DrawingFindings(_traces(gone, news), _traces(come, olds), notes, _boxes(gone), _boxes(come))


def _without_twins(olds: list[PlacedDrawing], news: list[PlacedDrawing], streams: Streams) -> LeftOver:
    """The same drawing, at the same distance from the same words, needs neither a match nor a picture."""

    def key(anchors: Anchors, own: PlacedDrawing) -> object:
        if not own.words:
            return own.drawing.digest, own.is_furniture
        words = keys(anchors.tokens[own.words.start : own.words.stop])
        return own.drawing.digest, words, anchors.context(own.words.start), own.rank, round(own.offset)

    before, after = grouped(olds, lambda own: key(streams.old, own)), grouped(news, lambda own: key(streams.new, own))
    gone, come = (
        [own for name, group in ours.items() for own in group[len(theirs.get(name, ())) :]]
        for ours, theirs in ((before, after), (after, before))
    )
    return gone, come


def _unlike(these: Sequence[PlacedDrawing], those: Sequence[PlacedDrawing], alike: Alike) -> list[PlacedDrawing]:
    """The first at each spot, if the other version has nothing like it."""
    ours, theirs = {spot_of(own.drawing): own for own in these[::-1]}, {own.drawing.digest: own for own in those}
    return [
        own
        for own in ours.values()
        if not (own.drawing.digest in theirs or any(alike(own, o) for o in theirs.values()))
    ]


def _without_figures(
    gone: list[PlacedDrawing],
    come: list[PlacedDrawing],
    olds: list[PlacedDrawing],
    news: list[PlacedDrawing],
    alike: Alike,
) -> LeftOver:
    """One that has no words beside it in either version is the same wherever it stands."""
    gone, come = list(gone), list(come)
    for was in list(gone):
        if now := next((own for own in come if not (was.words and own.words) and alike(was, own)), None):
            gone.remove(was)
            come.remove(now)
    before, after = (Counter(own.drawing.digest for own in side) for side in (olds, news))

    def is_ornament(own: PlacedDrawing) -> bool:
        """As between chapters, of which there may be more or fewer."""
        return not own.words and min(before[own.drawing.digest], after[own.drawing.digest]) >= FEWEST_REPEATS

    return [own for own in gone if not is_ornament(own)], [own for own in come if not is_ornament(own)]


def _without_marks(
    gone: list[PlacedDrawing],
    come: list[PlacedDrawing],
    olds: list[PlacedDrawing],
    news: list[PlacedDrawing],
    streams: Streams,
    alike: Alike,
) -> LeftOver:
    """A mark that came or went with its words is explained by their edit. A bullet may come and go freely."""
    if not any(own.words and not own.drawing.is_bullet for own in (*gone, *come)) and not (gone and come):
        return [own for own in gone if not own.words], [own for own in come if not own.words]
    beside, found = defaultdict(list), streams.match
    for own in come:
        for at in own.words:
            beside[at].append(own)
    paired: set[PlacedDrawing] = set()
    rivals = {was: list(dict.fromkeys(own for at in _images(was.words, found) for own in beside[at])) for was in gone}
    for was, others in rivals.items():
        fitting = (now for now in others if now not in paired and _share_column(was, now) and alike(was, now))
        if now := next(fitting, None):
            paired |= {was, now}
    before, after = ({own.drawing.digest for own in side} for side in (olds, news))

    def is_choice(was: PlacedDrawing, now: PlacedDrawing) -> bool:
        """Bullets say something where a version has both kinds, or by their colour."""
        colours = {was.drawing.colour, now.drawing.colour} - {"black", "grey", ""}
        return was.drawing.digest in after or now.drawing.digest in before or len(colours) > 1

    choices = {
        own
        for was, others in rivals.items()
        for now in others
        if paired.isdisjoint((was, now)) and is_choice(was, now)
        for own in (was, now)
    }

    def says_something(own: PlacedDrawing, seen: Match) -> bool:
        if own in paired or (own.drawing.is_bullet and own not in choices):
            return False
        return not own.words or any(True for _ in _images(own.words, seen))

    return [own for own in gone if says_something(own, found)], [
        own for own in come if says_something(own, found.flipped)
    ]


def _images(words: range, found: Match) -> Iterator[int]:
    """Where the other version has them."""
    for at in words:
        if found.own.tokens[at].counts and (link := found.link_at(place := found.own.starts[at])):
            yield found.other.after(place + link.other - link.own)


def _share_column(was: PlacedDrawing, now: PlacedDrawing) -> bool:
    old, new = was.drawing, now.drawing
    if was.rank[1] == now.rank[1] and was.rank != now.rank:
        return False
    if min(abs(was.offset - now.offset), abs(old.box[0] - new.box[0])) < _SAME_PLACE:
        return True
    if old.column and old.column == new.column:
        return True
    if old.heading and new.heading:
        return old.heading == new.heading
    # In other type, or wrapped otherwise, the distance from the words says nothing.
    return bool(old.line and new.line and old.line.digest != new.line.digest) or (
        was.rank == now.rank and was.rank[1] > 1
    )


def _boxes(placed: Sequence[PlacedDrawing]) -> Boxes:
    boxes = defaultdict(list)
    for own in placed:
        boxes[own.layout.part, own.layout.page].append(own.drawing.box)
    return boxes


def _traces(left_over: Sequence[PlacedDrawing], others: Sequence[PlacedDrawing]) -> list[Insertion]:
    """A look that only one version has, all through, is named once."""
    known, traces = {own.drawing.digest for own in others}, {}
    for digest, group in grouped(left_over, lambda own: own.drawing.digest).items():
        is_restyled = digest not in known and len(group) > _MOST_NAMED
        for own in group[:1] if is_restyled else group:
            (left, top, right, bottom), drawing = own.drawing.box, own.drawing
            what = "a drawn mark" if max(right - left, bottom - top) <= LARGEST_MARK else "a drawing"
            facts = (
                drawing.colour,
                f"under “{drawing.heading}”" if drawing.heading else "",
                f"{own.rank[0] + 1} of {own.rank[1]}" if own.words and own.rank[1] > 1 else "",
                f"and {len(group) - 1} more like it" if is_restyled else "",
            )
            origin = Origin(drawing.line.line or 0 if drawing.line else 0, page=own.layout.page, part=own.layout.part)
            trace = Trace(what, ", ".join(filter(None, facts)), origin, box=drawing.box)
            traces[own.at, trace.shown] = own.at, trace
    return list(traces.values())
