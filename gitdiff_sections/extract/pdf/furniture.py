"""Find running headers, footers, page numbers and watermarks: what repeats at the same place on the pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from operator import attrgetter

from gitdiff_sections.extract.lines import Line, usual_size
from gitdiff_sections.extract.pdf.line_numbers import take_line_numbers
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.extract.pdf.pagination import PAGES_IN_STEP, Pagination
from gitdiff_sections.model import AsideKind
from gitdiff_sections.text.page_numbers import PAGE_NUMBER
from gitdiff_sections.text.words import SUPERSCRIPTS, squash

_DEEPEST = 5  # rows of a header or a footer
_EDGE = 0.25  # of the page's height: furniture lies no further in
_RIM = 0.065  # of the page's height: narrower than the usual margin
_PLACE_TOLERANCE = 3  # points
_CLEARANCE = 1.7  # ems between a header and the text; closer than that, it is the text's first line
_WATERMARK_SIZE = 2.5  # times the size of the text
_CAPITAL_HEIGHT = 0.6  # ems of a watermark, within which the text that it covers stands
_MOST_PAGES = 0.6  # the share that has the same thing; title pages and annexes often lack it
_SOME_PAGES = 0.3  # odd and even pages may each have a header of their own
_NEARLY_ALL_PAGES = 0.8  # for a running head that never repeats
_LONGEST_RUNNING_HEAD = 80  # characters
_LONGEST_HEADING_WORD = 9  # letters, as in "Paragraph"
_SAME_SIZE, _SMALLER, _LARGE = 0.3, 0.5, 2.5  # points from the size of the text
_FULL_SIZE_CLEARANCE = 1.5  # times the usual one, since such a line is more likely text


@dataclass
class _Row:
    """The lines on one baseline, near the top or the bottom of a page."""

    page: Page
    lines: list[Line]
    depth: float  # from that edge
    clearance: float  # to the next row inwards

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def take_furniture(pages: Sequence[Page]) -> None:
    """Move the furniture from each page's lines to what it sets aside."""
    if body_size := usual_size(line for page in pages for line in page.lines):
        _take_watermarks(pages, body_size)
        for kind in (AsideKind.HEADER, AsideKind.FOOTER):
            _take_edge(pages, kind, body_size)
        _take_first_page_number(pages)
        take_line_numbers(pages)


def _take_first_page_number(pages: Sequence[Page]) -> None:
    """A title page has a design of its own. Its "1/32" is known by the number of pages, wherever it stands."""
    first = pages[0]
    for line in [line for line in first.lines if PAGE_NUMBER.fullmatch(line.text)]:
        if len(pages) >= PAGES_IN_STEP and re.findall(r"\d+", line.text) == ["1", str(len(pages))]:
            first.lines.remove(line)
            first.set_aside += line.as_asides(AsideKind.PAGE_NUMBER, lambda _: "")


def _take_watermarks(pages: Sequence[Page], body_size: float) -> None:
    large = [(page, line) for page in pages for line in page.lines if line.style.size > _WATERMARK_SIZE * body_size]
    repeats = Counter((line.text, round(line.baseline)) for _, line in large)
    for page, line in large:
        overprinted = any(
            other.overlaps(line)
            and 0 < line.baseline - other.baseline < _CAPITAL_HEIGHT * line.em
            and other.em < line.em / 2
            for other in page.lines
        )
        if overprinted or repeats[line.text, round(line.baseline)] >= max(2, _MOST_PAGES * len(pages)):
            page.lines.remove(line)
            page.set_aside += line.as_asides(AsideKind.WATERMARK)


def _take_edge(pages: Sequence[Page], kind: AsideKind, body_size: float) -> None:
    """Peel rows off one edge, a place at a time, for as long as what stands at that place is furniture."""
    rows = [row for page in pages for row in _edge_rows(page, kind)]
    pagination = Pagination([line for row in rows for line in row.lines], len(pages))
    text_depth = min((row.depth for row in rows if _is_running_text(row, body_size)), default=inf)
    blocked: set[int] = set()  # pages whose text starts further out
    taken: list[_Row] = []
    for place in _places(rows):
        free = [row for row in place if row.page.number not in blocked]
        furniture = _furniture_rows(free, len(place), len(pages), pagination, body_size)
        chosen = {id(row) for row in furniture}
        furniture += [
            row
            for row in free
            if id(row) not in chosen and row.depth < text_depth - body_size and _is_on_the_rim(row, body_size)
        ]
        taken += furniture
        blocked |= {row.page.number for row in free} - {row.page.number for row in furniture}
    # A repeated line that the text follows closely, in the same type, is the text, unless it mostly stands clear.
    innermost = {row.page.number: row for row in taken}
    crowded = {id(row) for row in innermost.values() if _is_running_text(row, body_size)}
    in_all, where_crowded = Counter(row.text for row in taken), Counter(row.text for row in taken if id(row) in crowded)
    for row in taken:
        if id(row) in crowded and 2 * where_crowded[row.text] >= in_all[row.text]:
            continue
        for line in row.lines:
            row.page.lines.remove(line)
            row.page.set_aside += line.as_asides(kind, pagination.value_of)


def _edge_rows(page: Page, kind: AsideKind) -> list[_Row]:
    rows: list[_Row] = []
    is_header = kind is AsideKind.HEADER
    for line in sorted(page.lines, key=attrgetter("baseline"), reverse=not is_header):
        depth = line.baseline - page.top if is_header else page.top + page.height - line.baseline
        if rows and depth - rows[-1].depth < _PLACE_TOLERANCE:
            rows[-1].lines.append(line)
            continue
        if rows:
            rows[-1].clearance = depth - rows[-1].depth
        is_footnote = line.text[0] in SUPERSCRIPTS and len(line.text) > _LONGEST_HEADING_WORD
        if len(rows) == _DEEPEST or depth > _EDGE * page.height or is_footnote:
            break
        rows.append(_Row(page, [line], depth, page.height))
    return rows


def _places(rows: list[_Row]) -> Iterator[list[_Row]]:
    """The rows of all pages, grouped by their distance from the edge, outermost first."""
    place: list[_Row] = []
    for row in sorted(rows, key=lambda row: row.depth):
        if place and row.depth - place[0].depth > _PLACE_TOLERANCE:
            yield place
            place = []
        place.append(row)
    if place:
        yield place


def _furniture_rows(
    rows: list[_Row], pages_here: int, page_count: int, pagination: Pagination, body_size: float
) -> list[_Row]:
    """Those of the rows at one place that are furniture."""

    values = {id(row): tuple(squash(pagination.value_of(line)) for line in row.lines) for row in rows}
    texts = list(values.values())
    counts = Counter(value for text in texts for value in set(text))
    is_like_text = all(_in_body_type(row, body_size) and row.depth > 2 * _RIM * row.page.height for row in rows)
    if len(set(texts)) > 1 and is_like_text:
        return []  # a line that a form has on every page, filled in differently

    def mostly_repeats(text: tuple[str, ...]) -> bool:
        repeated = [value for value in text if counts[value] > 1 or not value]
        return 3 * len(repeated) > 2 * len(text)

    repeating = [
        row
        for row, text in zip(rows, texts, strict=True)
        if mostly_repeats(text) and not _is_heading(row, text, body_size)
    ]
    if len(repeating) >= max(2, _SOME_PAGES * page_count) and len(repeating) >= _MOST_PAGES * pages_here:
        # The place belongs to the furniture: a running head that only one page has stands there too.
        styles = {line.style for row in repeating for line in row.lines}
        chosen = {id(row) for row in repeating}
        return [
            row
            for row in rows
            if id(row) in chosen
            or (row.clearance > _CLEARANCE * body_size and all(line.style in styles for line in row.lines))
        ]
    isolated = [row for row in rows if row.clearance > _CLEARANCE * body_size]
    small = [row for row in isolated if all(line.em < body_size - _SMALLER for line in row.lines)]
    are_short = all(len(row.lines[0].text) < _LONGEST_RUNNING_HEAD for row in small)
    if are_short and len(small) == pages_here >= max(3, _NEARLY_ALL_PAGES * page_count):
        return small  # a running head that changes on every page
    on_its_own = len(repeating) == pages_here > 1
    return [row for row in isolated if not any(values[id(row)]) or (on_its_own and not _in_body_type(row, body_size))]


def _is_on_the_rim(row: _Row, body_size: float) -> bool:
    """On a single page, or a first page with its own header, nothing repeats. The very edge has to do."""
    is_small = all(line.em < body_size - _SMALLER for line in row.lines)
    is_plain = all(not line.style.bold and line.em < body_size + _LARGE for line in row.lines)
    clearance = _CLEARANCE * body_size * (1 if is_small else _FULL_SIZE_CLEARANCE)
    return row.depth < _RIM * row.page.height and row.clearance > clearance and (is_small or is_plain)


def _is_heading(row: _Row, values: tuple[str, ...], body_size: float) -> bool:
    """When each page opens with the next article, its heading looks like a header with a page number."""
    return any(
        value
        and (line.style.bold or line.em > body_size + 1)
        and value != squash(line.text)
        and len(value) <= _LONGEST_HEADING_WORD
        for line, value in zip(row.lines, values, strict=True)
    )


def _is_running_text(row: _Row, body_size: float) -> bool:
    """Another row follows it closely, and it is in the type of the text."""
    return row.clearance < _CLEARANCE * body_size and _in_body_type(row, body_size)


def _in_body_type(row: _Row, body_size: float) -> bool:
    return all(abs(line.em - body_size) < _SAME_SIZE and not PAGE_NUMBER.fullmatch(line.text) for line in row.lines)
