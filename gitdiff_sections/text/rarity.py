"""How much a term says, by how few texts have it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence


def rarities(texts: Sequence[Iterable[str]]) -> dict[str, float]:
    """The inverse document frequency. One is added to the count of texts, so that a term that all have still weighs."""
    spread: Counter[str] = Counter()
    for terms in texts:
        spread.update(set(terms))
    return {term: math.log((1 + len(texts)) / count) for term, count in spread.items()}
