"""What every view says about a comparison and about each change, before any markup."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from gitdiff_sections.model import (
    UNTRACKED,
    Cause,
    Change,
    Comparison,
    Document,
    Edit,
    FileStatus,
    Finding,
    Kind,
    OnScan,
    Section,
    Status,
    count_words,
    spell,
)
from gitdiff_sections.render.pages import place_of, place_of_edits
from gitdiff_sections.text.wording import counted, name_of

# The guard's other findings would only repeat what the redline shows.
_TOLD_RULES = (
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
_PUNCTUATION = ".,;:!?'\"‘’“”„«»。，、；： \n\t"
_LONGEST_TITLE = 15  # words


def document_title(comparison: Comparison) -> str:
    """Its first heading or its first line, if that is like a title, and else the name of its file."""
    line = _first_line(comparison.new or comparison.old)
    is_title = 1 < len(line.split()) <= _LONGEST_TITLE and line[-1] not in ".:" and not line[0].isdigit()
    return " ".join(line.split()) if is_title else PurePath(comparison.path).name or "the document"


def _first_line(document: Document | None) -> str:
    if not document or not document.sections or document.sections[0].number:
        return ""
    first = document.sections[0]
    words = first.title_words or first.words[: 2 * _LONGEST_TITLE]
    return spell(word for word in words if word.is_running_text).partition("\n")[0]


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
        lists = {"doubt": comparison.doubts, "filled blank": comparison.filled}
        return ", ".join(counted(len(places), noun) for noun, places in lists.items() if places)
    if not old or not new:
        return "deleted file" if old else "new file"
    return "cannot be read in full" if comparison.status is FileStatus.UNREADABLE and comparison.changes else ""


def told_findings(comparison: Comparison) -> list[Finding]:
    return [finding for finding in comparison.findings if finding.rule in _TOLD_RULES]


def counterpart_names(comparison: Comparison) -> list[tuple[str, str]]:
    def name(section: Section | None) -> str:
        return name_of(section) if section else NO_COUNTERPART

    return [(name(old), name(new)) for old, new in comparison.counterparts]


def particulars(change: Change, with_place: bool = True) -> list[str]:
    """What happened to a section, in a few words each."""
    return [*events(change, with_place), *tracking(change)]


def events(change: Change, with_place: bool = True) -> list[str]:
    place = place_of_edits(change) if with_place else ""
    facts = _on_an_edited_section(change, place) if change.old and change.new else _on_a_whole_section(change, place)
    doubts = counted(change.doubts, "doubt") if change.doubts else ""
    return [fact for fact in (*facts, doubts) if fact]


def tracking(change: Change) -> Iterator[str]:
    authors = dict.fromkeys(signature(edit) for edit in change.all_edits if edit.tracked)
    if change.is_untracked:
        yield "partly NOT TRACKED" if authors else "NOT TRACKED"
    if authors:
        yield f"tracked by {'; '.join(authors)}"
    yield from dict.fromkeys(signature(edit) for edit in change.all_edits if edit.rejects)


def signature(edit: Edit) -> str:
    """Who tracked an edit and on which day, that nobody did, or whose change it rejects. Else it is empty."""
    if edit.rejects:
        return f"rejects a change by {edit.rejects.author or 'someone'}"
    if not edit.tracked:
        return "not tracked" if edit.is_untracked else ""
    author, day = edit.tracked.author or "someone", (edit.tracked.date or "")[: len("YYYY-MM-DD")]
    return f"{author}, {day}" if day else author


def _on_a_whole_section(change: Change, place: str) -> list[str]:
    size = counted(count_words(change.section.words), "word") if change.section.words else "heading only"
    if change.new:
        return ["added", place, size]
    event = f"moved to {change.moved_to}" if change.moved_to else "removed"
    return [event, f"was {place}" if place else "", size]


def _on_an_edited_section(change: Change, place: str) -> Iterator[str]:
    yield place
    if change.status in (Status.SPLIT, Status.MERGED):
        yield change.status.value
    yield _extent(change)
    old = change.old[0]
    former_place = (old.number or "unnumbered") if change.renumbered else place_of(old)
    if change.moved:
        yield f"moved, was {former_place}" if former_place else "moved"
    elif change.renumbered:
        yield f"was {former_place}"
    if change.retitled:
        yield "retitled"
    if change.is_plain_diff:
        yield "plain diff"


def _extent(change: Change) -> str:
    """How much of the body changed."""
    edits = [edit for edit in change.edits if edit.rewords and not edit.on_scan]
    if not edits and any(edit.on_scan is OnScan.FILLED for edit in change.edits):
        return "filled in"
    if not edits:
        return "text moved" if any(edit.cause is Cause.MOVED for edit in change.edits) else ""
    with_words = [edit for edit in edits if edit.words]
    if with_words and all(edit.is_recased for edit in with_words):
        return "capitals changed"
    return f"{max(1, round(100 * change.change))}% changed" if change.change else _wordless_edits(change, edits)


def _wordless_edits(change: Change, edits: Sequence[Edit]) -> str:
    if all(edit.slot for edit in edits):
        return "same words in another cell or item"
    kinds = {edit.kind for edit in edits}
    if kinds == {Kind.OTHER}:
        return "changed, but not in its words"
    if hidden := next(filter(None, (token.block.private for token in change.tokens_of(edits))), None):
        return f"{hidden} changed"
    for kind in (Kind.LINK, Kind.PICTURE, Kind.ANNOTATION, Kind.FIELD):
        if kind in kinds:
            return f"{kind} changed"
    return "a sign changed" if any(edit.text.strip(_PUNCTUATION) for edit in edits) else "punctuation changed"


def regrouping(change: Change) -> Iterator[tuple[str, str]]:
    """The sections on each side of a split or a merge."""
    for word, sections in (("merged from", change.old), ("split into", change.new)):
        if len(sections) > 1:
            yield word, " + ".join(map(name_of, sections))


def outcome_of(finding: Finding) -> str:
    return "accepted" if finding.accepted else finding.severity.value


def verdict(comparisons: Sequence[Comparison], enforced: bool = True) -> str:
    """What the guard makes of a change."""
    judged = [comparison for comparison in comparisons if comparison.is_judged]
    others = f"Not judged: {counted(len(comparisons) - len(judged), 'unguarded document')}."
    if not judged:
        return others
    findings = [finding for comparison in judged for finding in comparison.findings]
    errors = [finding for finding in findings if finding.blocks]
    accepted = [finding for finding in findings if finding.accepted is not None]
    counts = []
    if errors:
        counts.append(counted(len(errors), "error"))
    if warnings := len(findings) - len(errors) - len(accepted):
        counts.append(counted(warnings, "warning"))
    if accepted:
        counts.append(f"{len(accepted)} accepted")
    outcome = "Passed"
    if errors:
        outcome = "Blocked" if enforced else "Not enforced"
    said = f"{outcome}: {', '.join(counts) or 'no findings'} in {counted(len(judged), 'document')}."
    return said if len(judged) == len(comparisons) else f"{said} {others}"
