"""`accept (PATH [SECTION...] | --all) --reason TEXT [--range A...B]`"""

import os
from argparse import Namespace
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from gitdiff_sections.cli.guarding import guard, range_of
from gitdiff_sections.cli.output import OK, say
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import INDEX, Repository
from gitdiff_sections.guard.approvals import APPROVALS_FOLDER, Approval, approval_for
from gitdiff_sections.model import Comparison, Finding, Section
from gitdiff_sections.text.lookup import find_sections, is_path
from gitdiff_sections.text.wording import counted, name_of

Blocked = list[tuple[Comparison, Finding]]


def run(options: Namespace) -> int:
    if options.all == bool(options.path):
        raise SectionsError("name one document, or give --all")
    if not options.reason.strip():
        raise SectionsError("--reason must say why")
    repository = Repository.here()
    blocked = _blocked(repository, options, staged=True)
    is_unstaged = not blocked
    blocked = blocked or _blocked(repository, options, staged=False)  # a blocked `git commit -a` leaves nothing staged
    if not blocked and options.path and not os.path.lexists(options.path):
        raise SectionsError(f"there is no file {options.path}, and none of that name is blocked")
    if not blocked:
        where = f" in {options.path}" if options.path else ""
        raise SectionsError(f"nothing is blocked{where}. If the change is already committed, give --range BASE...HEAD")
    if options.sections:
        blocked = _in_sections(blocked, options.sections)
    # A record stands for one removal at most, so sections that are word for word the same get one each.
    records: list[str] = []
    counting = ["HEAD"] if range_of(options) else ["HEAD", INDEX]
    for comparison, finding in blocked:
        approval = approval_for(finding, comparison, options.reason.strip())
        records.append(_save(approval, repository, counting, records))
    repository.stage(records)
    next_step = "Stage the document too, and commit" if is_unstaged else "Commit"
    say(
        *(f"Accepted in {comparison.path}: {finding.message}" for comparison, finding in blocked),
        f"Staged {counted(len(records), 'record')} in {APPROVALS_FOLDER}/. {next_step} to go on.",
    )
    return OK


def _blocked(repository: Repository, options: Namespace, staged: bool) -> Blocked:
    comparisons = guard(repository, options, staged).comparisons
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
        is_exact = all(name in (section.number, section.title) for section in found)
        if not found or (len(found) > 1 and not is_exact):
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
    file.write_text(approval.to_json(), encoding="utf-8", newline="\n")
    return path
