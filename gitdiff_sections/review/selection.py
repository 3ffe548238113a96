"""Which of the changed files are documents, and which of those are guarded."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from gitdiff_sections.formats import DOCUMENT_SUFFIXES, HTML_SUFFIXES, suffix
from gitdiff_sections.git.repository import FileChange, Repository, Version
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.settings import SETTINGS_PATH, Settings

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
    marked |= {
        path for path in paths if path in included and suffix(path) in (*DOCUMENT_SUFFIXES, *HTML_SUFFIXES, "", ".rst")
    }
    pdfs = {path for path in paths if suffix(path) == ".pdf"}
    if pdfs - marked and not includes_given and not _is_set_up(repository, span.old, settings):
        marked |= pdfs
    guarded = marked - repository.matching(*span, settings.exclude)

    named = {
        path
        for path in paths
        if any(path == repository.prefix + spec or suffix(spec) == suffix(path) != "" for spec in pathspecs)
    }
    documents = [
        files[path]
        for path in paths
        if path in marked
        or suffix(path) in DOCUMENT_SUFFIXES
        or (path in named and suffix(path) in (*HTML_SUFFIXES, ""))
    ]
    conflicts = [path for path in dict.fromkeys(unmerged) if suffix(path) in DOCUMENT_SUFFIXES]
    return Selection(documents, guarded, series, conflicts, len(changes))


def _is_set_up(repository: Repository, snapshot: str, settings: Settings) -> bool:
    has_includes = bool(settings.include) and repository.read_path(snapshot, SETTINGS_PATH) is not None
    return has_includes or repository.names_our_driver(snapshot)


def _if_file(version: Version | None) -> Version | None:
    return version if version and version.is_file else None


def _path(change: FileChange) -> str:
    return next(version.path for version in change if version)
