"""The wording of a Word file as one text, to which the rules of merging apply."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from gitdiff_sections.merge.units import SourceText, Unit
from gitdiff_sections.model import Block, Document, Origin, Token
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.text.words import SUPERSCRIPTS

Results = Mapping[
    ParagraphId, Sequence[tuple[range, str]]
]  # the spans that computed fields fill, each with a word for it

_GAPS = {"\n": "\n\n", "\t": " | "}
_NOTE_MARK = "*"
NOWHERE = ParagraphId("", 0)


class WordText:
    """What Word works out by itself is no edit of either side, and so is spelt alike in every version."""

    def __init__(self, document: Document, results: Results) -> None:
        self._document, self._results = document, results
        self._numbers = {at for own in document.sections for at in range(own.heading_span.start, own.title_start)}
        self._last_result: object = None
        self._places: list[int | None] = [None] * len(document.tokens)
        self._positions: dict[ParagraphId, list[int]] = defaultdict(list)  # of the tokens that are spelt
        self._text, self.running_text = self._spell()

    def _spell(self) -> tuple[str, str]:
        """The text; and the same, with blanks for all but the typed words that stand in one order."""
        document, texts, running, length, gap = self._document, [], [], 0, "\n"
        block, typed_from, positions = None, 0, list[int]()
        for position, token in enumerate(document.tokens[: document.sections_end]):
            if gap not in _GAPS:
                gap = " " if token.gap == "\n" and token.block is block else token.gap or gap
            if token.block is not block:
                block = token.block
                typed_from, line = self._typed_end(block)
                positions = self._positions[line]
            word, is_typed = token.text, True
            if token.start < typed_from:
                origin = token.origin
                word, is_typed = self._word(token, origin, position), bool(origin and not origin.generated)
                self._positions[origin.paragraph if origin else NOWHERE] += [position] if word else []
            else:
                positions.append(position)
            if word:
                space, gap = _GAPS.get(gap, gap), ""
                self._places[position] = length + len(space)
                length += len(spelt := space + word)
                texts.append(spelt)
                is_running = is_typed and token.is_running_text and not token.block.floats
                running.append((spelt if space != " | " else f"   {word}") if is_running else " " * len(spelt))
        return "".join(texts), "".join(running)

    def _typed_end(self, block: Block) -> tuple[int, ParagraphId]:
        """From where on it is nothing but what is typed in one paragraph, and which that is. Most text is so."""
        start, last = len(block.text), block.runs[-1].origin if block.runs else None
        line = last.paragraph if last else NOWHERE
        for run in reversed(block.runs) if not (block.private or line in self._results) else ():
            if not run.origin or run.origin.generated or run.origin.paragraph != line:
                break
            start -= len(run.text)
        return start, line

    def _word(self, token: Token, origin: Origin | None, position: int) -> str:
        if token.is_comment or not origin:
            return "" if token.is_comment else token.text
        if origin.generated:
            first, *rest = token.block.runs
            is_number = token.is_wording and not origin.offset and rest and token.start < len(first.text)
            if token.key[0] in SUPERSCRIPTS:
                return _NOTE_MARK
            return "" if is_number and not (token.label or position in self._numbers) else token.text
        spans = self._results.get(origin.paragraph, ())
        if result := next((own for own in spans if origin.offset in own[0]), None):
            word, self._last_result = "" if result is self._last_result else result[1], result
            return word
        return token.text

    @cached_property
    def version(self) -> SourceText:
        return SourceText(self._document, self._text, self._places)

    def first_unit_in(self, line: ParagraphId) -> Unit | None:
        return next(map(self.version.unit_at, self._positions.get(line, ())), None)

    def units_in(self, line: ParagraphId) -> list[tuple[int, Unit]]:
        """Those of a paragraph, each after the offset at which it ends."""
        ends: dict[Unit, int] = {}
        for position in self._positions.get(line, ()):
            token = self._document.tokens[position]
            if (unit := self.version.unit_at(position)) and (origin := token.origin):
                ends[unit] = max(origin.after(len(token.text)).offset, ends.get(unit, 0))
        return sorted(((end, unit) for unit, end in ends.items()), key=itemgetter(0))

    def lines_of(self, units: set[Unit]) -> set[ParagraphId]:
        lines = self._positions.items() if units else ()
        return {line for line, positions in lines if not units.isdisjoint(map(self.version.unit_at, positions))}

    def origin_of(self, place: int) -> Origin | None:
        """Where the character at this place of the text is typed, if it is."""
        start, position = self._starts[bisect_right(self._starts, place, key=itemgetter(0)) - 1]
        origin = self._document.tokens[position].origin
        return origin.after(place - start) if origin and not origin.generated else None

    @cached_property
    def _starts(self) -> list[tuple[int, int]]:
        return [(place, position) for position, place in enumerate(self._places) if place is not None]
