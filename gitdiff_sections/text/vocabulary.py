"""Word lists of every language in `languages/`, merged."""

import re
from pathlib import Path
from typing import Any

import tomli

_LANGUAGES = [
    tomli.loads(path.read_text(encoding="utf-8"))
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


def phrase_pattern(name: str) -> str:
    """A regular expression for any entry of a list, the longest first, with either shape of apostrophe."""
    entries = sorted(word_list(name), key=lambda entry: (-len(entry), entry))
    return "|".join(re.escape(entry).replace("'", "['’]") for entry in entries)


CONJUNCTIONS = word_list("conjunctions")
SMALL_WORDS = word_list("small_words")
MODALS = word_list("highlights.binding") | word_list("highlights.permissive")
CURRENCIES = word_list("highlights.currencies") | set("$€£¥₹")
