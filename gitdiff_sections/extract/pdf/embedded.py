"""The files in a PDF: the documents of a portfolio, and attachments."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pymupdf

from gitdiff_sections.model import Origin
from gitdiff_sections.model.limits import MAX_BYTES, too_large

_SETTINGS = ".joboptions"  # Acrobat Distiller embeds those with which it made the file


class Embedded(NamedTuple):
    name: str
    data: bytes
    origin: Origin


def embedded_files(file: Any) -> Iterator[Embedded]:
    size = 0
    for found in _listed(file):
        size += len(found.data)
        if size > MAX_BYTES:
            raise too_large("with its attachments unpacked, it is")
        if not found.name.endswith(_SETTINGS):
            yield found


def _listed(file: Any) -> Iterator[Embedded]:
    for at, key in enumerate(file.embfile_names()):
        info = file.embfile_info(at)
        yield Embedded(info.get("ufilename") or info.get("filename") or key, file.embfile_get(at), Origin(0, page=1))
    for page in file if file.has_annots() else ():
        for annotation in page.annots([pymupdf.PDF_ANNOT_FILE_ATTACHMENT]):
            name = annotation.file_info["filename"]
            yield Embedded(name, annotation.get_file(), Origin(0, page=page.number + 1))
