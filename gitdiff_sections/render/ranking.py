"""How serious each change is. Every view counts and orders changes by this."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gitdiff_sections.model import Change, Highlight, HighlightKind, Status, count_words
from gitdiff_sections.text.vocabulary import CURRENCIES
from gitdiff_sections.text.wording import counted

# Most serious first.
CATEGORIES = ("removed", "added", "changed", "split", "merged", "moved", "retitled", "renumbered", "unchanged")
MARKS = {"removed": "-", "added": "+", "changed": "~", "split": "~", "merged": "~", "moved": ">", "retitled": "~"}

_GUTTED = 0.5  # share of its words; a section that lost more comes before those with highlights
_KINDS = list(HighlightKind)
_WORD_OR_SIGN = re.compile(r"[^\W\d]+|\W")
_MOST_DIGITS = 18  # of a sum; Python refuses to read a very long number


class _Rank(NamedTuple):
    """Of a highlight. The fields count in this order, and the lowest rank comes first."""

    is_lone_period: bool  # a period that only came or went says least
    kind: int
    negated_gravity: int
    has_no_currency: bool
    is_one_sided: bool
    negated_sum: int


def category(change: Change) -> str:
    """The one word for a change."""
    if change.status is Status.MODIFIED:
        return "changed"
    if change.status is not Status.UNCHANGED:
        return change.status.value
    if change.moved:
        return "moved"
    if change.retitled:
        return "retitled"
    return "renumbered" if change.renumbered else "unchanged"


def tally(changes: Sequence[Change]) -> list[tuple[str, int]]:
    counts = Counter(map(category, changes))
    return [(name, counts[name]) for name in CATEGORIES if counts[name]]


def tally_phrases(changes: Sequence[Change]) -> list[str]:
    """“1 removed”, “12 unchanged”."""
    return [f"{count:,} {name}" for name, count in tally(changes)]


def by_seriousness(changes: Sequence[Change]) -> list[Change]:
    """What was not tracked, removals, what lost most, what has highlights, additions, other edits and moves."""

    def rank(change: Change) -> tuple[float, ...]:
        if change.status is Status.REMOVED:
            return 0, -count_words(change.section.words)
        if change.status is Status.ADDED:
            return 3, -count_words(change.section.words)
        if change.status is Status.UNCHANGED:
            return (5,)
        if change.lost >= _GUTTED:
            return 1, -change.change
        return (2, *_top_rank(change)) if change.highlights else (4, -change.change)

    return sorted(changes, key=lambda change: (not change.is_untracked, rank(change)))


def shown(changes: Sequence[Change], fold: bool = True) -> list[Change]:
    """The changes that get an entry of their own. Folding leaves out those in which only a term was replaced."""
    return [change for change in changes if change.notable and not (fold and change.only_replaced_terms)]


def _rank(highlight: Highlight) -> _Rank:
    is_one_sided, text = not (highlight.old and highlight.new), highlight.new or highlight.old
    is_money = highlight.kind is HighlightKind.AMOUNT and not CURRENCIES.isdisjoint(_WORD_OR_SIGN.findall(text.lower()))
    digits = re.sub(r"[.,]\d\d\b|\D", "", text)[:_MOST_DIGITS] if is_money else ""  # without cents
    is_lone_period = is_one_sided and highlight.kind is HighlightKind.DURATION
    kind = _KINDS.index(highlight.kind)
    return _Rank(is_lone_period, kind, -highlight.gravity, not is_money, is_one_sided, -int(digits or 0))


def _top_rank(change: Change) -> _Rank:
    return min(map(_rank, change.highlights))


def highlights(change: Change, most: int = 3) -> list[str]:
    """“30 days → 10 days”, “+not”, “−$500”: the weightiest first, and a count of the rest."""
    listed = with_counts(Counter(map(_highlight_text, sorted(change.highlights, key=_rank))))
    return listed if len(listed) <= most + 1 else [*listed[:most], f"{len(listed) - most} more"]


def _highlight_text(highlight: Highlight) -> str:
    if highlight.old and highlight.new:
        return f"{highlight.old} → {highlight.new}"
    return f"+{highlight.new}" if highlight.new else f"−{highlight.old}"


def with_counts(texts: Counter[str]) -> list[str]:
    return [text if count == 1 else f"{text} ({count}×)" for text, count in texts.items()]


def what_matters(changes: Sequence[Change]) -> list[Change]:
    """The changes that have highlights, the weightiest first."""
    return sorted((change for change in changes if change.highlights), key=_top_rank)


def the_rest(changes: Sequence[Change], named: Sequence[Change]) -> str:
    """What ends a summary that names only some changes, so that it does not look complete."""
    others = len(shown(changes, fold=False)) - len(named)
    if others <= 0:
        return ""
    highlighted = len(what_matters(changes)) - len(named)
    count = f"and {counted(others, 'more changed section')}"
    return f"{count}, {highlighted:,} with highlights" if highlighted else f"{count} to read below"
