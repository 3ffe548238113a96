"""Scorers that compare learned vectors. They need the extra `semantic`."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.methods.scorers.lexical import old_against_new, section_terms
from gitdiff_sections.methods.semantic import gensim_models, load_encoder, load_word_vectors
from gitdiff_sections.methods.vectors import Matrix, cosines
from gitdiff_sections.model import Section, spell
from gitdiff_sections.model.scorer import Similarities
from gitdiff_sections.runtime.progress import progress

MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# With several workers, gensim's result would differ from run to run.
_TRAINING = {"vector_size": 100, "min_count": 1, "workers": 1, "seed": 1}
_WORD2VEC_EPOCHS = 30
_DOC2VEC_EPOCHS = 250  # as in the thesis
_MOST_DISTANCES = 10_000  # each takes a millisecond or more
_FEWEST_RIVALS = 10  # whose distance from a section is worked out, however many sections there are
_UNRELATED = 2**0.5  # the distance between two unit vectors at a right angle
_PASSAGE = 80  # words and marks; sentence encoders read as few as 128 word pieces, and drop the rest


def word2vec(file: str | None) -> Similarities:
    """The Word Mover's Distance, with the vectors in `file` or else with vectors trained on the two versions."""
    models, given = gensim_models(), None if file is None else load_word_vectors(file)

    def similarities(old: Sequence[Section], new: Sequence[Section]) -> Matrix:
        texts = section_terms(old, new)
        matrix = np.zeros((len(old), len(new)))
        if not any(texts):
            return matrix
        vectors = given or models.Word2Vec(texts, sg=1, epochs=_WORD2VEC_EPOCHS, **_TRAINING).wv
        texts = [[term for term in terms if term in vectors] for terms in texts]
        if not any(texts):
            raise SectionsError(f"`{file}` has a vector for no word of the documents; they are looked up in lower case")
        pairs = _worth_a_distance(texts, vectors, old)
        with progress("Moving words", len(pairs)) as advance:
            for a, b in pairs:
                matrix[a, b] = max(0, 1 - vectors.wmdistance(texts[a], texts[len(old) + b]) / _UNRELATED)
                advance()
        return matrix

    return similarities


def _worth_a_distance(texts: list[list[str]], vectors: Any, old: Sequence[Section]) -> list[tuple[int, int]]:
    """All pairs or, if they are too many, each section with those whose mean vector is nearest. The rest score 0."""
    means = np.array([vectors.get_mean_vector(terms) if terms else np.zeros(vectors.vector_size) for terms in texts])
    nearness = cosines(means)[: len(old), len(old) :]
    rivals = max(_FEWEST_RIVALS, _MOST_DISTANCES // max(nearness.shape))
    in_row, in_column = ((-nearness).argsort(axis, stable=True).argsort(axis) < rivals for axis in (1, 0))
    return [(a, b) for a, b in np.argwhere(in_row | in_column).tolist()]


def doc2vec() -> Similarities:
    """Paragraph vectors, trained on both versions. The thesis infers the new ones, which gensim cannot repeat."""
    models = gensim_models()

    def similarities(old: Sequence[Section], new: Sequence[Section]) -> Matrix:
        texts = section_terms(old, new)
        if not any(texts):
            return np.zeros((len(old), len(new)))
        tagged = [models.doc2vec.TaggedDocument(terms, [at]) for at, terms in enumerate(texts)]
        trained = models.Doc2Vec(tagged, dm=0, epochs=_DOC2VEC_EPOCHS, **_TRAINING)
        return old_against_new(cosines(trained.dv.vectors.astype(float)), old)

    return similarities


def transformer(model: str | None) -> Similarities:
    """A section's vector is the mean of those of its passages, so that all of a long one counts."""
    encode = load_encoder(model or MULTILINGUAL_MODEL)

    def similarities(old: Sequence[Section], new: Sequence[Section]) -> Matrix:
        passages = [_passages(section) for section in (*old, *new)]
        texts = [text for own in passages for text in own]
        weighted = encode(texts) * np.array([[len(text)] for text in texts])
        starts = [0, *accumulate(map(len, passages[:-1]))]
        return old_against_new(cosines(np.add.reduceat(weighted, starts)), old)

    return similarities


def _passages(section: Section) -> list[str]:
    words = (*section.title_words, *section.words)
    return [spell(words[start : start + _PASSAGE]) for start in range(0, len(words), _PASSAGE)] or [""]
