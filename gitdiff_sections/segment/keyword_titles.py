"""Name the paragraphs of a document that has no headings."""

from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.model import Section
from gitdiff_sections.model.hierarchy import has_headings


def with_keyword_titles(sections: Sequence[Section], earlier: Sequence[Section]) -> Sequence[Section]:
    """The titles only name sections. Nothing is matched, compared or approved by them.

    They are costly, so those of `earlier` stay if its paragraphs were cut alike.
    """
    if has_headings(sections) or not all(section.level for section in sections):
        return sections
    if [len(section.words) for section in sections] == [len(section.words) for section in earlier]:
        titles = [section.keywords for section in earlier]
    else:
        from gitdiff_sections.text.keywords import content_words, keyword_titles

        titles = keyword_titles([[content] for content in content_words([section.words for section in sections])])
    return [replace(section, keywords=title) for section, title in zip(sections, titles, strict=True)]
