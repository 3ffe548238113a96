"""The tracked changes of one version, by where they stand."""

from collections import defaultdict

from gitdiff_sections.model import Document, Token, TrackedText
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.tracking.original import paragraph_of


def end_of(tracked: TrackedText) -> int:
    return tracked.origin.offset + len(tracked.text)


class Marks:
    def __init__(self, document: Document) -> None:
        markup = document.reading.extraction.markup
        self._by_paragraph: dict[ParagraphId | None, list[TrackedText]] = defaultdict(list)
        for tracked in markup.changes if markup else ():
            self._by_paragraph[tracked.origin.paragraph].append(tracked)

    def within(self, paragraph: ParagraphId | None) -> list[TrackedText]:
        return self._by_paragraph.get(paragraph, [])

    def insertions_within(self, paragraph: ParagraphId | None) -> list[TrackedText]:
        return [tracked for tracked in self.within(paragraph) if tracked.is_insertion]

    def insertion_holding(self, token: Token) -> TrackedText | None:
        start = token.origin.offset if token.origin else 0
        for insertion in self.insertions_within(paragraph_of(token)):
            if insertion.origin.offset < start + len(token.text) and start < end_of(insertion):
                return insertion
        return None

    def is_at_an_insertion(self, token: Token) -> bool:
        """Or beside one without text, which may be the code of its field."""
        offset = token.origin.offset if token.origin else 0
        insertions = self.insertions_within(paragraph_of(token))
        starts_of_text = {insertion.origin.offset for insertion in insertions if insertion.text}
        return any(
            insertion.origin.offset <= offset <= end_of(insertion) or insertion.origin.offset not in starts_of_text
            for insertion in insertions
        )

    def replaces_words(self, insertion: TrackedText) -> bool:
        """Whether its author deleted some right beside it, at the same time."""
        ends = insertion.origin.offset, end_of(insertion)
        beside = (own for own in self.within(insertion.origin.paragraph) if own.origin.offset in ends)
        return any(own.text and not own.is_insertion and own.by == insertion.by for own in beside)
