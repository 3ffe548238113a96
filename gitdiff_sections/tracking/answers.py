"""Find what became of each change that the old version tracks.

Both files are aligned with all their words, the deleted ones too. A change is then judged by what the new file has
between the same neighbours.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gitdiff_sections.match.words import diff_words
from gitdiff_sections.model import AsideKind, Document, Kind, MarkedText, Markup, Origin, Token, Tracked, spell
from gitdiff_sections.model.answers import Answer, Outcome
from gitdiff_sections.model.draft import Tie
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.words import fold_shapes
from gitdiff_sections.tracking.original import is_typed, plain, signatures_in, story_of


class MarkedWord(NamedTuple):
    token: Token
    origin: Origin
    inserted: Tracked | None = None
    deleted: Tracked | None = None

    @property
    def by(self) -> Tracked | None:
        return self.deleted or self.inserted

    @property
    def paragraph(self) -> ParagraphId:
        return self.origin.paragraph


class Rejection(NamedTuple):
    """It leaves no mark, and yet it is no edit that somebody forgot to track."""

    by: Tracked  # who made the change that was rejected
    withdrawn: list[MarkedWord]  # of the old version
    restored: list[MarkedWord]  # of the new one


def answers_of(old: Document, new: Document, markup: Markup) -> tuple[list[Answer], list[Rejection]]:
    """`markup` is the old version's."""
    later = new.reading.extraction.markup
    before, after = (
        _by_story(_marked_words(markup.texts)),
        _by_story(_marked_words(later.texts) if later else _words(new)),
    )
    earlier, places = signatures_in(markup), _Places(old)
    answers, rejections = [], list[Rejection]()
    for story, words in before.items():
        proposals = [span for span in _proposals(words) if words[span.start].paragraph not in places.contents]
        if not proposals:
            continue
        alignment = _Alignment(words, after[story])
        for span in proposals:
            by, (ours, theirs) = words[span.start].by, alignment.around(span)
            assert by
            former, proposed = _text(_former(ours)), _text(_in_force(ours))
            outcome = _outcome(by, ours, theirs)
            section = places.section_at(words[span.start].origin)
            answers.append(Answer(outcome, by, former, proposed, _text(_in_force(theirs)), section))
            rejections += _rejection(by, ours, theirs, earlier)
    return answers, rejections


def _marked_words(texts: Iterable[MarkedText]) -> Iterator[MarkedWord]:
    last, gap = None, ""
    for (paragraph, inserted, deleted), group in groupby(
        texts, lambda own: (own.origin.paragraph, own.inserted, own.deleted)
    ):
        own = list(group)
        text, gap = fold_shapes("".join(piece.text for piece in own)), gap if paragraph == last else "\n"
        for at, token in enumerate(split_words(text)):
            token = token if at else token._replace(gap=gap or " " * text[0].isspace())
            yield MarkedWord(token, own[0].origin.after(0 if deleted else token.start), inserted, deleted)
        last, gap = paragraph, " " * text[-1:].isspace() if text.strip() else gap or " " * bool(text)


def _words(document: Document) -> Iterator[MarkedWord]:
    """Of a version that tracks nothing. Its notes and its headers are put in parts of their own, as in a Word file."""
    for token in filter(is_typed, document.reading.tokens):
        origin = token.origin or Origin(0)
        is_unplaced = token.kind is Kind.FOOTNOTE and story_of(origin.part) != "notes"
        yield MarkedWord(token, origin._replace(part="notes") if is_unplaced else origin)
    for item in document.set_aside:
        if item.kind in (AsideKind.HEADER, AsideKind.FOOTER):
            yield from (MarkedWord(token, Origin(0, part=item.kind)) for token in split_words(item.text))


def _by_story(words: Iterable[MarkedWord]) -> dict[str, list[MarkedWord]]:
    stories = defaultdict(list)
    for word in words:
        stories[story_of(word.origin.part)].append(word)
    return stories


def _proposals(words: Sequence[MarkedWord]) -> Iterator[range]:
    """What one author deleted and inserted at one place of a paragraph."""
    start = 0
    for (_, author), group in groupby(words, lambda word: (word.paragraph, word.by and word.by.author)):
        stop = start + len(list(group))
        if author is not None:
            yield range(start, stop)
        start = stop


class _Alignment:
    def __init__(self, old: Sequence[MarkedWord], new: Sequence[MarkedWord]) -> None:
        self._old, self._new = old, new
        self._partners: dict[int, int] = {}
        for tie, ours, theirs in diff_words(*([plain(word.token) for word in side] for side in (old, new))):
            if tie is Tie.SAME and len(ours) == len(theirs):
                self._partners.update(zip(ours, theirs, strict=True))
        self._paired = list(self._partners)
        self._paragraphs: dict[ParagraphId, set[ParagraphId]] = defaultdict(
            set
        )  # the new ones that have its plain words
        for at, partner in self._partners.items():
            if not old[at].by:
                self._paragraphs[old[at].paragraph].add(new[partner].paragraph)

    def around(self, span: range) -> tuple[list[MarkedWord], list[MarkedWord]]:
        """What each version has between the nearest words on either side of a change that both have."""
        first, last = bisect_right(self._paired, span.start - 1), bisect_right(self._paired, span.stop - 1)
        before = self._paired[first - 1] if first else -1
        after = self._paired[last] if last < len(self._paired) else len(self._old)
        ours = [self._old[at] for at in range(before + 1, after) if at in span or not self._old[at].by]
        theirs = list(self._new[self._partners.get(before, -1) + 1 : self._partners.get(after, len(self._new))])
        paragraph = self._old[span.start].paragraph
        partners = {self._new[self._partners[at]].paragraph for at in self._paired[first:last]}
        if paragraph in self._paragraphs or last - first > len(span) / 2:  # it stands, and its neighbours do not count
            partners |= self._paragraphs.get(paragraph, set())
            ours = [word for word in ours if word.paragraph == paragraph]
            theirs = [word for word in theirs if word.paragraph in partners]
        return ours, theirs


def _in_force(words: Iterable[MarkedWord]) -> list[MarkedWord]:
    return list(_without(words, lambda word: bool(word.deleted)))


def _former(words: Iterable[MarkedWord]) -> list[MarkedWord]:
    return list(_without(words, lambda word: bool(word.inserted and not word.deleted)))


def _without(words: Iterable[MarkedWord], is_gone: Callable[[MarkedWord], bool]) -> Iterator[MarkedWord]:
    """The space before a word that goes is left to the next."""
    gap = None
    for word in words:
        if not is_gone(word):
            yield word._replace(token=word.token._replace(gap=gap)) if gap else word
            gap = None
        elif gap is None:
            gap = word.token.gap


def _text(words: Iterable[MarkedWord]) -> str:
    return " ".join(spell(word.token for word in words).split())


def _letters(words: Iterable[MarkedWord]) -> str:
    return "".join(word.token.key for word in words)


def _outcome(by: Tracked, ours: list[MarkedWord], theirs: list[MarkedWord]) -> Outcome:
    """A style may show capitals that the text does not have, so they count only where nothing else decides."""
    former, proposed = _letters(_former(ours)), _letters(_in_force(ours))
    present = _letters(_in_force(theirs))
    if former.casefold() != proposed.casefold():
        former, proposed, present = former.casefold(), proposed.casefold(), present.casefold()
    if present == proposed:
        return Outcome.PENDING if any(own.by and own.by.author == by.author for own in theirs) else Outcome.ACCEPTED
    return Outcome.REJECTED if present == former else Outcome.COUNTERED


def _rejection(
    by: Tracked, ours: list[MarkedWord], theirs: list[MarkedWord], earlier: set[Tracked]
) -> Iterator[Rejection]:
    """What stood before this round's tracked changes must be ours, with its insertion or its deletion undone whole."""
    base = [
        own
        for own in theirs
        if own.deleted not in earlier and (own.deleted or not own.inserted or own.inserted in earlier)
    ]
    for keeps_deleted, keeps_inserted in ((False, True), (True, False), (False, False), (True, True)):
        left = [own for own in ours if (keeps_deleted if own.deleted else keeps_inserted or not own.inserted)]
        if _letters(left).casefold() == _letters(base).casefold():
            withdrawn = [] if keeps_inserted else [own for own in _in_force(ours) if own.inserted]
            if withdrawn or keeps_deleted:
                yield Rejection(by, withdrawn, base if keeps_deleted else [])
            return


class _Places:
    """The sections of a version, by where their words stand in its file."""

    def __init__(self, document: Document) -> None:
        contents = (item.origin for item in document.set_aside if item.kind is AsideKind.CONTENTS)
        self.contents = {origin.paragraph for origin in contents if origin}
        self._sections = {
            origin.paragraph: section.index
            for section in reversed(document.sections)
            for at in section.extent
            if (origin := document.tokens[at].origin)
        }
        self._paragraphs = sorted(self._sections)

    def section_at(self, origin: Origin) -> int | None:
        """A paragraph that is deleted whole stood in the section of the one before it."""
        at = bisect_right(self._paragraphs, origin.paragraph)
        near = (own for own in self._paragraphs[max(0, at - 1) : at + 1] if own.part == origin.part)
        return next((self._sections[own] for own in near), None)
