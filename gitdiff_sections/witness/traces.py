"""Find the traces that only one version has, or that stand beside other words."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from gitdiff_sections.match import Match, match
from gitdiff_sections.model import Origin, Token, Trace

_CONTEXT = 6  # tokens before a trace, by which its place is known
_SAME_POSITION = 4  # points

Insertion = tuple[int, Trace]  # with the position of the token that it is shown after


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
        blocks, start = [], 0
        for _, group in groupby([id(token.block) for token in self.tokens]):
            stop = start + len(list(group))
            if origin := self.tokens[start].origin:
                blocks.append(_Block(origin, range(start, stop)))
            start = stop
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


class Streams:
    """The tokens of both versions. They are matched only if that is asked for, and then once."""

    def __init__(self, old: Sequence[Token], new: Sequence[Token]) -> None:
        self.old, self.new = Anchors(old), Anchors(new)

    @cached_property
    def match(self) -> Match:
        return match(self.old.tokens, self.new.tokens)


class _Anchored(NamedTuple):
    trace: Trace
    at: int
    context: str


def _anchored(trace: Trace, anchors: Anchors) -> _Anchored:
    """What stands in a header is shown at the very start, but has nothing to do with the words there."""
    at = anchors.before(trace.origin)
    return _Anchored(trace, 0, "") if at is None else _Anchored(trace, at, anchors.context(at))


def unmatched(old: Sequence[Trace], new: Sequence[Trace], streams: Streams) -> tuple[list[Insertion], list[Insertion]]:
    """The traces that only the old and only the new version has."""
    before, after = streams.old, streams.new
    gone, come = [_anchored(trace, before) for trace in old], [_anchored(trace, after) for trace in new]
    gone, come = _without_matched(gone, come, streams)
    gone, come = _without_pairs(gone, come, lambda own: own.context, _is_in_place)
    # One whose words were edited is the same wherever it is. One whose words stayed has left them.
    edited = {id(own) for own in gone if own.context not in after.text}
    edited |= {id(own) for own in come if own.context not in before.text}

    def is_either_edited(first: _Anchored, second: _Anchored) -> bool:
        return id(first) in edited or id(second) in edited or first.trace.floats

    def is_explained(own: _Anchored) -> bool:
        return own.trace.goes_with_text and id(own) in edited

    def is_filled_in(own: _Anchored) -> bool:
        """Other words follow than before."""
        if own.at + 1 == len(before.tokens):
            return not after.text.endswith(own.context)
        return before.context(own.at + 1) not in after.text

    gone, come = _without_pairs(gone, come, lambda _: None, is_either_edited)
    gone = [own for own in gone if not (own.trace.is_blank and is_filled_in(own))]
    return (
        [(own.at, own.trace) for own in gone if not is_explained(own) and not own.trace.may_go],
        [(own.at, own.trace) for own in come if not is_explained(own)],
    )


def _without_matched(
    old: list[_Anchored], new: list[_Anchored], streams: Streams
) -> tuple[list[_Anchored], list[_Anchored]]:
    """If some of many that are alike came or went, the few words before each cannot tell which. The match can."""
    was, now = (Counter((own.trace.what, own.trace.content) for own in side) for side in (old, new))
    if all(was[name] == now[name] for name in was.keys() & now.keys()):
        return old, new
    links = streams.match
    places: dict[int, Hashable] = {id(own): links.other.starts[own.at + 1] for own in new if own.context}
    for own in old:
        if own.context and links.link_at(links.own.starts[own.at + 1] - 1):
            places[id(own)] = links.place_after(own.at + 1)
    return _without_pairs(old, new, lambda own: places.get(id(own), (id(own),)), _is_in_place)


def _is_in_place(old: _Anchored, new: _Anchored) -> bool:
    return all(
        abs(was - now) < _SAME_POSITION for was, now in zip(old.trace.position, new.trace.position, strict=False)
    )


def _without_pairs(
    old: list[_Anchored],
    new: list[_Anchored],
    place: Callable[[_Anchored], Hashable],
    fit: Callable[[_Anchored, _Anchored], bool],
) -> tuple[list[_Anchored], list[_Anchored]]:
    waiting: dict[Hashable, list[_Anchored]] = defaultdict(list)
    for own in new:
        waiting[own.trace.what, own.trace.content, place(own)].append(own)
    left = []
    for own in old:
        rivals = waiting[own.trace.what, own.trace.content, place(own)]
        twin = next((at for at, other in enumerate(rivals) if fit(own, other)), None)
        if twin is None:
            left.append(own)
        else:
            del rivals[twin]
    return left, [own for rivals in waiting.values() for own in rivals]
