"""The terminal view of a comparison."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from gitdiff_sections.model import UNTRACKED, Change, Comparison, FileStatus, Finding, Op, Severity, count_words
from gitdiff_sections.model.redline import Phrase
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.answers import answer_lines, answers_title
from gitdiff_sections.render.closing import closing_lines, doubt_line, scan_lists
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.excerpts import excerpts, heading_lines
from gitdiff_sections.render.phrases import folded, phrases_of, split_lines
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.text.wording import counted, name_of

_FOLD_TO = 280  # characters of a removed or an added section
_LISTED_SECTIONS = 30  # of a new or a deleted file
_COLOURS = {
    "removed": "red",
    "added": "green",
    "changed": "yellow",
    "split": "yellow",
    "merged": "yellow",
    "moved": "cyan",
    "retitled": "yellow",
}
_GLANCE = 8  # changes that can be taken in without a summary
_SHORT_NAME = 40  # characters, to leave room for highlights on the line
BODY_INDENT = 4


def render_comparisons(
    comparisons: Iterable[Comparison], terminal: Terminal, unfold: str | None, notes: Sequence[str] = ()
) -> str:
    """`unfold` is what to type to see folded text, or None to fold nothing."""
    screen = Screen(terminal)
    for comparison in comparisons:
        screen.blank()
        _write_comparison(screen, comparison, unfold)
    for note in notes:
        screen.blank()
        screen.write(styled(note, "dim"))
    return str(screen)


def _write_comparison(screen: Screen, comparison: Comparison, unfold: str | None) -> None:
    findings = summary.told_findings(comparison)
    title = styled(summary.title_of(comparison), "bold")
    if comparison.status is FileStatus.UNREADABLE and not comparison.changes:
        causes = "; ".join(finding.message for finding in findings) or "cannot be read"
        screen.write_unwrapped(Text.assemble(title, "   ", styled(causes, "red")))
        return
    if comparison.counterparts and unfold:
        _write_counterparts(screen, comparison, title, unfold)
        write_findings(screen, [finding for finding in findings if finding.rule in ("unreadable", "left-guard")])
        return
    if comparison.status is FileStatus.SAME_TEXT:
        screen.write_unwrapped(Text.assemble(title, "   ", styled(summary.state_of(comparison), "dim")))
    else:
        _write_header(screen, comparison, title)
    for note in comparison.notes:
        screen.write(styled(note, "dim"), indent=2)
    write_findings(screen, [finding for finding in findings if finding.rule == UNTRACKED])
    _write_answers(screen, comparison)
    if unfold and not (comparison.old and comparison.new):
        _write_contents(screen, comparison.changes, unfold)
    else:
        _write_changes(screen, comparison, unfold)
        write_closing_lines(screen, comparison)
    _write_scan_lists(screen, comparison)
    write_findings(screen, [finding for finding in findings if finding.rule != UNTRACKED])


def _write_answers(screen: Screen, comparison: Comparison) -> None:
    if lines := answer_lines(comparison):
        screen.blank()
        screen.write(styled(answers_title(comparison), "bold"), hang=2)
    for label, line in lines:
        screen.write_labelled(styled(f"{label:<11}", "dim"), screen.redline(line), indent=2)


def _write_changes(screen: Screen, comparison: Comparison, unfold: str | None) -> None:
    """In reading order, but first those that were not tracked."""
    redline, shown = Redline(comparison), ranking.shown(comparison.changes, fold=bool(unfold))
    changes = sorted(shown, key=lambda change: not change.is_untracked)
    if len(changes) > _GLANCE:
        _write_what_matters(screen, comparison.changes)
    for change in changes:
        screen.blank()
        write_change(screen, Clause(redline, change), unfold)


def _write_scan_lists(screen: Screen, comparison: Comparison) -> None:
    for title, places in scan_lists(comparison):
        screen.blank()
        screen.write(styled(f"? {title}", "bold"))
        for doubt in places:
            screen.write(screen.redline(doubt_line(doubt)), indent=BODY_INDENT, hang=2)


def _write_counterparts(screen: Screen, comparison: Comparison, title: Text, unfold: str) -> None:
    screen.write(title, hang=2)
    screen.write(styled(comparison.notes[0], "bold yellow"), indent=2)
    advice = f"Each section stands beside the nearest of the other. {unfold} shows a redline."
    for note in (*comparison.notes[1:], advice):
        screen.write(styled(note, "dim"), indent=2)
    screen.blank()
    width = (screen.width - 6) // 2
    for names in summary.counterpart_names(comparison):
        old, new = (styled(name, "dim" if name == summary.NO_COUNTERPART else "") for name in names)
        old.truncate(width, overflow="ellipsis", pad=True)
        new.truncate(width, overflow="ellipsis")
        screen.write_unwrapped(Text.assemble(old, styled(" │ ", "dim"), new), indent=2)


def _write_header(screen: Screen, comparison: Comparison, title: Text) -> None:
    state = summary.state_of(comparison)
    parts = [styled(state, "bold")] if state else []
    parts += [
        styled(f"{count:,} {name}", _COLOURS.get(name, "dim")) for name, count in ranking.tally(comparison.changes)
    ]
    _write_headline(screen, title, parts)


def _write_headline(screen: Screen, head: Text, parts: Sequence[Text]) -> None:
    """The facts follow on the same line if they fit, and are never broken in the middle."""
    line = head
    for at, part in enumerate(parts):
        joint = Text.assemble((" · ", "dim")) if at else Text("   ")
        needed = part.cell_len if at else sum(fact.cell_len + joint.cell_len for fact in parts)
        if line.cell_len + joint.cell_len + needed + 2 > screen.width:
            screen.write(line, hang=2)
            line, joint = Text(""), Text("  ")
        line = Text.assemble(line, joint, part)
    screen.write(line, hang=2)


def _highlights(change: Change) -> list[Text]:
    return [styled(text, "bold cyan") for text in ranking.highlights(change)]


def _write_what_matters(screen: Screen, changes: Sequence[Change]) -> None:
    named = ranking.what_matters(changes)[:_GLANCE]
    if not named:
        return
    screen.blank()
    for change in named:
        _write_headline(screen, styled(f"* {name_of(change.section, _SHORT_NAME)}"), _highlights(change))
    if rest := ranking.the_rest(changes, named):
        screen.write(styled(rest, "bold"), indent=2)


def write_change(screen: Screen, clause: Clause, unfold: str | None) -> None:
    change = clause.change
    category = ranking.category(change)
    mark = styled(f"{ranking.MARKS.get(category, '=')} ", f"bold {_COLOURS.get(category, '')}")
    if change.retitled and change.section.title_words:
        number = f"{change.section.number} " if change.section.number else ""
        name = screen.redline([Phrase(Op.EQUAL, number), *phrases_of(change.title_edits)], "bold")
    else:
        name = styled(name_of(change.section), "bold")
    facts = [styled(fact, "dim") for fact in summary.particulars(change)] + _highlights(change)
    _write_headline(screen, Text.assemble(mark, name), facts)
    if not (change.old and change.new) and not any(edit.move_id for edit in change.edits):
        _write_whole_section(screen, change, _COLOURS[category], unfold)
        return
    for line in heading_lines(change, change.retitled and not change.section.title_words) + excerpts(clause):
        screen.write(screen.redline(line), indent=BODY_INDENT, hang=2)


def _write_whole_section(screen: Screen, change: Change, colour: str, unfold: str | None) -> None:
    shown, hidden = folded(change.section, _FOLD_TO if unfold else None)
    for line in split_lines([Phrase(Op.EQUAL, shown)]):
        screen.write(styled(line[0].text, colour), indent=BODY_INDENT, hang=2)
    if hidden:
        screen.write(styled(f"({counted(hidden, 'more word')}; {unfold} shows them)", "dim"), indent=BODY_INDENT)


def _write_contents(screen: Screen, changes: Sequence[Change], unfold: str) -> None:
    """A file that is all new, or all gone, is shown by its headings."""
    screen.blank()
    for change in changes[:_LISTED_SECTIONS]:
        category = ranking.category(change)
        name = styled(f"{ranking.MARKS[category]} {name_of(change.section)}", _COLOURS[category])
        _write_headline(screen, name, [styled(fact, "dim") for fact in summary.particulars(change) if fact != category])
    words = counted(sum(count_words(change.section.words) for change in changes), "word")
    more = f"{counted(len(changes) - _LISTED_SECTIONS, 'more section')}; " if len(changes) > _LISTED_SECTIONS else ""
    screen.write(styled(f"({more}{unfold} shows all {words})", "dim"), indent=2)


def write_closing_lines(screen: Screen, comparison: Comparison) -> None:
    lines = list(closing_lines(comparison))
    if lines:
        screen.blank()
    for label, line in lines:
        screen.write_labelled(styled(f"{label:<13}", "dim"), screen.redline(line), indent=2)


def write_findings(screen: Screen, findings: Sequence[Finding]) -> None:
    if findings:
        screen.blank()
    for finding in findings:
        colour = "bold red" if finding.severity is Severity.ERROR else "yellow"
        screen.write(styled(f"! {finding.message}", colour), hang=2)
