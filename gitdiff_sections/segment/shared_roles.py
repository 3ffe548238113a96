"""A header, a line of the contents or a note in one version is the same in the other."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.match import Match
from gitdiff_sections.match.letters import letters_of
from gitdiff_sections.match.links import TELLING
from gitdiff_sections.model import AsideKind, Kind, Reading, SetAside, Token
from gitdiff_sections.segment.rearranging import exchanged, set_ranges_aside

_ON_THE_PAGE = (AsideKind.HEADER, AsideKind.FOOTER, AsideKind.WATERMARK, AsideKind.MARGIN, AsideKind.TABLE_HEADER)
_EDGE = 30  # tokens, about as many as the other lines of a header have


def _printed(reading: Reading) -> dict[str, list[int]]:
    """The places of what it prints but sets aside, by their letters."""
    found = defaultdict(list)
    for at, (item, tokens) in enumerate(reading.set_aside):
        if item.kind in (*_ON_THE_PAGE, AsideKind.CONTENTS):
            found[letters_of(tokens)].append(at)
    return found


def asides_of(reading: Reading) -> list[str]:
    return list(_printed(reading))


def share_asides(old: Reading, new: Reading, found: Match) -> tuple[Reading, Reading]:
    """Text that a format declares is text in the other version too. Otherwise it is set aside in both."""
    ours, theirs = _Strays(old, new, found), _Strays(new, old, found.flipped)
    return ours.settled(theirs), theirs.settled(ours)


class _Strays:
    """The lines of one version's text that the other has set aside."""

    def __init__(self, reading: Reading, other: Reading, found: Match) -> None:
        self._reading = reading
        self._taken: dict[range, SetAside] = {}
        self.restored: dict[int, int] = {}  # for what the other set aside, its position in that one's text
        own, theirs = (_printed(side) if found.strays else {} for side in (reading, other))
        for span, letters in found.strays:
            first, item = reading.tokens[span.start], other.set_aside[theirs[letters][0]][0]
            if item.kind is AsideKind.CONTENTS:
                # The entry of a clause that went may have stayed in the contents.
                is_aside = letters not in own and not first.block.level
            elif reading.extraction.format.is_marked_up and item.page:
                # Where both have the header, it stands in for text only if that would be the very first on its page.
                reach = len(other.tokens) + 1 if first.block.floats else 1 if letters in own else _EDGE
                self._restore(other, theirs[letters], found.other.before(found.place_after(span.start)), reach)
                continue
            else:
                is_printed = bool(first.page or item.page or first.block.floats)
                has_it_twice = first.page and any(
                    reading.set_aside[at][0].page == first.page for at in own.get(letters, ())
                )
                is_aside = is_printed and not (first.block.level or has_it_twice) and is_at_edge(reading.tokens, span)
            if is_aside:
                self._taken[span] = replace(item, page=first.page, origin=first.origin, is_mentioned=True)

    def _restore(self, other: Reading, places: list[int], at: int, reach: int) -> None:
        """The one that is printed within `reach` tokens of where the text has it."""

        def page_at(place: int) -> int | None:
            return other.tokens[place].page if 0 <= place < len(other.tokens) else None

        for place in reversed(places):
            item = other.set_aside[place][0]
            beyond = {AsideKind.HEADER: at - reach, AsideKind.FOOTER: at + reach - 1}.get(item.kind, -1)
            if place not in self.restored and item.page in {page_at(at - 1), page_at(at)} - {page_at(beyond)}:
                self.restored[place] = at
                return

    def settled(self, other: "_Strays") -> Reading:
        reading = self._reading
        if not other.restored:
            return set_ranges_aside(reading, self._taken)
        back: dict[int, list[Token]] = defaultdict(list)
        for place, at in other.restored.items():
            back[at] += reading.set_aside[place][1]
        rest = [entry for place, entry in enumerate(reading.set_aside) if place not in other.restored]
        return exchanged(reading._replace(set_aside=rest), back, self._taken)


def is_at_edge(tokens: Sequence[Token], span: range) -> bool:
    """Of its page. Word has no pages, but a text box at its very start is at the top of the first."""
    before, after = span.start - _EDGE, span.stop + _EDGE
    return before < 0 or after >= len(tokens) or tokens[before].page != tokens[after].page


def share_notes(old: Reading, new: Reading, found: Match) -> tuple[Reading, Reading]:
    return _with_notes_of(old, new, found), _with_notes_of(new, old, found.flipped)


def _with_notes_of(reading: Reading, other: Reading, found: Match) -> Reading:
    """Print only hints at what is a note. Of two hints, the one that saw a note counts."""
    if reading.extraction.format.is_marked_up or not any(
        b.is_note for side in (reading, other) for b in side.extraction.blocks
    ):
        return reading
    tokens, is_declared = list(reading.tokens), other.extraction.format.is_marked_up
    # Its number is new, so it has become a note.
    openings = (at for at in _in_notes(tokens) if not tokens[at].start)
    sure = {id(tokens[at].block) for at in openings if not found.link_over(range(at, at + 1))}
    for at, twin in _twins_in_notes(found):
        token = reading.tokens[at]
        is_note, should_be = token.kind is Kind.FOOTNOTE, twin.kind is Kind.FOOTNOTE
        gives_way = should_be or (is_declared and id(token.block) not in sure)
        if is_note != should_be and gives_way and token.is_wording:
            tokens[at] = token._replace(kind=twin.kind if should_be else Kind.TEXT, gap=token.gap and twin.gap)
    return reading if tokens == reading.tokens else reading._replace(tokens=tokens)


def _in_notes(tokens: Sequence[Token]) -> list[int]:
    note = Kind.FOOTNOTE
    return [at for at, token in enumerate(tokens) if token.kind is note]


def _twins_in_notes(found: Match) -> Iterator[tuple[int, Token]]:
    """Each linked token with the other version's, for the links that hold some of a note."""
    ours, theirs = found.own, found.other
    notes = [[side.starts[at] for at in _in_notes(side.tokens)] for side in (ours, theirs)]
    for link in found.links:
        ends = zip(notes, link[:2], strict=True)
        if link.size >= TELLING and any(bisect_left(own, at) < bisect_left(own, at + link.size) for own, at in ends):
            for at in ours.span(link.own, link.own + link.size):
                yield at, theirs.tokens[theirs.after(ours.starts[at] - link.own + link.other)]
