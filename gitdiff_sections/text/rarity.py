"""How much a term says, by how few texts have it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain


def rarities(texts: Sequence[Iterable[str]]) -> dict[str, float]:
    """The inverse document frequency. One is added to the count of texts, so that a term that all have still weighs."""
    spread = Counter(chain.from_iterable(map(set, texts)))
    return {term: math.log((1 + len(texts)) / count) for term, count in spread.items()}
