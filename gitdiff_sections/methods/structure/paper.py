"""The method of Yadav and others, "Structuring an unordered text document"."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from gitdiff_sections.methods.semantic import Encoder
from gitdiff_sections.methods.vectors import Matrix, cosines, tf_idf
from gitdiff_sections.text.keywords import ContentWord, key_phrases, spelled, text_rank

_KEYWORD_WEIGHT = 0.25  # the paper's t
# The paper does not say how many keywords it takes. An article has about this many sections, times the cube root
# of its sentences.
_KEYWORDS = 1.3


def group_by_keywords(
    texts: Sequence[str], content: Sequence[Sequence[ContentWord]], encode: Encoder | None
) -> tuple[list[str], list[list[int]]]:
    """The keywords, and the sentences of each."""
    phrases = list(islice(key_phrases(content, text_rank(content)), round(_KEYWORDS * len(texts) ** (1 / 3))))
    if not phrases:
        return [""], [list(range(len(texts)))]
    keywords = list(map(spelled, phrases))
    alike = cosines(
        encode([*keywords, *texts]) if encode else tf_idf([[word.base for word in own] for own in (*phrases, *content)])
    )
    count = len(keywords)
    return keywords, map_sentences(alike[count:, :count], alike[count:, count:])


def map_sentences(to_keywords: Matrix, to_sentences: Matrix) -> list[list[int]]:
    """Each keyword takes the sentence most like it. Each other sentence then goes where t·S1 + (1 − t)·S2 is highest.

    S1 is its likeness to the keyword, and S2 that to the most alike of the sentences that the keyword has by then.
    """
    waiting = list(range(len(to_sentences)))
    groups = [[waiting.pop(int(np.argmax(likeness[waiting])))] for likeness in to_keywords.T]
    for at in waiting:
        nearest = np.array([to_sentences[at, group].max() for group in groups])
        groups[int(np.argmax(_KEYWORD_WEIGHT * to_keywords[at] + (1 - _KEYWORD_WEIGHT) * nearest))].append(at)
    return groups
