"""The terminal view of a clause's history, and of an audit trail."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from gitdiff_sections.model import Commit, Revision
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.render.closing import followed_numbers
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.summary import title_of
from gitdiff_sections.render.terminal import BODY_INDENT, write_change, write_closing_lines
from gitdiff_sections.render.trail import (
    NOT_APPROVED,
    as_new_document,
    by_document,
    day_of,
    describe_arrival,
    findings_of,
)


def render_history(revisions: Iterable[Revision], terminal: Terminal, in_full: bool, path: str | None) -> str:
    """`path` is the document that need not be named."""
    screen = Screen(terminal)
    for commit, of_commit in groupby(revisions, lambda revision: revision.commit):
        write_commit(screen, commit)
        list(by_document(of_commit, lambda own: _write_document(screen, own, in_full, path)))
    return str(screen) or "No clause changed in these commits.\n"


def _write_document(screen: Screen, revisions: Sequence[Revision], in_full: bool, path: str | None) -> None:
    comparison = revisions[0].comparison
    if title_of(comparison) != path:
        screen.write(styled(title_of(comparison), "underline"), indent=2)
    if not in_full and (addition := as_new_document(revisions)):
        screen.write(styled(f"{addition}; --full shows them", "dim"), indent=BODY_INDENT)
        return
    for note in comparison.notes:
        screen.write(styled(note, "dim"), indent=2)
    redline = Redline(comparison)
    for revision in revisions:
        _write_revision(screen, revision, redline, None if in_full else "--full")


def write_commit(screen: Screen, commit: Commit) -> None:
    screen.blank()
    facts = styled(f"  {day_of(commit.date)}  {commit.author}  ", "dim")
    screen.write(styled(str(commit), "yellow"), facts, styled(commit.subject, "bold"), hang=2)


def _write_revision(screen: Screen, revision: Revision, redline: Redline, unfold: str | None) -> None:
    if revision.change:
        write_change(screen, Clause(redline, revision.change), unfold)
        if followed := followed_numbers(revision.change):
            screen.write(styled(", ".join(followed), "dim"), indent=BODY_INDENT)
    else:
        write_closing_lines(screen, revision.comparison)
    for finding in findings_of(revision):
        if not finding.accepted:
            label = styled(f"{NOT_APPROVED.capitalize()}: ", "bold red") if finding.blocks else styled("! ", "yellow")
            screen.write_labelled(label, styled(f"{finding.message} [{finding.rule}]"), indent=BODY_INDENT)
    if revision.reason:
        reason = styled(" ".join(revision.reason.split()))
        screen.write_labelled(styled("Reason: ", "green"), reason, indent=BODY_INDENT)
    for arrival in revision.arrivals:
        screen.write_labelled(styled("Approval: ", "green"), styled(describe_arrival(arrival)), indent=BODY_INDENT)
