"""What every view says about a comparison and about each change, before any markup."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from gitdiff_sections.model import (
    Cause,
    Change,
    Comparison,
    Edit,
    FileStatus,
    Highlight,
    HighlightKind,
    Op,
    Section,
    Status,
    count_words,
    spell,
)
from gitdiff_sections.render.excerpts import Role, Run, runs_of, split_lines
from gitdiff_sections.text.phrases import counted, name_of, short_name
from gitdiff_sections.text.words import SUPERSCRIPTS

# Most serious first.
CATEGORIES = ("removed", "added", "changed", "split", "merged", "moved", "retitled", "renumbered", "unchanged")
MARKS = {"removed": "-", "added": "+", "changed": "~", "split": "~", "merged": "~", "moved": ">", "retitled": "~"}
OUTSIDE = "Numbering, replaced terms and text outside the sections"


def category(change: Change) -> str:
    """The one word for a change."""
    if change.status is not Status.UNCHANGED:
        return "changed" if change.status is Status.MODIFIED else change.status.value
    return (
        "moved"
        if change.moved
        else "retitled"
        if change.retitled
        else "renumbered"
        if change.renumbered
        else "unchanged"
    )


def tally(changes: Sequence[Change]) -> list[tuple[str, int]]:
    counts = Counter(map(category, changes))
    return [(name, counts[name]) for name in CATEGORIES if counts[name]]


def by_seriousness(changes: Sequence[Change]) -> list[Change]:
    """Removals, then what lost most, then additions, then the rest."""

    def rank(change: Change) -> tuple[int, float]:
        if change.status in (Status.REMOVED, Status.ADDED):
            return 3 * (change.status is Status.ADDED), -count_words(change.section.words)
        if change.status is Status.UNCHANGED:
            return 5, 0
        if change.highlights and change.lost < 0.5:
            is_one_sided, kind = min(map(_rank, change.highlights))
            return 2, is_one_sided * len(HighlightKind) + kind
        return 1 if change.lost >= 0.5 else 4, -change.change

    return sorted(changes, key=rank)


def shown(changes: Sequence[Change]) -> list[Change]:
    """The changes that get an entry of their own in the short views."""
    return [change for change in changes if change.notable and not change.only_replaced_terms]


def _rank(highlight: Highlight) -> tuple[bool, int]:
    is_figure = highlight.kind in (
        HighlightKind.AMOUNT,
        HighlightKind.PERCENTAGE,
        HighlightKind.DURATION,
        HighlightKind.DATE,
    )
    return is_figure and not (highlight.old and highlight.new), list(HighlightKind).index(highlight.kind)


def highlights(change: Change, most: int = 3) -> list[str]:
    """“30 days → 10 days”, “+not”, “−$500”: the weightiest first, and a count of the rest."""
    texts = Counter(
        f"{h.old} → {h.new}" if h.old and h.new else f"+{h.new}" if h.new else f"−{h.old}"
        for h in sorted(change.highlights, key=_rank)
    )
    listed = [text + (f" ({count}×)" if count > 1 else "") for text, count in texts.items()]
    return listed if len(listed) <= most + 1 else [*listed[:most], f"{len(listed) - most} more"]


def what_matters(changes: Sequence[Change]) -> list[Change]:
    """The changes that have highlights, the weightiest first."""
    return sorted(
        (change for change in changes if change.highlights), key=lambda change: min(map(_rank, change.highlights))
    )


def title_of(comparison: Comparison) -> str:
    old, new = comparison.old_path, comparison.new_path
    return f"{old} → {new}" if old and new and old != new else comparison.path


def state_of(comparison: Comparison) -> str:
    """A phrase for a file as a whole; empty where the counts say it all."""
    old, new = comparison.old, comparison.new
    if comparison.status is FileStatus.SAME_TEXT:
        if old and new and old.digest == new.digest:
            return "same content"
        return "same text; only layout, wrapping or emphasis differs"
    if not old or not new:
        return "deleted file" if old else "new file"
    return "cannot be read in full" if comparison.status is FileStatus.UNREADABLE and comparison.changes else ""


def place_of(section: Section) -> str:
    return f"p. {section.page}" if section.page else f"line {section.line}" if section.line else ""


def facts(change: Change, with_place: bool = True) -> list[str]:
    """What happened to a section, in a few words each."""
    place = place_of(change.section) if with_place else ""
    if not change.old or not change.new:
        size = counted(count_words(change.section.words), "word") if change.section.words else "heading only"
        if change.new:
            return ["added", *([place] if place else []), size]
        return [
            f"moved to {change.moved_to}" if change.moved_to else "removed",
            *([f"was {place}"] if place else []),
            size,
        ]
    old = change.old[0]
    found = [place] if place else []
    if change.status in (Status.SPLIT, Status.MERGED):
        found.append(change.status.value)
    if any(edit.rewords for edit in change.edits):
        found.append(
            f"{max(1, round(100 * change.change))}% changed" if change.change else _wordless_edits(change.edits)
        )
    elif any(edit.cause is Cause.MOVED for edit in change.edits):
        found.append("text moved")
    was = f"was {old.number or 'unnumbered'}" if change.renumbered else f"was {place_of(old)}" if place_of(old) else ""
    if change.moved:
        found.append(f"moved, {was}" if was else "moved")
    elif change.renumbered:
        found.append(was)
    return found + (["retitled"] if change.retitled else [])


def _wordless_edits(edits: Sequence[Edit]) -> str:
    kinds = {edit.kind.value for edit in edits if edit.rewords}
    return next(
        (f"{kind} changed" for kind in ("link", "picture", "annotation", "field") if kind in kinds),
        "punctuation or a sign changed",
    )


def regrouping(change: Change) -> Iterator[tuple[str, Sequence[Section]]]:
    """The sections on each side of a split or a merge."""
    if len(change.old) > 1:
        yield "from", change.old
    if len(change.new) > 1:
        yield "into", change.new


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


def closing_lines(comparison: Comparison) -> Iterator[tuple[str, list[Run]]]:
    """What changed outside the sections' wording, each with its label."""
    for label, items in (
        ("renumbered", _renumberings(comparison.changes)),
        ("in the text", followed_numbers(comparison.changes)),
    ):
        if items:
            yield label, [Run(Role.SAME, ", ".join(items))]
    for term in comparison.replaced_terms:
        count = Run(Role.SAME, f", {counted(term.count, 'time')}")
        yield "throughout", [Run(Role.DELETED, term.old), Run(Role.INSERTED, term.new), count]
    if folded_away := [short_name(change.section) for change in comparison.changes if change.only_replaced_terms]:
        yield "only that in", [Run(Role.SAME, ", ".join(folded_away))]
    value: list[Edit] = []
    for edit in comparison.set_aside_edits:
        value.append(edit)
        if edit.text.endswith("\n"):
            yield from ((str(edit.aside).replace("-", " "), line) for line in split_lines(runs_of(value)))
            value = []


def folded(section: Section, length: int | None) -> tuple[str, int]:
    """The opening of a long section, and the count of words that it hides."""
    text = section.text
    if length is None or len(text) < 1.5 * length:
        return text, 0
    shown = len(section.words)
    for at, word in enumerate(section.words):
        length -= len(word.gap) + len(word.text)
        if length < 0 and (word.gap or not word.text.isascii()):
            shown = at
            break
    hidden = count_words(section.words[shown:])
    return (f"{spell(section.words[:shown])} …", hidden) if hidden else (text, 0)


def verdict(comparisons: Sequence[Comparison], enforced: bool = True) -> str:
    """One sentence on what the guard makes of a change."""
    findings = [finding for comparison in comparisons for finding in comparison.findings]
    errors = sum(finding.blocks for finding in findings)
    accepted = sum(finding.accepted is not None for finding in findings)
    warnings = len(findings) - errors - accepted
    counts = (
        ([counted(errors, "error")] if errors else [])
        + ([counted(warnings, "warning")] if warnings else [])
        + ([f"{accepted} accepted"] if accepted else [])
    )
    outcome = "Passed" if not errors else "Blocked" if enforced else "Not enforced"
    return f"{outcome}: {', '.join(counts) or 'no findings'} in {counted(len(comparisons), 'document')}."
