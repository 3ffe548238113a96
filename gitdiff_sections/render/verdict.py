"""What the guard tells someone whose commit it checked."""

from collections.abc import Callable, Sequence
from itertools import starmap, zip_longest
from operator import itemgetter

from rich.text import Text

from gitdiff_sections.model import Comparison, Finding
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.summary import outcome_of, title_of, verdict
from gitdiff_sections.text.wording import counted

_MOST_FINDINGS = 10
_COLOURS = {"error": "bold red", "warning": "yellow", "accepted": "green"}  # the most serious first
_LABEL_WIDTH = 9  # columns for "accepted"


def render_verdict(
    comparisons: Sequence[Comparison],
    notes: Sequence[str],
    terminal: Terminal,
    accept_command: Callable[[Comparison | None, Sequence[Finding]], str] | None,
    in_full: bool,
) -> str:
    """`accept_command` gives the command that approves findings of one file, or all; None if nothing is to block."""
    screen = Screen(terminal)
    total = sum(len(comparison.findings) for comparison in comparisons)
    selected = _most_serious(comparisons, total if in_full else _MOST_FINDINGS)
    for comparison, findings in zip(comparisons, selected, strict=True):
        if findings or comparison.notes:
            _write_document(screen, comparison, findings)
    blocking = [[finding for finding in comparison.findings if finding.blocks] for comparison in comparisons]
    shown = [finding for findings in selected for finding in findings]
    if len(shown) < total:
        errors = sum(map(len, blocking)) - sum(finding.blocks for finding in shown)
        rest = f"{counted(total - len(shown), 'more finding')}, {errors or 'none'} of them blocking"
        screen.write(styled(f"… and {rest}. `check --full` lists all."))
        screen.blank()
    for note in notes:
        screen.write(styled(note, "dim"))
    blocked = [(comparison, findings) for comparison, findings in zip(comparisons, blocking, strict=True) if findings]
    screen.write(styled(verdict(comparisons, enforced=accept_command is not None), "bold red" if blocked else "green"))
    if blocked and accept_command:
        commands = list(starmap(accept_command, blocked))
        if len(commands) > _MOST_FINDINGS:
            commands = [accept_command(None, [])]
        _write_commands(screen, commands)
    return str(screen)


def _most_serious(comparisons: Sequence[Comparison], count: int) -> list[list[Finding]]:
    """The findings to show of each document. The documents take turns, so that a long list hides no other's error."""
    ranked = []
    for document, comparison in enumerate(comparisons):
        for turn, finding in enumerate(sorted(comparison.findings, key=_seriousness)):
            ranked.append(((_seriousness(finding), turn), document, finding))
    ranked.sort(key=itemgetter(0))
    selected: list[list[Finding]] = [[] for _ in comparisons]
    for _, document, finding in ranked[:count]:
        selected[document].append(finding)
    return selected


def _seriousness(finding: Finding) -> int:
    return list(_COLOURS).index(outcome_of(finding))


def _write_document(screen: Screen, comparison: Comparison, findings: Sequence[Finding]) -> None:
    screen.write(styled(title_of(comparison), "bold"))
    for note in comparison.notes:
        screen.write(styled(note, "dim"), indent=2)
    for finding, following in zip_longest(findings, findings[1:]):
        write_finding(screen, finding, quoted=not following or following.quote != finding.quote)
    screen.blank()


def _write_commands(screen: Screen, commands: Sequence[str]) -> None:
    steps = "this command, run it" if len(commands) == 1 else "these commands, run them"
    screen.write(styled(f"If this is intended, put your reason in {steps}, and commit:"))
    screen.blank()
    for command in commands:
        screen.write_unwrapped(styled(command, "bold"), indent=2)


def write_finding(screen: Screen, finding: Finding, quoted: bool) -> None:
    label = outcome_of(finding)
    screen.write_labelled(
        styled(f"{label:<{_LABEL_WIDTH}}", _COLOURS[label]),
        styled(finding.message),
        Text(" "),
        styled(f"[{finding.rule}]", "dim"),
        indent=2,
    )
    if finding.accepted:
        screen.write(styled(f"Reason: {' '.join(finding.accepted.split())}"), indent=2 + _LABEL_WIDTH)
    elif finding.quote and quoted:
        screen.write(styled(f"“{finding.quote}”", "dim"), indent=2 + _LABEL_WIDTH, hang=1)
    for sentence in finding.near_misses:
        screen.write(styled(sentence, "cyan"), indent=2 + _LABEL_WIDTH, hang=2)
