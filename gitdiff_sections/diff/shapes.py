"""Recognise, at the edges of a difference, the same characters cut into words differently by a line break."""

import re
from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Format, Token
from gitdiff_sections.model.draft import Match, Stretch
from gitdiff_sections.text.words import DOUBTFUL_HYPHEN

_LONGEST = 7  # words that one word of the other side may have been cut into
_URL_PART = re.compile(r"[/=?&_]|www")


def trim_same_shapes(stretch: Stretch, old: Sequence[Token], new: Sequence[Token]) -> Iterator[Stretch]:
    if stretch.match is not Match.DIFFERENT:
        yield stretch
        return
    a, b = stretch.old, stretch.new
    while sizes := _same_shape(old, new, a, b, from_end=False):
        yield Stretch(Match.SAME, a[: sizes[0]], b[: sizes[1]])
        a, b = a[sizes[0] :], b[sizes[1] :]
    tail = []
    while sizes := _same_shape(old, new, a, b, from_end=True):
        tail.append(Stretch(Match.SAME, a[-sizes[0] :], b[-sizes[1] :]))
        a, b = a[: -sizes[0]], b[: -sizes[1]]
    yield Stretch(Match.DIFFERENT, a, b)
    yield from reversed(tail)


def _same_shape(
    old: Sequence[Token], new: Sequence[Token], a: range, b: range, from_end: bool
) -> tuple[int, int] | None:
    """How many words of each side, at one end, spell the same thing."""
    edge = -1 if from_end else 0
    if not a or not b or old[a[edge]].key[edge] != new[b[edge]].key[edge]:
        return None
    for x in range(1, min(len(a), _LONGEST) + 1):
        for y in range(1, min(len(b), _LONGEST) + 1 if x == 1 else min(len(b), 2) + 1):
            spans = (a[-x:], b[-y:]) if from_end else (a[:x], b[:y])
            old_spellings, new_spellings = _spellings(old, spans[0]), _spellings(new, spans[1])
            if not old_spellings.isdisjoint(new_spellings):
                return x, y
    return None


def _spellings(words: Sequence[Token], span: range) -> set[str]:
    """A space counts between two words, as in "a part", but not beside punctuation or inside a wrapped address."""
    text = ""
    for at in span:
        word = words[at]
        is_spaced = text and word.gap and text[-1].isalnum() and word.key[0].isalnum() and not _in_address(words, at)
        splits_number = text and word.gap and text[-1] in ".," and word.key[0].isdigit()
        text += (" " if is_spaced or splits_number else "") + (word.broken or word.key)
    pieces = DOUBTFUL_HYPHEN.split(text, maxsplit=3)
    spellings = {pieces[0]}
    for piece in pieces[1:]:
        spellings = {start + joint + piece for start in spellings for joint in ("", "-")}
    return spellings


def _in_address(words: Sequence[Token], at: int) -> bool:
    """Whether the unspaced run before `words[at]` is a web address, which a PDF may break at any character."""
    start = at - 1
    while start > 0 and not words[start].gap:
        start -= 1
    run = "".join(word.key for word in words[start:at])
    return words[at].block.format is Format.PDF and "." in run and bool(_URL_PART.search(run))
