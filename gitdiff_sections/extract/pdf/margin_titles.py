"""Titles that stand in the margin, beside the first line of a numbered clause, as statutes have them."""

from dataclasses import replace

from gitdiff_sections.extract.lines import Line, usual_size
from gitdiff_sections.extract.runs import runs_from, runs_up_to, text_of
from gitdiff_sections.model import Run
from gitdiff_sections.text.numbering import parse_number

_MOST_LINES = 5
_NARROWER = 3  # times than the text
_SMALLER = 0.7  # points
_LINE_PITCH = 1.6  # ems, within which a line goes on with the title


def run_titles_in(lines: list[Line]) -> list[Line]:
    """Put each after its clause's number, in bold: where the same title would stand in another layout."""
    size = usual_size(lines) or 0
    text = [line for line in lines if line.em > size - _SMALLER and not line.cell]
    if not text or len(text) == len(lines):
        return lines
    left, right = min(line.left for line in text), max(line.right for line in text)
    margin = [
        line
        for line in lines
        if (line.right < left or line.left > right)
        and _NARROWER * (line.right - line.left) < right - left
        and not line.cell
    ]
    titled: dict[int, Line | None] = {}
    for title in _titles(margin):
        clause = next((line for line in text if line.level_with(title[0]) and parse_number(line.text)), None)
        if clause and len(title) <= _MOST_LINES and title[0].text[0].isalpha() and id(clause) not in titled:
            titled |= {id(clause): _with_title(clause, title), **dict.fromkeys(map(id, title))}
    return list(filter(None, (titled.get(id(line), line) for line in lines)))


def _titles(margin: list[Line]) -> list[list[Line]]:
    titles: list[list[Line]] = []
    for line in sorted(margin, key=lambda line: line.baseline):
        if titles and line.baseline - titles[-1][-1].baseline < _LINE_PITCH * line.em:
            titles[-1].append(line)
        else:
            titles.append([line])
    return titles


def _with_title(clause: Line, title: list[Line]) -> Line:
    number = parse_number(clause.text)
    assert number is not None
    bold = clause.style._replace(bold=True)
    words = [
        run._replace(style=bold._replace(struck=run.style.struck, hidden=run.style.hidden))
        for line in title
        for run in (Run("\n"), *line.runs)
    ]
    runs = [*runs_up_to(clause.runs, number.end), Run(" "), *words[1:]]
    runs += [Run(" "), *runs_from(clause.runs, number.end)] if number.end < len(clause.text) else []
    return replace(clause, text=text_of(runs), runs=runs, hanging=True)
