"""Bytes to text."""

import logging
import re

from bs4.dammit import UnicodeDammit

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.text.words import fold_shapes

logging.getLogger("bs4").addHandler(logging.NullHandler())  # or its warnings would reach the terminal

_READ_AS_WINDOWS_1252 = ["iso-8859-1", "latin1", "latin-1"]  # as browsers do


def decode(data: bytes, declared: str | None = None) -> str:
    # A fixed order after any BOM. Statistical detectors misread short UTF-8, and two versions differently.
    order = ["utf-8", declared or "utf-8", "windows-1252"]
    decoded = UnicodeDammit(data, user_encodings=order, exclude_encodings=_READ_AS_WINDOWS_1252)
    text = decoded.unicode_markup
    if text is None or "\0" in text:
        raise UnreadableError(
            "it is not text in UTF-8, Windows-1252 or UTF-16 with a BOM, nor a format that can be read"
        )
    if decoded.contains_replacement_characters:
        raise UnreadableError("no one encoding fits it, so some characters would be lost; save it as UTF-8")
    return fold_shapes(re.sub(r"\r\r\n|\r\n?", "\n", text))
