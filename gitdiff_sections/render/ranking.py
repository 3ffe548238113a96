"""How serious each change is. Every view counts and orders changes by this."""

import re
from collections import Counter
from collections.abc import Sequence

from gitdiff_sections.model import (
    Change,
    Highlight,
    HighlightKind,
    Status,
    count_words,
)
from gitdiff_sections.text.vocabulary import CURRENCIES

# Most serious first.
CATEGORIES = ("removed", "added", "changed", "split", "merged", "moved", "retitled", "renumbered", "unchanged")
MARKS = {"removed": "-", "added": "+", "changed": "~", "split": "~", "merged": "~", "moved": ">", "retitled": "~"}

_GUTTED = 0.5  # share of its words; a section that lost more comes before those with highlights
_KINDS = list(HighlightKind)


def category(change: Change) -> str:
    """The one word for a change."""
    if change.status is not Status.UNCHANGED:
        return "changed" if change.status is Status.MODIFIED else change.status.value
    events = {"moved": change.moved, "retitled": change.retitled, "renumbered": change.renumbered}
    return next(filter(events.get, events), "unchanged")


def tally(changes: Sequence[Change]) -> list[tuple[str, int]]:
    counts = Counter(map(category, changes))
    return [(name, counts[name]) for name in CATEGORIES if counts[name]]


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
        return (2, *min(map(_rank, change.highlights))) if change.highlights else (4, -change.change)

    return sorted(changes, key=lambda change: (not change.is_untracked, rank(change)))


def shown(changes: Sequence[Change]) -> list[Change]:
    """The changes that get an entry of their own in the short views."""
    return [change for change in changes if change.notable and not change.only_replaced_terms]


def _rank(highlight: Highlight) -> tuple[bool, int, bool, bool, int]:
    """Money first, and the larger sum before the smaller. A period that only came or went says least."""
    is_alone, text = not (highlight.old and highlight.new), highlight.new or highlight.old
    is_money = not CURRENCIES.isdisjoint(re.findall(r"[^\W\d]+|\W", text.lower()))
    digits = re.sub(r"[.,]\d\d\b|\D", "", text)[:18] if is_money else ""
    is_least = is_alone and highlight.kind is HighlightKind.DURATION
    return is_least, _KINDS.index(highlight.kind), not is_money, is_alone, -int(digits or 0)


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
    return sorted(
        (change for change in changes if change.highlights), key=lambda change: min(map(_rank, change.highlights))
    )
