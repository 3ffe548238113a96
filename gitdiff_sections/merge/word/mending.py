"""What the merge itself writes: numbers that follow, and the space between two sentences that now meet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rapidfuzz.distance import Prefix

from gitdiff_sections.merge.word.decisions import Renumbering
from gitdiff_sections.merge.word.joined import Joined
from gitdiff_sections.merge.word.nodes import FlowKind, FlowNode
from gitdiff_sections.model.origin import ParagraphId

_WIDE = "\u2e80"  # scripts from here on set no spaces


def renumber(flow: Sequence[FlowNode], renumberings: Iterable[Renumbering]) -> list[FlowNode]:
    """The nodes of one side, with its typed numbers as they must be. It is as if that side had typed them."""
    by_place = {(own.origin.paragraph, own.origin.offset): own for own in renumberings}
    return _renumbered(flow, by_place) if by_place else list(flow)


def _renumbered(flow: Sequence[FlowNode], by_place: dict[tuple[ParagraphId, int], Renumbering]) -> list[FlowNode]:
    places = [at for at, own in enumerate(flow) if own.kind is FlowKind.CHARACTER and not own.is_struck]
    replaced: dict[int, list[FlowNode]] = {}
    for order, at in enumerate(places):
        if number := by_place.get((flow[at].line, flow[at].offset)):
            span = places[order : order + len(number.written)]
            if "".join(flow[own].key for own in span) == number.written:
                same = min(Prefix.similarity(number.written, number.wanted), len(span) - 1)
                replaced |= {own: [] for own in span[same:]}
                replaced[span[-1]] = [replace(flow[span[-1]], key=own) for own in number.wanted[same:]]
    for node in flow:
        node.inner = _renumbered(node.inner, by_place) if node.inner else ()
    return [own for at, node in enumerate(flow) for own in replaced.get(at, [node])]


def mend_spaces(flow: Sequence[Joined]) -> list[Joined]:
    """One side may have removed the space that the other's sentence counted on, or all that stood before a space."""
    mended: list[Joined] = []
    last: Joined | None = None  # that stays
    latest: dict[int, Joined] = {}  # that each side shows
    for own in flow:
        own.inner = mend_spaces(own.inner) if own.inner else ()
        node = own.node
        showing = [side for side, its in enumerate(own.sides) if its and not its.is_struck]
        have_met = any(latest.get(side) is last for side in showing)
        if node.kind is FlowKind.CHARACTER and last and not have_met and not own.is_gone:
            if last.node.kind is FlowKind.PARAGRAPH and node.key == " ":
                if not own.base:
                    continue
                own.sides = (None, own.sides[1]) if mended[-1].is_removed_by(0) else (own.sides[0], None)
            elif _needs_space(last.node, node):
                side = int(bool(own.sides[1]) and not own.is_added_by(0) and not last.is_added_by(0))
                space = replace(node, key=" ")
                mended.append(Joined(None, (None, space) if side else (space, None)))
        mended.append(own)
        if node.kind is not FlowKind.ANCHOR:
            latest.update(dict.fromkeys(showing, own))
            last = last if own.is_gone else own
    return mended


def _needs_space(before: FlowNode, node: FlowNode) -> bool:
    is_between_words = before.kind is FlowKind.CHARACTER and all(" " < own.key < _WIDE for own in (before, node))
    first = node.unit.first if node.unit and node.unit is not before.unit else None
    return is_between_words and bool(first and first.gap and first.origin and first.origin.offset == node.offset)
