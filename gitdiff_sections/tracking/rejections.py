"""Tell the edits that only undo a tracked change of the old version."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gitdiff_sections.model import Token, Tracked
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.tracking.answers import MarkedWord
from gitdiff_sections.tracking.original import is_typed, paragraph_of


class Undone:
    """In one version, the words that a rejection took out or put back."""

    def __init__(self, passages: Iterable[tuple[Tracked, Sequence[MarkedWord]]]) -> None:
        self._words: dict[ParagraphId | None, list[tuple[Tracked, MarkedWord]]] = defaultdict(list)
        for by, words in passages:
            for word in words:
                self._words[word.paragraph].append((by, word))

    def author_of(self, token: Token) -> Tracked | None:
        """Of the change in which it stood. A number or a link's target goes with the words beside it."""
        start = token.origin.offset if token.origin else 0
        first, last = (start + 1, start + len(token.text) - 1) if is_typed(token) else (start, start)
        for by, word in self._words.get(paragraph_of(token), ()):
            if word.origin.offset <= last and first <= word.origin.offset + len(word.token.text):
                return by
        return None

    def has_word(self, token: Token) -> bool:
        """Or its like in the same paragraph, since a diff may take either of two."""
        words = (word.token.key.casefold() for _, word in self._words.get(paragraph_of(token), ()))
        return token.key.casefold() in words or self.author_of(token) is not None
