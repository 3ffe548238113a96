"""The lines with which git marks a conflict."""

import re

# A formatter of Markdown may have escaped the first, or spaced out the last as seven quotations.
_MARKER = re.compile(r"(?:(?:\\?<){7,}|\|{7,}|>{7,}|(?:> ){6}>) +(?P<label>\S.*)")
_QUICK_SIGNS = ("<<<", "\\<\\<", "|||", ">>>", "> > >")  # nearly every text has none
_ORNAMENT = re.compile(r"<<<|>>>|\||^[<>]")  # as in "<<<<<<< NOTICE >>>>>>>"
_WITHOUT_LABELS = "<" * 7, "=" * 7, ">" * 7


def conflict_markers(text: str) -> list[tuple[int, str]]:
    """Each with its line, counted from 1. Signs with no label count only as a whole set: they may underline a title."""
    if not any(signs in text for signs in _QUICK_SIGNS):
        return []
    found: list[tuple[int, str]] = []
    begun: list[tuple[int, str]] = []
    for number, line in enumerate(map(str.rstrip, re.sub(r"\r\r\n|\r\n?", "\n", text).split("\n")), 1):
        if (marker := _MARKER.fullmatch(line)) and not _ORNAMENT.search(marker["label"]):
            found.append((number, line))
        elif line == _WITHOUT_LABELS[len(begun)]:
            begun.append((number, line))
            if len(begun) == len(_WITHOUT_LABELS):
                found += begun[0], begun[-1]
                begun = []
    return sorted(found)


def markers_in_file(data: bytes) -> list[tuple[int, str]]:
    """The signs are the same bytes in every encoding, but for the NULs of UTF-16."""
    plain = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return conflict_markers(plain.decode("utf-8", "replace"))
