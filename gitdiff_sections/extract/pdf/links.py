"""Give each link of a PDF to the words that it covers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from pymupdf import mupdf

from gitdiff_sections.extract.runs import Remark, inset_of, is_written_out
from gitdiff_sections.model import AsideKind, Block, Box, Kind, Origin, SetAside

Letters = Sequence[Sequence[tuple[str, Box]]]  # of each line of a page


class Link(NamedTuple):
    target: str
    words: str
    origin: Origin  # of its last letter; that of the page if it covers none


def areas_of(source: Any) -> list[tuple[str, Box]]:
    """Of the links that lead out of the file."""
    areas, link = [], mupdf.fz_load_links(source.this)
    while link.m_internal:  # PyMuPDF's own walk lists all annotations anew at each step
        if (uri := link.uri()) and mupdf.fz_is_external_link(uri):
            areas.append((uri, ((box := link.rect()).x0, box.y0, box.x1, box.y1)))
        link = link.next()
    return areas


def links_in(areas: Sequence[tuple[str, Box]], letters: Letters, page: Origin) -> Iterator[Link]:
    """One that wraps has an area on each line."""
    covering: dict[int, dict[int, str]] = defaultdict(dict)
    bare = []
    for target, area in areas:
        covered = list(_covered(area, letters))
        bare += [] if covered else [Link(target, "", page)]
        for line, offset in covered:
            covering[line][offset] = target
    places = [
        (covering.get(line, {}).get(offset), letter, Origin(line, offset, page.page))
        for line in (range(min(covering), max(covering) + 1) if covering else ())
        for offset, (letter, _) in enumerate(letters[line] if line in covering else letters[line][:1])
        if letter.isalnum() or offset in covering.get(line, ())
    ]
    for target, group in groupby(places, lambda place: place[0]):
        own = list(group)
        if target:
            last = next((origin for _, letter, origin in reversed(own) if letter.isalnum()), own[-1][2])
            yield Link(target, "".join([letter for _, letter, _ in own]), last)
    yield from bare


def _covered(area: Box, letters: Letters) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = area
    for line, own in enumerate(letters):
        if own and top <= (own[0][1][1] + own[0][1][3]) / 2 <= bottom:
            for offset, (letter, box) in enumerate(own):
                if left <= (box[0] + box[2]) / 2 <= right and not letter.isspace():
                    yield line, offset


def place_links(blocks: Sequence[Block], links: Sequence[Link]) -> tuple[list[Block], list[SetAside]]:
    """Those that stand in no block, as in a footer or on a picture, are set aside."""
    waiting: dict[tuple[int | None, int], list[Link]] = defaultdict(list)
    for link in links:
        if not is_written_out(link.target, link.words):
            waiting[link.origin.page, -1 if link.origin.generated else link.origin.line].append(link)
    placed = [_with_links(block, waiting) for block in blocks] if waiting else list(blocks)
    rest = dict.fromkeys((link.origin.page, link.target) for own in waiting.values() for link in own)
    return placed, [
        SetAside(AsideKind.LINK, target, page, target, Origin(0, page=page, generated=True)) for page, target in rest
    ]


def _with_links(block: Block, waiting: dict[tuple[int | None, int], list[Link]]) -> Block:
    insets, start = list(block.insets), 0
    for text, _, origin in block.runs:
        if origin and (in_line := waiting.get((origin.page, origin.line))):
            for link in [own for own in in_line if 0 <= own.origin.offset - origin.offset < len(text)]:
                in_line.remove(link)
                offset = start + link.origin.offset - origin.offset + 1
                insets.append(inset_of(offset, Remark(Kind.LINK, link.target, link.origin)))
        start += len(text)
    is_new = len(insets) > len(block.insets)
    return replace(block, insets=tuple(sorted(insets, key=lambda inset: inset.offset))) if is_new else block
