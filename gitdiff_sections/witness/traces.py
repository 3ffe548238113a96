"""Find the traces that only one version has, or that stand beside other words."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from gitdiff_sections.match import match
from gitdiff_sections.model import Origin, Token, Trace

_CONTEXT = 6  # tokens before a trace, by which its place is known
_SAME_POSITION = 4  # points


def _reading_order(origin: Origin) -> tuple[str, int, int, int]:
    return origin.part, origin.page or 0, origin.line, origin.offset


class _Block(NamedTuple):
    origin: Origin
    span: range


class Anchors:
    """Places in a file, as places among its tokens."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens

    @cached_property
    def _blocks(self) -> list[_Block]:
        blocks = []
        for _, group in groupby(range(len(self.tokens)), lambda at: id(self.tokens[at].block)):
            positions = list(group)
            if origin := self.tokens[positions[0]].origin:
                blocks.append(_Block(origin, range(positions[0], positions[-1] + 1)))
        return sorted(blocks, key=lambda block: _reading_order(block.origin))

    def before(self, origin: Origin) -> int | None:
        """The last token that is written no later than `origin`. None for a part without any, such as a header."""
        place = _reading_order(origin)
        earlier = bisect_right(self._blocks, place, key=lambda block: _reading_order(block.origin))
        if earlier and self._blocks[earlier - 1].origin.part == origin.part:
            span = self._blocks[earlier - 1].span
            written = bisect_right(span, place, key=lambda at: _reading_order(self.tokens[at].origin or origin))
            return span[max(0, written - 1)]
        if earlier < len(self._blocks) and self._blocks[earlier].origin.part == origin.part:
            return self._blocks[earlier].span.start
        return None

    def block_at(self, at: int, with_its_row: bool) -> range:
        tokens, block = self.tokens, self.tokens[at].block

        def belongs(other: int) -> bool:
            own = tokens[other].block
            return own is block or (with_its_row and bool(block.cell and block.cell.shares_row(own.cell)))

        start = next((other + 1 for other in range(at, -1, -1) if not belongs(other)), 0)
        return range(start, next((other for other in range(at, len(tokens)) if not belongs(other)), len(tokens)))

    def context(self, at: int) -> str:
        return _joined(self.tokens[max(0, at + 1 - _CONTEXT) : at + 1])

    @cached_property
    def text(self) -> str:
        return _joined(self.tokens)


def _joined(tokens: Sequence[Token]) -> str:
    return "".join([f"\0{token.key}" for token in tokens]) + "\0"


class _Placed(NamedTuple):
    trace: Trace
    at: int
    context: str


def _placed(trace: Trace, anchors: Anchors) -> _Placed:
    """What stands in a header is shown at the very start, but has nothing to do with the words there."""
    at = anchors.before(trace.origin)
    return _Placed(trace, 0, "") if at is None else _Placed(trace, at, anchors.context(at))


def unmatched(
    old: Sequence[Trace], new: Sequence[Trace], before: Anchors, after: Anchors
) -> tuple[list[tuple[int, Trace]], list[tuple[int, Trace]]]:
    """The traces that only the old and only the new version has, each with the position of the token before it."""
    gone, come = [_placed(trace, before) for trace in old], [_placed(trace, after) for trace in new]
    gone, come = _without_matched(gone, come, before, after)
    gone, come = _without_pairs(gone, come, lambda placed: placed.context, _is_in_place)
    # One whose words were edited is the same wherever it is. One whose words stayed has left them.
    edited = {id(placed) for placed in gone if placed.context not in after.text}
    edited |= {id(placed) for placed in come if placed.context not in before.text}

    def is_either_edited(first: _Placed, second: _Placed) -> bool:
        return id(first) in edited or id(second) in edited or first.trace.floats

    def is_explained(placed: _Placed) -> bool:
        return placed.trace.goes_with_text and id(placed) in edited

    def is_filled_in(placed: _Placed) -> bool:
        """Other words follow than before."""
        if placed.at + 1 == len(before.tokens):
            return not after.text.endswith(placed.context)
        return before.context(placed.at + 1) not in after.text

    gone, come = _without_pairs(gone, come, lambda _: None, is_either_edited)
    gone = [placed for placed in gone if not (placed.trace.is_blank and is_filled_in(placed))]
    return (
        [(placed.at, placed.trace) for placed in gone if not is_explained(placed) and not placed.trace.may_go],
        [(placed.at, placed.trace) for placed in come if not is_explained(placed)],
    )


def _without_matched(
    old: list[_Placed], new: list[_Placed], before: Anchors, after: Anchors
) -> tuple[list[_Placed], list[_Placed]]:
    """If some of many that are alike came or went, the few words before each cannot tell which. The match can."""
    was, now = (Counter((own.trace.what, own.trace.content) for own in side) for side in (old, new))
    if all(was[name] == now[name] for name in was.keys() & now.keys()):
        return old, new
    links = match(before.tokens, after.tokens)
    places: dict[int, Hashable] = {id(own): links.other.starts[own.at + 1] for own in new if own.context}
    for own in old:
        if own.context and links.link_at(links.own.starts[own.at + 1] - 1):
            places[id(own)] = links.place_after(own.at + 1)
    return _without_pairs(old, new, lambda own: places.get(id(own), (id(own),)), _is_in_place)


def _is_in_place(old: _Placed, new: _Placed) -> bool:
    return all(
        abs(was - now) < _SAME_POSITION for was, now in zip(old.trace.position, new.trace.position, strict=False)
    )


def _without_pairs(
    old: list[_Placed],
    new: list[_Placed],
    place: Callable[[_Placed], Hashable],
    fit: Callable[[_Placed, _Placed], bool],
) -> tuple[list[_Placed], list[_Placed]]:
    waiting: dict[Hashable, list[_Placed]] = defaultdict(list)
    for placed in new:
        waiting[placed.trace.what, placed.trace.content, place(placed)].append(placed)
    left = []
    for placed in old:
        rivals = waiting[placed.trace.what, placed.trace.content, place(placed)]
        twin = next((at for at, other in enumerate(rivals) if fit(placed, other)), None)
        if twin is None:
            left.append(placed)
        else:
            del rivals[twin]
    return left, [placed for rivals in waiting.values() for placed in rivals]
