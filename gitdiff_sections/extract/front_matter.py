"""The YAML or TOML block that opens many text files."""

import re

from gitdiff_sections.model import AsideKind, SetAside

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n((?:#.*\n|\n)*[\w\"'-]+ ?[:=].*\n(?:.*\n)*?)(?:\1|\.\.\.)[ \t]*$", re.M
)


def take_front_matter(text: str) -> tuple[str, tuple[SetAside, ...]]:
    """The text with blank lines in place of its front matter, and each line of that."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return text, ()
    entries = [line.strip() for line in match[2].split("\n") if line.strip()]
    rest = "\n" * match[0].count("\n") + text[match.end() :]
    return rest, tuple(SetAside(AsideKind.FRONT_MATTER, entry, value=entry) for entry in entries)
