"""Weigh the evidence that a block opens a section, and find where its title ends."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gitdiff_sections.model import Block, BlockKind, Style
from gitdiff_sections.text.numbering import ANNEX_WORDS, LABEL, Number, Numeral, parse_number
from gitdiff_sections.text.vocabulary import SMALL_WORDS

_LONGEST_TITLE = 24  # words, when typography marks it
_LONGEST_PLAIN_TITLE = 12  # words, when nothing does
_LARGER = 0.9  # points above the size of the text
DECLARED = 100.0  # the evidence for a heading that the format declares

_RUN_IN = re.compile(r"([^.:\t]{2,120}?)\s?([.:])(?:\s+(?=[^\sa-z])|$)")
_TITLE_END = re.compile(r"[\s.:–—-]*(?<!-(?=\d))")
_HEADING_KINDS = (BlockKind.PARAGRAPH, BlockKind.ROW, BlockKind.ITEM)


class Look(NamedTuple):
    """How a heading stands out from the text. Headings of one rank look alike."""

    size: int = 0  # points above the size of the text
    underline: str = ""
    bold: bool = False
    italic: bool = False
    declared: int = 0

    @property
    def prominent(self) -> bool:
        return bool(self.size > 0 or self.underline or self.bold or self.declared)


@dataclass(slots=True)
class Heading:
    at: int  # the block that it opens
    number: Number | None = None
    title: str = ""
    body_start: int = 0  # in its last block
    blocks: int = 1
    look: Look = Look()  # noqa: RUF009
    evidence: float = 0.0
    series: tuple[str, Numeral, int] | None = None  # keyword, numeral and depth, once a chain has taken it
    level: int = 1

    @property
    def last(self) -> int:
        return self.at + self.blocks - 1


def find_candidates(blocks: Sequence[Block]) -> list[Heading]:
    """Every block that could open a section, with the evidence for it."""
    styles: Counter[Style] = Counter()
    for block in blocks:
        styles[block.style] += block.lead
        styles[Style(block.style.size)] += len(block.text) - block.lead
    body = max(styles, key=styles.__getitem__, default=Style())
    candidates: list[Heading] = []
    for at, block in enumerate(blocks):
        if block.kind not in _HEADING_KINDS or (candidates and candidates[-1].last == at):
            continue
        following = blocks[at + 1] if at + 1 < len(blocks) else None
        number = parse_number(block.text)
        if block.level:
            title = block.text[number.end if number else 0 :]
            heading = Heading(
                at, number, _trim(title), len(block.text), look=Look(declared=block.level), evidence=DECLARED
            )
            candidates.append(heading)
        elif number:
            candidates.append(_numbered(at, block, number, following, body))
        elif unnumbered := _unnumbered(at, block, following, body):
            candidates.append(unnumbered)
    return candidates


def _look(block: Block, body: Style) -> Look:
    style = block.style
    larger = style.size - body.size
    size = round(larger) if abs(larger) >= _LARGER else 0
    return Look(size, style.underline, style.bold and not body.bold, style.italic and not body.italic)


def _numbered(at: int, block: Block, number: Number, following: Block | None, body: Style) -> Heading:
    look = _look(block, body)
    heading = Heading(at, number, body_start=number.end, look=look)
    rest = block.text[number.end :]
    title_end = _title_end(block, number.end, look)
    if title_end:
        heading.title = _trim(block.text[number.end : title_end])
        tail = _TITLE_END.match(block.text, title_end)
        heading.body_start = tail.end() if tail else title_end
    elif not rest and following and _is_title_line(following, body, look):
        heading.title, heading.body_start, heading.blocks = _trim(following.text), len(following.text), 2

    depth = len(number.readings[0].parts)
    evidence = 1.5 if number.keyword else 0.5 if depth > 1 else -1.5
    if number.readings[0].numeral is not Numeral.ARABIC and not number.keyword:
        evidence -= 1
    if look.prominent:
        evidence += 3 if look.size > 0 or look.underline else 2 if heading.title or not rest else 1
    if heading.title:
        stands_alone = heading.body_start == len(block.text)
        is_item = stands_alone and (following is None or _is_sibling(number, following))
        evidence += 0 if is_item and not look.prominent else 1 + 0.5 * heading.title.isupper()
    elif (
        rest[:1].islower()
        or rest[:1] in (",", "%", "€", "$")
        or (number.keyword and rest and not number.closed and depth == 1)
    ):
        evidence -= 3.5  # "Section 5 survives", "2.5 times"
    elif not rest and not number.keyword:
        evidence -= 1.5
    if block.kind is BlockKind.ITEM or look.size < 0:
        evidence -= 2
    if "\t" in rest:
        evidence -= 2 if look.size <= 0 else 0
    heading.evidence = evidence + 0.5 * (number.keyword in ANNEX_WORDS and block.centred)
    return heading


def _title_end(block: Block, start: int, look: Look) -> int | None:
    """Where the title after a number ends, or None for a clause that has no title."""
    text = block.text
    rest = text[start:].partition("\t")[0]
    if not rest:
        return None
    marked = text[start : block.lead].partition("\t")[0]
    if (look.prominent or look.italic) and marked.strip():
        is_whole = len(marked) == len(rest)
        after = text[start + len(marked) :].lstrip()
        # Bold words that merely start a sentence, such as a defined term, are no title.
        is_set_off = is_whole or marked.rstrip()[-1] in ".:–—-?" or not (after[:1].islower() or after[:1] in ',"”')
        if is_set_off and len(marked.split()) <= _LONGEST_TITLE and not (is_whole and _is_sentence(marked, look)):
            return start + len(marked)
    if rest[0].islower():
        return None
    if _reads_as_title(rest):
        return start + len(rest)
    run_in = _RUN_IN.match(rest)
    if run_in and _reads_as_title(run_in[1]) and (run_in[2] == ":" or _is_short_or_capitalised(run_in[1])):
        if run_in.end() < len(rest) or _is_capitalised(run_in[1]) or run_in[2] == ".":
            return start + run_in.end(1)
    return None


def _is_sentence(text: str, look: Look) -> bool:
    return look.size <= 0 and text.endswith((".", ":")) and len(text.split()) > 10 and not _is_capitalised(text)


def _reads_as_title(text: str) -> bool:
    words = text.split()
    return (
        0 < len(words) <= _LONGEST_PLAIN_TITLE
        and not text.endswith((".", ",", ";", ":", "。", "；"))
        and ". " not in text
        and words[-1] not in SMALL_WORDS
        and any(map(str.isalpha, text))
    )


def _is_capitalised(text: str) -> bool:
    return not any(word[0].islower() and word not in SMALL_WORDS for word in text.split())


def _is_short_or_capitalised(text: str) -> bool:
    return len(text.split()) <= 4 or _is_capitalised(text)


def _is_sibling(number: Number, following: Block) -> bool:
    after = parse_number(following.text)
    return after is not None and after.keyword == number.keyword and after.value.count(".") == number.value.count(".")


def _is_title_line(block: Block, body: Style, number_look: Look) -> bool:
    """Whether this is the "PURPOSE" under an "Article 1" that has its line to itself."""
    if block.kind is not BlockKind.PARAGRAPH or block.level or parse_number(block.text) or LABEL.match(block.text):
        return False
    look = _look(block, body)
    stands_out = (look.prominent and block.lead == len(block.text)) or block.text.isupper() or block.centred
    return _reads_as_title(block.text) and (stands_out or not number_look.prominent) and not block.text[0].islower()


def _unnumbered(at: int, block: Block, following: Block | None, body: Style) -> Heading | None:
    """A line that stands out by its type or, where there is none, by capitals, centring or being alone."""
    look = _look(block, body)
    title = block.text.partition("\t")[0]
    is_side_heading = title != block.text
    if block.kind is BlockKind.ITEM or not title or LABEL.match(title) or not any(map(str.isalpha, title)):
        return None
    if look.size > 0 or look.underline:
        fits = len(title.split()) <= _LONGEST_TITLE and (not title.endswith((".", ",", ";")) or len(title.split()) < 6)
        evidence = 3 if fits and (block.lead >= len(title) or look.size > 1) else 0
    elif title[0].islower() or look.size < 0 or following is None or following.level:
        evidence = 0
    elif is_side_heading:
        evidence = 2 * (look.bold and block.lead <= len(title) + 1 and len(block.text) > 200 + len(title))
    elif look.bold:
        evidence = 2 * (block.lead == len(title) and _reads_as_title(title) and following.kind is not BlockKind.ROW)
    else:
        is_plain_text = block.page is None and not block.style.italic
        opening = title.partition(": ")[0]
        is_marked = title.isupper() or (is_plain_text and (block.centred or _is_capitalised(opening)))
        leads_text = len(following.text) > 100 or following.text.endswith(":") or parse_number(following.text)
        evidence = bool(_reads_as_title(title) and "\n" not in title and is_marked and leads_text and not block.insets)
    return Heading(at, None, _trim(title), len(title), look=look, evidence=evidence) if evidence else None


def _trim(title: str) -> str:
    """A run-in heading needs a full stop that the same heading on its own line does not."""
    return re.sub(r"\s*(?:(?<!\.)\.|:|\s[–—-]|—)$", "", title.strip())
