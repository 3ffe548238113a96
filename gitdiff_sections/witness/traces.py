"""Find the traces that only one version has, or that stand beside other words."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from gitdiff_sections.model import Origin, Token, Trace

_CONTEXT = 6  # tokens before a trace, by which its place is known
_SAME_POSITION = 4  # points

Key = tuple[str, int, int, int]


def _key(origin: Origin) -> Key:
    return origin.part, origin.page or 0, origin.line, origin.offset


class Anchors:
    """Places in a file, as places among its tokens."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens

    @cached_property
    def _blocks(self) -> list[tuple[Key, range]]:
        found = []
        for _, group in groupby(range(len(self._tokens)), lambda at: id(self._tokens[at].block)):
            places = list(group)
            if origin := self._tokens[places[0]].origin:
                found.append((_key(origin), range(places[0], places[-1] + 1)))
        return sorted(found, key=lambda entry: entry[0])

    def before(self, origin: Origin) -> int:
        """The last token that is written no later than `origin`. For what stands in a header, the very first."""
        key = _key(origin)
        at = bisect_right(self._blocks, key, key=lambda entry: entry[0])
        if not at or self._blocks[at - 1][0][0] != origin.part:
            following = self._blocks[at : at + 1]
            return following[0][1].start if following and following[0][0][0] == origin.part else 0
        span = self._blocks[at - 1][1]
        return span[max(0, bisect_right(span, key, key=lambda own: _key(self._tokens[own].origin or origin)) - 1)]

    def context(self, at: int) -> str:
        return _joined(self._tokens[max(0, at + 1 - _CONTEXT) : at + 1])

    @cached_property
    def text(self) -> str:
        return _joined(self._tokens)


def _joined(tokens: Sequence[Token]) -> str:
    return "".join([f"\0{token.key}" for token in tokens]) + "\0"


class _Placed(NamedTuple):
    trace: Trace
    at: int
    context: str


def unmatched(
    old: Sequence[Trace], new: Sequence[Trace], before: Anchors, after: Anchors
) -> tuple[list[tuple[int, Trace]], list[tuple[int, Trace]]]:
    gone, come = (
        [_Placed(trace, at := anchors.before(trace.origin), anchors.context(at)) for trace in traces]
        for traces, anchors in ((old, before), (new, after))
    )
    gone, come = _without_pairs(gone, come, lambda placed: placed.context, _is_in_place)
    # One whose words were edited is the same wherever it is. One whose words stayed has left them.
    edited = {
        id(placed)
        for side, other in ((gone, after), (come, before))
        for placed in side
        if placed.context not in other.text
    }
    gone, come = _without_pairs(gone, come, lambda _: None, lambda a, b: id(a) in edited or id(b) in edited)
    old_found, new_found = (
        [(own.at, own.trace) for own in side if not (own.trace.goes_with_text and id(own) in edited)]
        for side in (gone, come)
    )
    return [(at, trace) for at, trace in old_found if not trace.may_go], new_found


def _is_in_place(a: _Placed, b: _Placed) -> bool:
    return all(abs(x - y) < _SAME_POSITION for x, y in zip(a.trace.position, b.trace.position, strict=False))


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
