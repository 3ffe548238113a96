"""Give a scan the words and the structure of the other version, wherever it shows nothing else."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz

from gitdiff_sections.model import AsideKind, Cut, Document, Doubt, Reading, SetAside, Token, spell
from gitdiff_sections.segment.sections import build_document
from gitdiff_sections.witness.scan_words import Word, has_figures_of, outline_of
from gitdiff_sections.witness.scans import Difference, Proofreader, Verdict

_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER)
_ALIKE = 70  # rapidfuzz ratio
_FEWEST_LETTERS = 12  # of a header that only the scan has; less is a speck or a page number
_BAND = 30  # points on each side of the first or the last line
_INLINE = 12  # words; more keep their own paragraphs and headings
_NOTE = "was read against the other. On a scan, handwriting, pictures, capitals and punctuation are not compared"


class Proofread(NamedTuple):
    scan: Document
    doubts: tuple[Doubt, ...]
    filled: tuple[Doubt, ...]


def proofread(agreed: Document, scan: Document) -> Proofread:
    reader = Proofreader(agreed, scan)
    differences = reader.differences()
    merged = _Merger(agreed.reading, scan.reading, {page.page for page in scan.scans})
    a = b = 0
    for difference in [*differences, Difference(range(len(reader.expected), 0), range(len(reader.seen), 0))]:
        for expected, seen in zip(
            reader.expected[a : difference.agreed.start], reader.seen[b : difference.scanned.start], strict=True
        ):
            merged.keep(expected, seen)
        a, b = difference.agreed.stop, difference.scanned.stop
        if difference.verdict is Verdict.REAL:
            merged.take_seen(difference.seen, difference.expected)
        else:
            merged.take_agreed(difference.expected)
    reading = scan.reading._replace(
        tokens=merged.tokens,
        cuts=merged.cuts(),
        set_aside=list(_set_aside(agreed, scan)) if scan.is_all_scanned else scan.reading.set_aside,
        notes=(*scan.reading.notes, _NOTE),
        is_proofread=True,
    )
    doubts, filled = (
        tuple(reader.doubt(own) for own in differences if own.verdict is verdict)
        for verdict in (Verdict.DOUBT, Verdict.FILLED)
    )
    if scan.is_all_scanned:
        doubts += tuple(_unseen_furniture(agreed, scan))
    return Proofread(replace(build_document(reading, scan.path, scan.digest), content=scan.content), doubts, filled)


def _unseen_furniture(agreed: Document, scan: Document) -> Iterator[Doubt]:
    """A header counts as there if some page shows each of its words, and each figure exactly."""
    words = [word for page in scan.scans for word in page.words]
    printed = " ".join([*(word.text for word in words), *(item.text for item in scan.set_aside)])
    letters, page = outline_of(printed), scan.scans[len(scan.scans) // 2]
    for kind, value in dict.fromkeys((item.kind, item.value) for item in agreed.set_aside if item.kind in _RUNNING):
        if not (has_figures_of(value, printed) and all(outline_of(word) in letters for word in value.split())):
            left, right = min(word.box[0] for word in page.words), max(word.box[2] for word in page.words)
            edge = min(w.box[1] for w in page.words) if kind is AsideKind.HEADER else max(w.box[3] for w in page.words)
            yield Doubt(page.page, (left, edge - _BAND, right, edge + _BAND), f"{kind}:", value, "", "")


def _set_aside(agreed: Document, scan: Document) -> Iterator[tuple[SetAside, list[Token]]]:
    known = outline_of(spell(agreed.tokens))
    yield from agreed.reading.set_aside
    for item, tokens in scan.reading.set_aside:
        letters = outline_of(item.value)
        if item.kind in _RUNNING and len(letters) >= _FEWEST_LETTERS and fuzz.partial_ratio(letters, known) < _ALIKE:
            yield item, tokens


class _Merger:
    def __init__(self, agreed: Reading, scan: Reading, scanned_pages: set[int]) -> None:
        self._agreed, self._scan, self._scanned_pages = agreed, scan, scanned_pages
        self.tokens: list[Token] = []
        self._page: int | None = 1
        # For each side, the positions of the tokens that were taken, and where they went.
        self._places: tuple[dict[int, int], dict[int, int]] = {}, {}

    def keep(self, expected: Word, seen: Word) -> None:
        self._page = self._scan.tokens[seen.span.start].page
        if self._page in self._scanned_pages:
            self.take_agreed([expected])
        else:
            self.take_seen([seen], [])

    def take_agreed(self, words: Sequence[Word]) -> None:
        for at in (at for word in words for at in word.span):
            self._places[0][at] = len(self.tokens)
            self.tokens.append(self._agreed.tokens[at]._replace(page=self._page))

    def take_seen(self, words: Sequence[Word], instead_of: Sequence[Word]) -> None:
        """A few scanned words stand in the paragraph or the cell of those that they replace or follow."""
        host = self._agreed.tokens[instead_of[0].span.start] if instead_of else None
        is_inline = len(words) <= _INLINE
        for order, at in enumerate(at for word in words for at in word.span):
            token = self._scan.tokens[at]
            self._page = token.page
            if (
                token.page in self._scanned_pages
                and is_inline
                and (around := host or (self.tokens and self.tokens[-1]))
            ):
                block = replace(token.block, cell=around.block.cell, kind=around.block.kind, depth=around.block.depth)
                gap = host.gap if host and not order else token.gap and " "
                token = token._replace(gap=gap, block=block, kind=around.kind if around.is_wording else token.kind)
                if host and not order:
                    self._places[0][instead_of[0].span.start] = len(self.tokens)
            else:
                self._places[1][at] = len(self.tokens)
            self.tokens.append(token)

    def cuts(self) -> list[Cut]:
        found: dict[int, Cut] = {}
        for reading, places in zip((self._agreed, self._scan), self._places, strict=True):
            taken = sorted(places)

            def place(at: int, taken: list[int] = taken, places: dict[int, int] = places) -> int:
                order = bisect_left(taken, at)
                return places[taken[order]] if order < len(taken) else len(self.tokens)

            for cut in reading.cuts:
                heading = range(cut.start, max(cut.body, cut.start + 1))
                is_there = (
                    any(at in places for at in heading)
                    if reading is self._agreed
                    else all(at in places for at in (*heading, cut.body))
                )
                if is_there:
                    moved = cut.moved(place)
                    number = spell(self.tokens[moved.start : moved.title.start])
                    is_renumbered = cut.number and number != spell(reading.tokens[cut.start : cut.title.start])
                    found.setdefault(
                        moved.start, moved._replace(number=number.rstrip(".") or None) if is_renumbered else moved
                    )
        cuts = [found[start] for start in sorted(found)]
        return [
            cut
            for cut, following in zip(cuts, [*cuts[1:], None], strict=False)
            if not following or cut.body <= following.start
        ]
