"""Compare the drawings of two PDFs by their look and the words beside them, wherever the text has moved."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from gitdiff_sections.match import Match, match
from gitdiff_sections.model import Box, Document, Drawing, Face, Origin, Trace
from gitdiff_sections.model.unread import overlap
from gitdiff_sections.text.wording import page_list
from gitdiff_sections.text.words import keys
from gitdiff_sections.witness.looks import Looks
from gitdiff_sections.witness.traces import Anchors

_FEWEST_REPEATS = 3  # pages
_MOST_PAGES = 0.6
_MARGIN = 0.12  # of a page, at its top and its foot
_SIDE_MARGIN = 0.06
_SAME_PLACE = 5  # points
_LARGEST_MARK = 24
_MOST_NAMED = 10  # drawings of one new look

Boxes = dict[tuple[str, int], list[Box]]  # by attachment and page


@dataclass(eq=False)
class _Placed:
    drawing: Drawing
    face: Face
    at: int  # the token that it is shown after
    words: range  # beside it; empty for a figure, which may stand anywhere
    is_furniture: bool
    rank: tuple[int, int] = (0, 0)  # among those beside the same words, and how many they are

    @property
    def offset(self) -> float:
        return self.drawing.box[0] - (self.drawing.line.box[0] if self.drawing.line else 0)


class DrawingFindings(NamedTuple):
    old: list[tuple[int, Trace]]
    new: list[tuple[int, Trace]]
    notes: list[str]
    old_boxes: Boxes  # of those that differ
    new_boxes: Boxes


def compare_drawings(old: Document, new: Document, before: Anchors, after: Anchors) -> DrawingFindings:
    if not any(face.drawings for side in (old, new) for face in side.faces):
        return DrawingFindings([], [], [], _boxes([]), _boxes([]))
    olds, news = _placed(old, before), _placed(new, after)
    found = cache(lambda: match(old.reading.tokens, new.reading.tokens))
    with Looks(old, new) as looks:

        def look_alike(was: _Placed, now: _Placed) -> bool:
            return looks.are_alike((was.face, was.drawing), (now.face, now.drawing))

        gone, come = _without_twins(olds, news, (old, new), (before, after))
        ornaments = _unlike([own for own in gone if own.is_furniture], news, look_alike)
        new_ornaments = _unlike([own for own in come if own.is_furniture], olds, lambda a, b: look_alike(b, a))
        gone, come = ([own for own in side if not own.is_furniture] for side in (gone, come))
        gone, come = _without_figures(gone, come, olds, news, look_alike)
        gone, come = _without_marks(gone, come, olds, news, found, look_alike)
    # What repeats over the text is a watermark.
    gone += [own for own in ornaments if own.drawing.is_over_text]
    come += [own for own in new_ornaments if own.drawing.is_over_text]
    quiet = {age: own for age, own in (("old", ornaments), ("new", new_ornaments)) if set(own) - {*gone, *come}}
    notes = [
        f"Only the {age} version has an ornament that repeats from {page_list([min(o.face.page for o in own)])} on."
        for age, own in quiet.items()
    ]
    return DrawingFindings(_traces(gone, news), _traces(come, olds), notes, _boxes(gone), _boxes(come))


def _placed(document: Document, anchors: Anchors) -> list[_Placed]:
    placed = []
    furniture = _furniture(document.faces)
    for face in document.faces:
        for drawing in sorted(face.drawings, key=lambda own: (own.line.box[1] if own.line else 0, own.box[0])):
            line = drawing.line
            origin = Origin(line.line or 0, line.offset, face.page) if line else Origin(0, page=face.page)
            at = anchors.before(origin._replace(part=face.part + origin.part))
            # The first page may lack its "back" button, and keep the rest of the row.
            is_with_others = _is_in_margin(drawing, face) and any(
                overlap(drawing.box, box) for box in furniture.values()
            )
            is_furniture = _spot(drawing) in furniture or is_with_others
            block = range(1) if at is None else anchors.block_at(at, with_its_row=not drawing.is_next_to)
            is_beside = drawing.is_next_to or (drawing.is_beside and not _is_in_margin(drawing, face))
            words = block if is_beside and at is not None and not is_furniture else range(0)
            placed.append(_Placed(drawing, face, block[-1], words, is_furniture))
    for siblings in _grouped(placed, lambda own: own.words).values():
        for order, own in enumerate(siblings):
            own.rank = order, len(siblings)
    return placed


def _spot(drawing: Drawing) -> tuple[int, ...]:
    return tuple(round(edge / 2) for edge in drawing.box)


def _furniture(faces: Sequence[Face]) -> dict[tuple[int, ...], Box]:
    """The spots that show the same on page after page: in a margin, or else on most pages."""
    pages = Counter(key for face in faces for key in {(_spot(own), own.digest) for own in face.drawings})

    def is_furniture(drawing: Drawing, face: Face) -> bool:
        count = pages[_spot(drawing), drawing.digest]
        if _is_in_margin(drawing, face):
            return count >= max(2, min(_FEWEST_REPEATS, len(faces)))
        return count >= max(_FEWEST_REPEATS, _MOST_PAGES * len(faces))

    return {_spot(own): own.box for face in faces for own in face.drawings if is_furniture(own, face)}


def _is_in_margin(drawing: Drawing, face: Face) -> bool:
    (left, top, right, bottom), (width, height) = drawing.box, face.size
    return min(bottom, height - top) < _MARGIN * height or min(right, width - left) < _SIDE_MARGIN * width


def _grouped(placed: Sequence[_Placed], key: Callable[[_Placed], object]) -> dict[object, list[_Placed]]:
    groups = defaultdict(list)
    for own in placed:
        groups[key(own)].append(own)
    return groups


Alike = Callable[[_Placed, _Placed], bool]
LeftOver = tuple[list[_Placed], list[_Placed]]


def _without_twins(
    olds: list[_Placed], news: list[_Placed], documents: Sequence[Document], anchors: Sequence[Anchors]
) -> LeftOver:
    """The same drawing, at the same distance from the same words, needs neither a match nor a picture."""

    def key(side: int, own: _Placed) -> object:
        if not own.words:
            return own.drawing.digest, own.is_furniture
        words = keys(documents[side].reading.tokens[own.words.start : own.words.stop])
        return own.drawing.digest, words, anchors[side].context(own.words.start), own.rank, round(own.offset)

    before, after = _grouped(olds, lambda own: key(0, own)), _grouped(news, lambda own: key(1, own))
    gone, come = (
        [own for name, group in ours.items() for own in group[len(theirs.get(name, ())) :]]
        for ours, theirs in ((before, after), (after, before))
    )
    return gone, come


def _unlike(these: Sequence[_Placed], those: Sequence[_Placed], alike: Alike) -> list[_Placed]:
    """The first at each spot, if the other version has nothing like it."""
    ours, theirs = {_spot(own.drawing): own for own in these[::-1]}, {own.drawing.digest: own for own in those}
    return [
        own
        for own in ours.values()
        if not (own.drawing.digest in theirs or any(alike(own, o) for o in theirs.values()))
    ]


def _without_figures(
    gone: list[_Placed], come: list[_Placed], olds: list[_Placed], news: list[_Placed], alike: Alike
) -> LeftOver:
    """One that has no words beside it in either version is the same wherever it stands."""
    gone, come = list(gone), list(come)
    for was in list(gone):
        if now := next((own for own in come if not (was.words and own.words) and alike(was, own)), None):
            gone.remove(was)
            come.remove(now)
    before, after = (Counter(own.drawing.digest for own in side) for side in (olds, news))

    def is_ornament(own: _Placed) -> bool:
        """As between chapters, of which there may be more or fewer."""
        return not own.words and min(before[own.drawing.digest], after[own.drawing.digest]) >= _FEWEST_REPEATS

    return [own for own in gone if not is_ornament(own)], [own for own in come if not is_ornament(own)]


def _without_marks(
    gone: list[_Placed],
    come: list[_Placed],
    olds: list[_Placed],
    news: list[_Placed],
    found: Callable[[], Match],
    alike: Alike,
) -> LeftOver:
    """A mark that came or went with its words is explained by their edit. A bullet may come and go freely."""
    if not any(own.words and not own.drawing.is_bullet for own in (*gone, *come)) and not (gone and come):
        return [own for own in gone if not own.words], [own for own in come if not own.words]
    beside = defaultdict(list)
    for own in come:
        for at in own.words:
            beside[at].append(own)
    paired: set[_Placed] = set()
    rivals = {was: list(dict.fromkeys(own for at in _images(was.words, found()) for own in beside[at])) for was in gone}
    for was, others in rivals.items():
        fitting = (now for now in others if now not in paired and _share_column(was, now) and alike(was, now))
        if now := next(fitting, None):
            paired |= {was, now}
    before, after = ({own.drawing.digest for own in side} for side in (olds, news))

    def is_choice(was: _Placed, now: _Placed) -> bool:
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

    def says_something(own: _Placed, seen: Match) -> bool:
        if own in paired or (own.drawing.is_bullet and own not in choices):
            return False
        return not own.words or any(True for _ in _images(own.words, seen))

    return [own for own in gone if says_something(own, found())], [
        own for own in come if says_something(own, found().flipped)
    ]


def _images(words: range, found: Match) -> Iterator[int]:
    """Where the other version has them."""
    for at in words:
        if found.own.tokens[at].counts and (link := found.link_at(place := found.own.starts[at])):
            yield found.other.after(place + link.other - link.own)


def _share_column(was: _Placed, now: _Placed) -> bool:
    old, new = was.drawing, now.drawing
    if was.rank[1] == now.rank[1] and was.rank != now.rank:
        return False
    if min(abs(was.offset - now.offset), abs(old.box[0] - new.box[0])) < _SAME_PLACE:
        return True
    if old.heading and new.heading:
        return old.heading == new.heading
    # In other type, or wrapped otherwise, the distance from the words says nothing.
    return bool(old.line and new.line and old.line.digest != new.line.digest) or (
        was.rank == now.rank and was.rank[1] > 1
    )


def _boxes(placed: Sequence[_Placed]) -> Boxes:
    boxes = defaultdict(list)
    for own in placed:
        boxes[own.face.part, own.face.page].append(own.drawing.box)
    return boxes


def _traces(left_over: Sequence[_Placed], others: Sequence[_Placed]) -> list[tuple[int, Trace]]:
    """A look that only one version has, all through, is named once."""
    known, traces = {own.drawing.digest for own in others}, {}
    for digest, group in _grouped(left_over, lambda own: own.drawing.digest).items():
        is_restyled = digest not in known and len(group) > _MOST_NAMED
        for own in group[:1] if is_restyled else group:
            (left, top, right, bottom), drawing = own.drawing.box, own.drawing
            what = "a drawn mark" if max(right - left, bottom - top) <= _LARGEST_MARK else "a drawing"
            facts = (
                drawing.colour,
                f"under “{drawing.heading}”" if drawing.heading else "",
                f"{own.rank[0] + 1} of {own.rank[1]}" if own.words and own.rank[1] > 1 else "",
                f"and {len(group) - 1} more like it" if is_restyled else "",
            )
            origin = Origin(drawing.line.line or 0 if drawing.line else 0, page=own.face.page, part=own.face.part)
            trace = Trace(what, ", ".join(filter(None, facts)), origin, box=drawing.box)
            traces[own.at, trace.shown] = own.at, trace
    return list(traces.values())
