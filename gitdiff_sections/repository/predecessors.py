"""Find the earlier version that a new file was saved beside: shortlisted by name, confirmed by text."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath
from posixpath import basename, dirname

from rapidfuzz import fuzz

from gitdiff_sections.git.repository import Version
from gitdiff_sections.model.formats import DOCUMENT_SUFFIXES, suffix
from gitdiff_sections.repository.likeness import Likeness

_ALIKE_NAMES = 85  # rapidfuzz ratio, once version marks are gone
_SHORTLIST = 3  # earlier versions that are read to confirm one
_VERSION_MARK = re.compile(r"(?<![a-z])(?:v|ver|version|rev|r|draft|final|signed|new|old|copy|clean)(?![a-z])|[\W\d_]+")


def predecessor(
    new: Version, files: Iterable[Version], likeness: Likeness, series: Collection[str] = ()
) -> Version | None:
    """`series` holds the paths that the settings declare versions of one another, if `new` is among them."""
    stem = _without_version(new.path)

    def is_close(version: Version) -> bool:
        return version.path in series or _without_version(version.path) == stem

    relatives = [
        version
        for version in files
        if version.path != new.path
        and version.is_file
        and suffix(version.path) in (*DOCUMENT_SUFFIXES, suffix(new.path))
        if is_close(version) or _alike_names(version.path, new.path)
    ]
    relatives.sort(key=lambda version: (is_close(version), _natural(version.path)), reverse=True)
    earlier = [version for version in relatives if _natural(version.path) < _natural(new.path)]
    # "msa-final" sorts before "msa-v3", but numbers that are lower do mean an earlier version.
    unnumbered = [] if re.search(r"\d", PurePosixPath(new.path).stem) else relatives
    for version in (earlier or unnumbered)[:_SHORTLIST]:
        is_declared = version.path in series and _without_version(version.path) == stem
        if is_declared or likeness(version, new):
            return version
    return None


def _without_version(path: str) -> str:
    return _VERSION_MARK.sub("", str(PurePosixPath(path).with_suffix("")).lower())


def _alike_names(a: str, b: str) -> bool:
    names = (_without_version(basename(path)) for path in (a, b))
    return dirname(a) == dirname(b) and fuzz.ratio(*names) >= _ALIKE_NAMES


def _natural(path: str) -> list[tuple[int, str]]:
    """So that "v9" comes before "v10"."""
    parts = re.findall(r"[0-9]+|[^0-9]+", str(PurePosixPath(path).with_suffix("")).lower())
    return [(int(part), "") if part[0] in "0123456789" else (-1, part) for part in parts]
