"""Weigh the evidence that a block opens a section."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gitdiff_sections.model import Block, BlockKind, Style
from gitdiff_sections.segment.titles import LONGEST_MARKED, body_start, is_capitalised, reads_as_title, title_end, trim
from gitdiff_sections.text.numbering import ANNEX_WORDS, LABEL, Number, Numeral, parse_number

_SHORTEST_CLAUSE_IN_A_ROW = 100  # characters
_LARGER = 0.9  # points above the size of the text
DECLARED = 100.0  # the evidence for a heading that the format declares

_LONGEST_CLOSED_TITLE = 5  # words of a large line that ends like a sentence
_TEXT_BESIDE = 200  # characters beside a side heading; with fewer, it is a row of a table
_TEXT_BELOW = 100  # characters of the paragraph under a heading in plain type

# Evidence adds up, and a number needs more than 0 with what its chain is worth. Each weight is for one sign.
_KEYWORD = 1.5  # "Article 4"; as much against, if it is in lower case and so ends a sentence that wrapped
_SEVERAL_PARTS = 0.5  # "4.2"
_LIKE_AN_ITEM = -1.5  # "4.", or a bare number
_NOT_A_FIGURE = -1  # "D." and "IV." are items more often still
_TITLE = 1
_SLIGHT = 0.5  # a title in capitals; an annex that is centred
_LEADS_TEXT = 2  # a short line in plain type, with text under it
_READS_ON = -3.5  # "Section 5 survives", "2.5 times"
_LARGE = 3  # or underlined
_BOLD_TITLE, _BOLD_OPENING = 2, 1
_SUBORDINATE = -2  # a list item, small type, and each cell that follows
_IN_A_TABLE = -10

_HEADING_KINDS = (BlockKind.PARAGRAPH, BlockKind.ROW, BlockKind.ITEM)


class Look(NamedTuple):
    """How a heading stands out from the text. Headings of one rank look alike."""

    size: int = 0  # points above the size of the text
    underline: str = ""
    bold: bool = False
    italic: bool = False
    declared: int = 0
    guessed: bool = False  # from a scan, whose type cannot be held against that of other pages

    def differs_from(self, other: "Look") -> bool:
        return self != other and not (self.guessed or other.guessed)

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
                at, number, trim(title), len(block.text), look=Look(declared=block.level), evidence=DECLARED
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
    return Look(
        size, style.underline, style.bold and not body.bold, style.italic and not body.italic, guessed=style.guessed
    )


def _numbered(at: int, block: Block, number: Number, following: Block | None, body: Style) -> Heading:
    look = _look(block, body)
    heading = Heading(at, number, body_start=number.end, look=look)
    if end := title_end(block, number.end, look.prominent or look.italic, look.size > 0):
        heading.title, heading.body_start = trim(block.text[number.end : end]), body_start(block.text, end)
    elif number.end == len(block.text) and following and _is_title_line(following, body, look):
        heading.title, heading.body_start, heading.blocks = trim(following.text), len(following.text), 2
    heading.evidence = (
        _number_evidence(number)
        + _wording_evidence(heading, number, block, following)
        + _type_evidence(heading, number, block)
    )
    return heading


def _number_evidence(number: Number) -> float:
    """“Article 4” is nearly always a heading, “4.2” often, and “4.” or “D.” more often an item of a list."""
    numeral, parts = number.readings[0]
    if number.keyword:
        return -_KEYWORD if number.text[0].islower() else _KEYWORD
    return (_SEVERAL_PARTS if len(parts) > 1 else _LIKE_AN_ITEM) + _NOT_A_FIGURE * (numeral is not Numeral.ARABIC)


def _wording_evidence(heading: Heading, number: Number, block: Block, following: Block | None) -> float:
    rest = block.text[number.end :]
    if heading.title:
        if heading.look.prominent or heading.body_start < len(block.text):
            return _TITLE + _SLIGHT * heading.title.isupper()
        # In plain type, a short line is a heading if text follows, and an item if the next number does.
        return 0 if following is None or _is_sibling(number, following) else _LEADS_TEXT
    if not rest:
        return 0 if number.keyword else _LIKE_AN_ITEM
    reads_on = not number.closed and (rest[0] in ",%€$" or (number.keyword and "." not in number.value))
    return _READS_ON if rest[0].islower() or reads_on else 0


def _type_evidence(heading: Heading, number: Number, block: Block) -> float:
    look = heading.look
    if look.size > 0 or look.underline:
        return _LARGE
    evidence = (
        0.0 if not look.bold else _BOLD_TITLE if heading.title or number.end == len(block.text) else _BOLD_OPENING
    )
    if block.kind is BlockKind.ITEM or look.size < 0:
        evidence += _SUBORDINATE
    if block.kind is BlockKind.ROW:  # one cell after a title may be the text beside a side heading
        cells = block.text.count("\t", number.end) + (not heading.title)
        is_declared_table = block.page is None and (cells > 1 or len(block.text) < _SHORTEST_CLAUSE_IN_A_ROW)
        evidence += _IN_A_TABLE if is_declared_table else _SUBORDINATE * cells if heading.title or cells > 1 else 0
    return evidence + _SLIGHT * (number.keyword in ANNEX_WORDS and block.centred)


def _is_sibling(number: Number, following: Block) -> bool:
    after = parse_number(following.text)
    return after is not None and after.keyword == number.keyword and after.value.count(".") == number.value.count(".")


def _is_title_line(block: Block, body: Style, number_look: Look) -> bool:
    """Whether this is the "PURPOSE" under an "Article 1" that has its line to itself."""
    if block.kind is not BlockKind.PARAGRAPH or block.level or parse_number(block.text) or LABEL.match(block.text):
        return False
    look = _look(block, body)
    stands_out = (look.prominent and block.lead == len(block.text)) or block.text.isupper() or block.centred
    return reads_as_title(block.text) and (stands_out or not number_look.prominent) and not block.text[0].islower()


def _unnumbered(at: int, block: Block, following: Block | None, body: Style) -> Heading | None:
    """A line that stands out by its type or, where there is none, by capitals, centring or being alone."""
    look = _look(block, body)
    title = block.text.partition("\t")[0]
    is_side_heading = title != block.text
    if block.kind is BlockKind.ITEM or not title or LABEL.match(title) or not any(map(str.isalpha, title)):
        return None
    if (
        not (title[0].isalnum() or title[0] in '"“‘«')
        or title.endswith(":")
        or "___" in title
        or "...." in title
        or title.count("(") != title.count(")")
    ):
        return None
    if look.size > 0 or look.underline:
        fits = len(title.split()) <= LONGEST_MARKED and (
            not title.endswith((".", ",", ";")) or len(title.split()) <= _LONGEST_CLOSED_TITLE
        )
        evidence = _LARGE if fits and (block.lead >= len(title) or look.size > 1) else 0
    elif title[0].islower() or look.size < 0 or following is None or following.level:
        evidence = 0
    elif is_side_heading:
        evidence = _BOLD_TITLE * (
            look.bold and block.lead <= len(title) + 1 and len(block.text) > _TEXT_BESIDE + len(title)
        )
    elif look.bold:
        evidence = _BOLD_TITLE * (block.lead == len(title) and reads_as_title(title))
    else:
        is_plain_text = block.page is None and not block.style.italic
        opening = title.partition(": ")[0]
        is_marked = title.isupper() or (
            is_plain_text and (block.centred or (is_capitalised(opening) and "," not in title))
        )
        leads_text = len(following.text) > _TEXT_BELOW or following.text.endswith(":") or parse_number(following.text)
        evidence = bool(reads_as_title(title) and "\n" not in title and is_marked and leads_text and not block.insets)
    return Heading(at, None, trim(title), len(title), look=look, evidence=evidence) if evidence else None
