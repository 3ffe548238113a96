"""What every view says about a comparison and about each change, before any markup."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from gitdiff_sections.model import (
    UNTRACKED,
    Cause,
    Change,
    Comparison,
    Edit,
    FileStatus,
    Finding,
    Format,
    Kind,
    Section,
    Status,
    Token,
    count_words,
    spell,
)
from gitdiff_sections.text.wording import counted, name_of

# The guard's other findings would only repeat what the redline shows.
TOLD_RULES = (
    UNTRACKED,
    "unreadable",
    "left-guard",
    "stale-reference",
    "term-left-behind",
    "definition-changed",
    "undefined-term",
    "unverified",
)
NO_COUNTERPART = "(none)"
_LONGEST_TITLE = 15  # words


def document_title(comparison: Comparison) -> str:
    """Its first heading or its first line, if that is like a title, and else the name of its file."""
    document = comparison.new or comparison.old
    first = document.sections[0] if document and document.sections else None
    words = first.title_words or first.words[: 2 * _LONGEST_TITLE] if first and not first.number else ()
    line = spell(word for word in words if word.is_running_text).partition("\n")[0]
    is_title = 1 < len(line.split()) <= _LONGEST_TITLE and line[-1] not in ".:" and not line[0].isdigit()
    return " ".join(line.split()) if is_title else PurePath(comparison.path).name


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
    if comparison.doubts or comparison.filled:
        counts = (counted(len(comparison.doubts), "doubt"), counted(len(comparison.filled), "filled blank"))
        return ", ".join(count for count in counts if not count.startswith("0"))
    if not old or not new:
        return "deleted file" if old else "new file"
    return "cannot be read in full" if comparison.status is FileStatus.UNREADABLE and comparison.changes else ""


def counterpart_names(comparison: Comparison) -> list[tuple[str, str]]:
    def name(section: Section | None) -> str:
        return name_of(section) if section else NO_COUNTERPART

    return [(name(old), name(new)) for old, new in comparison.counterparts]


def place_of(section: Section) -> str:
    """Word shows no numbers of lines or paragraphs, so there a section is found by its path alone."""
    if section.page:
        return f"p. {section.page}"
    first = next(iter(section.title_words or section.words), None)
    is_text_file = first is not None and first.block.format is not Format.WORD
    return f"line {section.line}" if section.line and is_text_file else ""


def line_of(token: Token) -> str:
    return f"line {token.block.line}" if token.block.line and token.block.format is not Format.WORD else ""


def particulars(change: Change, with_place: bool = True) -> list[str]:
    """What happened to a section, in a few words each."""
    return [*_events(change, with_place), *tracking_of(change)]


def tracking_of(change: Change) -> list[str]:
    """Who tracked its edits, and whether some are not tracked."""
    authors = dict.fromkeys(signature(edit) for edit in (*change.title_edits, *change.edits) if edit.tracked)
    untracked = ["partly NOT TRACKED" if authors else "NOT TRACKED"] if change.is_untracked else []
    return untracked + ([f"tracked by {'; '.join(authors)}"] if authors else [])


def signature(edit: Edit) -> str:
    if edit.tracked:
        return ", ".join(filter(None, (edit.tracked.author or "someone", (edit.tracked.date or "")[:10])))
    return "not tracked" if edit.is_untracked else ""


def _events(change: Change, with_place: bool) -> list[str]:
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
    if {edit.is_recased for edit in change.edits if edit.rewords and edit.words} == {True}:
        found.append("capitals changed")
    elif any(edit.rewords for edit in change.edits):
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
    found += ["retitled"] if change.retitled else []
    return [*found, "plain diff"] if change.is_plain_diff else found


def _wordless_edits(edits: Sequence[Edit]) -> str:
    if all(edit.slot for edit in edits if edit.rewords):
        return "same words in another cell or item"
    kinds = {edit.kind.value for edit in edits if edit.rewords}
    if kinds == {Kind.OTHER.value}:
        return "changed in more than its words"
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


def outcome_of(finding: Finding) -> str:
    return "accepted" if finding.accepted else finding.severity.value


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
