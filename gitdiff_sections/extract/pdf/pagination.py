"""Tell the number of a page from other figures at its edge: it follows the pages, while the words around it stay."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.text.numbering import read_value
from gitdiff_sections.text.page_numbers import PAGE_MARK, PAGE_NUMBER, PAGE_PHRASE, without_page_marks

PAGES_IN_STEP = 4  # enough to show that a figure counts pages
_FIGURE = re.compile(r"(?<![\d.,])[0-9]{1,4}(?![.,]?\d)|\b(?:[ivx]{1,5}|[IVX]{1,5})\b")
_OF = r"[^\dA-Z|]{1,20}"  # in any language; a capital starts something else, such as "Version 2"
_WHOLE = r"(?<![\d.,a-z])([0-9]+)(?![.,]?\d)"
_COUNT = re.compile(rf"({PAGE_MARK}{_OF}){_WHOLE}|{_WHOLE}(?={_OF}{PAGE_MARK})")


class Pagination:
    def __init__(self, lines: Sequence[Line], page_count: int) -> None:
        """`lines` are those at one edge of the pages."""
        in_step: dict[tuple[int, str], set[int]] = defaultdict(set)
        for line in lines:
            for offset, pattern in _readings(line):
                in_step[offset, pattern].add(line.page or 0)
        printed = len({line.page for line in lines})
        needed = min(max(2, printed // 3), PAGES_IN_STEP)
        proven = {key: pages for key, pages in in_step.items() if len(pages) >= needed}
        self._patterns = {pattern for _, pattern in proven}
        # By how much the printed numbers differ from the places in the file.
        self._offsets = {offset for offset, _ in proven} or ({0} if printed <= 2 else set())
        # Numbers may start again, as in an annex, and then two in a row or the very first have to do.
        runs: dict[int, set[int]] = defaultdict(set)
        for (offset, pattern), pages in in_step.items():
            runs[offset] |= pages if self._is_usual(pattern) else set()
        self._runs = {offset: pages for offset, pages in runs.items() if len(pages) > 1 or 1 - offset in pages}
        self._page_count = page_count

    def value_of(self, line: Line) -> str:
        """Its text without the number of its page, and without the count of pages beside that."""
        values = [line.text]
        for offset, pattern in _readings(line):
            if self._is_usual(pattern) and (offset in self._offsets or (offset <= 0 and offset in self._runs)):
                return without_page_marks(self._with_count_marked(pattern, offset))
            if offset in self._offsets and _is_plain(marked := self._with_count_marked(pattern, offset)):
                values.append(without_page_marks(marked))
        return min(reversed(values), key=len)

    def _with_count_marked(self, pattern: str, offset: int) -> str:
        """It counts the pages of the file, with or without those before the first, or is the last of its own run."""
        last = max(self._runs.get(offset, ()), default=self._page_count)
        counts = str(self._page_count), str(self._page_count + offset), str(last + offset)
        return _COUNT.sub(lambda own: (own[1] or "") + PAGE_MARK if (own[2] or own[3]) in counts else own[0], pattern)

    def _is_usual(self, pattern: str) -> bool:
        """Other pages have it too, or it has nothing but what goes with the number of a page."""
        return pattern in self._patterns or bool(PAGE_NUMBER.fullmatch(pattern.replace(PAGE_MARK, "1")))


def _readings(line: Line) -> Iterator[tuple[int, str]]:
    """For each figure: how far it is from the page's place, and the text with a mark for it."""
    for value, pattern in _figures(line.text):
        yield value - (line.page or 0), pattern


@lru_cache(maxsize=4096)
def _figures(text: str) -> list[tuple[int, str]]:
    return [
        (value, text[: figure.start()] + PAGE_MARK + text[figure.end() :])
        for figure in _FIGURE.finditer(text)
        for value in ([int(figure[0])] if figure[0].isdigit() else [own.parts[0] for own in read_value(figure[0])[:1]])
    ]


def _is_plain(marked: str) -> bool:
    """In a line that only one page has, a figure that fits may still be part of a date or a version."""
    is_named = any(any(map(str.isalnum, phrase)) for phrase in PAGE_PHRASE.findall(marked))
    words = marked.split()
    is_counted = marked.count(PAGE_MARK) > 1
    return ((is_named or is_counted) and f"/{PAGE_MARK}/" not in marked) or PAGE_MARK in (words[0], words[-1])
