"""Keep each note with the paragraph that has its mark, and out of the search for headings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.model import Block, BlockKind, Token
from gitdiff_sections.text.tokenise import tokenise
from gitdiff_sections.text.words import SUPERSCRIPTS

_MARK = re.compile(f"[{SUPERSCRIPTS}]+")


def with_their_notes(read: Sequence[Block]) -> tuple[list[Block], list[list[Token]]]:
    """The blocks of the running text, and the tokens of each and of its notes."""
    hosts = _hosts(read)
    read = [replace(block, kind=BlockKind.FOOTNOTE) if at in hosts else block for at, block in enumerate(read)]
    tokens = tokenise(read)
    for note, host in hosts.items():
        tokens[host] += tokens[note]
    kept = [at for at in range(len(read)) if at not in hosts]
    return [read[at] for at in kept], [tokens[at] for at in kept]


def _hosts(blocks: Sequence[Block]) -> dict[int, int]:
    """A reader puts a note after its paragraph. One that was typed, as under a table, opens with a mark from above."""
    hosts = {}
    marked: dict[str, int] = {}
    last = None
    for at, block in enumerate(blocks):
        opening = _MARK.match(block.text)
        if block.is_note and last is not None:
            hosts[at] = last
            marked.pop(opening[0] if opening else "", None)
        elif opening and opening[0] in marked and opening.end() < len(block.text) and not block.cell:
            hosts[at] = marked.pop(opening[0])
        else:
            last = at
            if not block.text.isascii():
                marked |= dict.fromkeys(_MARK.findall(block.text, 1), at)
    return hosts
