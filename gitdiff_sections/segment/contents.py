"""Find tables of contents: runs of short entries that stand elsewhere as headings.

What is set aside here makes no edit, so a price list with dot leaders must never pass for one.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from gitdiff_sections.model import AsideKind, Block, BlockKind, Kind, SetAside
from gitdiff_sections.text.numbering import parse_number
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import squash

_FEWEST_ENTRIES = 5  # fewer may be a list that cites some headings
_FEWEST_WITH_PAGES = 3
_LONGEST_ENTRY = 160  # characters, without leaders
_LONGEST_BRIDGE = 3  # lines between two entries: the first part of one that wraps, or one that is out of date
_FOUND_SHARE = 0.6  # of the entries must stand as headings; the rest may be out of date
_MARKED_SHARE = 0.7  # of entries without pages must have a number or a link
_MOST_PLACES = 20  # blocks that are tried for one entry
_PREFIX = 40  # characters of an entry that a heading must start with
_PAGE_DRIFT = range(-4, 25)  # a page's place in the file, less its printed number

_TITLES = {squash(title) for title in word_list("contents_titles")}
_LEADER = re.compile(r"(?:[.·_…] ?){3,}")
_PAGE = re.compile(r"(?:\s?(\.\.\.|\.\s\.|\.\.)\s*|\s)(\d{1,4}|[ivx]{1,5})$")


@dataclass(frozen=True)
class _Entry:
    name: str  # squashed, without its page number
    found: bool  # as a heading
    paged: bool
    has_leader: bool
    is_marked: bool  # by a number or a link


class _Openings:
    """How each block starts, with and without its number."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._keys = sorted((key[:_PREFIX], at) for at in range(len(blocks)) for key in self._keys_of(at) if key)

    def _keys_of(self, at: int) -> tuple[str, ...]:
        text = self._blocks[at].text[: 2 * _PREFIX]
        number = parse_number(text)
        if number and number.end == len(text) and at + 1 < len(self._blocks):  # its title is on the next line
            return (squash(text + self._blocks[at + 1].text[: 2 * _PREFIX]),)
        return (squash(text), squash(text[number.end :])) if number else (squash(text),)

    def starting_with(self, name: str) -> list[int]:
        key = name[:_PREFIX]
        first, last = bisect_left(self._keys, (key, 0)), bisect_left(self._keys, (key + "\U0010ffff", 0))
        return [at for _, at in self._keys[max(first, last - _MOST_PLACES) : last]] if len(key) > 2 else []


def take_contents(blocks: Sequence[Block]) -> tuple[list[Block], list[SetAside]]:
    openings = _Openings(blocks)
    entries = [_entry(blocks, at, openings) for at in range(len(blocks))]
    taken: dict[int, str] = {}

    @cache
    def outside(run: range) -> str:
        return squash("".join(block.text for block in (*blocks[: run.start], *blocks[run.stop :])))

    for run in _runs(entries):
        if not _is_introduced_as_contents(blocks, run):
            continue
        for at, entry in zip(run, entries[run.start : run.stop], strict=True):
            # A line among the entries that is no entry is still compared.
            is_entry = entry and (
                entry.found or entry.has_leader or parse_number(blocks[at].text) or entry.name in outside(run)
            )
            taken[at] = "" if is_entry else " ".join(blocks[at].text.split())
        if run.start and squash(blocks[run.start - 1].text) in _TITLES:
            taken[run.start - 1] = ""
    kept = [block for at, block in enumerate(blocks) if at not in taken]
    return kept, [
        SetAside(AsideKind.CONTENTS, " ".join(blocks[at].text.split()), blocks[at].page, taken[at])
        for at in sorted(taken)
    ]


def _is_introduced_as_contents(blocks: Sequence[Block], run: range) -> bool:
    """“You have ordered:” opens a list. Where page numbers cannot be checked, it takes a title, numbers or links."""
    before, first = blocks[run.start - 1].text if run.start else "", blocks[run.start]
    if squash(before) in _TITLES:
        return True
    return not before.endswith(":") and bool(
        first.page or first.insets or any(parse_number(blocks[at].text) for at in run)
    )


def _entry(blocks: Sequence[Block], at: int, openings: _Openings) -> _Entry | None:
    block = blocks[at]
    text = _LEADER.sub("... ", block.text) if len(block.text) < 4 * _LONGEST_ENTRY else block.text
    is_table = block.kind is BlockKind.ROW and block.page is None
    if (
        block.level
        or is_table
        or not text
        or len(text) > _LONGEST_ENTRY
        or any(not i.text.startswith("#") for i in block.insets)
    ):
        return None
    number, page = parse_number(text), _PAGE.search(text)
    is_marked = number is not None or any(inset.kind is Kind.LINK for inset in block.insets)
    if page and not (number and number.end >= page.end()):
        name, has_leader = squash(text[: page.start()]), bool(page[1])
        places = [
            blocks[place].page for place in openings.starting_with(name) if place > at or (has_leader and place < at)
        ]
        if block.page and page[2].isdecimal():
            found = any(place and place - int(page[2]) in _PAGE_DRIFT for place in places)
        else:
            found = bool(places) and (is_marked or has_leader) and len(page[2]) < 3
        if found or has_leader:
            return _Entry(name, found, True, has_leader, is_marked)
    if at and block.style.size > blocks[at - 1].style.size + 3:  # a heading between two lists
        return None
    is_sentence = text.endswith((".", ";")) and len(text) > 2 * _PREFIX
    found = not is_sentence and any(
        place > at and _is_headed(blocks[place], text) for place in openings.starting_with(squash(text))
    )
    return _Entry(squash(text), found, False, False, is_marked)


def _is_headed(block: Block, entry: str) -> bool:
    stands_out = block.level or block.style.bold or block.style.underline or block.text.isupper()
    return squash(entry) in squash(block.text[: 2 * _LONGEST_ENTRY]) and bool(
        stands_out or not entry.endswith((".", ";", ","))
    )


def _runs(entries: list[_Entry | None]) -> Iterator[range]:
    start = 0
    while start < len(entries):
        first, end = entries[start], start + 1
        if first and (first.found or first.has_leader):
            for at in range(start + 1, len(entries)):
                entry = entries[at]
                # The run is over where the heading of its first entry stands.
                if entry is None or at - end > _LONGEST_BRIDGE or (not entry.paged and entry.name == first.name):
                    break
                if entry.has_leader or (entry.found and (entry.paged or not first.paged)):
                    end = at + 1
            if _is_contents([entry for entry in entries[start:end] if entry], entries[end:]):
                yield range(start, end)
        start = end


def _is_contents(run: list[_Entry], after: list[_Entry | None]) -> bool:
    found = [entry for entry in run if entry.found]
    if len(found) < _FOUND_SHARE * len(run):
        return False
    if sum(entry.paged for entry in found) >= max(_FEWEST_WITH_PAGES, len(run) / 2):
        return True
    if sum(entry.is_marked for entry in found) < max(_FEWEST_ENTRIES, _MARKED_SHARE * len(run)):
        return False
    # A list that is merely given twice, as for two products, has no text between its items either time.
    names = [entry.name if entry else "" for entry in after]
    opening = [entry.name for entry in found[:3]]
    return not any(names[at : at + 3] == opening for at, name in enumerate(names) if name == opening[0])
