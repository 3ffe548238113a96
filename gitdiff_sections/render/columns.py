"""A change as HTML in two columns, with the paragraphs and the rows that correspond level with each other."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from gitdiff_sections.model import Cause, Cell, Change, Comparison, Op, Token
from gitdiff_sections.render import summary
from gitdiff_sections.render.lines import Line, column_shares, lines_of, tables_and_lines
from gitdiff_sections.render.moves import Moves
from gitdiff_sections.render.pictures import Pictures
from gitdiff_sections.render.safe import html_text
from gitdiff_sections.render.weave import Loom, Word
from gitdiff_sections.text.wording import counted, name_of

_FOLDED_PARAGRAPHS, _FOLDED_ROWS = 4, 12  # unchanged ones in a row, inside a changed section
_SIDES = False, True
_TAGS = {Op.DELETE: "del", Op.INSERT: "ins"}
_CLASSES = {Cause.MOVED: "shift", Cause.RENUMBERED: "number"}

Half = list[tuple[Word, Token]]


class _Grid(NamedTuple):
    """One version's half of a table."""

    width: int
    shares: list[float]


def fold(label: str, content: str) -> str:
    return f"<details><summary>{label}</summary>\n{content}</details>"


class Columns:
    """For one comparison. `prefix` starts each of its ids."""

    def __init__(self, comparison: Comparison, prefix: str, pictures: Pictures | None) -> None:
        self._comparison, self._prefix, self._pictures = comparison, prefix, pictures
        self._moves, loom = Moves(comparison.changes), Loom(comparison)
        self.lines = [lines_of(loom.weave(change)) for change in comparison.changes]
        self._tagged: set[tuple[int, Op]] = set()
        self._pages: list[int | None] = [None, None]  # on which each version has got to
        self._ids = {
            id(line): f"{prefix}-{at}-{order}" for at, own in enumerate(self.lines) for order, line in enumerate(own)
        }

    def id_of(self, line: Line) -> str:
        return self._ids[id(line)]

    def rows(self, at: int) -> str:
        change, lines = self._comparison.changes[at], self.lines[at]
        parts = [] if lines and lines[0].heads else [self._untitled(change)]
        drawn = [
            (part.is_changed or bool(part.heads), self._row(part))
            if isinstance(part, Line)
            else (True, self._table(part, change))
            for part in tables_and_lines(lines)
        ]
        for is_shown, group in groupby(drawn, lambda entry: entry[0]):
            rows = [row for _, row in group]
            if change.notable and not is_shown and len(rows) >= _FOLDED_PARAGRAPHS:
                rows[1:-1] = [fold(counted(len(rows) - 2, "unchanged paragraph"), "".join(rows[1:-1]))]
            parts += rows
        return "".join(parts)

    def _untitled(self, change: Change) -> str:
        halves = ""
        for section in (sections[0] if sections else None for sections in (change.old, change.new)):
            name = section and (
                name_of(section) if section.keywords else "Paragraph" if section.level else "Opening text"
            )
            title = f'<h2 dir="auto"><span class="untitled">{html_text(name)}</span></h2>' if name else ""
            halves += f"<div>{title}</div>"
        return f'<div class="row heads">{halves}</div>\n'

    def _row(self, line: Line) -> str:
        halves = ""
        for is_new in _SIDES:
            half = line.side(is_new)
            text = self._text(half)
            place = self._place(line, is_new)
            if line.heads and half:
                text = f'<h2 dir="auto">{text}</h2>'
            halves += f'<div dir="auto"{"" if half else " class=none"}>{place}{text}</div>'
        classes = f"row{' heads' if line.heads else ''}{' edited' if line.is_changed else ''}"
        return f'<div class="{classes}" id="{self.id_of(line)}">{halves}</div>\n'

    def _place(self, line: Line, is_new: bool) -> str:
        """The page of the first edit. A side without words gives the page on which they would stand."""
        document = self._comparison.new if is_new else self._comparison.old
        words = line.words
        edit = next(
            (at for at, word in enumerate(words) if word.op is not Op.EQUAL and word.cause is not Cause.RENUMBERED), 0
        )
        own = [(at, token) for at, word in enumerate(words) if (token := word.new if is_new else word.old)]
        edited = [token for at, token in own if words[at].op is not Op.EQUAL]
        near = edited[:1] or [token for at, token in own if at <= edit][-1:] or [token for _, token in own[:1]]
        page = near[0].page if near else self._pages[is_new]
        self._pages[is_new] = own[-1][1].page if own else page
        if not page or not document:
            place = summary.line_of(own[0][1]) if line.heads and own else ""
            return f'<span class="place">{place}</span>' if place else ""
        spot = (
            self._pictures.spot(document, page, edited or near) if self._pictures and line.is_changed and own else None
        )
        if not spot:
            return f'<span class="place">p. {page}</span>'
        boxes = ";".join(",".join(f"{edge:.1f}" for edge in box) for box in spot.boxes)
        data = f'data-page="{spot.image}" data-boxes="{boxes}"'
        return f'<button class="place" {data} title="Show the page">p. {page}</button>'

    def _text(self, half: Half) -> str:
        parts: list[str] = []
        for _, group in groupby(half, lambda entry: (entry[0].op, id(entry[0].edit))):
            entries = list(group)
            word = entries[0][0]
            pieces = [("\n" if token.gap == "\n" else " " * bool(token.gap)) + token.text for _, token in entries]
            text = "".join(pieces) if parts else "".join(pieces).lstrip()
            lead, text = text[: len(text) - len(text.lstrip())], html_text(text.lstrip())
            if word.edit and word.edit.slot:
                text += f' <span class="untitled">({html_text(word.edit.slot)})</span>'
            if word.cause:
                text = f'<span class="{_CLASSES[word.cause]}">{text}</span>'
            elif word.op is not Op.EQUAL:
                hand = html_text(summary.signature(word.edit)) if word.edit else ""
                look = (f' title="{hand}"' if hand else "") + (
                    " class=untracked" if word.edit and word.edit.is_untracked else ""
                )
                text = f"<{_TAGS[word.op]}{look}>{text}</{_TAGS[word.op]}>"
            parts.append(f"{lead}{self._move_tag(word)}{text}".replace("\n", '<span class="break"></span>'))
        return "".join(parts)

    def _move_tag(self, word: Word) -> str:
        edit = word.edit
        if not edit or edit.move_id is None or (edit.move_id, edit.op) in self._tagged:
            return ""
        self._tagged.add((edit.move_id, edit.op))
        own, other = (
            f"{self._prefix}-{end}{edit.move_id}" for end in ("from", "to")[:: 1 if edit.op is Op.DELETE else -1]
        )
        return f'<a class="tag" id="{own}" href="#{other}">{html_text(self._moves.note(edit))}</a>'

    def _table(self, lines: Sequence[Line], change: Change) -> str:
        """One table for both versions, so that their rows stay level."""
        grids = [_grid([token for line in lines for _, token in line.side(is_new)]) for is_new in _SIDES]
        is_paged = any(word.token.page for word in lines[0].words)
        columns = "".join(
            "".join(f'<col style="width:{(45 if is_paged else 49) * share:.1f}%">' for share in grid.shares)
            + '<col class="edge">'
            for grid in grids
        )
        first = lines[0].cell(True) or lines[0].cell(False)
        has_header = first is not None and (first.is_header or not first.row) and len(lines) > 1
        parts = [f"<thead>{self._table_rows(lines[0], grids, 'th')}</thead>"] if has_header else []
        for is_changed, group in groupby(lines[has_header:], lambda line: line.is_changed):
            rows = [self._table_rows(line, grids, "td") for line in group]
            if change.notable and not is_changed and len(rows) >= _FOLDED_ROWS:
                button = f"<button>{counted(len(rows) - 2, 'unchanged row')}</button>"
                label = f'<td colspan="{sum(grid.width + 1 for grid in grids)}">{button}</td>'
                rows[1:-1] = [
                    f'</tbody><tbody class="folded"><tr class="opener">{label}</tr>',
                    *rows[1:-1],
                    "</tbody><tbody>",
                ]
            parts.append(f"<tbody>{''.join(rows)}</tbody>")
        style = f"--columns:{max(grid.width for grid in grids)}"
        return f'<table class="grid" style="{style}"><colgroup>{columns}</colgroup>{"".join(parts)}</table>\n'

    def _table_rows(self, line: Line, grids: Sequence[_Grid], tag: str) -> str:
        """Two, if one version has in two rows what the other has in one."""
        halves = [
            [list(row) for _, row in groupby(line.side(is_new), lambda entry: _cell(entry[1]).row)] for is_new in _SIDES
        ]
        places = [self._place(line, is_new) for is_new in _SIDES]
        rows: list[str] = []
        for pair in zip_longest(*halves, fillvalue=None):
            cells = "".join(
                "".join(self._cells(half, grid, tag, age)) + f'<td class="edge {age}">{"" if rows else place}</td>'
                for half, grid, place, age in zip(pair, grids, places, ("old", "new"), strict=True)
            )
            name = "" if rows else f' id="{self.id_of(line)}"'
            rows.append(f"<tr{name}{' class=edited' if line.is_changed else ''}>{cells}</tr>\n")
        return "".join(rows)

    def _cells(self, half: Half | None, grid: _Grid, tag: str, age: str) -> Iterator[str]:
        """Empty ones too, so that each value stands under its own heading."""

        def cell(text: str, span: int, more: str = "") -> str:
            wide = f' colspan="{span}" style="--span:{span}"' if span > 1 else ""
            return f'<{tag} class="{age}{more}" dir="auto"{wide}>{text}</{tag}>'

        if not half:
            yield cell("", grid.width, " none")
            return
        column = 0
        for own, entries in groupby(
            sorted(half, key=lambda entry: _cell(entry[1]).column), lambda entry: _cell(entry[1])
        ):
            yield from (cell("", 1) for _ in range(column, own.column))
            yield cell(self._text(list(entries)), own.columns)
            column = own.column + own.columns
        yield from (cell("", 1) for _ in range(column, grid.width))


def _cell(token: Token) -> Cell:
    assert token.block.cell
    return token.block.cell


def _grid(tokens: Sequence[Token]) -> _Grid:
    cells = {_cell(token): len(token.block.text) for token in tokens}
    lengths = [0] * max((cell.column + cell.columns for cell in cells), default=1)
    for cell, length in cells.items():
        lengths[cell.column] = max(lengths[cell.column], length // cell.columns)
    return _Grid(len(lengths), column_shares(lengths))
