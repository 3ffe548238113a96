"""Two versions against their common base: what each view says of them, and the terminal's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from gitdiff_sections.model import UNTRACKED, Change, Comparison, Op, count_words
from gitdiff_sections.model.redline import Line, remark
from gitdiff_sections.model.three_way import BaseClause, State, ThreeWay
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.closing import set_aside_lines, with_labels
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.excerpts import lines_of
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.wording import counted, name_of

STATE_NAMES = {
    State.CONFLICT: "in conflict",
    State.BOTH: "changed by both, and merges",
    State.THEIRS: "theirs only",
    State.OURS: "ours only",
    State.SAME: "the same on both sides",
}
_WARNED_RULES = (UNTRACKED, "unreadable", "unverified")
_SIGNS = {State.CONFLICT: "!", State.BOTH: "&", State.THEIRS: ">", State.OURS: "<", State.SAME: "="}
_COLOURS = {
    State.CONFLICT: "red",
    State.BOTH: "magenta",
    State.THEIRS: "yellow",
    State.OURS: "cyan",
    State.SAME: "green",
}


class _Entry(NamedTuple):
    heading: str
    state: State
    facts: str
    ours: list[Line]
    theirs: list[Line]


class ThreeWayView:
    def __init__(self, three_way: ThreeWay, full: bool) -> None:
        ours, theirs, clauses, sources = three_way
        self._redlines, self._fold = (Redline(ours), Redline(theirs)), not full
        self.clauses = list(map(self._entry, clauses))
        paths = {"base": ours.old_path, "ours": ours.new_path, "theirs": theirs.new_path}
        self.names = {
            role: (path or "no such file") + (f" ({source})" if source else "")
            for (role, path), source in zip(paths.items(), sources, strict=True)
        }
        counts = Counter(clause.state for clause in clauses)
        self.counts = {state: f"{counts[state]:,} {STATE_NAMES[state]}" for state in State if counts[state]}
        changed = {
            section.index for clause in clauses for change in (*clause.ours, *clause.theirs) for section in change.old
        }
        unchanged = len(ours.old.sections) - len(changed) if ours.old and clauses else 0
        self.left_out = f"{unchanged:,} unchanged, not shown" if unchanged > 0 else ""
        sides = ("Ours", ours), ("Theirs", theirs)
        self.signs = _SIGNS
        self.warnings = [f"{role}: {warning}" for role, side in sides for warning in _warnings(side)]
        self.remarks = [f"{role}: {note}" for role, side in sides for note in side.notes]
        if not clauses and ours.changes and theirs.changes:
            self.remarks.append("Neither side changed the wording of a clause.")

    def _entry(self, clause: BaseClause) -> _Entry:
        if clause.ours or clause.theirs:
            ours, theirs = map(self._lines, self._redlines, (clause.ours, clause.theirs))
        else:
            ours, theirs = (with_labels(set_aside_lines(redline.comparison)) for redline in self._redlines)
        facts, (taken, asked) = STATE_NAMES[clause.state], clause.shared
        if clause.state is State.CONFLICT and clause.reason:
            facts += f": {clause.reason}"
        if clause.state in (State.CONFLICT, State.BOTH) and taken:
            facts += f"; they made {taken} of our {counted(asked, 'edit')}"
        return _Entry(_heading(clause), clause.state, facts, ours, theirs)

    def _lines(self, redline: Redline, changes: Sequence[Change]) -> list[Line]:
        lines = []
        for change in changes:
            facts = [*_new_place(change), *summary.particulars(change, with_place=False), *ranking.highlights(change)]
            excerpts = lines_of(Clause(redline, change), self._fold)
            lines += [[remark(" · ".join(facts))], *excerpts, *_left_out(change, excerpts)]
        return lines


def _left_out(change: Change, excerpts: Sequence[Line]) -> Iterator[Line]:
    shown = (word for line in excerpts for own in line if own.op is Op.EQUAL for word in split_words(own.text))
    if (count := sum(edit.words for edit in change.edits if edit.op is Op.EQUAL) - count_words(shown)) > 0:
        yield [remark(f"({counted(count, 'unchanged word')} not shown)")]


def _new_place(change: Change) -> Iterator[str]:
    """The heading above is that of the base."""
    if change.old and change.new and [own.heading for own in change.old] != [own.heading for own in change.new]:
        yield f"now {' and '.join(own.heading or name_of(own) for own in change.new)}"


def _heading(clause: BaseClause) -> str:
    """A number alone says little, so a clause without a title has its opening words."""
    for change in (*clause.ours, *clause.theirs):
        section = (change.old or change.new)[0]
        if clause.heading == section.number:
            return name_of(section)
    return clause.heading


def _warnings(side: Comparison) -> Iterator[str]:
    yield from (finding.message for finding in side.findings if finding.rule in _WARNED_RULES)
    if side.doubts or side.filled:
        yield f"{summary.state_of(side)}; `compare` lists them"


def render_three_way(three_way: ThreeWay, terminal: Terminal, full: bool, notes: Sequence[str] = ()) -> str:
    screen, view = Screen(terminal), ThreeWayView(three_way, full)
    for role, path in view.names.items():
        screen.write_labelled(styled(f"{role:<8}", "dim"), styled(path, "bold"))
    counts = [styled(count, _COLOURS[state]) for state, count in view.counts.items()]
    screen.write(Text(" · ").join([*counts, styled(view.left_out, "dim")] if view.left_out else counts))
    for note in (*notes, *view.remarks):
        screen.write(styled(note, "dim"), hang=2)
    for warning in view.warnings:
        screen.write(styled(f"! {warning}", "yellow"), hang=2)
    for heading, state, facts, ours, theirs in view.clauses:
        screen.blank()
        screen.write(
            styled(f"{_SIGNS[state]} {heading}", "bold"), styled(f"   {facts}", f"bold {_COLOURS[state]}"), hang=2
        )
        if state is State.SAME:
            _write_side(screen, "both", theirs)
        else:
            _write_side(screen, "ours", ours)
            _write_side(screen, "theirs", theirs)
    return str(screen)


def _write_side(screen: Screen, role: str, lines: Sequence[Line]) -> None:
    for line in lines:
        screen.write_labelled(styled(f"{role:<8}", "dim"), screen.redline(line), indent=2)
        role = ""
