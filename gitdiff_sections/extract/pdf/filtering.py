"""Write a page's code anew, with only some of its glyphs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import Any, Generic, TypeVar

import pymupdf
from pymupdf import mupdf

_SAME_POINT = 0.05  # points; MuPDF's passes over a page round differently
_OUTLINED = re.compile(rb"\b[12]\s+Tr\b")
_PEN = re.compile(
    rb"\((?:\\.|[^\\()])*\)|\bID\s.*?\sEI\b|(?<![\w.])([\d.]+)\s+([wi])\b", re.S
)  # not in text or pictures
_PAINTED = (
    mupdf.FZ_CULL_PATH_FILL,
    mupdf.FZ_CULL_PATH_STROKE,
    mupdf.FZ_CULL_PATH_FILL_STROKE,
    mupdf.FZ_CULL_IMAGE,
    mupdf.FZ_CULL_SHADING,
)

Value = TypeVar("Value")
Point = Sequence[float]


class ByGlyph(Generic[Value]):
    """Values that are found again by a glyph's letter and origin. Glyphs that share both are told by their order."""

    def __init__(self, entries: Iterable[tuple[str, Point, Value]]) -> None:
        self._waiting: dict[tuple[str, int, int], list[list[Any]]] = defaultdict(list)
        for letter, (x, y), value in entries:
            entry = [x, y, value, False]
            for cell in product(*({round(own - _SAME_POINT), round(own + _SAME_POINT)} for own in (x, y))):
                self._waiting[_plain(letter), cell[0], cell[1]].append(entry)

    def take(self, letter: str, origin: Point) -> Value | None:
        x, y = origin
        for entry in self._waiting.get((_plain(letter), round(x), round(y)), ()):
            if not entry[3] and abs(entry[0] - x) < _SAME_POINT and abs(entry[1] - y) < _SAME_POINT:
                entry[3] = True
                value: Value = entry[2]
                return value
        return None


def _plain(letter: str) -> str:
    """Some passes spell a ligature out."""
    return letter if letter.isascii() else unicodedata.normalize("NFKC", letter)[:1]


def filter_page(page: Any, keeps: Callable[[str, Point], bool] | None, keeps_artwork: bool = True) -> None:
    """The page must not be turned. It gets its own code and resources, so what it shared with others stays whole."""
    import ctypes  # slow to load, and seldom needed

    a, b, c, d, e, f = page.transformation_matrix

    class Options(mupdf.PdfSanitizeFilterOptions2):  # type: ignore[misc]
        def text_filter(self, _: Any, codes: Any, count: int, glyph: Any, frame: Any, *__: Any) -> bool:
            if not keeps:
                return True
            across, up = glyph.e, glyph.f
            x, y = across * frame.a + up * frame.c + frame.e, across * frame.b + up * frame.d + frame.f
            code = ctypes.c_int.from_address(int(codes)).value if count else 0
            return not keeps(letter_of(code), (x * a + y * c + e, x * b + y * d + f))

        def culler(self, _: Any, __: Any, kind: int) -> bool:
            return kind in _PAINTED

    options = Options()
    options.use_virtual_text_filter()
    options.use_virtual_culler(not keeps_artwork)
    rewrite(page, instance_forms=1, sopts=options)


def rewrite(page: Any, **options: Any) -> None:
    """Drops what the page lists but does not draw."""
    file, code = page.parent, page.read_contents()
    # MuPDF forgets the pen's width for outlined letters, as in bold Chinese. It passes on a flatness, which stands in.
    is_outlined = _OUTLINED.search(code)
    if is_outlined:
        code = _PEN.sub(
            lambda own: {b"w": b"%b %b i" % (own[0], own[1]), b"i": b""}[own[2]] if own[1] else own[0], code
        )
    own = file.get_new_xref()
    file.update_object(own, "<<>>")
    file.update_stream(own, code, compress=False)
    page.set_contents(own)
    passes = pymupdf._make_PdfFilterOptions(sanitize=1, **options)
    mupdf.pdf_filter_page_contents(mupdf.pdf_specifics(file.this), mupdf.pdf_page_from_fz_page(page.this), passes)
    if is_outlined:
        code = _PEN.sub(lambda own: own[1] + b" w" if own[1] else own[0], page.read_contents())
        file.update_stream(page.get_contents()[0], code)


@contextmanager
def put_back(page: Any) -> Iterator[None]:
    """Undoes `filter_page`."""
    before = {key: page.parent.xref_get_key(page.xref, key)[1] for key in ("Contents", "Resources")}
    try:
        yield
    finally:
        for key, value in before.items():
            page.parent.xref_set_key(page.xref, key, value)


def letter_of(code: int) -> str:
    return chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
