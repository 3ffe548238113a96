"""`log [--range A..B] [PATH [SECTION]]`"""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from gitdiff_sections.cli.output import OK, show, terminal, warn, write
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.history import commits_in
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import commit_range
from gitdiff_sections.model import Audience, Finding, Revision
from gitdiff_sections.model.outward import Outward
from gitdiff_sections.model.scorer import BLEND
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.render import trail
from gitdiff_sections.render.excerpts import lines_of
from gitdiff_sections.render.history import render_history
from gitdiff_sections.render.json import history_json
from gitdiff_sections.repository.arrivals import with_arrivals
from gitdiff_sections.repository.clauses import same_changes
from gitdiff_sections.repository.history import clause_history
from gitdiff_sections.repository.overrides import Overrides
from gitdiff_sections.repository.replay import Replay


def run(options: Namespace) -> int:
    if options.path is None and options.range is None:
        raise SectionsError("name a document or a folder, or give --range A..B; `--range HEAD` is the whole history")
    repository = Repository.here()
    path = None if options.path is None else repository.from_root(options.path)
    revisions = _revisions(repository, path, options.section, options.range)
    revisions = with_arrivals(repository, revisions, _tip_of(options.range))
    folds = not options.full and options.format != "csv"
    sending = trail.Sending(partial(_as_sent, with_words=bool(options.section), folds=folds), bool(options.section))
    title = ", ".join(filter(None, (path, options.section, options.range)))
    if options.format == "json":
        write(history_json(path, revisions))
    elif options.format == "csv":
        write(trail.trail_csv(revisions, sending))
    elif options.format == "markdown":
        write(trail.trail_markdown(revisions, title, options.full, sending))
    elif options.format == "html":
        write(trail.trail_html(revisions, title, options.full, sending))
    else:
        show(render_history(revisions, terminal(options.color), options.full, path))
    return OK


def _revisions(repository: Repository, path: str | None, name: str | None, commits: str | None) -> Iterable[Revision]:
    if path is None or name is None:
        replay = Replay(repository, Overrides(), guarded_only=False, path=path or ".")
        warn(*replay.notes)
        return replay.revisions(commits or "HEAD")
    if commits is None:
        return clause_history(repository, path, name)
    wanted = set(commits_in(commits))
    history = clause_history(repository, path, name, _tip_of(commits))
    return [revision for revision in history if revision.commit in wanted]


def _tip_of(commits: str | None) -> str:
    return commit_range(commits).rpartition("..")[2] if commits else "HEAD"


def _as_sent(revisions: Sequence[Revision], with_words: bool, folds: bool) -> Iterator[trail.Sent]:
    """Of one commit and document. A trail goes to people outside, so it is made without the private matter."""
    from gitdiff_sections.export.outward import for_audience

    outward = for_audience(revisions[0].comparison, Audience(sees_findings=True, sees_file_names=True), BLEND)
    redline = Redline(outward.comparison)
    changes = same_changes((revision.change for revision in revisions), outward.comparison)
    for revision, change in zip(revisions, changes, strict=True):
        findings = [_told(finding, outward) for finding in trail.findings_of(revision)]
        yield trail.Sent(change, findings, lines_of(Clause(redline, change), folds) if change and with_words else [])


def _told(finding: Finding, outward: Outward) -> str:
    """Its message may quote private matter, unless the comparison without that has it too."""
    twins = (
        other
        for other in outward.comparison.findings
        if other.rule == finding.rule
        and (other.term == finding.term if finding.term else other.message == finding.message)
    )
    safe = next(twins, None) if outward.withheld else finding
    return f"{finding.rule}: {safe.message}" if safe else finding.rule
