"""The same words in another column of their row, or at another depth of their list, say something else."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gitdiff_sections.model import Token
from gitdiff_sections.model.draft import Draft, Match, Stretch, coalesce


def mark_changed_slots(draft: Draft) -> None:
    old, new = draft.old.words, draft.new.words
    if any(word.slot for word in new):
        draft.stretches = coalesce(part for stretch in draft.stretches for part in _split(stretch, old, new))


def _split(stretch: Stretch, old: Sequence[Token], new: Sequence[Token]) -> Iterator[Stretch]:
    if stretch.match is not Match.SAME or len(stretch.old) != len(stretch.new):
        yield stretch
        return
    for differs, group in groupby(
        zip(stretch.old, stretch.new, strict=True), lambda pair: _differ(old[pair[0]], new[pair[1]])
    ):
        pairs = list(group)
        spans = (range(first, last + 1) for first, last in zip(pairs[0], pairs[-1], strict=True))
        yield Stretch(Match.DISPLACED if differs else Match.SAME, *spans)


def _differ(old: Token, new: Token) -> bool:
    """When a table gains or loses a column, its other cells shift and mean what they did."""
    return bool(old.slot and new.slot and old.slot.columns == new.slot.columns and old.slot.place != new.slot.place)
