"""What Tesseract said of a scan's words, and where they stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from rapidfuzz import fuzz, process

from gitdiff_sections.model import AsideKind, Box, Document, Origin, ScannedWord, Token
from gitdiff_sections.witness.scan_words import Word, outline_of

JUNK = 45  # Tesseract's confidence, out of 100
_FURNITURE = 80  # rapidfuzz ratio of a line and a header
_EDGE = 2  # lines that may stand between a page number and the edge
_MARGIN, _LINE = 2.5, 5  # points around a crop, and between two lines
_PITCH = 1.7  # heights of a word, from one line to the next
_NUMBERED = (AsideKind.PAGE_NUMBER, AsideKind.HEADER, AsideKind.FOOTER)

Row = tuple[int, int]  # a page and a line


class ScannedPages:
    def __init__(self, scan: Document, agreed: Document) -> None:
        self._tokens = scan.reading.tokens
        self._rows: dict[Row, list[ScannedWord]] = defaultdict(list)
        self._legible: dict[int, list[ScannedWord]] = {}
        for page in scan.scans:
            self._legible[page.page] = [word for word in page.words if word.confidence > JUNK and len(word.text) > 1]
            for word in page.words:
                self._rows[page.page, word.line].append(word)
        self._furniture = list({_without_page_number(item.text) for item in agreed.set_aside} - {""})
        self._has_page_numbers = any(item.kind in _NUMBERED for item in agreed.set_aside)

    def marks(self, word: Word) -> list[tuple[int, ScannedWord]]:
        """Each with its page. None, if that is no scan."""
        found = []
        for origin in (origin for token in self._tokens[word.span.start : word.span.stop] for origin in _ends(token)):
            row = self._rows.get((origin.page or 0, origin.line), ())
            found += [(origin.page or 0, own) for own in row if own.offset <= origin.offset][-1:]
        return found

    def confidence(self, words: Sequence[Word]) -> float:
        marks = (own for word in words for _, own in self.marks(word) if outline_of(own.text))
        return min((own.confidence for own in marks), default=100)

    def without_furniture(self, words: Sequence[Word]) -> list[Word]:
        """A header, a page number or a line of the contents, which reading did not know for one."""
        rows = [next(((page, own.line) for page, own in self.marks(word)), None) for word in words]
        counts = Counter(row for row in rows if row)
        whole = (
            row for row, count in counts.items() if count >= sum(bool(outline_of(own.text)) for own in self._rows[row])
        )
        idle = set(filter(self._is_furniture, whole))
        return [word for word, row in zip(words, rows, strict=True) if row not in idle]

    def _is_furniture(self, row: Row) -> bool:
        text = " ".join(word.text for word in self._rows[row])
        outline = _without_page_number(text)
        is_alike = process.extractOne(outline, self._furniture, scorer=fuzz.ratio, score_cutoff=_FURNITURE)
        if len(outline) > 3 and (is_alike or any(outline in own for own in self._furniture)):
            return True
        top = self._rows[row][0].box[1]
        above, below = (
            {own.line for own in self._legible[row[0]] if sign * (own.box[1] - top) > _LINE} for sign in (-1, 1)
        )
        is_at_edge = min(len(above), len(below)) <= _EDGE
        return self._has_page_numbers and is_at_edge and len(re.findall(r"[^\W\d]{3,}", text)) <= 1

    def empty_lines(self, words: Sequence[Word]) -> float:
        """The greatest gap between two of these words on one page, counted in lines."""
        marks = [mark for word in words for mark in self.marks(word)[:1]]
        gaps = [(a[0], b[1].box[1] - a[1].box[3]) for a, b in pairwise(marks) if a[0] == b[0] and self._legible[a[0]]]
        return max(
            (gap / (_PITCH * median(w.box[3] - w.box[1] for w in self._legible[page])) for page, gap in gaps), default=0
        )

    def box_around(self, words: Sequence[Word], page: int) -> Box:
        """Over several lines, it is as wide as the page's text, since OCR may have skipped a word at either end."""
        own = [mark for word in words for number, mark in self.marks(word) if number == page]
        left, top, right, bottom = _union(own)
        if len({mark.line for mark in own}) > 1:
            lines = [word for mark in own for word in self._rows[page, mark.line]]
            (left, _, right, _), (_, top, _, bottom) = _union([*lines, *self._legible[page]]), _union(lines)
        return left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN


def _union(words: Sequence[ScannedWord]) -> Box:
    lefts, tops, rights, bottoms = zip(*(word.box for word in words), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _without_page_number(text: str) -> str:
    return outline_of(re.sub(r"\.{3}.*|\d+\W*$", "", text))


def _ends(token: Token) -> Iterator[Origin]:
    for at in dict.fromkeys((token.start, min(token.start + len(token.text), len(token.block.text)) - 1)):
        run, offset = token.block.run_at(at)
        yield from [run.origin.after(offset)] if run.origin and not run.origin.generated else []
