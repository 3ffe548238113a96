"""Whether a paragraph fits its area. No page is laid out, so its text is hidden only if it would be in any font."""

import math
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from gitdiff_sections.extract.docx.areas import DISPUTED, HIDDEN, SEEN, Area, Areas, Verdict, framed, off_the_page
from gitdiff_sections.extract.docx.formatting import Formatting, Resolved, holder_of, indents_of, tab_stops
from gitdiff_sections.extract.docx.markup import Element, Properties, inside, is_on, name_of, nearest
from gitdiff_sections.extract.docx.measures import points
from gitdiff_sections.extract.docx.styles import size_of
from gitdiff_sections.extract.docx.walk import CHARACTERS
from gitdiff_sections.extract.visibility import SMALLEST_TYPE

_USUAL_LETTER, _WIDEST_LETTER = 0.45, 1.2  # ems
_USUAL_LINE, _TIGHTEST_LINE = 1.15, 0.7  # ems; in tighter lines, letters are cut off or printed over each other
_SINGLE_SPACING = 12  # as if it were a length
_LONG_TEXT, _LARGE_TYPE = 1000, 24  # letters, and points
_SLACK = 6  # points by which a line may stick out: about a letter


class _Text(NamedTuple):
    lines: list[str]  # as they are typed, before any wraps
    size: float  # of its largest type

    def width(self, letter: float) -> float:
        return math.inf if any("\t" in line for line in self.lines) else max(map(len, self.lines)) * self.size * letter


class Placement:
    def __init__(self, formatting: Formatting, areas: Areas) -> None:
        self._formatting, self._areas = formatting, areas
        self.of = cache(self._of)
        self._is_plain = cache(_holds_any_text)
        self._stack = cache(self._stacked)

    def _of(self, element: Element) -> Verdict:
        paragraph, area = self._formatting.of_paragraph(element), self._area(element)
        if self._is_plain(paragraph, area):
            return area.verdict
        text = self._text(element)
        verdict = area.verdict | _across(paragraph, text, area) | _between_lines(paragraph, text, area)
        if area.height is None:
            return verdict
        return verdict | self._stack(self._first_in_area(element)).get(element, SEEN)

    def _frame(self, element: Element) -> Properties:
        paragraph = self._formatting.of_paragraph(element) if name_of(element) == "p" else {}
        return inside(paragraph, "framePr") if "framePr" in paragraph and holder_of(element) is None else {}

    def _area(self, element: Element) -> Area:
        area = self._areas.of(element)
        return framed(self._formatting.of_paragraph(element), area) if self._frame(element) else area

    def _first_in_area(self, element: Element) -> Element:
        """Paragraphs that follow each other with the same settings share one frame."""
        if (holder := holder_of(element)) is not None:
            return next(nearest(holder, "p"), element)
        before = takewhile(lambda own: self._frame(own) == self._frame(element), element.itersiblings(preceding=True))
        return [element, *before][-1]

    def _text(self, element: Element) -> _Text:
        texts, size = [], 0.0
        for run in nearest(element, "r"):
            font = self._formatting.of_run(run)
            text = "".join([own.text or "" if name_of(own) == "t" else CHARACTERS.get(name_of(own), "") for own in run])
            if not is_on(font, "vanish"):
                texts.append(text)
                size = max(size, size_of(font)) if text.strip() else size
        return _Text("".join(texts).rstrip(" \t").split("\n"), size or size_of(self._formatting.of_mark(element)))

    def _stacked(self, first: Element) -> dict[Element, Verdict]:
        """The paragraphs of an area whose height is fixed, one under the other."""
        area, holder = self._area(first), holder_of(first)
        height, verdicts = area.height or 0, {}
        if holder is None:
            elements = [first, *takewhile(lambda own: self._frame(own) == self._frame(first), first.itersiblings())]
        else:
            elements = [own for own in nearest(holder, "p", "tbl") if name_of(own) == "p"]
        least = likely = gap = 0.0  # the height that is taken, and the space that the last paragraph wants under it
        for element in elements:
            paragraph, text, mark = (
                self._formatting.of_paragraph(element),
                self._text(element),
                self._formatting.of_mark(element),
            )
            gap = max(gap, _space(paragraph, "before"))
            least, likely = least + gap, likely + gap
            line, lines = _line_height(paragraph, text.size, _USUAL_LINE), _count_lines(paragraph, text, area)
            if height - least < SMALLEST_TYPE:
                verdicts[element] = HIDDEN
            elif likely + (lines - 0.5) * line > height:
                verdicts[element] = Verdict(doubt="text that may be cut off", measures=(height, area.right - area.left))
            gap = 0
            if not ("del" in mark or "moveFrom" in mark or is_on(mark, "vanish")):  # or it runs on into the next
                least += len(text.lines) * _line_height(paragraph, text.size, 1)
                likely, gap = likely + lines * line, _space(paragraph, "after")
        return verdicts


def _holds_any_text(paragraph: Resolved, area: Area) -> bool:
    """As nearly all do, so that their text need not be measured."""
    tabs = "\t" * len(tab_stops(paragraph))
    text = _Text([tabs + "x" * _LONG_TEXT], _LARGE_TYPE)
    is_free = area.height is None and paragraph.get("spacing/lineRule") != "exact"
    return is_free and (_across(paragraph, text, area) | _between_lines(paragraph, text, area)) is SEEN


def _space(paragraph: Properties, side: str) -> float:
    may_lapse = is_on(paragraph, "contextualSpacing") or is_on(paragraph, f"spacing/{side}Autospacing")
    return 0 if may_lapse else points(paragraph.get(f"spacing/{side}"))


def _line_height(paragraph: Properties, size: float, leading: float) -> float:
    value, rule = paragraph.get("spacing/line"), paragraph.get("spacing/lineRule", "auto")
    if rule == "auto":
        return size * leading * (abs(points(value)) / _SINGLE_SPACING or 1)
    return (abs(points(value)) or size) if rule == "exact" else max(points(value), size * leading)


def _count_lines(paragraph: Properties, text: _Text, area: Area) -> int:
    indents = indents_of(paragraph)
    width = max(area.right - area.left - indents.start - indents.end, text.size, 1)
    return sum(max(1, math.ceil(len(line) * text.size * _USUAL_LETTER / width)) for line in text.lines)


def _between_lines(paragraph: Properties, text: _Text, area: Area) -> Verdict:
    if "spacing" not in paragraph:
        return SEEN
    line, space = _line_height(paragraph, text.size, _USUAL_LINE), _space(paragraph, "before")
    if points(paragraph.get("spacing/line")) < 0:
        return DISPUTED
    if line < SMALLEST_TYPE and paragraph.get("spacing/lineRule") == "exact":
        return HIDDEN
    if line < text.size * _TIGHTEST_LINE:
        return Verdict(doubt="lines that overlap")
    return off_the_page(line, space) if line + space > area.page.height else SEEN


def _across(paragraph: Properties, text: _Text, area: Area) -> Verdict:
    """It is measured from the side on which its lines start."""
    page, (near, far), left, right = area.page.width, area.window, area.left, area.right
    if is_on(paragraph, "bidi"):
        near, far, left, right = page - far, page - near, page - right, page - left
    indents = indents_of(paragraph)
    start, end = left + indents.start, right - indents.end
    first = start + indents.first_line
    leaning = {"center": 0.5, "right": 1, "end": 1}.get(paragraph.get("jc", ""), 0)

    def reach(letter: float) -> tuple[float, float]:
        width = text.width(letter)
        if width > end - first or len(text.lines) > 1:
            return min(first, start), max(end, first + text.size, start + text.size)
        begin = first + (end - first - width) * leaning
        return begin, begin + width

    begin, stop = reach(_WIDEST_LETTER)
    if (begin >= page or stop <= 0) and not area.may_shift:
        return HIDDEN
    if right - left < text.size * _USUAL_LETTER and text.width(1) > text.size:  # indents alone only make it wrap
        return Verdict(doubt="text without room", measures=(right - left,))
    begin, stop = reach(_USUAL_LETTER)
    if "\t" in "".join(text.lines):
        stop = max(stop, *(_last_stop(paragraph, line, first - left, text.size) + left for line in text.lines))
    overhangs = max(0, near - begin), max(0, stop - far)
    return off_the_page(*overhangs) if max(overhangs) > _SLACK else SEEN


def _last_stop(paragraph: Properties, line: str, place: float, size: float) -> float:
    """Where the last tab of a line leads, from the margin."""
    stops, last = tab_stops(paragraph), 0.0
    for before in line.split("\t")[:-1]:
        place += len(before) * size * _USUAL_LETTER
        place = last = next((stop for stop in stops if stop > place), last)
    return last
