"""Compare the pages of two PDFs as they are drawn, where their words stand in the same places."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from gitdiff_sections.model import AsideKind, Box, Document, Face, Origin, Print, Trace
from gitdiff_sections.segment.carried import pictures_stored_anew
from gitdiff_sections.text.wording import opening, page_list
from gitdiff_sections.text.words import keys

_SAME_PLACE = 0.7  # points
_STEADY_SHARE = 0.8  # of a page's lines; with fewer in place, it has reflowed
_COMMON = 3  # pages; a line that stands on more tells none of them apart
_FEWEST_ORNAMENTS = 3  # pages with a stroke beside the same header
_AROUND_AN_EDIT = 6  # points above and below, in which its cell may have grown
_WIDEST = 15_000  # points that a page can have
_END_OF_LINE = 10_000  # letters
_REPEATED = (AsideKind.WATERMARK, AsideKind.HEADER, AsideKind.FOOTER, AsideKind.MARGIN)


class PageFindings(NamedTuple):
    old: list[Trace]
    new: list[Trace]
    notes: list[str]


class _Pair(NamedTuple):
    old: Face
    new: Face
    steady: list[Print]
    unsteady: list[Print]  # of both


def compare_pages(old: Document, new: Document) -> PageFindings:
    found = PageFindings([], [], [])
    parts = {face.part for face in old.faces} & {face.part for face in new.faces}
    for part in sorted(parts):
        before, after = ([face for face in side.faces if face.part == part] for side in (old, new))
        pairs = list(_pairs(before, after))
        repeated = _repeated_otherwise(pairs, old, new) if not part else []
        found.old.extend(trace for is_old, trace in repeated if is_old)
        found.new.extend(trace for is_old, trace in repeated if not is_old)
        told = {(is_old, trace.origin.page) for is_old, trace in repeated}
        untold = [pair for pair in pairs if told.isdisjoint([(True, pair.old.page), (False, pair.new.page)])]
        found.new.extend(_looking_different(untold, old, new, part))
        before = _reflowed(before, {pair.old.page for pair in pairs})
        after = _reflowed(after, {pair.new.page for pair in pairs})
        found.old.extend(_ticks(before, old))
        found.new.extend(_ticks(after, new))
        found.notes.extend(_notes_on_drawings(before, after))
    return found


def _pairs(old: Sequence[Face], new: Sequence[Face]) -> Iterator[_Pair]:
    holders: dict[int, list[int]] = defaultdict(list)
    for at, face in enumerate(new):
        for digest in {own.digest for own in face.prints}:
            holders[digest].append(at)
    taken = set()
    for at, face in enumerate(old):
        telling = (holders[own.digest] for own in face.prints if len(holders[own.digest]) <= _COMMON)
        votes = Counter(other for pages in telling for other in pages)
        best = max(votes, key=lambda other: (votes[other], -abs(other - at)), default=at)
        if best < len(new) and best not in taken and (pair := _pair(face, new[best])):
            taken.add(best)
            yield pair


def _pair(old: Face, new: Face) -> _Pair | None:
    if old.prints == new.prints:
        return _Pair(old, new, list(new.prints), [])
    waiting: dict[int, list[Print]] = defaultdict(list)
    for own in old.prints:
        waiting[own.digest].append(own)
    steady, unsteady = [], []
    for own in new.prints:
        if twin := next((other for other in waiting[own.digest] if _is_same_box(own.box, other.box)), None):
            waiting[own.digest].remove(twin)
            steady.append(own)
        else:
            unsteady.append(own)
    unsteady += [own for others in waiting.values() for own in others]
    lines = [sum(own.line is not None for own in side) for side in (steady, old.prints, new.prints)]
    return _Pair(old, new, steady, unsteady) if lines[0] >= _STEADY_SHARE * min(lines[1:]) else None


def _is_same_box(a: Box, b: Box) -> bool:
    return all(abs(x - y) < _SAME_PLACE for x, y in zip(a, b, strict=True))


def _repeated_otherwise(pairs: Sequence[_Pair], old: Document, new: Document) -> list[tuple[bool, Trace]]:
    """A watermark or a header that both versions have, on a page that has it in one only. Each says if it is old."""
    on_page: list[dict[int | None, dict[str, AsideKind]]] = [defaultdict(dict), defaultdict(dict)]
    for side, document in zip(on_page, (old, new), strict=True):
        for item in document.set_aside:
            if item.kind in _REPEATED and item.value and not (item.origin and item.origin.part):
                side[item.page][item.value] = item.kind
    before, after = ({value for values in side.values() for value in values} for side in on_page)
    found = []
    for pair in pairs:
        was, now = on_page[0][pair.old.page], on_page[1][pair.new.page]
        for is_old, page, own, other in ((True, pair.old.page, was, now), (False, pair.new.page, now, was)):
            for value in sorted(before & after & own.keys() - other.keys()):
                content = f"“{opening(value, 40)}” on page {page}"
                found.append((is_old, Trace(f"a {own[value]}", content, Origin(0, page=page))))
    return found


def _looking_different(pairs: Sequence[_Pair], old: Document, new: Document, part: str) -> Iterator[Trace]:
    """Only the pages whose artwork differs are drawn, unless that is all that stands behind "same text"."""
    before, after = old.reading.tokens, new.reading.tokens
    is_same_text = len(before) == len(after) and keys(before) == keys(after)
    suspects = {pair.new.page: pair for pair in pairs if is_same_text or pair.old.artwork != pair.new.artwork}
    if not suspects:
        return
    from gitdiff_sections.extract.pdf.drawn import PagePair, differences  # loads PyMuPDF

    renamed = pictures_stored_anew(new.reading, old.reading)
    to_draw = [
        PagePair(pair.old.page, page, _explained(pair, renamed), [own.box for own in pair.steady])
        for page, pair in suspects.items()
    ]
    for drawn, box in differences(old.content_of(part), new.content_of(part), to_draw):
        lines = [own for own in suspects[drawn.new].new.prints if own.line is not None]
        nearest = min(lines, key=lambda own: _distance(own.box, box), default=None)
        origin = Origin(nearest.line or 0 if nearest else 0, _END_OF_LINE, drawn.new, part)
        yield Trace("", f"page {drawn.new} looks different here", origin, box=box)


def _distance(line: Box, spot: Box) -> tuple[float, float]:
    return max(0, line[1] - spot[3], spot[1] - line[3]), max(0, line[0] - spot[2], spot[0] - line[2])


def _explained(pair: _Pair, renamed: dict[str, str]) -> list[Box]:
    """The lines, fields and pictures that are shown as edits, or that have only moved."""
    boxes = [
        own.box if own.line is None else (0, own.box[1] - _AROUND_AN_EDIT, _WIDEST, own.box[3] + _AROUND_AN_EDIT)
        for own in pair.unsteady
    ]
    before, after = pair.old.pictures, [(renamed.get(name, name), box) for name, box in pair.new.pictures]
    for own, others in ((before, after), (after, before)):
        # One that both pages have is drawn even if it moved: a picture of a tick says what it stands beside.
        boxes += [box for name, box in own if all(name != other for other, _ in others)]
    return boxes


def _reflowed(faces: Sequence[Face], paired_pages: Set[int]) -> list[Face]:
    return [face for face in faces if face.page not in paired_pages]


def _ticks(faces: Sequence[Face], document: Document) -> list[Trace]:
    """A stroke that stands beside the header or the footer on page after page is a part of a logo or a button."""
    furniture = {item.origin: item.value for item in document.set_aside if item.kind in _REPEATED}
    pages = Counter(furniture.get(tick.origin) for face in document.faces for tick in face.ticks)
    ornamented = {value for value, count in pages.items() if value and count >= _FEWEST_ORNAMENTS}
    return [tick for face in faces for tick in face.ticks if furniture.get(tick.origin) not in ornamented]


def _notes_on_drawings(old: Sequence[Face], new: Sequence[Face]) -> list[str]:
    """On pages that reflowed, only the shapes of drawings are known, and not what they stand beside."""
    for age, faces, others in (("new", new, old), ("old", old, new)):
        known = {shape for face in others for shape in face.drawings}
        if pages := [face.page for face in faces if not known.issuperset(face.drawings)]:
            where = f"{page_list(pages)} of the {age} version"
            return [f"Drawings on {where} may have changed. The text there moved, so they were not compared."]
    return []
