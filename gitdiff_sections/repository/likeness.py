"""Whether two files are versions of one document. Git cannot tell: an edited PDF shares almost no bytes with itself."""

from collections.abc import Callable
from functools import cache

from gitdiff_sections.git.repository import Version
from gitdiff_sections.model import Document
from gitdiff_sections.text.trigrams import trigrams_of

_SAME_DOCUMENT = 0.4  # share of the shorter text's trigrams that the other has


class Likeness:
    def __init__(self, load: Callable[[Version], Document]) -> None:
        self._trigrams = cache(lambda version: trigrams_of(load(version).sections))

    def __call__(self, old: Version, new: Version) -> float:
        """The share of all their trigrams that both have; 0 for two different documents."""
        before, after = self._trigrams(old), self._trigrams(new)
        shared = len(before & after)
        if not shared or shared / min(len(before), len(after)) < _SAME_DOCUMENT:
            return 0
        return shared / (len(before) + len(after) - shared)
