"""Where the words of a PDF stand on its pages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import pymupdf

from gitdiff_sections.export.form_fields import without_field_name
from gitdiff_sections.extract.pdf.file import unrotated
from gitdiff_sections.extract.pdf.overlays import comments, fields
from gitdiff_sections.extract.pdf.page import letters_of
from gitdiff_sections.model import Box, Document, Kind, Origin, Token
from gitdiff_sections.model.unread import union
from gitdiff_sections.text.words import fold_shapes

_AROUND = -40, -8, 40, 8  # points
_WIDEST_SPACE = 1.5  # heights of a line


class Places:
    """Its boxes are on the page as it is shown, turned and cropped. It turns each scanned page upright."""

    def __init__(self, document: Document, file: Any) -> None:
        self.document, self.file = document, file
        self._scans = {scan.page: scan for scan in document.scans}
        for scan in document.scans:
            file[scan.page - 1].set_rotation(90 * round(scan.angle / 90) % 360)
        self._layouts = {layout.page: layout for layout in document.layouts if not layout.part}
        self._letters, self._overlays = cache(self._read_letters), cache(self._find_overlays)
        self._turn = cache(lambda page: self.file[page - 1].rotation_matrix)

    def shown(self, page: int, box: Box) -> Any:
        return pymupdf.Rect(box) * self._turn(page)

    def around(self, page: int, box: Box) -> Any:
        """Enough of the page for a person to read that place."""
        return (self.shown(page, box) + _AROUND) & self.file[page - 1].rect

    def boxes(self, tokens: Iterable[Token]) -> dict[int, list[Any]]:
        """By page. Words that follow each other on a line share one."""
        found: dict[int, list[Any]] = defaultdict(list)
        last = None
        for token in tokens:
            for origin, box in self._stored_boxes(token):
                page = origin.page or 0
                shown, boxes = self.shown(page, box), found[page]
                if last == (page, origin.line) and abs(shown.x0 - boxes[-1].x1) < _WIDEST_SPACE * shown.height:
                    boxes[-1] |= shown
                else:
                    boxes.append(shown)
                last = page, origin.line
        return found

    def _stored_boxes(self, token: Token) -> Iterator[tuple[Origin, Box]]:
        for origin, text in _stretches(token):
            if origin.part or not origin.page:
                continue
            if token.kind is Kind.PICTURE and (layout := self._layouts.get(origin.page)):
                yield from ((origin, box) for name, box in layout.pictures if name in token.text)
            elif origin.generated and token.kind in (Kind.FIELD, Kind.ANNOTATION):
                yield from ((origin, box) for box in self._overlays(origin.page, token.kind, token.block.text))
            elif letters := self._letters(origin.page).get(origin.line):
                if not origin.generated:
                    letters = _nearest(letters, origin.offset, text)
                yield origin, union(box for _, box in letters)

    def _find_overlays(self, page: int, kind: Kind, text: str) -> list[Box]:
        """The fields, comments and stamps that it speaks of."""
        with unrotated(source := self.file[page - 1]):
            found = fields(source) if kind is Kind.FIELD else comments(source)
            texts = ((" ".join(overlay.text.split()), overlay.box) for overlay in found)
            return [tuple(box) for own, box in texts if text in (own, without_field_name(own))]

    def _read_letters(self, page: int) -> dict[int, list[tuple[str, Box]]]:
        if page not in self._scans:
            with unrotated(source := self.file[page - 1]):
                return dict(enumerate(letters_of(source)))
        lines: dict[int, list[tuple[str, Box]]] = defaultdict(list)
        for word in self._scans[page].words:  # OCR gives no boxes of letters, so each has its word's
            lines[word.line] += [(letter, word.box) for letter in f"{word.text} "]
        return lines


def _stretches(token: Token) -> Iterator[tuple[Origin, str]]:
    """A word that is broken over lines, or set in two fonts, has several."""
    block, left = token.block, len(token.text)
    run, offset = block.run_at(token.start)
    if offset + left <= len(run.text) and not token.broken:
        if run.origin:
            yield run.origin.after(offset), token.text
        return
    at = token.start
    while left > 0 and at < len(block.text):
        run, offset = block.run_at(at)
        text = run.text[offset : offset + left]
        at += len(text)
        is_break = text.endswith(("-", "\xad")) and block.text[at : at + 1] == "\n" and "-" not in token.text
        left -= len(text.strip("\n"))
        if is_break:  # that hyphen is no letter of the word
            left += 1
        if run.origin and text.strip():
            yield run.origin.after(offset), text


def _nearest(letters: list[tuple[str, Box]], offset: int, text: str) -> list[tuple[str, Box]]:
    """Reading may have joined an accent or spelled out a ligature, so the word may stand a little off its offset."""
    if "".join(letter for letter, _ in letters[offset : offset + len(text)]) == text:
        return letters[offset : offset + len(text)]
    spelled = [(part, at) for at, (letter, _) in enumerate(letters) for part in fold_shapes(letter)]
    line = "".join(part for part, _ in spelled)
    starts = [at for at in range(len(line)) if line.startswith(text, at)]
    if not starts:
        return letters[offset : offset + len(text)] or letters[-1:]
    start = min(starts, key=lambda at: abs(at - offset))
    return letters[spelled[start][1] : spelled[start + len(text) - 1][1] + 1]
