"""A heading in one version is a heading in the other, or in neither, wherever the two have the same words."""

from bisect import bisect_left, insort
from collections.abc import Set
from typing import NamedTuple

from gitdiff_sections.match import Match
from gitdiff_sections.match.links import TELLING, Link
from gitdiff_sections.model import BlockKind, Cell, Cut, Reading, spell
from gitdiff_sections.segment.reasons import is_heading_mark
from gitdiff_sections.text.blanks import find_blanks
from gitdiff_sections.text.numbering import parse_number

_CONTEXT = TELLING // 2  # letters beside a heading that show it to be in the same place
_MOST_ADDED = 6  # tokens; more make a sentence of a heading
_LONGEST_NUMBER = 6  # tokens: "Art", ".", "4", ".", "–"


class _Claim(NamedTuple):
    """A cut of one version, and the same in the other if it can be made there."""

    side: int
    cut: Cut
    image: Cut | None
    is_declared: bool

    @property
    def strength(self) -> tuple[int, ...]:
        return self.is_declared, bool(self.image), bool(self.cut.number), len(self.cut.title), -self.side


def share_headings(old: Reading, new: Reading, found: Match) -> tuple[Reading, Reading]:
    old, new = _without_paragraphs(old, new), _without_paragraphs(new, old)
    claims = [*_claims(0, old, new, found), *_claims(1, new, old, found.flipped)]
    chosen, own = (_Cuts(), _Cuts()), [{cut.start: cut for cut in side.cuts} for side in (old, new)]
    for side, cut, image, _ in sorted(claims, key=lambda claim: claim.strength, reverse=True):
        if chosen[side].is_free(cut):
            chosen[side].add(cut)
            if image and chosen[1 - side].is_free(image):
                theirs = own[1 - side].get(image.start)
                chosen[1 - side].add(theirs if theirs and theirs.title == image.title else image)
    before, after = (
        side if cuts.cuts == side.cuts else side._replace(cuts=cuts.cuts)
        for side, cuts in zip((old, new), chosen, strict=True)
    )
    return before, after


def _without_paragraphs(reading: Reading, other: Reading) -> Reading:
    """Paragraphs that stand in for sections give way when the other version has real headings."""
    ours, theirs = (any(cut.number or cut.title for cut in side.cuts) for side in (reading, other))
    return reading._replace(cuts=[]) if reading.cuts and theirs and not ours else reading


class _Cuts:
    def __init__(self) -> None:
        self.cuts: list[Cut] = []

    def is_free(self, cut: Cut) -> bool:
        at, span = bisect_left(self.cuts, cut.start, key=lambda own: own.start), cut.span
        near = (own.span for own in self.cuts[max(0, at - 1) : at + 1])
        return not any(own.start < span.stop and span.start < own.stop for own in near)

    def add(self, cut: Cut) -> None:
        insort(self.cuts, cut, key=lambda own: own.start)


def _claims(side: int, reading: Reading, other: Reading, found: Match) -> list[_Claim]:
    """Without the guesses that the other version refutes."""
    claims, theirs = [], {cut.start: cut.level for cut in other.cuts}
    levels: dict[int, int] = {}  # each version counts its own
    is_guess = not reading.extraction.format.is_marked_up and other.extraction.format.is_marked_up
    for cut in reading.cuts:
        image, is_declared = _image(cut, found), bool(reading.tokens[cut.start].block.level)
        if image and _changes_column(reading.tokens[cut.start].block.cell, other.tokens[image.start].block.cell):
            continue  # as text, it can be shown to have moved
        if not (image or is_declared) and (_is_amid_same_words(cut, found) or _fills_a_blank(cut, found)):
            continue
        image = image or _edited_image(cut, found, theirs.keys())
        if image:
            levels[cut.level] = theirs.get(image.start, levels.get(cut.level, cut.level))
            image = image._replace(level=levels[cut.level], is_borrowed=image.start not in theirs)
        if not (image and image.is_borrowed and is_guess and not _may_open_section(image, found)):
            claims.append(_Claim(side, cut, image, is_declared))
    return claims


def _changes_column(cell: Cell | None, other: Cell | None) -> bool:
    if not cell or not other or cell.is_inferred or other.is_inferred:
        return False
    return set(cell.column_span).isdisjoint(other.column_span)


def _may_open_section(image: Cut, found: Match) -> bool:
    """By what its own format declares."""
    letters, block = found.other, found.other.tokens[image.start].block
    is_whole = letters.opens_line(letters.starts[image.body]) or not image.title
    return letters.opens_line(letters.starts[image.start]) and not block.cell and bool(image.number or is_whole)


def _is_amid_same_words(cut: Cut, found: Match) -> bool:
    link, starts = found.link_over(cut.span), found.own.starts
    return bool(link and link.own < starts[cut.start] and starts[cut.body] + _CONTEXT <= link.own + link.size)


def _image(cut: Cut, found: Match) -> Cut | None:
    """The same heading in the other version, if that has its title or, for want of one, the start of its text."""
    own, other = found.own, found.other
    opening, first, last, body = (own.starts[at] for at in (cut.start, cut.title.start, cut.title.stop, cut.body))
    first, last = (first, last) if first < last else (body, body)
    link = found.link_at(first)
    if not link or last > link.own + link.size:
        return None
    shift = link.other - link.own
    if not (other.is_edge(first + shift) and other.is_edge(last + shift)):
        return None
    has_letters = first < last
    start, stop = other.after(first + shift), other.before(last + shift)
    if has_letters:
        start, stop = found.twin(cut.title.start, link, start), found.twin(cut.title.stop, link, stop)
    title = range(min(start, stop), stop)
    number: str | None
    if cut.number and opening >= link.own and other.is_edge(opening + shift):
        start, number = other.after(opening + shift), cut.number
    else:  # it may have been renumbered
        start, number = _number_before(found, title.start, is_expected=bool(cut.number))
    if not title and not number:
        start = other.after(first + shift)
        image = None if cut.number or cut.title else Cut(start, range(start, start), start, None, cut.level, True)
    else:
        is_linked = body < link.own + link.size  # and so its text starts at the same word
        end = found.twin(cut.body, link, other.after(body + shift)) if is_linked else len(other.tokens)
        while title and stop < end and _closes_title(found, stop):
            stop += 1
        stop = max(stop, found.twin(cut.body, link, stop)) if body <= link.own + link.size else stop
        image = Cut(start, title, stop, number, cut.level, is_borrowed=True)
    return image if image and _is_in_place(cut, image, link, found) else None


def _edited_image(cut: Cut, found: Match, taken: Set[int]) -> Cut | None:
    """Some of its words, between the same two passages, where the other version has seen no heading."""
    other, span = found.other, found.counterpart(cut.span)
    if not cut.title or not span or not taken.isdisjoint(span) or not other.opens_block(other.starts[span.start]):
        return None
    stop = next((at for at in span[1:] if other.tokens[at].opens_block), span.stop)
    words = {other.words[at] for at in range(span.start, stop) if other.tokens[at].counts}
    keeps_a_word = any(found.own.words[at] in words for at in cut.span)
    if not keeps_a_word or stop - span.start > len(cut.span) + _MOST_ADDED:
        return None
    title = range(span.start + 1, stop)
    start = max((at for at in title if _number_before(found, at, True)[0] == span.start), default=span.start)
    end = max((at for at in title if not is_heading_mark(other.tokens[at])), default=start) + 1
    number = _number_before(found, start, True)[1] if start > span.start else None
    return Cut(span.start, range(start, max(start, end)), stop, number, cut.level, is_borrowed=True)


def _fills_a_blank(cut: Cut, found: Match) -> bool:
    """A name in capitals or in bold is a value, whatever it looks like."""
    span = found.counterpart(cut.span)
    return not cut.number and bool(find_blanks(spell(found.other.tokens[span.start : span.stop])))


def _is_in_place(cut: Cut, image: Cut, link: Link, found: Match) -> bool:
    """Each end of it goes on with the same words as in the other version, or is the end of a block."""
    own, other = found.own, found.other
    body, block = own.starts[cut.body], other.tokens[image.start].block
    sequel = found.link_at(body) or Link(0, 0, 0)
    goes_on = body + sequel.other - sequel.own == other.starts[image.body]
    follows = goes_on and sequel.own + sequel.size >= min(body + _CONTEXT, len(own.text))
    precedes = own.starts[cut.start] - link.own >= _CONTEXT
    opens = other.opens_block(other.starts[image.start]) or (follows and bool(image.number))
    closes = bool(image.title) and other.opens_block(other.starts[image.body])
    is_own_line = block.kind is BlockKind.PARAGRAPH and not block.cell
    if image.title and other.tokens[image.title.start].opens_block and not other.opens_line(other.starts[image.start]):
        return False  # that number ends the paragraph before
    return (precedes or opens) and (follows or closes) and (follows or precedes or is_own_line)


def _closes_title(found: Match, at: int) -> bool:
    """A heading that runs into its text needs a mark, which on a line of its own it does not."""
    tokens = found.other.tokens
    joins_words = tokens[at].key in "-–" and at + 1 < len(tokens) and not tokens[at + 1].gap
    return not tokens[at].opens_block and is_heading_mark(tokens[at]) and not joins_words


def _number_before(found: Match, at: int, is_expected: bool) -> tuple[int, str | None]:
    """One that the other version lacks must open the heading's own block."""
    tokens = found.other.tokens
    for start in range(max(0, at - _LONGEST_NUMBER), at):
        first, written = tokens[start], spell(tokens[start:at])
        if not first.opens_line and any(own.opens_block for own in tokens[start + 1 : at]):
            continue  # "Addendum." ends the paragraph before
        number = parse_number(written) if first.gap or not start or not tokens[start - 1].counts else None
        if (
            number
            and number.end == len(written)
            and (is_expected or (first.opens_block and first.block is tokens[at].block))
        ):
            return start, number.text
    return at, None
