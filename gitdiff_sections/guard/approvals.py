"""Approvals: one small JSON file each, which names an outcome and holds no body text.

An outcome survives squash, rebase and merge, where the ids of old blobs do not.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import PurePosixPath

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.guard.fingerprints import hash_of, letters_of, result_hash, sentence_hash
from gitdiff_sections.guard.recut import ApprovedText
from gitdiff_sections.model import Comparison, Finding, Section
from gitdiff_sections.model.hierarchy import is_bare_heading
from gitdiff_sections.text.sentences import sentences
from gitdiff_sections.text.words import squash

APPROVALS_FOLDER = ".gitdiff-sections/accepted"
FORMAT_VERSION = 1
SEGMENTATION = 2  # how documents are cut into sections; a record without the field is of the first way
_LONGEST_SLUG = 50  # characters; Windows limits the length of a path

# Over several commits, one of these may turn into the other.
_LOSS_RULES = {"removed", "item-removed", "heavily-changed", "passage-removed", "obligation-removed"}
_REMOVAL_RULES = {"removed", "moved-out"}


@dataclass(frozen=True)
class RemovedSection:
    heading: str
    title: str
    sentences: tuple[str, ...]  # hashes


@dataclass(frozen=True)
class Approval:
    path: str
    rule: str
    heading: str
    reason: str
    result: str = ""  # the hash of the resulting text or, for `unreadable`, of the file
    removed: tuple[RemovedSection, ...] = ()
    whole_file: bool = False
    segmentation: int = SEGMENTATION

    def to_json(self) -> str:
        fields = {name: value for name, value in asdict(self).items() if value or name == "heading"}
        text = json.dumps({"format_version": FORMAT_VERSION, **fields}, indent=2, ensure_ascii=False)
        return text.encode("utf-8", "backslashreplace").decode() + "\n"  # a path need not be valid UTF-8

    @property
    def file_name(self) -> str:
        """Unique to its content, so that approvals from two branches never conflict."""
        words = f"{PurePosixPath(self.path).stem} {self.heading}".lower()
        slug = "-".join(re.findall("[a-z0-9]+", words))[:_LONGEST_SLUG].strip("-")
        return f"{slug or self.rule}-{hash_of(self.to_json())[:10]}"


def parse_approval(data: bytes) -> Approval:
    try:
        record = json.loads(data)
        if record.get("format_version", 1) != FORMAT_VERSION:
            raise SectionsError("its format_version needs a newer gitdiff-sections")
        removed = tuple(
            RemovedSection(s["heading"], s["title"], tuple(s["sentences"])) for s in record.get("removed", ())
        )
        path, rule, heading, reason = (record[name] for name in ("path", "rule", "heading", "reason"))
        result, whole_file = record.get("result", ""), record.get("whole_file") is True
        approval = Approval(path, rule, heading, reason, result, removed, whole_file, record.get("segmentation", 1))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise SectionsError("it is not an approval record") from None
    texts = [
        approval.path,
        approval.rule,
        approval.reason,
        *(t for s in removed for t in (s.heading, s.title, *s.sentences)),
    ]
    if not all(isinstance(text, str) for text in texts) or not approval.reason.strip():
        raise SectionsError("it needs a path, a rule and a reason, as text")
    return approval


def approval_for(finding: Finding, comparison: Comparison, reason: str) -> Approval:
    old, new = comparison.sections_of(finding)
    whole_file = comparison.new is None and finding.rule == "removed" and len(old) == len(comparison.changes)
    subject = comparison.subject_of(finding)
    heading = subject.heading if subject and not whole_file else ""
    approval = Approval(comparison.path, finding.rule, heading, reason, whole_file=whole_file)
    if finding.rule == "unreadable":
        return replace(approval, result=comparison.new.digest if comparison.new else "")
    if new:
        return replace(approval, result=result_hash(new, finding.rule))
    return replace(approval, removed=tuple(map(_fingerprint, old)))


def apply_approvals(comparison: Comparison, approvals: Sequence[Approval]) -> Comparison:
    own = [approval for approval in approvals if approval.path in (comparison.old_path, comparison.new_path)]
    if not own:
        return comparison
    removals = _Removals(comparison, own)
    findings = []
    for finding in comparison.findings:
        wanted = approval_for(finding, comparison, "")
        if wanted.result:
            rules = _LOSS_RULES if finding.rule in _LOSS_RULES else {finding.rule}
            reasons = [
                approval.reason for approval in own if approval.rule in rules and approval.result == wanted.result
            ]
        elif comparison.new is None and finding.rule in _REMOVAL_RULES and any(approval.whole_file for approval in own):
            reasons = [approval.reason for approval in own if approval.whole_file]
        else:
            reasons = removals.reasons(finding)
        findings.append(replace(finding, accepted="; ".join(dict.fromkeys(reasons)) or None))
    if any(finding.blocks for finding in findings) and any(approval.segmentation == 1 for approval in own):
        for_losses, for_protected = _approved_texts(comparison, own, removals)
        findings = [
            replace(f, accepted=(for_protected if f.rule == "protected" else for_losses).reason(f)) if f.blocks else f
            for f in findings
        ]
    return replace(comparison, findings=tuple(findings))


def _approved_texts(
    comparison: Comparison, approvals: Sequence[Approval], removals: "_Removals"
) -> tuple[ApprovedText, ApprovedText]:
    """From the first release's records that fit no section as the document is cut today."""
    for_losses, for_protected = ApprovedText(comparison), ApprovedText(comparison)
    texts = dict.fromkeys(_LOSS_RULES | _REMOVAL_RULES, for_losses) | {"protected": for_protected}
    fitting = {approval_for(finding, comparison, "").result for finding in comparison.findings}
    for approval in approvals:
        if approval.segmentation == 1 and approval.rule in texts:
            text = texts[approval.rule]
            if approval.result and approval.result not in fitting:
                text.add_result(approval.result, approval.heading, approval.reason)
            for section in (section for owner, section in removals.unclaimed if owner is approval):
                text.add_removal(section.heading, section.sentences, approval.reason)
    return for_losses, for_protected


class _Removals:
    """Which removed section each approved removal stands for. It stands for one at most, since headings repeat."""

    def __init__(self, comparison: Comparison, approvals: Sequence[Approval]) -> None:
        gone = {change.old[0].index: _fingerprint(change.old[0]) for change in comparison.changes if not change.new}
        sections = comparison.old.sections if comparison.old else ()
        titles = [squash(section.own_title) for section in sections]
        self._bare_headings = {index for index in gone if is_bare_heading(sections, index)}
        self._reasons: dict[tuple[bool, int], str] = {}
        self.unclaimed: list[tuple[Approval, RemovedSection]] = []
        for approval in approvals:
            for approved in approval.removed:
                is_protected = approval.rule == "protected"
                fits = {index: _fit(approved, section, titles) for index, section in gone.items()}
                best = max(fits.values(), default=())
                free = [
                    index
                    for index, fit in fits.items()
                    if any(fit) and fit == best and (is_protected, index) not in self._reasons
                ]
                if free:
                    self._reasons[is_protected, free[0]] = approval.reason
                else:
                    self.unclaimed.append((approval, approved))

    def reasons(self, finding: Finding) -> list[str]:
        # A chapter's bare heading may have gone in an earlier commit, where it needed no approval.
        indices = [index for index in finding.old_sections if index not in self._bare_headings] or finding.old_sections
        keys = [(finding.rule == "protected", index) for index in indices]
        return [self._reasons[key] for key in keys] if all(key in self._reasons for key in keys) else []


def _fit(approved: RemovedSection, section: RemovedSection, titles: list[str]) -> tuple[bool, ...]:
    """What the two have in common, the weightiest first. It may have been edited or renumbered before it went."""
    shared = len(set(approved.sentences) & set(section.sentences))
    same_text = shared > 0 and 2 * shared >= len(set(section.sentences))
    same_heading = squash(approved.heading) == squash(section.heading) and bool(
        section.title or not section.sentences or titles.count("") == 1
    )
    same_title = (
        bool(section.title)
        and squash(approved.title) == squash(section.title)
        and titles.count(squash(section.title)) == 1
    )
    return same_text, same_title, same_heading


def _fingerprint(section: Section) -> RemovedSection:
    texts = filter(None, map(letters_of, sentences(section.words)))
    return RemovedSection(section.heading, section.own_title, tuple(map(sentence_hash, texts)))
