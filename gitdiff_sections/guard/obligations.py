"""The rule `obligation-removed`: sentences with legal force that went, and were not just put in other words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set

from gitdiff_sections.guard.findings import finding_on
from gitdiff_sections.guard.losses import FEWEST_LOST, lost_positions, word_positions
from gitdiff_sections.guard.restatements import Restatements
from gitdiff_sections.model import Change, Comparison, Finding, Section, Token, spell
from gitdiff_sections.text.force import Force, force_of
from gitdiff_sections.text.parties import named_parties
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.sequences import consecutive
from gitdiff_sections.text.vocabulary import phrase_pattern
from gitdiff_sections.text.wording import counted, name_of
from gitdiff_sections.text.words import terms_of

_EXPLAINING = re.compile(rf"(?:{phrase_pattern('force.explaining')}) ")
_GONE = 0.75  # share of a sentence's words; a diff pairs the rest with those of any sentence that takes its place


def removed_obligations(comparison: Comparison, restatements: Restatements) -> Iterator[Finding]:
    changes = [change for change in comparison.changes if change.new and change.lost]
    parties = named_parties(comparison.old.tokens) if changes and comparison.old else set()
    for change in changes:
        for section in change.old:
            lost = lost_positions(change, section, in_moves=False)
            if gone := dict(_gone(section, lost, restatements, parties)):
                yield _finding(section, change, gone)


def _finding(section: Section, change: Change, gone: dict[range, Force]) -> Finding:
    counts = Counter(gone.values())
    losses = ", ".join(_counted(counts[force], force) for force in Force if counts[force])
    message, quote = f"{name_of(section)} lost {losses}", spell(section.tokens_in(next(iter(gone))))
    return finding_on("obligation-removed", message, [section], change.new, quote=quote, lost=gone)


def _counted(count: int, force: Force) -> str:
    return counted(count, force.value, "exclusions of liability" if force is Force.EXCLUSION else "")


def _only_explains(sentence: Sequence[Token]) -> bool:
    """An example, a tip or a paraphrase adds nothing to the rule that it explains."""
    return bool(_EXPLAINING.match(" ".join(terms_of(sentence))))


def _gone(
    section: Section, lost: set[int], restatements: Restatements, parties: Set[str]
) -> Iterator[tuple[range, Force]]:
    for start, end in sentence_spans(section.words):
        span, sentence = section.span[start:end], section.words[start:end]
        words = word_positions(section, span)
        if len(lost.intersection(words)) < _GONE * len(words) or _only_explains(sentence):
            continue
        if len(set(words) - lost) >= FEWEST_LOST:  # it lives on, so only the longest part that it lost counts
            span = max(consecutive([at for at in span if at in lost]), key=len)
            sentence = section.tokens_in(span)
        if (force := force_of(sentence, parties)) and not restatements.restate(sentence, section):
            yield span, force
