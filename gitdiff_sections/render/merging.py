"""What a merge joined, what it renumbered, and what it left to be settled."""

from collections.abc import Iterator

from gitdiff_sections.model.merging import Merged
from gitdiff_sections.text.wording import counted, some_of

_MOST_NAMED = 10


def merge_report(path: str, merged: Merged) -> Iterator[str]:
    if merged.conflicts:
        yield f"{path}: {counted(len(merged.conflicts), 'conflict')} to settle"
        yield from (f"  in {clause}, {reason}" for clause, reason in merged.conflicts[:_MOST_NAMED])
    elif merged.changed:
        first, *others = merged.changed
        theirs = " and ".join(map(str, others))
        yield f"{path}: joined our changes to {counted(first, 'clause')} with theirs to {theirs}"
    else:
        yield f"{path}: only one side changed it, or both alike"
    if merged.renumbered:
        yield f"  renumbered {some_of([f'{old} → {new}' for old, new in merged.renumbered], _MOST_NAMED)}"
