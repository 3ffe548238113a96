"""The words and marks of which a document is one stream."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, structs

from gitdiff_sections.model.origin import Origin
from gitdiff_sections.model.private import Private
from gitdiff_sections.model.source import Block, Kind, Style

_RUNNING_TEXT = Kind.TEXT, Kind.ROW  # looking up a member of an enumeration is slow
_FOOTNOTE = Kind.FOOTNOTE
BLOCK_GAPS = frozenset("\n\t")
WORDING = frozenset((*_RUNNING_TEXT, _FOOTNOTE))


class Token(Struct, frozen=True, gc=False):
    """A word or a punctuation mark. A long document has half a million, so the garbage collector passes them by."""

    text: str
    key: str  # equal for the same word in another shape
    gap: str  # before it: "", " ", "\t" for a new cell or "\n" for a new block
    kind: Kind
    block: Block
    start: int  # in the block's text
    page: int | None
    label: bool = False  # numbers an item of a list, or a footnote
    broken: str = ""  # the key with a mark at each hyphen that may be only a line break

    @property
    def counts(self) -> bool:
        """Whether it is a word in word counts; punctuation, labels, link targets and comments are not."""
        return self.key[0].isalnum() and not self.label

    @property
    def is_wording(self) -> bool:
        return self.kind in WORDING

    @property
    def is_running_text(self) -> bool:
        return self.kind in _RUNNING_TEXT

    @property
    def is_in_note(self) -> bool:
        """The other version may know better than its own block."""
        return self.kind not in _RUNNING_TEXT and (self.kind is _FOOTNOTE or self.block.is_note)

    @property
    def is_comment(self) -> bool:
        return self.block.private is Private.COMMENT

    @property
    def opens_block(self) -> bool:
        return self.gap in BLOCK_GAPS

    @property
    def opens_line(self) -> bool:
        return self.opens_block or "\n" in self.block.text[max(0, self.start - 2) : self.start]

    @property
    def style(self) -> Style:
        return self.block.run_at(self.start)[0].style

    @property
    def origin(self) -> Origin | None:
        run, offset = self.block.run_at(self.start)
        return run.origin and run.origin.after(offset)

    def _replace(self, **changes: Any) -> "Token":
        return structs.replace(self, **changes)

    def __repr__(self) -> str:
        return f"Token({self.gap + self.text!r})"


def spell(words: Iterable[Token]) -> str:
    return "".join([word.gap + word.text for word in words]).lstrip()


def count_words(words: Iterable[Token]) -> int:
    return len([word for word in words if word.key[0].isalnum() and not word.label])  # `counts`, without the calls
