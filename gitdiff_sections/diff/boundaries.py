"""The same words in another cell or another item say something else.

A boundary counts only where both versions are sure of it: a PDF may end a line anywhere.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

from gitdiff_sections.diff.typed_columns import TypedColumns
from gitdiff_sections.model import Block, BlockKind, Cell, Format, NodeKind, Token
from gitdiff_sections.model.draft import Draft, DraftSide, Stretch, Tie, coalesce
from gitdiff_sections.model.tokens import BLOCK_GAPS
from gitdiff_sections.text.words import terms_of

_PLAIN = (NodeKind.PARAGRAPH, NodeKind.NOTE)
_ITEMS = (NodeKind.ITEM, NodeKind.BULLET)
_CHOICES = ({"●", "○"}, {"◆", "◇"}, {"■", "□"})  # a form fills the bullet of the option that is chosen
_AFTER_LIST, _IN_TEXT = "after the list", "in the text before"

Places = tuple[str, str]  # where the words stood, and where they stand


def mark_displaced(draft: Draft) -> None:
    sections, columns = (*draft.old.sections, *draft.new.sections), TypedColumns(draft)
    has_parts = any(node.kind not in _PLAIN for section in sections for node in section.parts)
    if not draft.is_of_lists and (has_parts or columns):
        draft.stretches = coalesce(part for stretch in draft.stretches for part in _split(stretch, draft, columns))
        _displace_moves_between_cells(draft)
        _displace_across_labels(draft)


def _split(stretch: Stretch, draft: Draft, columns: TypedColumns) -> Iterator[Stretch]:
    if not stretch.is_word_for_word:
        yield stretch
        return
    before, after, has_columns = draft.old.words, draft.new.words, bool(columns)
    starts = [
        at
        for at, (a, b) in enumerate(zip(stretch.old, stretch.new, strict=True))
        if not at
        or before[a].gap in BLOCK_GAPS
        or after[b].gap in BLOCK_GAPS
        or (has_columns and columns.opens_entry(a, b))
    ]
    for start, stop in pairwise([*starts, len(stretch.old)]):
        old, new = stretch.old[start:stop], stretch.new[start:stop]
        places = None
        # Where an edit ends inside a paragraph, the words after it were paired by chance as often as not.
        if start or (before[old.start].opens_block and after[new.start].opens_block):
            places = _other_cell(draft, old.start, new.start, bool(start)) or _other_item(draft, old.start, new.start)
        if places := places or columns.other_column(old.start, new.start):
            _displace(draft, old, new, places)
        yield Stretch(Tie.DISPLACED if places else Tie.SAME, old, new)


def _other_cell(draft: Draft, a: int, b: int, follows_same: bool) -> Places | None:
    """`follows_same` is whether the tokens before the two are paired as well."""
    before, after = draft.old.words[a].block, draft.new.words[b].block
    are_declared = before.format.is_marked_up and after.format.is_marked_up
    old, new = before.cell, after.cell
    if not old or not new:
        return (_columns(old), _columns(new)) if are_declared and (old or new) else None
    pair = draft.tables.get((old.table, new.table))
    changes_row = _opens_row(draft.old, a) != _opens_row(draft.new, b)
    if not are_declared and (pair is None or not pair.has_same_width or changes_row):
        return None
    are_ruled = before.format is after.format and not old.is_inferred and not new.is_inferred
    if pair and not are_declared and not are_ruled:
        has_moved = pair.columns.get(old.column, new.column) not in _covered(new, old)
        return (_columns(old), _columns(new)) if has_moved else None
    if _differ(pair.columns if pair else None, old.column_span, new.column_span):
        return _columns(old), _columns(new)
    is_merged_otherwise = pair and max(old.rows, new.rows) > 1 and _differ(pair.rows, old.row_span, new.row_span)
    spans_other_rows = is_merged_otherwise and _is_whole(draft.old, old) and _is_whole(draft.new, new)
    if spans_other_rows or (follows_same and changes_row):
        return _counted("row", old.row, old.rows), _counted("row", new.row, new.rows)
    return None


def _is_whole(side: DraftSide, cell: Cell) -> bool:
    """Whether its table stands on one page. The end of a page cuts a merged cell short."""
    return len({word.page for word in side.words if word.block.cell and word.block.cell.table == cell.table}) == 1


def _covered(cell: Cell, other: Cell) -> range:
    """The columns in which the text of `other` may start, and still be that of `cell`. Print need not show a merge."""
    return range(cell.column - other.columns + 1, cell.column + cell.columns)


def _differ(successors: dict[int, int] | None, old: range, new: range) -> bool:
    """Whether a cell covers other columns, or rows. Those that came or went only shift the rest."""
    if successors is None:
        return old != new
    if len(old) == len(new) == 1:
        return successors.get(old.start) != new.start
    return {successors[at] for at in old if at in successors} != set(new) & set(successors.values())


def _opens_row(side: DraftSide, at: int) -> bool:
    cell, before = side.words[at].block.cell, side.words[at - 1].block.cell if at else None
    return not (cell and cell.shares_row(before))


def _columns(cell: Cell | None) -> str:
    return _counted("column", cell.column, cell.columns) if cell else "outside the table"


def _counted(noun: str, first: int, count: int) -> str:
    return f"{noun} {first + 1}" if count == 1 else f"{noun}s {first + 1}–{first + count}"


def _other_item(draft: Draft, a: int, b: int) -> Places | None:
    old, new = draft.old.words[a], draft.new.words[b]
    if old.opens_block and new.opens_block and _is_marked_otherwise(draft, old.block, new.block):
        return f"marked {old.block.bullet}", f"marked {new.block.bullet}"
    if not a or not b or not old.is_wording:
        return None
    if old.opens_block != new.opens_block:
        (opening, at), other = ((draft.old, a), new) if old.opens_block else ((draft.new, b), old)
        if old.label or new.label or not _surely_parts_items(opening, at) or not _surely_runs_on(other):
            return None
        places = _item(draft.old, a), _item(draft.new, b)
        return None if places[0] == places[1] or set(places) == {_AFTER_LIST, _IN_TEXT} else places
    before, after = old.block, new.block
    if before.format is not after.format:
        return None
    is_declared = before.format.is_marked_up and bool(before.depth or after.depth)
    if not is_declared and (closed := {before.items_closed, after.items_closed}) != {None}:
        if None in closed or len(closed) == 1:
            return None
        places = _item(draft.old, a), _item(draft.new, b)  # between two items, it goes on with the first anyway
        return places if _count_items(draft.old, a) != _count_items(draft.new, b) and places[0] != places[1] else None
    is_nested_otherwise = before.depth is not None and after.depth not in (None, before.depth)
    return (_level(old), _level(new)) if is_nested_otherwise and _level(old) != _level(new) else None


def _is_marked_otherwise(draft: Draft, old: Block, new: Block) -> bool:
    """A list may get other bullets. But where it has two kinds side by side, each says something."""
    marks = {old.bullet, new.bullet}
    if len(marks) == 1 or "" in marks or old.format is not new.format:
        return False
    return marks in _CHOICES or any(marks <= _marks_beside(*own) for own in ((draft.old, old), (draft.new, new)))


def _marks_beside(side: DraftSide, item: Block) -> set[str]:
    """Those of all items at its level of its list."""
    blocks = (word.block for word in side.words if word.opens_block)
    lists = (list(own) for _, own in groupby(blocks, lambda block: (block.kind, block.cell)))
    siblings = next((own for own in lists if any(block is item for block in own)), [])
    return {block.bullet for block in siblings if block.depth == item.depth is not None}


def _count_items(side: DraftSide, at: int) -> int:
    return sum(node.kind in _ITEMS for node in side.owners(at))


def _surely_parts_items(side: DraftSide, at: int) -> bool:
    token = side.words[at]
    if token.gap != "\n" or token.start or (token.block.cell and not token.block.format.is_marked_up):
        return False
    follows_item = any(node.kind in _ITEMS for node in side.owners(at - 1)) and token.block.is_set_apart
    # Print may leave room between two lines of one sentence.
    follows_item = follows_item and (token.block.format.is_marked_up or side.words[at - 1].key in ".;:,。")
    return token.block.kind is BlockKind.BULLET or follows_item


def _surely_runs_on(token: Token) -> bool:
    """A line of its own may be a paragraph of its own, except in Markdown. And so may text after a typed bullet."""
    before = token.block.text[max(0, token.start - 3) : token.start]
    ends_text = before.rstrip()[-1:].isalnum() or before.rstrip().endswith((",", ".", ";", ":", ")"))
    return ends_text and ("\n" not in before or token.block.format is Format.MARKDOWN)


def _item(side: DraftSide, at: int) -> str:
    items = [node for node in side.owners(at) if node.kind in _ITEMS]
    if not items:
        return _AFTER_LIST if side.words[at].opens_block else _IN_TEXT
    if items[-1].kind is NodeKind.ITEM:
        return f"in item {items[-1].name}"
    is_own = side.words[at].opens_block and side.words[at].block.kind is BlockKind.BULLET
    return "a bullet of its own" if is_own else "in the bullet before"


def _level(token: Token) -> str:
    """An item is one level deeper than the items around it; a paragraph is at the level of the item that holds it."""
    block = token.block
    origin = block.runs[0].origin if block.runs else None
    is_item = block.kind is BlockKind.BULLET or (origin is not None and origin.generated)
    level = (block.depth or 0) + (1 if is_item else 0)
    return f"list level {level}" if level else _AFTER_LIST


def _displace_moves_between_cells(draft: Draft) -> None:
    """A sentence that goes from "We cover" to "We do not cover" has done more than move."""
    with_their_cells = {
        draft.old.moves[old.start].move_id for old, _ in draft.moved_cells if old.start in draft.old.moves
    }
    cells: list[dict[int, Cell]] = []
    for side in (draft.old, draft.new):
        blocks = {moved.move_id: side.words[at].block for at, moved in side.moves.items()}
        cells.append({move: block.cell for move, block in blocks.items() if block.cell and block.format.is_marked_up})
    moves = {
        move
        for move in cells[0].keys() & cells[1].keys() - with_their_cells
        if (cells[0][move].table, cells[1][move].table) in draft.tables
    }
    for side, own in zip((draft.old, draft.new), cells, strict=True):
        for at, moved in list(side.moves.items()):
            if moved.move_id in moves:
                del side.moves[at]
                if moved.run is not None:
                    side.slots[at] = _columns(own[moved.move_id])


def _displace_across_labels(draft: Draft) -> None:
    """Words that pass from the end of one item or cell to the start of the next, or back, are deleted and inserted."""
    stretches = draft.stretches
    for first, between, last in zip(stretches, stretches[1:], stretches[2:], strict=False):
        if not (first.tie is last.tie is Tie.DIFFERENT and all(word.label for word in draft.old[between.old])):
            continue
        old, new = (first.old, last.new) if first.old else (last.old, first.new)
        is_free = old and new and old.start not in draft.old.moves
        if not is_free or terms_of(draft.old[old]) != terms_of(draft.new[new]):
            continue
        old_cell, new_cell = draft.old.words[old.start].block.cell, draft.new.words[new.start].block.cell
        if old_cell or new_cell:
            places = _columns(old_cell), _columns(new_cell)
        else:
            places = _item(draft.old, old.start), _item(draft.new, new.start)
        _displace(draft, old, new, places)


def _displace(draft: Draft, old: range, new: range, places: Places) -> None:
    draft.old.slots.update(dict.fromkeys(old, places[0]))
    draft.new.slots.update(dict.fromkeys(new, places[1]))
