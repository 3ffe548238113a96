"""The hashes by which an approval knows a text again. They are part of the stored format, and must never change."""

import hashlib
from collections.abc import Sequence

from gitdiff_sections.model import Kind, Section, Token, spell
from gitdiff_sections.text.references import find_references
from gitdiff_sections.text.words import squash

_SENTENCE_HASH = 12  # hexadecimal digits


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def hash_of(text: str) -> str:
    return hashlib.sha256(encoded(text)).hexdigest()


def substance_of(words: Sequence[Token], rule: str) -> list[Token]:
    """Words, figures and signs: not labels or cited numbers, which later commits may change freely."""
    skipped: set[int] = set()
    if rule != "protected":
        skipped.update(at for reference in find_references(words) for at in reference.span)
    if rule not in ("protected", "unexplained"):  # what is noticed but not read depends on the other version
        skipped.update(at for at, word in enumerate(words) if word.kind is Kind.OTHER)
    own = (word for at, word in enumerate(words) if not word.label and at not in skipped)
    return [word for word in own if word.key not in ".,;:'\""]


def substance(words: Sequence[Token], rule: str) -> str:
    return " ".join(word.key.replace("-", "") or word.key for word in substance_of(words, rule))


def result_hash(sections: Sequence[Section], rule: str) -> str:
    return hash_of("".join(substance(section.words, rule) or section.own_title for section in sections))


def letters_of(sentence: Sequence[Token]) -> str:
    """Letters and digits only, so that a better reader does not void the approvals on open branches."""
    return squash(spell(word for word in sentence if not word.label and word.kind is not Kind.OTHER))


def sentence_hash(letters: str) -> str:
    return hash_of(letters)[:_SENTENCE_HASH]
