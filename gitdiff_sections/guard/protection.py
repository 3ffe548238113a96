"""The `protected` rule: sections in which no word may change without a reason."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.guard.findings import finding_on, successors_of
from gitdiff_sections.model import (
    Cause,
    Change,
    Comparison,
    Document,
    Edit,
    Finding,
    Node,
    Op,
    Section,
    Severity,
    TermChange,
)
from gitdiff_sections.model.counterparts import counterpart, touches
from gitdiff_sections.model.hierarchy import subtree
from gitdiff_sections.text.lookup import find_part, is_path
from gitdiff_sections.text.sentences import sentences
from gitdiff_sections.text.wording import marked_edits, name_of, name_of_part, places_of, quoted
from gitdiff_sections.text.words import keys, squash

_RULE = "protected"


def protection_findings(comparison: Comparison, names: Sequence[str]) -> Iterator[Finding]:
    if not names or not comparison.old:
        return
    old_heads, new_heads = _named(comparison.old, names), _named(comparison.new, names)
    for change in comparison.changes:  # protection follows a section that is retitled in this very change
        if change.old and change.new and change.old[0].index in old_heads and change.new[0].index not in new_heads:
            new_heads.add(change.new[0].index)
            message = f"{name_of(change.old[0])} is now {name_of(change.new[0])}, which `protect` does not name"
            yield finding_on(_RULE, message, change.old[:1], change.new[:1], is_lesser_case=True)
    old, new = _with_all_below(comparison.old, old_heads), _with_all_below(comparison.new, new_heads)
    for change in comparison.changes:
        edits = [edit for edit in _rewordings(change) if edit.old_section in old or edit.new_section in new]
        has_left = not change.new and change.old[0].index in old
        if has_left or edits:
            what = _what_happened(change, was_there=bool(change.old))
            message = f"{name_of((change.old or change.new)[0])} is protected and {what}"
            yield finding_on(_RULE, message, change.old, change.new, quote=_summary(edits, change))
        else:
            yield from _lesser_findings(change, old - old_heads, new)
            yield from _protected_parts(change, names)
    if comparison.term_changes:
        yield from _protected_terms(comparison, names, old, new)


def _with_all_below(document: Document | None, heads: set[int]) -> set[int]:
    sections = document.sections if document else ()
    return {section.index for head in heads for section in subtree(sections, head)}


def _what_happened(change: Change, was_there: bool) -> str:
    if not change.new:
        return "left the document"
    return "was changed" if was_there else "was added"


def _protected_terms(comparison: Comparison, names: Sequence[str], old: set[int], new: set[int]) -> Iterator[Finding]:
    """A protected clause means what its terms mean. `old` and `new` are the protected sections."""
    sections = comparison.new.sections if comparison.new else ()
    # A clause stays protected in the change that renumbers or moves it.
    protected = {*new, *successors_of(comparison, old)}
    positions = {at for part in _named_parts(comparison, names) if part for at in part.span}
    for change in comparison.term_changes:
        is_in_protected_section = old.intersection(change.old_sections) or new.intersection(change.new_sections)
        is_in_protected_part = any(definition.span.start in positions for definition in change.new)
        if is_in_protected_section or is_in_protected_part:  # its edit has a finding already
            continue
        if uses := [use for use in change.uses if use.section in protected or use.position in positions]:
            yield Finding(
                _RULE,
                Severity.ERROR,
                f'"{change.term}" {_what_happened_to(change)}, and is used in protected {places_of(uses, sections)}',
                change.old_sections,
                change.new_sections or successors_of(comparison, change.old_sections),
                quote=quoted(marked_edits(change.edits)),
                clause=f'"{change.term}"',
                term=change.term,
            )


def _named_parts(comparison: Comparison, names: Sequence[str]) -> Iterator[Node | None]:
    """In the new version, the items and definitions that have one of these names, or had it."""
    for name in names:
        yield find_part(comparison.new.sections if comparison.new else (), name)
        for change in comparison.changes:
            if change.new and (part := find_part(change.old, name)):
                yield counterpart(change, part, is_old=True)


def _what_happened_to(change: TermChange) -> str:
    if not change.new:
        return "is no longer defined"
    return "was changed" if change.old else "was defined"


def _lesser_findings(change: Change, below: set[int], protected_now: set[int]) -> Iterator[Finding]:
    """Moving and retitling never block, but under a protected heading they should be seen."""
    if change.old and change.new and change.old[0].index in below:
        old, new = change.old[0], change.new[0]
        if new.index not in protected_now or change.retitled:
            what = f"is now {name_of(new)}" if new.index in protected_now else "moved to where it no longer is"
            yield finding_on(_RULE, f"{name_of(old)} is protected and {what}", [old], [new], is_lesser_case=True)


def _named(document: Document | None, names: Sequence[str]) -> set[int]:
    sections = document.sections if document else ()
    return {section.index for section in sections if any(is_named(section, name) for name in names)}


def is_named(section: Section, name: str) -> bool:
    """Whether an entry of `protect` means this section."""
    titles = squash(section.own_title), squash(section.heading)
    is_cited = name.strip(" .") == section.number or is_path(name, section.path)
    return bool(section.heading) and (is_cited or squash(name) in titles)


def _protected_parts(change: Change, names: Sequence[str]) -> Iterator[Finding]:
    """The items and definitions that `protect` names, in a section that it does not."""
    for name in names:
        old, new = find_part(change.old, name), find_part(change.new, name)
        part = old or new
        if not part:
            continue
        successor = old and counterpart(change, old, is_old=True)
        edits = [edit for edit in _rewordings(change) if touches(edit, old, successor) or touches(edit, None, new)]
        if edits:
            what = _what_happened(change, was_there=bool(old))
            message = f"{name_of_part((change.old or change.new)[0], part.path)} is protected and {what}"
            yield finding_on(_RULE, message, change.old, change.new, quote=_summary(edits, change), clause=part.path)
        elif successor and successor.path != part.path:
            message = f"{part.path} is now {successor.path}, which `protect` does not name"
            yield finding_on(_RULE, message, change.old, change.new, clause=part.path, is_lesser_case=True)


def _rewordings(change: Change) -> list[Edit]:
    """With text that moved to or from another section, which is gone from this one, or new in it."""
    departures = {edit.move_id: edit for edit in reversed(change.edits) if edit.move_id and edit.op is Op.DELETE}
    arrivals = {edit.move_id: edit for edit in reversed(change.edits) if edit.move_id and edit.op is Op.INSERT}
    within = departures.keys() & arrivals.keys()
    harmless = {move for move in within if _lead_in(change, departures[move]) == _lead_in(change, arrivals[move])}
    return [
        edit for edit in change.edits if edit.rewords or (edit.cause is Cause.MOVED and edit.move_id not in harmless)
    ]


def _lead_in(change: Change, edit: Edit) -> tuple[str, ...]:
    """The last sentence before it that ends in a colon. An item that goes to another list has another meaning."""
    sections, span = (change.old, edit.old_span) if edit.op is Op.DELETE else (change.new, edit.new_span)
    before = [section.words[: span.start - section.start] for section in sections if span.start in section.span]
    lead_ins = [sentence for words in before for sentence in sentences(words) if sentence[-1].key == ":"]
    return keys(lead_ins[-1]) if lead_ins else ()


def _summary(edits: list[Edit], change: Change) -> str:
    return marked_edits(edits) if change.old and change.new else change.section.text
