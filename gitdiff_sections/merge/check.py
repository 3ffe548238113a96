"""Read a merge back before it is written: each side's words are in it, and no others."""

import re
from collections import Counter
from collections.abc import Iterable

from gitdiff_sections.merge.plan import MergePlan
from gitdiff_sections.merge.units import Unit
from gitdiff_sections.model import Document
from gitdiff_sections.text.wording import some_of
from gitdiff_sections.text.words import fold_shapes

_WORD = re.compile(r"(?![ivxl]+\b)\b[^\W\d]{2,}\b")  # numbers and labels may be set anew


def unaccounted(plan: MergePlan, merged: Document) -> str:
    """What is wrong with it, if anything."""
    if merged.failure and not merged.is_empty:
        return f"the result could not be read back: {merged.failure}"
    documents = plan.sides[0].base.document, *(side.own.document for side in plan.sides), merged
    base, ours, theirs, result = (_words(own.text for own in side.tokens if own.is_wording) for side in documents)
    added, removed = _in_both(plan)
    wrong = [
        f"“{word}”"
        for word in sorted({*base, *ours, *theirs, *result})
        if not -added[word] <= result[word] - (ours[word] + theirs[word] - base[word]) <= removed[word]
    ]
    return f"the result would not hold what the two sides wrote: {some_of(wrong)}" if wrong else ""


def _words(texts: Iterable[str]) -> Counter[str]:
    return Counter(_WORD.findall(fold_shapes(" ".join(texts)).replace("_", " ").casefold()))


def _in_both(plan: MergePlan) -> tuple[Counter[str], Counter[str]]:
    """The words that both sides added, and that both removed. Those count once."""

    def words(unit: Unit | None) -> Counter[str]:
        return _words([unit.gap, *(word.text for word in unit.words)] if unit else [])

    added, removed = Counter[str](), Counter[str]()
    ours, theirs = plan.sides
    versions = [(None, own.entry.ours, own.entry.theirs) for own in plan.passages if not own.entry.base]
    for was, a, b in [
        *versions,
        *((own, ours.successors.get(own), theirs.successors.get(own)) for own in ours.base.units),
    ]:
        if not any(was and own and was.key == own.key and was.gap == own.gap for own in (a, b)):
            added += (words(a) - words(was)) & (words(b) - words(was))
            removed += (words(was) - words(a)) & (words(was) - words(b))
    return added, removed
