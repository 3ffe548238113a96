"""Read OpenDocument, the old Word format and RTF through LibreOffice, which converts them to Word once."""

import re
from dataclasses import replace

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.docx import read_docx
from gitdiff_sections.extract.office import fields, opendocument
from gitdiff_sections.extract.office.archive import members_of
from gitdiff_sections.extract.office.libreoffice import convert
from gitdiff_sections.model import Extraction, Trace

_OLD_WORD = b"\xd0\xcf\x11\xe0"
_MACROS = "_VBA_PROJECT".encode("utf-16-le")
_WEB_PAGE = re.compile(rb"(?i)<(?:!doctype )?html")
_OPENING = 1000  # bytes


def read_office(data: bytes) -> Extraction:
    """The content decides, since programs save RTF, HTML and new Word files under the ending `.doc`."""
    traces: list[Trace] = []
    if data.startswith(b"{\\rtf"):
        converted = fields.thawed(convert(fields.frozen_in_rtf(data), "Rich Text Format"))
    elif data.startswith(_OLD_WORD):
        converted = fields.without_the_present(convert(data, "MS Word 97"))
    elif data.startswith(b"PK"):
        if "content.xml" not in (members := members_of(data)):
            return read_docx(data)
        prepared, traces = opendocument.prepared(members)
        converted = convert(prepared, "writer8")
    elif _WEB_PAGE.search(data, 0, _OPENING):
        from gitdiff_sections.extract.html import read_html

        return read_html(data)
    else:
        raise UnreadableError("it is not an OpenDocument, Word or RTF file, or it is damaged")
    read = read_docx(converted)
    has_macros = data.startswith(_OLD_WORD) and _MACROS in data
    notes = ("has macros, which are neither run nor compared",) * has_macros
    return replace(read, converted=converted, traces=(*read.traces, *traces), notes=(*read.notes, *notes))
