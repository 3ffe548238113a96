"""A stream of tokens as one string of letters, in which it does not matter where a word was cut."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter

from gitdiff_sections.model import Token
from gitdiff_sections.model.tokens import WORDING
from gitdiff_sections.text.words import SUPERSCRIPTS

_PLAIN = str.maketrans(SUPERSCRIPTS, "0123456789", "-_")


@lru_cache(maxsize=50_000)
def plain(key: str) -> str:
    """Without what print may change: capitals, a hyphen, whether a figure is raised, and a blank or a row of dots."""
    return key.lower() if key.isalnum() and key.isascii() else key.casefold().translate(_PLAIN).replace("...", "")


def letters_of(tokens: Iterable[Token]) -> str:
    return "".join([plain(token.key) for token in tokens if token.is_wording])


class Letters:
    """A place is an offset in `text`. What is no wording, such as a link's target, has no letters."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.words = [plain(token.key) if token.kind in WORDING else "" for token in tokens]
        self.text = "".join(self.words)
        self.starts = array("i", accumulate(map(len, self.words), initial=0))  # the place of each token, and the end

    def is_edge(self, place: int) -> bool:
        """Whether it lies between two tokens."""
        return self.starts[self.before(place)] == place

    def before(self, place: int) -> int:
        """The position after the last token that has letters before it."""
        return bisect_left(self.starts, place)

    def after(self, place: int) -> int:
        """The position of the token that has the letter there."""
        return bisect_right(self.starts, place) - 1

    def span(self, start: int, stop: int) -> range:
        return range(self.after(start), self.before(stop))

    def letterless(self, place: int) -> range:
        """The tokens that stand between the two letters there."""
        return range(self.before(place), self.after(place))

    def opens_line(self, place: int) -> bool:
        return self._opens(place, attrgetter("opens_line"))

    def opens_block(self, place: int) -> bool:
        return self._opens(place, attrgetter("opens_block"))

    def _opens(self, place: int, is_opening: Callable[[Token], bool]) -> bool:
        """The start and the end count too."""
        at = bisect_left(self.starts, place)
        if self.starts[at] != place:
            return False
        return place in (0, len(self.text)) or any(
            map(is_opening, self.tokens[at : bisect_right(self.starts, place, at)])
        )
