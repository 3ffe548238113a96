"""The rule on conflicts that a merge marked, and nobody settled."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.guard.findings import finding_on, successors_of
from gitdiff_sections.model import Comparison, Document, Finding, Format, Section
from gitdiff_sections.model.merging import CONFLICT_COMMENT
from gitdiff_sections.text.conflict_markers import conflict_markers
from gitdiff_sections.text.wording import name_of

_OUR_COMMENT = re.compile(rf"\[comment(?: by [^:]*)?: ({CONFLICT_COMMENT}\b.*)\]", re.S)


class _Mark(NamedTuple):
    section: Section | None
    text: str
    line: int | None = None  # in a text file
    is_comment: bool = False

    @property
    def place(self) -> int | None:
        return self.section.index if self.section else None


def conflicts_left(comparison: Comparison) -> Iterator[Finding]:
    """One finding for each section in which a new conflict starts. Its markers may cut it into several."""
    marks = list(_marks(comparison.new)) if comparison.new else []
    if not marks:
        return
    before = list(_marks(comparison.old)) if comparison.old else []
    fresh = Counter(mark.text for mark in marks) - Counter(mark.text for mark in before)
    places = {mark.place for mark in before}
    marked_before = {*successors_of(comparison, places), *places & {None}}
    found: dict[int | None, _Mark] = {}
    is_open = False
    for mark in marks:
        opens = "<" in mark.text[:2]
        if (opens or not is_open) and (mark.text in fresh or mark.place not in marked_before):
            found.setdefault(mark.place, mark)
            is_open = opens
        is_open = is_open and not mark.text.startswith(">")
    yield from map(_finding, found.values())


def _finding(mark: _Mark) -> Finding:
    name = name_of(mark.section) if mark.section else "the document"
    if mark.is_comment:
        message = f"{name} has a merge conflict: accept or reject its tracked changes, and delete the comment"
    else:
        message = f"{name} has the markers of a merge conflict" + (f", at line {mark.line}" if mark.line else "")
    return finding_on("conflict-left", message, new=[mark.section] if mark.section else [], quote=mark.text)


def _marks(document: Document) -> Iterator[_Mark]:
    """Markers reach a PDF or a Word file that is made from a text in conflict."""
    for line, text in document.extraction.conflict_markers:
        yield _Mark(_section_at(document.sections, line), text, line)
    if document.format not in (Format.PDF, Format.WORD):
        return
    for section in document.sections:
        tokens = document.tokens[section.extent.start : section.extent.stop]
        for block in {id(token.block): token.block for token in tokens}.values():
            if comment := _OUR_COMMENT.fullmatch(block.text):
                yield _Mark(section, comment[1], is_comment=True)
            yield from (_Mark(section, text) for _, text in conflict_markers(block.text))


def _section_at(sections: Sequence[Section], line: int) -> Section | None:
    """Not one that starts with the marker: in Markdown, "=======" makes a heading of the lines above it."""
    return next((section for section in reversed(sections) if section.line and section.line < line), None)
