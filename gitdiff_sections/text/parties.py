"""Who acts in a document."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from functools import lru_cache

from gitdiff_sections.model import Token
from gitdiff_sections.text.vocabulary import MODALS, word_list

ROLES = word_list("highlights.parties")
_PASSIVE = word_list("highlights.passive")
_INFLECTIONS = ("s", "es", "n", "en")


@lru_cache(maxsize=20_000)
def bare(key: str) -> str:
    """A word in lower case, without "l'" or "'s"."""
    return re.sub(r"^\w'|'s$", "", key.lower())


def party_named(key: str, parties: Set[str]) -> str | None:
    """The party that a word names, in any case or number: "des Auftraggebers"."""
    name = bare(key)
    stems = (name, *map(name.removesuffix, _INFLECTIONS))
    return next((stem for stem in stems if stem in parties and (stem == name or len(stem) > 3)), None)


def named_parties(words: Sequence[Token]) -> set[str]:
    """The usual roles, and each capitalised name that is twice the subject of a duty or a right: "Acme shall pay"."""
    names = Counter(
        bare(name.key)
        for name, modal, verb in zip(words, words[1:], words[2:], strict=False)
        if modal.key in MODALS and name.key[0].isupper() and verb.key not in _PASSIVE
    )
    return {name for name, count in names.items() if count > 1 and len(name) > 3} | ROLES
