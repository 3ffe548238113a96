"""What a merge commit did of its own accord."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.model import Change, Commit, Comparison, Finding, Op, ReviewedCommit
from gitdiff_sections.text.words import terms_of

Side = tuple[Sequence[Comparison], Sequence[Comparison]]  # from a parent to the merge, and from the fork to that parent
Words = Counter[tuple[Op, str]]


def own_work(commit: Commit, sides: Sequence[Side]) -> ReviewedCommit:
    """What the merge changed against one parent, and no other parent had changed."""
    comparisons: list[Comparison] = []
    inherited: set[int] = set()
    told: dict[str, Words] = {}
    for side in sides:
        theirs = [comparison for other in sides if other is not side for comparison in other[1]]
        for comparison in side[0]:
            same_file = (
                c for c in theirs if {c.old_path, c.new_path} & {comparison.old_path, comparison.path} - {None}
            )
            known = sum((_words(change) for c in same_file for change in c.changes), Counter[tuple[Op, str]]())
            known += told.get(comparison.path, Counter())
            own = [change for change in comparison.changes if _words(change) - known]
            is_unread = not comparison.changes and bool(comparison.findings) and comparison.path not in told
            if own or (is_unread and not any(c.new == comparison.new for c in theirs)):
                told[comparison.path] = sum(map(_words, own), told.get(comparison.path, Counter()))
                inherited |= {id(change) for change in comparison.changes} - set(map(id, own))
                findings = dict.fromkeys(_findings(comparison, own))
                comparisons.append(replace(comparison, findings=tuple(findings), set_aside_edits=()))
    return ReviewedCommit(commit, tuple(comparisons), frozenset(inherited))


def _findings(comparison: Comparison, own: Sequence[Change]) -> Iterator[Finding]:
    yield from (finding for finding in comparison.findings if not finding.old_sections and not finding.new_sections)
    yield from (finding for change in own for finding in comparison.findings_of(change))


def _words(change: Change) -> Words:
    """The words that it deletes and inserts, however the two sides' redlines happen to group them."""
    old, new = (
        Counter(term for s in side for term in terms_of((*s.title_words, *s.words)))
        for side in (change.old, change.new)
    )
    return Counter(
        {
            (op, term): count
            for op, side in ((Op.DELETE, old - new), (Op.INSERT, new - old))
            for term, count in side.items()
        }
    )
