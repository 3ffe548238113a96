"""Run Tesseract on images in shades of grey."""

import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import fold_shapes

Image = NDArray[numpy.uint8]

PAGE, BLOCK = "3", "6"  # how Tesseract is to divide an image: into columns and paragraphs, or only into lines
_TIMEOUT = 120  # seconds a page
_MOST_LANGUAGES = 5  # each slows Tesseract, so of more, only those that we have words for are used


class Word(NamedTuple):
    """Its sides are in pixels."""

    text: str
    left: int
    top: int
    right: int
    bottom: int
    confidence: float  # out of 100

    def moved(self, right: int, down: int) -> "Word":
        return Word(self.text, self.left + right, self.top + down, self.right + right, self.bottom + down, self[5])


Row = list[Word]


def is_available() -> bool:
    return shutil.which("tesseract") is not None


def read(images: Sequence[Image], dpi: int, layout: str) -> list[list[Row]]:
    """The lines of each image. Tesseract takes a list of files, and starts only once."""
    if not images:
        return []
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{at}.pgm") for at in range(len(images))]
        for path, image in zip(paths, images, strict=True):
            path.write_bytes(b"P5 %d %d 255\n" % image.shape[::-1] + image.tobytes())
        (listing := Path(folder, "images.txt")).write_text("".join(f"{path}\n" for path in paths), "utf-8")
        # Unlike "tsv", this needs no file in Tesseract's folder `configs`.
        options = "--dpi", str(dpi), "--psm", layout, "-c", "tessedit_create_tsv=1"
        table = _run(str(listing), "stdout", *options, *_languages(), timeout=_TIMEOUT + 2 * len(images))
    rows: list[dict[tuple[str, ...], Row]] = [defaultdict(list) for _ in images]
    for fields in (row.split("\t") for row in table.splitlines()[1:]):
        if len(fields) == 12 and (text := fold_shapes(fields[11].strip())):
            left, top, width, height = map(int, fields[6:10])
            word = Word(text, left, top, left + width, top + height, float(fields[10]))
            rows[int(fields[1]) - 1][tuple(fields[2:5])].append(word)
    return [list(own.values()) for own in rows]


def _run(*arguments: str, timeout: int = _TIMEOUT) -> str:
    """Empty if it fails, which leaves the page unreadable."""
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # its threads cost more than they gain
    try:
        done = subprocess.run(
            ["tesseract", *arguments], input=b"", capture_output=True, timeout=timeout, env=environment, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode("utf-8", "replace")


@cache
def _languages() -> tuple[str, ...]:
    """Every language that is installed, English first."""
    installed = set(_run("--list-langs").splitlines()[1:]) - {"osd", "equ"}
    if len(installed) > _MOST_LANGUAGES:
        installed &= word_list("tesseract")
    chosen = sorted(installed, key=lambda name: (name != "eng", name))
    return ("-l", "+".join(chosen)) if chosen else ()
