"""Source text that can be cut, indented and put together again, while each character knows where it stands."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

# A character of a definition has two places: where it is written, and where it is used. One number holds both.
_USE = 2**32
_NOWHERE = _USE - 1
_LINE = re.compile(r".*\n|.+")


@dataclass(frozen=True, slots=True)
class Span:
    text: str = ""
    places: Sequence[int] = ()

    @staticmethod
    def of(text: str) -> Span:
        return Span(text, range(len(text)))

    @staticmethod
    def joined(spans: Iterable[Span]) -> Span:
        spans = list(spans)
        return Span("".join(span.text for span in spans), list(chain.from_iterable(span.places for span in spans)))

    def __bool__(self) -> bool:
        return bool(self.text)

    def __getitem__(self, part: slice) -> Span:
        return Span(self.text[part], self.places[part])

    @property
    def offset(self) -> int:
        """Where in the file its first character shows."""
        use, written = divmod(self.places[0], _USE) if self.places else (1, 0)
        return use - 1 if use else written

    @property
    def is_generated(self) -> bool:
        return bool(self.places) and self.places[0] >= _USE

    def group(self, match: re.Match[str], name: str | int = 0) -> Span:
        return self[max(0, match.start(name)) : max(0, match.end(name))]

    def used_at(self, use: Span) -> Span:
        """The text of a definition, where it is called for."""
        shift = (use.offset + 1) * _USE
        return Span(self.text, [place % _USE + shift for place in self.places])

    def standing_for(self, text: str) -> Span:
        """Text that is written nowhere, such as the "§" of `\\S`."""
        return Span(text, [(self.offset + 1) * _USE + _NOWHERE] * len(text))

    def strip(self) -> Span:
        return self[len(self.text) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def lstrip(self) -> Span:
        return self[len(self.text) - len(self.text.lstrip()) :]

    def dedented(self) -> Span:
        """Without the indentation that all its lines have."""
        margin = min(map(len, re.findall(r"(?m)^[ \t]*(?=\S)", self.text)), default=0)
        return Span.joined(self.split(rf"(?m)^[ \t]{{0,{margin}}}")) if margin else self

    def lines(self) -> list[Span]:
        return [self.group(line) for line in _LINE.finditer(self.text)]

    def split(self, separator: str) -> list[Span]:
        """At a pattern."""
        edges = [0, *(edge for found in re.finditer(separator, self.text) for edge in found.span()), len(self.text)]
        return [self[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def pieces(self) -> Iterator[Span]:
        """The stretches that show in one piece in the file."""
        if isinstance(self.places, range):
            yield self
            return
        start = 0
        for at in range(1, len(self.places) + 1):
            if at == len(self.places) or not _goes_on(self.places[at - 1], self.places[at]):
                yield self[start:at]
                start = at

    def written(self) -> Iterator[range]:
        """The offsets at which its characters are written."""
        if isinstance(self.places, range):
            yield self.places
        else:
            offsets = (place % _USE for place in self.places)
            yield from (range(offset, offset + 1) for offset in offsets if offset != _NOWHERE)


def _goes_on(before: int, place: int) -> bool:
    return place == before + 1 if before < _USE else place // _USE == before // _USE
