"""Which facts an edit changed. Highlights order the review; they never hide an edit."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence, Set
from itertools import zip_longest
from typing import NamedTuple

from gitdiff_sections.analysis.facts import find_facts
from gitdiff_sections.model import Highlight, HighlightKind, spell
from gitdiff_sections.model.draft import Draft, Side
from gitdiff_sections.text.parties import bare, named_parties
from gitdiff_sections.text.sentences import sentence_spans

_NEEDS_A_SENTENCE = (HighlightKind.OBLIGATION, HighlightKind.NEGATION)  # says little in one that is all new or all gone
_POINTED = 10  # words of an edit
_POINTED_FOR_WEAK = 4


class _Touched(NamedTuple):
    text: str
    stands_alone: bool  # worth telling even with nothing in its place
    draft: Draft


def find_highlights(drafts: Sequence[Draft]) -> dict[Draft, list[Highlight]]:
    edited = [
        draft
        for draft in drafts
        if draft.differences and (draft.new.moves or (draft.old.sections and draft.new.sections))
    ]
    if not edited:
        return {}
    parties = named_parties([word for draft in drafts for word in draft.old.words])
    places: dict[tuple[Hashable, HighlightKind], tuple[list[_Touched], list[_Touched]]] = defaultdict(lambda: ([], []))
    for draft in edited:
        for at, side in enumerate((draft.old, draft.new)):
            for place, kind, touched in _touched_facts(draft, side, parties):
                places[place, kind][at].append(touched)
    found: dict[Draft, list[Highlight]] = defaultdict(list)
    for (_, kind), (old, new) in places.items():
        for before, after in _pairs(old, new):
            either = after or before
            if either and ((before and after) or either.stands_alone):
                found[either.draft].append(Highlight(kind, before.text if before else "", after.text if after else ""))
    return found


def _touched_facts(draft: Draft, side: Side, parties: Set[str]) -> Iterator[tuple[Hashable, HighlightKind, _Touched]]:
    """The facts that an edit falls in, each with the place at which it is to be compared with the other side."""
    differences = draft.differences
    spans = [stretch.old if side is draft.old else stretch.new for stretch in differences]
    sizes = [max(len(stretch.old), len(stretch.new)) for stretch in differences]
    passages = _passages(draft)
    owners = {at: order for order, span in enumerate(spans) for at in span}
    seams = {span.start: order for order, span in enumerate(spans) if not span}  # where the other side has more words
    for start, end in sentence_spans(side.words):
        sentence = range(start, end)
        if not any(at in owners or at in seams for at in sentence):
            continue
        survives = any(at in side.moves or at not in owners for at in sentence if side.words[at].counts)
        for fact in find_facts(side.words, sentence, parties):
            moves = [side.moves[at] for at in fact.span if at in side.moves]
            orders = [owners[at] for at in fact.span if at in owners] or [
                seams[at] for at in fact.span[1:] if at in seams
            ]
            if not orders or (not moves and not draft.old.sections):
                continue
            if moves:
                place: Hashable = moves[0].move_id
            else:  # a "not" that wanders within its sentence changes the meaning twice; and each cell is its own
                is_apart = fact.kind is HighlightKind.NEGATION or (draft.tables and side.words[fact.span[0]].block.cell)
                place = draft, bool(is_apart), orders[-1] if is_apart else passages[orders[0]]
            # In a passage that was rewritten at length, a small word that comes or goes says nothing.
            is_pointed = bool(moves) or sizes[orders[0]] <= (_POINTED_FOR_WEAK if fact.is_weak else _POINTED)
            if is_pointed or not fact.is_weak:
                stands_alone = not fact.is_weak and (fact.kind not in _NEEDS_A_SENTENCE or is_pointed)
                if survives or fact.kind not in (*_NEEDS_A_SENTENCE, HighlightKind.PARTY):
                    yield place, fact.kind, _Touched(" ".join(spell(side[fact.span]).split()), stands_alone, draft)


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


def _pairs(old: list[_Touched], new: list[_Touched]) -> Iterator[tuple[_Touched | None, _Touched | None]]:
    """In order. Where the sides differ in number, those that both have are no change."""
    if len(old) != len(new):
        for touched in list(old):
            if twin := next((other for other in new if _same(other, touched)), None):
                old.remove(touched)
                new.remove(twin)
    return ((a, b) for a, b in zip_longest(old, new) if not (a and b and _same(a, b)))


def _same(a: _Touched, b: _Touched) -> bool:
    """Whether only the spelling differs. "90 days" says what "ninety (90) days" says, if the figure is all there is."""
    old, new = (
        re.findall(r"\d[\d.,]*|[^\W\d]+|[^\w\s()'’]", bare(touched.text.replace("’", "'"))) for touched in (a, b)
    )
    short, long = sorted((old, new), key=len)
    return old == new or (
        short[0][0].isdigit() and "(" in a.text + b.text and long[-len(short) :] == short and long[0].isalpha()
    )
