"""Tell a reference that a renumbering made right from one that it made wrong.

Both have kept their number and got another target. Only what their sentence speaks of shows which one was meant.
"""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from math import inf
from typing import NamedTuple

from gitdiff_sections.analysis.targets import Target, Targets
from gitdiff_sections.model import Section, Token
from gitdiff_sections.text.parties import ROLES
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import stem_of, terms_of

_OWN = word_list("references.own")
_IDLE = word_list("stop_words") | word_list("references.words") | word_list("headings.clause") | _OWN | ROLES
_COMMON = 0.3  # share of the sections; a word that more have points at none
_FEW = 3  # sections
_TITLE = 4  # words of a clause's text that weigh as much as one of its title
_CLEAR = 0.5  # words by which the present target must fit better
_PLAIN = 3  # likewise; no reference tells more than this of the others


class Shift(NamedTuple):
    """Of a reference's target."""

    was: Target
    now: Target


class Citing(NamedTuple):
    """The section in which a reference stands, in each version, and its sentence."""

    was: Section
    now: Section
    lead: Sequence[Token]  # up to the reference
    rest: Sequence[Token]


class _Wording(NamedTuple):
    title: set[str]
    text: set[str]


class Repairs:
    def __init__(self, old: Targets, new: Targets) -> None:
        self._old, self._new = old, new

    def lead(self, shifts: Sequence[Shift], citing: Citing) -> float:
        """By how much the present targets fit better than the former, for those of one list: "Sections 4 and 5"."""
        is_inside = any(not now.item and citing.now in self._new.family(now.section) for _, now in shifts)
        says_this = not _OWN.isdisjoint(terms_of(citing.lead[-1:]))
        if says_this:  # "this Section 4" means the clause that it stands in, and other references seldom do
            return inf if is_inside else -inf
        if is_inside:
            return -_PLAIN
        if not any(section.words for was, _ in shifts for section in self._old.family(was.section)):
            return inf  # nobody cites an empty clause on purpose
        before = _wording([was for was, _ in shifts], self._old, citing.was)
        after = _wording([now for _, now in shifts], self._new, citing.now)
        subject = _stems([*citing.now.title_words, *citing.lead, *citing.rest]) - self._common
        return _fit(subject, after, before) - _fit(subject, before, after)

    @cached_property
    def _common(self) -> set[str]:
        sections = self._new.sections
        counts = Counter(stem for section in sections for stem in _stems(section.words))
        return {stem for stem, count in counts.items() if count > max(_FEW, _COMMON * len(sections))}


def are_repaired(leads: Sequence[float]) -> list[bool]:
    """A renumbering seldom repairs some references and breaks others, so each is judged with what the others show."""

    def capped(lead: float, most: float = _PLAIN) -> float:
        return max(-most, min(most, lead))

    total = sum(map(capped, leads))
    return [lead + capped(total - capped(lead), 2 * _PLAIN) >= _CLEAR for lead in leads]


def _wording(cited: Sequence[Target], targets: Targets, citing: Section) -> _Wording:
    """Without the citing section, which always fits."""
    wording = _Wording(set(), set())
    for section, _, item, _ in cited:
        if item:
            wording.text.update(_stems(section.tokens_in(item.span)))
            continue
        wording.title.update(_stems(section.title_words))
        for member in targets.family(section):
            if member is not citing:
                wording.text.update(_stems((*member.title_words, *member.words)))
    return wording


def _fit(subject: Set[str], own: _Wording, other: _Wording) -> float:
    """By the words that only it shares with the subject. A longer text has more of them by chance."""
    chance: float = max(1, len(own.text) / max(1, len(other.text))) ** 0.5
    return _TITLE * len(subject & own.title - other.title) + len(subject & own.text - other.text) / chance


def _stems(words: Iterable[Token]) -> set[str]:
    return {stem_of(term.removesuffix("s")) for term in terms_of(words) if term not in _IDLE and term[0].isalpha()}
