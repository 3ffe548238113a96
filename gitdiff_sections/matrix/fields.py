"""Tell the filling of a template's blanks from a change of its wording."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from gitdiff_sections.matrix.values import LONGEST_VALUE, Values
from gitdiff_sections.model import Cause, Cell, Edit, Kind, Op, Token, spell
from gitdiff_sections.model.redline import Word
from gitdiff_sections.render.closing import set_aside_values
from gitdiff_sections.text.blanks import find_blanks, name_of_blank, text_of_blank
from gitdiff_sections.text.vocabulary import CURRENCIES, SMALL_WORDS
from gitdiff_sections.text.words import squash

_LEAD = 8  # tokens before a blank, which may hold its label
_NO_VALUES = (Kind.ANNOTATION, Kind.OTHER)  # hidden text or a comment beside a value is a change of its own

Blank = re.Match[str]


class Fillings:
    """The values that one copy gives to the blanks, by their names."""

    def __init__(self, template: Sequence[Token]) -> None:
        self.values: dict[str, str] = {}
        self._is_value = Values(template).is_value
        self._written: dict[int, set[tuple[int, int]]] = {}  # for each table, the rows and columns that have text
        for cell in {token.block.cell for token in template if token.block.cell}:
            self._written.setdefault(cell.table, set()).update(product(cell.row_span, cell.column_span))

    def offer(self, name: str, text: str) -> bool:
        """If the text is a value, note it and say so."""
        if is_value := self._is_value(text, name):
            self._add(name, " ".join(text.split()))
        return is_value

    def _add(self, name: str, value: str) -> None:
        """One name may have several values, as two lines for a date have."""
        key, number = name, 1
        while self.values.setdefault(key, value) != value:
            number += 1
            key = f"{name} ({number})"

    def fill(self, lead: str, old: str, new: str) -> bool:
        """If `new` is `old` with nothing but its blanks filled in, note the values and say so."""
        text = lead + old
        blanks = [blank for blank in find_blanks(text) if blank.end() > len(lead)]
        if not blanks or blanks[0].start() < len(lead):
            return False
        groups = _adjoining(blanks)
        starts = [len(lead), *(group[-1].end() for group in groups)]
        stops = [*(group[0].start() for group in groups), len(text)]
        fillings = _between([text[start:stop] for start, stop in zip(starts, stops, strict=True)], new.strip())
        if fillings is None:
            return False
        shares = [share for pair in zip(groups, fillings, strict=True) for share in _shares(*pair)]
        if not all(self._only_fills(*share) or self._fills_in_turn(*share) for share in shares):
            return False
        for sharing, filling in shares:
            if value := " ".join(_written_in(sharing, filling).split()):
                self._add(" / ".join(dict.fromkeys(map(name_of_blank, sharing))), value)
        return True

    def _only_fills(self, blanks: Sequence[Blank], filling: str) -> bool:
        value, own = _written_in(blanks, filling), " ".join(text_of_blank(blank) for blank in blanks)
        if value == filling and not squash(value) and squash(own):
            return False  # a line may go, but "[exclusive]" may have been an option
        if value.casefold().split() in (option.split() for option in (own.casefold(), *own.casefold().split("/"))):
            return True  # the template's own wording, or one of its choices
        is_a_sum = blanks[0].string[: blanks[0].start()].rstrip()[-1:] in CURRENCIES
        return self._is_value(value, "amount" if is_a_sum else name_of_blank(blanks[-1]))

    def _fills_in_turn(self, blanks: Sequence[Blank], filling: str) -> bool:
        """Whether it can be cut into one value for each blank, as “Jo Bloggs 1 May 2026” can for two."""
        words, reached = re.findall(r"\S+\s*", filling), {0}
        if len(words) > 2 * LONGEST_VALUE:
            return False
        for blank in blanks:
            reached = {
                stop
                for stop in range(len(words) + 1)
                if any(self._only_fills([blank], "".join(words[start:stop])) for start in reached if start < stop)
            }
        return len(words) in reached

    def take(self, words: Sequence[Word]) -> set[int]:
        """Note the values in a section, and return the ids of the edits that only gave them."""
        taken: set[int] = set()
        # The diff may take the comma of "Acme, Inc." for that of the template, so a run may go on past a mark.
        for span in (*_edited_blanks(words, past_marks=True), *_edited_blanks(words, past_marks=False)):
            run = [word for word in words[span.start : span.stop] if word.token.kind not in _NO_VALUES]
            if any(id(word.edit) in taken for word in run):
                continue
            lead = spell(word.old for word in words[max(0, span.start - _LEAD) : span.start] if word.old)
            old = spell(word.old for word in run if word.old)
            new = spell(word.new for word in run if word.new)
            if self.fill(f"{lead} ", old, new):
                taken.update(id(word.edit) for word in run if word.edit)
        for name, edit in self._in_empty_places(words):
            if id(edit) not in taken and self.offer(name, edit.text):
                taken.add(id(edit))
        return taken

    def _in_empty_places(self, words: Sequence[Word]) -> Iterator[tuple[str, Edit]]:
        """What was written after a caption such as “Name:”, or in an empty cell, with a name for it."""
        kept = [(word.old, word) for word in words if word.old and word.new]
        captions = {
            (word.new_at + 1, id(word.token.block)): old.block for old, word in kept if self._ends_a_caption(old)
        }
        rows = {_row_of(word.token): old.block for old, word in reversed(kept) if word.token.block.cell}
        for edit, group in groupby(words, lambda word: word.edit):
            run = list(group)
            if not (edit and edit.op is Op.INSERT and edit.rewords) or edit.kind in _NO_VALUES:
                continue
            first, last, label = run[0].token.block, run[-1].token.block, rows.get(_row_of(run[0].token))
            if caption := captions.get((run[0].new_at, id(last))):
                yield caption.text.strip(": \n"), edit
            elif label and first.cell == last.cell and self._was_empty(first.cell, label.cell):
                yield " / ".join(filter(None, (edit.row or label.text, edit.column))).strip(": "), edit

    def _ends_a_caption(self, token: Token) -> bool:
        """“Name:” and “Signed by:” name something, while “We exclude:” leads in to more wording."""
        line = token.block.text
        if token.key != ":" or line[token.start :].strip() != ":":
            return False
        return self._is_value(" ".join(word for word in line[: token.start].split() if word not in SMALL_WORDS), "")

    def _was_empty(self, cell: Cell | None, in_its_row: Cell | None) -> bool:
        """A column past the last that has text is a new one, unless the table has nothing but labels."""
        if not (cell and in_its_row):
            return False
        written = self._written[in_its_row.table]
        columns = {column for _, column in written}
        is_known = cell.column <= max(columns) or columns == {cell.column - 1}
        return is_known and (in_its_row.row, cell.column) not in written

    def take_set_aside(self, edits: Sequence[Edit]) -> Iterator[Edit]:
        """Note the values in headers and footers, and yield the edits of those that were more than filled in."""
        for value in set_aside_values(edits):
            old = "".join(edit.text for edit in value if edit.op is not Op.INSERT)
            new = "".join(edit.text for edit in value if edit.op is not Op.DELETE)
            if not (new.strip() and self.fill("", old, new)):
                yield from value


def in_blanks(tokens: Sequence[Token]) -> set[int]:
    """The positions of the tokens that are a part of a blank."""
    text = "".join(token.gap + token.text for token in tokens)
    characters = {offset for blank in find_blanks(text) for offset in range(*blank.span())}
    positions, offset = set(), 0
    for at, token in enumerate(tokens):
        start = offset + len(token.gap)
        offset = start + len(token.text)
        if not characters.isdisjoint(range(start, offset)):
            positions.add(at)
    return positions


def _edited_blanks(words: Sequence[Word], past_marks: bool) -> Iterator[range]:
    """Each edited blank, together with all the edits and blanks that touch it."""
    old = {at: word.old for at, word in enumerate(words) if word.old}
    positions = list(old)
    blank = {positions[order] for order in in_blanks(list(old.values()))}
    if not blank:
        return

    def may_belong(at: int) -> bool:
        word = words[at]
        is_passed = past_marks and word.token.key in ",." and any(after.rewords for after in words[at + 1 : at + 2])
        return at in blank or word.rewords or word.cause is Cause.MOVED or is_passed

    for _, group in groupby(range(len(words)), may_belong):
        run = list(group)
        if not blank.isdisjoint(run) and any(words[at].op is not Op.EQUAL for at in run):
            yield range(run[0], run[-1] + 1)


def _adjoining(blanks: Sequence[Blank]) -> list[list[Blank]]:
    """In groups that have no wording between them."""
    groups = [[blanks[0]]]
    for blank in blanks[1:]:
        if blank.string[groups[-1][-1].end() : blank.start()].strip():
            groups.append([])
        groups[-1].append(blank)
    return groups


def _between(wording: Sequence[str], text: str) -> list[str] | None:
    """What stands between these pieces of wording, which must start and end the text."""
    patterns = [re.compile(r"\s*".join(map(re.escape, piece.split()))) for piece in wording]
    first, last = patterns[0].match(text), re.search(rf"(?:{patterns[-1].pattern})$", text)
    if not first or not last or last.start() < first.end():
        return None
    values, offset = [], first.end()
    for pattern in patterns[1:-1]:
        found = pattern.search(text, offset, last.start())
        if not found:
            return None
        values.append(text[offset : found.start()].strip())
        offset = found.end()
    return [*values, text[offset : last.start()].strip()]


def _shares(blanks: Sequence[Blank], filling: str) -> list[tuple[Sequence[Blank], str]]:
    """Blanks that adjoin get a line or a cell each. If that does not come out even, they share one value."""
    lines = re.split(r"[\n\t]+", filling)
    if len(lines) != len(blanks):
        return [(blanks, filling)]
    return [([blank], line) for blank, line in zip(blanks, lines, strict=True)]


def _written_in(blanks: Sequence[Blank], filling: str) -> str:
    """Without the blanks that are still there, and what is left of a line."""
    for blank in blanks:
        filling = filling.replace(blank[0], " ", 1)
    return re.sub(r"_{2,}|\.{4,}|…+", " ", filling).strip()


def _row_of(token: Token) -> tuple[int, int] | None:
    return (cell.table, cell.row) if (cell := token.block.cell) else None
