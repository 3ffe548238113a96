"""One self-contained page that shows two versions side by side, for someone who has no git."""

import base64
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from gitdiff_sections.model import Change, Comparison, Finding, Op, Section
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.closing import OUTSIDE, closing_lines
from gitdiff_sections.render.columns import Mark, Row, paragraph_rows
from gitdiff_sections.render.moves import Moves
from gitdiff_sections.render.phrases import Phrase, Role, phrases_of
from gitdiff_sections.render.safe import html_text
from gitdiff_sections.text.wording import counted, name_of

_FOLDED_PARAGRAPHS = 4  # unchanged ones in a row, inside a changed section
_LISTED = 8  # entries of a list at the top; the rest are folded
_TAGS = {Role.DELETED: "del", Role.INSERTED: "ins"}


def render_html(comparisons: Sequence[Comparison], notes: Sequence[str]) -> str:
    style, script = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    title = summary.title_of(comparisons[0]) if len(comparisons) == 1 else counted(len(comparisons), "document")
    contents = "".join(_contents(comparison, f"d{at}") for at, comparison in enumerate(comparisons))
    articles = "".join(_article(comparison, f"d{at}") for at, comparison in enumerate(comparisons))
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>Changes: {html_text(title)}</title>
<style>{style}</style>
</head>
<body>
<div class="toolbar">
<span class="legend"><del>deleted</del> <ins>inserted</ins>
<span class="shift">moved</span> <span class="number">renumbered</span></span>
<span class="controls" hidden>
<output id="position" aria-live="polite"></output>
<button id="previous" title="Previous change (p or k)">Previous <kbd>p</kbd></button>
<button id="next" title="Next change (n or j)">Next <kbd>n</kbd></button>
<button id="unfold" aria-pressed="false">Show unchanged</button>
<button id="theme" title="Switch between light and dark">Light / dark</button>
</span>
</div>
<nav aria-label="Contents">{contents}</nav>
<main>{_paragraphs(notes)}{articles or "<p>No documents changed.</p>"}</main>
<script>{script}</script>
</body>
</html>
"""


def _paragraphs(notes: Iterable[str]) -> str:
    return "".join(f'<p class="note">{html_text(note)}</p>' for note in notes)


def _phrases(phrases: Iterable[Phrase]) -> str:
    return "".join(
        f"<{_TAGS[r.role]}>{html_text(r.text)}</{_TAGS[r.role]}>" if r.role in _TAGS else html_text(r.text)
        for r in phrases
    )


def _contents(comparison: Comparison, prefix: str) -> str:
    items = []
    for at, change in enumerate(comparison.changes):
        category = ranking.category(change)
        label = f"<b>{ranking.MARKS.get(category, '')}</b>{html_text(name_of(change.section))}"
        link = f'<a href="#{prefix}-{at}" title="{category}">{label}</a>'
        items.append(f'<li class="{category} level{min(change.section.level, 4)}">{link}</li>\n')
    return f'<h2><a href="#{prefix}">{html_text(comparison.path)}</a></h2>\n<ol>\n{"".join(items)}</ol>\n'


def _article(comparison: Comparison, prefix: str) -> str:
    counts = "".join(f'<li class="{name}">{count:,} {name}</li>' for name, count in ranking.tally(comparison.changes))
    state = summary.state_of(comparison)
    findings = [
        _finding(finding, comparison, prefix)
        for finding in comparison.findings
        if finding.rule != "added" or finding.accepted
    ]
    closing = "".join(f"<dt>{label}</dt><dd>{_phrases(line)}</dd>\n" for label, line in closing_lines(comparison))
    names = "".join(
        f"<div><b>{age}</b> {html_text(path or 'no such file')}</div>"
        for age, path in (("Before", comparison.old_path), ("After", comparison.new_path))
    )
    parts = [
        f'<article id="{prefix}">\n<h1>{html_text(summary.title_of(comparison))}</h1>',
        f'<ul class="counts">{counts}</ul>',
        _paragraphs([*([state[:1].upper() + state[1:] + "."] if state else []), *comparison.notes]),
        _what_matters(comparison, prefix),
        _short_list("findings", "Findings", findings),
        (f'<div class="row versions">{names}</div>' if comparison.changes else ""),
        *_sections(comparison, prefix),
        (f'<section class="change outside"><h2>{OUTSIDE}</h2><dl>{closing}</dl></section>' if closing else ""),
        "</article>\n",
    ]
    return "\n".join(filter(None, parts))


def _highlights(change: Change, most: int) -> str:
    return "".join(f" <mark>{html_text(text)}</mark>" for text in ranking.highlights(change, most))


def _what_matters(comparison: Comparison, prefix: str) -> str:
    places = {id(change): at for at, change in enumerate(comparison.changes)}
    items = [
        f'<li><a href="#{prefix}-{places[id(change)]}">{html_text(name_of(change.section))}</a>'
        f"{_highlights(change, 4)}</li>\n"
        for change in ranking.what_matters(comparison.changes)
    ]
    return _short_list("matters", "Highlights", items)


def _short_list(name: str, title: str, items: list[str]) -> str:
    if not items:
        return ""
    first, rest = (f'<ul class="{name}">{"".join(part)}</ul>' for part in (items[:_LISTED], items[_LISTED:]))
    return f"<h3>{title}</h3>{first}" + (_fold(f"{len(items) - _LISTED} more", rest) if items[_LISTED:] else "")


def _finding(finding: Finding, comparison: Comparison, prefix: str) -> str:
    level = summary.outcome_of(finding)
    old, new = comparison.sections_of(finding)
    places = (
        at
        for at, change in enumerate(comparison.changes)
        if any(a is b for a in old[:1] or new[:1] for b in change.old + change.new)
    )
    place = next(places, None)
    message = (
        html_text(finding.message) if place is None else f'<a href="#{prefix}-{place}">{html_text(finding.message)}</a>'
    )
    reason = f' <span class="reason">Accepted: {html_text(finding.accepted)}</span>' if finding.accepted else ""
    reason += "".join(f' <span class="reason">{html_text(sentence)}</span>' for sentence in finding.near_misses)
    return f'<li class="{level}">{message}{reason}</li>\n'


def _sections(comparison: Comparison, prefix: str) -> Iterator[str]:
    moves = Moves(comparison.changes)
    for notable, group in groupby(enumerate(comparison.changes), lambda entry: entry[1].notable):
        entries = list(group)
        sections = "\n".join(_section(change, f"{prefix}-{at}", moves, prefix) for at, change in entries)
        ends = " … ".join(dict.fromkeys(name_of(change.section) for _, change in (entries[0], entries[-1])))
        yield (
            sections
            if notable
            else _fold(f"{counted(len(entries), 'unchanged section')} <span>{html_text(ends)}</span>", sections)
        )


def _fold(label: str, content: str) -> str:
    return f"<details><summary>{label}</summary>\n{content}</details>"


def _section(change: Change, anchor: str, moves: Moves, prefix: str) -> str:
    category = ranking.category(change)
    facts = [fact for fact in summary.particulars(change, with_place=False) if fact != category]
    badge = (
        f'<p class="facts"><b>{category}</b> {html_text(" · ".join(facts))}{_highlights(change, 8)}</p>'
        if change.notable
        else ""
    )
    headings = "".join(
        f"<div>{_heading(sections[0], change, op) if sections else ''}</div>"
        for sections, op in ((change.old, Op.DELETE), (change.new, Op.INSERT))
    )
    rows = []
    for is_changed, group in groupby(paragraph_rows(change, moves), lambda row: row.is_changed):
        drawn = [_row(row, change, prefix) for row in group]
        if change.notable and not is_changed and len(drawn) >= _FOLDED_PARAGRAPHS:
            drawn[1:-1] = [_fold(counted(len(drawn) - 2, "unchanged paragraph"), "".join(drawn[1:-1]))]
        rows += drawn
    classes = f"{category}{' change' * change.notable}"
    content = f'{badge}<div class="row heads">{headings}</div>\n{"".join(rows)}'
    return f'<section id="{anchor}" class="{classes}">{content}</section>'


def _heading(section: Section, change: Change, own: Op) -> str:
    number = html_text(section.number or "")
    if change.renumbered:
        number = f'<span class="number">{number}</span>'
    title = (
        _phrases(phrases_of(edit for edit in change.title_edits if edit.op in (own, Op.EQUAL)))
        if change.retitled
        else html_text(section.title)
    )
    stand_in = name_of(section) if section.keywords else "Paragraph" if section.level else "Opening text"
    name = f"{number} {title}" if section.heading else f'<span class="untitled">{html_text(stand_in)}</span>'
    return f'<span class="place">{summary.place_of(section)}</span><h2 dir="auto">{name}</h2>'


def _row(row: Row, change: Change, prefix: str) -> str:
    cells = ""
    for marks, page, sections in zip((row.old, row.new), row.pages, (change.old, change.new), strict=True):
        place = f'<span class="place">p. {page}</span>' if page and page != sections[0].page else ""
        cells += f'<div dir="auto">{place}{"".join(_mark(mark, prefix) for mark in marks)}</div>'
    return f'<div class="row{" edited" * row.is_changed}">{cells}</div>\n'


def _mark(mark: Mark, prefix: str) -> str:
    text = html_text(mark.text).replace("\t", '<span class="cell"> │ </span>')
    if mark.role in ("deleted", "inserted"):
        tag = _TAGS[Role(mark.role)]
        lead, content, trail = text.partition(text.strip() or text)
        return f"{lead}<{tag}>{content}</{tag}>{trail}"
    if mark.role in ("from", "to"):
        other = "to" if mark.role == "from" else "from"
        return f'<a class="tag" id="{prefix}-{mark.role}{mark.move}" href="#{prefix}-{other}{mark.move}">{text}</a>'
    return f'<span class="{mark.role}">{text}</span>' if mark.role else text
