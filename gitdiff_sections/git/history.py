"""Commits: those of a range, and those of one file."""

from functools import cache

from gitdiff_sections.git import encoded, git, git_fields
from gitdiff_sections.git.repository import Repository, Version
from gitdiff_sections.git.revisions import commit_range, require_whole_history
from gitdiff_sections.model import Commit


def _commit_ids(repository: Repository, path: str, *arguments: str) -> list[str]:
    # Not `git log`, whose output the user's settings can change.
    return git("-C", repository.root, "rev-list", *arguments, "--", f":(top,literal){path}").split()


def last_change(repository: Repository, revision: str, path: str) -> Commit | None:
    """The latest commit, from `revision` back, that changed `path`."""
    found = _commit_ids(repository, path, "-1", revision)
    if not found:
        return None
    return _commits("-1", *found)[0]  # asked without the path, or git would give the parents of the simplified history


def commits_in(revisions: str) -> list[Commit]:
    """Those of `A..B`, or all up to one revision. Newest first."""
    commits = _commits("--topo-order", commit_range(revisions), "--")
    if any(not commit.parents for commit in commits):
        require_whole_history()
    return commits


def merge_that_brought(commit: str, tip: str) -> Commit | None:
    """Into the line of first parents of `tip`. None if it was made there, squashed, rebased or fast-forwarded."""
    # Asked together, the two options find nothing for a commit that is not the last of its branch.
    descendants = set(git("rev-list", "--ancestry-path", f"{commit}..{tip}", "--").split())
    line = git("rev-list", "--first-parent", "--reverse", f"{commit}..{tip}", "--").split()
    first = next((_commits("-1", own, "--")[0] for own in line if own in descendants), None)
    return first if first and first.parents[0] != commit else None


def _commits(*arguments: str) -> list[Commit]:
    wanted = ("%H", "%P", "%aN", "%aI", "%s", "%cN", "%cI")  # as `Commit` has them
    fields = git("rev-list", "--encoding=UTF-8", f"--format=%x00{'%x00'.join(wanted)}%x00", *arguments).split("\0")
    commits = []
    for start in range(1, len(fields), len(wanted) + 1):  # git's own line for each commit comes before our fields
        commit_id, parents, *rest = fields[start : start + len(wanted)]
        commits.append(Commit(commit_id, tuple(parents.split()), *rest))
    return commits


def renames(count: int) -> list[tuple[str, str]]:
    """The files that were moved as they were, since the last commit or in the last `count`. Newest first."""
    options = ("-z", "--name-status", "-M100%", "--diff-filter=R")
    commits = encoded(git("rev-list", f"-{count}", "HEAD") + "\n")
    fields = git_fields("diff-index", "--cached", *options, "HEAD")
    fields += git_fields("diff-tree", "--stdin", "-r", "--no-commit-id", *options, stdin=commits)
    return list(zip(fields[1::3], fields[2::3], strict=True))


def versions_of(repository: Repository, path: str, tip: str) -> list[Version]:
    """What the path has held, newest first."""
    versions = (version_at(commit, path) for commit in _commit_ids(repository, path, tip))
    return [version for version in versions if version]


@cache
def version_at(revision: str, path: str) -> Version | None:
    """`revision` is a commit's id."""
    for entry in git_fields("--literal-pathspecs", "ls-tree", "-z", "--full-tree", revision, "--", path):
        mode, _, blob = entry.partition("\t")[0].split()
        version = Version(path, blob, mode)
        if version.is_file:
            return version
    return None
