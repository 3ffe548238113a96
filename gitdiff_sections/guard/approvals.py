"""Make the approval for a finding, and find the approvals that cover one."""

from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.guard.claims import LOSS_RULES, Claims
from gitdiff_sections.guard.fingerprints import hash_of, result_hash
from gitdiff_sections.guard.near_misses import near_miss
from gitdiff_sections.guard.records import Approval
from gitdiff_sections.guard.sketches import sketch_of, sketched_words
from gitdiff_sections.guard.subjects import fingerprint_of
from gitdiff_sections.model import Comparison, Finding, Severity
from gitdiff_sections.text.glossary import Glossary, key_of

_REMOVAL_RULES = {"removed", "moved-out"}


def approval_for(finding: Finding, comparison: Comparison, reason: str) -> Approval:
    old, new = comparison.sections_of(finding)
    whole_file = comparison.new is None and finding.rule == "removed" and len(old) == len(comparison.changes)
    subject = comparison.subject_of(finding)
    heading = subject.heading if subject and not whole_file else ""
    approval = Approval(comparison.path, finding.rule, heading, reason, whole_file=whole_file)
    if finding.term:
        return replace(approval, result=_result_of_term(finding.term, comparison), term=finding.term)
    if _is_on_the_file(finding, comparison):
        return replace(approval, result=comparison.new.digest if comparison.new else "")
    named = tuple(map(fingerprint_of, old))
    if not new:
        return replace(approval, removed=named)
    sketch = sketch_of(sketched_words(new, finding.rule))
    return replace(approval, result=result_hash(new, finding.rule), before=named, sketch=sketch)


def is_cited(approval: Approval, comparison: Comparison) -> bool:
    """Whether a finding of its document was accepted with its reason."""
    reasons = (finding.accepted for finding in comparison.findings if finding.accepted)
    return _is_for(approval, comparison) and any(approval.reason in joined for joined in reasons)


def _is_for(approval: Approval, comparison: Comparison) -> bool:
    return approval.path in (comparison.old_path, comparison.new_path)


def is_spent(approval: Approval, comparison: Comparison) -> bool:
    """Whether the very removal that it approves happened here, so that it can stand for no other."""
    accepted = [old for own in comparison.findings if own.accepted for old in comparison.sections_of(own)[0]]
    approved = {sentence for section in approval.removed for sentence in section.sentences}
    went = {sentence for section in accepted for sentence in fingerprint_of(section).sentences}
    return bool(approval.removed) and is_cited(approval, comparison) and approved <= went


def _is_on_the_file(finding: Finding, comparison: Comparison) -> bool:
    """With no section to name its outcome, as for a footer, the bytes of the file do."""
    return finding.rule == "unreadable" or bool(comparison.new and not comparison.subject_of(finding))


def _result_of_term(term: str, comparison: Comparison) -> str:
    entries = Glossary(comparison.new.sections if comparison.new else ()).entries.get(key_of(term), [])
    wording = [token.key for entry in entries for token in entry.tokens if not token.label]
    return hash_of(" ".join([*key_of(term), *wording]))


def apply_approvals(comparison: Comparison, approvals: Sequence[Approval]) -> Comparison:
    own = [approval for approval in approvals if _is_for(approval, comparison)]
    if not own:
        return comparison
    records = _Records(comparison, own)
    return replace(comparison, findings=tuple(map(records.applied, comparison.findings)))


class _Records:
    """The approvals of one document."""

    def __init__(self, comparison: Comparison, approvals: Sequence[Approval]) -> None:
        self._comparison, self._approvals = comparison, approvals
        self._claims = Claims(comparison, approvals)

    def applied(self, finding: Finding) -> Finding:
        """If one covers the outcome, the reasons of the steps that led to it come first."""
        about = self._about(finding)
        if covering := self._covering(finding):
            reasons = {approval.reason for approval in covering}
            cited = [approval for approval in about if approval.reason not in reasons] + covering
            accepted = "; ".join(dict.fromkeys(approval.reason for approval in cited))
            return replace(finding, accepted=accepted, records=tuple(own.origin for own in cited if own.origin))
        old, new = self._comparison.sections_of(finding)
        misses = (near_miss(approval, old, new) for approval in about if finding.severity is Severity.ERROR)
        return replace(finding, accepted=None, records=(), near_misses=tuple(dict.fromkeys(misses)))

    def _of_its_rule(self, finding: Finding) -> list[Approval]:
        rules = LOSS_RULES if finding.rule in LOSS_RULES else {finding.rule}
        terms = key_of(""), key_of(finding.term or "")  # an approval of a whole section also covers its definitions
        return [approval for approval in self._approvals if approval.rule in rules and key_of(approval.term) in terms]

    def _about(self, finding: Finding) -> list[Approval]:
        """Those that approved some new wording of its sections."""
        edited = (approval for approval in self._of_its_rule(finding) if approval.result and not approval.term)
        return [own for own in edited if not self._claims.subjects.of(own).isdisjoint(finding.old_sections)]

    def _covering(self, finding: Finding) -> list[Approval]:
        comparison, candidates = self._comparison, self._of_its_rule(finding)
        if finding.rule == "left-guard":
            return candidates
        if of_terms := [own for own in candidates if own.term and own.result == _result_of_term(own.term, comparison)]:
            return of_terms
        if comparison.new and _is_on_the_file(finding, comparison):
            return [own for own in candidates if own.result == comparison.new.digest]
        of_whole_file = [own for own in self._approvals if own.whole_file]
        if of_whole_file and comparison.new is None and finding.rule in _REMOVAL_RULES:
            return of_whole_file
        is_protected = finding.rule == "protected"
        removals = (own for own in self._approvals if own.removed and (own.rule == "protected") == is_protected)
        return self._claims.covering(finding, {*candidates, *removals})
