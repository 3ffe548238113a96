"""Find the sections that a person means by a path, a number or part of a title."""

import re
from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Node, NodeKind, Section, walk
from gitdiff_sections.text.numbering import number_of, parse_number
from gitdiff_sections.text.wording import name_of
from gitdiff_sections.text.words import squash

_OPENING = 200  # characters by which a section with no title can be named


def number_value(section: Section) -> str | None:
    """The "IV" of "Article IV"."""
    number = number_of(section.number)
    return number.value if number else None


def is_path(name: str, path: str) -> bool:
    """However it is spaced and capitalised. A shell takes the quotes off a term, so they are not needed."""

    def bare(text: str) -> str:
        return " ".join(re.sub(r'[,"“”(]', " ", text).rstrip(". ").casefold().split())

    return bool(bare(path)) and bare(name) == bare(path)


def find_part(sections: Sequence[Section], name: str) -> Node | None:
    """The item or the definition that has this path."""
    clauses = (node for section in sections for node in walk(section.parts) if node.is_clause)
    return next((node for node in (*clauses, *_definitions(sections)) if is_path(name, node.path)), None)


def _definitions(sections: Sequence[Section]) -> Iterator[Node]:
    """Also those that are no paragraph of their own, or that have no quotes."""
    for section in sections:
        for term, span, _ in section.definitions:
            yield Node(NodeKind.DEFINITION, span, (Node(NodeKind.PARAGRAPH, span),), f'"{term}"', term)


def names_section(name: str, section: Section) -> bool:
    names = [section.number, section.title, section.heading, name_of(section), name_of(section).strip("()")]
    if section.number:  # with no title of its own, it also goes by that of its chapter: "3.2 Membership"
        names.append(f"{section.path} {section.own_title or section.title_above}")
    return name.lower().rstrip(".") in [text.lower() for text in names if text] or is_path(name, section.path)


def find_sections(sections: Sequence[Section], name: str) -> list[Section]:
    """The best reading of `name` that fits any: a whole name, a number in other words, part of a name, an item."""
    name, letters = name.strip(), squash(name)
    number = parse_number(f"{name.rstrip('.')}. ")
    value = number.value.lower() if number and number.end >= len(name) else None

    def is_number(section: Section) -> bool:
        return value is not None and (number_value(section) or "").lower() == value

    def is_part(section: Section) -> bool:
        texts = [section.heading] if section.title_words else [section.keywords, section.text[:_OPENING]]
        return not value and bool(letters) and any(letters in squash(text) for text in texts)

    def is_its_path(section: Section) -> bool:
        return bool(section.number) and is_path(name, section.path)

    def is_whole(section: Section) -> bool:
        return names_section(name, section)

    def has_item(section: Section) -> bool:
        return find_part([section], name) is not None

    # A term in quotes is the definition. Without them, a section with that word in its title comes first.
    is_cited = name.endswith((")", '"', "”"))
    readings = [is_its_path, is_whole, *([has_item] if is_cited else []), is_number, is_part, has_item]
    return next(filter(None, (list(filter(reading, sections)) for reading in readings)), [])
