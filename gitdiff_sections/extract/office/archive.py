"""Change the XML in a zip file."""

import io
import zipfile
import zlib
from collections.abc import Callable

from lxml import etree

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.docx.markup import Element
from gitdiff_sections.model.limits import MAX_BYTES, too_large


def members_of(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise too_large("unpacked, it is")
            return {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise UnreadableError("it is damaged") from None


def edited(xml: bytes, edit: Callable[[Element], None]) -> bytes:
    try:
        root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, huge_tree=True))
    except etree.XMLSyntaxError:
        raise UnreadableError("it is damaged, or locked with a password") from None
    edit(root)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True)


def archive_of(members: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()
