"""Tell a page that has lost content from one that MuPDF only complains of."""

import re
import zlib
from typing import Any

_BROKEN = re.compile(r"syntax error|cannot (?:load|find) (?:object|page)|not a stream", re.I)
_BADLY_PACKED = re.compile(r"zlib error|premature end", re.I)
_FLUSHED = b"\0\0\xff\xff"  # ends compressed data that a producer flushed but never closed


def is_damaged(page: Any, warnings: str) -> bool:
    """A stream that lacks only its checksum or its end mark is whole, and one of a font or a picture holds no text."""
    if _BROKEN.search(warnings):
        return True
    if not _BADLY_PACKED.search(warnings):
        return False
    streams = [*page.get_contents(), *(form[0] for form in page.get_xobjects())]
    return not all(_is_whole(page.parent, xref) for xref in streams)


def _is_whole(file: Any, xref: int) -> bool:
    filters = re.findall(r"\w+", file.xref_get_key(xref, "Filter")[1])
    if filters != ["FlateDecode"]:
        return filters == ["null"]
    data, unpacker = file.xref_stream_raw(xref), zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        content = unpacker.decompress(data[2:])  # past the header
    except zlib.error:
        return False
    if not unpacker.eof:
        return bool(data.rstrip(b"\r\n").endswith(_FLUSHED))
    checksum = unpacker.unused_data[:4]
    return len(checksum) < 4 or checksum == zlib.adler32(content).to_bytes(4)
