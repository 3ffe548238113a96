"""The YAML or TOML block that opens many text files."""

import re

from gitdiff_sections.model import AsideKind, Origin, SetAside

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n((?:#.*\n|\n)*[\w\"'-]+ ?[:=].*\n(?:.*\n)*?)(?:\1|\.\.\.)[ \t]*$", re.M
)
# A key with the indented or listed lines under it, or a table of TOML with its keys.
_ENTRY = re.compile(r"^\[.*\n(?:(?!\[).*\n)*|^.*\S.*\n(?:(?:[-\s\]}].*)?\n)*", re.M)


def take_front_matter(text: str) -> tuple[str, tuple[SetAside, ...]]:
    """The text with blanks in place of its front matter, and each entry of that. A value stays with its key."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return text, ()
    entries = []
    line = 2
    for entry in _ENTRY.finditer(text, *match.span(2)):
        written = entry[0].rstrip()
        origin = Origin(line, entry.start())
        entries.append(SetAside(AsideKind.FRONT_MATTER, written, value=_spaced_plainly(written), origin=origin))
        line += entry[0].count("\n")
    return re.sub(".", " ", match[0]) + text[match.end() :], tuple(entries)


def _spaced_plainly(entry: str) -> str:
    """The indentation of a key says whose it is, so each level below the first is marked with a dot."""
    lines = [(len(line) - len(line.lstrip()), line.split()) for line in entry.splitlines() if line.strip()]
    levels = sorted({indent for indent, words in lines if indent and words[0].endswith(":")})
    spelled = []
    for indent, words in lines:
        if indent in levels and words[0].endswith(":"):
            spelled += ["."] * levels.index(indent)
        spelled += words
    return " ".join(spelled)
