"""Approvals name sections, and an earlier release may have cut the document into others.

A record that fits none of today's sections still stands for its text, wherever that now lies.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from gitdiff_sections.guard.fingerprints import encoded, letters_of, sentence_hash, substance
from gitdiff_sections.model import Comparison, Finding, NodeKind, Op, Section, spell, walk
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.words import squash

_MOST_UNAPPROVED = 9  # words of a finding's loss; the rules would overlook so few
_REACH = 60  # paragraphs before and after a section, over which its forerunner may have reached


class ApprovedText:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._results: dict[tuple[bool, str], str] = {}  # each by whether it is for `protected`, with its reason
        self._removed: dict[tuple[bool, int], str] = {}  # likewise, each position in the old stream

    def add_result(self, digest: str, rule: str, reason: str) -> None:
        self._results[rule == "protected", digest] = reason

    def add_removal(self, heading: str, hashes: Sequence[str], rule: str, reason: str) -> None:
        """What is now a clause's text may then have been read as its heading."""
        is_protected, waiting, title = rule == "protected", Counter(hashes), squash(heading)
        for span, digest, written in self._lost_sentences:
            if (is_protected, span.start) not in self._removed and (waiting[digest] or written in title):
                waiting[digest], title = max(0, waiting[digest] - 1), title.replace(written, " ", 1)
                self._removed.update(dict.fromkeys(((is_protected, at) for at in span), reason))

    def reason(self, finding: Finding) -> str | None:
        old, new = self._comparison.sections_of(finding)
        is_protected = finding.rule == "protected"
        if finding.rule == "unreadable" or not self._comparison.old:
            return None
        tokens = self._comparison.old.tokens
        lost = [
            at
            for span in finding.lost or ([s.span for s in old] if not new else ())
            for at in span
            if tokens[at].counts
        ]
        results = list(
            self._approved_results(
                finding, [self._sites[at] for at in lost[:1] + lost[-1:] if at in self._sites] + [s.start for s in new]
            )
        )
        if not lost:
            return next(
                (
                    why
                    for span, why in results
                    if new and all(span.start <= s.start and s.span.stop <= span.stop for s in new)
                ),
                None,
            )
        margin = 0 if new else 1  # a section that stood next to an approved text was no part of it
        reasons = [
            self._removed.get((is_protected, at))
            or next(
                (why for span, why in results if span.start + margin <= self._sites.get(at, -1) <= span.stop - margin),
                None,
            )
            for at in lost
        ]
        is_approved = reasons.count(None) <= min(_MOST_UNAPPROVED, len(lost) // 2)
        return "; ".join(dict.fromkeys(filter(None, reasons))) or None if is_approved else None

    @cached_property
    def _sites(self) -> dict[int, int]:
        """For each token that was deleted, the position in the new stream before which it would stand."""
        sites: dict[int, int] = {}
        site = 0
        for change in self._comparison.changes:
            site = change.new[0].start if change.new else site
            for edit in change.edits:
                if edit.op is Op.DELETE:
                    sites.update(dict.fromkeys(edit.old_span, site))
                else:
                    site = edit.new_span.stop
            site = change.new[-1].span.stop if change.new else site
        return sites

    @cached_property
    def _lost_sentences(self) -> list[tuple[range, str, str]]:
        """Each with its hash, and its letters as a heading would have them."""
        found = []
        for section in self._comparison.old.sections if self._comparison.old else ():
            for start, end in sentence_spans(section.words):
                span = section.span[start:end]
                is_lost = 2 * sum(at in self._sites for at in span) > len(span)
                if is_lost and (letters := letters_of(section.words[start:end])):
                    found.append((span, sentence_hash(letters), squash(spell(section.words[start:end]))))
        return found

    def _approved_results(self, finding: Finding, sites: list[int]) -> Iterator[tuple[range, str]]:
        """The runs of paragraphs around these positions of the new stream that hash to an approved result."""
        document, is_protected = self._comparison.new, finding.rule == "protected"
        if not document or not sites or not self._results:
            return
        cuts = sorted({at for section in document.sections for at in _paragraph_edges(section)})
        first, last = sum(at < min(sites) for at in cuts), sum(at <= max(sites) for at in cuts)
        spans = [range(*edges) for edges in pairwise(cuts[max(0, first - _REACH) : last + _REACH])]
        numbers = {at for section in document.sections for at in range(section.heading_span.start, section.title_start)}
        words = [[document.tokens[at] for at in span if at not in numbers] for span in spans]
        texts = [encoded(substance(own, finding.rule)) for own in words]
        for start, opening in enumerate(spans):
            digest, joint = hashlib.sha256(), b""
            for span, text in zip(spans[start:], texts[start:], strict=True):
                if text:
                    digest.update(joint + text)
                    joint = b" "
                if why := self._results.get((is_protected, digest.hexdigest())):
                    yield range(opening.start, span.stop), why


def _paragraph_edges(section: Section) -> list[int]:
    leaves = (node for node in walk(section.parts) if node.kind in (NodeKind.PARAGRAPH, NodeKind.NOTE))
    return [section.heading_span.start, section.start, *(node.span.stop for node in leaves)]
