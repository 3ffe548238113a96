"""Tell the filling of a template's blanks from a change of its wording."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from gitdiff_sections.model import Cause, Edit, Op, Token, spell
from gitdiff_sections.render.weave import Word
from gitdiff_sections.text.blanks import find_blanks, name_of_blank
from gitdiff_sections.text.vocabulary import MODALS, word_list

_LONGEST_VALUE = 30  # words; an address fits, and a new sentence is wording
_NEGATIONS = word_list("highlights.negations") - {"no", "non", "none"}  # these are answers too
_LEAD = 8  # tokens before a blank, which may hold its label


class Fields:
    def __init__(self) -> None:
        self.values: dict[str, str] = {}

    def add(self, name: str, value: str) -> None:
        """One name may have several values, as two lines for a date have."""
        names = (name if count == 1 else f"{name} ({count})" for count in range(1, len(self.values) + 2))
        self.values[next(own for own in names if self.values.get(own, value) == value)] = value

    def fill(self, lead: str, old: str, new: str) -> bool:
        """Whether `new` is `old` with nothing but its blanks filled in."""
        blanks = [blank for blank in find_blanks(lead + old) if blank.end() > len(lead)]
        if not blanks or blanks[0].start() < len(lead):
            return False
        edges = [len(lead), *(edge for blank in blanks for edge in blank.span()), len(lead + old)]
        fixed = [(lead + old)[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
        values = _between(fixed, " ".join(new.split()))
        if values is None or any(len(value.split()) > _LONGEST_VALUE or _is_wording(value) for value in values):
            return False
        for blank, value in zip(blanks, values, strict=True):
            if value.strip("_ ") and value != " ".join(blank[0].split()):
                self.add(name_of_blank(blank), value.strip("_ "))
        return True

    def take(self, words: Sequence[Word]) -> set[int]:
        """Note the values in a section, and return the ids of the edits that only gave them."""
        old = [(at, word.old) for at, word in enumerate(words) if word.old]
        in_blank = {old[order][0] for order in _in_blanks([token for _, token in old])}
        taken: set[int] = set()
        for is_open, group in (
            groupby(
                enumerate(words),
                lambda entry: entry[0] in in_blank or entry[1].rewords or entry[1].cause is Cause.MOVED,
            )
            if in_blank
            else ()
        ):
            run = list(group)
            if is_open and any(at in in_blank for at, _ in run) and any(word.op is not Op.EQUAL for _, word in run):
                lead = [word.old for word in words[max(0, run[0][0] - _LEAD) : run[0][0]] if word.old]
                before, after = (
                    [token for _, word in run if (token := word.new if is_new else word.old)]
                    for is_new in (False, True)
                )
                if self.fill(f"{spell(lead)} ", spell(before), spell(after)):
                    taken |= {id(word.edit) for _, word in run if word.edit}
        return taken

    def take_aside(self, edits: Sequence[Edit]) -> Iterator[Edit]:
        """The edits of the headers and footers that are more than filled in."""
        value: list[Edit] = []
        for edit in edits:
            value.append(edit)
            if edit.text.endswith("\n"):
                old, new = (
                    "".join(own.text for own in value if own.op is not other) for other in (Op.INSERT, Op.DELETE)
                )
                yield from () if new.strip() and self.fill("", old, new) else value
                value = []


def _in_blanks(tokens: Sequence[Token]) -> Iterator[int]:
    blanks = iter(find_blanks("".join(token.gap + token.text for token in tokens)))
    blank, end = next(blanks, None), 0
    for at, token in enumerate(tokens if blank else ()):
        start, end = end + len(token.gap), end + len(token.gap) + len(token.text)
        while blank and blank.end() <= start:
            blank = next(blanks, None)
        if blank and blank.start() < end:
            yield at


def _between(fixed: Sequence[str], text: str) -> list[str] | None:
    """What stands between these pieces of wording, which must start and end it."""
    patterns = [re.compile(r"\s*".join(map(re.escape, piece.split()))) for piece in fixed]
    first, last = patterns[0].match(text), re.search(rf"(?:{patterns[-1].pattern})$", text)
    if not first or not last or last.start() < first.end():
        return None
    values, at = [], first.end()
    for pattern in patterns[1:-1]:
        if not (found := pattern.search(text, at, last.start())):
            return None
        values.append(text[at : found.start()].strip())
        at = found.end()
    return [*values, text[at : last.start()].strip()]


def _is_wording(value: str) -> bool:
    """“Acme Ltd, which shall not be liable” is more than a name."""
    return not (MODALS | _NEGATIONS).isdisjoint(value.split())
