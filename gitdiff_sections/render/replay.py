"""What the guard would have said of past commits, and how often each rule fired."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from gitdiff_sections.model import ReviewedCommit
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.history import write_commit
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.summary import outcome_of, title_of
from gitdiff_sections.render.verdict import write_finding
from gitdiff_sections.text.wording import counted

_MOST_FINDINGS = 3  # of one document in one commit
_COLUMNS = {"commits": "commits blocked", "error": "errors", "warning": "warnings", "accepted": "accepted"}


def render_replay(commits: Iterable[ReviewedCommit], notes: Sequence[str], terminal: Terminal, in_full: bool) -> str:
    screen = Screen(terminal)
    by_rule: dict[str, Counter[str]] = defaultdict(Counter)
    total = guarded = blocked = 0
    for reviewed in commits:
        findings = [finding for comparison in reviewed.comparisons for finding in comparison.findings]
        for finding in findings:
            by_rule[finding.rule][outcome_of(finding)] += 1
        blocking = {finding.rule for finding in findings if finding.blocks}
        for rule in blocking:
            by_rule[rule]["commits"] += 1
        total += 1
        if reviewed.comparisons:
            guarded += 1
        if blocking:
            blocked += 1
        if blocking or (in_full and findings):
            _write_findings(screen, reviewed, in_full)
    _write_counts(screen, by_rule)
    screen.blank()
    if guarded:
        summary = f"Of {counted(total, 'commit')}, {guarded:,} changed a guarded document, and {blocked:,} would block."
        screen.write(styled(summary, "bold"))
    else:
        screen.write(styled(f"Nothing was compared: of {counted(total, 'commit')}, none changes a guarded document."))
    for note in notes:
        screen.write(styled(note))
    if by_rule and not in_full:
        screen.write(styled("--full lists every finding, warnings too.", "dim"))
    return str(screen)


def _write_findings(screen: Screen, reviewed: ReviewedCommit, in_full: bool) -> None:
    write_commit(screen, reviewed.commit)
    for comparison in reviewed.comparisons:
        if findings := [finding for finding in comparison.findings if in_full or finding.blocks]:
            screen.write(styled(title_of(comparison)), indent=2)
            shown = findings if in_full else findings[:_MOST_FINDINGS]
            for finding in shown:
                write_finding(screen, finding, quoted=in_full)
            if len(findings) > len(shown):
                screen.write(styled(f"… and {counted(len(findings) - len(shown), 'more error')}", "dim"), indent=2)


def _write_counts(screen: Screen, counts: dict[str, Counter[str]]) -> None:
    if not counts:
        return
    width = max(map(len, counts))
    screen.blank()
    screen.write_unwrapped(styled("  ".join(["rule".ljust(width), *_COLUMNS.values()]), "dim"))
    for rule in sorted(counts, key=lambda rule: (-counts[rule]["commits"], -counts[rule].total(), rule)):
        figures = (f"{counts[rule][column]:>{len(title)},}" for column, title in _COLUMNS.items())
        screen.write_unwrapped(styled("  ".join([rule.ljust(width), *figures])))
