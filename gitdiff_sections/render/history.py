"""The terminal view of one clause's history."""

from collections.abc import Sequence

from gitdiff_sections.model import Revision
from gitdiff_sections.render.closing import followed_numbers
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.moves import Moves
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.summary import title_of
from gitdiff_sections.render.terminal import BODY_INDENT, write_change


def render_history(revisions: Sequence[Revision], terminal: Terminal, unfold: str | None) -> str:
    screen = Screen(terminal)
    for revision in revisions:
        comparison = revision.comparison
        screen.blank()
        screen.write(
            styled(revision.commit[:10], "yellow"),
            styled(f"  {revision.date[:10]}  {revision.author}  ", "dim"),
            styled(revision.subject, "bold"),
            hang=2,
        )
        renamed = [title_of(comparison)] if title_of(comparison) != comparison.path else []
        for note in (*renamed, *comparison.notes):
            screen.write(styled(note, "dim"), indent=2)
        write_change(screen, revision.change, Moves(comparison.changes), unfold)
        if followed := followed_numbers([revision.change]):
            screen.write(styled(f"in the text: {', '.join(followed)}", "dim"), indent=BODY_INDENT)
        if revision.reason:
            screen.write_labelled(
                styled("Reason: ", "green"), styled(" ".join(revision.reason.split())), indent=BODY_INDENT
            )
    return str(screen)
