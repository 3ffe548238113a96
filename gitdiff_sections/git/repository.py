"""A repository, its snapshots, and the files that differ between two of them."""

import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import GitError, encoded, git, git_bytes, git_fields, git_or_none, relative_path
from gitdiff_sections.model.formats import DRIVERS, LFS_POINTER
from gitdiff_sections.runtime.cache import Cache

# A snapshot is one of these, or the id of a tree or a commit.
INDEX = "index"
WORKTREE = "worktree"


class Version(NamedTuple):
    path: str
    blob: str | None  # None for the working file
    mode: str = "100644"

    @property
    def is_file(self) -> bool:
        """Not a symbolic link or a submodule."""
        return self.mode.startswith("100")


class FileChange(NamedTuple):
    old: Version | None
    new: Version | None


@dataclass(frozen=True)
class Repository:
    root: str
    prefix: str  # the directory that the user is in

    @staticmethod
    def here() -> "Repository":
        try:
            root, _, prefix = git("rev-parse", "--show-toplevel", "--show-prefix").partition("\n")
        except GitError as error:
            raise SectionsError(f"{error}. Run this inside a repository, or use `compare OLD NEW`") from None
        return Repository(root, prefix)

    def from_root(self, path: str) -> str:
        """A path as the user typed it, as git names it."""
        return relative_path(Path(self.root, self.prefix, path), self.root)

    def _at_root(self, *arguments: str) -> tuple[str, ...]:
        return ("-C", self.root, *arguments)

    def changes(self, old: str, new: str, pathspecs: Sequence[str] = ()) -> tuple[list[FileChange], list[str]]:
        """The changed files, with no renames paired, and the unmerged paths. Pathspecs are the user's."""
        sides = ["--cached", old] if new == INDEX else [side for side in (old, new) if side not in (INDEX, WORKTREE)]
        options = ["--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative", "--no-color", "--no-ext-diff"]
        fields = git_fields("diff", *options, *sides, "--", *pathspecs)
        changes, unmerged = [], []
        for entry, path in zip(fields[::2], fields[1::2], strict=True):
            if entry.startswith("::") or entry.endswith("U"):
                unmerged.append(path)
                continue
            old_mode, new_mode, old_blob, new_blob, _ = entry[1:].split()
            new_version = Version(path, None if new == WORKTREE else new_blob, new_mode)
            changes.append(
                FileChange(
                    Version(path, old_blob, old_mode) if int(old_mode) else None, new_version if int(new_mode) else None
                )
            )
        return changes, unmerged

    def matching(self, old: str, new: str, patterns: Sequence[str]) -> set[str]:
        """The changed paths that match. A pattern may be a plain pathspec, like `*.md`, or a glob, like `**/a.md`."""
        if not patterns:
            return set()
        pathspecs = [
            f":({magic}){pattern.removeprefix('./').removeprefix('/')}"
            for pattern in patterns
            for magic in ("top", "top,glob")
        ]
        return {version.path for change in self.changes(old, new, pathspecs)[0] for version in change if version}

    def files(self, snapshot: str) -> dict[str, Version]:
        if snapshot in (INDEX, WORKTREE):
            entries, blob_column = git_fields(*self._at_root("ls-files", "--stage", "-z")), 1
        else:
            entries, blob_column = git_fields("ls-tree", "-r", "-z", "--full-tree", snapshot), 2
        rows = [(path, details.split()) for details, _, path in (entry.partition("\t") for entry in entries)]
        return {path: Version(path, None if snapshot == WORKTREE else row[blob_column], row[0]) for path, row in rows}

    def working_files(self) -> set[str]:
        """Tracked or not, unless ignored."""
        return set(git_fields(*self._at_root("ls-files", "-z", "--cached", "--others", "--exclude-standard")))

    def read(self, version: Version) -> bytes:
        if version.blob is None:
            return Path(self.root, version.path).read_bytes()
        data = git_bytes("cat-file", "blob", version.blob)
        if data.startswith(LFS_POINTER):
            try:
                return git_bytes(*self._at_root("cat-file", "--filters", f"--path={version.path}", version.blob))
            except GitError:
                return data  # the reader names it as a pointer
        return data

    def read_path(self, snapshot: str, path: str) -> bytes | None:
        try:
            if snapshot == WORKTREE:
                return Path(self.root, path).read_bytes()
            return git_bytes("cat-file", "blob", f"{':0' if snapshot == INDEX else snapshot}:{path}")
        except (GitError, FileNotFoundError):
            return None

    def with_our_attribute(self, snapshot: str, paths: Collection[str]) -> set[str]:
        return {path for path, driver in self.diff_attributes(snapshot, paths).items() if driver in DRIVERS}

    def diff_attributes(self, snapshot: str, paths: Collection[str]) -> dict[str, str]:
        if not paths:
            return {}
        listing = b"".join(encoded(path) + b"\0" for path in paths)
        command = self._at_root("check-attr", *(["--cached"] if snapshot != WORKTREE else []), "--stdin", "-z", "diff")
        if snapshot in (INDEX, WORKTREE):
            fields = git_fields(*command, stdin=listing)
        else:
            with tempfile.TemporaryDirectory() as folder:  # `check-attr --source` needs git 2.40
                env = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
                git(*self._at_root("-c", "core.splitIndex=false", "read-tree", snapshot), env=env)
                fields = git_fields(*command, stdin=listing, env=env)
        return dict(zip(fields[::3], fields[2::3], strict=True))

    def names_our_driver(self, snapshot: str) -> bool:
        """Whether any attributes file of the snapshot has a line for one of our drivers."""
        where = [] if snapshot == WORKTREE else ["--cached"] if snapshot == INDEX else [snapshot]
        pattern = "^[^#]*[[:space:]]diff=sections"
        return (
            git_or_none(*self._at_root("grep", "-qE", "-e", pattern, *where, "--", ":(glob)**/.gitattributes"))
            is not None
        )

    def stage(self, paths: Sequence[str]) -> None:
        git(*self._at_root("add", "--force", "--", *paths))

    def owns(self, path: Path) -> bool:
        """Whether a path lies in this repository, as a `core.hooksPath` shared by all of them does not."""
        return any(
            path.resolve().is_relative_to(Path(home).resolve())
            for home in (self.root, git("rev-parse", "--git-common-dir"))
        )

    def git_path(self, name: str) -> Path:
        return Path(git("rev-parse", "--path-format=absolute", "--git-path", name))


def cache_here() -> Cache:
    """The cache of the repository that the command runs in; outside one, a cache that keeps nothing."""
    try:
        return Cache(Path(git("rev-parse", "--git-common-dir"), "gitdiff-sections-cache").absolute())
    except SectionsError:
        return Cache(None)
