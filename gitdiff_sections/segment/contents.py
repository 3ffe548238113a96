"""Find tables of contents: runs of short entries that stand elsewhere as headings, with the numbers of their pages.

Such an entry is not compared, so neither a price list with dot leaders nor an order of precedence must pass for one.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from gitdiff_sections.model import AsideKind, Block, Kind, SetAside
from gitdiff_sections.segment.tables import as_one_line
from gitdiff_sections.text.numbering import parse_number
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import squash

_FEWEST_ENTRIES = 5  # fewer may be a list that cites some headings
_FEWEST_WITH_PAGES = 3
_LONGEST_ENTRY = 160  # characters, without leaders
_LONGEST_BRIDGE = 3  # lines between two entries: the first part of one that wraps, or one that is out of date
_FOUND_SHARE = 0.6  # of the entries must stand as headings; the rest may be out of date
_MARKED_SHARE = 0.7  # of entries without pages must have a number or a link
_ASCENDING_SHARE = 0.8  # of the page numbers; an annex may count its pages anew
_MOST_PLACES = 20  # blocks that are tried for one entry
_PREFIX = 40  # characters of an entry that a heading must start with
_PAGE_DRIFT = range(-4, 25)  # a page's place in the file, less its printed number
_SPARSEST_PAGE = 300  # characters, which bound the count of pages where a format has none

CONTENTS_TITLES = {squash(title) for title in word_list("contents_titles")}
_LEADER = re.compile(r"[.·_…] ?(?:[.·_…] ?){2,}")  # a pattern that starts with its letters is found sooner
_PAGE = re.compile(r"(?:\s?(\.\.\.|\.\s\.|\.\.)\s*|\s)(\d{1,4}|[ivx]{1,5}|[IVX]{1,5})$")


@dataclass(frozen=True)
class _Entry:
    text: str  # without its page number
    is_found: bool  # as a heading
    page: int | None  # 0 for a Roman numeral
    has_leader: bool  # or the format declares it an entry
    is_marked: bool  # by a number or a link
    is_set_as_heading: bool = False  # as in a menu, and not as in a list that cites it

    @property
    def name(self) -> str:
        return squash(self.text)


class _Openings:
    """How each line starts, with and without its number."""

    def __init__(self, lines: Sequence[Block]) -> None:
        self._lines = lines
        self._keys = sorted((key[:_PREFIX], at) for at in range(len(lines)) for key in self._keys_of(at) if key)

    def _keys_of(self, at: int) -> tuple[str, ...]:
        text = self._lines[at].text[: 2 * _PREFIX]
        number = parse_number(text)
        if number and number.end == len(text) and at + 1 < len(self._lines):  # its title is on the next line
            return (squash(text + self._lines[at + 1].text[: 2 * _PREFIX]),)
        return (squash(text), squash(text[number.end :])) if number else (squash(text),)

    def starting_with(self, name: str) -> list[int]:
        key = name[:_PREFIX]
        first, last = bisect_left(self._keys, (key, 0)), bisect_left(self._keys, (key + "\U0010ffff", 0))
        return [at for _, at in self._keys[max(first, last - _MOST_PLACES) : last]] if len(key) > 2 else []


def find_contents(blocks: Sequence[Block], rows: Sequence[range]) -> dict[range, SetAside]:
    lines = [as_one_line(blocks[row.start : row.stop]) for row in rows]
    openings = _Openings(lines)
    entries = [_entry(lines, at, openings) for at in range(len(lines))]
    last_page = max((line.page or 0 for line in lines), default=0) or sum(len(b.text) for b in blocks) // _SPARSEST_PAGE
    runs = [run for run in _runs(entries) if _is_introduced_as_contents(lines, entries, run)]
    listed = {at for run in runs for at in run}

    @cache
    def elsewhere() -> str:
        return squash("".join([line.text for at, line in enumerate(lines) if at not in listed]))

    values: dict[int, str] = {}
    highest_page = last_page + max(-_PAGE_DRIFT.start, last_page // 2)
    for run in runs:
        for at in run:
            values[at] = _value(lines[at], entries[at], highest_page, elsewhere())
        if run.start and squash(lines[run.start - 1].text) in CONTENTS_TITLES:
            values[run.start - 1] = ""
    return {rows[at]: _as_aside(lines[at], values[at]) for at in sorted(values)}


def _as_aside(line: Block, value: str) -> SetAside:
    origin = line.runs[0].origin if line.runs else None
    return SetAside(AsideKind.CONTENTS, " ".join(line.text.split()), line.page, " ".join(value.split()), origin)


def _value(line: Block, entry: _Entry | None, last_page: int, elsewhere: str) -> str:
    """What is still compared of a line: a title that the document does not have, and a number that is no page's."""
    if entry is None or (entry.page or 0) > last_page:
        return _LEADER.sub(" ", line.text)
    number = parse_number(entry.text)
    return "" if squash(entry.text[number.end if number else 0 :]) in elsewhere else entry.text


def _is_introduced_as_contents(lines: Sequence[Block], entries: list[_Entry | None], run: range) -> bool:
    """“You have ordered:” opens a list. With no pages or links to go by, so does a sentence in a clause."""
    before, first, entry = lines[run.start - 1].text if run.start else "", lines[run.start], entries[run.start]
    if squash(before) in CONTENTS_TITLES or first.in_contents:
        return True
    is_paged = entry is not None and entry.page is not None
    if first.format.is_marked_up and not is_paged:
        return _is_menu(lines, run) and bool(first.insets or any(parse_number(lines[at].text) for at in run))
    is_in_a_clause = before.endswith(".") and any(parse_number(line.text) for line in lines[: run.start])
    is_under_a_heading = bool(run.start and lines[run.start - 1].level and parse_number(before))
    if before.endswith(":") or is_under_a_heading or (is_in_a_clause and not is_paged):
        return False
    return bool(first.page or first.insets or any(parse_number(lines[at].text) for at in run))


def _is_menu(lines: Sequence[Block], run: range) -> bool:
    """It stands before the first section, and no sentence leads up to it."""
    headings = [line for line in lines[: run.start] if line.level]
    is_led_up_to = run.start and lines[run.start - 1].text.endswith((".", ":"))
    return len(headings) < 2 and not any(parse_number(line.text) for line in headings) and not is_led_up_to


def _entry(lines: Sequence[Block], at: int, openings: _Openings) -> _Entry | None:
    line = lines[at]
    text = _LEADER.sub("... ", line.text) if len(line.text) < 4 * _LONGEST_ENTRY else line.text
    in_table = line.cell is not None and line.format.is_marked_up and not line.in_contents
    links = [inset.text for inset in line.insets if inset.kind is Kind.LINK and line.format.is_marked_up]
    links_outside = any(not link.startswith("<#") for link in links)
    is_too_long = len(text) > _LONGEST_ENTRY and not line.in_contents
    if (line.level and not line.in_contents) or in_table or links_outside or not text or is_too_long:
        return None
    may_end_in_a_page = text[-1].isdecimal() or text[-1] in "ivxIVX\n"  # spares most lines a slow search
    number, page = parse_number(text), (_PAGE.search(text) if may_end_in_a_page else None)
    is_marked = number is not None or bool(links)
    if page and not (number and number.end >= page.end()):
        title, has_leader = text[: page.start()], bool(page[1]) or line.in_contents
        names = {squash(title), squash(title[number.end :])} if number and has_leader else {squash(title)}
        places = [p for name in names for p in openings.starting_with(name) if p > at or (has_leader and p < at)]
        printed = int(page[2]) if page[2].isdecimal() else 0
        if page[2].isupper() and not has_leader:  # "Schedule II"
            is_found = False
        elif line.page and printed and not (number and has_leader):  # with those, its page may be out of date
            is_found = any((lines[place].page or 0) - printed in _PAGE_DRIFT for place in places)
        else:
            is_plausible = (is_marked or has_leader) and len(page[2]) < 3
            is_found = bool(places) and (line.in_contents or (bool(number) and has_leader) or is_plausible)
        if is_found or has_leader:
            return _Entry(title, is_found, printed, has_leader, is_marked)
    if at and line.style.size > lines[at - 1].style.size + 3:  # a heading between two lists
        return None
    is_sentence = text.endswith((".", ";")) and len(text) > 2 * _PREFIX
    places = [] if is_sentence else openings.starting_with(squash(text))
    headed = [lines[place : place + 2] for place in places if place > at and _is_headed(lines[place], text)]
    is_alike = any(own[0].style == line.style != own[-1].style for own in headed)
    return _Entry(text, bool(headed), None, line.in_contents and bool(headed), is_marked or line.in_contents, is_alike)


def _is_headed(line: Block, entry: str) -> bool:
    stands_out = line.level or line.style.bold or line.style.underline or line.text.isupper()
    may_be_heading = bool(stands_out) or not entry.endswith((".", ";", ","))
    return may_be_heading and squash(entry) in squash(line.text[: 2 * _LONGEST_ENTRY])


def _runs(entries: list[_Entry | None]) -> Iterator[range]:
    start = 0
    while start < len(entries):
        first, end = entries[start], start + 1
        if first and (first.is_found or first.has_leader):
            for at in range(start + 1, len(entries)):
                entry = entries[at]
                # The run is over where the heading of its first entry stands.
                if entry is None or at - end > _LONGEST_BRIDGE or (entry.page is None and entry.name == first.name):
                    break
                if entry.page is not None and first.page is None and at > end:
                    break  # the first was a heading on the page before, which the list happens to name
                if entry.has_leader or (entry.is_found and (entry.page is not None or first.page is None)):
                    end = at + 1
            if _is_contents([entry for entry in entries[start:end] if entry and entry.name], entries, end):
                yield range(start, end)
        start = end


def _is_contents(run: list[_Entry], entries: list[_Entry | None], end: int) -> bool:
    found = [entry for entry in run if entry.is_found]
    if len(found) < _FOUND_SHARE * len(run):
        return False
    if sum(entry.page is not None for entry in found) >= max(_FEWEST_WITH_PAGES, len(run) / 2):
        steps = list(pairwise(entry.page for entry in run if entry.page is not None))
        return sum(page <= following for page, following in steps) >= _ASCENDING_SHARE * len(steps)
    fewest = _FEWEST_WITH_PAGES if all(entry.is_set_as_heading for entry in run) else _FEWEST_ENTRIES
    if sum(entry.is_marked for entry in found) < max(fewest, _MARKED_SHARE * len(run)):
        return False
    # A list that is merely given twice, as for two products, has no text between its items either time.
    names = [entry.name if entry else "" for entry in entries[end:]]
    opening = [entry.name for entry in found[:3]]
    return not any(names[at : at + 3] == opening for at, name in enumerate(names) if name == opening[0])
