"""Tables in the tree: rows and cells, each with the heading by which an edit in it is named."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gitdiff_sections.model import Block, Cell, Node, NodeKind, Run, Section, Token, spell
from gitdiff_sections.segment.definitions import quoted_names
from gitdiff_sections.text.wording import opening

_LONGEST_NAME = 40  # characters of a row's or a column's heading
_LONGEST_HEADER = 12  # words and marks of a cell in a first row that only looks like a header
_MOST_HEADER_ROWS = 3  # a format may declare every row one

Headings = dict[tuple[int, int], str]  # by table and column


def rows_of(blocks: Sequence[Block]) -> list[range]:
    """The places of each row's blocks. A block outside tables is a row by itself."""
    rows: list[range] = []
    for at, block in enumerate(blocks):
        before = blocks[at - 1].cell if at else None
        if block.cell and block.cell.shares_row(before):
            rows[-1] = range(rows[-1].start, at + 1)
        else:
            rows.append(range(at, at + 1))
    return rows


def as_one_line(row: Sequence[Block]) -> Block:
    """For telling what a row is, where its cells do not matter."""
    if len(row) == 1:
        return row[0]
    runs = tuple(run for block in row for run in (Run("\t"), *block.runs))[1:]
    text = "\t".join(block.text for block in row)
    insets = tuple(inset._replace(offset=len(text)) for block in row for inset in block.insets)
    return replace(row[0], text=text, runs=runs, insets=insets)


def column_headings(tokens: Sequence[Token]) -> Headings:
    """From the rows that the format declares headers, or else from a first row that reads like one."""
    tops: dict[int, dict[Cell, list[Token]]] = defaultdict(lambda: defaultdict(list))
    for token in [token for token in tokens if token.block.cell]:
        cell = token.block.cell
        if cell and (not cell.row or (cell.is_header and cell.row < _MOST_HEADER_ROWS)) and token.is_wording:
            tops[cell.table][cell].append(token)
    headings: Headings = {}
    for cells in tops.values():
        if all(cell.is_header or _could_head_column(words) for cell, words in cells.items()):
            for cell, words in cells.items():
                for column in cell.column_span:
                    above = headings.get((cell.table, column), "")
                    headings[cell.table, column] = f"{above} {_name(words)}".lstrip()
    return headings


def _could_head_column(words: list[Token]) -> bool:
    is_named = words[0].block.style.bold or any(word.key.isalpha() for word in words)
    return is_named and len(words) <= _LONGEST_HEADER and words[-1].key != ";"


def _name(words: Sequence[Token]) -> str:
    return opening(spell(word for word in words[:_LONGEST_NAME] if word.is_wording), _LONGEST_NAME)


def table_node(
    paragraphs: list[range],
    section: Section,
    path: str,
    headings: Headings,
    nest: Callable[[list[range], str], tuple[Node, ...]],
) -> Node:
    """`nest` gives the parts of a cell, under a path."""
    cells = []
    row_paths: dict[int, str] = {}
    for cell, group in groupby(paragraphs, lambda paragraph: section.token(paragraph.start).block.cell):
        assert cell is not None
        own, own_path = list(group), row_paths.get(cell.row, path)
        cells.append(_cell_node(cell, range(own[0].start, own[-1].stop), nest(own, own_path), own_path, headings))
        if cell.row not in row_paths:  # a term in the first cell names the others
            names = quoted_names(section.token(own[0].start).block.text)
            row_paths[cell.row] = f'"{names[0]}"' if names else path
    width = max(node.cell.column + node.cell.columns for node in cells if node.cell)
    rows: list[Node] = []
    from_above: list[Node] = []
    for row, in_row in groupby(cells, lambda node: node.cell.row if node.cell else 0):
        filled = list(in_row)
        from_above = [node for node in from_above if node.cell and node.cell.row + node.cell.rows > row]
        name = _row_name(sorted([*from_above, *filled], key=_column), section)
        children = tuple(_with_empty_cells(filled, from_above, width, headings))
        rows.append(
            Node(
                NodeKind.ROW,
                range(filled[0].span.start, filled[-1].span.stop),
                children,
                row_paths[row] if len(filled) > 1 else path,
                name,
            )
        )
        from_above += filled
    return Node(NodeKind.TABLE, range(paragraphs[0].start, paragraphs[-1].stop), tuple(rows), path)


def _cell_node(cell: Cell, span: range, parts: tuple[Node, ...], path: str, headings: Headings) -> Node:
    names = (headings.get((cell.table, column), "") for column in cell.column_span)
    return Node(NodeKind.CELL, span, parts, path, " and ".join(filter(None, dict.fromkeys(names))), cell)


def _column(node: Node) -> int:
    return node.cell.column if node.cell else 0


def _row_name(cells: list[Node], section: Section) -> str:
    """Its first cell or, if that only counts the rows, its second."""
    names = [_name(section.tokens_in(cell.span)) for cell in cells[:2]]
    return next((name for name in names if any(map(str.isalpha, name))), names[0])


def _with_empty_cells(filled: list[Node], from_above: list[Node], width: int, headings: Headings) -> Iterator[Node]:
    cells = [node.cell for node in (*filled, *from_above) if node.cell]
    taken = {column for cell in cells for column in cell.column_span}
    first, column = cells[0], 0
    for node in [*filled, None]:
        at, stop = (node.span.start, _column(node)) if node else (filled[-1].span.stop, width)
        for empty in (free for free in range(column, stop) if free not in taken):
            yield _cell_node(
                first._replace(column=empty, rows=1, columns=1), range(at, at), (), filled[0].path, headings
            )
        if node:
            yield node
        column = max(column, stop)
