"""Who committed each approval of a trail, and in which merge it reached the branch."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from gitdiff_sections.git.history import last_change, merge_that_brought
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.model import Revision
from gitdiff_sections.model.history import Arrival
from gitdiff_sections.model.origin import RecordOrigin


def with_arrivals(repository: Repository, revisions: Iterable[Revision], tip: str) -> Iterator[Revision]:
    """`tip` is the end of the trail."""
    merge_of = cache(lambda commit: merge_that_brought(commit, tip))

    @cache
    def arrival(record: RecordOrigin) -> Arrival | None:
        commit = last_change(repository, record.snapshot, record.path)
        return commit and Arrival(commit, merge_of(commit.id))

    for revision in revisions:
        records = (record for finding in revision.findings for record in finding.records)
        yield replace(revision, arrivals=tuple(dict.fromkeys(filter(None, map(arrival, records)))))
