"""The documents that a merge or a rebase has left in conflict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.git.repository import Repository
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.model.three_way import ThreeWay
from gitdiff_sections.pipeline import compare_with_base
from gitdiff_sections.repository.library import Library

_REBASE_FOLDERS = ("rebase-merge", "rebase-apply")


def conflicts(repository: Repository, paths: Sequence[str], scorer: Scorer) -> Iterator[ThreeWay]:
    """Ours and theirs are what git calls so. In a rebase, that is the other way round from what people expect."""
    library = Library(repository)
    is_rebase = any(repository.git_path(folder).exists() for folder in _REBASE_FOLDERS)
    roles = ("", " (upstream)", " (the commit being replayed)") if is_rebase else ("", "", "")
    for path in paths:
        base, ours, theirs = (
            version and replace(library.document(version), path=path + role)
            for version, role in zip(repository.stages(path), roles, strict=True)
        )
        yield compare_with_base(base, ours, theirs, scorer)
