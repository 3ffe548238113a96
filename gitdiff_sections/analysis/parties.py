"""Find a party that took the place of another. Each is known under all its names, in both versions."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gitdiff_sections.analysis.rewordings import Passage, Rewording
from gitdiff_sections.model import Highlight, HighlightKind, Section, Token
from gitdiff_sections.model.draft import Draft
from gitdiff_sections.text.glossary import Glossary, forms_of, key_of
from gitdiff_sections.text.parties import ROLES, bare, is_subject, named_parties, party_named
from gitdiff_sections.text.vocabulary import MODALS, word_list
from gitdiff_sections.text.words import terms_of

_STOP_WORDS = word_list("stop_words")
_LONGEST_NAME = 8  # words
_PERSONS = word_list("highlights.persons")
_PRONOUNS = word_list("definitions.pronouns")
_LONGEST_EDIT = 4  # words a side
_OFTEN = 5  # times


def other_parties(
    rewordings: Sequence[Rewording], old: Sequence[Section], new: Sequence[Section]
) -> list[tuple[Draft, Highlight]]:
    """The whole text is searched for its parties only if an edit put one name in the place of another."""
    swaps = [
        (own, at) for own in rewordings for at in own.worded_edits if _may_name(own.old, at) and _may_name(own.new, at)
    ]
    if not swaps:
        return []
    parties = _Parties(old, new)
    found: list[tuple[Rewording, Highlight]] = []
    restyled: list[tuple[Rewording, Highlight]] = []
    for rewording, edit in swaps:
        was, now = parties.in_edit(rewording.old, edit), parties.in_edit(rewording.new, edit)
        if was and now and not _are_one(was, now):
            is_restyled = (was.name.lower() in _PRONOUNS) != (now.name.lower() in _PRONOUNS)
            (restyled if is_restyled else found).append((rewording, Highlight(HighlightKind.PARTY, was.name, now.name)))
    found = _each_renaming_once(found, old, new)
    # A document that goes over from "you" to "Customer" does so again and again, or recasts the sentence for it.
    if len(restyled) == 1 and len(restyled[0][0].worded_edits) == 1:
        found += restyled
    return [(rewording.draft, highlight) for rewording, highlight in found]


def _each_renaming_once(
    swaps: list[tuple[Rewording, Highlight]], old: Sequence[Section], new: Sequence[Section]
) -> list[tuple[Rewording, Highlight]]:
    """A name that gave way to one other again and again is told once, unless both versions have both."""

    def is_named(name: str, sections: Sequence[Section]) -> bool:
        return any(name in section.text.lower() for section in sections)

    counts = Counter(_names(own) for _, own in swaps)
    often = (names for names, count in counts.items() if count >= _OFTEN)
    renamed = {(was, now) for was, now in often if not (is_named(was, new) and is_named(now, old))}
    first = {_names(own): own for _, own in reversed(swaps)}
    return [(rewording, own) for rewording, own in swaps if _names(own) not in renamed or own is first[_names(own)]]


def _names(swap: Highlight) -> tuple[str, str]:
    return bare(swap.old), bare(swap.new)


def _may_name(passage: Passage, edit: int) -> bool:
    words = passage.side[passage.edits[edit]]
    names = (word.counts and (not word.key.islower() or party_named(word.key, ROLES)) for word in words)
    return len(words) <= _LONGEST_EDIT and any(names)


class _Mention(NamedTuple):
    name: str
    party: Hashable


def _are_one(was: _Mention, now: _Mention) -> bool:
    """Also in other capitals, in the plural, or with a word more before its name."""
    short, long = sorted((bare(was.name), bare(now.name)), key=len)
    return was.party == now.party or re.split(r"[ -]", long)[-1] in forms_of(short) or long.endswith(f" {short}")


class _Parties:
    def __init__(self, *versions: Sequence[Section]) -> None:
        texts = [[word for section in sections for word in section.words] for sections in versions]
        self._names = {name for words in texts for name in named_parties(words)}
        self._aliases: dict[tuple[str, ...], Hashable] = {}
        for sections, words in zip(versions, texts, strict=True):
            self._add_defined(Glossary(sections), words)
        self._defined = Glossary((), [" ".join(key) for key in self._aliases])

    def _add_defined(self, glossary: Glossary, words: Sequence[Token]) -> None:
        """A term is a party if it acts. The names that one definition gives, “Acme”, “we” and “us”, are one party."""
        if not glossary.entries:
            return
        modals = [at for at in range(1, len(words)) if words[at].key in MODALS]
        leads = (words[max(0, at - _LONGEST_NAME) : at] for at in modals if is_subject(words, at - 1))
        acting = {key for lead in leads for key, span in glossary.find(lead) if span.stop == len(lead)}
        names: dict[range, list[tuple[str, ...]]] = {}
        for key, entries in glossary.entries.items():
            names.setdefault(entries[0].definition.span, []).append(key)
        for keys in names.values():
            if any(key in acting and self._is_a_person(key) for key in keys):
                known = next((self._aliases[key] for key in keys if key in self._aliases), keys[0])
                self._aliases |= dict.fromkeys(keys, known)

    def _is_a_person(self, key: tuple[str, ...]) -> bool:
        return key[0] in _PERSONS or bool(party_named(key[-1], self._names | _PERSONS))

    def in_edit(self, passage: Passage, edit: int) -> _Mention | None:
        for found, party in self._find(passage.words).items():
            span = passage.span[found.start : found.stop]
            if passage.edit_in(span) == edit:
                return _Mention(passage.text(span), party)
        return None

    def _find(self, words: Sequence[Token]) -> dict[range, Hashable]:
        """Where a party is named, and which."""
        found: dict[range, Hashable] = {}
        for key, span in self._defined.find(words):
            if words[span.start].key[0].isupper() or key[0] in ROLES:
                found[span] = self._aliases[key]
        taken = {at for span in found for at in span}
        for at, word in enumerate(words):
            known = ROLES if word.key.islower() else self._names
            if at not in taken and (name := party_named(word.key, known)):
                found[range(at, at + 1)] = self._aliases.get(key_of(name), key_of(name))
        return {span: party for span, party in found.items() if not _is_part_of_a_name(words, span)}


def _is_a_role(word: Token) -> bool:
    return word.key not in _PRONOUNS and bool(party_named(word.key, ROLES))


def _is_part_of_a_name(words: Sequence[Token], span: range) -> bool:
    """“Customer Content”, “Acme customers”, “service provider”, “U.S.”, “acme.com”."""
    word, before = words[span.start].key, terms_of(words[: span.start][-1:])
    if word.islower() and word not in _PRONOUNS and not _STOP_WORDS.issuperset(before):
        return True
    after = words[span.stop : span.stop + 2]
    is_dotted = len(after) == 2 and after[0].key == "." and not after[1].gap
    return is_dotted or any(word.gap == " " and (word.key.istitle() or _is_a_role(word)) for word in after[:1])
