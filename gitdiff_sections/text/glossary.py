"""A document's defined terms, and where each is used."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from gitdiff_sections.model import Definition, Section, Token, Use, owners
from gitdiff_sections.text.tokenise import split_words

_ENDINGS = ("s", "es", "en", "n", "x")  # of plurals and cases, in all the languages
_SENTENCE_MARKS = frozenset('.:!?"(')

Key = tuple[str, ...]


class Entry(NamedTuple):
    section: Section
    definition: Definition

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.section.tokens_in(self.definition.span)


class Mention(NamedTuple):
    key: Key
    section: Section
    span: range  # in the stream


@lru_cache(maxsize=20_000)
def key_of(term: str) -> Key:
    """Equal for one term in other capitals or with another shape of apostrophe."""
    return tuple(word.key.casefold() for word in split_words(term))


@lru_cache(maxsize=20_000)
def forms_of(word: str) -> frozenset[str]:
    """A word in lower case, with its plural or its singular."""
    forms = {word, re.sub("y$", "ies", word), re.sub("ies$", "y", word)}
    if len(word) > 2:
        forms |= {word + ending for ending in _ENDINGS}
        forms |= {word.removesuffix(ending) for ending in _ENDINGS if ending != "n" and len(word) > len(ending) + 2}
    if word[-1] in "dgkt":  # "Dienste"
        forms.add(f"{word}e")
    return frozenset(forms)


@lru_cache(maxsize=50_000)
def _stripped(key: str) -> str:
    """Without "l'" or "'s"."""
    return re.sub(r"^(?:\w|qu)'(?=\w)|'s$", "", key, flags=re.I) or key


class Glossary:
    """`others` are terms to look for that these sections do not define."""

    def __init__(self, sections: Sequence[Section], others: Sequence[str] = ()) -> None:
        self.sections = sections
        self.entries: dict[Key, list[Entry]] = defaultdict(list)
        for section in sections:
            for definition in section.definitions:
                self.entries[key_of(definition.term)].append(Entry(section, definition))
        self.entries = dict(self.entries)
        self.terms = {key_of(term): term for term in others}
        self.terms |= {key: entries[0].definition.term for key, entries in self.entries.items()}
        self._by_first_word: dict[str, list[Key]] = defaultdict(list)
        for key in sorted(self.terms, key=len, reverse=True):
            for form in forms_of(key[0]):
                self._by_first_word[form].append(key)

    def namesake(self, key: Key) -> Key | None:
        """Its own key for that term, which may be the plural or the singular."""
        if key in self.entries:
            return key
        return next(
            (own for own in self._by_first_word.get(key[0], ()) if own in self.entries and _fits(own, key)), None
        )

    def find(self, words: Sequence[Token]) -> Iterator[tuple[Key, range]]:
        """In any capitals. Where terms overlap, the longest counts."""
        plain = [_stripped(word.key).casefold() for word in words]
        end = 0
        for at in [at for at, word in enumerate(plain) if word in self._by_first_word]:
            fitting = [key for key in self._by_first_word[plain[at]] if _fits(key, plain[at : at + len(key)])]
            if at >= end and fitting and words[at].is_wording:
                key = max(fitting, key=lambda key: (len(key), list(key) == plain[at : at + len(key)]))
                end = at + len(key)
                yield key, range(at, end)

    @cached_property
    def mentions(self) -> dict[Key, list[Mention]]:
        """Outside the term's own definition. Where a document gives a term capitals, the word without is not it."""
        found: dict[Key, list[Mention]] = defaultdict(list)
        for section in self.sections:
            for key, span in self.find(section.words):
                mention = Mention(key, section, range(section.start + span.start, section.start + span.stop))
                if not any(_is_its_own(mention, entry) for entry in self.entries.get(key, ())):
                    found[key].append(mention)
        for key, mentions in found.items():
            capitalised = [mention for mention in mentions if self._has_its_capitals(mention)]
            if self._uses_capitals and not self.terms[key].islower():
                found[key] = capitalised
        return found

    def _has_its_capitals(self, mention: Mention) -> bool:
        words = zip(split_words(self.terms[mention.key]), mention.section.tokens_in(mention.span), strict=True)
        return all(_stripped(used.key)[0].isupper() for own, used in words if own.key[0].isupper())

    @cached_property
    def _uses_capitals(self) -> bool:
        """Insurers list "Damage" in the glossary and write "damage" in the text."""
        inside = [
            _stripped(section.words[span.start].key)[0].isupper()
            for section in self.sections
            for key, span in self.find(section.words)
            if span.start and not self.terms[key].islower() and not _opens_sentence(section.words, span.start)
        ]
        return 5 * sum(inside) >= len(inside)

    def uses(self, key: Key) -> tuple[Use, ...]:
        """Those of the term itself, and then those of each term that is defined by it."""
        uses: list[Use] = []
        reached = [key]
        for current in reached:
            for mention in self.mentions.get(current, ()):
                section, position = mention.section, mention.span.start
                holders = [own for own in section.definitions if position in own.span and not own.is_in_passing]
                reached += [other for own in holders if (other := key_of(own.term)) not in reached]
                clause = next((node.path for node in reversed(owners(section.parts, position))), section.path)
                through = self.terms[current] if current != key else ""
                uses.append(Use(section.index, position, clause, through, holders[0].term if holders else ""))
        return tuple(uses)


def _fits(key: Key, words: Sequence[str]) -> bool:
    return len(key) == len(words) and all(
        word in forms_of(_stripped(own)) or word == own for own, word in zip(key, words, strict=True)
    )


def _is_its_own(mention: Mention, entry: Entry) -> bool:
    return mention.span.start in entry.definition.span


def _opens_sentence(words: Sequence[Token], at: int) -> bool:
    return words[at].opens_block or words[at - 1].label or words[at - 1].key in _SENTENCE_MARKS
