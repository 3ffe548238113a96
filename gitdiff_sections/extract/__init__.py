"""Bytes to blocks: one reader a format. Readers are imported on demand, since git starts a process for each file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gitdiff_sections.errors import EmptyError, UnreadableError
from gitdiff_sections.model import Extraction, Format
from gitdiff_sections.model.formats import LFS_POINTER, file_type, suffix
from gitdiff_sections.model.limits import MAX_BYTES, MAX_NESTING, too_large
from gitdiff_sections.text.conflict_markers import markers_in_file


def extract(data: bytes, path: str, nesting: int = 0, cores: int = 1) -> Extraction:
    """Read a document, or raise `UnreadableError` with the cause. `nesting` counts the documents around it."""
    if nesting > MAX_NESTING:
        raise UnreadableError("it is nested too deeply")
    if not data:
        raise EmptyError("the file is empty")
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith(LFS_POINTER):
        raise UnreadableError("it is a Git LFS pointer; `git lfs pull` fetches the document")
    extraction = _reader(data, path, nesting, cores)(data)
    if not (extraction.blocks or extraction.set_aside or extraction.unreadable or extraction.attachments):
        raise EmptyError("the file holds no text")
    if extraction.format in (Format.PDF, Format.WORD):
        return extraction
    return replace(extraction, conflict_markers=tuple(markers_in_file(data)))  # a reader takes them for markup


def _reader(data: bytes, path: str, nesting: int, cores: int) -> Callable[[bytes], Extraction]:
    reader: Callable[[bytes], Extraction]
    format = file_type(path).format
    if format is Format.PDF or data.startswith(b"%PDF-"):
        from gitdiff_sections.extract.pdf import read_pdf

        reader = partial(read_pdf, read_attachment=partial(extract, nesting=nesting + 1), cores=cores)
    elif file_type(path).is_converted or data.startswith(b"{\\rtf"):
        from gitdiff_sections.extract.office import read_office as reader
    elif format is Format.WORD:
        from gitdiff_sections.extract.docx import read_docx as reader
    elif format is Format.HTML:
        from gitdiff_sections.extract.html import read_html as reader
    elif format is Format.MARKDOWN:
        from gitdiff_sections.extract.markdown import read_markdown

        reader = partial(read_markdown, is_mdx=suffix(path) == ".mdx")
    elif format is Format.TEXT:
        from gitdiff_sections.extract.plain import read_plain as reader
    else:
        from gitdiff_sections.extract.markup import read_markup

        reader = partial(read_markup, format=format)
    return reader
