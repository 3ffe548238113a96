"""The terminal and HTML views of two versions against their common base."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from gitdiff_sections.model import UNTRACKED, Change, Comparison
from gitdiff_sections.model.three_way import Clause, State, ThreeWay
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.closing import set_aside_lines
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.excerpts import Line, redline_of
from gitdiff_sections.render.html import page, paragraphs, phrases_html
from gitdiff_sections.render.moves import Moves
from gitdiff_sections.render.phrases import Phrase, Role
from gitdiff_sections.render.safe import html_text
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.text.wording import counted

_WORDS = {
    State.CONFLICT: "in conflict",
    State.THEIRS: "theirs only",
    State.OURS: "ours only",
    State.SAME: "the same on both sides",
}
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
    return [(role, path or "no such file") for role, path in zip(("base", "ours", "theirs"), paths, strict=True)]


def _remarks(three_way: ThreeWay) -> Iterator[str]:
    for role, side in (("Ours", three_way.ours), ("Theirs", three_way.theirs)):
        told = (own.message for own in side.findings if own.rule in (UNTRACKED, "unreadable", "unverified"))
        yield from (f"{role}: {remark}" for remark in (*told, *side.notes))
        yield from ([f"{role}: {summary.state_of(side)}; `compare` lists them"] if side.doubts or side.filled else [])
    if not three_way.clauses and three_way.ours.changes and three_way.theirs.changes:
        yield "Neither side changed the wording of a clause."


class _Redlines:
    def __init__(self, three_way: ThreeWay, fold: bool) -> None:
        self._sides = [(side, Moves(side.changes)) for side in (three_way.ours, three_way.theirs)]
        self._fold = fold

    def of(self, clause: Clause) -> list[list[Line]]:
        """Ours and theirs."""
        if not clause.ours and not clause.theirs:
            return [self._outside(side) for side, _ in self._sides]
        sides = zip((clause.ours, clause.theirs), self._sides, strict=True)
        return [[line for change in changes for line in self._lines(change, moves)] for changes, (_, moves) in sides]

    def _lines(self, change: Change, moves: Moves) -> list[Line]:
        facts = [*summary.particulars(change, with_place=False), *ranking.highlights(change)]
        return [[Phrase(Role.NOTE, " · ".join(facts))], *redline_of(change, moves, self._fold)]

    @staticmethod
    def _outside(side: Comparison) -> list[Line]:
        return [[Phrase(Role.NOTE, f"{label}: "), *line] for label, line in set_aside_lines(side)]


def render_three_way(three_way: ThreeWay, terminal: Terminal, full: bool, notes: Sequence[str] = ()) -> str:
    screen, redlines = Screen(terminal), _Redlines(three_way, fold=not full)
    for role, path in _names(three_way):
        screen.write_labelled(styled(f"{role:<8}", "dim"), styled(path, "bold"))
    screen.write(Text(" · ").join(styled(count, _COLOURS[state]) for state, count in _counts(three_way)))
    for remark in (*notes, *_remarks(three_way)):
        screen.write(styled(remark, "dim"), hang=2)
    for clause in three_way.clauses:
        screen.blank()
        screen.write(
            styled(clause.heading, "bold"), styled(f"   {_facts(clause)}", f"bold {_COLOURS[clause.state]}"), hang=2
        )
        ours, theirs = redlines.of(clause)
        for role, lines in [("both", theirs)] if clause.state is State.SAME else [("ours", ours), ("theirs", theirs)]:
            for at, line in enumerate(lines):
                screen.write_labelled(styled(f"{'' if at else role:<8}", "dim"), screen.redline(line), indent=2)
    return str(screen)


def three_way_section(three_way: ThreeWay, prefix: str, full: bool) -> tuple[str, str]:
    """Its part of the contents, and its article."""
    redlines, entries, sections = _Redlines(three_way, fold=not full), "", ""
    for at, clause in enumerate(three_way.clauses):
        tone, heading = _TONES[clause.state], html_text(clause.heading)
        halves = "".join(
            f'<div dir="auto" data-side="{role}">{"".join(f"<p>{phrases_html(line)}</p>" for line in lines)}</div>'
            if lines
            else "<div class=none></div>"
            for role, lines in zip(("Ours", "Theirs"), redlines.of(clause), strict=True)
        )
        entries += f'<li class="{tone}"><a href="#{prefix}-{at}">{heading}</a></li>\n'
        head = f'<p class="facts"><b>{_facts(clause)}</b></p><h2>{heading}</h2>'
        content = f'{head}<div class="row edited">{halves}</div>'
        sections += f'<section id="{prefix}-{at}" class="{tone} change both">{content}</section>\n'
    (_, base), *sides = _names(three_way)
    counts = "".join(f'<li class="{_TONES[state]}">{count}</li>' for state, count in _counts(three_way))
    names = "".join(f"<div><b>{role.capitalize()}</b> <bdi>{html_text(path)}</bdi></div>" for role, path in sides)
    top = f'<h1>Who changed what since {html_text(base)}</h1><ul class="counts">{counts}</ul>'
    top += paragraphs(_remarks(three_way))
    contents = f'<h2><a href="#{prefix}">{html_text(base)}</a></h2><ol>{entries}</ol>'
    return contents, f'<article id="{prefix}">{top}<div class="row versions">{names}</div>{sections}</article>'


def three_way_html(three_way: ThreeWay, notes: Sequence[str], full: bool) -> str:
    contents, article = three_way_section(three_way, "b", full)
    return page(_names(three_way)[0][1], contents, paragraphs(notes) + article)
