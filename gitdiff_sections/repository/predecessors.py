"""Find the latest version before a new file that was saved beside it: shortlisted by name, confirmed by text."""

from collections.abc import Collection, Iterable
from posixpath import basename, dirname

from rapidfuzz import fuzz

from gitdiff_sections.git.repository import Version
from gitdiff_sections.model.formats import DOCUMENT_SUFFIXES, suffix
from gitdiff_sections.repository.likeness import Likeness
from gitdiff_sections.repository.versions import ordering, read_name

_ALIKE_NAMES = 85  # rapidfuzz ratio, once version marks are gone
_SHORTLIST = 3  # earlier versions that are read to confirm one


def predecessor(
    new: Version, files: Iterable[Version], likeness: Likeness, series: Collection[str] = ()
) -> Version | None:
    """`series` holds the paths that the settings declare versions of one another, if `new` is among them."""
    own = read_name(new.path)
    endings = (*DOCUMENT_SUFFIXES, suffix(new.path))
    documents = (version for version in files if version.is_file and suffix(version.path) in endings)
    names = {version: read_name(version.path) for version in documents if version.path != new.path}
    close = {version for version, name in names.items() if version.path in series or name.stem == own.stem}
    relatives = [version for version in names if version in close or _alike_names(version.path, new.path)]
    order = ordering([own, *(names[version] for version in close or relatives)])
    relatives.sort(key=lambda version: (version in close, order(names[version]), version.path), reverse=True)
    # A name with no number or date, such as "msa-final", may follow any of them.
    is_unnumbered = not own.numbers and not own.date
    earlier = [version for version in relatives if is_unnumbered or order(names[version]) <= order(own)]
    for version in earlier[:_SHORTLIST]:
        is_declared = version.path in series and names[version].stem == own.stem
        if is_declared or likeness(version, new):
            return version
    return None


def _alike_names(path: str, other: str) -> bool:
    if dirname(path) != dirname(other):
        return False
    return fuzz.ratio(read_name(basename(path)).stem, read_name(basename(other)).stem) >= _ALIKE_NAMES
