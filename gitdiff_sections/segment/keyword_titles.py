"""Name the paragraphs of a document that has no headings."""

from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.model import Section, Token
from gitdiff_sections.model.hierarchy import has_headings


def with_keyword_titles(sections: Sequence[Section]) -> Sequence[Section]:
    """The titles only name sections. Nothing is matched, compared or approved by them."""
    if has_headings(sections) or not all(section.level for section in sections):
        return sections
    titles = _Titles([section.words for section in sections])
    return [replace(section, find_keywords=titles) for section in sections]


class _Titles:
    def __init__(self, texts: Sequence[Sequence[Token]]) -> None:
        self._texts = texts
        self._titles: Sequence[str] | None = None

    def __call__(self) -> Sequence[str]:
        if self._titles is None:
            from gitdiff_sections.text.keywords import content_words, keyword_titles

            self._titles = keyword_titles([[content] for content in content_words(self._texts)])
        return self._titles
