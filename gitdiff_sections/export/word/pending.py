"""Which of the old file's tracked changes are still open.

A change stays pending if the new file tracks it too. So does one that the new file undid, for ours to lie on top of it,
provided that its author is named anyway. The new file has accepted the rest.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import (
    NOTE_REFERENCES,
    Element,
    attribute,
    name_of,
    parent_name,
    properties,
    tags,
)
from gitdiff_sections.extract.docx.walk import CHARACTERS, REVISIONS, revisions_of
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.pairs import common
from gitdiff_sections.wordml.revisions import (
    ANY_REVISION,
    CHANGES_OF_FORM,
    author_of,
    is_deletion,
    is_struck,
    revisions_of_control,
)

_CONTEXT = 12  # characters beside a change that tell its place
_WORD = re.compile(r"\w+|\s+|.")
_OBJECTS = ("fldChar", "drawing", "pict", "object", *NOTE_REFERENCES)

_Signature = tuple[str, str]  # the kind of a revision, and its author


class _Stretch(NamedTuple):
    """Some text, or a sign for what is not text, with the revisions around it."""

    text: str
    revisions: tuple[Element, ...]


class _Change(NamedTuple):
    """What follows each other in a paragraph under one signature."""

    text: str
    revisions: frozenset[Element]
    span: range  # among the stretches of the file


class _Markup:
    """All the text of a file, whether it is tracked or not."""

    def __init__(self, package: EditablePackage, knows_authors: bool) -> None:
        self._knows_authors = knows_authors
        self.stretches = [own for part in package.revisable_parts() for own in _stretches(package.xml(part), ())]
        shown = ["" if is_struck(own.revisions) or _is_form(own) else own.text for own in self.stretches]
        self.text, self._starts = "".join(shown), list(accumulate(map(len, shown), initial=0))
        ends = [at + 1 for at, own in enumerate(self.stretches) if own.text == "¶"]
        self.paragraphs: dict[_Signature, list[range]] = {}  # those in which it stands
        for span in map(range, [0, *ends], [*ends, len(self.stretches)]):
            for signature in {self._signature(own) for at in span for own in self.stretches[at].revisions}:
                self.paragraphs.setdefault(signature, []).append(span)

    def _signature(self, revision: Element) -> _Signature:
        name = name_of(revision)
        kind = name if name in CHANGES_OF_FORM else "del" if is_deletion(revision) else "ins"
        return kind, author_of(revision) if self._knows_authors else ""

    def words(self, signature: _Signature) -> list[tuple[str, _Change | None]]:
        """Those of the paragraphs that have such a change, each with the change that it is a part of."""

        def signed(at: int) -> list[Element]:
            return [own for own in self.stretches[at].revisions if self._signature(own) == signature]

        words: list[tuple[str, _Change | None]] = []
        for paragraph in self.paragraphs.get(signature, ()):
            for is_signed, group in groupby(paragraph, lambda at: bool(signed(at))):
                places = list(group)
                text = "".join(self.stretches[at].text for at in places)
                revisions = frozenset(own for at in places for own in signed(at))
                change = _Change(text, revisions, range(places[0], places[-1] + 1)) if is_signed else None
                words += [(word, change) for word in _WORD.findall(text)]
        return words

    def is_undone(self, change: _Change, new_text: str) -> bool:
        """Whether the new text has what it deleted, or lacks what it inserted."""
        start, stop = self._starts[change.span.start], self._starts[change.span.stop]
        is_deleted = is_struck(change.revisions)
        text = change.text if is_deleted else self.text[start:stop]
        before, after = self.text[max(0, start - _CONTEXT) : start], self.text[stop : stop + _CONTEXT]
        is_accepted = self.text[max(0, start - _CONTEXT) : stop + _CONTEXT] in new_text
        return not is_accepted and (before + text in new_text or text + after in new_text) == is_deleted


def still_pending(old: EditablePackage, new: EditablePackage, may_name_all: bool) -> set[Element]:
    """Revisions of the old file."""
    theirs, ours = _revisions(old), _revisions(new)
    if not theirs:
        return set()
    # A program that takes the names off tracked changes takes their dates too.
    knows_authors = _is_dated(ours) or not _is_dated(theirs)
    before, after = _Markup(old, knows_authors), _Markup(new, knows_authors)
    pending: set[Element] = set()
    answered: list[_Change] = []
    for signature in before.paragraphs:
        words = before.words(signature)
        in_both = _in_both(words, after.words(signature))
        pending.update(*(change.revisions for change in in_both))
        if signature[0] not in CHANGES_OF_FORM:
            answered += {change for _, change in words if change} - in_both
    pending.update(_formatted_over(theirs, ours))
    named = set(map(author_of, theirs if may_name_all else pending))
    for change in answered:
        if named.issuperset(map(author_of, change.revisions)) and before.is_undone(change, after.text):
            pending |= change.revisions
    return pending.union(*map(_in_its_row, pending))


def _formatted_over(old: Sequence[Element], new: Sequence[Element]) -> Iterator[Element]:
    """Whoever formats the same text again takes over the change, which still holds the first settings."""
    texts = defaultdict(list)
    for former, revision, text in _formatted(new):
        texts[former].append((author_of(revision), text))
    for former, revision, text in _formatted(old):
        if any(author != author_of(revision) and (text in own or own in text) for author, own in texts[former]):
            yield revision


def _formatted(revisions: Sequence[Element]) -> Iterator[tuple[Hashable, Element, str]]:
    """Each change to a run or a paragraph, between the settings that it holds and the text."""
    for revision in revisions:
        if name_of(revision) in ("rPrChange", "pPrChange") and len(revision):
            owner = next(revision.iterancestors("{*}r" if name_of(revision) == "rPrChange" else "{*}p"), revision)
            if text := "".join(own.text or "" for own in owner.iter("{*}t")).strip():
                yield (name_of(revision), frozenset(properties(revision[0]).items())), revision, text


def authors_of_new_changes(old: EditablePackage, new: EditablePackage) -> set[str]:
    """Of those that only the new file tracks."""
    before, after = (
        {(author_of(own), attribute(own, "date")) for own in _revisions(side) if attribute(own, "author")}
        for side in (old, new)
    )
    return {author for author, date in after - before if date or not before}


def _revisions(package: EditablePackage) -> list[Element]:
    return [own for part in package.revisable_parts() for own in package.xml(part).iter(*ANY_REVISION)]


def _is_dated(revisions: Sequence[Element]) -> bool:
    return any(attribute(own, "date") for own in revisions)


def _in_both(old: Sequence[tuple[str, _Change | None]], new: Sequence[tuple[str, _Change | None]]) -> set[_Change]:
    """The old changes of which the new file tracks a word in the same place, or all the words in another."""
    keys = [[f"{bool(change)}{word}" for word, change in side] for side in (old, new)]
    pairs = [(old[a], new[b][1]) for a, b in common(*keys)]
    pairs = [
        pair for pair in pairs if (change := pair[0][1]) and (pair[0][0].strip(" ¶") or not change.text.strip(" ¶"))
    ]
    found = {change for (_, change), _ in pairs if change}
    elsewhere = Counter(own.text for own in {change for _, change in new} - {change for _, change in pairs} if own)
    for change in dict.fromkeys(change for _, change in old):
        if change and change not in found and elsewhere[change.text]:
            elsewhere[change.text] -= 1
            found.add(change)
    return found


def _in_its_row(revision: Element) -> Iterator[Element]:
    """A row or a cell is one change with all that its author did in it."""
    if parent_name(revision) in ("trPr", "tcPr") and name_of(revision) in REVISIONS:
        whole = next(revision.iterancestors("{*}tr", "{*}tc"))
        yield from (own for own in whole.iter(*ANY_REVISION) if author_of(own) == author_of(revision))


def _is_form(stretch: _Stretch) -> bool:
    return any(name_of(own) in CHANGES_OF_FORM for own in stretch.revisions)


def _stretches(parent: Element, around: tuple[Element, ...]) -> Iterator[_Stretch]:
    for element in parent:
        name = name_of(element)
        if name in ("t", "delText", "instrText", "delInstrText"):
            yield _Stretch(element.text or "", around)
        elif name.endswith(("Pr", "PrEx")) or name == "tblGrid":
            yield from (_Stretch("~", (own,)) for own in element.iter(*tags(*CHANGES_OF_FORM)))
        elif name in CHARACTERS or name in _OBJECTS:
            yield _Stretch(CHARACTERS.get(name, "*"), around)
            yield from _stretches(element, around)
        elif name == "p":
            yield from _stretches(element, around)
            yield _Stretch("¶", (*around, *revisions_of(element)))
        elif name in ("tr", "tc"):
            yield from _stretches(element, (*around, *revisions_of(element)))
        else:
            if name == "sdt":
                yield _Stretch("*", (*around, *revisions_of_control(element)))
            yield from _stretches(element, (*around, element) if name in REVISIONS else around)
