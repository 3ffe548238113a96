"""The terminal and HTML views of two versions against their common base."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.text import Text

from gitdiff_sections.model import UNTRACKED, Change, Comparison
from gitdiff_sections.model.three_way import Clause, State, ThreeWay
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.closing import set_aside_lines, with_labels
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.excerpts import redline_of
from gitdiff_sections.render.html import page, paragraphs, phrases_html, titled_list
from gitdiff_sections.render.moves import Moves
from gitdiff_sections.render.phrases import Line, Phrase, Role
from gitdiff_sections.render.safe import html_text
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.text.wording import counted, name_of

_WORDS = {
    State.CONFLICT: "in conflict",
    State.THEIRS: "theirs only",
    State.OURS: "ours only",
    State.SAME: "the same on both sides",
}
_WARNED_RULES = (UNTRACKED, "unreadable", "unverified")
_COLOURS = {State.CONFLICT: "red", State.THEIRS: "yellow", State.OURS: "cyan", State.SAME: "green"}
_TONES = {State.CONFLICT: "removed", State.THEIRS: "changed", State.OURS: "moved", State.SAME: "added"}


def _counts(three_way: ThreeWay) -> list[tuple[State, str]]:
    counts = Counter(clause.state for clause in three_way.clauses)
    return [(state, f"{counts[state]:,} {_WORDS[state]}") for state in State if counts[state]]


def _facts(clause: Clause) -> str:
    taken, asked = clause.shared
    partly = f"; they made {taken} of our {counted(asked, 'edit')}" if clause.state is State.CONFLICT and taken else ""
    return _WORDS[clause.state] + partly


def _names(three_way: ThreeWay) -> list[tuple[str, str]]:
    paths = three_way.ours.old_path, three_way.ours.new_path, three_way.theirs.new_path
    return [
        (role, (path or "no such file") + (f" ({source})" if source else ""))
        for role, path, source in zip(("base", "ours", "theirs"), paths, three_way.sources, strict=True)
    ]


def _heading(clause: Clause) -> str:
    """A number alone says little, so a clause without a title has its opening words."""
    for change in (*clause.ours, *clause.theirs):
        section = (change.old or change.new)[0]
        if clause.heading == section.number:
            return name_of(replace(section, title_above=""))
    return clause.heading


def _sides(three_way: ThreeWay) -> tuple[tuple[str, Comparison], ...]:
    return ("Ours", three_way.ours), ("Theirs", three_way.theirs)


def _warnings(three_way: ThreeWay) -> Iterator[str]:
    for role, side in _sides(three_way):
        yield from (f"{role}: {finding.message}" for finding in side.findings if finding.rule in _WARNED_RULES)
        if side.doubts or side.filled:
            yield f"{role}: {summary.state_of(side)}; `compare` lists them"


def _remarks(three_way: ThreeWay) -> Iterator[str]:
    for role, side in _sides(three_way):
        yield from (f"{role}: {note}" for note in side.notes)
    if not three_way.clauses and three_way.ours.changes and three_way.theirs.changes:
        yield "Neither side changed the wording of a clause."


class _Redlines:
    def __init__(self, three_way: ThreeWay, fold: bool) -> None:
        self._three_way, self._fold = three_way, fold
        self._our_moves, self._their_moves = Moves(three_way.ours.changes), Moves(three_way.theirs.changes)

    def of(self, clause: Clause) -> tuple[list[Line], list[Line]]:
        """Ours and theirs."""
        if clause.ours or clause.theirs:
            return self._lines(clause.ours, self._our_moves), self._lines(clause.theirs, self._their_moves)
        return with_labels(set_aside_lines(self._three_way.ours)), with_labels(set_aside_lines(self._three_way.theirs))

    def _lines(self, changes: Sequence[Change], moves: Moves) -> list[Line]:
        lines = []
        for change in changes:
            facts = [*summary.particulars(change, with_place=False), *ranking.highlights(change)]
            lines += [[Phrase(Role.NOTE, " · ".join(facts))], *redline_of(change, moves, self._fold)]
        return lines


def render_three_way(three_way: ThreeWay, terminal: Terminal, full: bool, notes: Sequence[str] = ()) -> str:
    screen, redlines = Screen(terminal), _Redlines(three_way, fold=not full)
    for role, path in _names(three_way):
        screen.write_labelled(styled(f"{role:<8}", "dim"), styled(path, "bold"))
    screen.write(Text(" · ").join(styled(count, _COLOURS[state]) for state, count in _counts(three_way)))
    for remark in (*notes, *_remarks(three_way)):
        screen.write(styled(remark, "dim"), hang=2)
    for warning in _warnings(three_way):
        screen.write(styled(f"! {warning}", "yellow"), hang=2)
    for clause in three_way.clauses:
        screen.blank()
        screen.write(
            styled(_heading(clause), "bold"), styled(f"   {_facts(clause)}", f"bold {_COLOURS[clause.state]}"), hang=2
        )
        ours, theirs = redlines.of(clause)
        if clause.state is State.SAME:
            _write_side(screen, "both", theirs)
        else:
            _write_side(screen, "ours", ours)
            _write_side(screen, "theirs", theirs)
    return str(screen)


def _write_side(screen: Screen, role: str, lines: Sequence[Line]) -> None:
    for line in lines:
        screen.write_labelled(styled(f"{role:<8}", "dim"), screen.redline(line), indent=2)
        role = ""


def _side_html(role: str, lines: Sequence[Line]) -> str:
    if not lines:
        return "<div class=none></div>"
    content = "".join(f"<p>{phrases_html(line)}</p>" for line in lines)
    return f'<div dir="auto" data-side="{role}">{content}</div>'


def three_way_section(three_way: ThreeWay, prefix: str, full: bool) -> tuple[str, str]:
    """Its part of the contents, and its article."""
    redlines, entries, sections = _Redlines(three_way, fold=not full), "", ""
    for at, clause in enumerate(three_way.clauses):
        tone, heading = _TONES[clause.state], html_text(_heading(clause))
        ours, theirs = redlines.of(clause)
        halves = _side_html("Ours", ours) + _side_html("Theirs", theirs)
        entries += f'<li class="{tone}"><a href="#{prefix}-{at}">{heading}</a></li>\n'
        head = f'<p class="facts"><b>{_facts(clause)}</b></p><h2>{heading}</h2>'
        content = f'{head}<div class="row edited">{halves}</div>'
        sections += f'<section id="{prefix}-{at}" class="{tone} change both">{content}</section>\n'
    (_, base), *sides = _names(three_way)
    counts = "".join(f'<li class="{_TONES[state]}">{count}</li>' for state, count in _counts(three_way))
    names = "".join(f"<div><b>{role.capitalize()}</b> <bdi>{html_text(path)}</bdi></div>" for role, path in sides)
    top = f'<h1>Who changed what since {html_text(base)}</h1><ul class="counts">{counts}</ul>'
    warnings = [f'<li class="warning">{html_text(warning)}</li>\n' for warning in _warnings(three_way)]
    top += paragraphs(_remarks(three_way)) + titled_list("findings", "Findings", warnings)
    contents = f'<h2><a href="#{prefix}">{html_text(base)}</a></h2><ol>{entries}</ol>'
    return contents, f'<article id="{prefix}">{top}<div class="row versions">{names}</div>{sections}</article>'


def three_way_html(three_way: ThreeWay, notes: Sequence[str], full: bool) -> str:
    contents, article = three_way_section(three_way, "b", full)
    return page(_names(three_way)[0][1], contents, paragraphs(notes) + article)
