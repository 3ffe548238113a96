"""Text that is printed again only because a page turned."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.model import AsideKind, Block, BlockKind, Section, SetAside
from gitdiff_sections.text.words import squash

_LONGEST_CAPTION = 30  # characters, on average over the cells of a table's first row


def take_table_headers(blocks: Sequence[Block]) -> tuple[list[Block], list[SetAside]]:
    """Set aside a table's first row where it is repeated at the top of a later page or column."""
    kept: list[Block] = []
    repeated = []
    header, last_row_page = None, None
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.kind is BlockKind.ROW and block.page and before:
            continues = last_row_page is not None and block.page - last_row_page <= 1
            last_row_page = block.page + block.text.count("\f")
            if continues and (block.page != before.page or before.kind is BlockKind.ROW) and block.text == header:
                repeated.append(SetAside(AsideKind.TABLE_HEADER, block.text, block.page))
                continue
            if not continues or (before.kind is not BlockKind.ROW and _could_head_table(block)):
                header = block.text
        kept.append(block)
    return kept, repeated


def _could_head_table(row: Block) -> bool:
    return len(row.text) < _LONGEST_CAPTION * (row.text.count("\t") + 1) and not any(map(str.isdigit, row.text))


def mute_running_heads(set_aside: Iterable[SetAside], sections: Sequence[Section]) -> Iterator[SetAside]:
    """A header that repeats a heading changes with it, and is no change of its own."""
    headings = {squash(text) for s in sections for text in (s.heading, s.title, s.number or "")}
    for item in set_aside:
        is_running_head = item.kind in (AsideKind.HEADER, AsideKind.FOOTER) and squash(item.value) in headings
        yield replace(item, value="") if is_running_head else item
