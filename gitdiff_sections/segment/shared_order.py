"""The order in which a PDF is read is a guess. It gives way to the other version's, where its pages allow that."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from gitdiff_sections.match import Match
from gitdiff_sections.match.links import TELLING, Link, in_order
from gitdiff_sections.model import Box, Cell, Format, Kind, LineBox, Reading, Token
from gitdiff_sections.model.unread import union
from gitdiff_sections.segment.rearranging import rearranged
from gitdiff_sections.segment.shared_roles import is_at_edge

_SLACK = 3  # points by which neighbouring lines overlap
_COLUMN = 3 * TELLING  # letters of a text that stands beside another as a column does, and not as a cell


class _Piece(NamedTuple):
    """Matched words of one block of the other version, on one page."""

    cell: Cell | None  # as that version has it
    floats: bool
    is_fixed: bool  # a heading, or a frame amid the text of its page
    is_ruled: bool  # it is printed in a cell that the other version does not know of
    page: int  # 0 for a note
    box: Box | None
    size: int


def share_order(old: Reading, new: Reading, found: Match) -> tuple[Reading, Reading]:
    after = _in_order_of(new, old, found)
    return (_in_order_of(old, new, found.flipped), new) if after is new else (old, after)


def _in_order_of(reading: Reading, source: Reading, found: Match) -> Reading:
    """`found` is as the source sees it."""
    if reading.extraction.format is not Format.PDF or reading.extraction.scans:
        return reading
    links = found.links
    if len(in_order(links)) == len(links):
        return reading
    layout = _Layout(reading, source, found)
    steady = set(in_order(links, [link.size / TELLING if layout.floats(link) else link.size for link in links]))
    telling = [link for link in links if link in steady or link.size >= TELLING or layout.fills_lines(link)]
    loose = set(telling) - steady - _torn_notes(found)
    moving = {link for at, link in enumerate(telling) if link in loose and layout.may_move(telling, at)}
    return _moved(reading, source, found, [link for link in links if link in steady or link in moving], moving)


def _torn_notes(found: Match) -> set[Link]:
    """Those that would leave the start of their note behind, and so take another note's number."""
    printed = {link.flipped: before.flipped for before, link in pairwise(found.flipped.links)}
    return {
        link
        for before, link in pairwise(found.links)
        if any(own.tokens[own.after(at)].is_in_note for own, at in ((found.own, link.own), (found.other, link.other)))
        if printed.get(link, before) != before and not found.other.opens_line(link.other)
        if found.link_at(link.own - 1) or found.flipped.link_at(link.other - 1)
    }


def _moved(reading: Reading, source: Reading, found: Match, links: Sequence[Link], moving: set[Link]) -> Reading:
    """Each of `moving` follows the link that it follows in the source, and takes the edits in its block along."""
    if not moving:
        return reading
    tokens, letters = list(reading.tokens), found.other

    def is_free(at: int) -> bool:
        return not letters.words[at] or not found.flipped.link_over(range(at, at + 1))

    following: dict[int, list[int]] = defaultdict(list)
    end = 0
    for link in links:
        span = letters.span(link.other, link.other + link.size)
        stop = span.stop
        while stop < len(tokens) and not tokens[stop].opens_block and is_free(stop):
            stop += 1
        if link in moving:
            following[end] += range(span.start, stop)
        else:
            end = stop
        # Where a line or a page ended before it, only the source knows whether its block did.
        if tokens[span.start].opens_line:
            tokens[span.start] = tokens[span.start]._replace(gap=source.tokens[found.own.after(link.own)].gap or " ")
    gone = {at for own in following.values() for at in own}
    order = (own for at in range(len(tokens) + 1) for own in (*following.get(at, ()), *[at] * (at not in gone)))
    return rearranged(reading._replace(tokens=tokens), (at for at in order if at < len(tokens)))


class _Layout:
    """Where the PDF prints the words of each link."""

    def __init__(self, reading: Reading, source: Reading, found: Match) -> None:
        self._reading, self._source, self._found = reading, source, found
        self._headings = {id(source.tokens[cut.start].block) for cut in source.cuts if cut.number or cut.title}
        self._pieces: dict[Link, list[_Piece]] = {}

    def floats(self, link: Link) -> bool:
        return all(_floats(*pair) for pair in self._pairs(link))

    def fills_lines(self, link: Link) -> bool:
        sides = (self._found.own, link.own), (self._found.other, link.other)
        return any(letters.opens_line(at) and letters.opens_line(at + link.size) for letters, at in sides)

    def may_move(self, links: Sequence[Link], at: int) -> bool:
        """Past each link that the two versions have on different sides of it."""
        link = links[at]
        passed = [(own, link) for own in links[:at] if own.other > link.other]
        passed += [(link, own) for own in links[at + 1 :] if own.other < link.other]
        return all(
            _may_precede(first, second)
            for earlier, later in passed
            for first in self._pieces_of(earlier)
            for second in self._pieces_of(later)
        )

    @cached_property
    def _lines(self) -> dict[tuple[int, int | None], list[LineBox]]:
        lines = defaultdict(list)
        for layout in self._reading.extraction.layouts:
            for line in () if layout.part else layout.line_boxes:
                lines[layout.page, line.line].append(line)
        return lines

    def _pieces_of(self, link: Link) -> list[_Piece]:
        if link not in self._pieces:
            self._pieces[link] = list(self._cut(link))
        return self._pieces[link]

    def _pairs(self, link: Link) -> Iterator[tuple[Token, Token]]:
        """Each printed word with that of the source."""
        theirs, ours = self._found.own, self._found.other
        return (
            (ours.tokens[at], theirs.tokens[theirs.after(ours.starts[at] - link.other + link.own)])
            for at in ours.span(link.other, link.other + link.size)
            if ours.words[at]
        )

    def _cut(self, link: Link) -> Iterator[_Piece]:
        is_amid = not is_at_edge(self._reading.tokens, self._found.other.span(link.other, link.other + link.size))
        for _, group in groupby(self._pairs(link), lambda pair: (pair[0].page, pair[0].block.cell, id(pair[1].block))):
            printed, twins = zip(*group, strict=True)
            first, block, size = printed[0], twins[0].block, sum(len(token.key) for token in printed)
            is_note = Kind.FOOTNOTE in (first.kind, twins[0].kind)
            page, is_ruled = 0 if is_note else first.page or 0, bool(first.block.cell) and not block.cell
            is_fixed = is_amid if block.floats else id(block) in self._headings
            yield _Piece(block.cell, _floats(first, twins[0]), is_fixed, is_ruled, page, self._box_of(printed), size)

    def _box_of(self, tokens: Sequence[Token]) -> Box | None:
        boxes = []
        for origin in (token.origin for token in tokens if token is tokens[0] or token.opens_line):
            parts = self._lines.get((origin.page or 0, origin.line), []) if origin and not origin.part else []
            boxes += [own.box for own in parts if origin and own.offset <= origin.offset][-1:]
        return union(boxes) if boxes else None


def _floats(printed: Token, twin: Token) -> bool:
    return Kind.FOOTNOTE in (printed.kind, twin.kind) or twin.block.floats


def _may_precede(first: _Piece, second: _Piece) -> bool:
    """Whether print can be read so. A note stands anywhere, a frame in its section, and a cell in its place."""
    if not first.page or not second.page:
        return True
    if first.floats or second.floats:
        if first.is_fixed and second.is_fixed and first.floats != second.floats and first.box and second.box:
            return (first.page, first.box[1] + _SLACK) < (second.page, second.box[3])
        return first.page <= second.page + 1
    if not first.box or not second.box or first.page > second.page + 1:
        return False
    is_left = first.box[2] <= second.box[0] + _SLACK
    is_above = (first.page, first.box[3] - _SLACK) <= (second.page, second.box[1])
    if first.cell and second.cell and first.cell.table == second.cell.table:
        if set(first.cell.row_span).isdisjoint(second.cell.row_span):
            return is_above
        if first.cell != second.cell:
            return is_left if first.cell.column < second.cell.column else is_above
    elif first.is_ruled and second.is_ruled:  # it has them line by line, with tabs
        return is_above or (is_left and (first.page, first.box[1]) < (second.page, second.box[3]))
    elif is_left and first.page == second.page and min(first.size, second.size) >= _COLUMN:
        return True
    is_in_line = not is_left and second.box[2] > first.box[0] + _SLACK
    are_apart = first.cell != second.cell and not any(own.cell and own.cell.is_inferred for own in (first, second))
    return is_above and (is_in_line or first.page < second.page or are_apart)
