"""Page numbers, in the forms that headers and footers print them."""

import re

from gitdiff_sections.text.vocabulary import phrase_pattern

PAGE_MARK = "\ue000"  # stands for the number of a page, or for the count of pages

_PAGE_WORD = rf"(?:{phrase_pattern('page_words')})\b\.?"
_OF = rf" ?(?:/|{_PAGE_WORD}) ?"

PAGE_NUMBER = re.compile(rf"[-–—\[( ]*(?:{_PAGE_WORD} ?)?(?:\d{{1,4}}|[ivx]{{1,5}})(?:{_OF}\d{{1,4}})?[-–—\]) ]*", re.I)
PAGE_PHRASE = re.compile(rf"[-–— |·•]*(?:\b{_PAGE_WORD} ?)?{PAGE_MARK}(?:{_OF}{PAGE_MARK})?[-–— |·•]*", re.I)


def without_page_marks(text: str) -> str:
    """The words for "page" and "of" go with them where they are known. Others stay, and are the same on each page."""
    rest = " ".join(PAGE_PHRASE.sub(" ", text).split())
    return rest if PAGE_MARK not in text or any(map(str.isalnum, rest)) else ""
