"""Which paths are guarded, before a change and after it."""

from collections.abc import Collection, Sequence
from functools import cache, partial
from pathlib import PurePosixPath
from typing import NamedTuple

from gitdiff_sections.git.drivers import Drivers
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.settings import SETTINGS_PATH, Settings
from gitdiff_sections.model.formats import GUARDED_SUFFIXES, KNOWN_SUFFIXES, suffix

OUR_FOLDER = f"{PurePosixPath(SETTINGS_PATH).parent}/"


class Rules(NamedTuple):
    """What a change is judged by."""

    settings: Settings
    proposed: Settings  # what they will be after it
    has_includes: bool  # in force or on the command line, so that nothing is guarded by default


class Named(NamedTuple):
    """The paths that some settings name."""

    included: set[str]
    excluded: set[str]


class Coverage:
    def __init__(self, repository: Repository, span: Span, rules: Rules) -> None:
        self._repository, self._span, self._rules = repository, span, rules
        self.drivers = cache(partial(Drivers, repository))

    def named(self, settings: Settings, old: str, new: str) -> Named:
        """Among the paths that differ between two snapshots."""
        patterns = settings.guarded_patterns
        included = {path for path in self._repository.matching(old, new, patterns) if is_meant(path, patterns)}
        return Named(included, self._repository.matching(old, new, settings.exclude))

    def marked(self, snapshot: str, paths: Collection[str]) -> set[str]:
        """By an attribute or by default."""
        endings = self.default_endings(snapshot) if any(suffix(path) in GUARDED_SUFFIXES for path in paths) else ()
        return self.drivers(snapshot).ours(paths) | {path for path in paths if suffix(path) in endings}

    def default_endings(self, snapshot: str) -> Collection[str]:
        """What is guarded until attributes or settings say what to guard."""
        drivers = self.drivers(snapshot)
        if self._rules.has_includes:
            return ()
        if not drivers.are_named:
            return GUARDED_SUFFIXES
        return set(GUARDED_SUFFIXES) - {".pdf"} if drivers.keep_default else ()

    def marked_afterwards(self, paths: Collection[str]) -> set[str]:
        """Once a branch is merged: as the tip of its base has them, except where the branch changed that."""
        span = self._span
        if span.rules_are_fixed:
            return self.marked(span.base, paths)
        if span.base == span.old:
            return self.marked(span.new, paths)
        base, old, new = (self.marked(snapshot, paths) for snapshot in (span.base, span.old, span.new))
        return (base - (old - new)) | (new - old)


def is_meant(path: str, patterns: Sequence[str]) -> bool:
    """A pattern such as `policies/**` means the documents there, and not the logos."""
    is_housekeeping = PurePosixPath(path).name.startswith(".") and not suffix(path)  # such as .gitkeep
    endings = (*KNOWN_SUFFIXES, "", *map(suffix, patterns))
    return not is_housekeeping and not path.startswith(OUR_FOLDER) and suffix(path) in endings
