"""Sentences that the redline deletes, and that their clause now says in other words. They are no loss to warn of."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from gitdiff_sections.guard.losses import inserted_positions, sentences_in
from gitdiff_sections.model import Change, Comparison, Node, NodeKind, Section, Token, spell
from gitdiff_sections.text.rarity import rarities
from gitdiff_sections.text.sentences import sentences
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.vocabulary import phrase_pattern, word_list
from gitdiff_sections.text.words import stem_of, stems_of

# Shares of a sentence's stems, weighed by their rarity, that another has; and has newly, for an old twin is no excuse.
_SHARED, _GAINED = 1 / 3, 0.1
_FEWEST_SHARED = 4  # stems
_EXAMPLES = re.compile(rf"\((?:{phrase_pattern('definitions.illustrating')})[^()]*\)")
_NEGATIONS = set(map(stem_of, word_list("highlights.negations")))


class _Edited(NamedTuple):
    """The stems of a sentence of the new version."""

    own: set[str]
    gained: set[str]


class Restatements:
    def __init__(self, comparison: Comparison) -> None:
        self._old = comparison.old.sections if comparison.old else ()
        self._changes = {section.index: change for change in comparison.changes for section in change.old}
        self._edited = cache(lambda section: _edited_sentences(self._changes[section]))

    def restate(self, sentence: Sequence[Token], section: Section) -> bool:
        """For a sentence of that old section. A short one must be there whole, and a "not" must not come or go."""
        stems = _stems(sentence)
        return any(
            len(stems & own) >= min(len(stems), _FEWEST_SHARED)
            and _NEGATIONS.isdisjoint(stems) == _NEGATIONS.isdisjoint(own)
            and self._weight(stems & gained) >= _GAINED * self._weight(stems)
            and self._weight(stems & own) >= _SHARED * self._weight(stems)
            for own, gained in self._edited(section.index)
            if not stems.isdisjoint(gained)
        )

    def restate_all(self, node: Node, section: Section) -> bool:
        """Never a row, since rows are alike by design."""
        own = sentences(section.tokens_in(node.span))
        return node.kind is not NodeKind.ROW and all(self.restate(sentence, section) for sentence in own)

    def _weight(self, stems: Iterable[str]) -> float:
        return sum(self._rarities.get(stem, 0) for stem in stems)

    @cached_property
    def _rarities(self) -> dict[str, float]:
        return rarities([stems_of(sentence) for section in self._old for sentence in sentences(section.words)])


def _stems(sentence: Sequence[Token]) -> set[str]:
    """Without the examples that it gives in brackets."""
    return stems_of(
        split_words(_EXAMPLES.sub(" ", spell(word for word in sentence if word.is_wording and not word.label)))
    )


def _edited_sentences(change: Change) -> list[_Edited]:
    inserted = inserted_positions(change)
    return [
        _Edited(_stems(section.tokens_in(span)), stems_of(map(section.token, gained)))
        for section in change.new
        for span in sentences_in(section)
        if (gained := inserted.intersection(span))
    ]
