"""The last lines of each view: what changed outside the wording of the sections."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from gitdiff_sections.model import (
    Cause,
    Change,
    Comparison,
    Doubt,
    Edit,
    Op,
)
from gitdiff_sections.render.phrases import Phrase, Role, phrases_of, split_lines
from gitdiff_sections.render.ranking import category
from gitdiff_sections.text.wording import counted, name_of, short_name
from gitdiff_sections.text.words import SUPERSCRIPTS

OUTSIDE = "Numbering, replaced terms and text outside the sections"


def closing_lines(comparison: Comparison) -> Iterator[tuple[str, list[Phrase]]]:
    """What changed outside the sections' wording, each with its label."""
    for label, items in (
        ("renumbered", _renumberings(comparison.changes)),
        ("in the text", followed_numbers(comparison.changes)),
    ):
        if items:
            yield label, [Phrase(Role.SAME, ", ".join(items))]
    for term in comparison.replaced_terms:
        count = Phrase(Role.SAME, f", {counted(term.count, 'time')}")
        yield "throughout", [Phrase(Role.DELETED, term.old), Phrase(Role.INSERTED, term.new), count]
    if folded_away := [short_name(change.section) for change in comparison.changes if change.only_replaced_terms]:
        yield "only that in", [Phrase(Role.SAME, ", ".join(folded_away))]
    yield from set_aside_lines(comparison)


def scan_lists(comparison: Comparison) -> list[tuple[str, Sequence[Doubt]]]:
    lists = (("Blanks that are filled in or signed", comparison.filled), ("Doubts, to check by eye", comparison.doubts))
    return [(title, places) for title, places in lists if places]


def doubt_line(doubt: Doubt) -> list[Phrase]:
    """What the other version has, and what OCR made of the scan."""
    phrases = (
        (Role.NOTE, f"p. {doubt.page}: "),
        (Role.SAME, f"{doubt.before} "),
        (Role.DELETED, doubt.expected),
        (Role.INSERTED, doubt.seen),
        (Role.SAME, f" {doubt.after}"),
    )
    return [
        Phrase(role, " ".join(text.split()) if role is Role.INSERTED else text)
        for role, text in phrases
        if text.strip()
    ]


def set_aside_lines(comparison: Comparison) -> Iterator[tuple[str, list[Phrase]]]:
    value: list[Edit] = []
    for edit in comparison.set_aside_edits:
        value.append(edit)
        if edit.text.endswith("\n"):
            yield from ((str(edit.set_aside).replace("-", " "), line) for line in split_lines(phrases_of(value)))
            value = []


def _renumberings(changes: Sequence[Change]) -> list[str]:
    """Sections whose number alone changed, as ranges: "7.4–7.9 → 7.3–7.8"."""
    ranges = []
    for is_plain, group in groupby(changes, lambda change: category(change) == "renumbered"):
        run = list(group)
        if is_plain:
            old, new = (
                "–".join(dict.fromkeys(side[0].number or name_of(side[0]) for side in ends))
                for ends in ((run[0].old, run[-1].old), (run[0].new, run[-1].new))
            )
            ranges.append(f"{old} → {new}")
    return ranges


def followed_numbers(changes: Sequence[Change]) -> list[str]:
    """List labels and cross-references that only followed a renumbering."""
    shifts: Counter[str] = Counter()
    for change in changes:
        for old, new in pairwise(change.edits):
            if old.cause is new.cause is Cause.RENUMBERED and old.op is Op.DELETE:
                shifts[f"{old.text.strip()} → {new.text.strip()}"] += 1
    references = [
        shift + (f" ({count}×)" if count > 1 else "")
        for shift, count in shifts.items()
        if shift[-1] not in ".)°" + SUPERSCRIPTS
    ]
    labels = sum(count for shift, count in shifts.items() if shift[-1] in ".)°" + SUPERSCRIPTS)
    return references + ([f"{counted(labels, 'item label')} shifted"] if labels else [])
