"""Pairings to changes: what happened to the words of each section."""

from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.diff.edits import edits_of, phrase_edits
from gitdiff_sections.diff.moves import mark_moves
from gitdiff_sections.diff.slots import mark_changed_slots
from gitdiff_sections.diff.tidy import tidy
from gitdiff_sections.diff.word_diff import diff_words
from gitdiff_sections.model import Cause, Change, Edit, Finding, Op, Pairing, Status, count_words
from gitdiff_sections.model.draft import Draft, Match, Side


def draft_of(pairing: Pairing) -> Draft:
    old, new = Side(pairing.old), Side(pairing.new)
    return Draft(old, new, diff_words(old.words, new.words))


def finish(drafts: Sequence[Draft]) -> None:
    for draft in drafts:
        tidy(draft)
    mark_moves(drafts)
    for draft in drafts:
        mark_changed_slots(draft)


def change_of(pairing: Pairing, draft: Draft) -> Change:
    if not pairing.new:
        gone = pairing.old[0]
        deletion = Edit(Op.DELETE, gone.text, old_section=gone.index, page=gone.page, words=count_words(gone.words))
        return Change(Status.REMOVED, pairing.old, (), change=1.0, lost=1.0, edits=(deletion,))
    if not pairing.old:
        return Change(Status.ADDED, (), pairing.new, change=1.0, edits=edits_of(draft))
    old, new = pairing.old[0], pairing.new[0]
    status = _status(pairing, draft)
    is_same = status is Status.UNCHANGED and all(stretch.match is Match.SAME for stretch in draft.stretches)
    edits = () if is_same else edits_of(draft)
    title_edits = phrase_edits(old.title_words, new.title_words) if old.own_title != new.own_title else ()
    retitled = any(edit.op is not Op.EQUAL for edit in title_edits)
    change, lost = _measure(edits)
    return Change(
        status,
        pairing.old,
        pairing.new,
        moved=pairing.moved,
        renumbered=old.number != new.number,
        retitled=retitled,
        change=change,
        lost=lost,
        title_edits=title_edits if retitled else (),
        edits=edits,
    )


def _status(pairing: Pairing, draft: Draft) -> Status:
    if len(pairing.old) > 1 or len(pairing.new) > 1:
        return Status.SPLIT if len(pairing.new) > len(pairing.old) else Status.MERGED
    matches = {stretch.match for stretch in draft.stretches}
    return Status.MODIFIED if matches & {Match.DIFFERENT, Match.DISPLACED} else Status.UNCHANGED


def _measure(edits: Sequence[Edit]) -> tuple[float, float]:
    """`change` and `lost`. Words that moved within the section are common to both; none that moved are lost."""
    old = sum(edit.words for edit in edits if edit.op is not Op.INSERT)
    new = sum(edit.words for edit in edits if edit.op is not Op.DELETE)
    arrivals = {edit.move_id for edit in edits if edit.op is Op.INSERT and edit.cause is Cause.MOVED}
    deletions = [edit for edit in edits if edit.op is Op.DELETE]
    gone = sum(edit.words for edit in deletions if edit.cause is None)
    left = sum(edit.words for edit in deletions if edit.cause is Cause.MOVED and edit.move_id not in arrivals)
    common = old - gone - left
    return max(0.0, 1 - 2 * common / (old + new)) if old + new else 0.0, gone / old if old else 0.0
