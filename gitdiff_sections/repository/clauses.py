"""Know a clause again by its words, since each version and each comparison may cut them into other sections."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.model import Change, Comparison, Document, Op, Origin, Section, Token, count_words
from gitdiff_sections.model.hierarchy import subtree


class FollowedClause(NamedTuple):
    section: Section  # as its version is cut on its own
    part: slice | None = None  # of that section's words, if the rest of them are other clauses

    @property
    def words(self) -> Sequence[Token]:
        return self.section.words[self.part] if self.part else _words_of([self.section])


def _words_of(sections: Iterable[Section]) -> list[Token]:
    return [word for section in sections for word in (*section.title_words, *section.words)]


def _origins(words: Iterable[Token]) -> set[Origin | None]:
    """Comparing may replace a token, but not where it came from."""
    return {word.origin for word in words} - {None}


def _place_of(section: Section) -> Hashable:
    return section.heading, section.page, section.line


def likeness_to(words: Sequence[Token], section: Section) -> Callable[[Sequence[Section]], tuple[int, bool]]:
    """Ranks sections of the same version by these words, and else by the place of their section."""
    own, place = _origins(words), _place_of(section)
    return lambda others: (
        len(own & _origins(_words_of(others))),
        place in map(_place_of, others),
    )


def same_changes(changes: Iterable[Change | None], comparison: Comparison) -> Iterator[Change | None]:
    """In another comparison of the same two files. None where that has nothing of a change's section."""
    holders: dict[tuple[bool, Hashable], int] = {}
    for at, other in enumerate(comparison.changes):
        for is_new, sections in ((False, other.old), (True, other.new)):
            holders |= {(is_new, mark): at for mark in _marks_of(sections)}
    for change in changes:
        keys = [(bool(change.new), mark) for mark in _marks_of([change.section])] if change else []
        best = Counter(holders[key] for key in keys if key in holders).most_common(1)
        yield comparison.changes[best[0][0]] if best else None


def _marks_of(sections: Sequence[Section]) -> list[Hashable]:
    """Their words' origins, and their own places, which serve for those without words."""
    return [*_origins(_words_of(sections)), *map(_place_of, sections)]


def as_read(section: Section, compared: Document, document: Document) -> FollowedClause:
    """A section of a comparison, as its document has it on its own."""
    end = subtree(compared.sections, section.index)[-1].span.stop
    return _clause(document, section, _words_of([section]), compared.tokens[section.heading_span.start : end])


def _clause(document: Document, near: Section, words: Sequence[Token], extent: Sequence[Token]) -> FollowedClause:
    likeness, own = likeness_to(words, near), _origins(extent)
    holder = max(document.sections, key=lambda section: likeness([section]))
    found = [at for at, word in enumerate(holder.words) if word.origin in own]
    part = slice(found[0], found[-1] + 1) if found else slice(None)
    return FollowedClause(holder, part if count_words(holder.words[part]) < count_words(holder.words) else None)


def follow_part(
    clause: FollowedClause, change: Change, comparison: Comparison, old: Document
) -> tuple[bool, FollowedClause | None]:
    """Whether the change of its section edits it, and what it was in the old version unless it is new."""
    assert comparison.old and comparison.new
    own = _origins(clause.words)
    now = {at for section in change.new for at in section.span if section.token(at).origin in own}
    edits = [edit for edit in change.edits if edit.op is not Op.EQUAL]
    inserted = [edit for edit in edits if not now.isdisjoint(edit.new_span)]
    kept = [before for before, after in _equal_words(change) if after in now]
    kept = [at for at in kept if not comparison.old.tokens[at].label] or kept  # one "1." is as good as another
    moves = {edit.move_id for edit in inserted if edit.move_id}
    if not any(comparison.old.tokens[at].counts for at in kept) and moves:
        kept = sorted(at for edit in edits if edit.move_id in moves for at in edit.old_span)
    if not kept:
        return True, None
    deleted = {at for edit in edits for at in edit.old_span}
    start, stop = kept[0], kept[-1] + 1
    while stop in deleted and not comparison.old.tokens[stop].label:  # a label opens the next clause
        stop += 1
    while start - 1 in deleted and not comparison.old.tokens[start].label:
        start -= 1
    words = comparison.old.tokens[start:stop]
    is_edited = bool(inserted) or not deleted.isdisjoint(range(start, stop))
    return is_edited, _clause(old, change.old[0], words, words) if count_words(words) else None


def _equal_words(change: Change) -> Iterator[tuple[int, int]]:
    if not change.edits:
        yield from zip(change.old[0].span, change.new[0].span, strict=False)
    for edit in change.edits:
        yield from zip(edit.old_span, edit.new_span, strict=False)
