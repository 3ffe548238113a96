"""Text that is marked as the same, deleted or inserted, before any view gives that a look."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from gitdiff_sections.model import Cause, Edit, Op, Section, count_words, spell

_WORTH_FOLDING = 1.5  # times the length to fold to; hiding less would save nothing


class Role(StrEnum):
    SAME = "same"
    DELETED = "deleted"
    INSERTED = "inserted"
    NOTE = "note"  # our words, not the document's


class Phrase(NamedTuple):
    role: Role
    text: str


Line = list[Phrase]

ROLES = {Op.EQUAL: Role.SAME, Op.DELETE: Role.DELETED, Op.INSERT: Role.INSERTED}


def shown_text(edit: Edit) -> str:
    return f"{edit.text} ({edit.slot})" if edit.slot else edit.text


def phrases_of(edits: Iterable[Edit]) -> Line:
    """Numbers that only followed a renumbering read as they now stand."""
    return joined_phrases(
        Phrase(Role.SAME if edit.cause else ROLES[edit.op], shown_text(edit))
        for edit in edits
        if not (edit.cause is Cause.RENUMBERED and edit.op is Op.DELETE)
    )


def joined_phrases(phrases: Iterable[Phrase]) -> Line:
    joined = [
        Phrase(role, "".join(phrase.text for phrase in group))
        for role, group in groupby(phrases, lambda phrase: phrase.role)
    ]
    for at, (old, new) in enumerate(pairwise(joined), 1):
        if old.role is Role.DELETED and new.role is Role.INSERTED and old.text[0] == new.text[0] in " \t":
            joined[at] = Phrase(Role.INSERTED, new.text[1:])
    return joined


def split_lines(phrases: Iterable[Phrase]) -> Iterator[Line]:
    """A line for each block, with no space at its ends and a bar between cells."""
    line: Line = []
    for phrase in [*phrases, Phrase(Role.SAME, "\n")]:
        for at, piece in enumerate(phrase.text.split("\n")):
            if at and line:
                line[-1] = Phrase(line[-1].role, line[-1].text.rstrip(" │"))
                yield [part for part in line if part.text]
                line = []
            if not line:
                piece = piece.lstrip()
            if piece:
                line.append(Phrase(phrase.role, piece.replace("\t", " │ ")))


def folded(section: Section, length: int | None) -> tuple[str, int]:
    """The opening of a long section, and the count of words that it hides."""
    text = section.text
    if length is None or len(text) < _WORTH_FOLDING * length:
        return text, 0
    shown = len(section.words)
    for at, word in enumerate(section.words):
        length -= len(word.gap) + len(word.text)
        if length < 0 and (word.gap or not word.text.isascii()):
            shown = at
            break
    hidden = count_words(section.words[shown:])
    return (f"{spell(section.words[:shown])} …", hidden) if hidden else (text, 0)


def marked_text(phrases: Iterable[Phrase]) -> str:
    """For where there is no colour."""
    marks = {Role.DELETED: "[-{}-]", Role.INSERTED: "{{+{}+}}"}
    return "".join(marks.get(phrase.role, "{}").format(phrase.text) for phrase in phrases)
