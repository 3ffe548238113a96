"""Where one copy departs from the template, once its blanks are filled."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.matrix.fields import Fields
from gitdiff_sections.model import Cause, Change, Comparison, Edit, Op, Status
from gitdiff_sections.model.matrix import Copy, Departure
from gitdiff_sections.render import ranking
from gitdiff_sections.render.closing import set_aside_lines
from gitdiff_sections.render.excerpts import Line, redline_of
from gitdiff_sections.render.moves import Moves
from gitdiff_sections.render.phrases import Phrase, Role
from gitdiff_sections.render.weave import Loom
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.wording import OUTSIDE_THE_SECTIONS, counted, name_of
from gitdiff_sections.text.words import keys

_WHOLE = "(the whole document)"


def copy_of(comparison: Comparison) -> Copy:
    error = "; ".join(own.message for own in comparison.findings if own.rule == "unreadable") or None
    if comparison.new and comparison.new.failure:
        return Copy(comparison.path, {}, error=comparison.new.failure)
    if comparison.counterparts:
        line = [Phrase(Role.NOTE, "It does not look like a copy of this template.")]
        return Copy(
            comparison.path,
            {},
            (Departure((-2, 0), _WHOLE, "", "another document", (), _plain([line]), ()),),
            error=error,
        )
    fields = Fields()
    departures = list(_departures(comparison, fields))
    if edits := tuple(fields.take_aside(comparison.set_aside_edits)):
        lines = [
            [Phrase(Role.NOTE, f"{label}: "), *line]
            for label, line in set_aside_lines(replace(comparison, set_aside_edits=edits))
        ]
        departures.append(
            Departure(
                (2**31, 0),
                OUTSIDE_THE_SECTIONS,
                _key(edits),
                "changed",
                (),
                _plain(lines),
                tuple(e for e in edits if e.rewords),
            )
        )
    for place in comparison.filled:
        if not fields.fill(f"{place.before} ", place.expected, place.seen):
            fields.add(place.before.split()[-1].strip(":") if place.before else "blank", place.seen)
    doubts = (
        [f"OCR left {counted(len(comparison.doubts), 'doubt')}; `compare` shows them."] if comparison.doubts else []
    )
    return Copy(comparison.path, fields.values, tuple(departures), (*comparison.notes, *doubts), error)


def _departures(comparison: Comparison, fields: Fields) -> Iterator[Departure]:
    loom, moves, last = Loom(comparison), Moves(comparison.changes), -1
    for change in comparison.changes:
        last = change.old[0].index if change.old else last
        if not change.notable:
            continue
        filled = fields.take(loom.weave(change)) if change.old and change.new else set()
        # Like a number that only shifted, a value is shown as it now stands, and is no edit.
        title_edits, edits = (
            tuple(replace(edit, cause=Cause.RENUMBERED, move_id=None) if id(edit) in filled else edit for edit in own)
            for own in (change.title_edits, change.edits)
        )
        left = [
            edit for edit in (*title_edits, *edits) if edit.op is not Op.EQUAL and edit.cause is not Cause.RENUMBERED
        ]
        if left or change.moved or change.status not in (Status.MODIFIED, Status.UNCHANGED):
            texts = " ".join(edit.text for edit in left)
            highlights = tuple(
                own
                for own in change.highlights
                if not filled or any(word in texts for word in (own.old + " " + own.new).split())
            )
            own = replace(
                change,
                title_edits=title_edits,
                edits=edits,
                highlights=highlights,
                retitled=any(edit.rewords for edit in title_edits),
            )
            yield _departure(own, (last, int(not change.old)), left, moves)


def _departure(change: Change, place: tuple[int, int], edits: Sequence[Edit], moves: Moves) -> Departure:
    section, what = (change.old or change.new)[0], ranking.category(change)
    heading = (section.heading or name_of(section)) if change.old else section.own_title or "(a new clause)"
    key = what, change.moved, _key(edits), _places(change)
    return Departure(
        place,
        heading,
        key,
        what,
        tuple(ranking.highlights(change)),
        _plain(redline_of(change, moves, fold=False)),
        tuple(edits),
    )


def _key(edits: Sequence[Edit]) -> Hashable:
    return tuple((edit.op, keys(split_words(edit.text)), edit.slot) for edit in edits if edit.op is not Op.EQUAL)


def _places(change: Change) -> Hashable:
    """Of its edits in the template, since the same word may go in at two places."""
    found, last = [], change.old[0].start if change.old else 0
    for edit in change.edits:
        if edit.rewords:
            found.append(last - (change.old[0].start if change.old else 0))
        last = edit.old_span.stop if edit.old_span else last
    return tuple(dict.fromkeys(found))


def _plain(lines: Sequence[Line]) -> tuple[tuple[tuple[str, str], ...], ...]:
    return tuple(tuple((phrase.role.value, phrase.text) for phrase in line) for line in lines)
