"""Bytes to text."""

import re

from bs4.dammit import UnicodeDammit

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.text.words import fold_shapes


def decode(data: bytes) -> str:
    # A fixed order after any BOM. Statistical detectors misread short UTF-8, and two versions differently.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise UnreadableError(
            "it is not text in UTF-8, Windows-1252 or UTF-16 with a BOM, nor a format that can be read"
        )
    return fold_shapes(re.sub(r"\r\r\n|\r\n?", "\n", text))
