"""The documents that a merge or a rebase has left in conflict."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import branch_at
from gitdiff_sections.merge.three_way import three_way
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.model.three_way import ThreeWay
from gitdiff_sections.repository.library import Library

_REBASE_FOLDERS = ("rebase-merge", "rebase-apply")


def conflicts(repository: Repository, paths: Sequence[str], scorer: Scorer) -> Iterator[ThreeWay]:
    library, sources = Library(repository), _sources(repository)
    for path in paths:
        base, *sides = repository.stages(path)
        yield three_way(*(library.compare(base, side, scorer) for side in sides))._replace(sources=sources)


def _sources(repository: Repository) -> tuple[str, str, str]:
    """Ours and theirs are what git calls so. In a rebase, that is the other way round from what people expect."""
    if any(repository.git_path(folder).exists() for folder in _REBASE_FOLDERS):
        return "", "upstream", "the commit being replayed"
    return "", branch_at("HEAD"), branch_at("MERGE_HEAD")
