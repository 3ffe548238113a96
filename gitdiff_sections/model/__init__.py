"""The records that every stage of the pipeline speaks.

Readers yield `Block`s, segmentation makes a `Document` of `Section`s, aligning two gives `Pairing`s,
and redlining those a `Comparison`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """What sort of content a word or an edit is."""

    TEXT = "text"
    ROW = "row"
    FOOTNOTE = "footnote"
    LINK = "link"
    FIELD = "field"
    ANNOTATION = "annotation"
    PICTURE = "picture"


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    ITEM = "item"
    CODE = "code"
    ROW = "row"
    FOOTNOTE = "footnote"


class Style(NamedTuple):
    """Typography. Formats that have no font size leave it at 0."""

    size: float = 0
    bold: bool = False
    italic: bool = False
    underline: str = ""  # the character that a plain-text heading is underlined with
    struck: bool = False
    guessed: bool = False  # from a scan
    hidden: bool = False

    @property
    def voided(self) -> str:
        """Why the text is no part of the wording, if it is not."""
        return "hidden" if self.hidden else "struck out" if self.struck else ""


class Slot(NamedTuple):
    """The column of a cell in a row that has empty ones or, with no `columns`, the depth of a list item."""

    place: int  # from 1
    columns: int = 0

    def __str__(self) -> str:
        return f"{'column' if self.columns else 'list level'} {self.place}"


class Inset(NamedTuple):
    """Content that stands in a block but outside its wording, such as a link target, a comment or a field."""

    offset: int
    kind: Kind
    text: str


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or the like. In `text`, "\\n" is a line wrap, "\\f" a page turn and "\\t" the next cell."""

    text: str
    kind: BlockKind = BlockKind.PARAGRAPH
    page: int | None = None
    line: int | None = None
    style: Style = field(default_factory=Style)  # of the first words after any number
    lead: int = 0  # where that style ends in `text`
    centred: bool = False
    level: int | None = None  # a heading level that the format declares
    insets: tuple[Inset, ...] = ()
    slots: tuple[Slot, ...] = ()  # one for each cell that has text, where the format shows them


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


@dataclass(frozen=True, slots=True)
class SetAside:
    """Text that belongs to no section."""

    kind: AsideKind
    text: str
    page: int | None = None
    value: str = ""  # the part that is compared between versions: no page number, and empty for pure layout


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A page that could not be read or, with no `page`, the whole file."""

    cause: str
    digest: str  # of the unread content, to tell whether it changed
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Scan:
    """A page that was read by OCR."""

    page: int
    digest: str  # of how it looks


@dataclass(frozen=True, slots=True)
class Picture:
    name: str  # as it stands in the text; the same only for the same content
    thumbnail: bytes = field(repr=False)  # shades of grey


@dataclass(frozen=True, slots=True, kw_only=True)
class BesideText:
    """What a reader finds apart from the running text. Segmenting passes it on."""

    set_aside: tuple[SetAside, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    notes: tuple[str, ...] = ()  # on how it was read; each goes on from "The document"
    pictures: tuple[Picture, ...] = ()
    scans: tuple[Scan, ...] = ()
    is_secret: bool = False  # it took a password to open

    @property
    def failure(self) -> str | None:
        """Why none of the file could be read."""
        return next((part.cause for part in self.unreadable if part.page is None), None)

    @property
    def note_sentences(self) -> list[str]:
        return [f"The document {note}." for note in self.notes]

    @property
    def may_be_stored(self) -> bool:
        """A secret must not reach the disk, and what is unreadable now may not be so with a password or with OCR."""
        return not self.is_secret and not self.unreadable


@dataclass(frozen=True, slots=True)
class Extraction(BesideText):
    """What a reader yields."""

    blocks: tuple[Block, ...]


class Token(NamedTuple):
    """A word or a punctuation mark. A tuple, because a long document has half a million."""

    text: str
    key: str  # equal for the same word in another shape
    gap: str = " "  # before it: "", " ", "\t" for a new cell or "\n" for a new block
    kind: Kind = Kind.TEXT
    page: int | None = None
    line: int | None = None
    label: bool = False  # numbers an item of a list, or a footnote
    broken: str = ""  # the key with a mark at each hyphen that may be only a line break
    slot: Slot | None = None

    @property
    def counts(self) -> bool:
        """Whether it is a word in word counts; punctuation, labels, link targets and comments are not."""
        return self.key[0].isalnum() and not self.label


def spell(words: Iterable[Token]) -> str:
    return "".join([word.gap + word.text for word in words]).lstrip()


def count_words(words: Iterable[Token]) -> int:
    return len([word for word in words if word.key[0].isalnum() and not word.label])  # `counts`, without the calls


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and its own body, without subsections. Text before the first heading has level 0."""

    index: int
    number: str | None
    title_words: tuple[Token, ...] = field(repr=False)
    words: tuple[Token, ...] = field(repr=False)
    level: int
    page: int | None = None
    line: int | None = None
    keywords: str = ""  # our name for a paragraph of a document that has no headings

    @property
    def own_title(self) -> str:
        return " ".join(spell(self.title_words).split())

    @property
    def title(self) -> str:
        return self.own_title or self.keywords

    @property
    def title_generated(self) -> bool:
        return bool(self.keywords)

    @property
    def text(self) -> str:
        return spell(self.words)

    @property
    def heading(self) -> str:
        """As the document has it, so never our keywords."""
        return f"{self.number or ''} {self.own_title}".strip()


@dataclass(frozen=True, slots=True)
class Document(BesideText):
    path: str
    digest: str  # of the file's bytes
    sections: tuple[Section, ...] = ()


@dataclass(frozen=True, slots=True)
class Pairing:
    """One side is empty for an added or a removed section, and holds several for a split or a merge."""

    old: tuple[Section, ...]
    new: tuple[Section, ...]
    moved: bool = False


class Op(StrEnum):
    EQUAL = "equal"
    DELETE = "delete"
    INSERT = "insert"


class Cause(StrEnum):
    """Why an edit is no change of wording."""

    MOVED = "moved"
    RENUMBERED = "renumbered"


@dataclass(frozen=True, slots=True)
class Edit:
    op: Op
    text: str
    cause: Cause | None = None
    move_id: int | None = None  # shared by both ends of a move, and by the edits inside the moved passage
    old_section: int | None = None
    new_section: int | None = None
    page: int | None = None
    kind: Kind = Kind.TEXT
    words: int = 0
    slot: str | None = None  # "column 2", when the words are the same and only this changed
    set_aside: AsideKind | None = None  # set in `Comparison.set_aside_edits`

    @property
    def rewords(self) -> bool:
        return self.op is not Op.EQUAL and self.cause is None


class HighlightKind(StrEnum):
    """In the order in which a review lists them."""

    AMOUNT = "amount"
    PERCENTAGE = "percentage"
    DURATION = "duration"
    PARTY = "party"
    NEGATION = "negation"
    OBLIGATION = "obligation"
    DATE = "date"


@dataclass(frozen=True, slots=True)
class Highlight:
    """An edit that tends to matter. A side that has nothing is empty."""

    kind: HighlightKind
    old: str
    new: str


class Status(StrEnum):
    UNCHANGED = "unchanged"
    MODIFIED = "modified"
    ADDED = "added"
    REMOVED = "removed"
    SPLIT = "split"
    MERGED = "merged"


@dataclass(frozen=True, slots=True)
class Change:
    """What became of a section. `status` speaks of the body alone."""

    status: Status
    old: tuple[Section, ...]
    new: tuple[Section, ...]
    moved: bool = False
    renumbered: bool = False
    retitled: bool = False
    moved_to: str | None = None
    change: float = 0.0
    lost: float = 0.0
    title_edits: tuple[Edit, ...] = ()
    edits: tuple[Edit, ...] = ()
    highlights: tuple[Highlight, ...] = ()
    only_replaced_terms: bool = False  # all its edits are among `Comparison.replaced_terms`

    @property
    def section(self) -> Section:
        """The section that names this change: the new one, if there is one."""
        return (self.new or self.old)[0]

    @property
    def notable(self) -> bool:
        """Whether more happened than a renumbering."""
        return self.status is not Status.UNCHANGED or self.moved or self.retitled


@dataclass(frozen=True, slots=True)
class ReplacedTerm:
    old: str
    new: str
    count: int
    left_in: tuple[int, ...]  # the new sections that still have the old term


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    message: str
    old_sections: tuple[int, ...] = ()
    new_sections: tuple[int, ...] = ()
    accepted: str | None = None  # the reason given
    quote: str = ""  # the opening of the text in question

    @property
    def blocks(self) -> bool:
        return self.severity is Severity.ERROR and self.accepted is None


class FileStatus(StrEnum):
    ADDED = "added"
    DELETED = "deleted"
    MODIFIED = "modified"
    SAME_TEXT = "same-text"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two versions of a document. `old` and `new` hold the sections as they were cut for comparing."""

    old: Document | None
    new: Document | None
    status: FileStatus
    changes: tuple[Change, ...] = ()
    set_aside_edits: tuple[Edit, ...] = ()
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()
    replaced_terms: tuple[ReplacedTerm, ...] = ()

    @property
    def old_path(self) -> str | None:
        return self.old.path if self.old else None

    @property
    def new_path(self) -> str | None:
        return self.new.path if self.new else None

    @property
    def path(self) -> str:
        return self.new_path or self.old_path or ""

    def sections_of(self, finding: Finding) -> tuple[list[Section], list[Section]]:
        old, new = (document.sections if document else () for document in (self.old, self.new))
        return [old[index] for index in finding.old_sections], [new[index] for index in finding.new_sections]

    def subject_of(self, finding: Finding) -> Section | None:
        """The section by which a finding is named."""
        old, new = self.sections_of(finding)
        return next(iter(old or new), None)

    def without_guard(self) -> Comparison:
        """For a document that nobody guards: what comparing found is still told, but blocks nothing."""
        return replace(self, findings=tuple(replace(finding, severity=Severity.WARNING) for finding in self.findings))


@dataclass(frozen=True, slots=True)
class Revision:
    """What one commit did to one clause."""

    commit: str
    author: str
    date: str
    subject: str
    comparison: Comparison
    change: Change
    reason: str | None  # from the approval


class Topic(NamedTuple):
    """Sentences that `structure` put together."""

    title: str
    sentences: list[str]
