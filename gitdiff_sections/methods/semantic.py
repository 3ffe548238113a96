"""The optional extra `semantic`. Nothing else imports its libraries, loads a model or uses the network."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.methods.vectors import Matrix
from gitdiff_sections.runtime.progress import progress

INSTALL_ADVICE = "In a clone of gitdiff-sections, run: pip install '.[semantic]'"
_BATCH = 32  # texts; sentence-transformers' own default

Encoder = Callable[[Sequence[str]], Matrix]


def has_encoders() -> bool:
    return find_spec("sentence_transformers") is not None


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError as error:
        raise SectionsError(f"this needs the optional extra `semantic` ({error}). {INSTALL_ADVICE}") from None


def gensim_models() -> Any:
    models = _library("gensim.models")
    _library("ot")  # gensim's Word Mover's Distance needs it, and would say so only after training
    logging.getLogger("gensim").setLevel(logging.ERROR)
    return models


def load_word_vectors(file: str) -> Any:
    """Gensim's `KeyedVectors`, from the word2vec format: binary if the name has `.bin`, and else text."""
    models = gensim_models()
    if not Path(file).is_file():  # gensim would take it for an address, and fetch it
        raise SectionsError(f"there is no file `{file}`; for word2vec, --model names a file of word vectors")
    try:
        return models.KeyedVectors.load_word2vec_format(Path(file).absolute(), binary=".bin" in Path(file).suffixes)
    except (ValueError, EOFError, OSError) as error:
        raise SectionsError(
            f"`{file}` is not in the word2vec format, as text or as `.bin` ({error}). "
            "Gensim's `save_word2vec_format` writes it"
        ) from None


@cache
def load_encoder(name: str) -> Encoder:
    """`name` is a folder, or a model on Hugging Face. The vectors have unit length."""
    library, messages = _library("sentence_transformers"), _library("transformers.utils.logging")
    messages.disable_progress_bar()
    messages.set_verbosity_error()  # it reports the unused layers of BERT as if they were a fault
    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
    try:
        model = library.SentenceTransformer(name)
    except Exception as error:  # the hub's client, the network and each model's loader have errors of their own
        cause = str(error).strip().partition("\n")[0]
        raise SectionsError(f"the model `{name}` cannot be loaded, as a folder or from Hugging Face: {cause}") from None

    def encode(texts: Sequence[str]) -> Matrix:
        distinct = sorted(set(texts), key=lambda text: (len(text), text))  # a batch is padded to its longest text
        vectors: dict[str, Matrix] = {}
        starts = range(0, len(distinct), _BATCH)
        with progress("Encoding", len(starts)) as advance:
            for start in starts:
                batch = distinct[start : start + _BATCH]
                vectors.update(zip(batch, model.encode(batch, normalize_embeddings=True), strict=True))
                advance()
        return np.array([vectors[text] for text in texts], dtype=float)

    return encode
