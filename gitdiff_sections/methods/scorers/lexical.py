"""Scorers that count shared words. They need no model."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz, process

from gitdiff_sections.align.blend import blend_scores
from gitdiff_sections.methods.vectors import Matrix, cosines, term_counts, tf_idf
from gitdiff_sections.model import Section
from gitdiff_sections.model.scorer import LONGEST_SAMPLE
from gitdiff_sections.text.keywords import stop_words
from gitdiff_sections.text.words import terms_of


def section_terms(old: Sequence[Section], new: Sequence[Section]) -> list[list[str]]:
    """The title and the text of each section of both versions, without stop words."""
    texts = [(*section.title_words, *section.words[:LONGEST_SAMPLE]) for section in (*old, *new)]
    ignored = stop_words(texts)
    return [[term for term in terms if term not in ignored] or terms for terms in map(terms_of, texts)]


def old_against_new(square: Matrix, old: Sequence[Section]) -> Matrix:
    """From a matrix of the sections of both versions, each against each."""
    return square[: len(old), len(old) :].clip(0, 1)


def blend_matrix(old: Sequence[Section], new: Sequence[Section]) -> Matrix:
    return np.array(blend_scores(old, new))


def tokens(old: Sequence[Section], new: Sequence[Section]) -> Matrix:
    """rapidfuzz's token sort ratio. Each word is one character to it, so that unrelated words share nothing."""
    codes: dict[str, str] = {}
    texts = [
        "".join(codes.setdefault(term, chr(len(codes) + 1)) for term in sorted(terms))
        for terms in section_terms(old, new)
    ]
    return np.asarray(process.cdist(texts[: len(old)], texts[len(old) :], scorer=fuzz.ratio, dtype=np.float64) / 100)


def tf(old: Sequence[Section], new: Sequence[Section]) -> Matrix:
    return old_against_new(cosines(term_counts(section_terms(old, new))), old)


def tfidf(old: Sequence[Section], new: Sequence[Section]) -> Matrix:
    return old_against_new(cosines(tf_idf(section_terms(old, new))), old)
