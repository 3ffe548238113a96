"""Follow removed sections into the other documents of the same change."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gitdiff_sections.model import Change, Comparison, Op, Status
from gitdiff_sections.model.hierarchy import subtree
from gitdiff_sections.text.trigrams import Trigram, trigrams, trigrams_of
from gitdiff_sections.text.words import terms_of

_FOUND = 0.7  # share of a section's trigrams that must be new in the other document
_MOST_MISSING = 45  # trigrams; a longer passage that was lost on the way must not pass as moved
_WHOLE = 0.95  # a document that gained this share of all the old text is a copy
_COPY = 0.5  # a document that also gained this share of what stayed is a copy


def follow_removed_sections(
    comparisons: Sequence[Comparison], guarded: Collection[str], guarded_afterwards: Collection[str]
) -> list[Comparison]:
    """Guarded text that went to an unguarded file, such as a changelog, is removed."""
    if len(comparisons) < 2 or not any(map(_has_removals, comparisons)):
        return list(comparisons)
    gains = {comparison.path: _gained(comparison) for comparison in comparisons if comparison.new}
    guarded_gains = {path: gained for path, gained in gains.items() if path in guarded_afterwards}
    return [_follow(own, guarded_gains if own.old_path in guarded else gains) for own in comparisons]


def _has_removals(comparison: Comparison) -> bool:
    return any(change.status is Status.REMOVED for change in comparison.changes)


def _gained(comparison: Comparison) -> set[Trigram]:
    gained: set[Trigram] = set()
    for change in comparison.changes:
        inserted = change.tokens_of(edit for edit in change.edits if edit.op is Op.INSERT)
        gained.update(trigrams(terms_of(inserted)))
    return gained


def _follow(comparison: Comparison, gains: dict[str, set[Trigram]]) -> Comparison:
    if not comparison.old or not _has_removals(comparison):
        return comparison
    sections = comparison.old.sections
    stayed = trigrams_of(section for change in comparison.changes if change.new for section in change.old)
    everything = trigrams_of(sections)

    def is_copy(gained: set[Trigram]) -> bool:
        has_all = comparison.new is not None and len(gained & everything) > _WHOLE * len(everything)
        return has_all or len(gained & stayed) > _COPY * len(stayed)

    homes = {path: gained for path, gained in gains.items() if path != comparison.path and not is_copy(gained)}

    def followed(change: Change) -> Change:
        if change.new:
            return change
        own = trigrams_of(change.old) or trigrams_of(subtree(sections, change.old[0].index))
        home = max(homes, key=lambda path: len(homes[path] & own), default=None)
        if not home or not own:
            return change
        may_be_missing = min((1 - _FOUND) * len(own), _MOST_MISSING)
        return replace(change, moved_to=home) if len(own - homes[home]) <= may_be_missing else change

    return replace(comparison, changes=tuple(map(followed, comparison.changes)))
