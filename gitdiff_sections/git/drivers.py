"""Which diff or merge driver the attributes of a snapshot give to each path."""

import os
import re
import tempfile
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from posixpath import basename

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import GitError, decoded, encoded, git, git_bytes, git_fields, text_of
from gitdiff_sections.git.attributes import ALSO_GUARD, taken_by_lfs
from gitdiff_sections.git.repository import WORKTREE, Repository, Version
from gitdiff_sections.git.working_files import WHOLE_TREE
from gitdiff_sections.model.formats import BINARY_DRIVER, DRIVERS, suffix

ATTRIBUTES_FILE = ".gitattributes"
_OUR_LINE = re.compile(rf"^[^#\n]*\sdiff={BINARY_DRIVER}\S*", re.M)


class Drivers:
    def __init__(self, repository: Repository, snapshot: str) -> None:
        self._repository, self._snapshot = repository, snapshot

    @cached_property
    def _files(self) -> dict[Version, str]:
        """Read here, because `check-attr` takes a file that a partial clone cannot fetch for an empty one."""
        versions = self._repository.files(self._snapshot).values()
        own = [version for version in versions if basename(version.path) == ATTRIBUTES_FILE and version.is_file]
        if self._snapshot == WORKTREE:
            paths = sorted({ATTRIBUTES_FILE, *(version.path for version in own)})
            return {Version(path, None): decoded(self._repository.read_path(WORKTREE, path) or b"") for path in paths}
        try:
            return {version: decoded(git_bytes("cat-file", "blob", version.blob or "")) for version in own}
        except GitError as error:
            raise SectionsError(f"git cannot read {ATTRIBUTES_FILE}: {error}") from None

    @property
    def are_named(self) -> bool:
        """Whether any attributes file has a line for one of our drivers."""
        return any(_OUR_LINE.search(text) or taken_by_lfs(text) for text in self._files.values())

    @property
    def keep_default(self) -> bool:
        return any(ALSO_GUARD in text for text in self._files.values())

    def of(self, paths: Collection[str], *settings: str, attribute: str = "diff") -> dict[str, str]:
        """As `check-attr` says it: a name, "unset" or "unspecified". `settings` are options for git."""
        if not paths:
            return {}
        command = ("-C", self._repository.root, *WHOLE_TREE, *settings)
        if self._snapshot == WORKTREE:
            return _check(command, paths, attribute)
        with self._repository.index_of(self._files) as env:  # `check-attr --source` needs git 2.40
            return _check(command, paths, "--cached", attribute, env=env)

    def ours(self, paths: Collection[str]) -> set[str]:
        """With an ending in any capitals, and without the user's global attributes, which CI does not have."""
        plain = {path: path[: len(path) - len(suffix(path))] + suffix(path) for path in paths}
        drivers = self.of({*plain, *plain.values()}, "-c", f"core.attributesFile={os.devnull}")
        return {path for path in paths if drivers[path] in DRIVERS or drivers[plain[path]] in DRIVERS}

    def meant_for_us(self, paths: Collection[str]) -> set[str]:
        """The paths that would have one of our drivers if no other line overrode it."""
        with tempfile.TemporaryDirectory() as folder:
            env = {"GIT_DIR": str(Path(folder, ".git")), "GIT_WORK_TREE": folder, "GIT_INDEX_FILE": "index"}
            git("-C", folder, "init", "--quiet", "--template=", env=env)
            for version, text in self._files.items():
                file = Path(folder, version.path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(encoded("\n".join([*_OUR_LINE.findall(text), *taken_by_lfs(text)])))
            drivers = _check(("-C", folder), paths, "diff", env=env)
            return {path for path, driver in drivers.items() if driver in DRIVERS}


def names_a_driver(file: Path) -> bool:
    return bool(_OUR_LINE.search(text_of(file)))


def _check(
    command: tuple[str, ...], paths: Collection[str], *arguments: str, env: Mapping[str, str] | None = None
) -> dict[str, str]:
    listing = b"".join(encoded(path) + b"\0" for path in paths)
    fields = git_fields(*command, "check-attr", "--stdin", "-z", *arguments, stdin=listing, env=env)
    return dict(zip(fields[::3], fields[2::3], strict=True))
