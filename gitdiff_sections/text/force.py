"""What a sentence does in law: it obliges, forbids, entitles, represents, commits or excludes liability."""

import re
from collections.abc import Sequence, Set
from enum import StrEnum
from functools import cache

from gitdiff_sections.model import Token
from gitdiff_sections.text.parties import ROLES, bare, party_named
from gitdiff_sections.text.vocabulary import phrase_pattern, word_list
from gitdiff_sections.text.words import terms_of

_REACH = 3  # words between a party and its verb


class Force(StrEnum):
    """Of two that begin at one word, as "shall not" and "shall" do, the first counts."""

    EXCLUSION = "exclusion of liability"
    PROHIBITION = "prohibition"
    REPRESENTATION = "representation"
    OBLIGATION = "obligation"
    RIGHT = "right"
    COMMITMENT = "commitment"


_ANYONE = word_list("force.anyone")
_NO_NAMES = word_list("stop_words")
_DESCRIBING = word_list("force.describing")
_ABILITIES, _HOW_TO = word_list("qualifiers.abilities"), word_list("force.how_to")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """In an entry of a list, "…" stands for a few other words."""
    phrases = phrase_pattern(name).replace(r"\ …\ ", r"(?: \S+){0,8}? ")
    return re.compile(rf"(?<!\S)(?:{phrases or '(?!)'})(?!\S)")


def force_of(sentence: Sequence[Token], parties: Set[str]) -> Force | None:
    """That of its first such words, since provisos follow. An exclusion of liability is told wherever it stands."""
    text = " ".join(terms_of(sentence))
    starts: dict[Force, int] = {}
    for force in Force:
        always, of_a_party = (_pattern(f"force.{kind}.{force.name.lower()}") for kind in ("always", "of_a_party"))
        verbs = (verb for verb in of_a_party.finditer(text) if _is_of_a_party(verb, parties, force))
        if found := [verb.start() for verb in (always.search(text), next(verbs, None)) if verb]:
            starts[force] = min(found)
    return Force.EXCLUSION if Force.EXCLUSION in starts else min(starts, key=starts.__getitem__, default=None)


def force_alone(sentence: Sequence[Token]) -> Force | None:
    """Without the rest of the document, any name passes for a party."""
    names = {bare(word.key) for word in sentence if word.key[0].isupper()} - _NO_NAMES
    return force_of([word for word in sentence if word.key != "May"], ROLES | names)  # that is the month


def _is_of_a_party(verb: re.Match[str], parties: Set[str], force: Force) -> bool:
    """“We will refund you” binds. “The page will reload” and “You will see a banner” do not."""
    before, after = verb.string[: verb.start()].split(), verb.string[verb.end() :].split()
    if not (_DESCRIBING | _HOW_TO if verb[0] in _ABILITIES else _DESCRIBING).isdisjoint(after[:2]):
        return False
    if force is Force.COMMITMENT:  # its verbs are common, so the party must stand right before: not "to protect you"
        return any(party_named(word, parties) for word in before[-1:])
    near = [*before[-_REACH:], verb[0].partition("'")[0], *after[:1]]
    return any(word in _ANYONE or party_named(word, parties) for word in near)
