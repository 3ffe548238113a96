"""Find the sums, percentages, periods and dates that changed, came or went."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.analysis.facts import Fact, Value, find_facts, is_bare, names_a_value
from gitdiff_sections.analysis.numbers import value_of
from gitdiff_sections.analysis.rewordings import Passage, Rewording
from gitdiff_sections.model import Highlight, HighlightKind, NodeKind, spell
from gitdiff_sections.model.draft import Draft, DraftSide
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.vocabulary import phrase_pattern, word_list
from gitdiff_sections.text.words import terms_of

_ARTICLES = word_list("definitions.articles")
_VERBS = word_list("verbs")
_DATELINE_WORDS = word_list("highlights.dateline_words")
_VERSION_WORDS = word_list("highlights.version_words")
_DEADLINE_WORDS = word_list("highlights.deadline_words")
_EXPLAINING = re.compile(rf"(?<!\S)(?:{phrase_pattern('force.explaining')})(?!\S)")
_MOST_SENTENCES = 6  # that came or went together; among more, a period says nothing without its sentence
_SHORT_CELL = 4  # words
_LEAD_IN = 12  # words
_RIVALS = 10  # values on each side of an edit, among which a successor is sought
_NEAR = 4  # words


class _Edited(NamedTuple):
    """A value that an edit falls in."""

    passage: Passage
    fact: Fact
    edit: int

    @property
    def text(self) -> str:
        return self.passage.text(self.fact.span)

    @property
    def is_in_a_cell(self) -> bool:
        return self.passage.side.words[self.fact.span.start].block.cell is not None

    @property
    def before(self) -> list[str]:
        """The words of its sentence."""
        start = self.fact.span.start
        return terms_of(self.passage.side.words[self.passage.sentence_at(start).start : start])

    @property
    def after(self) -> list[str]:
        span = self.fact.span
        return terms_of(self.passage.side.words[span.stop : self.passage.sentence_at(span.start).stop])


def changed_values(rewordings: Sequence[Rewording]) -> Iterator[tuple[Draft, Highlight]]:
    went: list[tuple[Rewording, _Edited]] = []
    came: list[tuple[Rewording, _Edited]] = []
    for rewording in rewordings:
        old, new = list(_edited(rewording.old)), list(_edited(rewording.new))
        pairs = list(_take_pairs(old, new, rewording))
        for was, now in pairs:
            if was.fact.meaning != now.fact.meaning and not _dates_the_version(now):
                yield rewording.draft, Highlight(now.fact.kind, was.text, now.text)
        changed = [was.fact.meaning for was, _ in pairs]  # "the 45 days" only refers back to one of these
        old = [value for value in old if _ARTICLES.isdisjoint(value.before[-1:]) or value.fact.meaning not in changed]
        # Where a period also came, one that went may only have been put in other terms.
        is_recast = any(value.fact.kind is HighlightKind.DURATION for value in new)
        went += [(rewording, value) for value in old if not (is_recast and value.fact.kind is HighlightKind.DURATION)]
        came += [(rewording, value) for value in new]
    for rewording, value in _lone(went, came):
        yield rewording.draft, Highlight(value.fact.kind, value.text, "")
    for rewording, value in _lone(came, went):
        yield rewording.draft, Highlight(value.fact.kind, "", value.text)


def _edited(passage: Passage) -> Iterator[_Edited]:
    for fact in find_facts(passage.side.words, passage.span):
        edit = passage.edit_in(fact.span) if isinstance(fact.meaning, Value) else None
        if edit is not None and (not is_bare(fact) or _is_under_a_value_heading(passage.side, fact.span.start)):
            yield _Edited(passage, fact, edit)


def _take_pairs(old: list[_Edited], new: list[_Edited], rewording: Rewording) -> Iterator[tuple[_Edited, _Edited]]:
    """Each value with the one that took its place, the surest first. Those that have none stay in their lists."""

    def is_in_its_place(was: _Edited, now: _Edited) -> bool:
        return was.edit == now.edit and max(len(own.passage.edits[own.edit]) for own in (was, now)) <= 2 * _NEAR

    def is_the_same(was: _Edited, now: _Edited) -> bool:
        return was.fact.meaning == now.fact.meaning and not now.is_in_a_cell

    def has_its_neighbours(was: _Edited, now: _Edited) -> bool:
        reach = _NEAR if rewording.is_rewritten else 2
        return not now.is_in_a_cell and (
            was.before[-reach:] == now.before[-reach:] or was.after[:reach] == now.after[:reach]
        )

    def is_the_only_one(was: _Edited, now: _Edited) -> bool:
        is_one_sentence = all(own.passage.sentence_at(own.fact.span.start) == own.passage.span for own in (was, now))
        return is_one_sentence and not now.is_in_a_cell and kinds[now.fact.kind] == 2

    kinds = Counter(value.fact.kind for value in (*old, *new))
    for fits in (is_in_its_place, is_the_same, has_its_neighbours, is_the_only_one):
        for was in list(old):
            at = bisect_left(new, was.edit, key=lambda own: own.edit)
            near = new[max(0, at - _RIVALS) : at + _RIVALS]
            if now := next((own for own in near if own.fact.kind is was.fact.kind and fits(was, own)), None):
                old.remove(was)
                new.remove(now)
                yield was, now


def _lone(
    own: Sequence[tuple[Rewording, _Edited]], others: Sequence[tuple[Rewording, _Edited]]
) -> Iterator[tuple[Rewording, _Edited]]:
    """A period that leaves one sentence and turns up in another has not changed; nor has a sum, in one section."""

    def key(rewording: Rewording, value: _Edited) -> Hashable:
        return rewording.draft if value.fact.kind is HighlightKind.AMOUNT else None, value.fact.meaning

    elsewhere = Counter(key(*other) for other in others)
    for rewording, value in own:
        elsewhere[key(rewording, value)] -= 1
        if elsewhere[key(rewording, value)] < 0 and _tells_alone(value, rewording):
            yield rewording, value


def _tells_alone(value: _Edited, rewording: Rewording) -> bool:
    """Money does, unless a whole table came or went with it. Any other value must set a limit in a promise.

    One in an example does not.
    """
    side, fact = value.passage.side, value.fact
    replaced = (rewording.new if value.passage is rewording.old else rewording.old).terms(value.edit)
    is_one = value_of([side.words[fact.span.start].key.lower()]) == "1"
    if fact.is_weak or (is_one and len(replaced) == 1 and replaced[0] in _ARTICLES):  # "a week", "one week"
        return False
    if _EXPLAINING.search(" ".join(value.before)):
        return False
    if cell := side.words[fact.span.start].block.cell:
        paired = {old if side is rewording.old.side else new for old, new in rewording.draft.tables}
        return fact.kind is HighlightKind.AMOUNT and cell.table in paired
    if fact.kind is HighlightKind.AMOUNT:
        return True
    is_one_of_many = rewording.is_rewritten and len(sentence_spans(value.passage.words)) > _MOST_SENTENCES
    if fact.kind is HighlightKind.DURATION and is_one_of_many:
        return False
    if fact.kind is HighlightKind.DATE and (rewording.is_rewritten or _dates_the_version(value)):
        return False
    is_a_limit = not _DEADLINE_WORDS.isdisjoint((*value.before[-_NEAR:], *value.after[:_NEAR]))
    binds = value.passage.binds_at(fact.span.start)
    return binds if fact.kind is HighlightKind.PERCENTAGE else is_a_limit and (binds or rewording.is_light)


def _dates_the_version(value: _Edited) -> bool:
    """“Last updated: 1 May 2025”, a line that says no more than “Effective date”, or a date on the cover."""
    if value.fact.kind is not HighlightKind.DATE:
        return False
    words, at = value.passage.side.words, value.fact.span.start
    if value.passage.binds_at(at):
        return False
    section, _ = value.passage.side.locate(at)
    label = terms_of(words[next((start for start in range(at, 0, -1) if words[start].opens_line), 0) : at])
    is_a_dateline = _DATELINE_WORDS.issuperset(label) and not (label and section.number)
    is_on_the_cover = not section.level and words[at - 1].key != ":" and _VERBS.isdisjoint(value.before)
    is_apart = (is_a_dateline or is_on_the_cover) and not value.is_in_a_cell
    return is_apart or not _VERSION_WORDS.isdisjoint(value.before[-_LEAD_IN:])


def _is_under_a_value_heading(side: DraftSide, at: int) -> bool:
    """By its column, its row, or the sentence that leads in to the table. A first column only numbers the rows."""
    section, _ = side.locate(at)
    nodes = side.owners(at)
    for table, row, cell in zip(nodes, nodes[1:], nodes[2:], strict=False):
        if table.kind is NodeKind.TABLE and cell.cell and cell.cell.column and len(cell.span) <= _SHORT_CELL:
            lead_in = spell(section.tokens_in(range(max(section.start, table.span.start - _LEAD_IN), table.span.start)))
            return any(map(names_a_value, (cell.name, row.name, lead_in, section.own_title)))
    return False
