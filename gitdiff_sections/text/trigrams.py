"""Three words in a row, by which a text is known again wherever it went."""

from collections.abc import Iterable, Sequence

from gitdiff_sections.model import Section
from gitdiff_sections.text.words import terms_of

Trigram = tuple[str, str, str]


def trigrams(terms: Sequence[str]) -> list[Trigram]:
    return list(zip(terms, terms[1:], terms[2:], strict=False))


def trigrams_of(sections: Iterable[Section]) -> set[Trigram]:
    return {trigram for section in sections for trigram in trigrams(terms_of(section.words))}
