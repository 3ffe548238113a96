"""What another way to match sections must provide: sections in, similarity matrix out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.model import Section

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LONGEST_SAMPLE = 3000  # words that stand for a section; more would only cost time
MOST_SECTIONS = 1_500  # of each version, where every section is scored against every other

# A row for each old section and a column for each new one, from 0 for unrelated to 1 for the same.
Similarities = Callable[[Sequence[Section], Sequence[Section]], "NDArray[np.float64]"]


class Scorer(NamedTuple):
    name: str
    threshold: float  # the score that a pair must reach
    similarities: Similarities | None = None  # the blend needs no matrix: it scores a few candidates a section
    is_strict: bool = False  # the user chose the threshold, so neither place nor shared phrases excuse a lower score


BLEND = Scorer("blend", 0.36)  # with the bonus for place, which is 0.22 between the same neighbours


def require_matrix_fits(old: Sequence[Section], new: Sequence[Section]) -> None:
    if (count := max(len(old), len(new))) > MOST_SECTIONS:
        raise SectionsError(
            f"--scorer and --heatmap take up to {MOST_SECTIONS:,} sections, and a document has {count:,}"
        )
