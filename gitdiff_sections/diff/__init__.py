"""Pairings to changes: what happened to the words of each section."""

from collections.abc import Sequence

from gitdiff_sections.diff.boundaries import mark_displaced
from gitdiff_sections.diff.capitals import mark_recased
from gitdiff_sections.diff.definitions import diff_by_terms
from gitdiff_sections.diff.edits import edits_of, title_edits
from gitdiff_sections.diff.moves import mark_moves
from gitdiff_sections.diff.tables import diff_with_tables
from gitdiff_sections.diff.tidy import tidy
from gitdiff_sections.match.words import diff_words, plain_diff
from gitdiff_sections.model import Cause, Change, Edit, Op, Pairing, Status, count_words, invariants
from gitdiff_sections.model.draft import Draft, DraftSide, Tie, coalesce
from gitdiff_sections.text.sorted_grids import is_sorted_list

_CLEARLY_SHORTER = 0.7  # unrelated rows share a few words by chance


def draft_of(pairing: Pairing) -> Draft:
    old, new = DraftSide(pairing.old), DraftSide(pairing.new)
    have_tables = old.tables and new.tables
    if have_tables and _has_only_sorted_lists(old) and _has_only_sorted_lists(new):
        return Draft(old, new, diff_words(old.words, new.words), is_of_lists=True)
    by_cells = diff_with_tables(old, new) if have_tables else None
    if by_cells is None:
        return diff_by_terms(old, new) or Draft(old, new, diff_words(old.words, new.words))
    by_cells.stretches = coalesce(by_cells.stretches)
    if not by_cells.differences or all(side.words[0].block.format.is_marked_up for side in (old, new)):
        return by_cells
    # Cells that were inferred from print may be wrong, and then the words alone give a clearly shorter redline.
    by_words = Draft(old, new, diff_words(old.words, new.words), by_cells.tables)
    return by_words if _marked(by_words) < _CLEARLY_SHORTER * _marked(by_cells) else by_cells


def _has_only_sorted_lists(side: DraftSide) -> bool:
    return all(is_sorted_list(side.words, table) for table in side.tables)


def _marked(draft: Draft) -> int:
    moved = sum(min(len(old), len(new)) for old, new in draft.moved_cells)
    return sum(len(stretch.old) + len(stretch.new) for stretch in draft.differences) - moved


def finish(drafts: Sequence[Draft]) -> None:
    """Make each redline readable, and check it. One that fails its check gives way to a plain diff."""
    for draft in drafts:
        tidy(draft)
        if fault := invariants.unaccounted(draft):
            draft.stretches, draft.moved_cells, draft.fault = plain_diff(draft.old.words, draft.new.words), [], fault
        mark_recased(draft)
    mark_moves([draft for draft in drafts if not draft.fault])
    for draft in drafts:
        mark_displaced(draft)


def change_of(pairing: Pairing, draft: Draft) -> Change:
    if not pairing.new:
        gone = pairing.old[0]
        deletion = Edit(
            Op.DELETE,
            gone.text,
            old_section=gone.index,
            page=gone.page,
            words=count_words(gone.words),
            old_span=gone.span,
            old_page=gone.page,
            clause=gone.path or None,
        )
        return Change(Status.REMOVED, pairing.old, (), change=1.0, lost=1.0, edits=(deletion,))
    if not pairing.old:
        return Change(Status.ADDED, (), pairing.new, change=1.0, edits=edits_of(draft))
    old, new = pairing.old[0], pairing.new[0]
    status = _status(pairing, draft)
    is_same = status is Status.UNCHANGED and all(stretch.tie is not Tie.RENUMBERED for stretch in draft.stretches)
    edits = () if is_same else edits_of(draft)
    of_title = title_edits(old, new)
    change, lost = _measure(edits)
    return Change(
        status,
        pairing.old,
        pairing.new,
        moved=pairing.moved,
        renumbered=_cited_as(old.number) != _cited_as(new.number),
        retitled=bool(of_title),
        change=change,
        lost=lost,
        title_edits=of_title,
        edits=edits,
        is_plain_diff=bool(draft.fault),
    )


def _cited_as(number: str | None) -> str:
    """Small capitals print "Article 4" as "ARTICLE 4", and a PDF may space "第4条" out."""
    return (number or "").upper().replace(" ", "")


def _status(pairing: Pairing, draft: Draft) -> Status:
    if len(pairing.old) > 1 or len(pairing.new) > 1:
        return Status.SPLIT if len(pairing.new) > len(pairing.old) else Status.MERGED
    matches = {stretch.tie for stretch in draft.stretches}
    return Status.MODIFIED if matches & {Tie.DIFFERENT, Tie.DISPLACED} else Status.UNCHANGED


def _measure(edits: Sequence[Edit]) -> tuple[float, float]:
    """`change` and `lost`. Words that moved within the section are common to both; none that moved are lost."""
    old = sum(edit.words for edit in edits if edit.op is not Op.INSERT)
    new = sum(edit.words for edit in edits if edit.op is not Op.DELETE)
    arrivals = {edit.move_id for edit in edits if edit.op is Op.INSERT and edit.cause is Cause.MOVED}
    gone = sum(edit.words for edit in edits if edit.loses)
    left = sum(e.words for e in edits if e.op is Op.DELETE and e.cause is Cause.MOVED and e.move_id not in arrivals)
    recased = sum(edit.words for edit in edits if edit.op is Op.DELETE and edit.is_recased)
    common = old - gone - left - recased
    return max(0.0, 1 - 2 * common / (old + new)) if old + new else 0.0, gone / old if old else 0.0
