"""Work out where tabs and rows of spaces put the text of a paragraph, as when columns are typed."""

import re
from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Stop
from gitdiff_sections.text.words import LETTER_WIDTH

_USUAL_TAB = 3.3  # ems: half an inch, in type of 11 points
_GAP = re.compile(r"\s*\t\s*| {2,}|\n *")


def stops_in(text: str, left: float, tab_stops: Sequence[float]) -> Iterator[Stop]:
    """`text` starts at `left`. Its offsets count from its first letter."""
    opening, position, done = len(text) - len(text.lstrip()), left, 0
    for gap in _GAP.finditer(text.rstrip()):
        position += LETTER_WIDTH * (gap.start() - done)
        for space in gap[0]:
            if space == "\t":
                usual = _USUAL_TAB * (position // _USUAL_TAB + 1) + LETTER_WIDTH / 100  # past any rounding
                position = next((stop for stop in tab_stops if stop > position), usual)
            else:
                position = left if space == "\n" else position + LETTER_WIDTH
        done = gap.end()
        yield Stop(done - opening, position)
