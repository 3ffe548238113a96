"""Scorers to choose in place of the blend. All but `tokens` are from Schoffeniels's thesis."""

from functools import cache

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.model.scorer import BLEND, Scorer, Similarities

# Each is the best of its sweep in `benchmarks/matching.py`.
THRESHOLDS = {"tokens": 0.2, "tf": 0.25, "tfidf": 0.2, "word2vec": 0.65, "doc2vec": 0.55, "transformer": 0.7}


def choose_scorer(name: str, model: str | None = None, threshold: float | None = None) -> Scorer:
    """Loads the model, so that a missing one is told before any document is read."""
    if model is not None and name not in ("word2vec", "transformer"):
        raise SectionsError("--model goes with `--scorer transformer` or `--scorer word2vec`")
    # The heat map asks again for the matrices that matching used.
    scorer = BLEND if name == BLEND.name else Scorer(name, THRESHOLDS[name], cache(_similarities(name, model)))
    return scorer if threshold is None else scorer._replace(threshold=threshold, is_strict=True)


def _similarities(name: str, model: str | None) -> Similarities:
    from gitdiff_sections.methods.scorers import learned, lexical

    if name == "word2vec":
        return learned.word2vec(model)
    if name == "doc2vec":
        return learned.doc2vec()
    if name == "transformer":
        return learned.transformer(model)
    return {"tokens": lexical.tokens, "tf": lexical.tf, "tfidf": lexical.tfidf}[name]
