"""Find tables of contents: runs of short entries that come again as headings."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from gitdiff_sections.model import AsideKind, Block, Kind, SetAside
from gitdiff_sections.text.numbering import parse_number
from gitdiff_sections.text.vocabulary import terms
from gitdiff_sections.text.words import squash

_FEWEST_ENTRIES = 5
_FEWEST_WITH_PAGES = 3
_LONGEST_ENTRY = 250  # characters
_RECURRING_SHARE = 0.6  # a price list has dot leaders too, but its entries do not come again
_PREFIX = 40  # characters of an entry that must come again

_TITLES = {squash(title) for title in terms("contents_titles")}
_LEADER = re.compile(r"(?:[.·_…] ?){3,}")
_PAGE = re.compile(r"(?:\s*(?:[.·_…] ?){2,}\s*|\s+)(\d{1,4}|[ivx]{1,5})$")


@dataclass(frozen=True)
class _Entry:
    recurs: bool
    paged: bool  # ends in what could be a page number
    numbered: bool
    linked: bool

    @property
    def plausible(self) -> bool:
        return self.recurs or self.paged


def take_contents(blocks: Sequence[Block]) -> tuple[list[Block], list[SetAside]]:
    openings = sorted((key[:_PREFIX], at) for at in range(len(blocks)) for key in _opening_keys(blocks, at) if key)
    entries = [_entry(block, at, openings) for at, block in enumerate(blocks)]
    taken: set[int] = set()
    start = 0
    while start < len(blocks):
        end = _end_of_run(blocks, entries, start)
        if _is_contents([entry for entry in entries[start:end] if entry]):
            taken.update(range(start, end))
            if start and squash(blocks[start - 1].text) in _TITLES:
                taken.add(start - 1)
        start = max(end, start + 1)
    kept = [block for at, block in enumerate(blocks) if at not in taken]
    return kept, [
        SetAside(AsideKind.CONTENTS, " ".join(blocks[at].text.split()), blocks[at].page) for at in sorted(taken)
    ]


def _opening_keys(blocks: Sequence[Block], at: int) -> tuple[str, ...]:
    """How a block starts, with and without its number. A number alone takes its title from the next block."""
    text = blocks[at].text[: 3 * _PREFIX]
    number = parse_number(text)
    if number and number.end == len(text) and at + 1 < len(blocks):
        return (squash(text + blocks[at + 1].text[: 3 * _PREFIX]),)
    return (squash(text), squash(text[number.end :])) if number else (squash(text),)


def _entry(block: Block, at: int, openings: list[tuple[str, int]]) -> _Entry | None:
    text = _LEADER.sub("... ", block.text) if len(block.text) < 2 * _LONGEST_ENTRY else block.text
    if block.level or not text or len(text) > _LONGEST_ENTRY:
        return None
    page = _PAGE.search(text)
    recurs = any(
        _comes_again(squash(form)[:_PREFIX], at, openings) for form in {text, text[: page.start()] if page else text}
    )
    linked = any(inset.kind is Kind.LINK and inset.text.startswith("#") for inset in block.insets)
    if len(squash(text)) > 3 * _PREFIX or (text.endswith((".", ";")) and len(text) > 2 * _PREFIX):
        recurs = False
    number = parse_number(text)
    paged = page is not None and not (number and number.end >= page.end())
    return _Entry(recurs, paged, number is not None, linked)


def _comes_again(key: str, at: int, openings: list[tuple[str, int]]) -> bool:
    if len(key) < 3:
        return False
    first, last = bisect_left(openings, (key, 0)), bisect_left(openings, (key + "\U0010ffff", 0))
    return any(place > at for _, place in openings[max(first, last - 20) : last])


def _end_of_run(blocks: Sequence[Block], entries: list[_Entry | None], start: int) -> int:
    """A run bridges up to two entries that wrapped or are out of date. It ends where its first entry comes again."""
    first = entries[start]
    if not first or not first.plausible:
        return start
    page = _PAGE.search(blocks[start].text)
    opening = squash(blocks[start].text[: page.start() if page and first.paged else None])
    end = start + 1
    for at in range(start + 1, len(blocks)):
        entry = entries[at]
        if entry is None or at - end > 2 or (not entry.paged and squash(blocks[at].text) == opening):
            break
        if entry.paged or (entry.recurs and not first.paged):
            end = at + 1
    return end


def _is_contents(run: list[_Entry]) -> bool:
    recurring = [entry for entry in run if entry.recurs]
    if len(recurring) < _RECURRING_SHARE * len(run):
        return False
    if sum(entry.paged for entry in recurring) >= max(_FEWEST_WITH_PAGES, len(run) / 2):
        return True
    return sum(entry.numbered or entry.linked for entry in recurring) >= max(_FEWEST_ENTRIES, 0.7 * len(run))
