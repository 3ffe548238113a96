"""Who changed which clause since the common version."""

from collections.abc import Hashable, Iterator, Sequence

from rapidfuzz import fuzz

from gitdiff_sections.model import Cause, Change, Comparison, Edit, FileStatus, Op
from gitdiff_sections.model.three_way import Clause, State, ThreeWay
from gitdiff_sections.text.wording import OUTSIDE_THE_SECTIONS, name_of
from gitdiff_sections.text.words import keys, squash

_ALIKE = 70  # rapidfuzz ratio at which two added sections are one clause

Group = tuple[tuple[int, int], list[Change], list[Change]]  # its place in the base, our changes and theirs


def three_way(ours: Comparison, theirs: Comparison) -> ThreeWay:
    if any(side.status is FileStatus.UNREADABLE and not side.changes for side in (ours, theirs)):
        return ThreeWay(ours, theirs, ())
    groups = sorted([*_of_the_base(ours, theirs), *_added(ours, theirs)], key=lambda group: group[0])
    clauses = [_clause(own, other, ours, theirs) for _, own, other in groups]
    outside = [[(edit.op, edit.text) for edit in side.set_aside_edits] for side in (ours, theirs)]
    if any(outside):
        clauses.append(
            Clause(OUTSIDE_THE_SECTIONS, _state(bool(outside[0]), bool(outside[1]), outside[0] == outside[1]), (), ())
        )
    return ThreeWay(ours, theirs, tuple(clauses))


def _of_the_base(ours: Comparison, theirs: Comparison) -> Iterator[Group]:
    """Each comparison may have cut the base in its own way, so changes meet by the words that they hold."""
    members = [
        (side, change)
        for side, own in enumerate((ours, theirs))
        for change in own.changes
        if change.old and change.notable
    ]
    leaders = list(range(len(members)))
    holders: dict[Hashable, int] = {}

    def leader(at: int) -> int:
        while leaders[at] != at:
            at = leaders[at]
        return at

    for at, (_, change) in enumerate(members):
        for section in change.old:
            for token in (*section.title_words, *section.words):
                leaders[leader(at)] = leader(holders.setdefault((id(token.block), token.start), at))
            if not section.title_words and not section.words:
                leaders[leader(at)] = leader(holders.setdefault(section.path, at))
    groups: dict[int, Group] = {}
    for at, (side, change) in enumerate(members):
        _, own, other = groups.setdefault(leader(at), ((change.old[0].index, 0), [], []))
        (other if side else own).append(change)
    yield from groups.values()


def _added(ours: Comparison, theirs: Comparison) -> Iterator[Group]:
    own, others = list(_with_places(ours)), list(_with_places(theirs))
    for place, change in own:
        twin = next((entry for entry in others if _is_same_clause(change, entry[1])), None)
        others = [entry for entry in others if entry is not twin]
        yield place, [change], [twin[1]] if twin else []
    yield from ((place, [], [change]) for place, change in others)


def _with_places(comparison: Comparison) -> Iterator[tuple[tuple[int, int], Change]]:
    last = -1
    for change in comparison.changes:
        if change.old:
            last = change.old[0].index
        else:
            yield (last, 1), change


def _is_same_clause(ours: Change, theirs: Change) -> bool:
    a, b = ours.section, theirs.section
    has_same_title = bool(a.own_title) and squash(a.own_title) == squash(b.own_title)
    return has_same_title or (bool(a.words) and fuzz.ratio(keys(a.words), keys(b.words)) >= _ALIKE)


def _state(by_us: bool, by_them: bool, is_same: bool) -> State:
    if by_us and by_them:
        return State.SAME if is_same else State.CONFLICT
    return State.OURS if by_us else State.THEIRS


def _clause(own: Sequence[Change], other: Sequence[Change], ours: Comparison, theirs: Comparison) -> Clause:
    first = (*own, *other)[0]
    section = (first.old or first.new)[0]
    is_same = _outcome(own, ours) == _outcome(other, theirs)
    asked = _edits(own)
    shared = len(asked & _edits(other)), len(asked)
    return Clause(
        section.heading or name_of(section), _state(bool(own), bool(other), is_same), tuple(own), tuple(other), shared
    )


def _outcome(changes: Sequence[Change], comparison: Comparison) -> list[object]:
    """The new wording, whatever it is numbered, and where it moved to."""
    words: list[object] = []
    for change in changes:
        words += keys(token for section in change.new for token in section.title_words)
        for edit in change.edits if change.new else ():
            # A reference that only followed a renumbering counts as the base has it.
            if edit.op is not (Op.INSERT if edit.cause is Cause.RENUMBERED else Op.DELETE):
                words += [token.key for token in change.tokens_of([edit]) if not token.label]
        words += [token.key for token in change.section.words if not token.label] if not change.edits else []
        words += [edit.slot for edit in change.edits if edit.slot]
        if change.moved:
            earlier = comparison.changes[: next(at for at, own in enumerate(comparison.changes) if own is change)]
            words.append(next((own.old[0].path for own in reversed(earlier) if own.old and own.new), ""))
    return words


def _edits(changes: Sequence[Change]) -> set[tuple[object, ...]]:
    """Each run of edits, known by the last words of the base before it."""
    found: set[tuple[object, ...]] = set()
    for change in changes:
        before, run = "", list[Edit]()
        for edit in (*change.edits, Edit(Op.EQUAL, "")):
            if edit.rewords:
                run.append(edit)
                continue
            if run:
                found.add((*before.split()[-1:], *((own.op, *own.text.split()) for own in run)))
            before, run = edit.text if edit.text.strip() else before, []
    return found
