"""Where one copy departs from the template, once its blanks are filled."""

import sys
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gitdiff_sections.analysis.facts import values_in
from gitdiff_sections.matrix.fields import Fillings
from gitdiff_sections.model import Cause, Change, Comparison, Document, Edit, Op, Status, Token
from gitdiff_sections.model.matrix import Copy, Departure
from gitdiff_sections.model.redline import Word, remark
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.render import ranking
from gitdiff_sections.render.closing import doubt_line, set_aside_lines, with_labels
from gitdiff_sections.render.excerpts import lines_of
from gitdiff_sections.text.blanks import find_blanks, name_of_blank
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.wording import OUTSIDE_THE_SECTIONS, name_of
from gitdiff_sections.text.words import keys

# The places of the rows that are no clauses. A clause has the index of its section, or -1 if it was added first.
_FIRST, _AFTER_THE_CLAUSES, _LAST = (-2, 0), (sys.maxsize, 0), (sys.maxsize, 1)
_MOST_NAMED = 8  # blanks that are not filled


def copy_of(comparison: Comparison) -> Copy:
    if comparison.new and comparison.new.failure:
        return Copy(comparison.path, {}, error=comparison.new.failure)
    error = "; ".join(finding.message for finding in comparison.findings if finding.rule == "unreadable") or None
    if comparison.counterparts:
        lines = [[remark("It does not look like a copy of this template.")]]
        departure = Departure(_FIRST, "(the whole document)", "", "another document", (), lines, ())
        return Copy(comparison.path, {}, (departure,), error=error)
    fields = Fillings(comparison.old.tokens if comparison.old else ())
    departures = (
        *_in_the_clauses(comparison, fields),
        *_outside_the_clauses(comparison, fields),
        *_doubts_outside_the_clauses(comparison),
    )
    return Copy(comparison.path, fields.values, departures, (*comparison.notes, *_unfilled_note(comparison)), error)


def _in_the_clauses(comparison: Comparison, fields: Fillings) -> Iterator[Departure]:
    index = -1
    for clause in Redline(comparison).clauses:
        change = clause.change
        if change.old:
            index = change.old[0].index
        if not change.notable:
            continue
        words = clause.words
        filled = fields.take(words) if change.old and change.new else set()
        rest = _without_values(change, filled)
        is_in_place = not change.moved and change.status in (Status.MODIFIED, Status.UNCHANGED)
        if _departing_edits(rest) or change.doubts or not is_in_place:
            place = (index, 0) if change.old else (index, 1)  # a new clause follows the last one of the template
            yield _departure(Clause(clause.redline, rest), place, _reading(words, filled))


def _without_values(change: Change, filled: set[int]) -> Change:
    """Like a number that only shifted, a value is shown as it now stands, and is no edit and no highlight."""
    if not filled:
        return change

    edits = change.all_edits
    spaces = {id(edit) for edit, after in pairwise(edits) if edit.text == " " and id(after) in filled}  # as in "[ ]"

    def settled(edit: Edit) -> Edit:
        is_settled = id(edit) in filled or (id(edit) in spaces and edit.op is Op.DELETE)
        return replace(edit, cause=Cause.RENUMBERED, move_id=None) if is_settled else edit

    rest = replace(change, title_edits=tuple(map(settled, change.title_edits)), edits=tuple(map(settled, change.edits)))
    edited = " ".join(edit.text for edit in _departing_edits(rest))
    highlights = tuple(
        highlight
        for highlight in change.highlights
        if any(word in edited for word in f"{highlight.old} {highlight.new}".split())
    )
    return replace(rest, highlights=highlights, retitled=any(edit.rewords for edit in rest.title_edits))


def _departing_edits(change: Change) -> list[Edit]:
    edits = change.all_edits
    return [edit for edit in edits if edit.op is not Op.EQUAL and edit.cause is not Cause.RENUMBERED]


def _departure(clause: Clause, place: tuple[int, int], reading: Hashable) -> Departure:
    change = clause.change
    heading = name_of(change.old[0]) if change.old else change.section.own_title or "(a new clause)"
    category, edits = ranking.category(change), _departing_edits(change)
    return Departure(
        place,
        heading,
        key=(category, change.moved, reading, tuple(edit.slot for edit in edits if edit.slot)),
        what=category,
        highlights=tuple(ranking.highlights(change)),
        lines=lines_of(clause, fold=False),
        edits=tuple(edits),
    )


def _outside_the_clauses(comparison: Comparison, fields: Fillings) -> Iterator[Departure]:
    if edits := tuple(fields.take_set_aside(comparison.set_aside_edits)):
        lines = with_labels(set_aside_lines(replace(comparison, set_aside_edits=edits)))
        rewording = tuple(edit for edit in edits if edit.rewords)
        yield Departure(_AFTER_THE_CLAUSES, OUTSIDE_THE_SECTIONS, _wording(edits), "changed", (), lines, rewording)


def _doubts_outside_the_clauses(comparison: Comparison) -> Iterator[Departure]:
    """A real edit may be shown only as a doubt, so a copy that has one cannot be said to conform."""
    if doubts := [doubt for doubt in comparison.doubts if doubt.section is None]:
        lines = list(map(doubt_line, doubts))
        yield Departure(_LAST, "(doubts on the scan)", tuple(map(tuple, lines)), "to check by eye", (), lines, ())


def _unfilled_note(comparison: Comparison) -> list[str]:
    in_template = {blank for blank, _ in _blanks_in(comparison.old)}
    names = list(dict.fromkeys(name for blank, name in _blanks_in(comparison.new) if blank in in_template))
    if not names or comparison.scan:  # OCR does not read handwriting
        return []
    more = f", and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return [f"Not filled in: {', '.join(names[:_MOST_NAMED])}{more}."]


def _blanks_in(document: Document | None) -> Iterator[tuple[str, str]]:
    """Each as it is written, with its name."""
    if not document:
        return
    for section in document.sections:
        for blank in find_blanks(f"{section.heading}\n{section.text}"):
            if blank[0].strip(".…"):  # dots alone mostly lead the eye to a figure
                yield blank[0], name_of_blank(blank)


def _reading(words: Sequence[Word], filled: set[int]) -> Hashable:
    """The copy's clause with the template's blanks and numbering, which is the same for one variant."""
    tokens = []
    for word in words:
        is_departure = word.edit and word.is_changed and id(word.edit) not in filled
        tokens.append(word.new if is_departure else word.old)
    return _by_value([token for token in tokens if token])


def _wording(edits: Sequence[Edit]) -> Hashable:
    return tuple((edit.op, _by_value(split_words(edit.text)), edit.slot) for edit in edits if edit.op is not Op.EQUAL)


def _by_value(words: Sequence[Token]) -> Hashable:
    """“60 days” is “sixty (60) days”."""
    found: list[Hashable] = list(keys(words))
    for span, value in reversed(values_in(words).items()):
        found[span.start : span.stop] = [value]
    return tuple(found)
