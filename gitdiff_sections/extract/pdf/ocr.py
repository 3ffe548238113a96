"""Read a scanned page with Tesseract, where it is installed."""

import os
import shutil
import subprocess
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pymupdf

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf.file import open_pdf
from gitdiff_sections.model import Box, Origin, Run, ScannedWord, Style
from gitdiff_sections.runtime.workers import cores
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import fold_shapes

_DPI = 300  # what Tesseract's manual asks for
_SECOND_DPI = 220  # another size gives other mistakes
_PAPER = 16  # pixels around a crop
_MOST_PIXELS = 5000  # along a side, so that a poster does not take minutes
_TIMEOUT = 120  # seconds a page
_LEAST_CONFIDENCE = 60  # Tesseract's, on average over a page
_BOLD = 1.3  # times the usual thickness of a stroke
_CELL_GAP = 1.5  # ems
_EM = 1.25  # times the height of the usual word
_MOST_LANGUAGES = 5  # each slows Tesseract, so of more, only those that we have words for are used
_INK = bytes(shade < 128 for shade in range(256))


class _Word(NamedTuple):
    text: str
    left: int
    top: int
    right: int
    bottom: int
    confidence: float


def is_available() -> bool:
    return shutil.which("tesseract") is not None


class Sight(NamedTuple):
    """A page as Tesseract saw it."""

    image: Any
    dpi: int
    rows: list[list[_Word]]


def look_at(pages: Iterable[Any]) -> Iterator[Sight]:
    """In order. PyMuPDF draws them in this thread, a few ahead of the programs that read them."""
    waiting: deque[tuple[Any, int, Future[str]]] = deque()

    def oldest() -> Sight:
        image, dpi, table = waiting.popleft()
        return Sight(image, dpi, _rows(table.result()))

    with ThreadPoolExecutor(cores()) as pool:
        for page in pages:
            dpi = max(1, int(min(_DPI, 72 * _MOST_PIXELS / max(page.rect.width, page.rect.height))))
            image = page.get_pixmap(dpi=dpi, colorspace=pymupdf.csGRAY, annots=False)
            arguments = "stdin", "stdout", "--dpi", str(dpi), *_languages(), "tsv"
            waiting.append((image, dpi, pool.submit(_tesseract, *arguments, image=image.tobytes("pgm"))))
            if len(waiting) > cores():
                yield oldest()
        while waiting:
            yield oldest()


def read_again(data: bytes, crops: Sequence[tuple[int, Box]]) -> list[str]:
    """The text in each of these boxes of a page, read alone and at another size."""
    with open_pdf(data) as file, TemporaryDirectory() as folder, ThreadPoolExecutor(cores()) as pool:
        pages = lru_cache(maxsize=2)(
            lambda number: file[number - 1].get_pixmap(dpi=_SECOND_DPI, colorspace=pymupdf.csGRAY, annots=False)
        )
        names = []
        for at, (number, box) in enumerate(crops):
            whole = pages(number)
            area = (pymupdf.Rect(box) * file[number - 1].rotation_matrix * (_SECOND_DPI / 72)).irect & whole.irect
            crop = pymupdf.Pixmap(pymupdf.csGRAY, area + (-_PAPER, -_PAPER, _PAPER, _PAPER), False)  # noqa: RUF005
            crop.clear_with(whole.color_topusage(area)[1][0])
            crop.copy(whole, area)
            crop.save(name := f"{folder}/{at}.pgm")
            names.append(name)
        batches = [names[at :: cores()] for at in range(min(cores(), len(names)))]
        texts = {name: text for found in pool.map(_read_all, batches) for name, text in found}
        return [texts.get(name, "") for name in names]


def _read_all(images: Sequence[str]) -> list[tuple[str, str]]:
    """Tesseract takes a list of files, and starts only once."""
    listing = Path(f"{images[0]}.txt")
    listing.write_text("\n".join(images) + "\n", "utf-8")
    text = _tesseract(str(listing), "stdout", "--dpi", str(_SECOND_DPI), "--psm", "6", *_languages())
    return list(zip(images, fold_shapes(text).split("\f"), strict=False))


def recognise(page: Any, sight: Sight, size: float | None) -> tuple[list[Line], list[ScannedWord]]:
    """The lines of a page; none if it cannot be read with confidence. `size` is that of the document's other text."""
    image, dpi, rows = sight
    words = [word for row in rows for word in row]
    if not words or fmean(word.confidence for word in words) < _LEAST_CONFIDENCE:
        return [], []
    scale, ink = 72 / dpi, image.samples.translate(_INK)
    size = size or round(_EM * scale * median(word.bottom - word.top for word in words))
    thickness = {word: _stroke_thickness(word, ink, image.stride) for word in words}
    usual = median(thickness.values())
    lines: list[Line] = []
    scanned = []
    to_page = pymupdf.Matrix(scale, scale) * page.derotation_matrix
    for row in rows:
        baseline = scale * median(word.bottom for word in row)
        # Single words mislead, so weight is judged over a word and its neighbours.
        weights = [
            median(thickness[word] for word in row[max(0, at - 1) : at + 2]) > _BOLD * usual for at in range(len(row))
        ]
        cells = [0]
        for before, word in pairwise(row):
            opens_cell = scale * (word.left - before.right) > _CELL_GAP * size
            cells.append(cells[-1] + 1 if opens_cell else cells[-1])
        for (_, bold), group in groupby(zip(cells, weights, row, strict=True), lambda entry: entry[:2]):
            part = [word for *_, word in group]
            style = Style(size, bold, guessed=True)
            texts = [fold_shapes(word.text) for word in part]
            offsets = accumulate((len(text) + 1 for text in texts), initial=0)
            for word, own, offset in zip(part, texts, offsets, strict=False):
                box = tuple(pymupdf.Rect(word[1:5]) * to_page)
                scanned.append(ScannedWord(len(lines), offset, own, box, word.confidence))
            text = " ".join(texts)
            runs = [Run(text, style, Origin(len(lines), page=page.number + 1))]
            lines.append(
                Line(text, scale * part[0].left, scale * part[-1].right, baseline, style, runs, page.number + 1)
            )
    return [line for line in lines if line.text], scanned


def _tesseract(*arguments: str, image: bytes = b"") -> str:
    """Empty if it fails, which leaves the page unreadable."""
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # its threads cost more than they gain
    try:
        done = subprocess.run(
            ["tesseract", *arguments], input=image, capture_output=True, timeout=_TIMEOUT, env=environment, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode("utf-8", "replace")


@cache
def _languages() -> tuple[str, ...]:
    """Every language that is installed, English first."""
    installed = set(_tesseract("--list-langs").splitlines()[1:]) - {"osd", "equ"}
    if len(installed) > _MOST_LANGUAGES:
        installed &= word_list("tesseract")
    chosen = sorted(installed, key=lambda name: (name != "eng", name))
    return ("-l", "+".join(chosen)) if chosen else ()


def _rows(table: str) -> list[list[_Word]]:
    rows: dict[tuple[str, ...], list[_Word]] = defaultdict(list)
    for fields in (row.split("\t") for row in table.splitlines()[1:]):
        if len(fields) == 12 and fields[11].strip():
            left, top, width, height = map(int, fields[6:10])
            rows[tuple(fields[2:5])].append(
                _Word(fields[11].strip(), left, top, left + width, top + height, float(fields[10]))
            )
    return list(rows.values())


def _stroke_thickness(word: _Word, ink: bytes, stride: int) -> float:
    pixels = b"".join(
        b"\0" + ink[y * stride + word.left : y * stride + word.right] for y in range(word.top, word.bottom)
    )
    return pixels.count(1) / max(1, pixels.count(b"\0\1"))
