"""Pair old files with new ones. Git cannot: a PDF that is renamed and edited shares almost no bytes with itself."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from rapidfuzz import fuzz

from gitdiff_sections.formats import DOCUMENT_SUFFIXES, suffix
from gitdiff_sections.git.repository import FileChange, Version
from gitdiff_sections.model import Document
from gitdiff_sections.text.phrases import phrases_of

_SAME_DOCUMENT = 0.4  # share of the shorter text's phrases that the other has
_ALIKE_NAMES = 85  # rapidfuzz ratio, once version marks are gone
_SHORTLIST = 3  # earlier versions that are read to confirm one
_VERSION_MARK = re.compile(r"(?<![a-z])(?:v|ver|version|rev|r|draft|final|signed|new|old|copy|clean)(?![a-z])|[\W\d_]+")


class FilePair(NamedTuple):
    old: Version | None
    new: Version | None
    note: str = ""
    is_successor: bool = False  # the old file is still there


class Pairer:
    def __init__(self, load: Callable[[Version], Document]) -> None:
        self._phrases = cache(lambda version: phrases_of(load(version).sections))

    def _likeness(self, old: Version, new: Version) -> tuple[float, float]:
        """The share of phrases in common: of the shorter text, and of both."""
        a, b = self._phrases(old), self._phrases(new)
        return (len(a & b) / min(len(a), len(b)), len(a & b) / len(a | b)) if a and b else (0, 0)

    def pair(self, changes: Sequence[FileChange]) -> list[FilePair]:
        """The same path first, so that archiving a copy excuses nothing; then by content; then by being alone."""
        pairs = [FilePair(old, new) for old, new in changes if old and new]
        deleted = [old for old, new in changes if old and not new]
        added = [new for old, new in changes if new and not old]
        for finder in (self._identical, self._alike, self._alone):
            for old, new, note in list(finder(deleted, added)):
                if old in deleted and new in added:
                    deleted.remove(old)
                    added.remove(new)
                    pairs.append(FilePair(old, new, note))
        return pairs + [FilePair(old, None) for old in deleted] + [FilePair(None, new) for new in added]

    def _identical(self, deleted: list[Version], added: list[Version]) -> Iterator[tuple[Version, Version, str]]:
        return ((old, new, "") for old in deleted for new in added if old.blob == new.blob)

    def _alike(self, deleted: list[Version], added: list[Version]) -> Iterator[tuple[Version, Version, str]]:
        scored = [
            (self._likeness(old, new), fuzz.ratio(old.path, new.path), old, new) for old in deleted for new in added
        ]
        scored.sort(key=lambda entry: (entry[0][1], entry[1]), reverse=True)
        return ((old, new, "") for likeness, _, old, new in scored if likeness[0] >= _SAME_DOCUMENT)

    def _alone(self, deleted: list[Version], added: list[Version]) -> Iterator[tuple[Version, Version, str]]:
        for old in deleted:
            gone, come = (
                [v for v in versions if _folder(v.path) == _folder(old.path)] for versions in (deleted, added)
            )
            if len(gone) == len(come) == 1:
                yield old, come[0], f"Compared with {old.path}, which it probably replaces: they share little text."

    def predecessor(self, new: Version, files: dict[str, Version], series: Collection[str] = ()) -> Version | None:
        """The earlier version that a new file was saved beside: shortlisted by name, confirmed by text.

        `series` holds the paths that the settings declare versions of one another, if `new` is among them.
        """
        stem = _without_version(new.path)
        relatives = [
            version
            for path, version in files.items()
            if path != new.path and version.is_file and suffix(path) in (*DOCUMENT_SUFFIXES, suffix(new.path))
            if path in series
            or _without_version(path) == stem
            or (_folder(path) == _folder(new.path) and _alike_names(path, new.path))
        ]
        relatives.sort(
            key=lambda version: (
                version.path in series or _without_version(version.path) == stem,
                _natural(version.path),
            ),
            reverse=True,
        )
        earlier = [version for version in relatives if _natural(version.path) < _natural(new.path)]
        # "msa-final" sorts before "msa-v3", but numbers that are lower do mean an earlier version.
        unnumbered = [] if re.search(r"\d", PurePosixPath(new.path).stem) else relatives
        for version in (earlier or unnumbered)[:_SHORTLIST]:
            if (version.path in series and _without_version(version.path) == stem) or self._likeness(version, new)[
                0
            ] >= _SAME_DOCUMENT:
                return version
        return None


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _without_version(path: str) -> str:
    return _VERSION_MARK.sub("", str(PurePosixPath(path).with_suffix("")).lower())


def _alike_names(a: str, b: str) -> bool:
    return fuzz.ratio(*(_without_version(PurePosixPath(path).name) for path in (a, b))) >= _ALIKE_NAMES


def _natural(path: str) -> list[tuple[int, str]]:
    """So that "v9" comes before "v10"."""
    parts = re.findall(r"[0-9]+|[^0-9]+", str(PurePosixPath(path).with_suffix("")).lower())
    return [(int(part), "") if part[0] in "0123456789" else (-1, part) for part in parts]
