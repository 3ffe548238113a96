"""Link the letters of two streams: runs that are unique, then whole blocks and lines, and then what lies between."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from rapidfuzz.distance import Indel, Postfix, Prefix

from gitdiff_sections.match.letters import Letters
from gitdiff_sections.match.links import TELLING, Link, Stray, in_order

_CHUNK = 1024  # letters that are compared at once
_LINE = 12  # tokens
_NEAR = 6000  # letters: about two pages, beyond which only a note may stand from its place
_MOST_TRIED = 50  # places; letters that are more frequent say nothing of where their line went
_WIDEST_GAP = 4_000_000  # pairs of tokens; what has no anchor in so long a gap has little in common
_FREE, _TAKEN = 0, 1


class Linker:
    """A side is 0 for the old version and 1 for the new."""

    def __init__(self, old: Letters, new: Letters) -> None:
        self.sides = old, new
        self._taken = bytearray(len(old.text)), bytearray(len(new.text))
        self._links: list[Link] = []
        self._runs: list[Link] = []

    def links(self) -> list[Link]:
        """Those that touch are one."""
        joined: list[Link] = []
        for link in sorted(self._links):
            last = joined[-1] if joined else None
            if last and (last.own + last.size, last.other + last.size) == link[:2]:
                joined[-1] = last._replace(size=last.size + link.size)
            else:
                joined.append(link)
        return joined

    def anchor(self) -> None:
        """The longest first, in any order. The common start and end need not be unique."""
        old, new = (side.text for side in self.sides)
        head = Link(0, 0, self._alike(0, 0, 1))
        size = min(self._alike(len(old), len(new), -1), len(old) - head.size, len(new) - head.size)
        tail = Link(len(old) - size, len(new) - size, size)
        runs = [head, tail, *self._unique_runs(range(head.size, tail.own), range(head.size, tail.other))]
        self._runs = sorted(runs, key=lambda run: -run.size)
        # A run also takes the first words of a block that came between, where they happen to be those that follow it.
        for run in self._runs:
            self._take(self._whole_lines(run))

    def _alike(self, a: int, b: int, step: int) -> int:
        """How many letters are the same from these places on, or back from them."""
        (old, new), count = (side.text for side in self.sides), 0
        while True:
            if step > 0:
                same = Prefix.similarity(old[a + count : a + count + _CHUNK], new[b + count : b + count + _CHUNK])
            else:
                x, y = a - count, b - count
                same = Postfix.similarity(old[max(0, x - _CHUNK) : x], new[max(0, y - _CHUNK) : y])
            count += same
            if same < _CHUNK:
                return count

    def _unique_runs(self, old: range, new: range) -> Iterator[Link]:
        """They open with letters that one token of each version starts."""
        ours, theirs = self._by_initial(0, old), self._by_initial(1, new)
        twins = array("i", [-1]) * len(self.sides[0].text)
        for initial in ours.keys() & theirs.keys():  # all openings at once would take a third of the memory
            others = self._openings(1, theirs[initial])
            for opening, a in self._openings(0, ours[initial]).items():
                if a >= 0:
                    twins[a] = others.get(opening, -1)
        letters, at = self.sides[0], 0
        while (a := letters.starts[at]) < len(twins):
            at += 1
            if (b := twins[a]) >= 0:
                back, on = self._alike(a, b, -1), self._alike(a, b, 1)
                yield Link(a - back, b - back, back + on)
                at = letters.before(max(a + 1, a + on - TELLING))  # its end may be the start of another

    def _by_initial(self, side: int, within: range) -> dict[str, "array[int]"]:
        """The places of the tokens that have letters."""
        letters = self.sides[side]
        first, last = letters.before(within.start - TELLING), letters.before(within.stop)
        found: dict[str, array[int]] = defaultdict(lambda: array("i"))
        for word, place in zip(letters.words[first:last], letters.starts[first:last], strict=True):
            if word:
                found[word[0]].append(place)
        return found

    def _openings(self, side: int, places: Iterable[int]) -> dict[str, int]:
        """The letters that start at each, with its place; or -1 if they start at several."""
        text, found = self.sides[side].text, {}
        for at in places:
            opening = text[at : at + TELLING]
            found[opening] = -1 if opening in found else at
        return found

    def _take(self, run: Link) -> None:
        """The parts of it that are free on both sides, cut to whole tokens."""
        (old, new), (ours, theirs) = self.sides, self._taken
        a, end, shift = run.own, run.own + run.size, run.other - run.own
        while (a := ours.find(_FREE, a, end)) >= 0:
            if theirs[a + shift]:
                a = _next(theirs, _FREE, a + shift, end + shift) - shift
                continue
            stop = last = min(_next(ours, _TAKEN, a, end), _next(theirs, _TAKEN, a + shift, end + shift) - shift)
            while a < stop and not (old.is_edge(a) and new.is_edge(a + shift)):
                a = old.starts[old.after(a) + 1]
            while a < stop and not (old.is_edge(stop) and new.is_edge(stop + shift)):
                stop = old.starts[old.before(stop) - 1]
            if a < stop:
                ours[a:stop] = theirs[a + shift : stop + shift] = b"\1" * (stop - a)
                self._links.append(Link(a, a + shift, stop - a))
            a = last

    def _whole_lines(self, link: Link) -> Link:
        old, new = self.sides
        end, shift = link.own + link.size, link.other - link.own
        edges = range(old.before(link.own), old.after(end) + 1)

        def first_line_start(tokens: range, default: int) -> int:
            places = (old.starts[at] for at in tokens[:_LINE])
            return next((at for at in places if old.opens_line(at) or new.opens_line(at + shift)), default)

        start, stop = first_line_start(edges[:-1], link.own), first_line_start(edges[:0:-1], end)
        return Link(start, start + shift, max(0, stop - start))

    def _free_runs(self, side: int) -> list[range]:
        taken, runs, at = self._taken[side], [], 0
        while (start := taken.find(_FREE, at)) >= 0:
            runs.append(range(start, at := _next(taken, _TAKEN, start, len(taken))))
        return runs

    def link_lines(self) -> None:
        """A line of a frame, a note or a cell may be too short to be unique, and printed out of turn."""
        for side in (0, 1):
            own = self.sides[side]
            steady = in_order(sorted(link.flipped if side else link for link in self._links))
            starts = [link.own for link in steady]
            for line in sorted(self._loose_lines(side), key=len, reverse=True):
                before = steady[at - 1] if (at := bisect_right(starts, line.start)) else Link(0, 0, 0)
                expected = before.other + line.start - before.own
                reach = len(own.text) if own.tokens[own.after(line.start)].is_in_note else _NEAR
                found = self._places_of(own.text[line.start : line.stop], 1 - side, expected, reach)
                if (place := min(found, key=lambda at: abs(at - expected), default=None)) is not None:
                    link = Link(line.start, place, len(line))
                    self._take(link.flipped if side else link)

    def _loose_lines(self, side: int) -> Iterator[range]:
        own = self.sides[side]
        for run in self._free_runs(side):
            edges = [own.starts[at] for at in own.span(run.start, run.stop)[1:] if own.tokens[at].opens_line]
            for start, stop in pairwise([run.start, *edges, run.stop]):
                block = own.tokens[own.after(start)].block
                if (block.floats or block.cell or block.is_note) and own.opens_line(start) and own.opens_line(stop):
                    yield from [range(start, stop)] * (start < stop)

    def _places_of(self, letters: str, side: int, near: int, reach: int) -> Iterator[int]:
        """The nearest on either hand where they stand as whole words that are free. A few must fill their place."""
        own, taken, size = self.sides[side], self._taken[side], len(letters)

        def is_bound(place: int, neighbour: int) -> bool:
            return own.is_edge(place) and bool(2 * size >= TELLING or own.opens_line(place) or taken[neighbour])

        def onwards(at: int) -> Iterator[int]:
            while (at := own.text.find(letters, _next(taken, _FREE, at, len(taken)), near + reach + size)) >= 0:
                yield at
                at += 1

        def backwards(at: int) -> Iterator[int]:
            while (at := own.text.rfind(letters, max(0, near - reach), taken.rfind(_FREE, 0, at + size - 1) + 1)) >= 0:
                yield at

        for places in (onwards(near), backwards(near)):
            free = (at for at in islice(places, _MOST_TRIED) if taken.find(_TAKEN, at, at + size) < 0)
            yield from islice((at for at in free if is_bound(at, at - 1) and is_bound(at + size, at + size)), 1)

    def find_strays(self, side: int, asides: Sequence[str]) -> list[Stray]:
        """The free lines that are among `asides`. They are kept out of the rest of the match."""
        own, found = self.sides[side], []
        by_opening: dict[str, list[str]] = defaultdict(list)
        for letters in sorted(set(asides) - {""}, key=len, reverse=True):
            by_opening[letters[0]].append(letters)
        for run in self._free_runs(side) if by_opening else ():
            chain: list[range] = []  # a block may be several lines of a header
            for place in (own.starts[at] for at in own.span(run.start, run.stop)):
                chain = chain if chain and place <= chain[-1].stop else []
                may_open = place < run.stop and own.text[place] in by_opening
                if may_open and (place == chain[-1].stop if chain else own.opens_line(place)):
                    fitting = (
                        text for text in by_opening[own.text[place]] if own.text.startswith(text, place, run.stop)
                    )
                    letters = next((text for text in fitting if own.is_edge(place + len(text))), "")
                    chain += [range(place, place + len(letters))] * bool(letters)
                    if letters and own.opens_line(chain[-1].stop):
                        for part in (part for part in chain if not self._taken[side][part.start]):
                            found.append(Stray(own.span(part.start, part.stop), own.text[part.start : part.stop]))
                            self._taken[side][part.start : part.stop] = b"\1" * len(part)
        return found

    def fill_gaps(self) -> None:
        """Give the anchors their ends back, and then pair the words between them in their order."""
        for run in self._runs:
            self._take(run)
        old, new = self.sides
        steady = [
            Link(0, 0, 0),
            *in_order([own for own in self.links() if not self._floats(own)]),
            Link(len(old.text), len(new.text), 0),
        ]
        for before, after in pairwise(steady):
            a = self._free_tokens(0, before.own + before.size, after.own)
            b = self._free_tokens(1, before.other + before.size, after.other)
            if 0 < len(a) * len(b) <= _WIDEST_GAP:
                steps = Indel.opcodes([old.words[at] for at in a], [new.words[at] for at in b])
                for x, y, size in steps.as_matching_blocks():
                    for first, second in zip(a[x : x + size], b[y : y + size], strict=True):
                        self._take_around(old.starts[first], new.starts[second])

    def _free_tokens(self, side: int, start: int, stop: int) -> list[int]:
        own, taken = self.sides[side], self._taken[side]
        return [at for at in own.span(start, stop) if own.words[at] and not taken[own.starts[at]]]

    def _floats(self, link: Link) -> bool:
        """A frame says nothing of the order of the text around it."""
        blocks = (
            {side.tokens[side.after(at)].block for at in (start, start + link.size - 1)}
            for side, start in zip(self.sides, link[:2], strict=True)
        )
        return any(len(own) == 1 and own.pop().floats for own in blocks)

    def _take_around(self, a: int, b: int) -> None:
        if not self._taken[0][a] and not self._taken[1][b]:
            self._take(Link(a, b, min(self._alike(a, b, 1), self._room(a, b))))

    def _room(self, a: int, b: int) -> int:
        ours, theirs = self._taken
        return min(_next(ours, _TAKEN, a, len(ours)) - a, _next(theirs, _TAKEN, b, len(theirs)) - b)


def _next(taken: bytearray, state: int, start: int, stop: int) -> int:
    at = taken.find(state, start, stop)
    return stop if at < 0 else at
