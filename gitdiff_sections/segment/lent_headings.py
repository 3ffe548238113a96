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
_MOST_MODELS = 50  # headings tried at one place, where thousands open alike

Keys = tuple[str, ...]


class _Model(NamedTuple):
    """A heading of the lending version."""

    title: Keys
    sequel: Keys
    prelude: Keys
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
        self.models = [
            self._model(cut, end) for cut, end in zip(self.cuts, [*self._starts[1:], len(self.tokens)], strict=False)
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

    def _model(self, cut: Cut, end: int) -> _Model:
        title, sequel = self.keys(cut.title.start, cut.title.stop), self.keys(cut.body, min(cut.body + _CONTEXT, end))
        return _Model(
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
    if [_size(cut) for cut in reading.cuts] == [_size(cut) for cut in lender.cuts] and _have_same_titles(
        reading, lender
    ):
        return reading
    theirs = _Text(lender)
    for needed in (_CLUES, 1):
        own = _Text(reading)
        wanted = _lacking(own.models, theirs.models)
        if not wanted:
            break
        found = _find(wanted, own, {model.title for model in theirs.models if model.title}, needed)
        replaced = {at for cut in found for at in own.overlapping(cut)}
        cuts = [*(cut for at, cut in enumerate(reading.cuts) if at not in replaced), *map(own.widened, found)]
        reading = reading._replace(cuts=sorted(cuts, key=lambda cut: cut.start)) if found else reading
    return reading


def _size(cut: Cut) -> tuple[str | None, int]:
    return cut.number, len(cut.title)


def _have_same_titles(reading: Reading, lender: Reading) -> bool:
    own, theirs = (
        [keys(side.tokens[cut.title.start : cut.title.stop]) for cut in side.cuts] for side in (reading, lender)
    )
    return own == theirs and all(cut.number or cut.title for cut in reading.cuts)


def _find(wanted: dict[Keys, list[_Model]], own: _Text, their_titles: set[Keys], needed: int) -> list[Cut]:
    openings = {opening[0] for opening in wanted if opening}
    found: list[Cut] = []
    for at in [at for at, token in enumerate(own.tokens) if token.key.upper() in openings]:
        pair = own.keys(at, at + 2)
        for model in (
            model for opening in dict.fromkeys((pair, pair[:1])) for model in wanted.get(opening, [])[:_MOST_MODELS]
        ):
            cut = _cut_for(model, own, at, needed)
            if not cut or (found and cut.start < max(found[-1].body, found[-1].start + 1)):
                continue
            replaced = own.overlapping(cut)
            if all(_gives_way(own.cuts[k], cut) and own.models[k].title not in their_titles for k in replaced):
                found.append(
                    cut._replace(level=own.cuts[replaced[0]].level) if replaced else cut._replace(is_borrowed=True)
                )
                wanted[model.opening].remove(model)
                break
    return found


def _lacking(own: list[_Model], theirs: list[_Model]) -> dict[Keys, list[_Model]]:
    """The lender's headings that have no equal here, by the first two tokens after their number."""
    spare = Counter(model.signature for model in theirs)
    spare.subtract(model.signature for model in own)
    spare_titles = Counter(model.title for model in theirs)
    spare_titles.subtract(model.title for model in own)
    wanted = defaultdict(list)
    for model in theirs:
        if (
            (model.title or model.sequel or model.number)
            and spare[model.signature] > 0
            and (not model.title or spare_titles[model.title] > 0)
        ):
            wanted[model.opening].append(model)
    return wanted


def _gives_way(own: Cut, borrowed: Cut) -> bool:
    """Only to a heading that holds it and more, so that the two versions cannot trade theirs."""
    if own.start < borrowed.start or own.title.stop > max(borrowed.title.stop, borrowed.body if not own.title else 0):
        return False
    return (
        len(borrowed.title) > len(own.title) or own.start > borrowed.start or bool(borrowed.number and not own.number)
    )


def _cut_for(model: _Model, text: _Text, at: int, needed: int) -> Cut | None:
    """The cut that gives `model`'s heading, if its title, or else its text, starts at `at`."""
    end = at + len(model.title)
    if text.keys(at, end) != model.title:
        return None
    is_closed = bool(model.title) and not text.opens_block(end) and text.tokens[end].key in _TITLE_CLOSERS
    is_closed = is_closed and (
        text.tokens[end].key not in "-–" or end + 1 == len(text.tokens) or bool(text.tokens[end + 1].gap)
    )
    body = end + 1 if is_closed else end
    start, number = _number_before(text, at)
    if not model.number and not text.opens_block(start):
        start, number = at, None
    sequel = model.sequel or model.following
    same_sequel = bool(sequel) and text.keys(body, body + len(sequel)) == sequel
    same_prelude = text.keys(start - _CONTEXT, start) == model.prelude
    opens_block = text.opens_block(start)
    if model.title:
        fills_line = opens_block and text.opens_block(body) and not text.opens_cell(body)
        same_number = number is not None and number == model.number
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
    else:
        is_heading = same_sequel and (
            number is not None and (same_prelude or number == model.number)
            if model.number
            else same_prelude or opens_block
        )
    return Cut(start, range(at, end), body, number, model.level) if is_heading else None


def _number_before(text: _Text, at: int) -> tuple[int, str | None]:
    tokens = text.tokens
    for start in range(max(0, at - _LONGEST_NUMBER), at):
        written = spell(tokens[start:at])
        number = parse_number(written) if tokens[start].gap or not start or not tokens[start - 1].counts else None
        if number and number.end == len(written):
            return start, number.text
    return at, None
