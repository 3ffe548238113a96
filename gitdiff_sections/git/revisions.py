"""Turn what the user typed into the two snapshots to compare, as `git diff` would."""

from collections.abc import Sequence
from dataclasses import dataclass

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import git, git_or_none
from gitdiff_sections.git.repository import INDEX, WORKTREE

_UNSHALLOW = (
    "This clone is shallow: run `git fetch --unshallow` "
    "(in GitHub Actions set `fetch-depth: 0`, in GitLab `GIT_DEPTH: 0`)"
)


@dataclass(frozen=True)
class Span:
    old: str
    new: str
    base_tip: str = ""  # of `A...B`, the A
    rules_are_fixed: bool = False  # those of the base also hold after the change

    @property
    def sides(self) -> tuple[str, str]:
        return self.old, self.new

    @property
    def has_base_moved(self) -> bool:
        """Whether the base has gone on since the change left it, so that the two have to be merged."""
        return not self.rules_are_fixed and self.base != self.old

    @property
    def base(self) -> str:
        """The snapshot whose settings and attributes judge the change."""
        return self.base_tip or self.old


def resolve(revisions: Sequence[str], staged: bool = False) -> Span:
    named_sides = len(revisions) + 1 if staged else len(revisions)
    has_range = any(".." in name for name in revisions)
    if named_sides > (1 if has_range else 2):
        raise SectionsError("give at most two revisions, one range, or --staged with at most one revision")
    if not revisions and staged:
        return Span(git_or_none("rev-parse", "--verify", "-q", "HEAD") or empty_tree(), INDEX)
    if not revisions:
        return Span(INDEX, WORKTREE)
    first = revisions[0]
    if first.endswith("^!"):
        return Span(_object_id(first[:-1]), _object_id(first[:-2]))
    if "..." in first:
        base, tip = (name or "HEAD" for name in first.split("...", 1))
        return Span(_merge_base(base, tip), _object_id(tip), _object_id(base))
    if ".." in first:
        old, new = (_object_id(name or "HEAD") for name in first.split("..", 1))
        return Span(old, new)
    if len(revisions) == 2:
        return Span(_object_id(first), _object_id(revisions[1]))
    return Span(_object_id(first), INDEX if staged else WORKTREE)


def describe(span: Span) -> str:
    """A sentence, for a report that is read far from the repository."""
    return f"This compares {_described(span.old)} with {_described(span.new)}."


def _described(snapshot: str) -> str:
    if snapshot == INDEX:
        return "the staged files"
    if snapshot == WORKTREE:
        return "the working files"
    commit = git_or_none("log", "-1", "--no-show-signature", "--format=commit %h of %cs (“%s”)", snapshot, "--")
    return commit or snapshot[:7]


def commit_range(revisions: str) -> str:
    """For `rev-list`. As elsewhere in this program, `A...B` means what B did since it left A."""
    ends = revisions.replace("...", "..").split("..", 1)
    return "..".join(_object_id(name or "HEAD") for name in ends)


def branch_at(revision: str) -> str:
    """Empty if it is the tip of none."""
    tips = git_or_none("branch", "--all", "--format=%(refname:short)", "--points-at", revision) or ""
    return tips.partition("\n")[0]


def fork_point(first: str, second: str) -> str:
    return git_or_none("merge-base", first, second) or empty_tree()


def require_whole_history() -> None:
    if _is_shallow():
        raise SectionsError(f"the first of these commits has no parent here. {_UNSHALLOW}")


def is_revision(name: str) -> bool:
    return git_or_none("rev-parse", "--verify", "-q", "--end-of-options", f"{name}^{{tree}}") is not None


def is_commit(name: str) -> bool:
    return git_or_none("rev-parse", "--verify", "-q", "--end-of-options", f"{name}^{{commit}}") is not None


def is_ancestor(old: str, new: str) -> bool:
    return git_or_none("merge-base", "--is-ancestor", _object_id(old), _object_id(new)) is not None


def empty_tree() -> str:
    return git("hash-object", "-t", "tree", "--stdin")


def _object_id(name: str) -> str:
    if not is_revision(name):
        advice = f". {_UNSHALLOW}, and fetch that branch too" if _is_shallow() else "; check the name, or fetch it"
        raise SectionsError(f"there is no revision `{name}` here{advice}")
    return git("rev-parse", "--verify", "--end-of-options", name)


def _merge_base(base: str, tip: str) -> str:
    found = git_or_none("merge-base", _object_id(base), _object_id(tip))
    if found is None:
        advice = _UNSHALLOW if _is_shallow() else f"To compare them directly, use `{base}..{tip}`"
        raise SectionsError(f"`{base}` and `{tip}` have no common ancestor here. {advice}")
    return found


def _is_shallow() -> bool:
    return git("rev-parse", "--is-shallow-repository") == "true"
