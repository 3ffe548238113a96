"""The tree that the levels of a flat list of sections imply."""

from collections.abc import Collection, Sequence

from gitdiff_sections.model import Section


def parents(sections: Sequence[Section]) -> list[int | None]:
    """The index of each section's parent. The text before the first heading is nobody's parent."""
    found: list[int | None] = []
    open_sections: list[Section] = []
    for section in sections:
        while open_sections and open_sections[-1].level >= section.level:
            open_sections.pop()
        found.append(open_sections[-1].index if open_sections else None)
        if section.level:
            open_sections.append(section)
    return found


def nearest_ancestors(sections: Sequence[Section], among: Collection[int]) -> list[int | None]:
    """For each section, the nearest one above it that is in `among`."""
    ancestors: list[int | None] = []
    for parent in parents(sections):
        ancestors.append(parent if parent is None or parent in among else ancestors[parent])
    return ancestors


def subtree(sections: Sequence[Section], index: int) -> Sequence[Section]:
    """A section and all that is below it."""
    level, end = sections[index].level, index + 1
    while level and end < len(sections) and sections[end].level > level:
        end += 1
    return sections[index:end]


def is_bare_heading(sections: Sequence[Section], index: int) -> bool:
    """Whether a section has subsections and no text of its own."""
    return not sections[index].words and len(subtree(sections, index)) > 1


def has_headings(sections: Sequence[Section]) -> bool:
    """If not, its sections are its paragraphs."""
    return any(section.number or section.title_words for section in sections)
