"""Find the sections that a person means by a number or part of a title."""

from collections.abc import Sequence

from gitdiff_sections.model import Section
from gitdiff_sections.text.numbering import parse_number
from gitdiff_sections.text.words import squash

_OPENING = 200  # characters by which a section with no title can be named


def number_value(section: Section) -> str | None:
    """The "IV" of "Article IV"."""
    number = section.number and parse_number(f"{section.number}. ")
    return number.value if number else None


def find_sections(sections: Sequence[Section], name: str) -> list[Section]:
    """The best reading of `name` that fits any: a whole number or title, then a number in other words, then a part."""
    name = name.strip()
    number = parse_number(f"{name.rstrip('.')}. ")
    value = number.value.lower() if number and number.end >= len(name) else None
    readings = (
        [
            s
            for s in sections
            if name.lower().rstrip(".") in (text.lower() for text in (s.number, s.title, s.heading) if text)
        ],
        [s for s in sections if value and (number_value(s) or "").lower() == value],
        [
            s
            for s in sections
            if not value and squash(name) and squash(name) in squash(s.heading if s.title_words else s.text[:_OPENING])
        ],
    )
    return next(filter(None, readings), [])
