"""Say why an approval of a section no longer covers it, so that approved work does not look unapproved."""

from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.guard.fingerprints import result_hash
from gitdiff_sections.guard.records import Approval
from gitdiff_sections.guard.sketches import CODE, differences, sketch_of, sketched_words
from gitdiff_sections.model import Comparison, Finding, Section, Token, spell
from gitdiff_sections.text.wording import counted, opening

_QUOTE = 60  # characters


def near_miss(approval: Approval, old: Sequence[Section], new: Sequence[Section]) -> str:
    approved = f"Approved in another wording: “{approval.reason}”."
    if not new:
        return f"{approved} Since then, all of it went."
    before, now = (sketched_words(side, approval.rule) for side in (old, new))
    steps = differences(approval.sketch, now) if approval.sketch else []
    news = []
    if gone := [range(step.src_start, step.src_end) for step in steps if step.tag != "insert"]:
        longest = max(gone, key=len)
        at = sketch_of(before).find(approval.sketch[CODE * longest.start : CODE * longest.stop])
        words = before[at // CODE :][: len(longest)] if at >= 0 else []
        news.append(f"{counted(sum(map(len, gone)), 'word')} went{_quoted(words)}")
    if come := [now[step.dest_start : step.dest_end] for step in steps if step.tag != "delete"]:
        news.append(f"{counted(sum(map(len, come)), 'word')} came{_quoted(max(come, key=len))}")
    return f"{approved} Since then, {' and '.join(news)}." if news else approved


def _quoted(words: Sequence[Token]) -> str:
    return f" (“{opening(spell(word._replace(gap=word.gap and ' ') for word in words), _QUOTE)}”)" if words else ""


def with_starting_points(comparison: Comparison, stored: Sequence[Approval]) -> Comparison:
    """Also name the older approvals whose outcome is the wording that this change started from."""

    def explained(finding: Finding) -> Finding:
        old = comparison.sections_of(finding)[0] if finding.near_misses else []
        reasons = dict.fromkeys(a.reason for a in stored if old and a.result == result_hash(old, a.rule))
        earlier = (f"The wording before this change was approved too: “{reason}”." for reason in reasons)
        return replace(finding, near_misses=(*finding.near_misses, *earlier))

    return replace(comparison, findings=tuple(map(explained, comparison.findings)))
