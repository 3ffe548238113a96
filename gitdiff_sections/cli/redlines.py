"""`--format docx` and `--format pdf`: one file for `compare`, and a folder of them for `diff`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from gitdiff_sections.cli.file_names import file_names
from gitdiff_sections.cli.output import say, warn, write_bytes
from gitdiff_sections.cli.sending import tell_what_was_left_out
from gitdiff_sections.errors import SectionsError, cause_of
from gitdiff_sections.export.outward import for_audience
from gitdiff_sections.git.config import setting
from gitdiff_sections.model import INSIDERS, UNTRACKED, Audience, Comparison, FileStatus, Format, Private
from gitdiff_sections.model.formats import suffix
from gitdiff_sections.model.outward import Outward
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.render.closing import doubt_line, scan_lists
from gitdiff_sections.render.phrases import marked_text
from gitdiff_sections.runtime.files import write_whole
from gitdiff_sections.text.wording import as_sentence

_NO_NAME = "gitdiff-sections"


def write_redlines(comparisons: Sequence[Comparison], scorer: Scorer, options: Namespace, audience: Audience) -> None:
    folder = Path(options.output) if options.command == "diff" else None
    names = file_names([comparison.path for comparison in comparisons], options.format)
    outwards, stored_parts, failures = [], 0, []
    for comparison, name in zip(comparisons, names, strict=True):
        if folder and comparison.status is FileStatus.SAME_TEXT and not comparison.changes:
            say(f"{comparison.path} did not change, and gets no redline")
            continue
        try:
            _require_readable(comparison)
            outward = for_audience(comparison, audience, scorer)
            content, left_out = _redline(comparison, outward, audience, options)
        except Exception as error:  # it stops no other document
            cause = cause_of(error)
            failures.append(cause if comparison.path in cause else f"{comparison.path}: {cause}")
            continue
        outwards.append(outward)
        stored_parts += left_out
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, content)
            say(f"{comparison.path} → {folder / name}")
        else:
            write_bytes(content)
    if not comparisons:
        say("No documents changed, so nothing was written.")
    if outwards and audience != INSIDERS:
        tell_what_was_left_out(comparisons, outwards, audience, stored_parts)
    if failures:
        warn(*failures[:-1])
        raise SectionsError(failures[-1])


def _require_readable(comparison: Comparison) -> None:
    for side in (comparison.old, comparison.new):
        if side and side.failure:
            raise SectionsError(f"{side.path} cannot be read, so it has no redline: {side.failure}")


def _redline(original: Comparison, outward: Outward, audience: Audience, options: Namespace) -> tuple[bytes, int]:
    """With the number of stored parts that were left out."""
    comparison = outward.comparison
    unread = [as_sentence(own.message) for own in original.findings if own.rule == "unreadable"]
    keeps_pending = options.format == "docx" and all(
        side and side.format is Format.WORD for side in (original.old, original.new)
    )

    def told(notes: Sequence[str]) -> list[str]:
        return [note for note in notes if not (keeps_pending and "read as accepted" in note)]

    warn(*told(original.notes), *unread)
    if options.format == "pdf":
        from gitdiff_sections.export.pdf import pdf_redline

        return pdf_redline(outward, audience), 0

    from gitdiff_sections.export.word import word_redline

    sides = [side for side in (original.old, original.new) if side]
    warn(*(f"{side.path} has a password, and the redline has none" for side in sides if side.is_secret))
    notes = [f"{finding.message}." for finding in comparison.findings if finding.rule == UNTRACKED]
    if audience.sees_findings:
        notes += [*told(comparison.notes), *unread]
    elif any(side.unreadable for side in sides) or Private.ATTACHMENT in outward.changed:
        notes += comparison.notes  # the other side needs none on how the files were read, unless a part was not
    for title, places in scan_lists(comparison):
        notes += [f"{title}, {marked_text(doubt_line(place))}" for place in places]
    ending = suffix(options.output or "") if options.command == "compare" else ".docx"
    redline = word_redline(outward, audience, options.author or _git_user(), notes, ending)
    if redline.pending_authors:
        warn(f"still pending, under their names: the changes by {', '.join(redline.pending_authors)}")
    if redline.replaced_authors:
        names = ", ".join(redline.replaced_authors)
        advice = "If they are the other side's, give their file as the old one."
        warn(f"tracked as yours: the changes by {names} that only the new file has. {advice}")
    return redline.content, redline.left_out


def _git_user() -> str:
    try:
        return setting("user.name") or _NO_NAME
    except (SectionsError, OSError):  # `compare` needs no git
        return _NO_NAME
