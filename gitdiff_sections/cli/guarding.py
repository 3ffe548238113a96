"""What `check` and `accept` share, so that `accept` sees exactly the findings that `check` gave."""

import os
from argparse import Namespace

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import WORKTREE, Repository
from gitdiff_sections.git.revisions import resolve
from gitdiff_sections.repository.review import Overrides, Review, review


def range_of(options: Namespace) -> str | None:
    """None for the staged changes. pre-commit passes `--from-ref` and a push in the environment."""
    if options.range is not None:
        if ".." not in options.range:
            raise SectionsError(f"--range needs two revisions, such as `{options.range or 'main'}...HEAD`")
        return str(options.range)
    base, tip = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    return f"{base}...{tip}" if base and tip else None


def guard(repository: Repository, options: Namespace, staged: bool = True) -> Review:
    revisions = range_of(options)
    span = resolve([revisions]) if revisions else resolve([], staged=True)
    span = span if staged or revisions else span._replace(new=WORKTREE)
    return review(repository, span, Overrides(options.include, options.exclude, options.max_lost), guarded_only=True)
