"""Digests of a PDF's objects that do not depend on how the file numbers or compresses them."""

import re
from typing import Any

from gitdiff_sections.extract.traces import digest_of

REFERENCE = re.compile(r"\b(\d+) \d+ R\b")
_STORAGE = re.compile(r"/(?:Parent|P|Length|StructParents?) \d+(?: \d+ R)?|/Filter ?/FlateDecode")
_DEEPEST = 40  # references; the rest would be a chain through the whole file
_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")


def owner_of(file: Any, page: int, key: str) -> int:
    """The page's own xref, or that of the node above it from which it inherits the key."""
    owner = page
    for _ in range(_DEEPEST):
        parent = REFERENCE.fullmatch(file.xref_get_key(owner, "Parent")[1])
        if file.xref_get_key(owner, key)[0] != "null" or not parent or not 0 < int(parent[1]) < file.xref_length():
            break
        owner = int(parent[1])
    return owner


class Digests:
    def __init__(self, file: Any) -> None:
        self._file = file
        self._known: dict[int, str] = {}

    def of_value(self, source: str, depth: int = 0) -> str:
        """`source` is in PDF's own syntax, as PyMuPDF gives it."""
        source = _STORAGE.sub("", source)
        return digest_of(REFERENCE.sub(lambda reference: self.of_object(int(reference[1]), depth + 1), source))

    def of_object(self, xref: int, depth: int = 0) -> str:
        file = self._file
        if not 0 < xref < file.xref_length() or depth > _DEEPEST:
            return ""
        if depth and file.xref_get_key(xref, "Type")[1] == "/Page":
            return "page"
        if xref not in self._known:
            self._known[xref] = ""  # for one that refers to itself
            stream = digest_of(self._stream(xref) or b"")
            self._known[xref] = self.of_value(file.xref_object(xref, compressed=True), depth) + stream
        return self._known[xref]

    def of_page(self, xref: int) -> list[str]:
        """With what it inherits from the tree of pages."""
        return [self.of_object(xref), *(self.of_key(owner_of(self._file, xref, key), key) for key in _INHERITED)]

    def _stream(self, xref: int) -> Any:
        """That of a picture is not decoded."""
        if not self._file.xref_is_stream(xref):
            return None
        is_image = self._file.xref_get_key(xref, "Subtype")[1] == "/Image"
        return self._file.xref_stream_raw(xref) if is_image else self._file.xref_stream(xref)

    def of_key(self, xref: int, path: str) -> str:
        """Empty if there is no such key."""
        kind, source = self._file.xref_get_key(xref, path)
        return "" if kind == "null" else self.of_value(source)
