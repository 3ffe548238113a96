"""Put a site's markup back among the blocks of its Markdown."""

from bisect import bisect_left

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.runs import Remark
from gitdiff_sections.model import Run


class Placing:
    """Puts what was taken out beside the words of its line, or else between the blocks."""

    def __init__(self, builders: list[BlockBuilder], masked: str) -> None:
        self._builders, self._masked = builders, masked
        self._pieces = [(own, builder) for builder in builders for own in builder.pieces if own.origin]
        self._before: dict[int, list[BlockBuilder]] = {}  # by the id of the block that follows

    def add(self, taken: BlockBuilder) -> BlockBuilder:
        """Returns the block that it now stands in."""
        offset = _offset(taken.pieces[0])
        at = bisect_left(self._pieces, offset, key=lambda entry: _offset(entry[0]))
        start, end = self._masked.rfind("\n", 0, offset) + 1, self._masked.find("\n", offset)
        if at and self._masked[start:offset].strip("\0 \t>#*+-"):
            neighbour, host = self._pieces[at - 1]
            place = next(at for at, own in enumerate(host.pieces) if own is neighbour) + 1
            while place < len(host.pieces) and 0 <= _offset(host.pieces[place]) < offset:
                place += 1
        elif at < len(self._pieces) and (end < 0 or _offset(self._pieces[at][0]) < end):
            neighbour, host = self._pieces[at]
            place = next(at for at, own in enumerate(host.pieces) if own is neighbour)
        else:
            self._before.setdefault(id(self._pieces[at][1]) if at < len(self._pieces) else 0, []).append(taken)
            return taken
        host.pieces[place:place] = taken.pieces
        return host

    def builders(self) -> list[BlockBuilder]:
        ordered = (own for builder in self._builders for own in (*self._before.get(id(builder), ()), builder))
        return [*ordered, *self._before.get(0, ())]


def _offset(piece: Run | Remark) -> int:
    return piece.origin.offset if piece.origin else -1
