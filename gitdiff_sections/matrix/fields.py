"""Tell the filling of a template's blanks from a change of its wording."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from gitdiff_sections.model import Cause, Edit, Kind, Op, Token, spell
from gitdiff_sections.render.closing import set_aside_values
from gitdiff_sections.render.weave import Word
from gitdiff_sections.text.blanks import find_blanks, name_of_blank
from gitdiff_sections.text.vocabulary import MODALS, word_list

LONGEST_VALUE = 30  # words; an address fits
_LEAD = 8  # tokens before a blank, which may hold its label
_NO_VALUES = (Kind.ANNOTATION, Kind.OTHER)  # hidden text or a comment beside a value is a change of its own
_NEGATIONS = word_list("highlights.negations") - {"no", "non", "none"}  # these are answers too
_CONDITION = re.compile(
    r"\b(?:if|unless|except|excluding|subject to|provided that"
    r"|sauf|sous réserve|à condition|indien|mits|tenzij|behalve|wenn|falls|sofern|vorbehaltlich)\b"
)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?;])\s+|\n")
_FEWEST_SMALL_WORDS = 3  # in lower case, which make a sentence of what might be a name

Blank = re.Match[str]


class Fields:
    """The values that one copy gives to the blanks, by their names."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}

    def add(self, name: str, value: str) -> None:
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
        if fillings is None or not all(map(_only_fills, groups, fillings)):
            return False
        for group, filling in zip(groups, fillings, strict=True):
            for name, value in _named_values(group, filling):
                self.add(name, value)
        return True

    def take(self, words: Sequence[Word]) -> set[int]:
        """Note the values in a section, and return the ids of the edits that only gave them."""
        taken: set[int] = set()
        for span in _edited_blanks(words):
            run = [word for word in words[span.start : span.stop] if word.token.kind not in _NO_VALUES]
            lead = spell(word.old for word in words[max(0, span.start - _LEAD) : span.start] if word.old)
            old = spell(word.old for word in run if word.old)
            new = spell(word.new for word in run if word.new)
            if self.fill(f"{lead} ", old, new):
                taken.update(id(word.edit) for word in run if word.edit)
        return taken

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


def is_wording(value: str) -> bool:
    """“Acme Ltd, which shall not be liable” is more than a name, and “$5,000 if it profits” more than a price."""
    words = re.findall(r"[\w'’-]+", value)
    # With a capital, "May" is a month and "Will" a name. Two capitals, such as "NE", are initials or a state.
    has_modal = not MODALS.isdisjoint(words)
    has_negation = any(word in _NEGATIONS or (len(word) > 2 and word.lower() in _NEGATIONS) for word in words)
    return has_modal or has_negation or bool(_CONDITION.search(value)) or _has_a_sentence(value)


def _has_a_sentence(value: str) -> bool:
    """The opening may be a description, as in “Design and build of a website”, unless it has a full stop."""
    opening, *rest = _SENTENCE_BREAK.split(value)
    candidates = [opening, *rest] if opening.endswith(".") else rest
    for text in candidates:
        small_words = [word for word in text.split() if word.islower()]
        if text[:1].isupper() and len(small_words) >= _FEWEST_SMALL_WORDS:
            return True
    return False


def _edited_blanks(words: Sequence[Word]) -> Iterator[range]:
    """Each edited blank, together with all the edits and blanks that touch it."""
    old = {at: word.old for at, word in enumerate(words) if word.old}
    positions = list(old)
    blank = {positions[order] for order in in_blanks(list(old.values()))}
    if not blank:
        return

    def may_belong(at: int) -> bool:
        return at in blank or words[at].rewords or words[at].cause is Cause.MOVED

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


def _only_fills(blanks: Sequence[Blank], filling: str) -> bool:
    if not filling:  # a line may go, but "[exclusive]" may have been an option
        return not any(character.isalnum() for blank in blanks for character in blank[0])
    return len(filling.split()) <= LONGEST_VALUE * len(blanks) and not is_wording(filling)


def _named_values(blanks: Sequence[Blank], filling: str) -> Iterator[tuple[str, str]]:
    """Blanks that adjoin get a line or a cell each. If that does not come out even, they share one value."""
    lines = re.split(r"[\n\t]+", filling)
    if len(lines) == len(blanks):
        shares = [([blank], line) for blank, line in zip(blanks, lines, strict=True)]
    else:
        shares = [(list(blanks), filling)]
    for sharing, text in shares:
        value = " ".join(text.split()).strip("_ ")
        is_unfilled = text.split() == [word for blank in sharing for word in blank[0].split()]
        if value and not is_unfilled:
            yield " / ".join(dict.fromkeys(map(name_of_blank, sharing))), value
