"""Which nodes of the base one side kept, and what it added between them.

A change that the side tracks is no guess: what it strikes out is kept, and what it inserts is added.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import Element, attribute
from gitdiff_sections.match.words import common_runs
from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.word.nodes import FlowKind, FlowNode, Nodes
from gitdiff_sections.merge.word.paragraphs import Paragraphs, refined
from gitdiff_sections.wordml.pairs import Pair, common, with_gaps
from gitdiff_sections.wordml.revisions import is_deletion

_WORD = re.compile(r"\d+(?:[.,]\d+)*\w*|[^\W\u2e80-\U0010ffff]+|.", re.S)
_TELLING = 3  # words in a row that two sentences do not share by chance


class Edits(NamedTuple):
    kept: dict[FlowNode, FlowNode]
    added: dict[int, list[FlowNode]]  # by the place in the base before which they stand


def signature(revision: Element) -> tuple[bool, str | None, str]:
    """The same for one tracked change in two files."""
    return is_deletion(revision), attribute(revision, "author"), (attribute(revision, "date") or "")[:16]


def edits_of(base: Nodes, own: Nodes | None, side: SidePairing, has_moved: bool = False) -> Edits:
    """`own` is None if the side removed what holds them. What `has_moved` may be tracked as inserted."""
    if own is None:
        return Edits({}, {})
    if len(base) == len(own) and all(
        a.key == b.key and a.kind is FlowKind.UNTOUCHED for a, b in zip(base, own, strict=True)
    ):
        return Edits(dict(zip(base, own, strict=True)), {})
    known = {signature(revision) for node in base for revision in node.revisions}
    old = [node for node in base if node.kind is not FlowKind.ANCHOR]
    new = [node for node in own if node.kind is not FlowKind.ANCHOR and (has_moved or not _is_new(node, known))]
    stretches = [(old, new)] if has_moved else Paragraphs(old, new, side).pairs()
    pairs = (pair for a, b in stretches if a and b for pair in _paired_nodes(a, b, side))
    kept = {a: b for a, b in pairs if has_moved or _can_stay(a, b)}
    kept = {a: b for a, b in kept.items() if not a.partner or kept.get(a.partner) is b.partner}
    return _with_additions(base, own, kept)


def _is_new(node: FlowNode, known: set[tuple[bool, str | None, str]]) -> bool:
    return bool(node.revisions) and any(not is_deletion(own) and signature(own) not in known for own in node.revisions)


def _can_stay(old: FlowNode, new: FlowNode) -> bool:
    """What was struck out and is no longer has been put back."""
    if not (old.revisions or new.revisions):
        return True
    was_inserted, is_inserted = (not all(map(is_deletion, own.revisions)) for own in (old, new))
    return new.is_struck >= old.is_struck and was_inserted >= is_inserted


def _with_additions(base: Nodes, own: Nodes, kept: dict[FlowNode, FlowNode]) -> Edits:
    """Words follow those that they replace, and whole paragraphs all that was removed."""
    places = {node: at for at, node in enumerate(own)}
    pairs = [(at, places[kept[node]]) for at, node in enumerate(base) if node in kept]
    pairs = refined(pairs, [[node] for node in base], [[node] for node in own], _same_anchors)
    added: dict[int, list[FlowNode]] = defaultdict(list)
    for gone, come, _ in with_gaps(pairs, len(base), len(own)):
        slot = next((at for at in gone if base[at].is_block), gone.stop) if come else 0
        for at in come:
            slot = gone.stop if own[at].is_block else slot
            added[slot].append(own[at])
    return Edits({base[a]: own[b] for a, b in pairs}, dict(added))


def _same_anchors(old: Sequence[Nodes], new: Sequence[Nodes]) -> list[Pair]:
    a, b = ([(at, own.key) for at, (own,) in enumerate(side) if own.kind is FlowKind.ANCHOR] for side in (old, new))
    return [(a[x][0], b[y][0]) for x, y in common([key for _, key in a], [key for _, key in b])]


def _words(nodes: Nodes) -> list[Nodes]:
    words: list[Nodes] = []
    for is_text, group in groupby(nodes, lambda node: node.kind is FlowKind.CHARACTER):
        own = list(group)
        spans = (word.span() for word in _WORD.finditer("".join([node.key for node in own]))) if is_text else ()
        words += [own[start:stop] for start, stop in spans] if is_text else [[node] for node in own]
    return words


def _spelt(word: Nodes) -> str:
    return "".join([node.key for node in word])


def _paired_nodes(old: Nodes, new: Nodes, side: SidePairing) -> Iterator[tuple[FlowNode, FlowNode]]:
    if len(old) == len(new) and all(a.key == b.key for a, b in zip(old, new, strict=True)):
        yield from zip(old, new, strict=True)
        return

    def in_one_unit(a: Sequence[Nodes], b: Sequence[Nodes]) -> list[Pair]:
        origins = (side.origins.get(own[0].unit, own[0].unit) if own[0].unit else None for own in b)
        olds = [f"{id(own[0].unit)} {_spelt(own)}" for own in a]
        return common(olds, [f"{id(unit)} {_spelt(own)}" for own, unit in zip(b, origins, strict=True)])

    def anywhere(a: Sequence[Nodes], b: Sequence[Nodes]) -> list[Pair]:
        return common(list(map(_spelt, a)), list(map(_spelt, b)))

    before, after = _words(old), _words(new)
    pairs = [(0, 0)] if old[0].is_block and old[0].key == new[0].key else []
    for match in [anywhere] if any(node.revisions for node in (*old, *new)) else [in_one_unit, _telling]:
        pairs = refined(pairs, before, after, match)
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
            is_wording = old[x + step][0].kind is FlowKind.CHARACTER
            if words >= _TELLING or not is_wording or (is_at_an_edge and a[x + step].isspace()):
                pairs.append((x + step, y + step))
    return pairs
