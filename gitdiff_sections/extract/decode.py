"""Bytes to text."""

import re

import chardet

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.text.words import fold_shapes

# Given every encoding that it knows to choose from, chardet misreads some Western files.
_USUAL = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp874", *(f"cp{page}" for page in range(1250, 1259))),
    *("cp932", "shift_jis", "euc-jp", "iso-2022-jp", "gb18030", "big5", "cp949", "euc-kr"),
)
_DECLARATION = re.compile(rb"<meta[^<>]+charset\s*=|<\?xml[^<>]+encoding\s*=", re.I)
_HEAD = 4096  # bytes, in which chardet follows a declaration
_UTF_8_PUNCTUATION = b"\xe2\x80"  # how curly quotes and dashes start; no language has these letters side by side
_NOT_TEXT = "it is not text in a known encoding, nor a format that can be read"
_MIXED = "no one encoding fits it, so some characters would be lost; save it as UTF-8"


def decode(data: bytes) -> str:
    return fold_shapes(re.sub(r"\r\r\n|\r\n?", "\n", decode_as_written(data)[0]))


def decode_as_written(data: bytes) -> tuple[str, str]:
    """With its encoding."""
    candidates = None if _DECLARATION.search(data, 0, _HEAD) else _USUAL
    encoding = chardet.detect(
        data,
        max_bytes=max(1, len(data)),
        include_encodings=candidates,
        exclude_encodings=["utf-7"],
        no_match_encoding=None,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    try:
        text = data.decode(encoding or "utf-8")  # a few control characters make a short text pass for binary
    except UnicodeDecodeError:
        raise UnreadableError(_MIXED if encoding else _NOT_TEXT) from None
    if "\0" in text:
        raise UnreadableError(_NOT_TEXT)
    if encoding and encoding.startswith("cp125") and _UTF_8_PUNCTUATION in data:
        raise UnreadableError(_MIXED)
    return text, "utf-8" if not encoding or data == text.encode() else encoding
