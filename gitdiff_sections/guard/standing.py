"""The invariant that nothing blocks as a loss unless wording is gone.

It asks only the letters of the two versions, so no heading, pairing or redline can mislead it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import dropwhile

from gitdiff_sections.guard.losses import FEWEST_LOST, lost_by, sentences_in, weight
from gitdiff_sections.model import Comparison, Document, Finding, Kind, OnScan, Severity, Token
from gitdiff_sections.model.tokens import WORDING
from gitdiff_sections.text.words import squash

_RULES = ("removed", "heavily-changed", "passage-removed")
_UNREAD = (Kind.LINK, Kind.ANNOTATION, Kind.OTHER)


def unless_it_stands(findings: Iterable[Finding], comparison: Comparison) -> Iterator[Finding]:
    """A sentence stands if the new version has it as often as the old. So a twin that stays excuses nothing."""
    old, new = comparison.old, comparison.new
    assert old and new
    both = cache(lambda: (_letters_of_sections(old), _letters_of_sections(new)))

    def stands(sentence: Sequence[Token]) -> bool:
        letters = _letters(dropwhile(lambda word: word.label, sentence))
        before, after = (side.count(letters) for side in both())
        return not letters or after >= before

    @cache
    def keeps_every_word(before: tuple[int, ...], after: tuple[int, ...]) -> bool:
        """In whatever order, as when a table is read line by line."""
        return bool(after) and _counted(old, before) <= _counted(new, after)

    def is_gone(finding: Finding, excused: set[int]) -> bool:
        lost = lost_by(finding, comparison)
        enough, gone = min(FEWEST_LOST, weight(old.tokens[at] for at in lost) / 2), 0.0
        if keeps_every_word(finding.old_sections, finding.new_sections):
            return False
        for span in (span for index in finding.old_sections for span in sentences_in(old.sections[index])):
            if (own := lost.intersection(span) - excused) and not stands(old.tokens[span.start : span.stop]):
                gone += weight(old.tokens[at] for at in own)
                if gone >= enough or any(old.tokens[at].kind is Kind.PICTURE for at in own):
                    return True
        return False

    in_doubt = _in_doubt(comparison)
    for finding in findings:
        if finding.rule in _RULES and not is_gone(finding, in_doubt):
            excuse = "the scan is in doubt there" if is_gone(finding, set()) else "its wording is not gone"
            finding = replace(finding, severity=Severity.WARNING, message=f"{finding.message}, but {excuse}")
        yield finding


def _in_doubt(comparison: Comparison) -> set[int]:
    """The positions of old words that a scan may well have, though they could not be read on it."""
    edits = (edit for change in comparison.changes for edit in change.all_edits)
    return {at for edit in edits if edit.on_scan is OnScan.DOUBT for at in edit.old_span}


def _counted(document: Document, sections: Iterable[int]) -> Counter[str]:
    words, picture = [word for index in sections for word in document.sections[index].words], Kind.PICTURE
    return Counter([word.key for word in words if (word.counts and word.kind in WORDING) or word.kind is picture])


def _letters_of_sections(document: Document) -> str:
    return _letters(document.tokens[: document.sections_end])


def _letters(words: Iterable[Token]) -> str:
    """Without links and markup, or text that is hidden, struck out or in a comment."""
    return squash("".join([word.key for word in words if word.kind not in _UNREAD]))
