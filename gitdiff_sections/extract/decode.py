"""Bytes to text."""

import re

from charset_normalizer import from_bytes

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.text.words import fold_shapes


def decode(data: bytes) -> str:
    # A high threshold, because tables and ASCII art look like mojibake to the detector.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=10).best()
    if match is None or "\0" in str(match):
        raise UnreadableError("it is not text in UTF-8, UTF-16 or Windows-1252, nor in a format that can be read")
    return fold_shapes(re.sub(r"\r\r\n|\r\n?", "\n", str(match)))
