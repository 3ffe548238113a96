"""A document: one stream of tokens and a tree of ranges over it. Its sections are views of those."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gitdiff_sections.model.source import Extraction, ReaderReport, SetAside
from gitdiff_sections.model.tokens import Token, spell
from gitdiff_sections.model.tree import Node, NodeKind


class Definition(NamedTuple):
    term: str
    span: range  # of all that says what the term means
    is_in_passing: bool = False  # as in: Acme Ltd (the "Supplier")


@dataclass(frozen=True)
class Section:
    """A heading and its own body, without subsections. Text before the first heading has level 0."""

    index: int
    number: str | None
    title_words: tuple[Token, ...] = field(repr=False)
    words: tuple[Token, ...] = field(repr=False)
    level: int
    page: int | None = None
    line: int | None = None
    # Gives our name for each paragraph of a document that has no headings. That is costly, and seldom shown.
    find_keywords: Callable[[], Sequence[str]] | None = field(default=None, repr=False, compare=False)
    path: str = ""  # as a lawyer cites it: "7.5", "B.2", "Schedule 2, 1.3"; with no number, its title
    title_above: str = ""  # the nearest one among the sections that it stands in
    heading_span: range = range(0)  # in the stream, with the number and the closing marks; the body follows
    title_start: int = 0
    parts: tuple[Node, ...] = field(default=(), repr=False)  # the paragraphs, items, tables and notes of its body
    definitions: tuple[Definition, ...] = field(default=(), repr=False)

    @property
    def keywords(self) -> str:
        return self.find_keywords()[self.index] if self.find_keywords else ""

    @property
    def term(self) -> str:
        """What it defines, if it is one definition and no more."""
        return next((own.term for own in self.definitions if own.span == self.span and not own.is_in_passing), "")

    @cached_property
    def own_title(self) -> str:
        return " ".join(spell(self.title_words).split())

    @property
    def title(self) -> str:
        return self.own_title or self.keywords

    @property
    def title_generated(self) -> bool:
        return bool(self.keywords)

    @cached_property
    def text(self) -> str:
        return spell(self.words)

    @property
    def heading(self) -> str:
        """As the document has it, so never our keywords."""
        return f"{self.number or ''} {self.own_title}".strip()

    @property
    def start(self) -> int:
        return self.heading_span.stop

    @cached_property
    def span(self) -> range:
        return range(self.start, self.start + len(self.words))

    @property
    def extent(self) -> range:
        """With its heading."""
        return range(self.heading_span.start, self.span.stop)

    def token(self, position: int) -> Token:
        return self.words[position - self.heading_span.stop]

    def tokens_in(self, span: range) -> tuple[Token, ...]:
        return self.words[span.start - self.start : span.stop - self.start]


class Cut(NamedTuple):
    """A heading among the tokens: its number stands before `title`, and its closing marks after it."""

    start: int
    title: range
    body: int
    number: str | None
    level: int
    is_borrowed: bool = False  # from the other version, so that its level says nothing of this one

    @property
    def span(self) -> range:
        """For a paragraph that stands in for a section, its first word."""
        return range(self.start, max(self.body, self.start + 1))

    def moved(self, place: Callable[[int], int]) -> "Cut":
        """`place` gives the new position for an old one."""
        title = range(place(self.title.start), place(self.title.stop))
        return self._replace(start=place(self.start), title=title, body=place(self.body))


class Reading(NamedTuple):
    """What segmenting has decided of a document. The other version may still add to that."""

    extraction: Extraction
    tokens: list[Token]  # of the running text, with each note after the paragraph that has its mark
    cuts: list[Cut]
    set_aside: list[tuple[SetAside, list[Token]]]
    notes: tuple[str, ...] = ()
    is_proofread: bool = False  # a scan, whose misread words have given way to those of the other version
    host: Extraction | None = None  # as it was read, if `extraction` has the text of its attachments too
    fault: str = ""  # why it is read as plain text


class Structure(NamedTuple):
    """In `tokens`, each section's heading is followed by its text and its notes. What is set aside comes last."""

    sections: tuple[Section, ...] = ()
    tokens: tuple[Token, ...] = ()
    tree: Node = Node(NodeKind.DOCUMENT, range(0))
    set_aside: tuple[SetAside, ...] = ()
    faults: tuple[str, ...] = ()  # the invariants that failed, and what was done instead
    plain_reading: Reading | None = None  # if it fell back on plain text


@dataclass(frozen=True, slots=True)
class Document(ReaderReport):
    """Its structure is built when it is first asked for, since the other version often changes the reading before."""

    path: str
    digest: str  # of the file's bytes
    reading: Reading = field(repr=False, hash=False)  # stands for its structure when two are compared
    structure: Callable[[], Structure] = field(repr=False, compare=False)
    content: bytes = field(default=b"", repr=False, compare=False)  # of a PDF or a Word file, to draw or to mark up

    @staticmethod
    def unopened(path: str) -> "Document":
        """For a file that did not change, and of which only the name matters."""
        return Document(path, "", Reading(Extraction(()), [], [], []), Structure)

    @property
    def sections(self) -> tuple[Section, ...]:
        return self.structure().sections

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.structure().tokens

    @property
    def tree(self) -> Node:
        return self.structure().tree

    @property
    def set_aside(self) -> tuple[SetAside, ...]:
        return self.structure().set_aside

    @property
    def faults(self) -> tuple[str, ...]:
        return self.structure().faults

    @property
    def extraction(self) -> Extraction:
        return self.reading.host or self.reading.extraction

    def content_of(self, part: str) -> bytes:
        """That of the attachment which a `PageLayout` or a `Picture` names, or its own."""
        attachments = self.reading.extraction.attachments
        return next((own.content for own in attachments if f"{own.name}/" == part), self.content)

    @property
    def sections_end(self) -> int:
        """The position after the last token of the last section."""
        return self.sections[-1].span.stop if self.sections else 0

    @property
    def is_empty(self) -> bool:
        """Whether there was nothing in it to read, so that nothing can be lost from it."""
        return any(part.is_empty for part in self.unreadable)

    @property
    def is_undivided(self) -> bool:
        """Whether it fell back on plain text."""
        return bool(self.reading.fault or self.structure().plain_reading)
