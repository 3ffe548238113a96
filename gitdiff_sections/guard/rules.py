"""The rules. Losing text blocks; gaining text warns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gitdiff_sections.guard.parts import lost_positions, removed_parts
from gitdiff_sections.guard.protection import protection_findings
from gitdiff_sections.guard.settings import DEFAULTS, SEVERITIES, Settings
from gitdiff_sections.model import Change, Comparison, Edit, Finding, Op, Section, Severity, Status, count_words, spell
from gitdiff_sections.model.hierarchy import is_bare_heading, parents, subtree
from gitdiff_sections.text.sentences import sentence_spans, sentences
from gitdiff_sections.text.vocabulary import BINDING, MODALS, SMALL_WORDS
from gitdiff_sections.text.wording import counted, name_of, quoted
from gitdiff_sections.text.words import terms_of

_FEWEST_LOST = 10  # words; rewording a very short clause is not gutting it
_PLACEHOLDER = 3  # words, as in "Intentionally left blank"
_REWORDED = 0.4  # share of a sentence's words that a new one must have to be its successor


def apply_rules(comparison: Comparison, settings: Settings = DEFAULTS, may_block: bool = True) -> Comparison:
    """Add the rules' findings to those that comparing gave, all graded by the settings, errors first."""
    found = list(comparison.findings)
    if comparison.old and not comparison.new:
        found = list(_deleted_file(comparison))
    elif comparison.old:
        found += _removed_sections(comparison)
        found += [finding for change in comparison.changes for finding in _lost_text(change, settings)]
        found += removed_parts(comparison)
        found += [finding for change in comparison.changes for finding in _removed_obligations(change)]
        found += _added_sections(comparison)
    found += protection_findings(comparison, settings.protect)
    graded = []
    for finding in found:
        level = settings.severity[finding.rule]
        is_lesser_case = finding.severity is Severity.WARNING and SEVERITIES[finding.rule] == "error"
        is_error = level == "error" and may_block and not is_lesser_case
        if level != "off":
            graded.append(replace(finding, severity=Severity.ERROR if is_error else Severity.WARNING))
    return replace(
        comparison, findings=tuple(sorted(graded, key=lambda finding: finding.severity is not Severity.ERROR))
    )


def _finding(
    rule: str, message: str, old: Sequence[Section] = (), new: Sequence[Section] = (), quote: str = ""
) -> Finding:
    indices = tuple(section.index for section in old), tuple(section.index for section in new)
    return Finding(rule, Severity.ERROR, message, *indices, quote=quoted(quote))


def _size(sections: Sequence[Section]) -> str:
    return counted(sum(count_words(section.words) for section in sections), "word")


def _first_text(sections: Sequence[Section]) -> str:
    return next((section.text for section in sections if section.words), "")


def _deleted_file(comparison: Comparison) -> Iterator[Finding]:
    if any(change.moved_to for change in comparison.changes):
        yield from _removed_sections(comparison)
        return
    gone = [change.old[0] for change in comparison.changes]
    size = f" ({counted(len(gone), 'section')}, {_size(gone)})" if gone else ""
    yield _finding("removed", f"the whole document was deleted{size}", gone, quote=_first_text(gone))


def _families(sections: Sequence[Section], members: dict[int, str | None]) -> list[list[Section]]:
    """Each of `members` with those below it that share its fate, so that a dropped chapter is one finding."""
    above = parents(sections)
    heads: dict[int, int] = {}
    families: dict[int, list[Section]] = {}
    for index in sorted(members):
        parent = above[index]
        heads[index] = (
            heads[parent] if parent is not None and parent in members and members[parent] == members[index] else index
        )
        families.setdefault(heads[index], []).append(sections[index])
    return list(families.values())


def _with_subsections(family: list[Section]) -> str:
    return f" with its {counted(len(family) - 1, 'subsection')}" if len(family) > 1 else ""


def _removed_sections(comparison: Comparison) -> Iterator[Finding]:
    sections = comparison.old.sections if comparison.old else ()
    destinations = {c.old[0].index: c.moved_to for c in comparison.changes if c.status is Status.REMOVED}
    # Where sections under it are still there, only a heading went.
    destinations = {
        index: destination
        for index, destination in destinations.items()
        if not is_bare_heading(sections, index) or all(s.index in destinations for s in subtree(sections, index))
    }
    for family in _families(sections, destinations):
        head = family[0]
        if destination := destinations[head.index]:
            yield _finding("moved-out", f"{name_of(head)} moved to {destination}{_with_subsections(family)}", family)
        else:
            message = f"{name_of(head)} was removed{_with_subsections(family)} ({_size(family)})"
            yield _finding("removed", message, family, quote=_first_text(family))


def _lost_text(change: Change, settings: Settings) -> Iterator[Finding]:
    """Each old section answers for itself, so that merging it into a long one hides nothing."""
    for section in change.old if change.new and change.lost else ():
        edits = [edit for edit in change.edits if edit.old_section == section.index]
        passages = [list(run) for gone, run in groupby(edits, lambda edit: edit.loses) if gone]
        if not passages:
            continue
        everything, longest = [edit for passage in passages for edit in passage], max(passages, key=_words_in)
        lost, total, name = _words_in(everything), count_words(section.words), name_of(section)
        problems = []
        if lost >= max(_FEWEST_LOST, settings.max_lost * total):
            problems.append(
                ("heavily-changed", f"lost {lost / total:.0%} of its text ({lost:,} of {total:,} words)", everything)
            )
        elif lost == total > _PLACEHOLDER >= sum(count_words(successor.words) for successor in change.new):
            problems.append(("removed", f"was emptied ({_size([section])})", everything))
        if _words_in(longest) >= settings.max_removed_words:
            problems.append(("passage-removed", f"lost a passage of {counted(_words_in(longest), 'word')}", longest))
        for rule, problem, own in problems:
            finding = _finding(rule, f"{name} {problem}", [section], change.new, spell(change.tokens_of(longest)))
            yield replace(finding, lost=tuple(edit.old_span for edit in own))


def _words_in(edits: Sequence[Edit]) -> int:
    return sum(edit.words for edit in edits)


def _removed_obligations(change: Change) -> Iterator[Finding]:
    """Sentences that bound someone, and that were deleted whole and not just put in other words."""
    if not change.new or not change.lost:
        return
    inserted = [edit for edit in change.edits if edit.op is Op.INSERT and edit.rewords]
    arrived = [set(terms_of(sentence)) for sentence in sentences(change.tokens_of(inserted))]
    for section in change.old:
        lost = lost_positions(change, section)
        gone = []
        for start, end in sentence_spans(section.words):
            sentence = section.words[start:end]
            terms = set(terms_of(sentence)) - SMALL_WORDS
            if terms & BINDING and all(
                at in lost for at, word in enumerate(sentence, section.start + start) if word.counts
            ):
                is_reworded = any(other & MODALS and len(other & terms) >= _REWORDED * len(terms) for other in arrived)
                gone += [spell(sentence)] if not is_reworded else []
        if gone:
            message = f"{name_of(section)} lost {counted(len(gone), 'sentence')} that bound someone"
            yield _finding("obligation-removed", message, [section], change.new, gone[0])


def _added_sections(comparison: Comparison) -> Iterator[Finding]:
    added: dict[int, str | None] = {c.new[0].index: None for c in comparison.changes if c.status is Status.ADDED}
    for family in _families(comparison.new.sections if comparison.new else (), added):
        message = f"{name_of(family[0])} was added{_with_subsections(family)} ({_size(family)})"
        yield _finding("added", message, new=family, quote=_first_text(family))
    for change in comparison.changes:
        if change.old and change.new and change.edits:
            before = sum(edit.words for edit in change.edits if edit.op is not Op.INSERT)
            after = sum(edit.words for edit in change.edits if edit.op is not Op.DELETE)
            gained = sum(edit.words for edit in change.edits if edit.op is Op.INSERT and edit.rewords)
            if after > 2 * before and gained >= max(before, _FEWEST_LOST):
                message = f"{name_of(change.section)} more than doubled, from {before:,} to {after:,} words"
                yield _finding("added", message, change.old, change.new)
