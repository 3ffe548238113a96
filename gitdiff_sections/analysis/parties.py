"""The parties of both versions, under all their names."""

from collections.abc import Hashable, Sequence

from gitdiff_sections.model import Section, Token
from gitdiff_sections.text.glossary import Glossary, key_of
from gitdiff_sections.text.parties import ROLES, is_subject, named_parties, party_named
from gitdiff_sections.text.vocabulary import MODALS, word_list

_LONGEST_NAME = 8  # words
_PERSONS = word_list("highlights.persons")


class Parties:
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

    def find(self, words: Sequence[Token]) -> dict[range, Hashable]:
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


def _is_part_of_a_name(words: Sequence[Token], span: range) -> bool:
    """“Customer Content”, “user account”, “U.S.”, “acme.com”."""
    after = words[span.stop : span.stop + 2]
    is_dotted = len(after) == 2 and after[0].key == "." and not after[1].gap
    return is_dotted or any(word.gap == " " and word.key.istitle() for word in after[:1])
