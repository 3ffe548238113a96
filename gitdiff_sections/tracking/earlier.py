"""Insertions that the new version tracks, but that a clean old version has as plain text."""

from collections.abc import Container, Sequence
from itertools import chain, pairwise

from gitdiff_sections.model import Document, Edit, Op, TrackedText
from gitdiff_sections.tracking.marks import Marks, end_of
from gitdiff_sections.tracking.original import is_typed


def insertions_in_old(edits: Sequence[Edit], new: Document, marks: Marks, kept: Container[int]) -> set[TrackedText]:
    """Those of which the old version already has words, with the pieces that adjoin them.

    `kept` are the old words that the new file had before its tracked changes.
    """
    pairs = chain.from_iterable(
        zip(edit.old_span, edit.new_span, strict=False) for edit in edits if edit.op is Op.EQUAL
    )
    had = (new.tokens[after] for before, after in pairs if before not in kept)
    found = set(filter(None, (marks.insertion_holding(token) for token in had if is_typed(token) and token.counts)))
    for paragraph in {own.origin.paragraph for own in found}:
        insertions = marks.insertions_within(paragraph)
        for first, second in (*pairwise(insertions), *pairwise(reversed(insertions))):
            adjoins = end_of(first) == second.origin.offset or end_of(second) == first.origin.offset
            if first in found and adjoins and first.by == second.by:
                found.add(second)
    return found
