"""Make lists of paragraphs by their marks and their indentation, where a format says no more than that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gitdiff_sections.extract.runs import runs_from
from gitdiff_sections.model import Block, BlockKind
from gitdiff_sections.text.numbering import LABEL, SIGNED

_STEP = 0.7  # ems; a smaller difference is no level of its own
_DEEPEST_STEP = 10  # ems; further than that is another column


def make_lists(blocks: Sequence[Block]) -> list[Block]:
    listed: list[Block] = []
    for _, own in groupby(blocks, lambda block: block.cell):
        listed += _with_paragraphs_placed(list(_with_bullets_nested(list(_with_signs_as_bullets(list(own))))))
    return listed


def _with_signs_as_bullets(blocks: list[Block]) -> Iterator[Block]:
    """The dash of "- 30 days" is a bullet if its list has the same mark before words too."""

    def mark_of(block: Block) -> str:
        return block.bullet or (block.text[0] if block.kind is BlockKind.PARAGRAPH and SIGNED.match(block.text) else "")

    for mark, group in groupby(blocks, mark_of):
        items = list(group)
        is_list = mark and len(items) > 1 and any(own.bullet or own.text[2:3].isalpha() for own in items)
        yield from (_as_bullet(own) if is_list and not own.bullet else own for own in items)


def _as_bullet(block: Block) -> Block:
    text = block.text[1:].lstrip()
    cut = len(block.text) - len(text)
    insets = tuple(inset._replace(offset=max(0, inset.offset - cut)) for inset in block.insets)
    runs, lead = tuple(runs_from(block.runs, cut)), max(0, block.lead - cut)
    return replace(
        block, text=text, runs=runs, insets=insets, lead=lead, stops=(), kind=BlockKind.BULLET, bullet=block.text[0]
    )


def _with_bullets_nested(blocks: list[Block]) -> Iterator[Block]:
    """Margins differ between pages and columns, so the depth of a list that goes on in another is left unknown."""
    for is_list, group in groupby(blocks, lambda block: block.kind is BlockKind.BULLET):
        indents: list[float] = []  # of the open levels
        for block in group:
            if not is_list or block.indent is None or (block.tops_column and block.page):
                yield from (block, *group)  # noqa: B031
                break
            while indents and indents[-1] > block.indent - _STEP:
                indents.pop()
            yield replace(block, depth=len(indents))
            indents.append(block.indent)


def _with_paragraphs_placed(blocks: list[Block]) -> Iterator[Block]:
    """A paragraph after a list belongs to each item whose mark it starts to the right of."""
    marks: list[float] = []  # where those of the open items stand
    for block in blocks:
        if block.is_note:
            yield block
            continue
        start = _start_of(block)
        if start is None or block.level or block.centred or (marks and abs(start - marks[-1]) > _DEEPEST_STEP):
            marks = []
        is_item, before = block.kind is BlockKind.BULLET or LABEL.match(block.text), len(marks)
        marks = [mark for mark in marks if start is not None and mark < start - _STEP]
        if before and not is_item and not block.depth:  # which the format may have declared
            block = replace(block, items_closed=before - len(marks), depth=None if marks else 0)
        yield block
        if is_item and start is not None and not block.level:
            marks.append(start)


def _start_of(block: Block) -> float | None:
    if block.stops and not block.stops[0].offset:
        return block.stops[0].left
    return None if block.indent is None else block.indent + block.first_line
