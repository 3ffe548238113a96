"""Texts as rows of a matrix."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gitdiff_sections.text.rarity import rarities

Matrix = NDArray[np.float64]


def term_counts(texts: Sequence[Sequence[str]]) -> csr_array[np.float64]:
    """A row for each text, and a column for each term."""
    columns = {term: at for at, term in enumerate(sorted({term for terms in texts for term in terms}))}
    cells = np.array([(row, columns[term]) for row, terms in enumerate(texts) for term in terms], int).reshape(-1, 2)
    return csr_array((np.ones(len(cells)), (cells[:, 0], cells[:, 1])), shape=(len(texts), len(columns)))


def tf_idf(texts: Sequence[Sequence[str]]) -> csr_array[np.float64]:
    counts, rarity = term_counts(texts), rarities(texts)
    counts.data *= np.array([rarity[term] for term in sorted(rarity)])[counts.indices]
    return counts


def cosines(vectors: csr_array[np.float64] | Matrix) -> Matrix:
    """Of each row with each. A row of zeros is like no other."""
    products = (vectors @ vectors.T).toarray() if isinstance(vectors, csr_array) else vectors @ vectors.T
    lengths = np.sqrt(products.diagonal())
    lengths[lengths == 0] = 1
    return np.asarray(products / lengths / lengths[:, None])
