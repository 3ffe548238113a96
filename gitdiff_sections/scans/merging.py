"""One stream of tokens from a scan's own and those of the other version."""

from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.model import Reading, Token
from gitdiff_sections.scans.places import doubt_mark
from gitdiff_sections.scans.words import PrintedWord, positions_of
from gitdiff_sections.segment.rearranging import rearranged

_INLINE = 12  # words; more keep their own paragraphs and headings


class TokenMerger:
    """One run of tokens from those of both readings. A position stands for a token of the scan that stays as it is."""

    def __init__(self, agreed: Reading, scan: Reading, scanned_pages: set[int]) -> None:
        self._agreed, self._scan, self._scanned_pages = agreed, scan, scanned_pages
        self._order: list[int | Token] = []
        self._page: int | None = 1
        self._opening: Token | None = None  # a word that went, and whose paragraph or cell the next one opens

    def keep(self, expected: Sequence[PrintedWord], seen: Sequence[PrintedWord]) -> None:
        """Words that are the same in both. A page that has its text keeps its own."""
        for agreed_word, scanned_word in zip(expected, seen, strict=True):
            self._page = self._scan.tokens[scanned_word.span.start].page
            if self._page in self._scanned_pages:
                self.take_agreed([agreed_word])
            else:
                self.take_seen([scanned_word], [])

    def take_agreed(self, words: Sequence[PrintedWord]) -> None:
        for token in (self._agreed.tokens[at] for at in positions_of(words)):
            gap = self._opening.gap if self._opening and not token.opens_block else token.gap
            self._order.append(token._replace(page=self._page, gap=gap))
            self._opening = None

    def take_seen(self, words: Sequence[PrintedWord], instead_of: Sequence[PrintedWord]) -> list[Token]:
        """A few scanned words stand in the paragraph or the cell of those that they replace or follow."""
        start = len(self._order)
        for order, at in enumerate(positions_of(words)):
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


def _set_like(token: Token, neighbour: Token) -> Token:
    """In the paragraph or the cell of its neighbour."""
    block = replace(token.block, cell=neighbour.block.cell, kind=neighbour.block.kind, depth=neighbour.block.depth)
    kind = neighbour.kind if neighbour.is_wording else token.kind
    return token._replace(gap=" " if token.gap else "", block=block, kind=kind)
