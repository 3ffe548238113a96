"""The YAML or TOML block that opens many text files."""

import re

from gitdiff_sections.model import AsideKind, Origin, Private, SetAside

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n((?:#.*\n|\n)*[\w\"'-]+ ?[:=].*\n(?:.*\n)*?)(?:\1|\.\.\.)[ \t]*$", re.M
)
# A key with the indented or listed lines under it, or a table of TOML with its keys.
_ENTRY = re.compile(r"^\[.*\n(?:(?!\[).*\n)*|^.*\S.*\n(?:(?:[- \t\]}].*)?\n)*", re.M)
# A string in quotes or an indented block of text, in which a "#" is text; or else a comment.
_TEXT_OR_COMMENT = re.compile(
    r"""[:=,\[{-]\s*(?:(?s:\"\"\".*?\"\"\"|'''.*?''')|"(?:\\.|[^"\\])*"|'[^']*')"""
    r"|(?<=\s[|>])[-+]?\n(?P<indent>[ \t]+).*(?:\n+(?P=indent).*)*|(?<!\S)(?P<comment>#.*)"
)


def take_front_matter(text: str) -> tuple[str, tuple[SetAside, ...]]:
    """The text with blanks in place of its front matter, and each entry of that. A value stays with its key."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return text, ()
    entries = []
    line = 2
    for entry in _ENTRY.finditer(text, *match.span(2)):
        origin = Origin(line, entry.start())
        written, comments = _without_comments(entry[0].rstrip())
        if written:
            entries.append(SetAside(AsideKind.FRONT_MATTER, written, value=_spaced_plainly(written), origin=origin))
        for comment in comments:
            entries.append(SetAside(AsideKind.FRONT_MATTER, comment, None, comment, origin, private=Private.COMMENT))
        line += entry[0].count("\n")
    return re.sub(".", " ", match[0]) + text[match.end() :], tuple(entries)


def _without_comments(entry: str) -> tuple[str, list[str]]:
    comments = [found["comment"].rstrip() for found in _TEXT_OR_COMMENT.finditer(entry) if found["comment"]]
    return _TEXT_OR_COMMENT.sub(lambda found: "" if found["comment"] else found[0], entry).strip(), comments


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
