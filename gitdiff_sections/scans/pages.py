"""What Tesseract said of a scan's words, and where they stand."""

import cmath
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from rapidfuzz import fuzz, process

from gitdiff_sections.model import AsideKind, Box, Document, Origin, ScannedWord, Token
from gitdiff_sections.model.unread import union
from gitdiff_sections.scans.words import PrintedWord, figures_in, outline_of, share_a_cell

JUNK = 45  # Tesseract's confidence, out of 100
_FURNITURE = 80  # rapidfuzz ratio of a line and a header
_EDGE = 2  # lines that may stand between a page number and the edge
_MARGIN, _LINE = 2.5, 5  # points around a crop, and between two lines
_SAME_PLACE = 25  # points; sheets shift in a feeder
_PITCH = 1.7  # heights of a word, from one line to the next
_SUM = re.compile(r"[$€£¥] ?\d|\d ?[€%]|\d[.,]\d{3}\b")
_NUMBERED = (AsideKind.PAGE_NUMBER, AsideKind.HEADER, AsideKind.FOOTER)

_Row = tuple[int, int]  # a page and a line


class WordOnPage(NamedTuple):
    """A word as Tesseract gave it, and its page. Its box is where it stands once that page is upright and level."""

    page: int
    word: ScannedWord


class ScannedPages:
    def __init__(self, scan: Document, agreed: Document) -> None:
        self._tokens = scan.reading.tokens
        self._rows: dict[_Row, list[ScannedWord]] = defaultdict(list)
        self._legible: dict[int, list[ScannedWord]] = {}
        self._places: dict[str, list[tuple[int, Box]]] = defaultdict(list)
        self.repeated: dict[str, tuple[int, Box]] = {}  # what was left out for that, each where it was first met
        for page in scan.scans:
            words = [word._replace(box=upright(word.box, page.angle)) for word in page.words]
            self._legible[page.page] = [word for word in words if word.confidence > JUNK and len(word.text) > 1]
            for word in words:
                self._rows[page.page, word.line].append(word)
                self._places[word.text].append((page.page, word.box))
        self._furniture = list({_without_page_number(item.text) for item in agreed.set_aside} - {""})
        self._has_page_numbers = any(item.kind in _NUMBERED for item in agreed.set_aside)

    def on_page(self, word: PrintedWord) -> list[WordOnPage]:
        """Empty if its page is no scan."""
        found = []
        for token in self._tokens[word.span.start : word.span.stop]:
            for origin in _ends(token):
                page = origin.page or 0
                up_to_it = [seen for seen in self._rows.get((page, origin.line), ()) if seen.offset <= origin.offset]
                if up_to_it:
                    found.append(WordOnPage(page, up_to_it[-1]))
        return found

    def confidence(self, words: Sequence[PrintedWord]) -> float:
        scanned = (seen for word in words for _, seen in self.on_page(word))
        return min((seen.confidence for seen in scanned if outline_of(seen.text)), default=100)

    def without_furniture(self, words: Sequence[PrintedWord]) -> list[PrintedWord]:
        """Leave out a header, a page number or a line of the contents, which reading did not know for one."""
        rows = [self._row_of(word) for word in words]
        ruled = {row for word, row in zip(words, rows, strict=True) if share_a_cell(word, word)}
        furniture = set()
        for row, count in Counter(filter(None, rows)).items():
            printed = [seen for seen in self._rows[row] if outline_of(seen.text)]
            if self._is_known(row):
                # Its other words may have been taken for those of a title, but a title is not on most pages.
                is_furniture = count >= len(printed) or self._is_repeated(row)
            else:
                is_furniture = count >= len(printed) and row not in ruled and self._is_furniture(row)
            if is_furniture:
                furniture.add(row)
        return [word for word, row in zip(words, rows, strict=True) if row not in furniture]

    def _row_of(self, word: PrintedWord) -> _Row | None:
        return next(((page, seen.line) for page, seen in self.on_page(word)), None)

    def _is_known(self, row: _Row) -> bool:
        """As a header or the like of the other version."""
        outline = _without_page_number(self._text_of(row))
        is_alike = process.extractOne(outline, self._furniture, scorer=fuzz.ratio, score_cutoff=_FURNITURE)
        return len(outline) > 3 and (bool(is_alike) or any(outline in known for known in self._furniture))

    def _is_furniture(self, row: _Row) -> bool:
        """By its place."""
        if self._is_repeated(row):
            self.repeated.setdefault(self._text_of(row), (row[0], union(word.box for word in self._rows[row])))
            return True
        text = self._text_of(row)
        long_words = re.findall(r"[^\W\d]{3,}", text)  # "Page 3 of 9" has one
        is_like_page_number = len(long_words) <= bool(figures_in(text)) and not _SUM.search(text)
        return self._has_page_numbers and is_like_page_number and self._is_at_edge(row)

    def _is_repeated(self, row: _Row) -> bool:
        """Whether most pages have its words at the same place, as those of a logo or a stamp."""
        words = [word for word in self._rows[row] if len(word.text) > 2]
        return bool(words) and all(
            len({page for page, box in self._places[word.text] if math.dist(box[:2], word.box[:2]) < _SAME_PLACE})
            > max(1, len(self._legible) / 2)
            for word in words
        )

    def _text_of(self, row: _Row) -> str:
        return " ".join(word.text for word in self._rows[row])

    def _is_at_edge(self, row: _Row) -> bool:
        page, top = row[0], _top(self._rows[row][0])
        above = {word.line for word in self._legible[page] if top - _top(word) > _LINE}
        below = {word.line for word in self._legible[page] if _top(word) - top > _LINE}
        return min(len(above), len(below)) <= _EDGE

    def empty_lines(self, words: Sequence[PrintedWord]) -> float:
        """The greatest gap between two of these words on one page, counted in lines."""
        starts = [on_page[0] for on_page in map(self.on_page, words) if on_page]
        gaps = []
        for first, second in pairwise(starts):
            if first.page == second.page and self._legible[first.page]:
                height = median(_bottom(word) - _top(word) for word in self._legible[first.page])
                gaps.append((_top(second.word) - _bottom(first.word)) / (_PITCH * height))
        return max(gaps, default=0)

    def box_around(self, words: Sequence[PrintedWord], page: int) -> Box:
        """Over several lines, it is as wide as their cell or the page's text: OCR may skip a word at either end."""
        scanned = [seen for word in words for its_page, seen in self.on_page(word) if its_page == page]
        left, top, right, bottom = union(seen.box for seen in scanned)
        if len(lines := {seen.line for seen in scanned}) > 1:
            in_lines = [seen for line in lines for seen in self._rows[page, line]]
            is_in_one_cell = all(share_a_cell(words[0], word) for word in words)
            left, _, right, _ = union(seen.box for seen in in_lines + ([] if is_in_one_cell else self._legible[page]))
            _, top, _, bottom = union(seen.box for seen in in_lines)
        return left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN


def upright(box: Box, angle: float) -> Box:
    """Where a word stands once its page is turned by `angle`. It keeps its size."""
    left, top, right, bottom = box
    middle = complex(left + right, top + bottom) / 2 * cmath.rect(1, math.radians(angle))
    half = complex(bottom - top, right - left) / 2 if round(angle / 90) % 2 else complex(right - left, bottom - top) / 2
    return (middle - half).real, (middle - half).imag, (middle + half).real, (middle + half).imag


def stored(box: Box, angle: float) -> Box:
    """What holds a part of the upright page, on the page as it is stored."""
    corners = [complex(x, y) * cmath.rect(1, math.radians(-angle)) for x in box[::2] for y in box[1::2]]
    return union((corner.real, corner.imag) * 2 for corner in corners)


def _top(word: ScannedWord) -> float:
    return word.box[1]


def _bottom(word: ScannedWord) -> float:
    return word.box[3]


def _without_page_number(text: str) -> str:
    return outline_of(re.sub(r"\.{3}.*|\d+\W*$", "", text))


def _ends(token: Token) -> Iterator[Origin]:
    """Of its first letter and its last, which may be on the next line."""
    for at in dict.fromkeys((token.start, min(token.start + len(token.text), len(token.block.text)) - 1)):
        run, offset = token.block.run_at(at)
        if run.origin and not run.origin.generated:
            yield run.origin.after(offset)
