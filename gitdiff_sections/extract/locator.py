"""Find where a parser's pieces of text stand in the file, which the parsers of Markdown and HTML do not say."""

import re
from bisect import bisect_right

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.model import Origin

_REACH = 200  # characters of markup that may stand between two pieces, tags apart
_REACH_IN_A_PIECE = 12  # the rest of an entity, or an escape
_WORD_WITH_ENTITY = re.compile(r"[\0\s]*((?:\w*&#?\w+;)+\w*)")
_NOTHING = re.compile(r"[\0\s]*")
_WORD_OR_MARK = re.compile(r"\s*(\w+|\S)\s*")


class Locator:
    """Pieces must be asked for in the order of the file."""

    def __init__(self, text: str, markup: re.Pattern[str]) -> None:
        """What `markup` matches holds no text, whatever words it has."""
        self._text = markup.sub(lambda found: "\0" * len(found[0]), text)
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
        self._at = 0

    @property
    def here(self) -> Origin:
        return self._origin(self._at)

    @property
    def next_text(self) -> Origin:
        nothing = _NOTHING.match(self._text, self._at)
        return self._origin(nothing.end() if nothing else self._at)

    @property
    def last_text(self) -> Origin:
        return self._origin(max(0, self._at - 1))

    def go_to_line(self, line: int) -> None:
        self._at = self._line_starts[min(line, len(self._line_starts)) - 1]

    def find(self, text: str, reach: int = _REACH) -> Origin | None:
        """None if the text stands there in another form, such as with an entity or an escape."""
        nothing = _NOTHING.match(self._text, self._at)
        found = self._text.find(text, self._at, (nothing.end() if nothing else self._at) + len(text) + reach)
        if found < 0:
            return None
        self._at = found + len(text)
        return self._origin(found)

    def write(self, builder: BlockBuilder, text: str, superscript: bool = False) -> None:
        if not text.strip():
            builder.space(text and " ")
        elif origin := self.find(text):
            builder.write(text, origin, superscript)
        else:
            self._write_words(builder, text, superscript)

    def _write_words(self, builder: BlockBuilder, text: str, superscript: bool) -> None:
        for piece in _WORD_OR_MARK.finditer(text):
            origin = self.find(piece[1], _REACH_IN_A_PIECE) or self._pass_entity()
            if piece[0][0].isspace():
                builder.space()
            builder.write(piece[1], origin, superscript)
            if piece[0][-1].isspace():
                builder.space()

    def _pass_entity(self) -> Origin:
        word = _WORD_WITH_ENTITY.match(self._text, self._at)
        origin = self._origin(word.start(1) if word else self._at)
        self._at = word.end() if word else self._at
        return origin._replace(generated=True)

    def _origin(self, offset: int) -> Origin:
        return Origin(bisect_right(self._line_starts, offset), offset)
