"""Our method: two sentences belong together if random walks from them, from like to like, end in the same places.

Two sentences of one topic often share nothing, but both resemble a third. The figures were tuned on Wikipedia articles.
"""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from gitdiff_sections.methods.semantic import Encoder
from gitdiff_sections.methods.vectors import Matrix, cosines, tf_idf
from gitdiff_sections.text.keywords import ContentWord
from gitdiff_sections.text.words import stem_of

_SHARED_WORDS = 3  # their weight against the encoder's; their cosines are much smaller
_NEIGHBOURS = 2  # of a sentence, times the square root of the number of sentences
_STEPS = 8  # longer walks give fewer and broader topics
_SPREAD = 0.8  # of a topic in Ward's measure, times the fourth root of the number of sentences
_LEAST_SPREAD = 1.5  # just over the distance of two unrelated sentences, so that strays share a topic


def group_by_walks(
    texts: Sequence[str], content: Sequence[Sequence[ContentWord]], encode: Encoder | None
) -> list[list[int]]:
    if len(texts) == 1:
        return [[0]]
    order = sorted(range(len(texts)), key=texts.__getitem__)  # so that no tie depends on how they were shuffled
    alike = _SHARED_WORDS * cosines(tf_idf([sorted({stem_of(word.base) for word in content[at]}) for at in order]))
    if encode:
        vectors = encode([texts[at] for at in order])
        alike += cosines(vectors - vectors.mean(axis=0))  # what all have in common is the document's subject
    distances = np.sqrt((2 - 2 * cosines(_destinations(alike))).clip(0))
    spread = max(_LEAST_SPREAD, _SPREAD * len(texts) ** 0.25)
    labels = fcluster(linkage(squareform(distances, checks=False), "ward"), spread, "distance")
    return [[order[at] for at in np.flatnonzero(labels == label)] for label in np.unique(labels)]


def _destinations(alike: Matrix) -> Matrix:
    """For each sentence, how much likelier its walk is to end at each other than a walk from anywhere is."""
    np.fill_diagonal(alike, alike.max() or 1)  # a walk may rest, so even a sentence with no words has a way to go
    neighbours = min(len(alike), int(_NEIGHBOURS * len(alike) ** 0.5) + 1)
    links = np.where(alike >= np.sort(alike)[:, [-neighbours]], alike.clip(0), 0)
    links += links.T
    roots = np.sqrt(links.sum(axis=1))
    step = links / np.outer(roots, roots) - np.outer(roots, roots) / (roots @ roots)
    return np.asarray(np.linalg.matrix_power(step, _STEPS))
