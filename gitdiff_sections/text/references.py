"""Find cross-references, such as the "7.5(b)" of "Section 7.5(b)"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gitdiff_sections.model import Kind, Token
from gitdiff_sections.text.numbering import HEADING_WORDS, read_value
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, phrase_pattern, word_list

_ITEM_WORDS = word_list("references.items")
_OPENERS = HEADING_WORDS | word_list("references.words")
_JOINERS = CONJUNCTIONS | word_list("references.ranges") | {",", "-", "–", "/", "&"}
_OF = word_list("references.of")
_ARTICLES = word_list("references.articles")
_INSTRUMENTS = tuple(word_list("references.instruments"))
_OWN = word_list("references.own")
_ELSEWHERE = word_list("references.elsewhere")
_VALUE = re.compile(r"[0-9]{1,4}(?:er|[a-z])?(?:\.[0-9]{1,3})*|[IVXL]+|[A-Z]|\(\w{1,5}\)")
_LAW = f"(?<![Tt]his )(?:{'|'.join(sorted(name.capitalize() for name in word_list('references.laws')))})"
LAW = re.compile(rf"\b{_LAW}\b")
_LAW_BEFORE = re.compile(rf"\b{_LAW}(?: \d{{4}})?(?: [,(])?$")  # "Companies Act 2006, section 29"
_STANDARD = phrase_pattern("references.standards").upper()
_STANDARD_BEFORE = re.compile(rf"\b(?:{_STANDARD}) ?\d+(?: [,(])?$")  # "RFC 5280, section 4"
_LAW_AFTER = re.compile(rf"(?:(?:of|under|in) (?:the )?)?(?:(?:[A-Z]\S*|[()]|of|and) )*?{_LAW}\b")
_LOOK_AHEAD = 12  # words in which the name of another instrument may follow
_LONGEST_ABBREVIATION = 4  # letters, as in "para."
_LONGEST_ACRONYM = 7  # letters


class Reference(NamedTuple):
    opener: int  # where "Section" stands
    span: range  # of the number
    keyword: str
    steps: tuple[str, ...]  # "7.5", "b"
    external: bool  # it cites another instrument
    explicit: bool  # it says that it cites this one: "of this Agreement"

    @property
    def names_an_item(self) -> bool:
        """By its keyword, such as "paragraph"."""
        return self.keyword in _ITEM_WORDS


def find_references(words: Sequence[Token]) -> Iterator[Reference]:
    for opener in [at for at, word in enumerate(words) if _keyword(word.key) in _OPENERS]:
        at = opener + 1
        if at < len(words) and words[at].key == "." and len(_keyword(words[opener].key)) <= _LONGEST_ABBREVIATION:
            at += 1
        spans = []
        while span := _number_at(words, at):
            spans.append(span)
            at = _after_aside(words, span.stop)
            end = at
            while at < min(end + 2, len(words)) and words[at].key.lower() in _JOINERS:
                at += 1
            if at == end:
                break
        if spans:
            after = _after_aside(words, spans[-1].stop)
            external = _names_another_instrument(words, opener, after)
            explicit = not external and any(word.key.lower() in _OF for word in words[after : after + 1])
            for span in spans:
                steps = tuple(words[at].key.strip("()") for at in span if words[at].key != ".")
                yield Reference(opener, span, _keyword(words[opener].key), steps, external, explicit)


@lru_cache(maxsize=50_000)
def _keyword(key: str) -> str:
    return key.lower().rpartition("'")[2]  # "l'article"


def _number_at(words: Sequence[Token], start: int) -> range | None:
    if start >= len(words) or words[start].opens_block or not _VALUE.fullmatch(words[start].key):
        return None
    end = start + 1
    while end < len(words) and not words[end].gap:
        dotted = words[end].key == "." and end + 1 < len(words) and not words[end + 1].gap
        at = end + 1 if dotted else end
        step = words[at].key
        if not (_VALUE.fullmatch(step) or (dotted and step.isalpha() and read_value(step))):
            break
        end = at + 1
    return range(start, end)


def _after_aside(words: Sequence[Token], at: int) -> int:
    """Skip a link target, or a title in brackets: "Section 5 (Indemnity)"."""
    if at < len(words) and words[at].key == "(":
        at = next((end + 1 for end in range(at, min(at + _LOOK_AHEAD, len(words))) if words[end].key == ")"), at)
    return at + 1 if at < len(words) and words[at].kind is Kind.LINK else at


def _names_another_instrument(words: Sequence[Token], opener: int, at: int) -> bool:
    """“Article 28 of the GDPR”, “§ 3 Abs. 2 BGB”, “15 U.S.C. § 7001”."""
    before = [word.key for word in words[max(0, opener - 3) : opener]]
    if before and (_is_acronym(before[-1]) or before[-3:] == [".", "C", "."]) and not words[opener].key.isupper():
        return True
    if any(word.key == "]" for word in words[max(0, opener - 4) : opener]):  # "[RFC 3339], section 5"
        return True
    lead = " ".join(word.key for word in words[max(0, opener - 4) : opener])
    if _LAW_BEFORE.search(lead) or _STANDARD_BEFORE.search(lead):
        return True
    following = [word.key for word in words[at : at + _LOOK_AHEAD]]
    if _LAW_AFTER.match(" ".join(following)):
        return True
    if following and following[0] in _ELSEWHERE:
        return True
    if following[:1] == [":"] and following[1:2] and following[1].isdigit():  # "artikel 7:652"
        return True
    while following and (following[0].lower() in _OPENERS or _VALUE.fullmatch(following[0]) or following[0] == ","):
        following = following[2:] if following[1:2] == ["."] and following[0].isalpha() else following[1:]
    if not following or following[0].lower() not in _OF:
        name = following[0] if following else ""
        return (name.istitle() and name.lower().endswith(_INSTRUMENTS)) or (
            _is_acronym(name) and not words[opener].key.isupper()
        )
    rest = [key.lower().rpartition("'")[2] for key in following[1:4] if key.lower() not in _ARTICLES]
    return not rest or rest[0] not in _OWN


def _is_acronym(key: str) -> bool:
    return 2 <= len(key) <= _LONGEST_ACRONYM and key.isalpha() and sum(map(str.isupper, key)) >= max(2, len(key) - 2)
