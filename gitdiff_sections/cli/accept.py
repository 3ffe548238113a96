"""`accept (PATH [SECTION...] | --all) --reason TEXT [--range A...B]`"""

import os
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from gitdiff_sections.cli.guarding import REASON_PLACEHOLDER, guard, range_of, span_of
from gitdiff_sections.cli.output import OK, say
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import INDEX, WORKTREE, Repository
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.guard.approvals import approval_for
from gitdiff_sections.guard.records import APPROVALS_FOLDER, Approval
from gitdiff_sections.model import Comparison, Finding, Section
from gitdiff_sections.runtime.files import write_whole
from gitdiff_sections.text.lookup import find_sections, is_path
from gitdiff_sections.text.wording import counted, name_of
from gitdiff_sections.text.words import squash

Blocked = list[tuple[Comparison, Finding]]


def run(options: Namespace) -> int:
    if options.all == bool(options.path):
        raise SectionsError("name one document, or give --all")
    reason = options.reason.strip()
    if squash(reason) in ("", squash(REASON_PLACEHOLDER)):
        raise SectionsError("--reason must say why, in your own words: reviewers and auditors will read it")
    repository, revisions = Repository.here(), range_of(options)
    span = span_of(revisions)
    blocked = _blocked(repository, span, options)
    is_unstaged = not blocked and not revisions
    if is_unstaged:  # a blocked `git commit -a` leaves nothing staged
        blocked = _blocked(repository, replace(span, new=WORKTREE), options)
    if not blocked and options.path and not os.path.lexists(options.path):
        raise SectionsError(f"there is no file {options.path}, and none of that name is blocked")
    if not blocked:
        where = f" in {options.path}" if options.path else ""
        raise SectionsError(f"nothing is blocked{where}. If the change is already committed, give --range BASE...HEAD")
    if options.sections:
        blocked = _in_sections(blocked, options.sections)
    # A record stands for one removal at most, so sections that are word for word the same get one each.
    records: list[str] = []
    counting = ["HEAD", span.old] if revisions else [span.old, INDEX]
    for comparison, finding in blocked:
        approval = approval_for(finding, comparison, reason)
        records.append(_save(approval, repository, counting, records))
    repository.stage(records)
    next_step = "Stage the document too, and commit" if is_unstaged else "Commit"
    say(
        *(f"Accepted in {comparison.path}: {finding.message}" for comparison, finding in blocked),
        f"Staged {counted(len(records), 'record')} in {APPROVALS_FOLDER}/. {next_step} to go on.",
    )
    return OK


def _blocked(repository: Repository, span: Span, options: Namespace) -> Blocked:
    comparisons = guard(repository, span, options).comparisons
    blocked = [(comparison, finding) for comparison in comparisons for finding in comparison.findings if finding.blocks]
    return _in_document(blocked, options.path, repository) if options.path else blocked


def _in_document(blocked: Blocked, path: str, repository: Repository) -> Blocked:
    """A hook prints paths from the repository's root, wherever the user stands; so both readings count."""
    for reading in (repository.from_root(path), os.path.normpath(path)):
        if own := [(c, finding) for c, finding in blocked if Path(reading).as_posix() in (c.old_path, c.new_path)]:
            return own
    return []


def _in_sections(blocked: Blocked, names: Sequence[str]) -> Blocked:
    def head(entry: tuple[Comparison, Finding]) -> Section | None:
        return entry[0].subject_of(entry[1])

    heads = list(dict.fromkeys(filter(None, map(head, blocked))))
    chosen: list[Finding] = []
    for name in names:
        if parts := [finding for _, finding in blocked if is_path(name, finding.clause or "")]:
            chosen += parts
            continue
        found = find_sections(heads, name)
        if len({section.path or section.title for section in found}) != 1:  # namesakes cannot be told apart
            problem = "fits several blocked sections" if found else "is not among the blocked sections"
            raise SectionsError(f"`{name}` {problem}: {'; '.join(map(name_of, found or heads)) or 'leave it out'}")
        chosen += [entry[1] for entry in blocked if head(entry) in found]
    return [entry for entry in blocked if entry[1] in chosen]


def _save(approval: Approval, repository: Repository, snapshots: Sequence[str], taken: Sequence[str]) -> str:
    """Under a name that none of the snapshots has yet: only a record that the change adds will count."""
    names = (f"{APPROVALS_FOLDER}/{approval.file_name}{f'-{n}' * (n > 1)}.json" for n in count(1))
    free = (name for name in names if all(repository.read_path(snapshot, name) is None for snapshot in snapshots))
    path = next(name for name in free if name not in taken)
    file = Path(repository.root, path)
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, approval.to_json().encode())
    return path
