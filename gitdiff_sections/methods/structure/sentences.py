"""The sentences of a file whose order means nothing. A heading is one of them, since it heads nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from gitdiff_sections.extract.runs import runs_from
from gitdiff_sections.model import Block, Token
from gitdiff_sections.model.limits import MAX_SENTENCES, require_at_most
from gitdiff_sections.segment.tables import as_one_line, rows_of
from gitdiff_sections.text.hyphens import settle_hyphens
from gitdiff_sections.text.sentences import sentences
from gitdiff_sections.text.tokenise import block_tokens
from gitdiff_sections.text.words import BULLETS

_BREAK = re.compile(r"\n")
_STOPS = tuple(".!?。！？")
_CLOSERS = "\"'”’)]»"
_MOST = 0.8  # of the lines, which show how the file is laid out


def loose_sentences(blocks: Sequence[Block]) -> list[Sequence[Token]]:
    """In a file with a sentence on each line, the lines decide: no rule knows every abbreviation."""
    blocks = [as_one_line(blocks[row.start : row.stop]) for row in rows_of(blocks)]
    lines = [line for block in blocks for line in _lines(block)]
    if not _are_wrapped([line.text.strip() for line in lines]):
        blocks = lines
    parts = [block_tokens(block) for block in blocks]
    settled = iter(settle_hyphens([token for part in parts for token in part]))
    parts = [list(islice(settled, len(part))) for part in parts]
    found = [sentences(part) for part in parts]
    if blocks is lines and len(lines) > 1 and sum(len(own) == 1 for own in found) >= _MOST * len(lines):
        found = [[part] for part in parts]
    kept = [sentence for own in found for sentence in own if any(word.text not in BULLETS for word in sentence)]
    require_at_most(MAX_SENTENCES, len(kept), "sentences")
    return kept


def _are_wrapped(lines: list[str]) -> bool:
    """Lines stand by themselves if most end like a sentence or start like one, or if none has a full stop."""
    closed = sum(line.rstrip(_CLOSERS).endswith(_STOPS) for line in lines)
    opened = sum(line[:1].isupper() and not line.isupper() for line in lines)
    return closed > 0 and max(closed, opened) < _MOST * len(lines)


def _lines(block: Block) -> list[Block]:
    starts = [0, *(match.end() for match in _BREAK.finditer(block.text))]
    lines = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        insets = [inset for inset in block.insets if start <= inset.offset and (end is None or inset.offset < end)]
        shifted = tuple(inset._replace(offset=inset.offset - start) for inset in insets)
        lines.append(
            replace(block, text=block.text[start:end], runs=tuple(runs_from(block.runs, start)), insets=shifted)
        )
    return lines
