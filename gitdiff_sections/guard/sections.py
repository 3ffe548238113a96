"""The rules on whole sections: removed, gutted or added."""

from collections.abc import Iterator, Mapping, Sequence

from gitdiff_sections.guard.findings import finding_on
from gitdiff_sections.guard.losses import (
    FEWEST_LOST,
    NEXT_TO_NOTHING,
    is_placeholder,
    lost_positions,
    says_nothing,
    weight,
)
from gitdiff_sections.guard.settings import Settings
from gitdiff_sections.guard.survivals import Survivals
from gitdiff_sections.model import (
    Change,
    Comparison,
    Finding,
    Op,
    Section,
    Status,
    count_words,
    spell,
)
from gitdiff_sections.model.hierarchy import is_bare_heading, parents, subtree
from gitdiff_sections.text.sequences import consecutive
from gitdiff_sections.text.wording import counted, name_of


def _size(sections: Sequence[Section]) -> str:
    """Without the titles, unless they are all that there is."""
    words = sum(count_words(section.words) for section in sections)
    return counted(words or sum(count_words(section.title_words) for section in sections), "word")


def _first_text(sections: Sequence[Section]) -> str:
    return next((section.text for section in sections if section.words), "")


def deleted_file(comparison: Comparison) -> Iterator[Finding]:
    if any(change.moved_to for change in comparison.changes):
        yield from removed_sections(comparison, Survivals(comparison))
        return
    gone = [change.old[0] for change in comparison.changes]
    size = f" ({counted(len(gone), 'section')}, {_size(gone)})" if gone else ""
    yield finding_on("removed", f"the whole document was deleted{size}", gone, quote=_first_text(gone))


def _families(sections: Sequence[Section], members: Mapping[int, str | None]) -> list[list[Section]]:
    """Each of `members` with those below it that went the same way, so that a dropped chapter is one finding."""
    above = parents(sections)
    heads: dict[int, int] = {}
    families: dict[int, list[Section]] = {}
    for index in sorted(members):
        parent = above[index]
        if parent is not None and parent in members and members[parent] == members[index]:
            heads[index] = heads[parent]
        else:
            heads[index] = index
        families.setdefault(heads[index], []).append(sections[index])
    return list(families.values())


def _with_subsections(family: list[Section]) -> str:
    return f" with its {counted(len(family) - 1, 'subsection')}" if len(family) > 1 else ""


def removed_sections(comparison: Comparison, survivals: Survivals) -> Iterator[Finding]:
    sections = comparison.old.sections if comparison.old else ()
    removed = {change.old[0].index: change.moved_to for change in comparison.changes if change.status is Status.REMOVED}

    def is_only_a_heading(index: int) -> bool:
        """It had no text of its own, and sections under it are still there."""
        below = subtree(sections, index)
        return is_bare_heading(sections, index) and any(section.index not in removed for section in below)

    destinations = {index: path for index, path in removed.items() if not is_only_a_heading(index)}
    for family in _families(sections, destinations):
        head = family[0]
        if destination := destinations[head.index]:
            yield finding_on("moved-out", f"{name_of(head)} moved to {destination}{_with_subsections(family)}", family)
        elif finding := _removal(family, survivals):
            yield finding


def _removal(family: list[Section], survivals: Survivals) -> Finding | None:
    """Only lost wording blocks."""
    head = family[0]
    removed = f"{name_of(head)} was removed{_with_subsections(family)}"
    if len(family) == 1 and survivals.became_a_heading(head):
        return None
    if all(map(survivals.is_duplicate, family)):
        return finding_on("item-removed", f"{removed}, but was a duplicate", family, quote=_first_text(family))
    if len(family) == 1 and (home := survivals.home_of(head)):
        return finding_on("item-removed", f"{removed}, but {name_of(home)} now says the same", family)
    if len(family) == 1 and survivals.is_contents(head):
        return finding_on("item-removed", f"{removed}, but only listed the headings", family)
    titles = [word for section in family if not is_placeholder(section.title_words) for word in section.title_words]
    if all(map(says_nothing, family)) and weight(titles) < FEWEST_LOST:  # a title may itself be a short clause
        is_gone = titles and not all(map(survivals.became_text, family))
        return finding_on("item-removed", f"{removed}, but had no text", family) if is_gone else None
    return finding_on("removed", f"{removed} ({_size(family)})", family, quote=_first_text(family))


def gutted_sections(change: Change, settings: Settings) -> Iterator[Finding]:
    """Each old section answers for itself, so that merging it into a long one hides nothing."""
    if not change.new or not change.lost:
        return
    for section in change.old:
        lost = lost_positions(change, section)
        passages = consecutive(sorted(lost))
        if not passages or says_nothing(section):
            continue
        longest = max(passages, key=lambda passage: weight(section.tokens_in(passage)))
        gone = [section.token(at) for at in lost]
        problems = []
        if weight(gone) >= max(FEWEST_LOST, settings.max_lost * weight(section.words)):
            count, total = count_words(gone), count_words(section.words)
            problem = f"lost {count / total:.0%} of its text ({count:,} of {total:,} words)"
            problems.append(("heavily-changed", problem, passages))
        elif _was_emptied(section, change, weight(gone)):
            problems.append(("removed", f"was emptied ({_size([section])})", passages))
        if weight(section.tokens_in(longest)) >= settings.max_removed_words:
            problem = f"lost a passage of {counted(count_words(section.tokens_in(longest)), 'word')}"
            problems.append(("passage-removed", problem, [longest]))
        quote = spell(section.tokens_in(longest))
        for rule, problem, spans in problems:
            yield finding_on(rule, f"{name_of(section)} {problem}", [section], change.new, quote=quote, lost=spans)


def _was_emptied(section: Section, change: Change, lost: float) -> bool:
    left = [word for kept in change.new for word in kept.words]
    if is_placeholder(left or change.section.title_words):
        return True
    is_all_gone = round(lost) == round(weight(section.words))
    return is_all_gone and lost > NEXT_TO_NOTHING and weight(left) <= NEXT_TO_NOTHING


def added_sections(comparison: Comparison) -> Iterator[Finding]:
    added = dict.fromkeys(change.section.index for change in comparison.changes if change.status is Status.ADDED)
    for family in _families(comparison.new.sections if comparison.new else (), added):
        message = f"{name_of(family[0])} was added{_with_subsections(family)} ({_size(family)})"
        yield finding_on("added", message, new=family, quote=_first_text(family))
    for change in comparison.changes:
        if change.old and change.new and change.edits:
            before = sum(edit.words for edit in change.edits if edit.op is not Op.INSERT)
            after = sum(edit.words for edit in change.edits if edit.op is not Op.DELETE)
            gained = sum(edit.words for edit in change.edits if edit.op is Op.INSERT and edit.rewords)
            if after > 2 * before and gained >= max(before, FEWEST_LOST):
                message = f"{name_of(change.section)} more than doubled, from {before:,} to {after:,} words"
                yield finding_on("added", message, change.old, change.new)
