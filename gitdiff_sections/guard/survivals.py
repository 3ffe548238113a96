"""Removed sections whose wording is still there in another form."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from rapidfuzz import fuzz

from gitdiff_sections.guard.losses import (
    NEXT_TO_NOTHING,
    Wording,
    inserted_positions,
    is_mostly_in,
    sentences_in,
    wording_of,
)
from gitdiff_sections.model import Comparison, Section, Status, Token, walk
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.text.sentences import sentence_spans, sentences
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, word_list
from gitdiff_sections.text.words import squash, stems_of, terms_of

_SAME_TITLE = 85  # rapidfuzz ratio of a line and the heading that it became


class Survivals:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    def is_duplicate(self, removed: Section) -> bool:
        """Whether a namesake that opens alike stays under the same headings, and none of its sentences is gone."""
        title = wording_of(removed.title_words)
        has_twin = title in self._kept_titles and self._old_signatures[removed.index] in self._kept_signatures
        own = map(wording_of, sentences(removed.words))
        return has_twin and all(wording in self._kept_sentences or wording in self._new_sentences for wording in own)

    def home_of(self, removed: Section) -> Section | None:
        """The section whose sentences were widened to say its own too, as "A pays" is to "A or B pays"."""
        own = list(filter(None, map(terms_of, sentences(removed.words))))
        for home, terms, before, after in self._edited if own else ():
            is_held = terms.issuperset(own[0]) and all(
                any(_is_union(wide, narrow, before) for wide in after) for narrow in own
            )
            if is_held and not all(narrow in before for narrow in own):
                return home
        return None

    def still_stands(self, sentence: Iterable[Token]) -> bool:
        return wording_of(sentence) in self._new_sentences

    def pasted_positions(self) -> set[int]:
        """A passage that was pasted twice may begin in the text above the first heading that it doubles."""
        found: set[int] = set()
        for change in self._comparison.changes:
            if self._comparison.old and not change.new and change.section.index and self.is_duplicate(change.section):
                above = self._comparison.old.sections[change.section.index - 1]
                for start, end in reversed(list(sentence_spans(above.words))):
                    if not self.still_stands(above.words[start:end]):
                        break
                    found.update(above.span[start:end])
        return found

    def is_contents(self, removed: Section) -> bool:
        """Whether it is called a table of contents, and only lists or links the headings."""
        assert self._comparison.old
        if squash(removed.own_title) not in map(squash, word_list("contents_titles")):
            return False
        named = {term for section in self._comparison.old.sections for term in terms_of(split_words(section.heading))}
        entries = (removed.tokens_in(node.span) for node in walk(removed.parts) if not node.children)
        return all(any(word.text.startswith("<#") for word in own) or named >= set(terms_of(own)) for own in entries)

    def became_a_heading(self, removed: Section) -> bool:
        """As "###Title" does when it gets its space."""
        line = " ".join(terms_of((*removed.title_words, *removed.words)))
        added = (change.section for change in self._comparison.changes if change.status is Status.ADDED)
        return any(fuzz.ratio(line, " ".join(terms_of(section.title_words))) >= _SAME_TITLE for section in added)

    def became_text(self, removed: Section) -> bool:
        """Whether a new sentence or item has most of its title, without what that says in brackets."""
        title = stems_of(split_words(re.sub(r"\(.*?\)", "", removed.own_title)))
        return any(len(title & own) > len(title) / 2 for own in self._inserted_sentences)

    @cached_property
    def _inserted_sentences(self) -> list[set[str]]:
        inserted = {at for change in self._comparison.changes for at in inserted_positions(change)}
        return [
            stems_of(section.tokens_in(span))
            for change in self._comparison.changes
            for section in change.new
            for span in sentences_in(section)
            if not change.old or is_mostly_in(span, inserted)
        ]

    @cached_property
    def _edited(self) -> list[tuple[Section, set[str], list[list[str]], list[list[str]]]]:
        """Each section that was edited: its terms, and those of each sentence before and after."""
        found = []
        for change in self._comparison.changes:
            if change.old and change.new and change.edits:
                before, after = (
                    [terms_of(own) for section in side for own in sentences(section.words)]
                    for side in (change.old, change.new)
                )
                found.append((change.new[0], set().union(*after), before, after))
        return found

    @cached_property
    def _new_sentences(self) -> set[Wording]:
        return _sentences_in(self._comparison.new.sections if self._comparison.new else ())

    @cached_property
    def _kept_sentences(self) -> set[Wording]:
        """What becomes of these is judged where they stood."""
        return _sentences_in(self._kept)

    @cached_property
    def _kept(self) -> list[Section]:
        return [section for change in self._comparison.changes if change.new for section in change.old]

    @cached_property
    def _kept_titles(self) -> set[Wording]:
        return {wording_of(section.title_words) for section in self._kept}

    @cached_property
    def _old_signatures(self) -> list[tuple[Wording, ...]]:
        return _signatures(self._comparison.old.sections if self._comparison.old else ())

    @cached_property
    def _kept_signatures(self) -> set[tuple[Wording, ...]]:
        return {self._old_signatures[section.index] for section in self._kept}


def _is_union(wide: list[str], narrow: list[str], others: Iterable[list[str]]) -> bool:
    """Whether it is that sentence and one of the others in one, with nothing new but an "and" or an "or"."""

    def holds(part: list[str]) -> bool:
        rest = iter(wide)
        return 0 <= len(wide) - len(part) <= NEXT_TO_NOTHING and all(word in rest for word in part)

    return holds(narrow) and any(holds(own) and {*wide} <= {*narrow, *own, *CONJUNCTIONS} for own in others)


def _sentences_in(sections: Iterable[Section]) -> set[Wording]:
    return {wording_of(sentence) for section in sections for sentence in sentences(section.words)}


def _signatures(sections: Sequence[Section]) -> list[tuple[Wording, ...]]:
    """Each section's title and first sentence, after those of the sections above it."""
    found: list[tuple[Wording, ...]] = []
    for section, parent in zip(sections, parents(sections), strict=True):
        own = wording_of(section.title_words), wording_of(next(iter(sentences(section.words)), ()))
        found.append(own if parent is None else found[parent] + own)
    return found
