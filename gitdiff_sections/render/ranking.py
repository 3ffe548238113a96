"""How serious each change is. Every view counts and orders changes by this."""

from collections import Counter
from collections.abc import Sequence

from gitdiff_sections.model import (
    Change,
    Highlight,
    HighlightKind,
    Status,
    count_words,
)

# Most serious first.
CATEGORIES = ("removed", "added", "changed", "split", "merged", "moved", "retitled", "renumbered", "unchanged")
MARKS = {"removed": "-", "added": "+", "changed": "~", "split": "~", "merged": "~", "moved": ">", "retitled": "~"}

_GUTTED = 0.5  # share of its words; a section that lost more comes before those with highlights
_FIGURES = (HighlightKind.AMOUNT, HighlightKind.PERCENTAGE, HighlightKind.DURATION, HighlightKind.DATE)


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
    """Removals, what lost most, what has highlights, additions, other edits, and last what only moved."""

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

    return sorted(changes, key=rank)


def shown(changes: Sequence[Change]) -> list[Change]:
    """The changes that get an entry of their own in the short views."""
    return [change for change in changes if change.notable and not change.only_replaced_terms]


def _rank(highlight: Highlight) -> tuple[bool, int]:
    """A figure that only came or went says less than one that was replaced."""
    return highlight.kind in _FIGURES and not (highlight.old and highlight.new), list(HighlightKind).index(
        highlight.kind
    )


def highlights(change: Change, most: int = 3) -> list[str]:
    """“30 days → 10 days”, “+not”, “−$500”: the weightiest first, and a count of the rest."""
    texts = Counter(
        f"{h.old} → {h.new}" if h.old and h.new else f"+{h.new}" if h.new else f"−{h.old}"
        for h in sorted(change.highlights, key=_rank)
    )
    listed = [text + (f" ({count}×)" if count > 1 else "") for text, count in texts.items()]
    return listed if len(listed) <= most + 1 else [*listed[:most], f"{len(listed) - most} more"]


def what_matters(changes: Sequence[Change]) -> list[Change]:
    """The changes that have highlights, the weightiest first."""
    return sorted(
        (change for change in changes if change.highlights), key=lambda change: min(map(_rank, change.highlights))
    )
