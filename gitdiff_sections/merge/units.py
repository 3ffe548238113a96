"""Cut a version's source into the units that are merged: sentences, cells, headings, and lines of bare markup.

Every character belongs to one unit, so that writing them all out gives the source again.
"""

import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from gitdiff_sections.model import BlockKind, Document, Section, Token
from gitdiff_sections.text.sentences import sentence_spans

# A unit's rank says how much it opens: it holds the lower ones that follow it.
SENTENCE, CELL, ITEM, MARKUP, PARAGRAPH, HEADING, END = 0, 1, 20, 21, 22, 40, 100
_DEEPEST = 15  # levels of items, and of headings

_WORD = re.compile(r"([ \t\r]*\n[\s>]*|\s*)(\d+(?:[.,]\d+)*\w*|\w+|([-=~])\3{2,}|\S)")
_BEFORE_A_WORD = re.compile(r"(?<![^\s|&])[^\s|&]*$|$")
_BETWEEN_CELLS = " \t\r\n|&"


class UnitWord(NamedTuple):
    space: str  # before it, with what a new line repeats of a quotation
    text: str
    start: int


Key = tuple[tuple[bool, str], ...]  # each word, after whether a space precedes it


@lru_cache(maxsize=20_000)  # most units are in all three versions
def _key_of(text: str) -> Key:
    """The same however its lines are wrapped, and however long a rule is."""
    return tuple([(bool(space), word if word[0].isalnum() else word[:3]) for space, word, _ in _WORD.findall(text)])


@dataclass(eq=False)
class Unit:
    index: int
    start: int
    gap: str  # before its words: white space, and the marks and the number that open a block
    text: str  # its words, as they are written
    rank: int
    section: Section | None
    first: Token | None  # None for bare markup
    automatic: str = ""  # the number of a heading that the source does not spell
    cites: dict[int, "Unit"] = field(default_factory=dict)  # for the place of a word that spells another's number
    names: set["Unit"] = field(default_factory=set)  # those that it refers to by an anchor or a name

    @property
    def targets(self) -> set["Unit"]:
        return {*self.cites.values(), *self.names}

    @property
    def text_start(self) -> int:
        return self.start + len(self.gap)

    @cached_property
    def words(self) -> list[UnitWord]:
        return [UnitWord(word[1], word[2], self.text_start + word.start(2)) for word in _WORD.finditer(self.text)]

    @cached_property
    def key(self) -> Key:
        return _key_of(self.text)

    @property
    def is_heading(self) -> bool:
        return PARAGRAPH < self.rank < END

    @property
    def terms(self) -> list[str]:
        return [word.text.casefold() for word in self.words if word.text[0].isalnum()]


class _Opening(NamedTuple):
    start: int  # of its words
    stop: int  # of its last token
    rank: int
    section: Section | None = None
    first: Token | None = None


class SourceText:
    """`text` is the source. `places` has the offset in it of each of the document's tokens that is written there."""

    def __init__(self, document: Document, text: str, places: Sequence[int | None]) -> None:
        self.document, self.text, self.places = document, text, places
        openings = {own.start: own for section in document.sections for own in self._openings(section)}
        self.units = list(self._units(self._with_markup(sorted(openings.values(), key=lambda own: own.start))))
        self._starts = [unit.start for unit in self.units]
        self._by_position = [None if place is None else self.unit_holding(place) for place in places]

    def unit_at(self, position: int) -> Unit | None:
        """That of the token at this position."""
        return self._by_position[position]

    def unit_holding(self, place: int) -> Unit:
        return self.units[bisect_right(self._starts, place) - 1]

    def _openings(self, section: Section) -> Iterator[_Opening]:
        tokens, heading = self.document.tokens, HEADING - min(section.level, _DEEPEST)
        title = range(section.title_start, section.heading_span.stop)
        starts = {section.start + start for start, _ in sentence_spans(section.words)}
        starts |= {at for at, token in enumerate(section.words, section.start) if token.gap == "\t"}
        spans = [range(*ends) for ends in pairwise([*sorted(starts), section.span.stop])]
        if not title and section.heading_span and not self._shares_line(section.start):
            title = section.heading_span  # a number on a line of its own
        for order, span in enumerate(filter(None, (title, *spans))):
            written = [at for at in span if self.places[at] is not None and tokens[at].is_wording]
            if first := next((at + 1 for at in written if not (tokens[at].label and at == span.start)), None):
                rank = heading if section.heading_span and not order else self._rank_at(span.start)
                stop = (self.places[written[-1]] or 0) + len(tokens[written[-1]].text)
                start = (
                    stop if span == section.heading_span and not section.title_words else self._word_start(first - 1)
                )
                yield _Opening(start, stop, rank, section, tokens[span.start])

    def _shares_line(self, position: int) -> bool:
        """Whether this token stands in the block of the one before it."""
        tokens = self.document.tokens
        return 0 < position < len(tokens) and tokens[position].block is tokens[position - 1].block

    def _rank_at(self, position: int) -> int:
        token = self.document.tokens[position]
        block = token.block
        if not token.opens_block or self._shares_line(position):
            return SENTENCE
        if token.gap == "\t":
            return CELL
        is_item = block.kind in (BlockKind.BULLET, BlockKind.CODE) or block.cell or block.depth or token.label
        return ITEM - min(block.depth or 0, _DEEPEST) if is_item else PARAGRAPH

    def _word_start(self, position: int) -> int:
        """With the markup that clings to it, but not the token before."""
        place, before = self.places[position] or 0, self.places[position - 1] if position else None
        earliest = self.text.rfind("\n", 0, place) + 1
        if before is not None and earliest <= before < place:
            earliest = min(place, before + len(self.document.tokens[position - 1].text))
        clinging = _BEFORE_A_WORD.search(self.text[earliest:place])
        return earliest + clinging.start() if clinging else place

    def _with_markup(self, openings: list[_Opening]) -> Iterator[_Opening]:
        """Each line that lies between two of them, such as a comment or the rule under a table's head."""
        done, section = 0, None
        for opening in [*openings, _Opening(len(self.text), len(self.text), END)]:
            stop = len(self.text) if opening.rank == END else self.text.rfind("\n", 0, opening.start) + 1
            for line in re.compile(r"\n(\s*\n)?[ \t]*(\S.*)").finditer(self.text, done, max(done, stop)):
                yield _Opening(line.start(2), line.end(), PARAGRAPH if line[1] else MARKUP, section)
            yield opening
            done, section = max(done, opening.stop), opening.section

    def _units(self, openings: Iterator[_Opening]) -> Iterator[Unit]:
        text, found = self.text, list(openings)
        starts = [0, *(self._gap_start(*pair) for pair in pairwise(found))]
        for index, (own, start, stop) in enumerate(zip(found, starts, [*starts[1:], len(text)], strict=True)):
            unit = Unit(index, start, text[start : own.start], text[own.start : stop], own.rank, own.section, own.first)
            if unit.is_heading and own.section and self.places[own.section.heading_span.start] is None:
                unit.automatic = own.section.number or ""
            yield unit

    def _gap_start(self, before: _Opening, opening: _Opening) -> int:
        """For a unit that opens a line, all that stands before it there is its gap."""
        line = self.text.rfind("\n", 0, opening.start) + 1
        stop = line if line >= before.stop and line > before.start and opening.rank != END else opening.start
        marks = _BETWEEN_CELLS if opening.rank == CELL and stop > line else None
        return before.start + len(self.text[before.start : max(before.start, stop)].rstrip(marks))


def spelled(document: Document) -> SourceText:
    """Of any format, for telling what a merge would do. Its source is its tokens, a block to a line."""
    text, places = io.StringIO("\n"), list[int | None]()
    text.seek(1)
    for token in document.tokens[: document.sections_end]:
        text.write(token.gap)
        places.append(text.tell())
        text.write(token.key)
    return SourceText(document, text.getvalue(), places)


def word_at(unit: Unit, place: int) -> int:
    """Which of its words starts there, or is the first after."""
    return bisect_left(unit.words, place, key=lambda word: word.start)
