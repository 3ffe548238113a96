"""Which of the changed files are documents, and which of those are guarded."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from gitdiff_sections.git.repository import FileChange, Repository, Version
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.settings import SETTINGS_PATH, Settings
from gitdiff_sections.model.formats import DOCUMENT_SUFFIXES, HTML_SUFFIXES, suffix

_OUR_FOLDER = f"{PurePosixPath(SETTINGS_PATH).parent}/"


@dataclass(frozen=True)
class Selection:
    documents: list[FileChange]
    guarded: set[str]
    series: set[str]
    unmerged: list[str]
    changed_files: int


def select(
    repository: Repository, span: Span, settings: Settings, pathspecs: Sequence[str], includes_given: bool
) -> Selection:
    changes, unmerged = repository.changes(*span, pathspecs)
    # A document that became a symbolic link is gone.
    files = {_path(change): FileChange(*map(_if_file, change)) for change in changes if any(map(_if_file, change))}
    paths = [path for path in files if not path.startswith(_OUR_FOLDER)]

    # Either side may mark a path, so that deleting the attribute does not switch the guard off.
    marked = {path for snapshot in span for path in repository.with_our_attribute(snapshot, paths)}
    series = repository.matching(*span, settings.series)
    included = repository.matching(*span, settings.include) | series
    marked |= {path for path in paths if path in included and _is_meant(path, (*settings.include, *settings.series))}
    pdfs = {path for path in paths if suffix(path) == ".pdf"}
    if pdfs - marked and not includes_given and not _is_set_up(repository, span.old, settings):
        marked |= pdfs
    guarded = marked - repository.matching(*span, settings.exclude)

    # A document stays one when it is renamed, whatever to.
    blobs = {old.blob for path, (old, new) in files.items() if old and not new and path in marked}
    documents = [
        change
        for path, change in files.items()
        if path in marked
        or (suffix(path) in DOCUMENT_SUFFIXES and not path.startswith(_OUR_FOLDER))
        or (change.new and not change.old and change.new.blob in blobs)
        or (path in map(repository.from_root, pathspecs) and _is_meant(path, ()))
    ]
    conflicts = [path for path in dict.fromkeys(unmerged) if suffix(path) in DOCUMENT_SUFFIXES]
    return Selection(documents, guarded, series, conflicts, len(changes))


def _is_meant(path: str, patterns: Sequence[str]) -> bool:
    """A pattern such as `policies/**` means the documents there, and not the logos."""
    is_housekeeping = PurePosixPath(path).name.startswith(".")  # such as .gitkeep
    return not is_housekeeping and suffix(path) in (*DOCUMENT_SUFFIXES, *HTML_SUFFIXES, "", *map(suffix, patterns))


def _is_set_up(repository: Repository, snapshot: str, settings: Settings) -> bool:
    has_includes = bool(settings.include) and repository.read_path(snapshot, SETTINGS_PATH) is not None
    return has_includes or repository.names_our_driver(snapshot)


def _if_file(version: Version | None) -> Version | None:
    return version if version and version.is_file else None


def _path(change: FileChange) -> str:
    return next(version.path for version in change if version)
