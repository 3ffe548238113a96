"""What comparing two documents yields."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from gitdiff_sections.errors import cause_of
from gitdiff_sections.model.answers import Answer
from gitdiff_sections.model.document import Definition, Document, Section
from gitdiff_sections.model.origin import RecordOrigin
from gitdiff_sections.model.source import AsideKind, Kind, Tracked, Unreadable
from gitdiff_sections.model.tokens import Token
from gitdiff_sections.model.unread import Box, Trace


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


class OnScan(StrEnum):
    """Why an edit between a scan and the other version may be no change of wording."""

    DOUBT = "doubt"
    FILLED = "filled"


@dataclass(frozen=True, slots=True)
class Edit:
    """A range of each version's stream: both for equal text, and one for a deletion or an insertion."""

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
    old_span: range = range(0)
    new_span: range = range(0)
    old_page: int | None = None
    new_page: int | None = None
    clause: str | None = None  # the path of the clause that it stands in
    row: str | None = None  # in a table, the headings of its row and its column
    column: str | None = None
    is_recased: bool = False  # the other version has these words, in other capitals
    tracked: Tracked | None = None
    is_untracked: bool = False  # the new version tracks other changes, but not this one
    on_scan: OnScan | None = None
    rejects: Tracked | None = None  # it only undoes a change that this author tracked in the old version

    @property
    def rewords(self) -> bool:
        return self.op is not Op.EQUAL and self.cause is None

    @property
    def loses(self) -> bool:
        """Whether its words are gone. Those that only stand in another cell or item, or in other capitals, are not."""
        return self.op is Op.DELETE and self.cause is None and self.slot is None and not self.is_recased


class HighlightKind(StrEnum):
    """In the order in which a review lists them."""

    AMOUNT = "amount"
    PERCENTAGE = "percentage"
    QUALIFIER = "qualifier"
    DURATION = "duration"
    REVERSAL = "reversal"
    NEGATION = "negation"
    OBLIGATION = "obligation"
    PARTY = "party"
    DATE = "date"


@dataclass(frozen=True, slots=True)
class Highlight:
    """An edit that tends to matter. A side that has nothing is empty."""

    kind: HighlightKind
    old: str
    new: str
    gravity: int = field(default=0, compare=False, repr=False)  # among those of its kind; the highest is listed first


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
    is_plain_diff: bool = False  # its redline failed a check, and was made again in the simplest way
    only_replaced_terms: bool = False  # all its edits are among `Comparison.replaced_terms`
    is_untracked: bool = False  # as for an edit; it may also be its move that is not
    doubts: int = 0  # how many of `Comparison.doubts` lie in it

    @property
    def section(self) -> Section:
        """The section that names this change: the new one, if there is one."""
        return (self.new or self.old)[0]

    @property
    def all_edits(self) -> tuple[Edit, ...]:
        """Those of its title, and then those of its text."""
        return *self.title_edits, *self.edits

    def tokens_of(self, edits: Iterable[Edit]) -> list[Token]:
        """What some of its edits delete, insert or keep."""
        old, new = ({section.index: section for section in side} for side in (self.old, self.new))
        tokens: list[Token] = []
        for edit in edits:
            if edit.new_section is not None:
                tokens += new[edit.new_section].tokens_in(edit.new_span)
            elif edit.old_section is not None and edit.old_span:
                tokens += old[edit.old_section].tokens_in(edit.old_span)
        return tokens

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


class Use(NamedTuple):
    """A place that relies on a defined term."""

    section: int
    position: int  # in the stream
    clause: str  # its path
    through: str = ""  # the term that stands there, if it is another, which is defined by this one
    in_definition_of: str = ""


@dataclass(frozen=True, slots=True)
class TermChange:
    """A definition that came, went or was reworded."""

    term: str
    old: tuple[Definition, ...]
    new: tuple[Definition, ...]
    old_sections: tuple[int, ...]
    new_sections: tuple[int, ...]
    uses: tuple[Use, ...]  # in the new version
    edits: tuple[Edit, ...] = ()


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


UNTRACKED = "untracked-change"  # the rule whose findings every view puts first


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    message: str
    old_sections: tuple[int, ...] = ()
    new_sections: tuple[int, ...] = ()
    accepted: str | None = None  # the reason given
    quote: str = ""  # the opening of the text in question
    clause: str | None = None  # the path of the item or the definition in question, if it is less than a section
    lost: tuple[range, ...] = ()  # in the old stream, for a finding on less than whole sections
    near_misses: tuple[str, ...] = ()  # a sentence for each approval of its section that does not cover it
    term: str | None = None  # the defined term in question
    position: int | None = field(default=None, compare=False)  # of the words in question, in the new stream
    records: tuple[RecordOrigin, ...] = field(default=(), compare=False)  # of the approvals that gave `accepted`

    @property
    def blocks(self) -> bool:
        return self.severity is Severity.ERROR and self.accepted is None


class Doubt(NamedTuple):
    """A place on a scanned page for a person to look at."""

    page: int
    box: Box
    before: str
    expected: str  # as the other version has it
    seen: str
    after: str
    clause: str | None = None  # its name; none for a header or a footer
    section: int | None = None  # of the scan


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
    term_changes: tuple[TermChange, ...] = ()
    spots: tuple[Trace, ...] = ()  # where a page of the new version looks different
    doubts: tuple[Doubt, ...] = ()
    filled: tuple[Doubt, ...] = ()  # the blanks of a scan that have something in them
    # If the two are no versions of one document, each section with the nearest of the other.
    counterparts: tuple[tuple[Section | None, Section | None], ...] = ()
    answers: tuple[Answer, ...] = ()  # to the changes that the old version tracks
    is_judged: bool = True  # false for a document that its repository does not guard

    @staticmethod
    def of_same_bytes(old_path: str, new_path: str) -> Comparison:
        return Comparison(Document.unopened(old_path), Document.unopened(new_path), FileStatus.SAME_TEXT)

    @staticmethod
    def of_failure(old: Document | None, new: Document | None, error: Exception) -> Comparison:
        """Whatever fails after the files were read is theirs alone, and blocks as if they had not been."""
        finding = Finding("unreadable", Severity.ERROR, f"it cannot be compared: {cause_of(error)}")
        if new:  # so that no redline is made of it, which would show no edit
            new = replace(new, unreadable=(Unreadable(cause_of(error), new.digest),))
        return Comparison(old, new, FileStatus.UNREADABLE, findings=(finding,))

    def failed(self, error: Exception) -> Comparison:
        """What stands for it where it cannot be judged or shown."""
        failure = Comparison.of_failure(self.old, self.new, error)
        return failure if self.is_judged else failure.without_guard()

    @property
    def old_path(self) -> str | None:
        return self.old.path if self.old else None

    @property
    def new_path(self) -> str | None:
        return self.new.path if self.new else None

    @property
    def path(self) -> str:
        return self.new_path or self.old_path or ""

    @property
    def scan(self) -> Document | None:
        """The version that was read against the other."""
        return next((side for side in (self.old, self.new) if side and side.reading.is_proofread), None)

    def sections_of(self, finding: Finding) -> tuple[list[Section], list[Section]]:
        old, new = (document.sections if document else () for document in (self.old, self.new))
        return [old[index] for index in finding.old_sections], [new[index] for index in finding.new_sections]

    def subject_of(self, finding: Finding) -> Section | None:
        """The section by which a finding is named."""
        old, new = self.sections_of(finding)
        return next(iter(old or new), None)

    def findings_of(self, change: Change) -> tuple[Finding, ...]:
        old, new = ({section.index for section in side} for side in (change.old, change.new))
        return tuple(
            f for f in self.findings if not (old.isdisjoint(f.old_sections) and new.isdisjoint(f.new_sections))
        )

    def without_guard(self) -> Comparison:
        """For a document that nobody guards: what comparing found is still told, but blocks nothing."""
        findings = tuple(replace(finding, severity=Severity.WARNING) for finding in self.findings)
        return replace(self, findings=findings, is_judged=False)
