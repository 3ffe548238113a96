"""Merge Markdown, plain text and the source formats, keeping the bytes that neither side changed."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from gitdiff_sections.extract.decode import decode_as_written
from gitdiff_sections.loading import Source, load
from gitdiff_sections.merge.check import unaccounted
from gitdiff_sections.merge.markers import Wordings, with_markers
from gitdiff_sections.merge.order import TANGLED, TangledError
from gitdiff_sections.merge.plan import MergePlan, Passage
from gitdiff_sections.merge.summary import WHOLE_DOCUMENT, summary
from gitdiff_sections.merge.units import SourceText
from gitdiff_sections.model import Document, Token
from gitdiff_sections.model.merging import Conflict, Markers, Merged
from gitdiff_sections.text.words import fold_shapes

_START = "\n\n"  # stands before each source, so that its first line opens as any other does
_LINE_END = re.compile(r"(\r\r\n|\r\n?|\n)")

Value = TypeVar("Value")


class _File(NamedTuple):
    text: str  # with "\n" for its line ends, if they are all alike
    line_end: str
    encoding: str


def merge_text(sources: Sequence[Source], documents: Sequence[Document], markers: Markers) -> Merged:
    """Each has the base, ours and theirs."""
    files = [_file(source.data) for source in sources]
    versions = [_version(document, file.text) for document, file in zip(documents, files, strict=True)]
    try:
        plan = MergePlan(*versions)
    except TangledError:
        return _in_conflict(files, TANGLED, markers)
    text = with_markers(map(_wordings, plan.passages), markers)
    merged = summary(plan, _encoded(text.removeprefix("\n").removeprefix("\n"), files))
    if not merged.conflicts and (fault := unaccounted(plan, load(Source(sources[1].path, merged.content)))):
        return _in_conflict(files, fault, markers)
    return merged


def _wordings(passage: Passage) -> Wordings:
    ours, theirs = ("".join([piece.text for piece in pieces]) for pieces in (passage.ours, passage.theirs))
    return Wordings(ours, theirs, passage.entry.conflict and f"{passage.clause}: {passage.entry.conflict}")


def _in_conflict(files: Sequence[_File], reason: str, markers: Markers) -> Merged:
    """When unsure, nothing is joined."""
    text = with_markers([Wordings(files[1].text, files[2].text, reason)], markers)
    return Merged(_encoded(text, files), (Conflict(WHOLE_DOCUMENT, reason),))


def _file(data: bytes) -> _File:
    text, encoding = decode_as_written(data)
    ends = set(_LINE_END.findall(text))
    line_end = ends.pop() if len(ends) == 1 else "\n"
    return _File(text.replace(line_end, "\n"), line_end, encoding)


def _changed_one(base: Value, ours: Value, theirs: Value) -> Value:
    return theirs if ours == base else ours


def _encoded(text: str, files: Sequence[_File]) -> bytes:
    text = text.replace("\n", _changed_one(*(file.line_end for file in files)))
    try:
        return text.encode(_changed_one(*(file.encoding for file in files)))
    except UnicodeEncodeError:  # one side kept a code page that lacks the other's letters
        return text.encode()


def _version(document: Document, source: str) -> SourceText:
    """Tokens count the characters of the text as it was read, in which ligatures and accents may have other lengths."""
    text = _START + source
    parts = _LINE_END.split(source)
    lines, folded = parts[::2], [fold_shapes(line) for line in parts[::2]]
    starts = list(accumulate(map(len, parts), initial=len(_START)))[::2]
    read_starts = list(accumulate((len(line) + 1 for line in folded), initial=0))

    def place(token: Token) -> int | None:
        origin = token.origin
        if not origin or origin.generated or origin.part or not 0 < origin.line <= len(lines):
            return None
        at = origin.line - 1
        line, column = lines[at], origin.offset - read_starts[at]
        if column < 0 or not folded[at].startswith(token.text[0], column):
            return None
        if line != folded[at]:
            column = bisect_left(range(len(line)), column + 1, key=lambda stop: len(fold_shapes(line[: stop + 1])))
        return starts[at] + column

    return SourceText(document, text, list(map(place, document.tokens)))
