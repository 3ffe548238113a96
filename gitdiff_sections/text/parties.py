"""Who acts in a document."""

from collections import Counter
from collections.abc import Sequence, Set
from functools import lru_cache

from gitdiff_sections.model import Token
from gitdiff_sections.text.vocabulary import MODALS, word_list
from gitdiff_sections.text.words import without_clitic

ROLES = word_list("highlights.parties")
_PASSIVE = word_list("highlights.passive")
_THINGS = word_list("highlights.things")
_INFLECTIONS = ("s", "es", "n", "en")


@lru_cache(maxsize=20_000)
def bare(key: str) -> str:
    """A word in lower case, without "l'" or "'s"."""
    return without_clitic(key.lower())


def party_named(key: str, parties: Set[str]) -> str | None:
    """The party that a word names, in any case or number: "des Auftraggebers"."""
    name = bare(key)
    stems = (name, *map(name.removesuffix, _INFLECTIONS))
    return next((stem for stem in stems if stem in parties and (stem == name or len(stem) > 3)), None)


def named_parties(words: Sequence[Token]) -> set[str]:
    """The usual roles, and each capitalised name that is twice the subject of a duty or a right: "Acme shall pay"."""
    modals = [at for at, word in enumerate(words) if word.key in MODALS and at]
    names = Counter(bare(words[at - 1].key) for at in modals if is_subject(words, at - 1))
    return {name for name, count in names.items() if count > 1 and len(name) > 3 and name not in _THINGS} | ROLES


def is_subject(words: Sequence[Token], at: int) -> bool:
    """Whether that word has a capital, and is told to do something: not “Fees shall be paid”."""
    following = [word.key for word in words[at + 1 : at + 3]]
    return (
        len(following) == 2 and following[0] in MODALS and following[1] not in _PASSIVE and words[at].key[0].isupper()
    )
