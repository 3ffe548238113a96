"""What merging a branch would do to a document that its base has changed too. A forge merges by lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from gitdiff_sections.errors import SectionsError, cause_of
from gitdiff_sections.git.drivers import Drivers
from gitdiff_sections.git.line_merge import merge_by_lines
from gitdiff_sections.git.repository import FileChange, Repository, Version
from gitdiff_sections.git.revisions import Span
from gitdiff_sections.git.working_files import is_filtered
from gitdiff_sections.guard.rules import apply_rules
from gitdiff_sections.loading import Source, load
from gitdiff_sections.model import Comparison, Finding, Severity
from gitdiff_sections.model.formats import DRIVERS, file_type, suffix
from gitdiff_sections.model.merging import Markers, Merged
from gitdiff_sections.pipeline import compare_documents
from gitdiff_sections.repository.library import Library
from gitdiff_sections.repository.likeness import Likeness
from gitdiff_sections.repository.pairing import FilePair, pair_files
from gitdiff_sections.text.wording import some_of

# What two changes can break together, though neither does alone.
_RULES = ("duplicate-number", "stale-reference", "undefined-term", "term-left-behind")
_OPENING = "once merged by lines"


class Forecast:
    """Ask for the findings of each document, and then for the notes on all."""

    def __init__(self, repository: Repository, span: Span, library: Library) -> None:
        self._repository, self._span, self._library = repository, span, library
        self._mended: list[str] = []  # merging by lines breaks these, and merging by clause does not
        self._settled: list[str] = []  # these conflict by lines alone
        self._unsettled: list[str] = []
        self._failures: list[str] = []

    def findings(self, pair: FilePair, comparison: Comparison) -> list[Finding]:
        if not (self._span.has_base_moved and pair.old and pair.new) or pair.is_successor:
            return []
        try:
            tip = self._at_the_tip(pair.old)
            if not tip or len({pair.old.blob, tip.blob, pair.new.blob}) < 3:
                return []
            return self._foreseen([pair.old, tip, pair.new], comparison)
        except Exception as error:  # the verdict on the branch itself stands
            self._failures.append(f"Merging {comparison.path} with the base could not be tried: {cause_of(error)}.")
            return []

    def notes(self) -> Iterator[str]:
        if self._settled:
            yield (
                f"The base has moved on, and git's own merge conflicts in {some_of(self._settled)}. "
                f"A local `git merge` with the gitdiff-sections driver settles that.{self._on_set_up(self._settled)}"
            )
        if self._mended:
            yield (
                f"The base has moved on, and merging by lines, as GitHub and GitLab do, "
                f"breaks {some_of(self._mended)}. "
                f"A local `git merge` with the gitdiff-sections driver avoids that.{self._on_set_up(self._mended)}"
            )
        if self._unsettled:
            yield f"The base has moved on, and a person has to settle conflicts in {some_of(self._unsettled)}."
        yield from self._failures

    def _on_set_up(self, paths: Sequence[str]) -> str:
        drivers = Drivers(self._repository, self._span.new).of(paths, attribute="merge")
        lacking = [path for path in paths if drivers[path] not in DRIVERS]
        return f" It is not set up for {some_of(lacking)} yet: see `gitdiff-sections doctor`." if lacking else ""

    def _at_the_tip(self, old: Version) -> Version | None:
        """What the base has made of it, if anything."""
        if own := self._changed.get(old.path):
            return own.new or next((pair.new for pair in self._renames(old) if pair.old == old), None)
        return None

    @cached_property
    def _changed(self) -> dict[str, FileChange]:
        changes, _ = self._repository.changes(self._span.old, self._span.base)
        return {change.path: change for change in changes if all(own.is_file for own in change if own)}

    def _renames(self, old: Version) -> list[FilePair]:
        changes = [own for own in self._changed.values() if not all(own) and suffix(own.path) == suffix(old.path)]
        return pair_files(changes, Likeness(self._library.document))

    def _foreseen(self, versions: Sequence[Version], branch: Comparison) -> list[Finding]:
        """`versions` are those at the fork, at the tip of the base and on the branch."""
        path = versions[-1].path
        base, tip, own = map(self._repository.read, versions)
        is_text = not file_type(path).is_binary
        by_lines = merge_by_lines(base, tip, own) if is_text and not is_filtered(path, self._repository.root) else None
        is_handed_over = is_text or len({version.path for version in versions}) == 1  # git misses a Word file's rename
        by_clause = _by_clause(path, base, own, tip) if is_handed_over and file_type(path).merge_driver else None
        is_clean = by_clause is not None and not by_clause.conflicts
        if by_lines is None:
            clauses = [conflict.clause for conflict in by_clause.conflicts] if by_clause else []
            (self._settled if is_clean else self._unsettled).append(f"{path} ({some_of(clauses)})" if clauses else path)
            return []
        sides = self._library.compare(versions[0], versions[1]), branch
        broken = self._broken(by_lines, versions, sides)
        if by_clause and is_clean and broken and not self._broken(by_clause.content, versions, sides):
            self._mended.append(path)
        for clause, reason in by_clause.conflicts if by_clause else ():
            message = f"{_OPENING}, nothing would mark a conflict: in {clause}, {reason}"
            broken.append(Finding("conflict-left", Severity.WARNING, message))
        return broken

    def _broken(self, content: bytes, versions: Sequence[Version], sides: Sequence[Comparison]) -> list[Finding]:
        """From either side, the merge should bring only the findings that the other side has of itself."""
        merged = load(Source(versions[-1].path, content))
        found: dict[str, Finding] = {}
        for version, other in zip(versions[1:], reversed(sides), strict=True):
            known = Counter(map(_gist, _faults(other)))
            for finding in _faults(compare_documents(self._library.document(version), merged)):
                known[_gist(finding)] -= 1
                if known[_gist(finding)] < 0:
                    message = f"{_OPENING}, {finding.message}"
                    found[message] = Finding(finding.rule, finding.severity, message, quote=finding.quote)
        return list(found.values())


def _by_clause(path: str, base: bytes, ours: bytes, theirs: bytes) -> Merged | None:
    from gitdiff_sections.repository.merging import merge_by_clause  # most reviews merge nothing

    try:
        return merge_by_clause(path, base, ours, theirs, Markers())
    except SectionsError:
        return None


def _faults(comparison: Comparison) -> list[Finding]:
    return [finding for finding in apply_rules(comparison).findings if finding.rule in _RULES]


def _gist(finding: Finding) -> str:
    """Without numbers, which the other side may have shifted."""
    return re.sub(r"\d[\d.]*", "", finding.message)
