"""Give a scan the words of the other version wherever it shows them, and leave it its own wherever it may not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz

from gitdiff_sections.model import AsideKind, Document, Doubt, OnScan, Reading, SetAside, Token, spell
from gitdiff_sections.model.unread import union
from gitdiff_sections.scans.pages import stored, upright
from gitdiff_sections.scans.places import Place, doubt_mark
from gitdiff_sections.scans.proofreader import Proofreader, Verdict
from gitdiff_sections.scans.words import Word, has_figures_of, outline_of
from gitdiff_sections.segment.rearranging import rearranged
from gitdiff_sections.segment.sections import build_document

_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER)
_ALIKE = 70  # rapidfuzz ratio
_FEWEST_LETTERS = 12  # of a header that only the scan has; less is a speck or a page number
_BAND = 30  # points on each side of the first or the last line
_INLINE = 12  # words; more keep their own paragraphs and headings
_NOTE = "was read against the other. On a scan, handwriting, pictures, capitals and punctuation are not compared"


class Proofread(NamedTuple):
    scan: Document
    places: list[Place]


def proofread(agreed: Document, scan: Document) -> Proofread:
    reader = Proofreader(agreed, scan)
    differences = reader.differences()
    merged = _Merger(agreed.reading, scan.reading, {page.page for page in scan.scans})
    agreed_at = scanned_at = 0
    places = []
    for difference in differences:
        merged.keep(
            reader.expected[agreed_at : difference.agreed.start], reader.seen[scanned_at : difference.scanned.start]
        )
        agreed_at, scanned_at = difference.agreed.stop, difference.scanned.stop
        if difference.verdict is Verdict.MISREAD:
            merged.take_agreed(difference.expected)
            continue
        taken = merged.take_seen(difference.seen, difference.expected)
        if difference.verdict is not Verdict.REAL:
            doubt, is_filled = reader.doubt(difference), difference.verdict is Verdict.FILLED
            taken += [] if is_filled else [merged.mark_doubt(doubt.page)]
            replaced = [agreed.reading.tokens[at] for at in _positions(difference.expected)]
            places.append(Place(OnScan.FILLED if is_filled else OnScan.DOUBT, doubt, taken, replaced))
    merged.keep(reader.expected[agreed_at:], reader.seen[scanned_at:])
    reading = merged.reading()._replace(
        set_aside=list(_set_aside(agreed, scan)) if scan.is_all_scanned else scan.reading.set_aside,
        notes=(*scan.reading.notes, _NOTE),
        is_proofread=True,
    )
    places += [Place(OnScan.DOUBT, doubt) for doubt in reader.repeated()]
    if scan.is_all_scanned:
        places += [Place(OnScan.DOUBT, doubt) for doubt in _unseen_furniture(agreed, scan)]
    return Proofread(replace(build_document(reading, scan.path, scan.digest), content=scan.content), places)


def _unseen_furniture(agreed: Document, scan: Document) -> Iterator[Doubt]:
    """A header counts as there if some page shows each of its words, and each figure exactly."""
    words = [word for page in scan.scans for word in page.words]
    printed = " ".join([*(word.text for word in words), *(item.text for item in scan.set_aside)])
    letters, page = outline_of(printed), scan.scans[len(scan.scans) // 2]
    for kind, value in dict.fromkeys((item.kind, item.value) for item in agreed.set_aside if item.kind in _RUNNING):
        if not (has_figures_of(value, printed) and all(outline_of(word) in letters for word in value.split())):
            left, top, right, bottom = union(upright(word.box, page.angle) for word in page.words)
            edge = top if kind is AsideKind.HEADER else bottom
            yield Doubt(
                page.page, stored((left, edge - _BAND, right, edge + _BAND), page.angle), f"{kind}:", value, "", ""
            )


def _set_aside(agreed: Document, scan: Document) -> Iterator[tuple[SetAside, list[Token]]]:
    known = outline_of(spell(agreed.tokens))
    yield from agreed.reading.set_aside
    for item, tokens in scan.reading.set_aside:
        letters = outline_of(item.value)
        if item.kind in _RUNNING and len(letters) >= _FEWEST_LETTERS and fuzz.partial_ratio(letters, known) < _ALIKE:
            yield item, tokens


class _Merger:
    """One run of tokens from those of both readings. A position stands for a token of the scan that stays as it is."""

    def __init__(self, agreed: Reading, scan: Reading, scanned_pages: set[int]) -> None:
        self._agreed, self._scan, self._scanned_pages = agreed, scan, scanned_pages
        self._order: list[int | Token] = []
        self._page: int | None = 1
        self._opening: Token | None = None  # a word that went, and whose paragraph or cell the next one opens

    def keep(self, expected: Sequence[Word], seen: Sequence[Word]) -> None:
        """Words that are the same in both. A page that has its text keeps its own."""
        for agreed_word, scanned_word in zip(expected, seen, strict=True):
            self._page = self._scan.tokens[scanned_word.span.start].page
            if self._page in self._scanned_pages:
                self.take_agreed([agreed_word])
            else:
                self.take_seen([scanned_word], [])

    def take_agreed(self, words: Sequence[Word]) -> None:
        for token in (self._agreed.tokens[at] for at in _positions(words)):
            gap = self._opening.gap if self._opening and not token.opens_block else token.gap
            self._order.append(token._replace(page=self._page, gap=gap))
            self._opening = None

    def take_seen(self, words: Sequence[Word], instead_of: Sequence[Word]) -> list[Token]:
        """A few scanned words stand in the paragraph or the cell of those that they replace or follow."""
        start = len(self._order)
        for order, at in enumerate(_positions(words)):
            token = self._scan.tokens[at]
            self._page = token.page
            is_inline = token.page in self._scanned_pages and len(words) <= _INLINE
            if is_inline and instead_of:
                token = _set_like(token, replaced := instead_of[0].first)
                self._order.append(token if order else token._replace(gap=replaced.gap))
            elif is_inline and self._order:
                self._order.append(_set_like(token, self._token(self._order[-1])))
            else:
                self._order.append(at)
        openings = [word.first for word in instead_of[bool(words) :] if word.first.opens_block]
        self._opening = openings[-1] if openings else None
        return list(map(self._token, self._order[start:]))

    def mark_doubt(self, page: int) -> Token:
        """After what was taken last, unless the words in doubt opened a paragraph or a cell."""
        neighbour = self._opening or self._token(self._order[-1] if self._order else 0)
        self._order.append(mark := doubt_mark(neighbour.block, neighbour.gap if self._opening else " ", page))
        self._opening = None
        return mark

    def _token(self, entry: int | Token) -> Token:
        return self._scan.tokens[entry] if isinstance(entry, int) else entry

    def reading(self) -> Reading:
        """A heading of its own needs all of its words, and the next. The others come when the two are segmented."""
        own = {entry for entry in self._order if isinstance(entry, int)}
        cuts = [cut for cut in self._scan.cuts if own.issuperset(range(cut.start, cut.body + 1))]
        return rearranged(self._scan._replace(cuts=cuts), self._order)


def _positions(words: Sequence[Word]) -> list[int]:
    return [at for word in words for at in word.span]


def _set_like(token: Token, neighbour: Token) -> Token:
    """In the paragraph or the cell of its neighbour."""
    block = replace(token.block, cell=neighbour.block.cell, kind=neighbour.block.kind, depth=neighbour.block.depth)
    kind = neighbour.kind if neighbour.is_wording else token.kind
    return token._replace(gap=" " if token.gap else "", block=block, kind=kind)
