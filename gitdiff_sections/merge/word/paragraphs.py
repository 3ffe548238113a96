"""Pair the paragraphs, tables, rows and cells of the base with those of one side."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from rapidfuzz import fuzz

from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.units import Unit
from gitdiff_sections.merge.word.nodes import FlowKind, Nodes, by_paragraph
from gitdiff_sections.text.sequences import heaviest_increasing
from gitdiff_sections.wordml.pairs import Pair, common, filled

_ALIKE = 60  # rapidfuzz ratio at which two paragraphs are one
_STEADY = 1000  # what stayed in its place outweighs all that moved
_NEAR = 20  # paragraphs among which one like it is looked for

_Match = Callable[[Sequence[Nodes], Sequence[Nodes]], list[Pair]]


def refined(pairs: list[Pair], old: Sequence[Nodes], new: Sequence[Nodes], match: _Match) -> list[Pair]:
    """With the pairs that `match` finds between these."""

    def fill(gone: range, come: range) -> list[Pair]:
        return [(gone[a], come[b]) for a, b in match(old[gone.start : gone.stop], new[come.start : come.stop])]

    return filled(pairs, len(old), len(new), fill)


def _text(nodes: Nodes) -> str:
    return "".join([own.key for node in nodes for own in node.walk() if own.kind is not FlowKind.ANCHOR])


def _holders(blocks: Sequence[Nodes]) -> dict[Unit, list[int]]:
    """The blocks in which each unit stands."""
    holders = defaultdict(list)
    for at, block in enumerate(blocks):
        for unit in {own.unit: None for node in block for own in node.walk() if own.unit and not own.is_struck}:
            holders[unit].append(at)
    return holders


class Paragraphs:
    """They pair as the rules paired their sentences, and else by their text."""

    def __init__(self, old: Nodes, new: Nodes, side: SidePairing) -> None:
        self._old, self._new, self._side = by_paragraph(old), by_paragraph(new), side

    def pairs(self) -> Iterator[tuple[Nodes, Nodes]]:
        """One that was split stands against all of its parts."""
        old, new = self._old, self._new
        is_row = len(old) == len(new) and all(own[0].key == "tc" for own in (*old, *new))
        done = 0, 0
        for a, b in [*([] if is_row else self._linked()), (range(len(old), len(old)), range(len(new), len(new)))]:
            gone, come, pairs = old[done[0] : a.start], new[done[1] : b.start], list[Pair]()
            for match in [self._in_turn] if is_row else [self._equal, self._alike, self._in_turn]:
                pairs = refined(pairs, gone, come, match)
            yield from ((gone[x], come[y]) for x, y in pairs)
            yield [node for at in a for node in old[at]], [node for at in b for node in new[at]]
            done = a.stop, b.stop

    def _linked(self) -> list[tuple[range, range]]:
        side, weights = self._side, Counter[Pair]()
        olds, news = _holders(self._old), _holders(self._new)
        for unit, blocks in olds.items():
            others = news.get(side.successors.get(unit, unit), [])  # a title may run over several paragraphs
            for a, b in zip_longest(blocks, others) if others else ():
                a, b = blocks[-1] if a is None else a, others[-1] if b is None else b
                if self._old[a][0].key == self._new[b][0].key:
                    weights[a, b] += 1 if unit in side.moved else _STEADY * (1 + len(unit.key))
        same = self._same()
        sure = set(same), set(same.values())
        weights = Counter({(a, b): own for (a, b), own in weights.items() if a not in sure[0] and b not in sure[1]})
        for a, b in same.items():
            has_moved = self._old[a][0].unit in side.moved and not self._new[b][0].is_struck
            weights[a, b] = 1 if has_moved else _STEADY * (1 + len(_wording(self._old[a])))
        links, old_taken, new_taken = [], set(), set()
        for (a, b), _ in weights.most_common():
            if self._old[a][0].kind is FlowKind.PARAGRAPH or not (a in old_taken or b in new_taken):
                links.append((a, b))
                old_taken.add(a)
                new_taken.add(b)
        links.sort()
        groups: list[tuple[range, range]] = []
        for at in heaviest_increasing(
            [b * len(links) + at for at, (_, b) in enumerate(links)], [weights[own] for own in links]
        ):
            a, b = links[at]
            starts = (
                [own.start for own in groups.pop()] if groups and (a in groups[-1][0] or b in groups[-1][1]) else [a, b]
            )
            groups.append((range(starts[0], a + 1), range(starts[1], b + 1)))
        return groups

    def _same(self) -> dict[int, int]:
        """Paragraphs with a text that each has once. One whose changes are all tracked still has its old text."""
        old, new = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
        for places, blocks in ((old, self._old), (new, self._new)):
            for at, block in enumerate(blocks):
                if block[0].kind is FlowKind.PARAGRAPH and len(block) > 1:
                    places[_text(block)].append(at)
        return {own[0]: new[text][0] for text, own in old.items() if len(own) == len(new[text]) == 1}

    @staticmethod
    def _equal(old: Sequence[Nodes], new: Sequence[Nodes]) -> list[Pair]:
        return common(list(map(_text, old)), list(map(_text, new)))

    def _may_pair(self, old: Nodes, new: Nodes) -> bool:
        """Not if one of them moved."""
        side = self._side
        is_elsewhere = old[0].unit in side.moved or (
            new[0].unit in side.origins and side.origins[new[0].unit] in side.moved
        )
        return old[0].key == new[0].key and (old[0].key == "tc" or not is_elsewhere)

    def _alike(self, old: Sequence[Nodes], new: Sequence[Nodes]) -> list[Pair]:
        texts, pairs, start = list(map(_wording, new)), [], 0
        for a, block in enumerate(old):
            text, near = _wording(block), range(start, min(start + _NEAR, len(new)))
            scores = [(fuzz.ratio(text, texts[b]), -b) for b in near if self._may_pair(block, new[b])]
            if scores and (best := max(scores))[0] >= _ALIKE:
                pairs.append((a, -best[1]))
                start = 1 - best[1]
        return pairs

    def _in_turn(self, old: Sequence[Nodes], new: Sequence[Nodes]) -> list[Pair]:
        """As many on each side, or all that a cell holds; and an empty paragraph that was filled."""
        is_all = len(old) == len(self._old) and len(new) == len(self._new)
        return [
            (at, at)
            for at, (a, b) in enumerate(zip(old, new, strict=False))
            if self._may_pair(a, b) and (len(old) == len(new) or (not at and is_all) or len(a) == 1 > len(a[0].inner))
        ]


def _wording(nodes: Nodes) -> list[str]:
    return "".join(
        [own.key if own.kind is FlowKind.CHARACTER else " " for node in nodes for own in node.walk()]
    ).split()
