"""Find the sections that a person means by a number or part of a title."""

from collections.abc import Sequence

from gitdiff_sections.model import Section
from gitdiff_sections.text.numbering import number_of, parse_number
from gitdiff_sections.text.wording import name_of
from gitdiff_sections.text.words import squash

_OPENING = 200  # characters by which a section with no title can be named


def number_value(section: Section) -> str | None:
    """The "IV" of "Article IV"."""
    number = number_of(section.number)
    return number.value if number else None


def find_sections(sections: Sequence[Section], name: str) -> list[Section]:
    """The best reading of `name` that fits any: a whole name, then a number in other words, then a part."""
    name, letters = name.strip(), squash(name)
    number = parse_number(f"{name.rstrip('.')}. ")
    value = number.value.lower() if number and number.end >= len(name) else None

    def is_whole(section: Section) -> bool:
        names = section.number, section.title, section.heading, name_of(section), name_of(section).strip("()")
        return name.lower().rstrip(".") in [text.lower() for text in names if text]

    def is_number(section: Section) -> bool:
        return value is not None and (number_value(section) or "").lower() == value

    def is_part(section: Section) -> bool:
        texts = [section.heading] if section.title_words else [section.keywords, section.text[:_OPENING]]
        return not value and bool(letters) and any(letters in squash(text) for text in texts)

    return next(filter(None, (list(filter(reading, sections)) for reading in (is_whole, is_number, is_part))), [])
