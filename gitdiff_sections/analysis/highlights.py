"""Which facts an edit changed. Highlights order the review; they never hide an edit."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from itertools import zip_longest
from typing import NamedTuple

from gitdiff_sections.analysis.facts import Fact, find_facts, is_bare, names_a_value
from gitdiff_sections.analysis.parties import Parties
from gitdiff_sections.analysis.reversals import reversals
from gitdiff_sections.model import Highlight, HighlightKind, NodeKind, Section, spell
from gitdiff_sections.model.draft import Draft, Side, Stretch
from gitdiff_sections.text.parties import bare
from gitdiff_sections.text.sentences import sentences_of
from gitdiff_sections.text.vocabulary import word_list

# These say little in a sentence that is new, gone or rewritten.
_MINOR_KINDS = (HighlightKind.OBLIGATION, HighlightKind.NEGATION, HighlightKind.PARTY)
_PRONOUNS = word_list("definitions.pronouns")
_SMALL_EDIT = 4  # words of an edit
_LEAD_IN = 12  # words
_KEPT = 0.7  # share of its sentence


class _Touched(NamedTuple):
    text: str
    fact: Fact
    survives: bool  # its sentence is otherwise much as it was
    is_small_edit: bool  # and the edit is small
    draft: Draft


_Pair = tuple[_Touched | None, _Touched | None]


def find_highlights(
    drafts: Sequence[Draft], old: Sequence[Section], new: Sequence[Section]
) -> dict[Draft, list[Highlight]]:
    edited = list(filter(_is_edited, drafts))
    if not edited:
        return {}
    parties = Parties(old, new)
    found: dict[Draft, list[Highlight]] = defaultdict(list)
    # For each place and kind, the facts of the old version and those of the new.
    places: dict[Hashable, tuple[list[_Touched], list[_Touched]]] = defaultdict(lambda: ([], []))
    for draft in edited:
        opposites = list(reversals(draft))
        found[draft] += [reversal.highlight for reversal in opposites]
        for place, touched in _touched_facts(draft, draft.old, parties, {reversal.old for reversal in opposites}):
            before, _ = places[place, touched.fact.kind]
            before.append(touched)
        for place, touched in _touched_facts(draft, draft.new, parties, {reversal.new for reversal in opposites}):
            _, after = places[place, touched.fact.kind]
            after.append(touched)
    pairs = [pair for before, after in places.values() for pair in _pairs(before, after) if _is_telling(*pair)]
    if _is_restyled(touched for before, after in places.values() for touched in (*before, *after)):
        pairs = [pair for pair in pairs if not any(map(_is_pronoun, pair))]
    for was, now in _without_rewording(pairs):
        if either := now or was:
            found[either.draft].append(Highlight(either.fact.kind, was.text if was else "", now.text if now else ""))
    return found


def _is_edited(draft: Draft) -> bool:
    """A section that is new or gone as a whole has no highlights, unless text moved into it."""
    has_both_sides = draft.old.sections and draft.new.sections
    return bool(draft.differences and (has_both_sides or draft.new.moves))


def _without_rewording(pairs: list[_Pair]) -> list[_Pair]:
    """A period that leaves one sentence and turns up in another has not changed; nor has a sum, in one section."""

    def key(touched: _Touched) -> Hashable:
        scope = touched.draft if touched.fact.kind is HighlightKind.AMOUNT else None
        return scope, touched.fact.meaning

    went = Counter(key(old) for old, new in pairs if old and not new and old.fact.kind not in _MINOR_KINDS)
    both = went & Counter(key(new) for old, new in pairs if new and not old)
    departures, arrivals = both.copy(), both.copy()
    kept = []
    for old, new in pairs:
        if old and not new and departures[key(old)]:
            departures[key(old)] -= 1
        elif new and not old and arrivals[key(new)]:
            arrivals[key(new)] -= 1
        else:
            kept.append((old, new))
    return kept


def _is_restyled(touched: Iterable[_Touched]) -> bool:
    """A document that goes over from "Acme" to "we" does so again and again, and has the same parties."""
    return sum(map(_is_pronoun, touched)) > 1


def _is_pronoun(touched: _Touched | None) -> bool:
    return touched is not None and touched.text.lower() in _PRONOUNS


def _is_telling(old: _Touched | None, new: _Touched | None) -> bool:
    sides = [side for side in (old, new) if side]
    if sides[0].fact.kind in _MINOR_KINDS and not all(side.is_small_edit for side in sides):
        return False
    if len(sides) == 1 and sides[0].fact.kind is HighlightKind.DATE:  # in new text, most only cite something
        return sides[0].survives
    if not new and sides[0].fact.kind is HighlightKind.OBLIGATION:  # mostly one "may" now serves two verbs
        return False
    return len(sides) == 2 or not sides[0].fact.is_weak


def _touched_facts(
    draft: Draft, side: Side, parties: Parties, reversed_at: Set[int]
) -> Iterator[tuple[Hashable, _Touched]]:
    """The facts that an edit falls in, each with the place at which it is to be compared with the other side."""
    differences = draft.differences
    spans = [stretch.old if side is draft.old else stretch.new for stretch in differences]
    sizes = list(map(_size, differences))
    passages = _passages(draft)
    owners = {at: edit for edit, span in enumerate(spans) for at in span}
    seams = {span.start: edit for edit, span in enumerate(spans) if not span}  # where the other side has more words
    touched = owners.keys() | seams.keys()
    for start, end in sentences_of(side):
        sentence = range(start, end)
        if touched.isdisjoint(sentence):
            continue
        edited = sum(at in owners and (at not in side.moves or side.moves[at].run is None) for at in sentence)
        survives = edited <= max(_SMALL_EDIT, (1 - _KEPT) * len(sentence)) and edited < len(sentence)
        for fact in find_facts(side.words, sentence, parties):
            moves = [side.moves[at] for at in fact.span if at in side.moves]
            edits = [owners[at] for at in fact.span if at in owners]
            edits = edits or [seams[at] for at in fact.span[1:] if at in seams]
            if not edits or (not moves and not draft.old.sections) or fact.span.start in reversed_at:
                continue
            if is_bare(fact) and not _is_under_a_value_heading(side, fact.span.start):
                continue
            if moves:
                place: Hashable = moves[0].move_id
            else:  # each cell is its own, and so is each small word: a "not" that wanders changes the meaning twice
                is_apart = fact.kind in _MINOR_KINDS or (draft.tables and side.words[fact.span[0]].block.cell)
                place = draft, bool(is_apart), edits[-1] if is_apart else passages[edits[0]]
            most = len(fact.span) + 1 if fact.kind is HighlightKind.NEGATION else _SMALL_EDIT
            size = edited if moves else sizes[edits[0]]
            is_small_edit = survives and size <= most
            yield place, _Touched(" ".join(spell(side[fact.span]).split()), fact, survives, is_small_edit, draft)


def _size(stretch: Stretch) -> int:
    """In words. One word in the place of another counts as one."""
    size = len(stretch.old) + len(stretch.new)
    return size - 1 if stretch.old and stretch.new else size


def _is_under_a_value_heading(side: Side, at: int) -> bool:
    """By its column, its row, or the sentence that leads in to the table. A first column only numbers the rows."""
    section, _ = side.locate(at)
    nodes = side.owners(at)
    for table, row, cell in zip(nodes, nodes[1:], nodes[2:], strict=False):
        if table.kind is NodeKind.TABLE and cell.cell and cell.cell.column and len(cell.span) <= _SMALL_EDIT:
            lead_in = spell(section.tokens_in(range(max(section.start, table.span.start - _LEAD_IN), table.span.start)))
            return any(map(names_a_value, (cell.name, row.name, lead_in, section.own_title)))
    return False


def _passages(draft: Draft) -> list[int]:
    """A number for each difference; those that no sentence end divides share one."""
    boundaries = {start for start, _ in sentences_of(draft.old)}
    numbers = []
    number = end = 0
    for stretch in draft.differences:
        if not boundaries.isdisjoint(range(end, stretch.old.start + 1)):
            number += 1
        numbers.append(number)
        end = stretch.old.stop
    return numbers


def _pairs(old: list[_Touched], new: list[_Touched]) -> Iterator[_Pair]:
    """In order. Where the sides differ in number, those that both have are no change."""
    if len(old) != len(new):
        for touched in list(old):
            if twin := next((other for other in new if _same(other, touched)), None):
                old.remove(touched)
                new.remove(twin)
    return ((was, now) for was, now in zip_longest(old, new) if not (was and now and _same(was, now)))


def _same(one: _Touched, other: _Touched) -> bool:
    if one.fact.meaning == other.fact.meaning:
        return True
    short, long = sorted((bare(one.text), bare(other.text)), key=len)
    return one.fact.kind is HighlightKind.PARTY and long.endswith(f" {short}")
