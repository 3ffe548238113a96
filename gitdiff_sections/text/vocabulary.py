"""Word lists of every language in `languages/`, merged."""

import tomllib
from pathlib import Path
from typing import Any

_LANGUAGES = [
    tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parent / "languages").glob("*.toml"))
]


def per_language(name: str) -> list[Any]:
    """The entry with this dotted name, from each language that has it."""
    found: list[Any] = _LANGUAGES
    for step in name.split("."):
        found = [table[step] for table in found if step in table]
    return found


def word_list(name: str) -> frozenset[str]:
    return frozenset(term for entries in per_language(name) for term in entries)


CONJUNCTIONS = word_list("conjunctions")
SMALL_WORDS = word_list("small_words")
MODALS = word_list("highlights.binding") | word_list("highlights.permissive")
