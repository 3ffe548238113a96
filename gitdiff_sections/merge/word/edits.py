"""Which nodes of the base one side kept, and what it added between them.

A change that the side tracks is no guess: what it strikes out is kept, and what it inserts is added.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from rapidfuzz import fuzz

from gitdiff_sections.export.word.gaps import Pair, with_gaps
from gitdiff_sections.export.word.revisions import is_deletion
from gitdiff_sections.extract.docx.markup import Element, attribute
from gitdiff_sections.match.words import common_runs
from gitdiff_sections.merge.pairing import Side
from gitdiff_sections.merge.units import Unit
from gitdiff_sections.merge.word.nodes import Kind, Node
from gitdiff_sections.text.sequences import heaviest_increasing

_WORD = re.compile(r"\d+(?:[.,]\d+)*\w*|[^\W\u2e80-\U0010ffff]+|.", re.S)
_ALIKE = 60  # rapidfuzz ratio at which two paragraphs are one
_TELLING = 3  # words in a row that two sentences do not share by chance
_STEADY = 1000  # what stayed in its place outweighs all that moved
_NEAR = 20  # paragraphs among which one like it is looked for

Nodes = Sequence[Node]
_Match = Callable[[Sequence[Nodes], Sequence[Nodes]], list[Pair]]


class Edits(NamedTuple):
    kept: dict[Node, Node]
    added: dict[int, list[Node]]  # by the place in the base before which they stand


def signature(revision: Element) -> tuple[bool, str | None, str]:
    """The same for one tracked change in two files."""
    return is_deletion(revision), attribute(revision, "author"), (attribute(revision, "date") or "")[:16]


def edits_of(base: Nodes, own: Nodes | None, side: Side, has_moved: bool = False) -> Edits:
    """`own` is None if the side removed what holds them. What `has_moved` may be tracked as inserted."""
    if own is None:
        return Edits({}, {})
    if len(base) == len(own) and all(
        a.key == b.key and a.kind is Kind.UNTOUCHED for a, b in zip(base, own, strict=True)
    ):
        return Edits(dict(zip(base, own, strict=True)), {})
    known = {signature(revision) for node in base for revision in node.revisions}
    old = [node for node in base if node.kind is not Kind.ANCHOR]
    new = [node for node in own if node.kind is not Kind.ANCHOR and (has_moved or not _is_new(node, known))]
    stretches = [(old, new)] if has_moved else _Paragraphs(old, new, side).pairs()
    pairs = (pair for a, b in stretches if a and b for pair in _paired_nodes(a, b, side))
    kept = {a: b for a, b in pairs if has_moved or _can_stay(a, b)}
    kept = {a: b for a, b in kept.items() if not a.partner or kept.get(a.partner) is b.partner}
    return _with_additions(base, own, kept)


def _is_new(node: Node, known: set[tuple[bool, str | None, str]]) -> bool:
    return bool(node.revisions) and any(not is_deletion(own) and signature(own) not in known for own in node.revisions)


def _can_stay(old: Node, new: Node) -> bool:
    """What was struck out and is no longer has been put back."""
    if not (old.revisions or new.revisions):
        return True
    was_inserted, is_inserted = (not all(map(is_deletion, own.revisions)) for own in (old, new))
    return new.is_struck >= old.is_struck and was_inserted >= is_inserted


def _with_additions(base: Nodes, own: Nodes, kept: dict[Node, Node]) -> Edits:
    """Words follow those that they replace, and whole paragraphs all that was removed."""
    places = {node: at for at, node in enumerate(own)}
    pairs = [(at, places[kept[node]]) for at, node in enumerate(base) if node in kept]
    pairs = _filled(pairs, [[node] for node in base], [[node] for node in own], _same_anchors)
    added: dict[int, list[Node]] = defaultdict(list)
    for gone, come, _ in with_gaps(pairs, len(base), len(own)):
        slot = next((at for at in gone if base[at].is_block), gone.stop) if come else 0
        for at in come:
            slot = gone.stop if own[at].is_block else slot
            added[slot].append(own[at])
    return Edits({base[a]: own[b] for a, b in pairs}, dict(added))


def _filled(pairs: list[Pair], old: Sequence[Nodes], new: Sequence[Nodes], match: _Match) -> list[Pair]:
    """With the pairs that `match` finds between these."""
    found: list[Pair] = []
    for gone, come, pair in with_gaps(pairs, len(old), len(new)):
        if gone and come:
            inside = match(old[gone.start : gone.stop], new[come.start : come.stop])
            found += [(gone[a], come[b]) for a, b in inside]
        found += [pair] if pair else []
    return found


def _common(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    runs = common_runs(*([str(hash(key)) for key in side] for side in (old, new)))
    return [(a + step, b + step) for a, b, size in runs for step in range(size)]


def _same_anchors(old: Sequence[Nodes], new: Sequence[Nodes]) -> list[Pair]:
    a, b = ([(at, own.key) for at, (own,) in enumerate(side) if own.kind is Kind.ANCHOR] for side in (old, new))
    return [(a[x][0], b[y][0]) for x, y in _common([key for _, key in a], [key for _, key in b])] if a and b else []


def _text(nodes: Nodes) -> str:
    return "".join([own.key for node in nodes for own in node.walk() if own.kind is not Kind.ANCHOR])


def _holders(blocks: Sequence[Nodes]) -> dict[Unit, list[int]]:
    """The blocks in which each unit stands."""
    holders = defaultdict(list)
    for at, block in enumerate(blocks):
        for unit in {own.unit: None for node in block for own in node.walk() if own.unit and not own.is_struck}:
            holders[unit].append(at)
    return holders


def _blocks(nodes: Nodes) -> list[list[Node]]:
    """Each paragraph with what it holds, and each thing that stands between two."""
    blocks: list[list[Node]] = []
    for node in nodes:
        if node.is_block or not blocks:
            blocks.append([])
        blocks[-1].append(node)
    return blocks


class _Paragraphs:
    """Pairs paragraphs, tables, rows and cells: as the rules paired their sentences, and else by their text."""

    def __init__(self, old: Nodes, new: Nodes, side: Side) -> None:
        self._old, self._new, self._side = _blocks(old), _blocks(new), side

    def pairs(self) -> Iterator[tuple[Nodes, Nodes]]:
        """One that was split stands against all of its parts."""
        old, new = self._old, self._new
        is_row = len(old) == len(new) and all(own[0].key == "tc" for own in (*old, *new))
        done = 0, 0
        for a, b in [*([] if is_row else self._linked()), (range(len(old), len(old)), range(len(new), len(new)))]:
            gone, come, pairs = old[done[0] : a.start], new[done[1] : b.start], list[Pair]()
            for match in [self._in_turn] if is_row else [self._equal, self._alike, self._in_turn]:
                pairs = _filled(pairs, gone, come, match)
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
                    weights[a, b] += 1 if unit in side.moved else _STEADY * (1 + len(unit.words))
        tracked = self._tracked()
        sure = set(tracked), set(tracked.values())
        weights = Counter({(a, b): own for (a, b), own in weights.items() if a not in sure[0] and b not in sure[1]})
        weights.update({(a, b): _STEADY * len(self._old[a]) for a, b in tracked.items()})
        links, old_taken, new_taken = [], set(), set()
        for (a, b), _ in weights.most_common():
            if self._old[a][0].kind is Kind.PARAGRAPH or not (a in old_taken or b in new_taken):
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

    def _tracked(self) -> dict[int, int]:
        """A paragraph in which all changes are tracked still has its old text, whatever it now reads."""
        texts = {at: _text(block) for at, block in enumerate(self._new) if any(own.is_struck for own in block)}
        places = defaultdict(list)
        for at, block in enumerate(self._old) if texts else ():
            places[_text(block)].append(at)
        counts = Counter(texts.values())
        return {places[text][0]: at for at, text in texts.items() if len(places[text]) == counts[text] == 1}

    @staticmethod
    def _equal(old: Sequence[Nodes], new: Sequence[Nodes]) -> list[Pair]:
        return _common(list(map(_text, old)), list(map(_text, new)))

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
    """With what stands for a header or a box, so that only one of the same kind is like it."""
    return "".join([own.key if own.kind is Kind.CHARACTER else " " for node in nodes for own in node.walk()]).split()


def _words(nodes: Nodes) -> list[Nodes]:
    words: list[Nodes] = []
    for is_text, group in groupby(nodes, lambda node: node.kind is Kind.CHARACTER):
        own = list(group)
        spans = (word.span() for word in _WORD.finditer("".join([node.key for node in own]))) if is_text else ()
        words += [own[start:stop] for start, stop in spans] if is_text else [[node] for node in own]
    return words


def _spelt(word: Nodes) -> str:
    return "".join([node.key for node in word])


def _paired_nodes(old: Nodes, new: Nodes, side: Side) -> Iterator[tuple[Node, Node]]:
    if len(old) == len(new) and all(a.key == b.key for a, b in zip(old, new, strict=True)):
        yield from zip(old, new, strict=True)
        return

    def in_one_unit(a: Sequence[Nodes], b: Sequence[Nodes]) -> list[Pair]:
        origins = (side.origins.get(own[0].unit, own[0].unit) if own[0].unit else None for own in b)
        return _common([(_spelt(own), own[0].unit) for own in a], list(zip(map(_spelt, b), origins, strict=True)))

    def anywhere(a: Sequence[Nodes], b: Sequence[Nodes]) -> list[Pair]:
        return _common(list(map(_spelt, a)), list(map(_spelt, b)))

    before, after = _words(old), _words(new)
    pairs = [(0, 0)] if old[0].is_block and old[0].key == new[0].key else []
    for match in [anywhere] if any(node.revisions for node in (*old, *new)) else [in_one_unit, _telling]:
        pairs = _filled(pairs, before, after, match)
    for a, b in pairs:
        yield from zip(before[a], after[b], strict=True)


def _telling(old: Sequence[Nodes], new: Sequence[Nodes]) -> list[Pair]:
    """What two stretches share that are not one sentence: phrases, and what is no wording."""
    a, b = list(map(_spelt, old)), list(map(_spelt, new))
    pairs = []
    for x, y, size in common_runs(a, b):
        words = sum(word[0].isalnum() for word in a[x : x + size])
        is_at_an_edge = (x, y) == (0, 0) or (x + size, y + size) == (len(a), len(b))
        for step in range(size):
            is_wording = old[x + step][0].kind is Kind.CHARACTER
            if words >= _TELLING or not is_wording or (is_at_an_edge and a[x + step].isspace()):
                pairs.append((x + step, y + step))
    return pairs
