"""The last lines of each view: what changed outside the wording of the sections."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from gitdiff_sections.model import Cause, Change, Comparison, Doubt, Edit, Op, Section
from gitdiff_sections.model.redline import Line, Phrase, remark
from gitdiff_sections.render.phrases import phrases_of, split_lines
from gitdiff_sections.render.ranking import category, with_counts
from gitdiff_sections.text.wording import counted, name_of, short_name
from gitdiff_sections.text.words import SUPERSCRIPTS

OUTSIDE = "Numbering, replaced terms and text outside the sections"
_LONG_RULE = re.compile(r"_{5,}")
_LABEL_ENDINGS = ".)°" + SUPERSCRIPTS


def closing_lines(comparison: Comparison) -> Iterator[tuple[str, Line]]:
    """What changed outside the sections' wording, each with its label."""
    for label, items in (
        ("renumbered", _renumberings(comparison.changes)),
        ("in the text", followed_numbers(comparison.changes)),
    ):
        if items:
            yield label, [Phrase(Op.EQUAL, ", ".join(items))]
    for term in comparison.replaced_terms:
        count = Phrase(Op.EQUAL, f", {counted(term.count, 'time')}")
        yield "throughout", [Phrase(Op.DELETE, term.old), Phrase(Op.INSERT, term.new), count]
    if folded_away := [short_name(change.section) for change in comparison.changes if change.only_replaced_terms]:
        yield "only that in", [Phrase(Op.EQUAL, ", ".join(folded_away))]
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
        for line in split_lines(phrases_of(value)):
            yield label, line


def _renumberings(changes: Sequence[Change]) -> list[str]:
    """Sections whose number alone changed, as ranges: "7.4–7.9 → 7.3–7.8"."""
    ranges = []
    for name, group in groupby(changes, category):
        if name == "renumbered":
            run = list(group)
            ranges.append(f"{_range(run[0].old[0], run[-1].old[0])} → {_range(run[0].new[0], run[-1].new[0])}")
    return ranges


def _range(first: Section, last: Section) -> str:
    return "–".join(dict.fromkeys(section.number or name_of(section) for section in (first, last)))


def followed_numbers(changes: Sequence[Change]) -> list[str]:
    """List labels and cross-references that only followed a renumbering."""
    shifts: Counter[str] = Counter()
    for change in changes:
        for old, new in pairwise(change.edits):
            if old.cause is new.cause is Cause.RENUMBERED and old.op is Op.DELETE:
                shifts[f"{old.text.strip()} → {new.text.strip()}"] += 1
    references = Counter({shift: count for shift, count in shifts.items() if shift[-1] not in _LABEL_ENDINGS})
    listed = with_counts(references)
    if labels := shifts.total() - references.total():
        listed.append(f"{counted(labels, 'item label')} shifted")
    return listed
