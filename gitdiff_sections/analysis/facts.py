"""Find the words that tend to cost money: amounts, periods, dates, obligations and negations.

Each word gets a one-letter class from the vocabularies, and patterns over those letters find the phrases.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gitdiff_sections.analysis.numbers import SPELLED_NUMBER, value_of
from gitdiff_sections.model import HighlightKind, Kind, Token
from gitdiff_sections.text.numbering import MONTHS
from gitdiff_sections.text.parties import bare
from gitdiff_sections.text.references import find_references
from gitdiff_sections.text.vocabulary import CURRENCIES, MODALS, per_language, word_list

_NEGATIONS = word_list("highlights.negations")
_NEGATION_PREFIXES = tuple(word_list("highlights.negation_prefixes"))
_NEGATION_OPENERS = word_list("highlights.negation_openers")
_NEGATED_MODALS = dict(entry.split(" = ") for entry in word_list("highlights.negated_modals"))
_IDLE_NEGATIONS = word_list("highlights.idle_negations")
_BINDING = word_list("highlights.binding")
_PERCENT = word_list("highlights.percent") | {"%", "‰"}
_TIME_UNITS = word_list("highlights.time_units")
_UNITS = word_list("highlights.units")
_SIGNS = {name: sign for signs in per_language("highlights.currency_signs") for name, sign in signs.items()}
_PERIODS = {unit: worth for units in per_language("highlights.equal_periods") for unit, worth in units.items()}
_QUALIFIERS = word_list("highlights.time_qualifiers")
_ARTICLES = word_list("definitions.articles")  # "un jour" is as often "a day" as "one day"
_OF = word_list("references.of")
_JOINTS = word_list("highlights.number_joints")
_VALUE_WORDS = word_list("highlights.value_headings") | CURRENCIES | _PERCENT | _TIME_UNITS | _UNITS
_CLASS_WORDS = {"O": MODALS, "P": _PERCENT, "U": _TIME_UNITS, "Q": _QUALIFIERS, "C": CURRENCIES, "&": _JOINTS, "o": _OF}

DATE = frozenset(["date"])  # the units of one

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*(?:k|m|bn|st|nd|rd|th|er)?")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|er)")
_NUMERIC_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}")

# The classes:
#   N  a figure             Y  a year                 '  between thousands     #  another word with a figure
#   W  a number in words    B  "(30)"                 &  "and"                 ~  a minus sign
#   C  a currency           P  percent                U  a unit of time        u  another unit
#   T  "one-year"           Q  "business"             M  a month               D  "1.3.2025"
#   O  a modal verb         X  a negation             Z  "can't"               n  the "ne" of "ne … pas"
#   o  "of"                 _  anything else
_NUMBER = r"(?:[NY](?:[':]?[NY])*W*|W(?:&?W)*)(?:B|\([NY]+\))?"
_VALUES = (
    rf"(?P<date>D|Y-N-N|N[-/]N[-/][NY]|[NW]\.?o*M(?:,?Y)?|M\.?N(?:,?Y)?|MY)"
    rf"|(?P<percentage>~?{_NUMBER}P+(?:\(NP\))?|W+\(NP\))"
    rf"|(?P<duration>{_NUMBER}-?Q*UQ?|T)"
    rf"|(?P<amount>~?C+[-~]?{_NUMBER}C?|~?{_NUMBER}o?C(?:\(C?[NY]+C?\))?)"
    rf"|(?P<quantity>~?{_NUMBER}-?u)"
)
_PATTERNS = re.compile(
    rf"{_VALUES}|(?P<figure>~?[NY](?:'?[NY])*)"
    rf"|(?P<obligation>O)|(?P<negated_modal>Z)|(?P<negation>nX|n.{{1,2}}X|[nX])"
)
_KINDS = {kind.value: kind for kind in HighlightKind} | dict.fromkeys(("quantity", "figure"), HighlightKind.AMOUNT)


class Fact(NamedTuple):
    kind: HighlightKind
    span: range
    meaning: Hashable  # equal for two wordings of one thing
    is_weak: bool = False  # worth telling only when it replaces another of its kind


def find_facts(words: Sequence[Token], span: range) -> Iterator[Fact]:
    """A bare figure comes as a weak amount with no meaning but its value. Only its place in a table makes it one."""
    part = words[span.start : span.stop]
    classes = _classes(part)
    for start, end in _cells(part):
        for match in _PATTERNS.finditer(classes, start, end):
            yield from _facts_of(match, part, span[match.start() : match.end()])


def _cells(words: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """A figure does not run on into the next cell or paragraph."""
    return pairwise([*(at for at, word in enumerate(words) if at == 0 or word.opens_block), len(words)])


def _facts_of(match: re.Match[str], words: Sequence[Token], found: range) -> Iterator[Fact]:
    pattern, start = match.lastgroup or "", match.start()
    first = words[start].key.lower()
    if pattern in ("obligation", "negated_modal"):
        yield Fact(HighlightKind.OBLIGATION, found, _NEGATED_MODALS.get(first, first) in _BINDING)
    if pattern in ("negation", "negated_modal"):
        yield Fact(HighlightKind.NEGATION, found, None, is_weak=_is_idle_negation(words[start : start + 2]))
    elif pattern != "obligation":
        is_ordinal = pattern == "duration" and bool(_ORDINAL.fullmatch(first))  # "the 3rd day"
        is_weak = pattern in ("figure", "quantity") or first in _ARTICLES or is_ordinal
        yield Fact(_KINDS[pattern], found, _value_of(match, words), is_weak)


def _is_idle_negation(words: Sequence[Token]) -> bool:
    """“nor” only goes on with a negation, “no less than” is none, and “non-essential” only narrows a noun."""
    first, both = words[0].key.lower(), " ".join(word.key.lower() for word in words)
    is_an_answer = words[0].opens_block and all(word.opens_block for word in words)  # "no", alone in its cell
    return first in _IDLE_NEGATIONS or both in _IDLE_NEGATIONS or first.partition("-")[0] == "non" or is_an_answer


def is_bare(fact: Fact) -> bool:
    return isinstance(fact.meaning, Value) and fact.kind is HighlightKind.AMOUNT and not fact.meaning.units


def names_a_value(heading: str) -> bool:
    """Whether the figures under this heading of a column or a row are amounts."""
    return any(
        word in _VALUE_WORDS or word.removesuffix("s") in _VALUE_WORDS
        for word in re.findall(r"\w+|\S", heading.lower())
    )


class Value(NamedTuple):
    numbers: frozenset[str]  # several, if the figures and the words disagree
    units: frozenset[str]


def values_in(words: Sequence[Token]) -> dict[range, Value]:
    """Each date, sum, period, percentage and bare number, with what all its spellings have in common."""
    classes, values = _classes(words), {}
    for start, end in _cells(words):
        for match in re.compile(rf"{_VALUES}|~?{_NUMBER}").finditer(classes, start, end):
            values[range(*match.span())] = _value_of(match, words)
    return values


def _value_of(match: re.Match[str], words: Sequence[Token]) -> Value:
    return (_date_of if match.lastgroup == "date" else _quantity_of)(words[match.start() : match.end()], match[0])


def _date_of(words: Sequence[Token], classes: str) -> Value:
    """“1 May 2025” is “May 1, 2025” and “2025-05-01”. In “1/5/2025” the month is not known, so the order counts."""
    parts = [(letter, word.key.lower()) for word, letter in zip(words, classes, strict=True) if letter in "NYWDM"]
    if "M" in classes:
        parts.sort(key=lambda part: "YMNW".index(part[0]))
    spelled = " ".join(_month_of(text) if letter == "M" else text for letter, text in parts)
    numbers = [int(number) for number in re.findall(r"\d+", spelled)]
    if "M" not in classes and len(numbers) == 3 and numbers[2] > 31 and max(numbers[:2]) > 12:  # so it is the day
        numbers = [numbers[2], *sorted(numbers[:2])]
    return Value(frozenset([" ".join(map(str, numbers))]), DATE)


def _month_of(word: str) -> str:
    return next(
        str(at) for names in per_language("months") for at, name in enumerate(names, 1) if name.startswith(word)
    )


def _quantity_of(words: Sequence[Token], classes: str) -> Value:
    """“ninety (90) days” is “90 days”, and “two weeks” is “14 days”."""
    texts, units = [], set()
    for word, letter in zip(words, classes, strict=True):
        text = word.key.lower()
        number, _, unit = text.rpartition("-")  # as in "one-year"
        texts.append(number if letter == "T" else text)
        if letter in "CPUuQT":
            unit = "%" if letter == "P" and text != "‰" else bare(unit).rstrip("s")
            units.add(_SIGNS.get(unit, unit))
    runs = re.finditer(r"~?[NY](?:[':]?[NY])*W*|B|[WT](?:&?W)*", classes)
    numbers = {value_of(texts[run.start() : run.end()]) for run in runs}
    if len(units) == 1 and units <= _PERIODS.keys() and all(map(str.isdecimal, numbers)):
        factor, unit = _PERIODS[units.pop()]
        numbers, units = {str(int(number) * factor) for number in numbers}, {unit}
    return Value(frozenset(numbers), frozenset(units))


def _classes(words: Sequence[Token]) -> str:
    cited = {at for reference in find_references(words) for at in reference.span}
    percent: set[int] = set()  # "per cent"
    for at, (first, second) in enumerate(pairwise(words)):
        if f"{first.key} {second.key}".lower() in _PERCENT:
            percent.update((at, at + 1))
    classes = []
    for at, word in enumerate(words):
        is_before_space = at + 1 < len(words) and bool(words[at + 1].gap)
        if word.label or at in cited or not (word.is_wording or word.kind is Kind.FIELD):
            classes.append("_")
        elif at in percent:
            classes.append("P")
        elif word.key == "-":
            classes.append(_class_of_dash(bool(word.gap), is_before_space))
        elif word.key == "." and word.gap and not is_before_space:  # ".05%"
            classes.append("N")
        elif word.key in ("'", ":"):
            classes.append("_" if word.gap or is_before_space else word.key)
        elif at and _ORDINAL.fullmatch(words[at - 1].key) and _is_day_of_a_month(words[at : at + 3]):
            classes.append("o")
        elif _abbreviates_number(words, at):
            classes.append("_")
        else:
            classes.append(_class_of(word.key))
    # Words in brackets after a figure only spell it out: "08h30 (eight hours and thirty minutes)".
    return re.sub(r"(?<=#\()[WU&]+(?=\))", lambda spelled: "_" * len(spelled[0]), "".join(classes))


def _class_of_dash(is_after_space: bool, is_before_space: bool) -> str:
    """A dash, a minus sign or a hyphen."""
    if is_before_space:
        return "_"
    return "~" if is_after_space else "-"


def _is_day_of_a_month(words: Sequence[Token]) -> bool:
    """As in “the 1st day of May”."""
    return "".join(_class_of(word.key) for word in words) == "UoM"


def _abbreviates_number(words: Sequence[Token], at: int) -> bool:
    """The “No” of “No. 5” is no negation."""
    if words[at].key.lower() != "no" or at + 2 >= len(words):
        return False
    return words[at + 1].key == "." and words[at + 2].key[0].isdigit()


def is_meaningful(key: str) -> bool:
    """Whether a word is, or is part of, a fact."""
    return _class_of(key) not in "#_&ou-/.,()"


@lru_cache(maxsize=20_000)
def _class_of(key: str) -> str:
    word = key.lower()
    if word[0].isdigit():
        if _NUMERIC_DATE.fullmatch(word):
            return "D"
        if len(word) == 4 and word.startswith(("19", "20")) and word.isdigit():
            return "Y"
        return "N" if _FIGURE.fullmatch(word) else "#"
    if word[0] == "(" and word[1:-1].isdigit():
        return "B"
    is_month = word in MONTHS and (key[0].isupper() or word not in MODALS) and key != "MAY"
    if is_month and not SPELLED_NUMBER.fullmatch(word):
        return "M"
    if word in _NEGATED_MODALS:
        return "Z"
    if word in _NEGATION_OPENERS or (word[:2] in _NEGATION_OPENERS and word[1:2] == "'"):
        return "n"
    if word in _NEGATIONS or word.startswith(_NEGATION_PREFIXES) or word.endswith("n't"):
        return "X"
    number, _, unit = word.rpartition("-")
    if unit in _TIME_UNITS and SPELLED_NUMBER.fullmatch(number):
        return "T"
    for letter, vocabulary in _CLASS_WORDS.items():
        if word in vocabulary or bare(word) in vocabulary:
            return letter
    if word in _UNITS or word.removesuffix("s") in _UNITS:
        return "u"
    if SPELLED_NUMBER.fullmatch(word):
        return "W"
    return word if word in ("/", ".", ",", "(", ")") else "_"
