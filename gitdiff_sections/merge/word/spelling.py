"""What a Word file says, spelt as a text to which the rules of merging apply."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from gitdiff_sections.merge.units import Unit, Version
from gitdiff_sections.model import Document, Origin, Token
from gitdiff_sections.text.words import SUPERSCRIPTS

Line = tuple[str, int]  # a part, and the number of a paragraph in it

_GAPS = {"\n": "\n\n", "\t": " | "}
_NOTE_MARK = "*"


class Spelling(Version):
    """What Word works out by itself is no edit of either side, and so is spelt alike in every version.

    `results` has the spans of each paragraph that such a field fills, each with the word that stands for it.
    """

    def __init__(self, document: Document, results: Mapping[Line, Sequence[tuple[range, str]]]) -> None:
        self._results = results
        self._positions: list[int] = []  # of the tokens that are spelt
        self._written: dict[Line, list[tuple[int, int]]] = defaultdict(list)  # where each token ends, and its position
        places: list[int | None] = [None] * len(document.tokens)
        texts, running, length, gap = [], [], 0, ""
        for position, token, origin, word in self._words(document):
            is_run_in = token.gap == "\n" and position and token.block is document.tokens[position - 1].block
            gap = gap if gap in _GAPS else " " if is_run_in else token.gap or gap
            if word:
                space, gap = _GAPS.get(gap if length else "\n", gap), ""
                places[position] = length + len(space)
                length += len(space) + len(word)
                is_typed = origin and not origin.generated and token.is_running_text and not token.block.floats
                texts.append(space + word)
                running.append(" " * len(space) + (word if is_typed else " " * len(word)))
                self._positions.append(position)
                if origin:
                    end = origin.offset + (0 if origin.generated else len(token.text))
                    self._written[origin.part, origin.line].append((end, position))
        self.running_text = "".join(running)  # the text, with blanks for all that is not typed in its one order
        super().__init__(document, "".join(texts), places)

    def _words(self, document: Document) -> Iterator[tuple[int, Token, Origin | None, str]]:
        numbers = {at for own in document.sections for at in range(own.heading_span.start, own.title_start)}
        last: object = None
        for position, token in enumerate(
            document.tokens[: document.sections[-1].span.stop if document.sections else 0]
        ):
            origin, word = token.origin, token.text
            if token.is_comment:
                word = ""
            elif origin and origin.generated and token.key[0] in SUPERSCRIPTS:
                word = _NOTE_MARK
            elif origin and origin.generated:
                is_number = token.is_wording and not origin.offset and token.start < len(token.block.runs[0].text)
                has_text = len(token.block.runs) > 1
                word = "" if is_number and has_text and not (token.label or position in numbers) else word
            elif origin and (origin.part, origin.line) in self._results:
                spans = self._results[origin.part, origin.line]
                if result := next((own for own in spans if origin.offset in own[0]), None):
                    word, last = "" if result is last else result[1], result
            yield position, token, origin, word

    def units_in(self, line: Line) -> list[tuple[int, Unit]]:
        """Those of a paragraph, each after the offset at which it ends."""
        ends: dict[Unit, int] = {}
        for end, position in self._written.get(line, ()):
            if unit := self.unit_at(position):
                ends[unit] = max(end, ends.get(unit, 0))
        return sorted(((end, unit) for unit, end in ends.items()), key=itemgetter(0))

    def origin_of(self, place: int) -> Origin | None:
        """Where the character at this place of the text is typed, if it is."""
        at = bisect_right(self._places, place) - 1
        origin = self.document.tokens[self._positions[at]].origin
        return origin.after(place - self._places[at]) if origin and not origin.generated else None

    def lines_of(self, units: set[Unit]) -> set[Line]:
        written = self._written.items() if units else ()
        return {line for line, tokens in written if any(self.unit_at(position) in units for _, position in tokens)}

    @cached_property
    def _places(self) -> list[int]:
        return [self.places[position] or 0 for position in self._positions]
