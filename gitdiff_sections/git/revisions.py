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
    def base(self) -> str:
        """The snapshot whose settings and attributes judge the change."""
        return self.base_tip or self.old


def resolve(revisions: Sequence[str], staged: bool = False) -> Span:
    if len(revisions) > (1 if staged else 2) or (
        len(revisions) + staged > 1 and any(".." in name for name in revisions)
    ):
        raise SectionsError("give at most two revisions, one range, or --staged with at most one revision")
    if not revisions:
        return (
            Span(git_or_none("rev-parse", "--verify", "-q", "HEAD") or empty_tree(), INDEX)
            if staged
            else Span(INDEX, WORKTREE)
        )
    first = revisions[0]
    if first.endswith("^!"):
        return Span(_object(first[:-1]), _object(first[:-2]))
    if "..." in first:
        base, tip = (name or "HEAD" for name in first.split("...", 1))
        return Span(_merge_base(base, tip), _object(tip), _object(base))
    if ".." in first:
        old, new = (_object(name or "HEAD") for name in first.split("..", 1))
        return Span(old, new)
    return Span(_object(first), _object(revisions[1]) if len(revisions) == 2 else INDEX if staged else WORKTREE)


def describe(span: Span) -> str:
    """A sentence, for a report that is read far from the repository."""
    names = {INDEX: "the staged files", WORKTREE: "the working files"}
    old, new = (
        names.get(side)
        or git_or_none("log", "-1", "--no-show-signature", "--format=commit %h of %cs (“%s”)", side, "--")
        or side[:7]
        for side in span.sides
    )
    return f"This compares {old} with {new}."


def commit_range(revisions: str) -> str:
    """For `rev-list`. As elsewhere in this program, `A...B` means what B did since it left A."""
    ends = revisions.replace("...", "..").split("..", 1)
    return "..".join(_object(name or "HEAD") for name in ends)


def fork_point(first: str, second: str) -> str:
    return git_or_none("merge-base", first, second) or empty_tree()


def require_whole_history() -> None:
    if _is_shallow():
        raise SectionsError(f"the first of these commits has no parent here. {_UNSHALLOW}")


def is_revision(name: str) -> bool:
    return git_or_none("rev-parse", "--verify", "-q", "--end-of-options", f"{name}^{{tree}}") is not None


def is_ancestor(old: str, new: str) -> bool:
    return git_or_none("merge-base", "--is-ancestor", _object(old), _object(new)) is not None


def empty_tree() -> str:
    return git("hash-object", "-t", "tree", "--stdin")


def _object(name: str) -> str:
    if not is_revision(name):
        advice = f". {_UNSHALLOW}, and fetch that branch too" if _is_shallow() else "; check the name, or fetch it"
        raise SectionsError(f"there is no revision `{name}` here{advice}")
    return git("rev-parse", "--verify", "--end-of-options", name)


def _merge_base(base: str, tip: str) -> str:
    found = git_or_none("merge-base", _object(base), _object(tip))
    if found is None:
        advice = _UNSHALLOW if _is_shallow() else f"To compare them directly, use `{base}..{tip}`"
        raise SectionsError(f"`{base}` and `{tip}` have no common ancestor here. {advice}")
    return found


def _is_shallow() -> bool:
    return git("rev-parse", "--is-shallow-repository") == "true"
