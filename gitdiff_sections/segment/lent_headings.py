"""A heading that only one version shows as such is a heading in the other too, where that has it word for word."""

from bisect import bisect_left
from collections import Counter, defaultdict
from typing import NamedTuple

from gitdiff_sections.model import BlockKind, Cut, Reading, spell
from gitdiff_sections.text.numbering import parse_number
from gitdiff_sections.text.words import keys

_CONTEXT = 4  # tokens before or after a heading that show it is the same place
_LONGEST_NUMBER = 6  # tokens: "Art", ".", "4", ".", "–"
_CLUES = 2
_TITLE_CLOSERS = frozenset(".:–—-")
_MOST_TRIED = 50  # headings tried at one place, where thousands open alike

Keys = tuple[str, ...]


class _Heading(NamedTuple):
    """With the words around it, by which it is found in the other version."""

    title: Keys
    sequel: Keys  # the start of its text
    prelude: Keys  # what stands before it
    following: Keys  # like `sequel`, but it may run into the next heading
    number: str | None
    level: int

    @property
    def opening(self) -> Keys:
        return (self.title or self.sequel or self.following)[:2]

    @property
    def signature(self) -> tuple[Keys, Keys]:
        """Clauses with no title often open alike, so what stands before them counts too."""
        return self.title or self.prelude, self.sequel


class _Text:
    """A version's wording without its notes and insets, which formats place differently, and its headings there."""

    def __init__(self, reading: Reading) -> None:
        self.places = [at for at, token in enumerate(reading.tokens) if token.is_running_text]
        self.tokens = [reading.tokens[at] for at in self.places]
        self.cuts = [self._narrowed(cut) for cut in reading.cuts]
        self._starts = [cut.start for cut in self.cuts]
        self.headings = [
            self._heading(cut, end) for cut, end in zip(self.cuts, [*self._starts[1:], len(self.tokens)], strict=False)
        ]

    def _narrowed(self, cut: Cut) -> Cut:
        start, title, end, body = (
            bisect_left(self.places, at) for at in (cut.start, cut.title.start, cut.title.stop, cut.body)
        )
        return cut._replace(start=start, title=range(title, end), body=body)

    def widened(self, cut: Cut) -> Cut:
        start = self.places[cut.start]
        title, end, body = (
            self.places[at - 1] + 1 if at > cut.start else start for at in (cut.title.start, cut.title.stop, cut.body)
        )
        return cut._replace(start=start, title=range(title, end), body=body)

    def _heading(self, cut: Cut, end: int) -> _Heading:
        title, sequel = self.keys(cut.title.start, cut.title.stop), self.keys(cut.body, min(cut.body + _CONTEXT, end))
        return _Heading(
            title,
            sequel,
            self.keys(cut.start - _CONTEXT, cut.start),
            self.keys(cut.body, cut.body + _CONTEXT),
            cut.number,
            cut.level,
        )

    def keys(self, start: int, stop: int) -> Keys:
        """In capitals, which one version may use to mark its headings."""
        return tuple([token.key.upper() for token in self.tokens[max(0, start) : stop]])

    def opens_block(self, at: int) -> bool:
        return at in (0, len(self.tokens)) or self.tokens[at].opens_block or not self.tokens[at].start

    def opens_cell(self, at: int) -> bool:
        return at < len(self.tokens) and self.tokens[at].gap == "\t"

    def overlapping(self, cut: Cut) -> range:
        """The places among `cuts` of those that share tokens with this one, or start where it does."""
        first = bisect_left(self._starts, cut.start)
        if first and self.cuts[first - 1].body > cut.start:
            first -= 1
        return range(first, bisect_left(self._starts, max(cut.body, cut.start + 1)))


def borrow_headings(reading: Reading, lender: Reading) -> Reading:
    """First where two clues show the place. A title that is still wanted then needs only a line of its own."""
    if _have_same_headings(reading, lender):
        return reading
    theirs = _Text(lender)
    for needed in (_CLUES, 1):
        own = _Text(reading)
        wanted = _lacking(own.headings, theirs.headings)
        if not wanted:
            break
        found = _find(wanted, own, {heading.title for heading in theirs.headings if heading.title}, needed)
        replaced = {at for cut in found for at in own.overlapping(cut)}
        cuts = [*(cut for at, cut in enumerate(reading.cuts) if at not in replaced), *map(own.widened, found)]
        reading = reading._replace(cuts=sorted(cuts, key=lambda cut: cut.start)) if found else reading
    return reading


def _have_same_headings(reading: Reading, lender: Reading) -> bool:
    def headings(side: Reading) -> list[tuple[str | None, Keys]]:
        return [(cut.number, keys(side.tokens[cut.title.start : cut.title.stop])) for cut in side.cuts]

    return headings(reading) == headings(lender) and all(cut.number or cut.title for cut in reading.cuts)


def _find(wanted: dict[Keys, list[_Heading]], own: _Text, their_titles: set[Keys], needed: int) -> list[Cut]:
    openings = {opening[0] for opening in wanted if opening}
    found: list[Cut] = []
    for at in [at for at, token in enumerate(own.tokens) if token.key.upper() in openings]:
        pair = own.keys(at, at + 2)
        headings = [own for opening in dict.fromkeys((pair, pair[:1])) for own in wanted.get(opening, [])[:_MOST_TRIED]]
        for heading in headings:
            cut = _cut_for(heading, own, at, needed)
            if not cut or (found and cut.start < max(found[-1].body, found[-1].start + 1)):
                continue
            replaced = own.overlapping(cut)
            if all(_gives_way(own.cuts[k], cut) and own.headings[k].title not in their_titles for k in replaced):
                found.append(
                    cut._replace(level=own.cuts[replaced[0]].level) if replaced else cut._replace(is_borrowed=True)
                )
                wanted[heading.opening].remove(heading)
                break
    return found


def _lacking(own: list[_Heading], theirs: list[_Heading]) -> dict[Keys, list[_Heading]]:
    """The lender's headings that have no equal here, by the first two tokens after their number."""
    spare = Counter(heading.signature for heading in theirs)
    spare.subtract(heading.signature for heading in own)
    spare_titles = Counter(heading.title for heading in theirs)
    spare_titles.subtract(heading.title for heading in own)
    wanted = defaultdict(list)
    for heading in theirs:
        is_recognisable = heading.title or heading.sequel or heading.number
        is_title_lacking = not heading.title or spare_titles[heading.title] > 0
        if is_recognisable and is_title_lacking and spare[heading.signature] > 0:
            wanted[heading.opening].append(heading)
    return wanted


def _gives_way(own: Cut, borrowed: Cut) -> bool:
    """Only to a heading that holds it and more, so that the two versions cannot trade theirs."""
    if own.start < borrowed.start or own.title.stop > max(borrowed.title.stop, borrowed.body if not own.title else 0):
        return False
    return (
        len(borrowed.title) > len(own.title) or own.start > borrowed.start or bool(borrowed.number and not own.number)
    )


def _cut_for(heading: _Heading, text: _Text, at: int, needed: int) -> Cut | None:
    """The cut that gives `heading`'s heading, if its title, or else its text, starts at `at`."""
    end = at + len(heading.title)
    if text.keys(at, end) != heading.title:
        return None
    body = end + 1 if heading.title and _closes_title(text, end) else end
    start, number = _number_before(text, at)
    if not heading.number and not text.opens_block(start):
        start, number = at, None
    sequel = heading.sequel or heading.following
    same_sequel = bool(sequel) and text.keys(body, body + len(sequel)) == sequel
    same_prelude = text.keys(start - _CONTEXT, start) == heading.prelude
    opens_block = text.opens_block(start)
    if heading.title:
        fills_line = opens_block and text.opens_block(body) and not text.opens_cell(body)
        same_number = number is not None and number == heading.number
        clues = [
            same_sequel,
            same_prelude,
            same_number,
            fills_line,
            opens_block and same_sequel,
        ]
        first = text.tokens[start].block
        is_own_line = fills_line and first.kind is BlockKind.PARAGRAPH and not first.cell and not first.insets
        is_heading = clues.count(True) >= _CLUES or (needed == 1 and is_own_line)
    elif heading.number:
        is_heading = same_sequel and number is not None and (same_prelude or number == heading.number)
    else:
        is_heading = same_sequel and (same_prelude or opens_block)
    return Cut(start, range(at, end), body, number, heading.level) if is_heading else None


def _closes_title(text: _Text, at: int) -> bool:
    if text.opens_block(at) or text.tokens[at].key not in _TITLE_CLOSERS:
        return False
    joins_words = text.tokens[at].key in "-–" and at + 1 < len(text.tokens) and not text.tokens[at + 1].gap
    return not joins_words


def _number_before(text: _Text, at: int) -> tuple[int, str | None]:
    tokens = text.tokens
    for start in range(max(0, at - _LONGEST_NUMBER), at):
        written = spell(tokens[start:at])
        number = parse_number(written) if tokens[start].gap or not start or not tokens[start - 1].counts else None
        if number and number.end == len(written):
            return start, number.text
    return at, None
