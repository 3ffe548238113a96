"""The wordings that define a term."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from gitdiff_sections.model import Block, Token
from gitdiff_sections.text.vocabulary import MODALS, SMALL_WORDS, phrase_pattern, word_list
from gitdiff_sections.text.words import SUPERSCRIPTS, spaced

_LONGEST_TERM = 80  # characters
_MOST_WORDS = 8
_VERB = phrase_pattern("defining_verbs")
_PLAIN_VERB = phrase_pattern("definitions.plain_verbs")  # these need no quotes and no glossary
_ARTICLE = rf"(?:(?:{phrase_pattern('definitions.articles')})(?:\s|(?<=['’])))"
# After a double quote, an apostrophe closes nothing: “Investors’ Rights”.
_CLOSING = r"(?:[\"”“»]|[’'](?![^\"“”«»]{1,40}[”»]))"
_IN_QUOTES = rf"[\"“”„«‘']\s?([^\"“”«»]{{1,{_LONGEST_TERM}}}?)(?:\(s\))?[,:.]?\s?{_CLOSING}[{SUPERSCRIPTS}]*(?!\w)"
# The term, perhaps another name for it or a qualification, and then a verb or a colon.
_QUOTED = re.compile(rf"(?:(?:the|an?)\s)?{_IN_QUOTES}", re.I)
_DEFINES = re.compile(rf"\s*:|[^.;:]{{0,{_LONGEST_TERM}}}?\b(?:{_VERB})\b", re.I)
_DEFINES_AT_ONCE = re.compile(rf"\s*(?:{_VERB})\b", re.I)

_NAME = re.compile(rf"(?:\s*(?:[,/(]|\b(?:{phrase_pattern('definitions.also')})\b))*\s*{_ARTICLE}?{_IN_QUOTES}", re.I)
_OPENS_WITH_VERB = re.compile(rf"[\s,)]*(?:{_PLAIN_VERB})\b", re.I)
_SEPARATOR = r"\s*:(?!\d|//)|\s*[–—]|\s-\s|\s?-\s"
_UNMARKED = re.compile(rf"(?i:{_ARTICLE})?(?P<term>\w.{{0,{_LONGEST_TERM}}}?),?\s(?:{_PLAIN_VERB})\b")
_IN_GLOSSARY = re.compile(
    rf"(?i:{_ARTICLE})?(?P<term>\w.{{0,{_LONGEST_TERM}}}?)"
    rf"(?:(?:{_SEPARATOR})(?=\s*\S)|\.\s(?=[A-Z])|\s(?:{_VERB}|{phrase_pattern('definitions.glossary_verbs')})\b)"
)
_ANNOUNCED = re.compile(
    rf"(?i:{phrase_pattern('definitions.announcing')})\s(?P<term>\w[^,.;:]{{0,{_LONGEST_TERM}}}?)(?i:\s(?:{phrase_pattern('definitions.announced_verbs')}))\b"
)
_INVERTED = re.compile(
    rf"(?:{phrase_pattern('definitions.inverted')})\s(?P<term>[^,.;:]+?)\s(?:{phrase_pattern('definitions.after_inverted')})\b"
)
_NAMING = phrase_pattern("definitions.naming")
_ANY_QUOTED = re.compile(rf"(?<![\w)]){_IN_QUOTES}|(?<=['’]){_IN_QUOTES}")
_AFTER_NAMING = re.compile(
    rf"\b(?:{_NAMING}|(?:{phrase_pattern('definitions.calling')})[^\"“”]{{0,40}}?)[\s,:]*{_ARTICLE}?$", re.I
)
_IN_BRACKETS = re.compile(rf"(?:[(,;:\"”»]\s?|\b(?:{phrase_pattern('definitions.also')})\s){_ARTICLE}?$", re.I)
_EXAMPLE = re.compile(rf"\b(?:{phrase_pattern('definitions.examples')})(?!\w)", re.I)
_UNQUOTED_NAME = re.compile(
    rf"\((?:(?i:(?:{_NAMING})[\s,:]+)+(?i:{_ARTICLE})?|(?:the|this)\s)(?P<term>[^\W\d_a-z][\w\s'’&-]{{1,40}}?)\)"
)
_MEANS_HERE = re.compile(rf"[^.;:\"“”]{{0,40}}?\s(?:{phrase_pattern('definitions.sure_verbs')})\b")
_FIRST_NAME = re.compile(rf"\W{{0,4}}[^\"“”,]{{1,{_LONGEST_TERM}}},?[\"”]")
_VERB_AT_ONCE = re.compile(rf"\W{{1,3}}(?:{_PLAIN_VERB})\b")
_REACH = 3 * _LONGEST_TERM
# These two are for text in lower case, since a pattern that ignores case is several times slower.
_ANY_VERB = f"{_VERB}|{_PLAIN_VERB}|{phrase_pattern('definitions.announced_verbs')}"
_CUE_AT_START = re.compile(rf"[\"“”„«‘']|\s(?:{_ANY_VERB})".lower().replace(r"\ ", r"\s"))
_CUE_INSIDE = re.compile(rf"[\"“”„«‘]|'(?<!\w')|\((?:the|this|{_NAMING})".lower().replace(r"\ ", r"\s"))
_EITHER = re.compile(rf"\s(?:{phrase_pattern('definitions.either')})\s|/")
_NO_TERMS = word_list("definitions.no_terms")
_PRONOUNS = word_list("definitions.pronouns")
_BRACKETS = re.compile(r"\s?\([^()]*\)")
_remembered = lru_cache(maxsize=16_384)  # the other version has the same paragraphs


@_remembered
def may_open_a_definition(text: str) -> bool:
    """A quick look, which spares most paragraphs a slow one."""
    return bool(_CUE_AT_START.search(text[:_REACH].lower()))


@_remembered
def may_hold_a_definition(text: str) -> bool:
    return bool(_CUE_INSIDE.search(text.lower()))


def defined_term(block: Block) -> str:
    """“"Losses" means …”, or the same with the term in bold. Empty for any other paragraph."""
    if quoted := _QUOTED.match(block.text):
        return " ".join(quoted[1].split()) if _DEFINES.match(block.text, quoted.end()) else ""
    is_marked = block.style.bold and block.lead < min(len(block.text), _LONGEST_TERM)
    if is_marked and _DEFINES_AT_ONCE.match(block.text, block.lead):
        return " ".join(block.text[: block.lead].split()).rstrip(":")
    return ""


@_remembered
def plain_term(text: str) -> str:
    """Without quotes, a closing mark, or another name in brackets."""
    quoted = _NAME.match(text)
    return _without_article((quoted[1] if quoted else _BRACKETS.sub("", text)).strip(' :.,-–—"“”«»'))


def _without_article(term: str) -> str:
    term = term.strip(" ‘’")
    rest = re.sub(f"^{_ARTICLE}", "", term, flags=re.I)
    return rest if rest[:1].isupper() and not re.match(r"[A-Z]{1,2} ", term) else term


def names_in(term: str) -> list[str]:
    """“You or Your” is two."""
    names = _EITHER.split(term)
    return names if all(name[:1].isupper() and len(name) > 2 for name in names) else [term]


def is_term(text: str) -> bool:
    words = text.split()
    is_a_clause = any(word in MODALS for word in words) or any(mark in text for mark in ";:(")
    is_a_name = any(map(str.isalpha, text)) and text not in SMALL_WORDS and "_" not in text
    return 0 < len(words) <= _MOST_WORDS and len(text) > 1 and is_a_name and not is_a_clause


def opens_with_verb(text: str) -> bool:
    return bool(_OPENS_WITH_VERB.match(text))


def opens_an_entry(text: str) -> bool:
    """Not “For this purpose, "control" means …”, which is a part of the entry that it stands in."""
    name = _FIRST_NAME.match(text)
    while name and (other := _NAME.match(text, name.end())):  # “Acme”, “we” and “us” mean
        name = other
    return bool(name and _VERB_AT_ONCE.match(text, name.end()))


@_remembered
def terms_at_start(text: str, marked: str, in_glossary: bool) -> list[str]:
    """What a paragraph defines. `marked` is as much of its start as is in bold or italics."""
    terms, end = [], 0
    while quoted := _NAME.match(text, end):
        terms.append(_without_article(quoted[1]))
        end = quoted.end()
    if terms:
        is_defined = (
            (in_glossary and not terms[0].islower()) or _DEFINES.match(text, end) or re.match(_SEPARATOR, text[end:])
        )
        return [term for term in terms if is_term(term)] if is_defined else []
    if marked and (_DEFINES_AT_ONCE.match(text, len(marked)) or (in_glossary and _is_set_off(text, marked))):
        return names_in(term) if is_term(term := plain_term(marked)) else []
    if in_glossary and (inverted := _INVERTED.match(text)):
        return [inverted["term"]] if is_term(inverted["term"]) else []
    found = _ANNOUNCED.match(text) or (_IN_GLOSSARY if in_glossary else _UNMARKED).match(text)
    term = plain_term(found["term"]) if found else ""
    needs_capitals = found is not None and found.re is not _ANNOUNCED and not re.search(_SEPARATOR, found[0])
    return names_in(term) if is_term(term) and not _is_prose(term, needs_capitals) else []


def _is_set_off(text: str, marked: str) -> bool:
    return marked[-1] in ":.-–—" or bool(re.match(rf"(?:{_BRACKETS.pattern})?(?:{_SEPARATOR}|\.)", text[len(marked) :]))


def _is_prose(term: str, needs_capitals: bool) -> bool:
    """“This means …” and “In this Agreement: …” define nothing."""
    words = term.split()
    if words[0].lower() in _NO_TERMS or "," in term:
        return True
    return needs_capitals and not all(word[0].isupper() or word in SMALL_WORDS for word in words)


def terms_in_a_sentence(tokens: Sequence[Token]) -> Iterator[tuple[str, int, bool]]:
    """Each term, with the token after its name, and whether it is defined in passing: (the "Supplier")."""
    pieces = [spaced(token) if token.is_wording else "" for token in tokens]
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    if may_hold_a_definition(text):
        for end, term, is_in_passing in _terms_in(text):
            yield term, bisect_left(ends, end) + 1, is_in_passing


@_remembered
def _terms_in(text: str) -> list[tuple[int, str, bool]]:
    found = []
    for quoted in _ANY_QUOTED.finditer(text):
        term, before = _without_article(quoted[1] or quoted[2]), text[: quoted.start()]
        names_end = quoted.end()
        while other := _NAME.match(text, names_end):
            names_end = other.end()
        if _OPENS_WITH_VERB.match(text, names_end) or _MEANS_HERE.match(text, names_end):
            found.append((quoted.end(), term, False))
        elif _AFTER_NAMING.search(before[-_LONGEST_TERM:]) or _names_in_brackets(before, term):
            found.append((names_end, term, True))
    for name in _UNQUOTED_NAME.finditer(text):
        if not _is_prose(name["term"], needs_capitals=True):
            found.append((name.end(), name["term"], True))
    return sorted(entry for entry in found if is_term(entry[1]))


def _names_in_brackets(before: str, term: str) -> bool:
    """Not a quotation or an example: (see "Fees"), (such as "Gold")."""
    inside = _BRACKETS.sub("", before)
    inside = inside[inside.rfind("(") :] if "(" in inside else ""
    is_a_name = not term.islower() or term in _PRONOUNS
    return (
        bool(inside)
        and is_a_name
        and bool(_IN_BRACKETS.search(inside))
        and not _EXAMPLE.search(_ANY_QUOTED.sub("", inside)[-40:])
    )


def quoted_names(text: str) -> list[str]:
    """Of a cell that holds nothing else: “"Performance Indicators" or "PIs"”."""
    names, end = [], 0
    while quoted := _NAME.match(text, end):
        names.append(_without_article(" ".join(quoted[1].split())))
        end = quoted.end()
    return names if end == len(text.rstrip(":")) else []
