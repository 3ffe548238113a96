"""Results kept between runs. Whatever goes wrong with the cache, it only misses."""

import hashlib
import json
import os
import shutil
import sys
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

CAPACITY = 64 * 1024 * 1024  # bytes
_LIBRARIES = (
    "pymupdf",
    "rapidfuzz",
    "markdown_it",
    "rich",
    "scipy",
    "chardet",
    "lxml",
    "tinycss2",
    "cssselect",
    "msgspec",
    "diff_match_patch",
    "pylatexenc",
    "tomli",
)
_PROGRAMS = ("tesseract", "soffice", "libreoffice")


class Cache:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is kept."""
        self._folder = None if os.environ.get("GITDIFF_SECTIONS_NO_CACHE", "0") not in ("", "0") else folder
        self._room: int | None = None

    @property
    def is_on(self) -> bool:
        return self._folder is not None

    def get(self, *key: str) -> bytes | None:
        if self._folder is None or not self._folder.is_dir():
            return None
        name = _name(key)
        with suppress(OSError, zlib.error):
            stored_name, _, value = zlib.decompress((self._folder / name).read_bytes()).partition(b"\n")  # checksummed
            with suppress(OSError):
                (self._folder / name).touch()
            return value if stored_name == name.encode() else None
        return None

    def put(self, value: bytes, *key: str) -> None:
        if self._folder is None:
            return
        name = _name(key)
        data = zlib.compress(f"{name}\n".encode() + value, 1)
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            draft = self._folder / f"{name}.{os.getpid()}"
            draft.write_bytes(data)
            draft.replace(self._folder / name)  # a reader sees all of it or none
            if self._room is None or self._room < len(data):
                self._room = self._prune(self._folder)
            else:
                self._room -= len(data)

    @staticmethod
    def _prune(folder: Path) -> int:
        """Drop what was used longest ago, and return the room that is left."""
        entries = sorted((entry.stat().st_mtime, entry.stat().st_size, entry.name) for entry in os.scandir(folder))
        room = CAPACITY - sum(size for _, size, _ in entries)
        for _, size, name in entries:
            if room >= 0:
                break
            (folder / name).unlink(missing_ok=True)
            room += size
        return room


def _name(key: tuple[str, ...]) -> str:
    return hashlib.sha256(json.dumps([_installation(), *map(shutil.which, _PROGRAMS), key]).encode()).hexdigest()


@cache
def _installation() -> str:
    """Changes with our code and with the libraries and programs that shape a result. Asking them would import them."""
    files = [
        Path(folder, name)
        for folder, _, names in os.walk(Path(__file__).parents[1])
        for name in names
        if not name.endswith(".pyc")
    ]
    files += [Path(spec.origin) for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    files += map(Path, filter(None, map(shutil.which, _PROGRAMS)))
    if tesseract := shutil.which("tesseract"):
        prefix = Path(tesseract).resolve().parent.parent
        files += [*prefix.glob("share/tessdata"), *prefix.glob("share/tesseract-ocr/*/tessdata")]
    stamps = sorted((str(file), (status := file.stat()).st_size, status.st_mtime_ns) for file in files)
    return hashlib.sha256(repr((sys.version, os.environ.get("TESSDATA_PREFIX"), stamps)).encode()).hexdigest()
