"""Where in a file something stands."""

from __future__ import annotations

from typing import NamedTuple

_LONGEST_LINE = 10_000  # letters, in a PDF


class ParagraphId(NamedTuple):
    """In a Word file."""

    part: str
    line: int


class Origin(NamedTuple):
    """A place in a file.

    In a text file, `line` counts from 1 and `offset` counts the characters of the whole decoded text.
    In a Word file, `line` counts the paragraphs of `part` from 1, and `offset` the characters of that paragraph.
    In a PDF, `line` counts the lines that `page` draws from 0, and `offset` the letters of that line.
    In an attachment, `part` starts with its name and a slash.
    """

    line: int
    offset: int = 0
    page: int | None = None
    part: str = ""
    generated: bool = False  # the text belongs here but is not written here, like an automatic number

    @property
    def paragraph(self) -> ParagraphId:
        return ParagraphId(self.part, self.line)

    @property
    def at_end_of_line(self) -> Origin:
        return self._replace(offset=_LONGEST_LINE)

    def after(self, characters: int) -> Origin:
        if self.generated or not characters:
            return self
        return Origin(self.line, self.offset + characters, self.page, self.part)


class RecordOrigin(NamedTuple):
    """Where an approval was read."""

    snapshot: str
    path: str
