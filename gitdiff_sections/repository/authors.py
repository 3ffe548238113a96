"""Who changed each clause in the commits between two snapshots."""

from collections import defaultdict
from collections.abc import Iterator

from gitdiff_sections.git.repository import INDEX, WORKTREE, Repository
from gitdiff_sections.git.revisions import Span, is_commit
from gitdiff_sections.model import Change, Commit, Comparison
from gitdiff_sections.repository.overrides import Overrides
from gitdiff_sections.repository.replay import Replay
from gitdiff_sections.text.words import squash

_State = tuple[str, str]  # the path of a document, and one wording of one of its clauses


class Authors:
    """Each commit links the wording that a clause had to the one that it got. Its authors are those along the links."""

    def __init__(self, repository: Repository, span: Span, path: str) -> None:
        """`path` is a document or a folder."""
        self._links: dict[_State, set[_State]] = defaultdict(set)
        self._commits: dict[_State, set[Commit]] = defaultdict(set)
        tip = "HEAD" if span.new in (INDEX, WORKTREE) else span.new
        if span.old == INDEX or not (is_commit(span.old) and is_commit(tip)):
            return
        for reviewed in Replay(repository, Overrides(), guarded_only=False, path=path).commits(f"{span.old}..{tip}"):
            for comparison in reviewed.comparisons:
                for change in comparison.changes:
                    states = set(_states(comparison, change))
                    for state in states:
                        self._links[state] |= states
                        if change.notable and id(change) not in reviewed.inherited:
                            self._commits[state].add(reviewed.commit)

    def of(self, comparison: Comparison, change: Change) -> list[str]:
        """In the order of their first commits."""
        reached, waiting = set[_State](), set(_states(comparison, change))
        while waiting:
            reached |= waiting
            waiting = {linked for state in waiting for linked in self._links[state]} - reached
        commits = sorted(
            {own for state in reached for own in self._commits[state]}, key=lambda own: (own.date, own.author)
        )
        return list(dict.fromkeys(commit.author for commit in commits))


def _states(comparison: Comparison, change: Change) -> Iterator[_State]:
    for path, sections in ((comparison.old_path, change.old), (comparison.new_path, change.new)):
        yield from ((path or "", squash(section.heading + section.text)) for section in sections)
