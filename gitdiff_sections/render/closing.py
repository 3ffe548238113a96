"""The last lines of each view: what changed outside the wording of the sections."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from gitdiff_sections.model import AsideKind, Cause, Change, Comparison, Doubt, Edit, Op, Section
from gitdiff_sections.model.redline import Line, Phrase, remark
from gitdiff_sections.render.phrases import phrases_of, split_lines, with_replacements_told
from gitdiff_sections.render.ranking import category
from gitdiff_sections.text.wording import counted, name_among, name_of, short_name, some_of
from gitdiff_sections.text.words import SUPERSCRIPTS

OUTSIDE = "Numbering, replaced terms and text outside the sections"
_LONG_RULE = re.compile(r"_{5,}")
_MOST_NAMED = 8  # clauses
_WIDE_GAP = re.compile(" {3,}")
_ITEMS = "labels of items or notes"
_LABEL_ENDINGS = ".)°" + SUPERSCRIPTS


def closing_lines(comparison: Comparison) -> Iterator[tuple[str, Line]]:
    """What changed outside the sections' wording, each with its label."""
    if ranges := _renumberings(comparison.changes):
        yield "renumbered", [Phrase(Op.EQUAL, ", ".join(ranges))]
    yield from _followed_lines(comparison.changes)
    for term in comparison.replaced_terms:
        count = Phrase(Op.EQUAL, f", {counted(term.count, 'time')}")
        yield "throughout", [Phrase(Op.DELETE, term.old), Phrase(Op.INSERT, term.new), count]
    if folded_away := [short_name(change.section) for change in comparison.changes if change.only_replaced_terms]:
        yield "throughout", [Phrase(Op.EQUAL, f"nothing else changed in {', '.join(folded_away)}")]
    yield from set_aside_lines(comparison)


def with_labels(lines: Iterable[tuple[str, Line]]) -> list[Line]:
    """For a view that has no column for the labels."""
    return [[remark(f"{label}: "), *line] for label, line in lines]


def scan_lists(comparison: Comparison) -> list[tuple[str, Sequence[Doubt]]]:
    lists = (("Doubts, to check by eye", comparison.doubts), ("Blanks that are filled in or signed", comparison.filled))
    return [(title, places) for title, places in lists if places]


def doubt_line(doubt: Doubt) -> Line:
    """What the other version has, and what OCR made of the scan."""
    phrases = (
        (None, ", ".join(filter(None, (doubt.clause, f"p. {doubt.page}: ")))),
        (Op.EQUAL, f"{doubt.before} "),
        (Op.DELETE, doubt.expected),
        (Op.INSERT, " ".join(doubt.seen.split())),
        (Op.EQUAL, f" {doubt.after}"),
    )
    return [Phrase(op, _LONG_RULE.sub("____", text)) for op, text in phrases if text.strip()]


def set_aside_values(edits: Iterable[Edit]) -> Iterator[list[Edit]]:
    """The edits of each header, footer or the like. The last of them ends with a line break."""
    value: list[Edit] = []
    for edit in edits:
        value.append(edit)
        if edit.text.endswith("\n"):
            yield value
            value = []


def set_aside_lines(comparison: Comparison) -> Iterator[tuple[str, Line]]:
    for value in set_aside_values(comparison.set_aside_edits):
        label = str(value[-1].set_aside).replace("-", " ")
        phrases = phrases_of(_pictures(value) if value[-1].set_aside is AsideKind.PICTURE else value)
        for line in split_lines(with_replacements_told(phrases)):
            yield label, [phrase._replace(text=_WIDE_GAP.sub("  ", phrase.text)) for phrase in line]


def _pictures(value: Sequence[Edit]) -> Iterator[Edit]:
    """That of each version, written as one in the text is."""
    for op in (Op.DELETE, Op.INSERT):
        if text := "".join(edit.text for edit in value if edit.op in (op, Op.EQUAL)).strip():
            yield Edit(op, f"<{text}>")


def _renumberings(changes: Sequence[Change]) -> list[str]:
    """Sections whose number alone changed, as ranges: "7.4–7.9 → 7.3–7.8"."""
    ranges = []
    for name, group in groupby(changes, category):
        if name == "renumbered":
            run = list(group)
            ranges.append(f"{_range(run[0].old[0], run[-1].old[0])} → {_range(run[0].new[0], run[-1].new[0])}")
    return ranges


def _range(first: Section, last: Section) -> str:
    return "–".join(
        dict.fromkeys(
            short_name(section).rpartition(", ")[2] if section.number else name_of(section) for section in (first, last)
        )
    )


def _followed_lines(changes: Sequence[Change]) -> Iterator[tuple[str, Line]]:
    places: dict[str, list[Section]] = defaultdict(list)
    for change in changes:
        for shift in _shifts(change):
            places[shift].append(change.section)
    for shift, sections in sorted(places.items(), key=lambda own: own[0] != _ITEMS):
        names = [name_among(section, len(sections)) for section in sections]
        line = [Phrase(Op.EQUAL, f"{shift} in {some_of(names, _MOST_NAMED)}")]
        yield "shifted" if shift == _ITEMS else "reference", line


def followed_numbers(change: Change) -> list[str]:
    """For a view that shows one change alone."""
    return [f"{shift} shifted" if shift == _ITEMS else f"reference {shift}" for shift in _shifts(change)]


def _shifts(change: Change) -> list[str]:
    """The cross-references that only followed a renumbering, and whether the labels of items or notes did."""
    shifts = (
        _ITEMS if new.text.rstrip()[-1:] in _LABEL_ENDINGS else f"{old.text.strip()} → {new.text.strip()}"
        for old, new in pairwise(change.edits)
        if old.cause is new.cause is Cause.RENUMBERED and old.op is Op.DELETE
    )
    return list(dict.fromkeys(shifts))
