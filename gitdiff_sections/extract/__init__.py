"""Bytes to blocks: one reader a format. Readers are imported on demand, since git starts a process for each file."""

from collections.abc import Callable
from functools import partial

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.model import Extraction
from gitdiff_sections.model.formats import (
    HTML_SUFFIXES,
    LFS_POINTER,
    MARKDOWN_SUFFIXES,
    OTHER_WORD_PROCESSOR_SUFFIXES,
    WORD_SUFFIXES,
    suffix,
)
from gitdiff_sections.model.limits import MAX_BYTES, MAX_NESTING, too_large


def extract(data: bytes, path: str, nesting: int = 0, cores: int = 1) -> Extraction:
    """Read a document, or raise `UnreadableError` with the cause. `nesting` counts the documents around it."""
    if nesting > MAX_NESTING:
        raise UnreadableError("it is nested too deeply")
    if not data:
        raise UnreadableError("the file is empty")
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith(LFS_POINTER):
        raise UnreadableError("it is a Git LFS pointer; `git lfs pull` fetches the document")
    if suffix(path) in OTHER_WORD_PROCESSOR_SUFFIXES or data.startswith(b"{\\rtf"):
        raise UnreadableError("its format is not read; open it in Word or LibreOffice, and save it as Word (.docx)")
    if suffix(path) == ".pdf" or data.startswith(b"%PDF-"):
        from gitdiff_sections.extract.pdf import read_pdf

        read_attachment = partial(extract, nesting=nesting + 1)
        reader: Callable[[bytes], Extraction] = partial(read_pdf, read_attachment=read_attachment, cores=cores)
    elif suffix(path) in WORD_SUFFIXES:
        from gitdiff_sections.extract.docx import read_docx as reader
    elif suffix(path) in HTML_SUFFIXES:
        from gitdiff_sections.extract.html import read_html as reader
    elif suffix(path) in MARKDOWN_SUFFIXES:
        from gitdiff_sections.extract.markdown import read_markdown as reader
    else:
        from gitdiff_sections.extract.plain import read_plain as reader
    extraction = reader(data)
    if not (extraction.blocks or extraction.set_aside or extraction.unreadable or extraction.attachments):
        raise UnreadableError("the file holds no text")
    return extraction
