"""Weigh the evidence that a block opens a section."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gitdiff_sections.model import Block, BlockKind, Format, Style
from gitdiff_sections.segment.definitions import defined_term, quoted_names
from gitdiff_sections.segment.side_headings import Row, row_of_each, stray_titles
from gitdiff_sections.segment.titles import (
    LONGEST_MARKED,
    body_start,
    is_capitalised,
    is_noun_phrase,
    is_whole_title,
    reads_as_title,
    title_end,
    trim,
)
from gitdiff_sections.text.numbering import ANNEX_WORDS, LABEL, Number, Numeral, parse_number

_SHORTEST_CLAUSE_IN_A_ROW = 100  # characters
_LARGER = 0.9  # points above the size of the text
DECLARED = 100.0  # the evidence for a heading that the format declares

_LONGEST_CLOSED_TITLE = 5  # words of a large line that ends like a sentence
_MOST_LINES = 3  # of a heading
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

_HEADING_KINDS = (BlockKind.PARAGRAPH, BlockKind.BULLET)


class Look(NamedTuple):
    """How a heading stands out from the text. Headings of one rank look alike."""

    size: int = 0  # points above the size of the text
    underline: str = ""
    bold: bool = False
    italic: bool = False
    declared: int = 0
    underlined: bool = False
    guessed: bool = False  # from a scan, whose type cannot be held against that of other pages

    def differs_from(self, other: "Look") -> bool:
        """Drafters slip between italics and underlining, so either counts as the other."""
        if self == other or self.guessed or other.guessed or self.declared or other.declared:
            return False
        return len({(own.size, own.underline, own.bold, own.italic or own.underlined) for own in (self, other)}) > 1

    @property
    def prominent(self) -> bool:
        return bool(self.size > 0 or self.underline or self.bold or self.declared)


@dataclass(slots=True)
class Heading:
    at: int  # the block that it opens
    number: Number | None = None
    title: str = ""
    title_start: tuple[int, int] = (0, 0)  # a block, and an offset in it
    title_end: int = 0  # in its last block
    body_start: int = 0  # likewise
    blocks: int = 1
    look: Look = Look()  # noqa: RUF009
    evidence: float = 0.0
    series: tuple[str, Numeral, int] | None = None  # keyword, numeral and depth, once a chain has taken it
    level: int = 1

    @property
    def last(self) -> int:
        return self.at + self.blocks - 1

    def take_title(self, text: str, start: int, end: int) -> None:
        """`text` is that of its last block."""
        self.title = trim(text[start:end])
        self.title_start, self.title_end = (self.last, start), start + len(self.title)
        self.body_start = body_start(text, self.title_end if end < len(text) else end)

    def take_in(self, rest: "Heading") -> None:
        self.title, self.blocks = f"{self.title} {rest.title}", self.blocks + 1
        self.title_end, self.body_start = rest.title_end, rest.body_start


def find_candidates(blocks: Sequence[Block]) -> list[Heading]:
    """Every block that could open a section, with the evidence for it."""
    styles: Counter[Style] = Counter()
    for block in blocks:
        styles[block.style] += block.lead
        styles[Style(block.style.size)] += len(block.text) - block.lead
    body = max(styles, key=styles.__getitem__, default=Style())
    candidates: list[Heading] = []
    rows = list(row_of_each(blocks))
    for at, (block, row) in enumerate(zip(blocks, rows, strict=True)):
        if block.kind not in _HEADING_KINDS or not block.text or (candidates and candidates[-1].last == at):
            continue
        following = blocks[at + 1] if at + 1 < len(blocks) else None
        number = parse_number(block.text)
        if not number and (defined_term(block) or (row.later_cells and quoted_names(block.text))):
            continue
        if block.level and (number or row.may_hold_heading):
            heading = _declared(at, block, number, following, body)
            if heading and number and _is_styled_item(heading, number, block):
                heading = _numbered(at, block, number, following, body, row)
        elif number and (row.is_first or (not row.later_cells and len(number.readings[0].parts) > 1)):
            heading = _numbered(at, block, number, following, body, row)
        else:
            is_item = block.kind is BlockKind.BULLET and not _has_ornament(block, blocks[at - 1], following)
            heading = _unnumbered(at, block, following, body, row) if row.is_first and not is_item else None
        if heading and candidates and _goes_on_with(candidates[-1], heading, blocks):
            candidates[-1].take_in(heading)
        elif heading:
            candidates.append(heading)
    strays = stray_titles({heading.at for heading in candidates}, blocks, rows)
    return [heading for heading in candidates if heading.number or heading.at not in strays]


def _has_ornament(block: Block, before: Block, following: Block | None) -> bool:
    """On a page, a bullet before a bold line that stands in no list only adorns a heading."""
    neighbours = before.bullet, following.bullet if following else block.bullet
    is_listed = block.bullet in neighbours or before.text.endswith((":", "："))
    return block.style.bold and not is_listed and block.format in (Format.PDF, Format.WORD)


def _goes_on_with(heading: Heading, rest: Heading, blocks: Sequence[Block]) -> bool:
    """On a page, a heading may be typed as several paragraphs, centred or in capitals, which in print are its lines."""
    above, below = blocks[heading.last], blocks[rest.at]
    if heading.last + 1 != rest.at or heading.body_start < len(above.text) or heading.blocks == _MOST_LINES:
        return False
    if above.format not in (Format.WORD, Format.PDF) or rest.number or not (heading.title and rest.title):
        return False
    are_in_capitals = not heading.number and above.text.isupper() and below.text.isupper()
    looks_alike = heading.look == rest.look and above.style.size == below.style.size
    is_near = above.page == below.page and (below.line or 0) - (above.line or 0) <= _MOST_LINES
    return looks_alike and is_near and (are_in_capitals or (above.centred and below.centred))


def _declared(at: int, block: Block, number: Number | None, following: Block | None, body: Style) -> Heading | None:
    """A heading style is evidence of a heading. Its text is a title only as far as it reads as one."""
    look, start = _look(block, body), number.end if number else 0
    heading = Heading(at, number, body_start=start, look=Look(declared=block.level or 0), evidence=DECLARED)
    stands_out = block.format is not Format.WORD or (look.prominent and block.lead == len(block.text))
    is_item = not number and LABEL.match(block.text)
    may_run_in = not is_item and (number or look.prominent)
    if start == len(block.text):
        _take_title_line(heading, following, body, look)
    elif is_whole_title(block, start, stands_out) and (stands_out or not is_item):
        heading.take_title(block.text, start, len(block.text))
    elif may_run_in and (end := title_end(block, start, _is_marked(look) and not stands_out, False)):
        heading.take_title(block.text, start, end)
    elif not number and block.format is Format.WORD:
        return None
    return heading


def _is_styled_item(heading: Heading, number: Number, block: Block) -> bool:
    """Word's heading styles number lists too. A plain "2." before a sentence must show what it is, as in print."""
    is_plain = not number.keyword and "." not in number.value
    return block.format is Format.WORD and is_plain and not heading.title and number.end < len(block.text)


def _is_marked(look: Look) -> bool:
    return look.prominent or look.italic or look.underlined


def _look(block: Block, body: Style) -> Look:
    style = block.style
    larger = style.size - body.size
    size = round(larger) if abs(larger) >= _LARGER else 0
    return Look(
        size,
        style.underline,
        style.bold and not body.bold,
        style.italic and not body.italic,
        underlined=style.underlined and not style.bold,
        guessed=style.guessed,
    )


def _numbered(at: int, block: Block, number: Number, following: Block | None, body: Style, row: Row) -> Heading:
    heading, start, later_cells = Heading(at, number), number.end, row.later_cells
    is_alone = start == len(block.text)
    if is_alone and following and later_cells and following.cell != block.cell:  # its text is in the next cell
        block, start, later_cells, heading.blocks = following, 0, later_cells - 1, 2
    heading.look, heading.body_start = _look(block, body), start
    if end := title_end(block, start, _is_marked(heading.look), heading.look.size > 0):
        heading.take_title(block.text, start, end)
    elif is_alone and heading.blocks == 1:
        _take_title_line(heading, following, body, heading.look)
    rest = block.text[start:]
    has_text = bool(later_cells) or (bool(rest) and heading.body_start < len(block.text))
    heading.evidence = (
        _number_evidence(number)
        + _wording_evidence(heading, number, rest, has_text, following)
        + _type_evidence(heading, number, block, rest)
        + _table_evidence(heading, block, row._replace(later_cells=later_cells))
    )
    if not heading.title and rest.startswith(("“", '"')):  # the type of a defined term is not that of its number
        heading.look = Look(heading.look.size, guessed=heading.look.guessed)
    elif not heading.title:  # italics over a whole clause are emphasis
        heading.look = heading.look._replace(italic=False)
    return heading


def _take_title_line(heading: Heading, following: Block | None, body: Style, number_look: Look) -> None:
    if following and _is_title_line(following, body, number_look):
        heading.blocks = 2
        heading.take_title(following.text, 0, len(following.text))


def _number_evidence(number: Number) -> float:
    """“Article 4” is nearly always a heading, “4.2” often, and “4.” or “D.” more often an item of a list."""
    numeral, parts = number.readings[0]
    if number.keyword:
        return -_KEYWORD if number.text[0].islower() else _KEYWORD
    evidence = _SEVERAL_PARTS if len(parts) > 1 else _LIKE_AN_ITEM
    return evidence if numeral is Numeral.ARABIC else evidence + _NOT_A_FIGURE


def _wording_evidence(heading: Heading, number: Number, rest: str, has_text: bool, following: Block | None) -> float:
    if heading.title:
        if heading.look.prominent or has_text:
            return _TITLE + _SLIGHT if heading.title.isupper() else _TITLE
        # In plain type, a short line is a heading if text follows, and an item if the next number does.
        return 0 if following is None or _is_sibling(number, following) else _LEADS_TEXT
    if not rest:
        return 0 if number.keyword else _LIKE_AN_ITEM
    reads_on = not number.closed and (rest[0] in ",%€$" or (number.keyword and "." not in number.value))
    is_quantity = rest[0].islower() and number.value.count(".") < 2  # "4.2.1" is none, whatever follows
    return _READS_ON if is_quantity or reads_on else 0


def _type_evidence(heading: Heading, number: Number, block: Block, rest: str) -> float:
    look = heading.look
    if look.size > 0 or look.underline:
        return _LARGE
    evidence = _SLIGHT if number.keyword in ANNEX_WORDS and block.centred else 0
    if look.bold:
        evidence += _BOLD_TITLE if heading.title or not rest else _BOLD_OPENING
    if look.size < 0 or (block.kind is BlockKind.BULLET and "." not in number.value):
        evidence += _SUBORDINATE
    return evidence


def _table_evidence(heading: Heading, block: Block, row: Row) -> float:
    """A number in a table mostly counts its rows. But a clause may be laid out as one, with its title beside it."""
    if not block.cell:
        return 0
    cells = row.later_cells if heading.title else row.later_cells + 1
    if block.cell.is_inferred:
        return _SUBORDINATE * cells if heading.title or cells > 1 else 0
    is_caption = heading.title and heading.look.prominent and not row.later_cells
    if cells > 1 or (row.length < _SHORTEST_CLAUSE_IN_A_ROW and not is_caption):
        return _IN_A_TABLE
    return _SUBORDINATE if row.later_cells else 0


def _is_sibling(number: Number, following: Block) -> bool:
    after = parse_number(following.text)
    return after is not None and after.keyword == number.keyword and after.value.count(".") == number.value.count(".")


def _is_title_line(block: Block, body: Style, number_look: Look) -> bool:
    """Whether this is the "PURPOSE" under an "Article 1" that has its line to itself."""
    if block.kind is not BlockKind.PARAGRAPH or block.cell or parse_number(block.text) or LABEL.match(block.text):
        return False
    look = _look(block, body)
    if block.level and block.format is not Format.WORD:
        return False
    stands_out = (look.prominent and block.lead == len(block.text)) or block.text.isupper() or block.centred
    return reads_as_title(block.text) and (stands_out or not number_look.prominent) and not block.text[0].islower()


def _unnumbered(at: int, block: Block, following: Block | None, body: Style, row: Row) -> Heading | None:
    """A line that stands out by its type or, where there is none, by capitals, centring or being alone."""
    look = _look(block, body)
    title = block.text
    if block.cell and not row.may_hold_heading:
        return None
    if LABEL.match(title) or not any(map(str.isalpha, title)):
        return None
    opens_like_a_title = title[0].isalnum() or title[0] in '"“‘«'
    has_blank = "___" in title or "...." in title
    if not opens_like_a_title or has_blank or title.count("(") != title.count(")"):
        return None
    if title.endswith(":") and not _opens_prose(block, following):
        return None
    evidence = _unnumbered_evidence(block, look, following, row)
    if not evidence:
        return None
    heading = Heading(at, look=look, evidence=evidence)
    heading.take_title(title, 0, len(title))
    return heading


def _opens_prose(block: Block, following: Block | None) -> bool:
    """“Refunds:” is a heading before a paragraph. Before a list, or with a verb, it is the start of a sentence."""
    if following is None or following.kind is not BlockKind.PARAGRAPH or following.cell or block.depth:
        return False
    is_prose = following.text[:1].isupper() and not LABEL.match(following.text) and len(following.text) > _TEXT_BELOW
    return is_prose and block.format not in (Format.PDF, Format.WORD) and is_noun_phrase(block.text.removesuffix(":"))


def _unnumbered_evidence(block: Block, look: Look, following: Block | None, row: Row) -> float:
    title = block.text.removesuffix(":").rstrip()
    if look.size > 0 or look.underline:
        longest = _LONGEST_CLOSED_TITLE if title.endswith((".", ",", ";")) else LONGEST_MARKED
        return _LARGE if len(title.split()) <= longest and (block.lead >= len(title) or look.size > 1) else 0
    if title[0].islower() or look.size < 0 or following is None:
        return 0
    if following.level and following.format is not Format.WORD:
        return 0
    is_bold = look.bold and block.lead >= len(title)
    if look.bold:
        return _BOLD_TITLE if is_bold and reads_as_title(title) else 0
    if row.later_cells:
        return 0
    has_no_type = block.format is not Format.PDF and not block.style.italic
    is_in_title_case = is_capitalised(title.partition(": ")[0]) and "," not in title
    is_marked = title.isupper() or (has_no_type and (block.centred or is_in_title_case or title != block.text))
    leads_text = len(following.text) > _TEXT_BELOW or following.text.endswith(":") or parse_number(following.text)
    is_one_line = "\n" not in title and not block.insets
    return _TITLE if is_marked and leads_text and is_one_line and reads_as_title(title) else 0
