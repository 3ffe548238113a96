"""The approvals that are stored in a repository."""

from contextlib import suppress
from dataclasses import replace
from posixpath import basename

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.records import APPROVALS_FOLDER, Approval, file_name_prefix, parse_approval
from gitdiff_sections.model.origin import RecordOrigin


def added_approvals(repository: Repository, span: Span) -> tuple[list[Approval], list[str]]:
    """Only records that this change adds count, so that an old approval excuses nothing later."""
    approvals, notes = [], []
    changes, _ = repository.changes(*span.sides, [f":(top){APPROVALS_FOLDER}/*.json"])
    renamed = {old.blob for old, new in changes if old and not new}
    for old, new in changes:
        if new and not old and new.blob not in renamed:
            try:
                approval = parse_approval(repository.read(new))
                approvals.append(replace(approval, origin=RecordOrigin(span.new, new.path)))
            except SectionsError as error:
                notes.append(f"{new.path} was ignored: {error}.")
    return approvals, notes


def stored_approvals(repository: Repository, snapshot: str, path: str) -> list[Approval]:
    """Those for one document. They excuse nothing, but may explain something."""
    approvals = []
    for version in repository.files(snapshot, APPROVALS_FOLDER).values():
        if basename(version.path).startswith(file_name_prefix(path)):
            with suppress(SectionsError, OSError):
                approvals.append(parse_approval(repository.read(version)))
    return [approval for approval in approvals if approval.path == path]
