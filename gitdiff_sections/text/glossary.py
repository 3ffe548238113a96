"""A document's defined terms, and where each is used."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from gitdiff_sections.model import Definition, Section, Token, Use, owners
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.vocabulary import phrase_pattern
from gitdiff_sections.text.words import without_clitic

_ENDINGS = ("s", "es", "en", "n", "x")  # of plurals and cases, in all the languages
_LONGEST = 24  # words and marks of a term
_SENTENCE_MARKS = frozenset('.:!?"(')

_words_of = lru_cache(maxsize=20_000)(split_words)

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


@lru_cache(maxsize=20_000)
def _spellings(word: str) -> frozenset[str]:
    return forms_of(without_clitic(word)) | {word}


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
        self._by_opening: dict[str, dict[str, list[Key]]] = {}  # by the first word, and the second if there is one
        for key in self.terms:
            seconds = _spellings(key[1]) if len(key) > 1 else {""}
            for first, second in product(_spellings(key[0]), seconds):
                self._by_opening.setdefault(first, {}).setdefault(second, []).append(key)

    def _starting(self, words: Sequence[str]) -> list[Key]:
        """The terms with which these words start."""
        by_second = self._by_opening.get(words[0], {})
        keys = (key for second in ("", *words[1:2]) for key in by_second.get(second, ()))
        return [key for key in keys if _fits(key, words[: len(key)])]

    def _alike(self, key: Key) -> list[Key]:
        return [own for own in self._starting(key) if len(own) == len(key)]

    def namesake(self, key: Key) -> Key | None:
        """Its own key for that term, which may be the plural or the singular."""
        return key if key in self.entries else next((own for own in self._alike(key) if own in self.entries), None)

    def find(self, words: Sequence[Token]) -> Iterator[tuple[Key, range]]:
        """In any capitals. Where terms overlap, the longest counts."""
        plain = [without_clitic(word.key).casefold() for word in words] if self.terms else []
        end = 0
        for at in [at for at, word in enumerate(plain) if word in self._by_opening]:
            if at >= end and words[at].is_wording and (fitting := self._starting(plain[at : at + _LONGEST])):
                key = max(fitting, key=lambda key: (len(key), list(key) == plain[at : at + len(key)]))
                end = at + len(key)
                yield key, range(at, end)

    @cached_property
    def _found(self) -> dict[int, list[tuple[Key, range]]]:
        return {section.index: list(self.find(section.words)) for section in self.sections}

    @cached_property
    def mentions(self) -> dict[Key, list[Mention]]:
        """Outside the term's own definition. Where a document gives a term capitals, the word without is not it."""
        found: dict[Key, list[Mention]] = defaultdict(list)
        for section in self.sections:
            for key, span in self._found[section.index]:
                mention = Mention(key, section, range(section.start + span.start, section.start + span.stop))
                if not any(mention.span.start in own.span for _, own in self.entries.get(key, ())):
                    found[key].append(mention)
        for key, mentions in found.items():
            if self._uses_capitals and not self.terms[key].islower():
                found[key] = list(filter(self._has_its_capitals, mentions))
        return found

    def _has_its_capitals(self, mention: Mention) -> bool:
        words = zip(_words_of(self.terms[mention.key]), mention.section.tokens_in(mention.span), strict=True)
        return all(without_clitic(used.key)[0].isupper() for own, used in words if own.key[0].isupper())

    @cached_property
    def _uses_capitals(self) -> bool:
        """Insurers list "Damage" in the glossary and write "damage" in the text."""
        inside = [
            without_clitic(section.words[span.start].key)[0].isupper()
            for section in self.sections
            for key, span in self._found[section.index]
            if span.start and not self.terms[key].islower() and not _opens_sentence(section.words, span.start)
        ]
        return 5 * sum(inside) >= len(inside)

    def uses(self, key: Key) -> tuple[Use, ...]:
        """Those of the term itself, and then those of each term that is defined by it."""
        uses: list[Use] = []
        reached = list(dict.fromkeys([key, *self._alike(key)]))  # a new "Loss" bears on each "Losses"
        own_keys = set(reached)
        for current in reached:
            for mention in self.mentions.get(current, ()):
                section, position = mention.section, mention.span.start
                around = [own for own in section.definitions if position in own.span]
                reached += [other for own in around if (other := key_of(own.term)) not in reached]
                holders = [own for own in around if not own.is_in_passing]
                clause = next((node.path for node in reversed(owners(section.parts, position))), section.path)
                through = self.terms[current] if current not in own_keys else ""
                uses.append(Use(section.index, position, clause, through, holders[0].term if holders else ""))
        return tuple(uses)


def borrows_terms(sections: Sequence[Section]) -> bool:
    """Whether the document says that it takes terms from another."""
    borrowing = re.compile(phrase_pattern("definitions.borrowing").lower())
    return any(borrowing.search(section.text.lower()) for section in sections)


def _fits(key: Key, words: Sequence[str]) -> bool:
    return len(key) == len(words) and all(word in _spellings(own) for own, word in zip(key, words, strict=True))


def _opens_sentence(words: Sequence[Token], at: int) -> bool:
    return words[at].opens_block or words[at - 1].label or words[at - 1].key in _SENTENCE_MARKS
