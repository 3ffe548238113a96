"""Recognise, at the edges of a difference, the same characters cut into words differently by a line break."""

import re
from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Format, Token
from gitdiff_sections.model.draft import Match, Stretch
from gitdiff_sections.text.words import LINE_HYPHEN, SOFT_HYPHEN, is_ideographic

_LONGEST = 7  # words that one word of the other side may have been cut into
_MOST_DOUBTS = 4  # each doubles the spellings
_DOUBTFUL_SPACE = "\0"
_READINGS = {_DOUBTFUL_SPACE: ["", " "], SOFT_HYPHEN: ["", "-"], LINE_HYPHEN: ["", "-"]}
_DOUBT = re.compile(f"([{''.join(_READINGS)}])")
_LONGEST_ADDRESS = 60  # tokens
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
    if not a or not b or old[a[edge]].key[edge].upper() != new[b[edge]].key[edge].upper():
        return None
    first, other = old[a[edge]], new[b[edge]]
    differs_in_case = first.key[edge] != other.key[edge] or first.key.isupper() != other.key.isupper()
    is_in_small_capitals = differs_in_case and (first.style.small_caps or other.style.small_caps)
    for x in range(1, min(len(a), _LONGEST) + 1):
        for y in range(1, min(len(b), _LONGEST if x == 1 else 2) + 1):
            spans = (a[-x:], b[-y:]) if from_end else (a[:x], b[:y])
            before, after = _spellings(old, spans[0]), _spellings(new, spans[1])
            if is_in_small_capitals:  # which a PDF draws as capitals
                before, after = set(map(str.upper, before)), set(map(str.upper, after))
            if not before.isdisjoint(after):
                return x, y
    return None


def _spellings(words: Sequence[Token], span: range) -> set[str]:
    """A space counts between two words, as in "a part", but not beside punctuation."""
    text = ""
    for at in span:
        word = words[at]
        parts_words = (
            text[-1:].isalnum()
            and word.key[0].isalnum()
            and not is_ideographic(text[-1])
            and not is_ideographic(word.key[0])
        )
        splits_number = text[-1:] in (".", ",") and word.key[0].isdigit()
        if word.gap and (parts_words or splits_number):
            text += _DOUBTFUL_SPACE if _may_be_cut(words, at) else " "
        text += word.broken or word.key
    spellings = {""}
    for piece in _DOUBT.split(text, maxsplit=_MOST_DOUBTS):
        spellings = {start + joint for start in spellings for joint in _READINGS.get(piece, [piece])}
    return spellings


def _may_be_cut(words: Sequence[Token], at: int) -> bool:
    """A PDF may break a web address at any character, and so a word that is wider than its cell."""
    word = words[at]
    if word.block.format is not Format.PDF:
        return False
    return word.opens_line and word.gap != "\t" and (word.block.cell is not None or _in_address(words, at))


def _in_address(words: Sequence[Token], at: int) -> bool:
    """Whether the unspaced run before `words[at]` is a web address."""
    start = at - 1
    while start > 0 and at - start < _LONGEST_ADDRESS and (not words[start].gap or words[start].opens_line):
        start -= 1
    run = "".join(word.key for word in words[start:at])
    return "." in run and bool(_URL_PART.search(run))
