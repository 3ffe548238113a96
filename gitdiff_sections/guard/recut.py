"""Approvals name sections, and the first release cut some documents into others.

A record of that release which fits none of today's sections still stands for its text, where that now lies.
"""

import hashlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, starmap
from typing import NamedTuple

from gitdiff_sections.guard.fingerprints import encoded, letters_of, sentence_hash, substance
from gitdiff_sections.guard.losses import is_mostly_in
from gitdiff_sections.model import Change, Comparison, Finding, NodeKind, Op, Section, spell, walk
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.words import squash

_MOST_UNAPPROVED = 9  # words of a finding's loss; the rules would overlook so few
_REACH = 60  # paragraphs before and after a section, over which its forerunner may have reached


class _Result(NamedTuple):
    heading: str
    reason: str


class _Sentence(NamedTuple):
    section: Section
    span: range
    digest: str
    written: str  # its letters, as a heading would have them


class ApprovedText:
    """Either for the rule `protected` or for the rules on losses; a record for one does not serve the other."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._results: dict[str, _Result] = {}  # by their hashes
        self._removed: dict[int, str] = {}  # the reason for each position in the old stream

    def add_result(self, digest: str, heading: str, reason: str) -> None:
        self._results[digest] = _Result(heading, reason)

    def add_removal(self, heading: str, hashes: Sequence[str], reason: str) -> None:
        """What is now a clause's text may then have been read as its heading."""
        waiting, title = Counter(hashes), squash(heading)
        covered = []
        for sentence in self._lost_sentences:
            if sentence.span.start not in self._removed and (waiting[sentence.digest] > 0 or sentence.written in title):
                waiting[sentence.digest] -= 1
                title = title.replace(sentence.written, " ", 1)
                covered.append(sentence)
        named = [section for change in self._changes_of(heading) for section in change.old if section.words]
        if not named or any(sentence.section in named for sentence in covered):
            self._removed.update({at: reason for sentence in covered for at in sentence.span})

    def reason(self, finding: Finding) -> str | None:
        if finding.rule in ("unreadable", "left-guard") or not self._comparison.old:
            return None
        old, new = self._comparison.sections_of(finding)
        spans = finding.lost
        if not spans and not new:
            spans = tuple(section.span for section in old)
        lost = [at for span in spans for at in span if self._comparison.old.tokens[at].counts]
        sites = [self._sites[at] for at in lost[:1] + lost[-1:] if at in self._sites]
        results = list(self._approved_results(finding.rule, sites + [section.start for section in new]))
        if lost:
            return self._reason_for_loss(lost, results, is_whole_section=not new)
        for span, reason in results:
            if new and all(span.start <= section.start and section.span.stop <= span.stop for section in new):
                return reason
        return None

    def _reason_for_loss(self, lost: list[int], results: list[tuple[range, str]], is_whole_section: bool) -> str | None:
        margin = 1 if is_whole_section else 0  # a section that stood next to an approved text was no part of it

        def reason_at(at: int) -> str | None:
            site = self._sites.get(at, -1)
            around = (reason for span, reason in results if span.start + margin <= site <= span.stop - margin)
            return self._removed.get(at) or next(around, None)

        reasons = list(map(reason_at, lost))
        if reasons.count(None) > min(_MOST_UNAPPROVED, len(lost) // 2):
            return None
        return "; ".join(dict.fromkeys(filter(None, reasons)))

    def _changes_of(self, heading: str) -> list[Change]:
        """Where a record's heading is still one, the record speaks of that section and of no other."""
        changes = self._comparison.changes
        return [change for change in changes if heading and any(section.heading == heading for section in change.old)]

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
    def _lost_sentences(self) -> list[_Sentence]:
        found = []
        for section in self._comparison.old.sections if self._comparison.old else ():
            for start, end in sentence_spans(section.words):
                span, words = section.span[start:end], section.words[start:end]
                if is_mostly_in(span, self._sites) and (letters := letters_of(words)):
                    found.append(_Sentence(section, span, sentence_hash(letters), squash(spell(words))))
        return found

    def _approved_results(self, rule: str, sites: list[int]) -> Iterator[tuple[range, str]]:
        """The runs of paragraphs around these positions of the new stream that hash to an approved result."""
        paragraphs = self._paragraphs_around(sites, rule) if sites and self._results else []
        for start, (opening, _) in enumerate(paragraphs):
            digest = hashlib.sha256()
            for span, text in paragraphs[start:]:
                digest.update(text if span is opening else b" " + text)
                result, run = self._results.get(digest.hexdigest()), range(opening.start, span.stop)
                if result and self._is_under(result.heading, run):
                    yield run, result.reason

    def _paragraphs_around(self, sites: list[int], rule: str) -> list[tuple[range, bytes]]:
        """Each with its substance. A title is one too, and those that have none are left out."""
        if not self._comparison.new:
            return []
        tokens, sections = self._comparison.new.tokens, self._comparison.new.sections
        edges = sorted({at for section in sections for at in _paragraph_edges(section)})
        first, last = bisect_left(edges, min(sites)), bisect_right(edges, max(sites))
        numbers = {at for section in sections for at in range(section.heading_span.start, section.title_start)}
        spans = starmap(range, pairwise(edges[max(0, first - _REACH) : last + _REACH]))
        texts = ((span, substance([tokens[at] for at in span if at not in numbers], rule)) for span in spans)
        return [(span, encoded(text)) for span, text in texts if text]

    def _is_under(self, heading: str, run: range) -> bool:
        named = self._changes_of(heading)
        sections = (section for change in named for section in change.new)
        return not named or any(run.start <= own.span.stop and own.heading_span.start < run.stop for own in sections)


def _paragraph_edges(section: Section) -> list[int]:
    leaves = (node for node in walk(section.parts) if node.kind in (NodeKind.PARAGRAPH, NodeKind.NOTE))
    return [section.heading_span.start, section.start, *(node.span.stop for node in leaves)]
