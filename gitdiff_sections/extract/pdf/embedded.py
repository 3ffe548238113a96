"""The files in a PDF: the documents of a portfolio, and attachments."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from gitdiff_sections.model import Origin
from gitdiff_sections.model.limits import MAX_BYTES, too_large

_SETTINGS = ".joboptions"  # Acrobat Distiller embeds those with which it made the file


class Embedded(NamedTuple):
    name: str
    data: bytes  # empty if it is only named, and stands outside
    origin: Origin


def embedded_files(file: Any) -> Iterator[Embedded]:
    size, seen = 0, set()
    for specification, page in _specifications(file):
        names = (mupdf.pdf_dict_gets(specification, key) for key in ("UF", "F"))
        name = next(filter(None, map(mupdf.pdf_to_text_string, (*names, specification))), "")
        streams = (mupdf.pdf_to_num(mupdf.pdf_dict_getp(specification, path)) for path in ("EF/F", "EF/UF"))
        xref = next((xref for xref in streams if 0 < xref < file.xref_length()), 0)
        if (xref, name) not in seen and not name.endswith(_SETTINGS):
            seen.add((xref, name))
            data = (file.xref_stream(xref) if xref else None) or b""
            if (size := size + len(data)) > MAX_BYTES:
                raise too_large("with its attachments unpacked, it is")
            yield Embedded(name, data, Origin(0, page=page))


def _specifications(file: Any) -> Iterator[tuple[Any, int]]:
    """Each with its page. PyMuPDF's own list misses those in a branching tree, and associated files."""
    document = mupdf.pdf_specifics(file.this)
    tree = mupdf.pdf_load_name_tree(document, mupdf.pdf_new_name("EmbeddedFiles"))
    yield from ((mupdf.pdf_dict_get_val(tree, at), 1) for at in range(mupdf.pdf_dict_len(tree)))
    associated = mupdf.pdf_dict_getp(mupdf.pdf_trailer(document), "Root/AF")
    yield from ((mupdf.pdf_array_get(associated, at), 1) for at in range(mupdf.pdf_array_len(associated)))
    for number in range(file.page_count):
        for xref, kind, _ in file.page_annot_xrefs(number):
            if kind == pymupdf.PDF_ANNOT_FILE_ATTACHMENT and xref:
                yield mupdf.pdf_dict_gets(mupdf.pdf_load_object(document, xref), "FS"), number + 1
