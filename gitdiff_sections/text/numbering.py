"""Read the number that opens a heading or a list item."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from gitdiff_sections.text.vocabulary import per_language, word_list
from gitdiff_sections.text.words import BULLETS


class Numeral(StrEnum):
    ARABIC = "arabic"
    ROMAN = "roman"
    LETTER = "letter"
    CIRCLED = "circled"


class NumberReading(NamedTuple):
    """One way to count a number: "I" is the first Roman numeral or the ninth letter."""

    numeral: Numeral
    parts: tuple[int, ...]


class Number(NamedTuple):
    text: str  # "Article IV", "4.2"
    keyword: str  # "article", or empty
    value: str  # "IV", "4.2"
    closed: bool  # followed by a full stop, a bracket, a colon or a dash
    end: int  # where the title or the text starts
    readings: tuple[NumberReading, ...]


ANNEX_WORDS = word_list("headings.annex")
DIVISION_WORDS = word_list("headings.division") | {"编", "編", "章", "节", "節"}
HEADING_WORDS = ANNEX_WORDS | DIVISION_WORDS | word_list("headings.clause")

MONTHS = word_list("months")

_OPENING = 200  # characters, which hold any number with the spaces after it
_SPELLED = {word: value for words in per_language("numerals") for value, word in enumerate(words, 1)}
_ROMAN = re.compile(r"C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")}
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}

_KEYWORD = re.compile(r"(§|[^\W\d_]{3,14})(?:\.\s*|\s+|(?<=§))")
_CLOSER = r"(?P<closer>\.?\s*[-–—:](?!\d)|[.)]{1,2}(?!\d)|\s*[-–—:](?=\s))"
_LETTER_PART = r"\.[A-Z](?=\.[0-9A-Z]\b|\.?\s+[^\sa-z]|\.?\s*$)"  # of "2.A.1", but not of "2.A member shall"
_BARE = re.compile(
    rf"(?P<value>(?:[0-9]{{1,3}}(?:(?:\.[0-9]{{1,3}})?{_LETTER_PART}){{0,3}}|[A-Z]|[IVXL]{{2,6}})"
    rf"(?:\.[0-9]{{1,3}}){{0,7}}(?:(?<=\d)[a-zA-Z](?=[\s.]))?)"
    rf"(?:{_CLOSER}|(?=\s|$)|(?<=\.\d)(?=[A-Z][a-z]{{2}}))\s*"
)
_AFTER_KEYWORD = re.compile(
    rf"(?P<value>(?:[0-9]{{1,4}}(?:er| ?(?:bis|ter|quater)\b|[a-zA-Z])?|[^\W\d_]{{1,9}})"
    rf"(?:[.-][0-9]{{1,3}}|{_LETTER_PART}){{0,7}})"
    rf"(?:{_CLOSER}|(?=\s|$))\s*"
)
_DATE_TAIL = re.compile(r"(\w+)\.?,? \d{4}\b")
_HAN = re.compile(
    r"(?:第\s*|(?=\d+ ?条[（(]))([0-9０-９]{1,4}|[零一二三四五六七八九十百千]{1,7})\s*([条條章节節编編])[\s:：、]*"
)

# A plus, or a dash before an amount, is a sign unless its list shows it to be a bullet.
SIGNED = re.compile(r"\s*(?:\+\s+(?=\S)|[-–—−]\s+(?=(?:\W{0,3}|[A-Z]{3} ?)\d))")
# A bullet that is typed or printed before words. A row of them is a rating.
BULLET = re.compile(rf"(?!{SIGNED.pattern})\s*(?:[{BULLETS}]\s*|[-–—−*·]\s+)(?=[^\s{BULLETS}])")
LABEL = re.compile(
    r"(?:\((?:[0-9]{1,3}[a-z]?|[a-zA-Z]|([a-z])\1|[ivxl]{2,6}|[IVXL]{2,6})\)"
    r"|(?:[0-9]{1,3}\.){0,6}(?:[0-9]{1,3}[a-z]?|[a-zA-Z]|([a-z])\2|[ivxl]{2,6}|[IVXL]{2,6})(?:\.\)|[.)°])"
    r"|[0-9]{1,3}(?:\.[0-9]{1,3}){1,6}|[①-⑳])(?=\s|$)"
)


def parse_number(text: str) -> Number | None:
    """The heading number at the start of `text`."""
    return _parse_number(text[:_OPENING])


@lru_cache(maxsize=4096)  # several stages ask of each block
def _parse_number(text: str) -> Number | None:
    if han := _HAN.match(text):
        value = int(han[1]) if han[1].isdigit() else _han_value(han[1])
        return Number(text[: han.end(2)], han[2], han[1], True, han.end(), (NumberReading(Numeral.ARABIC, (value,)),))
    opening = _KEYWORD.match(text)
    if opening and opening[1].lower() in HEADING_WORDS:
        keyword, match = opening[1].lower(), _AFTER_KEYWORD.match(text, opening.end())
    else:
        keyword, match = "", _BARE.match(text)
    if not match or not (readings := read_value(match["value"])):
        return None
    closed, end = bool(match["closer"]), match.end()
    if not keyword and (date := _DATE_TAIL.match(text, end)) and date[1].lower() in MONTHS:
        return None
    if not keyword and readings[0].numeral is not Numeral.ARABIC:
        is_initial = closed and not text[end - 1].isspace() and end < len(text)  # "U.S."
        if is_initial or not (closed or len(readings[0].parts) > 1):
            return None
    return Number(" ".join(text[: match.end("value")].split()), keyword, match["value"], closed, end, readings)


def number_of(written: str | None) -> Number | None:
    """For a section's number, which stands alone."""
    return parse_number(f"{written}. ") if written else None


@lru_cache(maxsize=4096)
def read_value(value: str) -> tuple[NumberReading, ...]:
    """Every way to count "4.2", "2a", "IV", "C" or "One"."""
    first, *rest = re.split(r"[.-]", value)
    parts = filter(None, (re.match(r"[0-9]{1,4}|[A-Z]$", part) for part in rest))
    tail = tuple(int(part[0]) if part[0].isdecimal() else ord(part[0]) - ord("A") + 1 for part in parts)
    if digits := re.match(r"[0-9]{1,4}", first):
        return (NumberReading(Numeral.ARABIC, (int(digits[0]), *tail)),)
    if len(first) == 1 and "①" <= first <= "⑳":
        return (NumberReading(Numeral.CIRCLED, (ord(first) - ord("①") + 1,)),)
    if first.lower() in _SPELLED:
        return (NumberReading(Numeral.ARABIC, (_SPELLED[first.lower()], *tail)),)
    readings = []
    upper = first.upper()
    if upper and _ROMAN.fullmatch(upper):
        readings.append(NumberReading(Numeral.ROMAN, (_roman_value(upper), *tail)))
    if len(set(upper)) == 1 and len(upper) <= 2 and "A" <= upper[0] <= "Z":
        readings.append(NumberReading(Numeral.LETTER, (26 * (len(upper) - 1) + ord(upper[0]) - ord("A") + 1, *tail)))
    return tuple(readings)


def label_positions(label: str) -> set[tuple[str, int]]:
    """The series that a list label may belong to, each with the label's place in it."""
    stem, _, last = label.strip("().°").rpartition(".")
    case = "upper" if last.isupper() else "lower"
    return {(f"{stem}/{reading.numeral}/{case}", reading.parts[0]) for reading in read_value(last)}


def _roman_value(numeral: str) -> int:
    values = [_ROMAN_DIGITS[digit] for digit in numeral]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))


def _han_value(numeral: str) -> int:
    total = digit = 0
    for character in numeral:
        if character in _HAN_POWERS:
            total, digit = total + (digit or 1) * _HAN_POWERS[character], 0
        else:
            digit = _HAN_DIGITS[character]
    return total + digit
