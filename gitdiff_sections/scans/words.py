"""Words as OCR can be held to them: without marks, capitals or the difference between look-alike letters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gitdiff_sections.match.words import common_runs, diff_words
from gitdiff_sections.model import Kind, Token, spell
from gitdiff_sections.model.draft import Stretch, Tie
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import SUPERSCRIPTS, is_ideographic

_LOOK_ALIKE = str.maketrans("1i|05", "lllos", SUPERSCRIPTS)
_NEGATIONS = word_list("highlights.negations") | {"cannot"}
_PRINTED = (Kind.TEXT, Kind.ROW, Kind.FOOTNOTE, Kind.FIELD)
_SIGNS = "$€£¥%"
# Marks that change a figure: a minus, a comparison, a plus, and the brackets in which accounts set a loss.
_FIGURE = r"(?=[$€£¥]?\.?\d)"
_SIGN = re.compile(
    rf"(?<![\w).%-])-{_FIGURE}|[<>≤≥±+] ?{_FIGURE}|(?<=\d)\+|(?<!\S)[<≤≥](?= )|\((?=[$€£¥]?\d+[.,]\d\d+\))"
)
_LOOSE_MINUS = re.compile(rf"- ?{_FIGURE}")
_DASHES = str.maketrans("−–—‑‐", "-----")
_LABEL = re.compile(r"\(?(?:\d{1,2}|[a-zA-Z]|[ivxIVX]{2,5})[.)]|\d{1,2}(?:\.\d{1,2})+\.?")
_PASSES = 4  # each finds the notes and cells of one more order of reading
_FEWEST_IN_A_ROW = 3  # words that show a passage to be elsewhere, unless they are a whole cell
_MOST_LOOSE = 20_000  # words


class PrintedWord(NamedTuple):
    """What stands between two spaces, with the marks and the remarks that follow it."""

    span: range  # among the tokens of its reading
    first: Token
    text: str
    outline: str

    @property
    def is_label(self) -> bool:
        return self.first.opens_block and bool(_LABEL.fullmatch(self.text))


def outline_of(text: str) -> str:
    """Its letters, figures and signs, with those that look alike made the same. A bar alone is a speck or a rule."""
    plain = re.sub(r"(?<!\w)\|(?!\w)", "", text).casefold().translate(_LOOK_ALIKE)
    letters = unicodedata.normalize("NFKD", plain).translate(_LOOK_ALIKE)
    return "".join(letter for letter in letters if letter.isalnum() or letter in _SIGNS).replace("rn", "m")


def words_of(tokens: Sequence[Token]) -> list[PrintedWord]:
    starts: list[int] = []
    has_letters = True
    for at, token in enumerate(tokens):
        is_printed = token.kind in _PRINTED
        is_apart = token.opens_block or (has_letters and (token.gap or is_ideographic(token.text[0])))
        if not starts or (is_printed and is_apart):
            starts.append(at)
            has_letters = False
        has_letters = has_letters or (is_printed and bool(outline_of(token.text) or "__" in token.text))
    spans = [range(start, stop) for start, stop in pairwise([*starts, len(tokens)])]
    texts = [spell(token for token in tokens[span.start : span.stop] if token.kind in _PRINTED) for span in spans]
    return [
        PrintedWord(span, tokens[span.start], text, outline_of(text)) for span, text in zip(spans, texts, strict=True)
    ]


def share_a_cell(first: PrintedWord, second: PrintedWord) -> bool:
    """Of a table that has rules."""
    cell = first.first.block.cell
    return cell is not None and not cell.is_inferred and cell == second.first.block.cell


def text_of(words: Sequence[PrintedWord]) -> str:
    return " ".join(word.text for word in words)


def stretches(expected: Sequence[PrintedWord], seen: Sequence[PrintedWord]) -> list[Stretch]:
    def plain(words: Sequence[PrintedWord]) -> list[Token]:
        return [
            word.first._replace(key=word.outline or "_", label=False, gap=" ", kind=Kind.TEXT, broken="")
            for word in words
        ]

    return diff_words(plain(expected), plain(seen))


def in_agreed_order(expected: Sequence[PrintedWord], seen: Sequence[PrintedWord]) -> list[PrintedWord]:
    """OCR meets a note at the foot of its page, and may read a table down its columns. Running text stays as it is."""
    places = _places_in_the_body(expected, seen)  # for a scanned word, the position of the agreed one
    for _ in range(_PASSES):
        places |= _places_in_notes_and_cells(expected, seen, places)
    order, place = [], -1
    for at in range(len(seen)):
        place = places.get(at, place)  # a word that has none stays after the one before it
        order.append((place, at))
    return [seen[at] for _, at in sorted(order)]


def _places_in_the_body(expected: Sequence[PrintedWord], seen: Sequence[PrintedWord]) -> dict[int, int]:
    body = [at for at, word in enumerate(expected) if word.first.kind is not Kind.FOOTNOTE]
    places: dict[int, int] = {}
    for tie, agreed, scanned in stretches([expected[at] for at in body], seen):
        if tie is Tie.SAME and len(agreed) == len(scanned):
            positions = body[agreed.start : agreed.stop]
            if len(positions) > 1 or _is_a_cell(expected, positions[0], positions[0]):
                places.update(zip(scanned, positions, strict=True))
    return places


def _places_in_notes_and_cells(
    expected: Sequence[PrintedWord], seen: Sequence[PrintedWord], known: dict[int, int]
) -> dict[int, int]:
    taken = set(known.values())
    loose = [at for at, word in enumerate(expected) if at not in taken and word.first.kind is not Kind.TEXT]
    spare = [at for at in range(len(seen)) if at not in known]
    del loose[_MOST_LOOSE:], spare[_MOST_LOOSE:]
    common = common_runs([expected[at].outline for at in loose], [seen[at].outline for at in spare])
    places: dict[int, int] = {}
    for in_loose, in_spare, size in common:
        for run in _unbroken([(spare[in_spare + step], loose[in_loose + step]) for step in range(size)]):
            (_, first), (_, last) = run[0], run[-1]
            if len(run) >= _FEWEST_IN_A_ROW or _is_a_cell(expected, first, last):
                places.update(run)
    return places


def _unbroken(pairs: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    runs: list[list[tuple[int, int]]] = []
    for pair in pairs:
        if runs and runs[-1][-1] == (pair[0] - 1, pair[1] - 1):
            runs[-1].append(pair)
        else:
            runs.append([pair])
    return runs


def _is_a_cell(words: Sequence[PrintedWord], first: int, last: int) -> bool:
    """Not one with a figure: two prices that changed places are no slip of reading."""
    is_whole = words[first].first.opens_block and all(word.first.opens_block for word in words[last + 1 : last + 2])
    return is_whole and not figures_in(text_of(words[first : last + 1]))


def figures_in(text: str) -> list[str]:
    return re.findall(r"[0-9]+(?:[.,][0-9]+)*", text)


def figures_differ(expected: str, seen: str) -> bool:
    """A letter that stands for a figure is a slip of OCR. Another figure, or one with another point, may not be."""
    has_other_digit_count = len(re.findall("[0-9]", expected)) != len(re.findall("[0-9]", seen))
    is_a_slip = has_other_digit_count and outline_of(expected) == outline_of(seen)
    return (figures_in(expected) != figures_in(seen) and not is_a_slip) or signs_differ(expected, seen)


def signs_differ(expected: str, seen: str) -> bool:
    return not (has_signs_of(expected, seen) and has_signs_of(seen, expected))


def has_signs_of(text: str, reading: str) -> bool:
    """OCR is unsure of spaces, so any dash before a figure will do for a minus."""
    text, reading = (own.replace("− ", "−").translate(_DASHES) for own in (text, reading))
    wanted, found = (Counter(sign.strip() for sign in _SIGN.findall(own)) for own in (text, reading))
    found["-"] = len(_LOOSE_MINUS.findall(reading))
    return not wanted - found


def has_figures_of(text: str, reading: str) -> bool:
    return not Counter(figures_in(text)) - Counter(figures_in(reading)) and has_signs_of(text, reading)


def negations_in(text: str) -> list[str]:
    words = re.findall(r"[\w'’]+", text.casefold())
    return [word for word in words if word in _NEGATIONS or word.endswith(("n't", "n’t"))]


def positions_of(words: Sequence[PrintedWord]) -> list[int]:
    return [at for word in words for at in word.span]
