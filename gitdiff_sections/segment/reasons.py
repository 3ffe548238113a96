"""What is not compared must have a reason that can be checked. Where it has none, it is compared after all.

There are two: it numbers a page or a line, or it repeats words that are compared where they stand.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from gitdiff_sections.model import AsideKind, Reading, Section, SetAside, Token
from gitdiff_sections.model.hierarchy import subtree
from gitdiff_sections.segment.contents import CONTENTS_TITLES
from gitdiff_sections.text.numbering import parse_number
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import squash

_HEADING_MARKS = frozenset(".:)-–—：、")
_CLOSING_MARK = re.compile(r"\s|[-–—.:|/·•,;()'’\"“”](?!\d)|(?<=\s)[-–—|/·•]")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ROMAN_PAGE = re.compile(r"[ivx]{1,5}")
_PAGE_WORDS = word_list("page_words")
_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER)


def is_heading_mark(token: Token) -> bool:
    """Whether it may close a heading, which in another layout would need no mark."""
    return _HEADING_MARKS.issuperset(token.key)


def checked_set_aside(reading: Reading, sections: Sequence[Section]) -> tuple[tuple[SetAside, ...], tuple[str, ...]]:
    """What is set aside, each with the value that is compared; and a fault for each reason that did not hold."""
    headings = cache(lambda: _headings_by_page(sections))

    @cache
    def compared_text() -> str:
        return squash("".join([token.text for token in reading.tokens if token.is_wording]))

    @cache
    def has_reason(kind: AsideKind, text: str, value: str) -> bool:
        if kind is AsideKind.CONTENTS and (number := parse_number(text)):
            text = text[number.end :]  # which may be out of date
        kept = set(_WORD.findall(value.casefold()))
        rest = [word for word in _WORD.findall(text.casefold()) if word not in kept]
        while rest and _numbers_a_page(rest[-1]):
            rest.pop()
        return not rest or "".join(rest) in CONTENTS_TITLES or squash("".join(rest)) in compared_text()

    checked, faults = [], []
    for item, _ in reading.set_aside:
        is_stored_anew = item.kind is AsideKind.PICTURE and bool(item.value)  # and compared under its old name
        needs_reason = item.value != item.text and not item.is_mentioned and not is_stored_anew
        if needs_reason and not has_reason(item.kind, item.text, item.value):
            noun = item.kind.replace("-", " ")
            faults.append(
                f'"{item.text}" was set aside as a repeat ({noun}), but stands nowhere else, and so is compared'
            )
            item = replace(item, value=item.text)
        elif item.kind in _RUNNING and item.page and _spelling(item.value) in headings()[item.page]:
            item = replace(item, value="")  # a running head changes with the heading that it repeats
        checked.append(item)
    return tuple(checked), tuple(dict.fromkeys(faults))


def _headings_by_page(sections: Sequence[Section]) -> dict[int, set[str]]:
    """Those that each page stands under, in whole or in part."""
    found: dict[int, set[str]] = defaultdict(set)
    for section in sections:
        last = subtree(sections, section.index)[-1]
        following = sections[last.index + 1 : last.index + 2]
        end = following[0].page if following else max((word.page or 0 for word in last.words), default=last.page)
        for page in range(section.page or 0, (end or 0) + 1):
            found[page].update(map(_spelling, (section.heading, section.own_title, section.number or "")))
    return found


def _spelling(text: str) -> str:
    """A running head may have other capitals, and another mark between number and title."""
    return _CLOSING_MARK.sub("", text).casefold()


def _numbers_a_page(word: str) -> bool:
    return word.isdecimal() or word in _PAGE_WORDS or bool(_ROMAN_PAGE.fullmatch(word))
