"""Say why an approval of a section no longer covers it, so that approved work does not look unapproved."""

from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.guard.fingerprints import result_hash
from gitdiff_sections.guard.records import Approval
from gitdiff_sections.guard.sketches import differences, sketched_words, words_for
from gitdiff_sections.model import Comparison, Finding, Section, Token, spell
from gitdiff_sections.text.wording import counted, opening

_QUOTE = 60  # characters


def near_miss(approval: Approval, old: Sequence[Section], new: Sequence[Section]) -> str:
    approved = f"Approved in another wording: “{approval.reason}”."
    if not new:
        return f"{approved} Since then, all of it went."
    before, now = (sketched_words(side, approval.rule) for side in (old, new))
    steps = differences(approval.sketch, now) if approval.sketch else []
    gone = [range(step.src_start, step.src_end) for step in steps if step.tag != "insert"]
    come = [now[step.dest_start : step.dest_end] for step in steps if step.tag != "delete"]
    events = []
    if gone:
        longest = words_for(approval.sketch, max(gone, key=len), before)
        events.append(f"{counted(sum(map(len, gone)), 'word')} went{_quoted(longest)}")
    if come:
        events.append(f"{counted(sum(map(len, come)), 'word')} came{_quoted(max(come, key=len))}")
    return f"{approved} Since then, {' and '.join(events)}." if events else approved


def _quoted(words: Sequence[Token]) -> str:
    on_one_line = (word._replace(gap=" ") if word.gap else word for word in words)
    return f" (“{opening(spell(on_one_line), _QUOTE)}”)" if words else ""


def with_starting_points(comparison: Comparison, stored: Sequence[Approval]) -> Comparison:
    """Also name the older approvals whose outcome is the wording that this change started from."""

    def explained(finding: Finding) -> Finding:
        old, _ = comparison.sections_of(finding)
        if not finding.near_misses or not old:
            return finding
        reasons = dict.fromkeys(record.reason for record in stored if record.result == result_hash(old, record.rule))
        earlier = (f"The wording before this change was approved too: “{reason}”." for reason in reasons)
        return replace(finding, near_misses=(*finding.near_misses, *earlier))

    return replace(comparison, findings=tuple(map(explained, comparison.findings)))
