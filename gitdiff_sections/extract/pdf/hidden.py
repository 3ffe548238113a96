"""Find the glyphs that are in the file but not to be seen: the page looks the same without them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import pymupdf

from gitdiff_sections.extract.pdf.filtering import ByGlyph, filter_page, letter_of, put_back
from gitdiff_sections.extract.pdf.graphics import Graphics
from gitdiff_sections.extract.visibility import WHITE, Colour, blends_in
from gitdiff_sections.model import Box
from gitdiff_sections.model.unread import overlap, union

_ZOOM = 2  # pixels a point; with fewer, a narrow letter is not told from its neighbours
_MOST_PIXELS = 2400  # along a side
_LEAST_CONTRAST = 12  # shades, of 256
_THINNEST_COVER = 3  # points
_UNCUT = 0.95  # share of a picture; the rest may be a bleed
_FAINT = 0.15  # opacity
# In ems above the baseline: where each letter has ink, and where a mark may have its own.
_LETTER_BAND, _MARK_BAND = (0.05, 0.5), (-0.2, 0.75)
_SIDE = 0.2  # share of a glyph's width, into which its neighbour may reach


class _Glyph(NamedTuple):
    letter: str
    origin: tuple[float, float]
    box: Box
    core: Box


class _Paint(NamedTuple):
    order: int
    box: Box
    may_follow_text: bool = False
    colour: Colour | None = None
    is_solid: bool = False  # all of its box is in that colour
    is_picture: bool = False
    is_scan: bool = False


def unseen_glyphs(page: Any, lines: Sequence[Any], graphics: Graphics) -> ByGlyph[Box] | None:
    """None if all are seen. The page is drawn, which is slow, only if a colour or a place is suspect."""
    paints = sorted([*_paints(page, graphics), *_white_rules(graphics)], key=lambda own: own.order)
    covers = [(own.order, own.box) for own in paints if own.may_follow_text]
    grounds = {WHITE, *(own.colour for own in paints if own.colour)}
    areas = [graphics.bounds] if graphics.blends else [own.box for own in paints if own.is_picture]
    may_hold_words = areas and (graphics.has_annotations or any(_is_near(line["bbox"], areas) for line in lines))
    on_flat = words_without_ink(page, areas) if may_hold_words else []
    has_its_ground = cache(lambda colour: any(blends_in(colour, ground) for ground in grounds))

    def is_suspect(colour: Any, opacity: float, box: Box, order: int = -1) -> bool:
        if (opacity < _FAINT or has_its_ground(colour)) and _may_blend(colour, opacity, box, paints):
            return True
        for later, cover in covers:
            if later > order and cover[1] < box[3] and box[1] < cover[3] and overlap(box, cover, _THINNEST_COVER / 2):
                return True
        return bool(on_flat) and any(overlap(box, word) for word in on_flat)

    spans = [span for line in lines for span in line["spans"] if span["text"].strip()]
    if not any(is_suspect(colour_of(own["color"]), own["alpha"] / 255, own["bbox"]) for own in spans):
        return None

    glyphs: list[_Glyph] = []
    doubts: dict[str, set[int]] = defaultdict(set)  # places in `glyphs`
    for span in page.get_texttrace():
        colour, opacity = _colour(span["color"]), 0 if span["type"] > 1 else span["opacity"]
        if not is_suspect(colour, opacity, span["bbox"], span["seqno"]):
            continue
        near = [own for own in paints if overlap(own.box, span["bbox"], 0)]
        is_on_paper = not (near or graphics.blends) and not any(
            overlap(path["rect"], span["bbox"], -1) for path in graphics.paths
        )
        for code, _, origin, box in span["chars"]:
            if (letter := letter_of(code)).isprintable() and not letter.isspace():
                glyph = _Glyph(letter, origin, box, box if is_on_paper else _core(letter, origin, box, span))
                doubt = "none" if is_on_paper else _doubt(glyph, span["seqno"], colour, opacity, near)
                doubts[doubt or ("colour" if opacity and _is_in(on_flat, glyph) else "")].add(len(glyphs))
                glyphs.append(glyph)
    # Apart, since words that are typed over a covered word would pass for it.
    unseen = {*doubts["none"], *_without_ink(page, glyphs, [doubts["cover"], doubts["colour"]], doubts["picture"])}
    return (
        ByGlyph((own.letter, own.origin, own.box) for at, own in enumerate(glyphs) if at in unseen) if unseen else None
    )


def words_without_ink(page: Any, areas: Sequence[Box]) -> list[Box]:
    """In `areas`, such as pictures, colours tell nothing. So the page is drawn, to see if anything shows."""
    words = [
        (left + 1, top + (bottom - top) / 3, right - 1, bottom - (bottom - top) / 3)
        for left, top, right, bottom, text, *_ in page.get_text("words")
        if any(map(str.isalnum, text)) and any(_holds_middle(own, (left, top, right, bottom)) for own in areas)
    ]
    if not words:
        return []
    area = pymupdf.Rect(union(words))
    zoom = min(1, _MOST_PIXELS / max(area.width, area.height, 1))
    drawn = _Picture(page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=area, annots=False), zoom)
    return [word for word in words if _is_flat(drawn.within(word))]


def _is_near(line: Box, areas: Sequence[Box]) -> bool:
    """Within its own height, since the boxes of its words may be larger."""
    left, top, right, bottom = line
    reach = bottom - top
    return any(
        own[0] - reach <= right and left <= own[2] + reach and own[1] - reach <= bottom and top <= own[3] + reach
        for own in areas
    )


def _is_flat(shades: bytes) -> bool:
    return bool(shades) and all(max(shades[part::3]) - min(shades[part::3]) < _LEAST_CONTRAST for part in range(3))


def _is_in(words: Sequence[Box], glyph: _Glyph) -> bool:
    return glyph.letter != "_" and any(overlap(word, glyph.box) for word in words)


def _doubt(glyph: _Glyph, order: int, colour: Colour, opacity: float, near: Sequence[_Paint]) -> str:
    """What may keep it from being seen, if anything."""
    around = [own for own in near if _holds_middle(own.box, glyph.core)]
    # OCR stores what it read as transparent text on a picture, or under the picture of the page.
    scans = (own for own in around if (own.is_picture and not opacity) or (own.is_scan and own.order > order))
    if scan := next(scans, None):
        return "" if around[-1] is scan else "picture"
    if around and around[-1].order > order:
        return "cover"
    return "colour" if _may_blend(colour, opacity, glyph.core, around) else ""


def split_hidden_spans(line: Any, unseen: ByGlyph[Box]) -> None:
    """Cut the spans of a "rawdict" line into those that are `hidden` and those that are not."""
    spans = []
    last: Box | None = None
    for span in line["spans"]:
        marked = []
        for own in span["chars"]:
            # A space goes with the glyph before it, and so does the rest of a ligature.
            goes_on = last and (own["c"].isspace() or _holds_middle(last, own["bbox"], 0.1))
            last = unseen.take(own["c"], own["origin"]) or (last if goes_on else None)
            marked.append((bool(last), own))
        for hidden, group in groupby(marked, lambda entry: entry[0]):
            spans.append({**span, "chars": [own for _, own in group], "hidden": hidden})
    line["spans"] = spans


def has_covered_artwork(page: Any, graphics: Graphics) -> bool:
    """Whether a picture or a curve, such as a signature, may be painted over or cut off."""
    paints = _paints(page, graphics)
    curves = (_Paint(path["seqno"], path["rect"]) for path in graphics.paths if any(i[0] == "c" for i in path["items"]))
    pictures = [own for own in paints if own.is_picture]
    whole = sum(pymupdf.Rect(own.box).get_area() for own in pictures)
    text = page.get_textpage(flags=pymupdf.TEXT_PRESERVE_IMAGES | pymupdf.TEXT_MEDIABOX_CLIP) if pictures else None
    shown = sum((pymupdf.Rect(own["bbox"]) & page.rect).get_area() for own in text.extractIMGINFO()) if text else 0
    return (
        shown < _UNCUT * whole
        or any(
            own.order < cover.order and overlap(own.box, cover.box, _THINNEST_COVER / 2)
            for own in pictures
            for cover in paints
        )
        or any(
            own.order < cover.order and _holds_middle(cover.box, own.box)
            for own in curves
            for cover in paints
            if cover.is_solid or cover.is_picture
        )
    )


def _paints(page: Any, graphics: Graphics) -> list[_Paint]:
    """What could be a cover or a ground, in the order of drawing."""
    paints = []
    for at, path in enumerate(graphics.paths):
        (left, top, right, bottom), order = path["rect"], path["seqno"]
        if (pen := (path.get("width") or 0) / 2) > _THINNEST_COVER / 2:
            paints.append(_Paint(order, (left - pen, top - pen, right + pen, bottom + pen), order > at))
        elif "f" in path["type"] and min(right - left, bottom - top) > _THINNEST_COVER:
            opacity = path.get("fill_opacity", 1)
            is_solid = len(path["items"]) <= 4 and opacity == 1 and bool(path.get("fill"))
            on_paper = tuple(1 - (1 - part) * opacity for part in path.get("fill") or [0])
            paints.append(_Paint(order, path["rect"], order > at, _colour(on_paper), is_solid))
    if not graphics.has_pictures:
        return paints
    follows_text, half = False, page.cropbox.get_area() / 2
    for at, (kind, box) in enumerate(page.get_bboxlog()):
        follows_text = follows_text or kind.endswith("text")
        if kind in ("fill-image", "fill-imgmask", "fill-shade"):
            is_scan = (box[2] - box[0]) * (box[3] - box[1]) > half
            paints.append(_Paint(at, box, follows_text, is_picture=True, is_scan=is_scan))
    return sorted(paints, key=lambda own: own.order)


def _white_rules(graphics: Graphics) -> Iterator[_Paint]:
    """Side by side, they cover as a box does."""
    for at, path in enumerate(graphics.paths):
        ink = path.get("color") or path.get("fill")
        if ink and path["seqno"] > at and is_unseen_on_paper(_colour(ink), 1):
            (left, top, right, bottom), reach = path["rect"], _THINNEST_COVER / 2
            if min(right - left, bottom - top) <= _THINNEST_COVER or "f" not in path["type"]:
                box = left - reach, top - reach, right + reach, bottom + reach
                yield _Paint(path["seqno"], box, may_follow_text=True)


@cache
def _colour(parts: tuple[float, ...]) -> Colour:
    red, green, blue = (round(255 * min(1, max(0, part))) for part in (parts if len(parts) == 3 else [parts[0]] * 3))
    return red, green, blue


def _may_blend(colour: Any, opacity: float, box: Box, paints: Sequence[_Paint]) -> bool:
    """Whether it is faint, or in the colour of something that may be its ground."""
    for own in reversed(paints):
        if overlap(own.box, box, 0):
            if own.colour and blends_in(colour, own.colour):
                return True
            if own.is_solid and own.box[0] <= box[0] + 1 and box[2] - 1 <= own.box[2] and _holds_middle(own.box, box):
                return opacity < _FAINT
    return is_unseen_on_paper(colour, opacity)


@cache
def colour_of(packed: int) -> Colour:
    """As a span has it."""
    red, green, blue = packed.to_bytes(3)
    return red, green, blue


@cache
def is_unseen_on_paper(colour: Colour, opacity: float) -> bool:
    return opacity < _FAINT or blends_in(colour, WHITE)


def _holds_middle(outer: Box, inner: Box, slack: float = 0) -> bool:
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return outer[0] - slack <= x <= outer[2] + slack and outer[1] <= y <= outer[3]


def _core(letter: str, origin: Sequence[float], box: Box, span: Any) -> Box:
    """The part of a glyph's box in which it has ink, and no other has any, whichever way its line runs."""
    (left, top, right, bottom), (x, y), (across, down) = box, origin, span["dir"]
    low, high = (span["size"] * ems for ems in (_LETTER_BAND if letter.isalnum() else _MARK_BAND))
    if abs(across) > abs(down):
        side, (first, last) = _SIDE * (right - left), sorted((y - across * low, y - across * high))
        return (left + side, first, right - side, last) if abs(down) < _SIDE else box
    side, (first, last) = _SIDE * (bottom - top), sorted((x + down * low, x + down * high))
    return (first, top + side, last, bottom - side) if abs(across) < _SIDE else box


def _without_ink(page: Any, glyphs: Sequence[_Glyph], groups: Sequence[set[int]], pictured: set[int]) -> Iterator[int]:
    """Of each group, those whose removal changes no pixel. Of `pictured`, those under which the picture is blank."""
    suspects = [glyphs[at].core for at in pictured.union(*groups)]
    if not suspects:
        return
    left, top, right, bottom = union(suspects)
    area = pymupdf.Rect(left - 1, top - 1, right + 1, bottom + 1)
    zoom = min(_ZOOM, _MOST_PIXELS / max(area.width, area.height))

    def drawn() -> _Picture:
        return _Picture(page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=area, annots=False), zoom)

    whole = drawn()
    yield from (at for at in pictured if _is_flat(whole.within(glyphs[at].core)))
    for group in filter(None, groups):
        with _left_out(page, glyphs, group) as gone:
            rest = drawn()
        for at in gone:
            before, after = whole.within(glyphs[at].core), rest.within(glyphs[at].core)
            if before and all(abs(a - b) < _LEAST_CONTRAST for a, b in zip(before, after, strict=True)):
                yield at


class _Picture:
    def __init__(self, pixmap: Any, zoom: float) -> None:
        self._samples, self._frame, self._zoom = pixmap.samples, tuple(pixmap.irect), zoom

    def within(self, box: Box) -> bytes:
        x, y, end, foot = self._frame
        left, top, right, bottom = (edge * self._zoom for edge in box)
        first, last = 3 * (max(x, int(left)) - x), 3 * (min(end, math.ceil(right)) - x)
        starts = (3 * (end - x) * (row - y) for row in range(max(y, int(top)), min(foot, math.ceil(bottom))))
        return b"".join([self._samples[start + first : start + last] for start in starts]) if first < last else b""


@contextmanager
def _left_out(page: Any, glyphs: Sequence[_Glyph], group: set[int]) -> Iterator[list[int]]:
    """Yields those that could be taken off the page. That of a comment, or of a pattern, cannot."""
    places = ByGlyph((own.letter, own.origin, at) for at, own in enumerate(glyphs))
    gone: list[int] = []

    def keeps(letter: str, origin: Sequence[float]) -> bool:
        at = places.take(letter, origin)
        gone.extend([at] if at in group else [])
        return at not in group

    with put_back(page):
        filter_page(page, keeps)
        yield gone
