"""Documents that were moved to a path which is not guarded, and that still lie there."""

from gitdiff_sections.git.history import renames
from gitdiff_sections.git.repository import WORKTREE, Repository
from gitdiff_sections.git.revisions import Span, is_revision
from gitdiff_sections.repository.coverage import Coverage, Rules, is_meant

_RECENT = 1_000  # commits


def moved_out_of_the_guard(repository: Repository, rules: Rules) -> list[tuple[str, str]]:
    """The old and the new path of each. A move that was approved, or to a path that is excluded, is meant."""
    if not is_revision("HEAD"):
        return []
    present = repository.files(WORKTREE)
    moves = [(old, new) for old, new in renames(_RECENT) if new in present]
    paths = {path for move in moves for path in move}
    patterns = rules.settings.guarded_patterns
    guarded = Coverage(repository, Span(WORKTREE, WORKTREE), rules).marked(WORKTREE, paths)
    guarded |= {path for path in repository.matching_among(paths, patterns) if is_meant(path, patterns)}
    excluded = repository.matching_among(paths, rules.settings.exclude)
    left = [(old, new) for old, new in dict.fromkeys(moves) if old in guarded and new not in guarded]
    return [(old, new) for old, new in left if excluded.isdisjoint((old, new)) and not _is_approved(repository, new)]


def _is_approved(repository: Repository, path: str) -> bool:
    from gitdiff_sections.repository.records import stored_approvals

    return any(approval.rule == "left-guard" for approval in stored_approvals(repository, WORKTREE, path))
