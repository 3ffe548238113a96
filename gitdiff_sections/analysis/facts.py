"""Find the words that tend to cost money: amounts, periods, dates, obligations, negations and parties.

Each word gets a one-letter class from the vocabularies, and patterns over those letters find the phrases.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gitdiff_sections.analysis.cast import Cast
from gitdiff_sections.analysis.numbers import JOINTS, SPELLED_NUMBER, value_of
from gitdiff_sections.model import HighlightKind, Kind, Token
from gitdiff_sections.text.numbering import MONTHS
from gitdiff_sections.text.parties import bare
from gitdiff_sections.text.references import find_references
from gitdiff_sections.text.vocabulary import CURRENCIES, MODALS, word_list

_NEGATIONS = word_list("highlights.negations")
_NEGATION_PREFIXES = tuple(word_list("highlights.negation_prefixes"))
_NEGATION_OPENERS = word_list("highlights.negation_openers")
_NEGATED_MODALS = dict(entry.split(" = ") for entry in word_list("highlights.negated_modals"))
_IDLE_NEGATIONS = word_list("highlights.idle_negations")
_BINDING = word_list("highlights.binding")
_PERCENT = word_list("highlights.percent") | {"%", "‰"}
_TIME_UNITS = word_list("highlights.time_units")
_UNITS = word_list("highlights.units")
_QUALIFIERS = word_list("highlights.time_qualifiers")
_ARTICLES = word_list("definitions.articles")  # "un jour" is as often "a day" as "one day"
_OF = word_list("references.of")
_VALUE_WORDS = word_list("highlights.value_headings") | CURRENCIES | _PERCENT | _TIME_UNITS | _UNITS

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*(?:k|m|bn|st|nd|rd|th|er)?")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|er)")
_NUMERIC_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}")

# N figure · Y year · ' between thousands · W number in words · B "(30)" · & "and" · C currency · P percent
# U unit of time · u another unit · T "one-year" · Q "business" · M month · D "1.3.2025" · o "of" · ~ a minus sign
# # another word with a figure
# O modal verb · X negation · Z "can't" · n the "ne" of "ne … pas" · A party · a more of its name
_NUMBER = r"(?:[NY](?:[':]?[NY])*W*|W(?:&?W)*)(?:B|\([NY]+\))?"
_PATTERNS = re.compile(
    rf"(?P<date>D|Y-N-N|N[-/]N[-/][NY]|[NW]\.?o?M(?:,?Y)?|M\.?N(?:,?Y)?|MY)"
    rf"|(?P<percentage>~?{_NUMBER}P+(?:\(NP\))?|W+\(NP\))"
    rf"|(?P<duration>{_NUMBER}-?Q*UQ?|T)"
    rf"|(?P<amount>~?C+[-~]?{_NUMBER}C?|~?{_NUMBER}o?C(?:\(C?[NY]+C?\))?)"
    rf"|(?P<quantity>~?{_NUMBER}-?u)|(?P<figure>~?[NY](?:'?[NY])*)"
    rf"|(?P<obligation>O)|(?P<both>Z)|(?P<negation>nX|n.{{1,2}}X|[nX])|(?P<party>Aa*)"
)
_KINDS = {kind.value: kind for kind in HighlightKind} | dict.fromkeys(("quantity", "figure"), HighlightKind.AMOUNT)


class Fact(NamedTuple):
    kind: HighlightKind
    span: range
    meaning: Hashable  # equal for two wordings of one thing
    is_weak: bool = False  # worth telling only when it replaces another of its kind


def find_facts(words: Sequence[Token], span: range, cast: Cast) -> Iterator[Fact]:
    """A bare figure comes as a weak amount with no meaning but its value. Only its place in a table makes it one."""
    part = words[span.start : span.stop]
    parties = cast.find(part)
    classes = _classes(part, {at: "a" if at > own.start else "A" for own in parties for at in own})
    # A figure does not run on into the next cell.
    breaks = [at for at, word in enumerate(part) if word.opens_block or not at]
    for start, end in pairwise([*breaks, len(part)]):
        for match in _PATTERNS.finditer(classes, start, end):
            name, own = match.lastgroup or "", range(*match.span())
            found, first = span[own.start : own.stop], part[own.start].key.lower()
            if name in ("obligation", "both"):
                is_binding = _NEGATED_MODALS.get(first, first) in _BINDING
                yield Fact(HighlightKind.OBLIGATION, found, is_binding, is_weak=is_binding or name == "both")
            if name in ("negation", "both"):
                yield Fact(
                    HighlightKind.NEGATION, found, None, is_weak=_is_idle_negation(part[own.start : own.start + 2])
                )
            elif name == "party":
                yield Fact(HighlightKind.PARTY, found, parties[own], is_weak=True)
            elif name != "obligation":
                meaning = _meaning(part[own.start : own.stop], match[0], name)
                yield Fact(
                    _KINDS[name],
                    found,
                    meaning,
                    is_weak=name in ("figure", "quantity")
                    or first in _ARTICLES
                    or (name == "duration" and bool(_ORDINAL.fullmatch(first))),
                )


def _is_idle_negation(words: Sequence[Token]) -> bool:
    """“nor” only goes on with a negation, “no less than” is none, and “non-essential” only narrows a noun."""
    first, both = words[0].key.lower(), " ".join(word.key.lower() for word in words)
    is_an_answer = words[0].opens_block and all(word.opens_block for word in words)  # "no", alone in its cell
    return first in _IDLE_NEGATIONS or both in _IDLE_NEGATIONS or first.partition("-")[0] == "non" or is_an_answer


def is_bare(fact: Fact) -> bool:
    return isinstance(fact.meaning, _Value) and fact.kind is HighlightKind.AMOUNT and not fact.meaning.units


def names_a_value(heading: str) -> bool:
    """Whether the figures under this heading of a column or a row are amounts."""
    return any(
        word in _VALUE_WORDS or word.removesuffix("s") in _VALUE_WORDS
        for word in re.findall(r"\w+|\S", heading.lower())
    )


class _Value(NamedTuple):
    numbers: frozenset[str]
    units: frozenset[str]


def _meaning(words: Sequence[Token], classes: str, name: str) -> _Value:
    """“ninety (90) days” is “90 days”, and “1 May 2025” is “May 1, 2025”."""
    texts = [
        word.key.lower().rpartition("-")[0] if own == "T" else word.key.lower()
        for word, own in zip(words, classes, strict=True)
    ]
    if name == "date":
        numbers = [
            re.sub(r"^0|\D+$", "", text) or text for text, own in zip(texts, classes, strict=True) if own in "NYWD"
        ]
        ordered = "M" not in classes
        return _Value(
            frozenset([" ".join(numbers)] if ordered else numbers),
            frozenset(t[:3] for t, own in zip(texts, classes, strict=True) if own == "M"),
        )
    runs = re.finditer(r"~?[NY](?:[':]?[NY])*W*|B|[WT](?:&?W)*", classes)
    units = (word.key.lower().rpartition("-")[2] for word, own in zip(words, classes, strict=True) if own in "CPUuQT")
    return _Value(
        frozenset(value_of(texts[run.start() : run.end()]) for run in runs),
        frozenset("%" if "P" in classes else bare(unit).rstrip("s") for unit in units),
    )


def _classes(words: Sequence[Token], parties: dict[int, str]) -> str:
    cited = {at for reference in find_references(words) for at in reference.span}
    pairs = enumerate(pairwise([word.key.lower() for word in words]))
    percent = {at + step for at, (first, second) in pairs if f"{first} {second}" in _PERCENT for step in (0, 1)}
    classes = []
    for at, word in enumerate(words):
        is_before_space = at + 1 < len(words) and bool(words[at + 1].gap)
        if word.label or at in cited or not (word.is_wording or word.kind is Kind.FIELD):
            classes.append("_")
        elif at in percent:
            classes.append("P")
        elif word.key == "-":  # a dash, a sign or a hyphen
            classes.append("_" if is_before_space else "~" if word.gap else "-")
        elif word.key == "." and word.gap and not is_before_space:  # ".05%"
            classes.append("N")
        elif word.key in ("'", ":"):
            classes.append("_" if word.gap or is_before_space else word.key)
        elif (
            word.key.lower() == "no"
            and at + 2 < len(words)
            and words[at + 1].key == "."
            and words[at + 2].key[0].isdigit()
        ):
            classes.append("_")
        else:
            classes.append(parties.get(at) or _class_of(word.key))
    # Words in brackets after a figure only spell it out: "08h30 (eight hours and thirty minutes)".
    return re.sub(r"(?<=#\()[WU&]+(?=\))", lambda spelled: "_" * len(spelled[0]), "".join(classes))


def is_meaningful(key: str) -> bool:
    """Whether a word is, or is part of, a fact other than a party."""
    return _class_of(key) not in "#_&ou-/.,()"


@lru_cache(maxsize=20_000)
def _class_of(key: str) -> str:
    word = key.lower()
    if word[0].isdigit():
        if _NUMERIC_DATE.fullmatch(word):
            return "D"
        is_year = len(word) == 4 and word.startswith(("19", "20")) and word.isdigit()
        return "Y" if is_year else "N" if _FIGURE.fullmatch(word) else "#"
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
    tests = (
        ("O", MODALS),
        ("P", _PERCENT),
        ("U", _TIME_UNITS),
        ("Q", _QUALIFIERS),
        ("C", CURRENCIES),
        ("&", JOINTS),
        ("o", _OF),
    )
    if found := next((letter for letter, vocabulary in tests if word in vocabulary or bare(word) in vocabulary), ""):
        return found
    if word in _UNITS or word.removesuffix("s") in _UNITS:
        return "u"
    return "W" if SPELLED_NUMBER.fullmatch(word) else word if word in ("/", ".", ",", "(", ")") else "_"
