"""Name the paragraphs of a document that has no headings."""

from dataclasses import replace

from gitdiff_sections.model import Section
from gitdiff_sections.model.hierarchy import has_headings


def with_keyword_titles(sections: tuple[Section, ...]) -> tuple[Section, ...]:
    """The titles only name sections. Nothing is matched, compared or approved by them."""
    if has_headings(sections) or not all(section.level for section in sections):
        return tuple(replace(section, keywords="") if section.keywords else section for section in sections)
    from gitdiff_sections.text.keywords import content_words, keyword_titles

    titles = keyword_titles([[content] for content in content_words([section.words for section in sections])])
    return tuple(replace(section, keywords=title) for section, title in zip(sections, titles, strict=True))
