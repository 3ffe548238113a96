"""Insertions that the new version tracks, but that are of an earlier round. What is new in one is not its author's."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import chain, pairwise

from rapidfuzz.distance import LCSseq

from gitdiff_sections.model import Change, Document, Edit, Op, Section, Tracked, TrackedText
from gitdiff_sections.tracking.marks import Marks, end_of
from gitdiff_sections.tracking.original import is_typed, paragraph_at, paragraph_of, typed_positions


def altered_insertions(change: Change, old: Document, new: Document, earlier: Marks, marks: Marks) -> set[Tracked]:
    """The signatures of those that the old version tracks too, and that now hold letters which they did not have."""
    before = _inserted_letters(old, change.old, earlier)
    after = _inserted_letters(new, change.new, marks) if before else {}
    return {
        by
        for by, letters in after.items()
        if by.date and by in before and LCSseq.similarity(letters, before[by]) < len(letters)
    }


def _inserted_letters(document: Document, sections: Iterable[Section], marks: Marks) -> dict[Tracked, str]:
    letters: dict[Tracked, str] = defaultdict(str)
    for paragraph in dict.fromkeys(paragraph_of(document.tokens[at]) for at in typed_positions(document, sections)):
        for tracked in marks.insertions_within(paragraph):
            letters[tracked.by] += "".join(tracked.text.split())
    return letters


def insertions_in_old(edits: Sequence[Edit], new: Document, marks: Marks, kept: Container[int]) -> set[TrackedText]:
    """Those of which the old version already has words, with the pieces that adjoin them.

    `kept` are the old words that the new file had before its tracked changes.
    """
    pairs = chain.from_iterable(
        zip(edit.old_span, edit.new_span, strict=False) for edit in edits if edit.op is Op.EQUAL
    )
    had = (new.tokens[after] for before, after in pairs if before not in kept)
    found = set(filter(None, (marks.insertion_holding(token) for token in had if is_typed(token) and token.counts)))
    for paragraph in {paragraph_at(own.origin) for own in found}:
        insertions = marks.insertions_within(paragraph)
        for first, second in (*pairwise(insertions), *pairwise(reversed(insertions))):
            adjoins = end_of(first) == second.origin.offset or end_of(second) == first.origin.offset
            if first in found and adjoins and first.by == second.by:
                found.add(second)
    return found
