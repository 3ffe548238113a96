"""The lines with which git marks a conflict."""

import re
from collections.abc import Iterator

# A formatter of Markdown may have escaped the first, or spaced out the last as seven quotations.
_MARKER = re.compile(r"(?P<signs>(?:\\?<){7,}|\|{7,}|>{7,}|(?:> ){6}>)(?: +(?P<label>\S.*))?")
_QUICK_SIGNS = ("<<<", "\\<\\<", "|||", ">>>", "> > >")  # nearly every text has none
_ORNAMENT = re.compile(r"<<<|>>>|\||^[<>]")  # as in "<<<<<<< NOTICE >>>>>>>"
_WHOLE_CONFLICT = re.compile(r"<{7}$.*?^={7}$.*?^>{7}$", re.M | re.S)


def conflict_markers(text: str) -> Iterator[tuple[int, str]]:
    """Each with its line, counted from 1. A row of signs with no label may as well underline a heading."""
    if not any(signs in text for signs in _QUICK_SIGNS):
        return
    lines = [line.rstrip() for line in re.split(r"\r*\n|\r", text)]
    for number, line in enumerate(lines, 1):
        if not (marker := _MARKER.fullmatch(line)):
            continue
        if marker["label"]:
            is_marker = not _ORNAMENT.search(marker["label"])
        else:
            is_marker = line == "<" * 7 and bool(_WHOLE_CONFLICT.match("\n".join(lines[number - 1 :])))
        if is_marker:
            yield number, line


def markers_in_file(data: bytes) -> list[tuple[int, str]]:
    """The signs are the same bytes in every encoding, but for the NULs of UTF-16."""
    plain = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return list(conflict_markers(plain.decode("utf-8", "replace")))
