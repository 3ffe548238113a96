"""Nest bullets by their indentation, where a format says no more than that."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from gitdiff_sections.model import Block, BlockKind

_STEP = 0.7  # ems; a smaller difference is no level of its own


def nest_bullets(blocks: Sequence[Block]) -> list[Block]:
    nested: list[Block] = []
    for (is_list, _), group in groupby(blocks, lambda block: (block.kind is BlockKind.BULLET, block.cell)):
        own = list(group)
        nested += _with_depths(own) if is_list else own
    return nested


def _with_depths(bullets: list[Block]) -> list[Block]:
    """Margins differ between pages and columns, so the depth of a list that goes on in another is left unknown."""
    indents: list[float] = []  # of the open levels
    for at, block in enumerate(bullets):
        if block.indent is None or (block.tops_column and block.page):
            break
        while indents and indents[-1] > block.indent - _STEP:
            indents.pop()
        bullets[at] = replace(block, depth=len(indents))
        indents.append(block.indent)
    return bullets
