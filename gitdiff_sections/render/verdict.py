"""What the guard tells someone whose commit it checked."""

from collections.abc import Callable, Sequence

from rich.text import Text

from gitdiff_sections.model import Comparison, Finding
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.summary import outcome_of, title_of, verdict
from gitdiff_sections.text.wording import counted

_MOST_FINDINGS = 10
_COLOURS = {"accepted": "green", "error": "bold red", "warning": "yellow"}
_LABEL = 9  # columns for "accepted"


def render_verdict(
    comparisons: Sequence[Comparison],
    notes: Sequence[str],
    terminal: Terminal,
    accept_command: Callable[[Comparison | None, Sequence[Finding]], str] | None,
    in_full: bool,
) -> str:
    """`accept_command` gives the command that approves findings of one file, or all; None if nothing is to block."""
    screen = Screen(terminal)
    findings = [(comparison, finding) for comparison in comparisons for finding in comparison.findings]
    findings.sort(key=lambda entry: (not entry[1].blocks, entry[1].accepted is not None))
    shown, hidden = (findings, []) if in_full else (findings[:_MOST_FINDINGS], findings[_MOST_FINDINGS:])
    for comparison in comparisons:
        own = [finding for owner, finding in shown if owner is comparison]
        if own or comparison.notes:
            screen.write(styled(title_of(comparison), "bold"))
            for note in comparison.notes:
                screen.write(styled(note, "dim"), indent=2)
            for finding, following in zip(own, [*own[1:], None], strict=False):
                write_finding(screen, finding, quoted=not following or following.quote != finding.quote)
            screen.blank()
    if hidden:
        errors = sum(finding.blocks for _, finding in hidden)
        rest = f"{counted(len(hidden), 'more finding')}, {errors or 'none'} of them blocking"
        screen.write(styled(f"… and {rest}. `check --full` lists all."))
        screen.blank()
    for note in notes:
        screen.write(styled(note, "dim"))
    blocked = [comparison for comparison in comparisons if any(finding.blocks for finding in comparison.findings)]
    screen.write(styled(verdict(comparisons, enforced=accept_command is not None), "bold red" if blocked else "green"))
    if blocked and accept_command:
        screen.write(styled("If this is intended, put your reason in this command, run it, and commit:"))
        screen.blank()
        commands = [accept_command(c, [finding for finding in c.findings if finding.blocks]) for c in blocked]
        for command in commands if len(commands) <= _MOST_FINDINGS else [accept_command(None, [])]:
            screen.write_unwrapped(styled(command, "bold"), indent=2)
    return str(screen)


def write_finding(screen: Screen, finding: Finding, quoted: bool) -> None:
    label = outcome_of(finding)
    screen.write_labelled(
        styled(f"{label:<{_LABEL}}", _COLOURS[label]),
        styled(finding.message),
        Text(" "),
        styled(f"[{finding.rule}]", "dim"),
        indent=2,
    )
    if finding.accepted:
        screen.write(styled(f"Reason: {' '.join(finding.accepted.split())}"), indent=2 + _LABEL)
    elif finding.quote and quoted:
        screen.write(styled(f"“{finding.quote}”", "dim"), indent=2 + _LABEL, hang=1)
    for sentence in finding.near_misses:
        screen.write(styled(sentence, "cyan"), indent=2 + _LABEL, hang=2)
