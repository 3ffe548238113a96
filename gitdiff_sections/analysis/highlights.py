"""Which facts an edit changed. Highlights order the review; they never hide an edit."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from itertools import zip_longest
from typing import NamedTuple

from gitdiff_sections.analysis.cast import Cast
from gitdiff_sections.analysis.facts import Fact, find_facts, is_bare, names_a_value
from gitdiff_sections.analysis.reversals import reversals
from gitdiff_sections.model import Highlight, HighlightKind, NodeKind, Section, spell
from gitdiff_sections.model.draft import Draft, Side
from gitdiff_sections.text.parties import bare
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.vocabulary import word_list

# These say little in a sentence that is new, gone or rewritten.
_SMALL_WORDS = (HighlightKind.OBLIGATION, HighlightKind.NEGATION, HighlightKind.PARTY)
_PRONOUNS = word_list("definitions.pronouns")
_POINTED = 4  # words of an edit
_LEAD_IN = 12  # words
_KEPT = 0.7  # share of its sentence


class _Touched(NamedTuple):
    text: str
    fact: Fact
    survives: bool  # its sentence is otherwise much as it was
    is_pointed: bool  # and the edit is small
    draft: Draft


_Pair = tuple[_Touched | None, _Touched | None]


def find_highlights(
    drafts: Sequence[Draft], old: Sequence[Section], new: Sequence[Section]
) -> dict[Draft, list[Highlight]]:
    edited = [
        draft
        for draft in drafts
        if draft.differences and (draft.new.moves or (draft.old.sections and draft.new.sections))
    ]
    if not edited:
        return {}
    cast = Cast(old, new)
    found: dict[Draft, list[Highlight]] = defaultdict(list)
    places: dict[tuple[Hashable, HighlightKind], tuple[list[_Touched], list[_Touched]]] = defaultdict(lambda: ([], []))
    for draft in edited:
        reversed_words = list(reversals(draft))
        found[draft] += [highlight for highlight, *_ in reversed_words]
        for at, side in enumerate((draft.old, draft.new)):
            told = {positions[at] for _, *positions in reversed_words}
            for place, touched in _touched_facts(draft, side, cast, told):
                places[place, touched.fact.kind][at].append(touched)
    pairs = [pair for before, after in places.values() for pair in _pairs(before, after) if _is_telling(*pair)]
    if _is_restyled(touched for sides in places.values() for side in sides for touched in side):
        pairs = [pair for pair in pairs if not any(map(_is_pronoun, pair))]
    for was, now in _without_rewording(pairs):
        if either := now or was:
            found[either.draft].append(Highlight(either.fact.kind, was.text if was else "", now.text if now else ""))
    return found


def _without_rewording(pairs: list[_Pair]) -> list[_Pair]:
    """A period that leaves one sentence and turns up in another has not changed; nor has a sum, in one section."""

    def key(touched: _Touched) -> Hashable:
        return touched.fact.kind is HighlightKind.AMOUNT and touched.draft, touched.fact.meaning

    went = Counter(key(old) for old, new in pairs if old and not new and old.fact.kind not in _SMALL_WORDS)
    both = went & Counter(key(new) for old, new in pairs if new and not old)
    spare = both.copy(), both.copy()
    kept = []
    for old, new in pairs:
        if (only := old or new) and not (old and new) and spare[only is new][key(only)]:
            spare[only is new][key(only)] -= 1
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
    if sides[0].fact.kind in _SMALL_WORDS and not all(side.is_pointed for side in sides):
        return False
    if len(sides) == 1 and sides[0].fact.kind is HighlightKind.DATE:  # in new text, most only cite something
        return sides[0].survives
    if not new and sides[0].fact.kind is HighlightKind.OBLIGATION:  # mostly one "may" now serves two verbs
        return False
    return len(sides) == 2 or not sides[0].fact.is_weak


def _touched_facts(draft: Draft, side: Side, cast: Cast, told: Set[int]) -> Iterator[tuple[Hashable, _Touched]]:
    """The facts that an edit falls in, each with the place at which it is to be compared with the other side."""
    differences = draft.differences
    spans = [stretch.old if side is draft.old else stretch.new for stretch in differences]
    sizes = [len(stretch.old) + len(stretch.new) - bool(stretch.old and stretch.new) for stretch in differences]
    passages = _passages(draft)
    owners = {at: order for order, span in enumerate(spans) for at in span}
    seams = {span.start: order for order, span in enumerate(spans) if not span}  # where the other side has more words
    touched = owners.keys() | seams.keys()
    for start, end in sentence_spans(side.words):
        sentence = range(start, end)
        if touched.isdisjoint(sentence):
            continue
        edited = sum(at in owners and (at not in side.moves or side.moves[at].run is None) for at in sentence)
        survives = edited <= max(_POINTED, (1 - _KEPT) * len(sentence)) and edited < len(sentence)
        for fact in find_facts(side.words, sentence, cast):
            moves = [side.moves[at] for at in fact.span if at in side.moves]
            orders = [owners[at] for at in fact.span if at in owners]
            orders = orders or [seams[at] for at in fact.span[1:] if at in seams]
            if not orders or (not moves and not draft.old.sections) or fact.span.start in told:
                continue
            if is_bare(fact) and not _is_under_a_value_heading(side, fact.span.start):
                continue
            if moves:
                place: Hashable = moves[0].move_id
            else:  # each cell is its own, and so is each small word: a "not" that wanders changes the meaning twice
                is_apart = fact.kind in _SMALL_WORDS or (draft.tables and side.words[fact.span[0]].block.cell)
                place = draft, bool(is_apart), orders[-1] if is_apart else passages[orders[0]]
            most = len(fact.span) + 1 if fact.kind is HighlightKind.NEGATION else _POINTED
            is_pointed = survives and (edited if moves else sizes[orders[0]]) <= most
            yield place, _Touched(" ".join(spell(side[fact.span]).split()), fact, survives, is_pointed, draft)


def _is_under_a_value_heading(side: Side, at: int) -> bool:
    """By its column, its row, or the sentence that leads in to the table. A first column only numbers the rows."""
    section = side.locate(at)[0]
    nodes = side.owners(at)
    for table, row, cell in zip(nodes, nodes[1:], nodes[2:], strict=False):
        if table.kind is NodeKind.TABLE and cell.cell and cell.cell.column and len(cell.span) <= _POINTED:
            lead_in = spell(section.tokens_in(range(max(section.start, table.span.start - _LEAD_IN), table.span.start)))
            return any(map(names_a_value, (cell.name, row.name, lead_in, section.own_title)))
    return False


def _passages(draft: Draft) -> list[int]:
    """A number for each difference; those that no sentence end divides share one."""
    boundaries = {start for start, _ in sentence_spans(draft.old.words)}
    numbers: list[int] = []
    end = 0
    for stretch in draft.differences:
        is_divided = not boundaries.isdisjoint(range(end, stretch.old.start + 1))
        numbers.append((numbers[-1] if numbers else 0) + is_divided)
        end = stretch.old.stop
    return numbers


def _pairs(old: list[_Touched], new: list[_Touched]) -> Iterator[_Pair]:
    """In order. Where the sides differ in number, those that both have are no change."""
    if len(old) != len(new):
        for touched in list(old):
            if twin := next((other for other in new if _same(other, touched)), None):
                old.remove(touched)
                new.remove(twin)
    return ((a, b) for a, b in zip_longest(old, new) if not (a and b and _same(a, b)))


def _same(a: _Touched, b: _Touched) -> bool:
    short, long = sorted((bare(a.text), bare(b.text)), key=len)
    return a.fact.meaning == b.fact.meaning or (a.fact.kind is HighlightKind.PARTY and long.endswith(f" {short}"))
