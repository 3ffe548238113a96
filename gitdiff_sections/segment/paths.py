"""Give each section its path, as a lawyer cites it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.model import Section
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.text.numbering import ANNEX_WORDS, Number, number_of


def with_paths(sections: Sequence[Section]) -> list[Section]:
    """“7.5”; “B.2” for the second under B; “Schedule 2, 1.3”; “Article II, Section 1” where each article has one."""
    uses = Counter(section.number for section in sections)
    named: list[Section] = []
    numbered_above: list[Section | None] = []  # for each section, itself or the nearest above it that has a number
    annexes: list[Section | None] = []  # likewise, the annex
    for section, parent in zip(sections, parents(sections), strict=True):
        above = None if parent is None else named[parent]
        outer, annex = (None, None) if parent is None else (numbered_above[parent], annexes[parent])
        number = number_of(section.number)
        path = _path(number, uses[section.number] > 1, outer, annex, above) if number else section.own_title
        title_above = above.own_title or above.title_above if above else ""
        named.append(section := replace(section, path=path, title_above=title_above))
        numbered_above.append(section if number else outer)
        annexes.append(section if number and number.keyword in ANNEX_WORDS else annex)
    return named


def _path(
    number: Number, is_repeated: bool, outer: Section | None, annex: Section | None, above: Section | None
) -> str:
    outer_number = number_of(outer.number) if outer else None
    is_single = not number.keyword and "." not in number.value
    if outer and outer_number and is_single and (not outer_number.keyword or (is_repeated and outer is not annex)):
        return f"{outer.path}.{number.text}"
    if annex:
        return f"{annex.path}, {number.text}"
    context = outer or above
    is_cited_in_full = outer_number is not None and number.value.startswith(f"{outer_number.value}.")
    if is_cited_in_full and outer and ", " in outer.path:
        return f"{outer.path.rpartition(', ')[0]}, {number.text}"
    if is_repeated and context and context.path and not is_cited_in_full:
        return f"{context.path}, {number.text}"
    return number.text
