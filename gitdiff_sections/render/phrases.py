"""Edits as lines of marked text, before any view gives those a look."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from gitdiff_sections.model import Cause, Edit, Op, Section, count_words
from gitdiff_sections.model.redline import Line, Phrase, remark
from gitdiff_sections.text.wording import legible, shown_words

_WORTH_FOLDING = 1.5  # times the length to fold to; hiding less would save nothing
_THING = re.compile(r"\s*(?:<([^<>]+)>|\[(\w+): picture\])(\s*)")


def text_of(edit: Edit) -> str:
    """With its cell or item, if only that changed and no column's heading says so."""
    text = legible(edit.text, edit.kind)
    return f"{text} ({edit.slot})" if edit.slot and not edit.column else text


def phrases_of(edits: Iterable[Edit]) -> Line:
    """Numbers that only followed a renumbering read as they now stand."""
    return joined_phrases(
        Phrase(Op.EQUAL if edit.cause else edit.op, text_of(edit))
        for edit in edits
        if not (edit.cause is Cause.RENUMBERED and edit.op is Op.DELETE)
    )


def joined_phrases(phrases: Iterable[Phrase]) -> Line:
    joined = [
        Phrase(op, "".join(phrase.text for phrase in group)) for op, group in groupby(phrases, lambda phrase: phrase.op)
    ]
    for at, (old, new) in enumerate(pairwise(joined), 1):
        if old.op is Op.DELETE and new.op is Op.INSERT and old.text[0] == new.text[0] in " \t":
            joined[at] = Phrase(Op.INSERT, new.text[1:])
    return joined


def spaced(line: Iterable[Phrase]) -> Iterator[Phrase]:
    """What is deleted stands apart from what takes its place: "6.3 6.4", and not "6.36.4"."""
    for before, phrase in pairwise([remark(" "), *line]):
        is_replaced = {before.op, phrase.op} == {Op.DELETE, Op.INSERT}
        if is_replaced and before.text[-1:].strip() and phrase.text[:1].strip():
            yield remark(" ")
        yield phrase


def with_replacements_told(phrases: Line, page: int | None = None) -> Line:
    """One picture or unread thing in place of another reads the same on both sides, so it is said in words."""
    told: Line = []
    for phrase in phrases:
        is_replacement = bool(told) and (told[-1].op, phrase.op) == (Op.DELETE, Op.INSERT)
        if is_replacement and told[-1].text.strip() == phrase.text.strip() and (thing := _THING.fullmatch(phrase.text)):
            event = "a picture was replaced" if thing[1] == "picture" else f"{thing[1] or thing[2]} changed"
            struck = told.pop().text
            gap = struck.removesuffix(struck.lstrip())
            phrase = remark(f"{gap}({event}{f', p. {page}' if page else ''}){thing[3]}")
        told.append(phrase)
    return told


def split_lines(phrases: Iterable[Phrase]) -> Iterator[Line]:
    """A line for each block, with no space at its ends and a bar between cells."""
    line: Line = []
    for phrase in [*phrases, Phrase(Op.EQUAL, "\n")]:
        for at, piece in enumerate(phrase.text.split("\n")):
            if at and line:
                line[-1] = Phrase(line[-1].op, line[-1].text.rstrip(" │"))
                yield [part for part in line if part.text]
                line = []
            if not line:
                piece = piece.lstrip()
            if piece:
                line.append(Phrase(phrase.op, piece.replace("\t", " │ ")))


def folded(section: Section, length: int | None) -> tuple[str, int]:
    """The opening of a long section, and the count of words that it hides."""
    text = shown_words(section.words)
    if length is None or len(text) < _WORTH_FOLDING * length:
        return text, 0
    shown = len(section.words)
    for at, word in enumerate(section.words):
        length -= len(word.gap) + len(word.text)
        if length < 0 and (word.gap or not word.text.isascii()):
            shown = at
            break
    hidden = count_words(section.words[shown:])
    return (f"{shown_words(section.words[:shown])} …", hidden) if hidden else (text, 0)


def marked_text(phrases: Iterable[Phrase]) -> str:
    """For where there is no colour."""
    marks: dict[Op | None, str] = {Op.DELETE: "[-{}-]", Op.INSERT: "{{+{}+}}"}
    return "".join(marks.get(phrase.op, "{}").format(phrase.text) for phrase in phrases)
