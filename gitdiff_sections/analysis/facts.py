"""Find the words that tend to cost money: amounts, periods, dates, obligations, negations and parties.

Each word gets a one-letter class from the vocabularies, and patterns over those letters find the phrases.
"""

import re
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gitdiff_sections.model import HighlightKind, Kind, Token
from gitdiff_sections.text.numbering import MONTHS
from gitdiff_sections.text.parties import ROLES, bare, party_named
from gitdiff_sections.text.references import find_references
from gitdiff_sections.text.vocabulary import MODALS, word_list

_NEGATIONS = word_list("highlights.negations")
_NEGATION_PREFIXES = tuple(word_list("highlights.negation_prefixes"))
_NEGATION_OPENERS = word_list("highlights.negation_openers")
_PERCENT = word_list("highlights.percent") | {"%", "‰"}
_CURRENCIES = word_list("highlights.currencies") | set("$€£¥₹")
_UNITS = word_list("highlights.time_units")
_QUALIFIERS = word_list("highlights.time_qualifiers")
_JOINTS = word_list("highlights.number_joints")
_OF = word_list("references.of")

_NUMBER_WORD = "(?:" + "|".join(sorted(word_list("highlights.numbers"), key=lambda word: (-len(word), word))) + ")"
_SPELLED_NUMBER = re.compile(rf"{_NUMBER_WORD}(?:-?(?:(?:{'|'.join(sorted(_JOINTS))})-?)?{_NUMBER_WORD}){{0,8}}")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)?(?:k|m|bn|st|nd|rd|th|er)?")
_NUMERIC_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}")
_SUM = re.compile(r"\d{1,3}(?:[.,]\d{3})+(?:[.,]\d\d)?")

# N figure · Y year · S figure that is plainly a sum · W number in words · B "(30)" · & "and" · C currency · P percent
# U unit of time · T "one-year" · Q "business" · M month · D "1.3.2025" · o "of" · ~ a minus sign · O modal verb
# X negation · n the "ne" of "ne … pas" · A party
_NUMBER = r"(?:[NYS]+W*|W(?:&?W)*)(?:B|\([NYS]+\))?"
_PATTERNS = re.compile(
    rf"(?P<date>D|Y-N-N|N[-/]N[-/][NY]|[NW]\.?o?M(?:,?Y)?|M\.?N(?:,?Y)?|MY)"
    rf"|(?P<percentage>~?{_NUMBER}P+(?:\(NP\))?|W+\(NP\))"
    rf"|(?P<duration>{_NUMBER}-?Q*UQ?|T)"
    rf"|(?P<amount>~?C+[-~]?{_NUMBER}C?|~?{_NUMBER}o?C(?:\(C?[NYS]+C?\))?|~?S)"
    rf"|(?P<year>Y)|(?P<figure>~?[NB]+)|(?P<obligation>O)|(?P<negation>nX|n.{{1,2}}X|[nX])|(?P<party>A)"
)
_KINDS = {kind.value: kind for kind in HighlightKind} | {"year": HighlightKind.DATE, "figure": HighlightKind.AMOUNT}


class Fact(NamedTuple):
    kind: HighlightKind
    span: range
    is_weak: bool  # worth telling only when it replaces another of its kind


def find_facts(words: Sequence[Token], span: range, parties: Set[str]) -> Iterator[Fact]:
    part = words[span.start : span.stop]
    cited = {at for reference in find_references(part) for at in reference.span}
    pairs = enumerate(pairwise([word.key.lower() for word in part]))
    percent = {at + step for at, (first, second) in pairs if f"{first} {second}" in _PERCENT for step in (0, 1)}
    classes = []
    for at, word in enumerate(part):
        if word.label or at in cited or word.kind in (Kind.LINK, Kind.PICTURE, Kind.OTHER):
            classes.append("_")
        elif at in percent:
            classes.append("P")
        elif word.key == "-" and at + 1 < len(part) and part[at + 1].gap:
            classes.append("_")  # a dash, not a sign
        elif word.key == "-" and word.gap:
            classes.append("~")
        else:
            is_initial = len(word.key) == 1 and at + 2 < len(part) and not part[at + 1].gap + part[at + 2].gap  # "U.S."
            is_party = not is_initial and party_named(word.key, ROLES if word.key.islower() else parties)
            classes.append("A" if is_party else _class_of(word.key))
    # A figure does not run on into the next cell.
    breaks = [at for at, word in enumerate(part) if word.gap in ("\t", "\n") or not at]
    for start, end in zip(breaks, [*breaks[1:], len(part)], strict=False):
        for match in _PATTERNS.finditer("".join(classes[start:end])):
            name = match.lastgroup or ""
            found = span[start + match.start() : start + match.end()]
            yield Fact(_KINDS[name], found, name in ("year", "figure", "party"))


def is_meaningful(key: str) -> bool:
    """Whether a word is, or is part of, a fact other than a party."""
    return _class_of(key) not in "_&o-/.,()"


@lru_cache(maxsize=20_000)
def _class_of(key: str) -> str:
    word = key.lower()
    if word[0].isdigit():
        if _NUMERIC_DATE.fullmatch(word):
            return "D"
        is_year = len(word) == 4 and word.startswith(("19", "20")) and word.isdigit()
        return "Y" if is_year else "S" if _SUM.fullmatch(word) else "N" if _FIGURE.fullmatch(word) else "_"
    if word[0] == "(" and word[1:-1].isdigit():
        return "B"
    if (
        word in MONTHS
        and (key[0].isupper() or word not in MODALS)
        and not _SPELLED_NUMBER.fullmatch(word)
        and key != "MAY"
    ):
        return "M"
    if word in _NEGATION_OPENERS or (word[:2] in _NEGATION_OPENERS and word[1:2] == "'"):
        return "n"
    if word in _NEGATIONS or word.startswith(_NEGATION_PREFIXES):
        return "X"
    number, _, unit = word.rpartition("-")
    if unit in _UNITS and _SPELLED_NUMBER.fullmatch(number):
        return "T"
    tests = (
        ("O", MODALS),
        ("P", _PERCENT),
        ("U", _UNITS),
        ("Q", _QUALIFIERS),
        ("C", _CURRENCIES),
        ("&", _JOINTS),
        ("o", _OF),
    )
    found = next((letter for letter, vocabulary in tests if word in vocabulary or bare(word) in vocabulary), "")
    return found or (
        "W" if _SPELLED_NUMBER.fullmatch(word) else word if word in ("-", "/", ".", ",", "(", ")") else "_"
    )
