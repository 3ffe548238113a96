"""Who changed which clause since the common version."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz import fuzz

from gitdiff_sections.merge.order import TangledError
from gitdiff_sections.merge.plan import MergePlan
from gitdiff_sections.merge.units import spelled
from gitdiff_sections.model import Cause, Change, Comparison, Document, FileStatus, Op, Token
from gitdiff_sections.model.three_way import BaseClause, State, ThreeWay
from gitdiff_sections.text.sequences import connected
from gitdiff_sections.text.wording import OUTSIDE_THE_SECTIONS, name_of
from gitdiff_sections.text.words import keys, squash

_ALIKE = 70  # rapidfuzz ratio at which two added sections are one clause

Place = tuple[int, int]  # a section of the base; then 0 for that section, or 1 for what was added after it


class ClauseChanges(NamedTuple):
    """The changes of both sides to one clause."""

    place: Place
    ours: list[Change]
    theirs: list[Change]


def three_way(ours: Comparison, theirs: Comparison) -> ThreeWay:
    if any(side.status is FileStatus.UNREADABLE and not side.changes for side in (ours, theirs)):
        return ThreeWay(ours, theirs, ())
    groups = sorted([*_of_the_base(ours, theirs), *_added(ours, theirs)], key=lambda group: group.place)
    reasons = _conflicts(ours, theirs)
    clauses = [_clause(group, ours, theirs, reasons) for group in groups]
    by_us, by_them = _changed_values(ours), _changed_values(theirs)
    if by_us or by_them:
        is_conflict = any(by_us[value] != by_them[value] for value in by_us.keys() & by_them.keys())
        state = State.CONFLICT if is_conflict else _state(bool(by_us), bool(by_them), by_us == by_them)
        clauses.append(BaseClause(OUTSIDE_THE_SECTIONS, state, (), ()))
    return ThreeWay(ours, theirs, tuple(clauses))


def _conflicts(ours: Comparison, theirs: Comparison) -> dict[int, str] | None:
    """Why a merge would not join it, by the id of a section of each side. None if it would join nothing."""
    if not (ours.new and theirs.new):
        return None
    try:
        plan = MergePlan(*map(spelled, (ours.old or Document.unopened(""), ours.new, theirs.new)))
    except TangledError:
        return None
    entries = (passage.entry for passage in plan.passages if passage.entry.conflict)
    return {id(unit.section): entry.conflict for entry in entries for unit in entry.units}


def _changed_values(comparison: Comparison) -> dict[str, str]:
    """What each header, link or line of front matter became. A new one stands for itself."""
    values, old, new = {}, "", ""
    for edit in comparison.set_aside_edits:
        old, new = old + edit.text * (edit.op is not Op.INSERT), new + edit.text * (edit.op is not Op.DELETE)
        if edit.text.endswith("\n"):
            values[old.strip() or new.partition(":")[0]], old, new = new, "", ""
    return values


def _of_the_base(ours: Comparison, theirs: Comparison) -> Iterator[ClauseChanges]:
    """Each comparison may have cut the base in its own way, so changes meet by the words that they hold."""
    our_changes, their_changes = (
        [change for change in side.changes if change.old and change.notable] for side in (ours, theirs)
    )
    members = [*our_changes, *their_changes]
    leaders = connected((at, held) for at, change in enumerate(members) for held in _held_by(change))
    groups: dict[Hashable, ClauseChanges] = {}
    for at, change in enumerate(members):
        group = groups.setdefault(leaders[at], ClauseChanges((change.old[0].index, 0), [], []))
        side = group.ours if at < len(our_changes) else group.theirs
        side.append(change)
    yield from groups.values()


def _held_by(change: Change) -> Iterator[Hashable]:
    """Its words in the base, or the path of a section that has none."""
    for section in change.old:
        words = (*section.title_words, *section.words)
        yield from ((id(token.block), token.start) for token in words) if words else (section.path,)


def _added(ours: Comparison, theirs: Comparison) -> Iterator[ClauseChanges]:
    unpaired = list(_with_places(theirs))
    for place, change in _with_places(ours):
        twin = next((other for _, other in unpaired if _is_same_clause(change, other)), None)
        unpaired = [(at, other) for at, other in unpaired if other is not twin]
        yield ClauseChanges(place, [change], [twin] if twin else [])
    for place, change in unpaired:
        yield ClauseChanges(place, [], [change])


def _with_places(comparison: Comparison) -> Iterator[tuple[Place, Change]]:
    last = -1
    for change in comparison.changes:
        if change.old:
            last = change.old[0].index
        else:
            yield (last, 1), change


def _is_same_clause(ours: Change, theirs: Change) -> bool:
    own, other = ours.section, theirs.section
    has_same_title = bool(own.own_title) and squash(own.own_title) == squash(other.own_title)
    return has_same_title or (bool(own.words) and fuzz.ratio(keys(own.words), keys(other.words)) >= _ALIKE)


def _state(by_us: bool, by_them: bool, is_same: bool) -> State:
    if by_us and by_them:
        return State.SAME if is_same else State.BOTH
    return State.OURS if by_us else State.THEIRS


def _clause(group: ClauseChanges, ours: Comparison, theirs: Comparison, reasons: dict[int, str] | None) -> BaseClause:
    _, own, other = group
    first = (*own, *other)[0]
    section = (first.old or first.new)[0]
    state = _state(bool(own), bool(other), _outcome(own, ours) == _outcome(other, theirs))
    sections = (id(section) for change in (*own, *other) for section in (*change.old, *change.new))
    reason = next(filter(None, map((reasons or {}).get, sections)), "")
    if state is not State.SAME and (reason or (reasons is None and state is State.BOTH)):
        state = State.CONFLICT
    asked = _edits(own)
    shared = len(asked & _edits(other)), len(asked)
    return BaseClause(section.heading or name_of(section), state, tuple(own), tuple(other), shared, reason)


def _outcome(changes: Sequence[Change], comparison: Comparison) -> list[object]:
    """The new wording, whatever it is numbered, and where it moved to."""
    words: list[object] = []
    for change in changes:
        words += keys(token for section in change.new for token in section.title_words)
        words += [token.key for token in _new_body(change) if not token.label]
        words += [edit.slot for edit in change.edits if edit.slot]
        if change.moved:
            words.append(_path_before(change, comparison))
    return words


def _new_body(change: Change) -> Sequence[Token]:
    """A reference that only followed a renumbering counts as the base has it."""
    if not change.edits:
        return change.section.words
    if not change.new:
        return ()
    kept = []
    for edit in change.edits:
        left_out = Op.INSERT if edit.cause is Cause.RENUMBERED else Op.DELETE
        if edit.op is not left_out:
            kept.append(edit)
    return change.tokens_of(kept)


def _path_before(moved: Change, comparison: Comparison) -> str:
    """That of the base's section which it now follows."""
    path = ""
    for change in comparison.changes:
        if change is moved:
            break
        if change.old and change.new:
            path = change.old[0].path
    return path


def _edits(changes: Sequence[Change]) -> set[tuple[object, ...]]:
    """Each run of edits, known by the last words of the base before it."""
    found: set[tuple[object, ...]] = set()
    for change in changes:
        before: list[str] = []
        for is_edited, run in groupby(change.edits, lambda edit: edit.rewords):
            if is_edited:
                found.add((*before[-1:], *((edit.op, *edit.text.split()) for edit in run)))
            else:
                before += " ".join(edit.text for edit in run).split()
    return found
