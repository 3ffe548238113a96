"""Tell the labels of list items, which may shift freely, from numbers that mean something."""

import re
from collections.abc import Sequence

from gitdiff_sections.model import Kind, Token
from gitdiff_sections.text.numbering import LABEL, MONTHS, label_positions, parse_number
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, MODALS
from gitdiff_sections.text.words import SUPERSCRIPTS

_REACH = 30  # labels of nested lists that may stand between an item and the next
_SHORTEST_INLINE_ITEM = 3  # "(a) and (b)" cites two items; it does not list them
_RULE_NUMBER = re.compile(r"[(\[]?(?:[A-Z]{0,4}-?(?:\d{1,3}(?!\d)[a-z]{0,2}\.?){1,6}\+*[.)\]]|[a-zA-Z]\))(?=\s+\S)")


def rule_number(text: str, is_bullet: bool) -> str:
    """The number that opens a rule and needs no series to show it, such as “2i2b)”; after a bullet, also “Rule 4:”."""
    number = found[0] if (found := _RULE_NUMBER.match(text)) else ""
    if not is_bullet:
        return number if number.endswith(")") and not LABEL.fullmatch(number) else ""
    if number:
        return "" if text.split()[1].lower() in MONTHS else number
    named = parse_number(text)
    return named.text if named and named.keyword and named.closed else ""


def mark_labels(bodies: Sequence[list[Token]]) -> None:
    """Set `label` on the words that count through a list, in the bodies of one document.

    A label needs a neighbour in its series, so "thirty (30) days" is none, wherever the line breaks.
    """
    found = [
        (body, at)
        for body in bodies
        for at, word in enumerate(body)
        if not word.key.isalpha()
        and (word.gap == "\n" or (word.gap == "\t" and _opens_text(body, at)) or (word.gap and word.key[0] == "("))
        and LABEL.fullmatch(word.key)
    ]
    places = [label_positions(body[at].key) for body, at in found]
    for order, (body, at) in enumerate(found):
        word = body[at]
        if word.gap == " " and not _opens_inline_item(body, at):
            continue
        if at + 1 < len(body) and body[at + 1].key.lower() in MONTHS and body[at + 1].key.lower() not in MODALS:
            continue  # "1. Juli"
        is_first = word.opens_block and not word.key[-1].isdecimal() and any(place == 1 for _, place in places[order])
        if is_first or any(
            any((series, place - 1) in before for before in places[max(0, order - _REACH) : order])
            or any((series, place + 1) in after for after in places[order + 1 : order + _REACH])
            for series, place in places[order]
        ):
            body[at] = word._replace(label=True)


def _opens_text(body: list[Token], at: int) -> bool:
    """A figure alone in its cell is a value."""
    return at + 1 < len(body) and not body[at + 1].opens_block and not body[at].key[-1].isdigit()


def _opens_inline_item(body: list[Token], at: int) -> bool:
    if not at or at + 1 == len(body) or not body[at + 1].counts or body[at + 1].key in CONJUNCTIONS:
        return False
    if any(LABEL.fullmatch(word.key) for word in body[max(0, at - _SHORTEST_INLINE_ITEM + 1) : at]):
        return False
    return body[at - 1].key in CONJUNCTIONS or body[at - 1].key in (":", ";", ",", ".")


def mark_footnotes(title: list[Token], body: list[Token]) -> None:
    """Set `label` on the number of each note, and on its mark."""
    marks = {w.key for w in body if w.kind is Kind.FOOTNOTE and w.gap == "\n" and w.key[0] in SUPERSCRIPTS}
    for words in (title, body):
        words[:] = [word._replace(label=True) if word.key in marks else word for word in words]
