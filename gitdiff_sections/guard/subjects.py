"""Which of a document's old sections an approval speaks of."""

from collections import Counter
from collections.abc import Collection
from functools import cache

from gitdiff_sections.guard.fingerprints import letters_of, sentence_hash
from gitdiff_sections.guard.records import Approval, Fingerprint
from gitdiff_sections.model import Comparison, Section
from gitdiff_sections.text.sentences import sentences
from gitdiff_sections.text.words import squash


def fingerprint_of(section: Section) -> Fingerprint:
    texts = filter(None, map(letters_of, sentences(section.words)))
    return Fingerprint(section.heading, section.own_title, tuple(map(sentence_hash, texts)), section.path)


class Subjects:
    def __init__(self, comparison: Comparison) -> None:
        self._sections = sections = comparison.old.sections if comparison.old else ()
        self._titles = Counter(squash(section.own_title) for section in sections)
        self._headings = Counter(squash(section.heading) for section in sections)
        self._fingerprint = cache(lambda index: fingerprint_of(sections[index]))
        self.of = cache(self._of)

    def _of(self, approval: Approval) -> set[int]:
        """Of a record from the first release, only the heading is known."""
        everything = range(len(self._sections))
        if fingerprints := approval.before or approval.removed:
            return {index for approved in fingerprints for index in self.best_fits(approved, everything)}
        named = {section.index for section in self._sections if section.heading == approval.heading}
        return named if len(named) == 1 else set()

    def best_fits(self, approved: Fingerprint, among: Collection[int]) -> list[int]:
        fits = {index: self._fit(approved, self._fingerprint(index)) for index in among}
        best = max(fits.values(), default=())
        return [index for index, fit in fits.items() if any(fit) and fit == best]

    def _fit(self, approved: Fingerprint, section: Fingerprint) -> tuple[bool, ...]:
        """What the two have in common, the weightiest first. It may have been edited or renumbered in between."""
        shared = len(set(approved.sentences) & set(section.sentences))
        same_text = shared > 0 and shared >= len(set(section.sentences)) / 2
        heading, title = squash(section.heading), squash(section.title)
        same_title = bool(section.title) and squash(approved.title) == title and self._titles[title] == 1
        # The number of a clause without a title soon belongs to another, and A.2 and B.2 may have one heading.
        is_telling = bool(section.title) or not section.sentences or self._titles[""] == 1
        is_elsewhere = self._headings[heading] > 1 and approved.clause not in ("", section.clause)
        same_heading = squash(approved.heading) == heading and is_telling and not is_elsewhere
        return same_text, same_title, same_heading
