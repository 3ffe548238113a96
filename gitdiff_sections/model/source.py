"""What a reader yields: blocks of styled runs, each of which knows where in the file it stands."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from gitdiff_sections.model.origin import Origin
from gitdiff_sections.model.private import Private
from gitdiff_sections.model.unread import Box, PageLayout, Trace


class Format(StrEnum):
    PDF = "pdf"
    WORD = "word"
    HTML = "html"
    MARKDOWN = "markdown"
    LATEX = "latex"
    ASCIIDOC = "asciidoc"
    RST = "rst"
    TYPST = "typst"
    ORG = "org"
    TEXT = "text"

    @property
    def is_marked_up(self) -> bool:
        """Whether it declares its paragraphs, items and cells. Otherwise they are inferred from printed lines."""
        return self not in ("pdf", "text")  # looking up a member is slow


class Kind(StrEnum):
    """What sort of content a word or an edit is."""

    TEXT = "text"
    ROW = "row"
    FOOTNOTE = "footnote"
    LINK = "link"
    FIELD = "field"
    ANNOTATION = "annotation"
    PICTURE = "picture"
    OTHER = "other"  # what the second witness found


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    BULLET = "bullet"
    CODE = "code"
    FOOTNOTE = "footnote"


class Style(NamedTuple):
    """Typography. Formats that have no font size leave it at 0."""

    size: float = 0
    bold: bool = False
    italic: bool = False
    underline: str = ""  # the character of the line that plain text has under a heading
    struck: bool = False
    guessed: bool = False  # from a scan
    hidden: bool = False
    small_caps: bool = False
    underlined: bool = False
    cites: str = ""  # the label of which it is the number or the title

    @property
    def concealment(self) -> str:
        """Why the text is no part of the wording, if it is not."""
        if self.hidden:
            return "hidden"
        return "struck out" if self.struck else ""


class Run(NamedTuple):
    """Text in one style that stands in one piece in the file. The space that joins two pieces has no origin."""

    text: str
    style: Style = Style()
    origin: Origin | None = None


class Inset(NamedTuple):
    """Content that stands in a block but outside its wording: a link target, a comment, a field, struck text."""

    offset: int  # in the block's text
    kind: Kind
    runs: tuple[Run, ...]
    private: Private | None = None
    author: str = ""  # of a comment

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])


class Cell(NamedTuple):
    """A place in a table. All count from 0, and a merged cell spans several `rows` or `columns`."""

    table: int
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    is_header: bool = False  # the format says so
    is_inferred: bool = False  # from white space alone

    def shares_row(self, other: Cell | None) -> bool:
        return other is not None and self.table == other.table and self.row == other.row

    @property
    def row_span(self) -> range:
        return range(self.row, self.row + self.rows)

    @property
    def column_span(self) -> range:
        return range(self.column, self.column + self.columns)


class Stop(NamedTuple):
    """Where the text of a block goes on after tabs or a row of spaces."""

    offset: int
    left: float  # in ems, as far as that can be told without the font


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or the like. In `text`, which is that of its runs, "\\n" is a line wrap."""

    text: str
    runs: tuple[Run, ...]
    format: Format
    kind: BlockKind = BlockKind.PARAGRAPH
    page: int | None = None
    line: int | None = None
    style: Style = field(default_factory=Style)  # of the first words after any number
    lead: int = 0  # where that style ends in `text`
    centred: bool = False
    level: int | None = None  # a heading level that the format declares
    insets: tuple[Inset, ...] = ()
    cell: Cell | None = None
    depth: int | None = None  # how many list items enclose it, where the format says
    items_closed: int | None = None  # after a list: how many of its levels this leaves, by its indentation
    bullet: str = ""  # the character that stands before it
    indent: float | None = None  # in ems, where the format says
    first_line: float = 0  # how much further in its first line starts
    stops: tuple[Stop, ...] = ()
    is_set_apart: bool = True  # false where only its wording or a short line above show that it starts
    tops_column: bool = False  # it stands first on its page, or higher than what was read before it
    in_contents: bool = False  # the format declares it an entry of a table of contents
    floats: bool = False  # it stands in a frame or a text box, and so may be printed anywhere on its page
    private: Private | None = None  # in the block that an inset's tokens stand in

    def __hash__(self) -> int:
        return hash(self.text)  # each of its tokens holds it, so hashing must not walk its runs

    @property
    def is_note(self) -> bool:
        return self.kind is BlockKind.FOOTNOTE

    def run_at(self, offset: int) -> tuple[Run, int]:
        """The run that holds `text[offset]`, and where in it."""
        for run in self.runs:
            if offset < len(run.text):
                return run, offset
            offset -= len(run.text)
        raise IndexError(offset)


class AsideKind(StrEnum):
    HEADER = "header"
    FOOTER = "footer"
    WATERMARK = "watermark"
    MARGIN = "margin"
    FRONT_MATTER = "front-matter"
    LINK = "link"
    PICTURE = "picture"
    PAGE_NUMBER = "page-number"
    LINE_NUMBER = "line-number"
    CONTENTS = "contents"
    TABLE_HEADER = "table-header"
    BULLET = "bullet"
    UNPRINTED = "unprinted"


@dataclass(frozen=True, slots=True)
class SetAside:
    """Text that belongs to no section."""

    kind: AsideKind
    text: str
    page: int | None = None
    value: str = ""  # the part that is compared between versions: no page number, and empty for pure layout
    origin: Origin | None = None
    is_mentioned: bool = False  # only one of two formats can carry it, and a note says so
    private: Private | None = None


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A page that could not be read or, with no `page`, the whole file."""

    cause: str
    digest: str  # of the unread content, to tell whether it changed
    page: int | None = None
    is_empty: bool = False  # there was nothing to read


class ScannedWord(NamedTuple):
    line: int  # as in an `Origin`
    offset: int
    text: str
    box: Box  # on the page as it is stored, before any rotation
    confidence: float  # Tesseract's, out of 100


@dataclass(frozen=True, slots=True)
class Scan:
    """A page that was read by OCR."""

    page: int
    digest: str  # of how it looks
    words: tuple[ScannedWord, ...] = field(default=(), repr=False)
    angle: float = 0  # in degrees, clockwise, by which the page as it is stored turns upright and level


class Tracked(NamedTuple):
    """Who made a tracked change in a Word file, and when."""

    author: str
    date: str | None  # as the file has it, in ISO 8601


class TrackedText(NamedTuple):
    origin: Origin
    text: str
    is_insertion: bool
    by: Tracked


class MarkedText(NamedTuple):
    origin: Origin
    text: str
    inserted: Tracked | None = None
    deleted: Tracked | None = None


@dataclass(frozen=True, slots=True)
class Markup:
    """The tracked changes of a Word file."""

    changes: tuple[TrackedText, ...]
    texts: tuple[MarkedText, ...]  # all that its paragraphs hold, in order, with what is deleted


class Picture(NamedTuple):
    """Where a picture is stored. It is decoded only if the other version lacks it."""

    name: str  # as it stands in the text; the same only for the same content
    part: str = ""  # the attachment that it belongs to, if any
    member: str = ""  # of a Word file
    xref: int = 0  # in a PDF
    mask_xref: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class ReaderReport:
    """What a reader finds apart from the running text. Segmenting passes it on."""

    format: Format = Format.TEXT
    unreadable: tuple[Unreadable, ...] = ()
    notes: tuple[str, ...] = ()  # on how it was read; each goes on from "The document"
    pictures: tuple[Picture, ...] = ()
    scans: tuple[Scan, ...] = ()
    traces: tuple[Trace, ...] = ()
    layouts: tuple[PageLayout, ...] = ()
    is_secret: bool = False  # it took a password to open

    @property
    def failure(self) -> str | None:
        """Why none of the file could be read."""
        return next((part.cause for part in self.unreadable if part.page is None), None)

    @property
    def is_all_scanned(self) -> bool:
        return bool(self.scans) and {layout.page for layout in self.layouts} <= {scan.page for scan in self.scans}

    @property
    def note_sentences(self) -> list[str]:
        return [f"The document {note}." for note in self.notes]

    @property
    def may_be_stored(self) -> bool:
        """A secret must not reach the disk, and what is unreadable now may not be so with a password or with OCR."""
        return not self.is_secret and not self.unreadable


@dataclass(frozen=True, slots=True)
class Extraction(ReaderReport):
    """What a reader yields."""

    blocks: tuple[Block, ...]
    set_aside: tuple[SetAside, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    markup: Markup | None = None
    is_portfolio: bool = False  # its attachments are what it is
    converted: bytes = field(default=b"", repr=False)  # the Word file that was read in its place
    conflict_markers: tuple[tuple[int, str], ...] = ()  # of a text file, each with its line


@dataclass(frozen=True, slots=True)
class Attachment:
    """A document inside another."""

    name: str
    content: bytes = field(repr=False)  # only if it has pages or pictures, which may have to be drawn
    extraction: Extraction
