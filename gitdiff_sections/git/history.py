"""Commits, for following one file back."""

from functools import cache
from typing import NamedTuple

from gitdiff_sections.git import git, git_fields
from gitdiff_sections.git.repository import Repository, Version


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    author: str
    date: str  # ISO 8601
    subject: str

    def __str__(self) -> str:
        return self.id[:10]


def _log(repository: Repository, path: str, *arguments: str) -> str:
    # Not `git log`, whose output the user's settings can change.
    return git("-C", repository.root, "rev-list", *arguments, "--", f":(top,literal){path}")


def last_change(repository: Repository, revision: str, path: str) -> Commit | None:
    """The latest commit, from `revision` back, that changed `path`."""
    found = _log(repository, path, "-1", revision)
    if not found:
        return None
    # Asked without the path, or git would give the parents of the simplified history.
    fields = git("rev-list", "-1", "--encoding=UTF-8", "--format=%P%n%aN%n%aI%n%s", found).split("\n")
    return Commit(found, tuple(fields[1].split()), fields[2], fields[3], "".join(fields[4:]))


def versions_of(repository: Repository, path: str) -> list[Version]:
    """What the path has held, newest first."""
    return list(filter(None, (version_at(commit, path) for commit in _log(repository, path, "HEAD").split())))


@cache
def version_at(revision: str, path: str) -> Version | None:
    """`revision` is a commit's id."""
    for entry in git_fields("--literal-pathspecs", "ls-tree", "-z", "--full-tree", revision, "--", path):
        mode, _, blob = entry.partition("\t")[0].split()
        if (version := Version(path, blob, mode)).is_file:
            return version
    return None
