"""What a merge commit did of its own accord."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gitdiff_sections.model import Change, Commit, Comparison, Finding, Op, ReviewedCommit, Section
from gitdiff_sections.text.words import terms_of

Words = Counter[tuple[Op, str]]


class Parent(NamedTuple):
    since_fork: Sequence[Comparison]
    to_merge: Sequence[Comparison]


def own_work(commit: Commit, parents: Sequence[Parent]) -> ReviewedCommit:
    """What the merge changed against one parent, and no other parent had changed."""
    comparisons: list[Comparison] = []
    inherited: set[int] = set()
    reported: dict[str, Words] = {}  # by path, so that a change against both parents is listed once
    for parent in parents:
        theirs = [comparison for other in parents if other is not parent for comparison in other.since_fork]
        for comparison in parent.to_merge:
            path = comparison.path
            known = _words_changed_in(theirs, comparison) + reported.get(path, Words())
            own = [change for change in comparison.changes if _words(change) - known]
            is_unread = bool(comparison.findings) and not comparison.changes
            is_taken_from_them = is_unread and any(other.new == comparison.new for other in theirs)
            if own or (is_unread and not is_taken_from_them and path not in reported):
                reported[path] = sum(map(_words, own), reported.get(path, Words()))
                inherited |= set(map(id, comparison.changes)) - set(map(id, own))
                findings = dict.fromkeys(_findings(comparison, own))
                comparisons.append(replace(comparison, findings=tuple(findings), set_aside_edits=()))
    return ReviewedCommit(commit, tuple(comparisons), frozenset(inherited))


def _words_changed_in(others: Sequence[Comparison], comparison: Comparison) -> Words:
    """What the others did to the same document."""
    paths = {comparison.old_path, comparison.path} - {None}
    same_document = [other for other in others if other.old_path in paths or other.new_path in paths]
    return sum((_words(change) for other in same_document for change in other.changes), Words())


def _findings(comparison: Comparison, own: Sequence[Change]) -> Iterator[Finding]:
    yield from (finding for finding in comparison.findings if not finding.old_sections and not finding.new_sections)
    yield from (finding for change in own for finding in comparison.findings_of(change))


def _words(change: Change) -> Words:
    """The words that it deletes and inserts, however the two sides' redlines happen to group them."""
    old, new = _terms(change.old), _terms(change.new)
    deleted = {(Op.DELETE, term): count for term, count in (old - new).items()}
    inserted = {(Op.INSERT, term): count for term, count in (new - old).items()}
    return Words(deleted | inserted)


def _terms(sections: Sequence[Section]) -> Counter[str]:
    return Counter(term for section in sections for term in terms_of((*section.title_words, *section.words)))
