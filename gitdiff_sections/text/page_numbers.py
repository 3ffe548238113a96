"""Page numbers, in the forms that headers and footers print them."""

import re

from gitdiff_sections.text.vocabulary import word_list

_PAGE_WORD = "(?:" + "|".join(sorted(word_list("page_words"), key=lambda word: (-len(word), word))) + r")\b\.?"
_TOTAL = rf"(?: ?(?:/|{_PAGE_WORD}) ?\d{{1,4}}\b(?!/))?"
_BEFORE = re.compile(rf"(?:\b{_PAGE_WORD} ?)?$", re.I)
_AFTER = re.compile(_TOTAL, re.I)
_SEPARATORS = " |·•-–—"

PAGE_NUMBER = re.compile(rf"[-–—\[( ]*(?:{_PAGE_WORD} ?)?(?:\d{{1,4}}|[ivx]{{1,5}}){_TOTAL}[-–—\]) ]*", re.I)


def without_page_number(text: str, span: tuple[int, int]) -> str:
    """`text` less the number at `span` and its "Page … of 12". Unchanged if it is part of a date or a version."""
    if PAGE_NUMBER.fullmatch(text):
        return ""
    before, after = _BEFORE.search(text[: span[0]]), _AFTER.match(text, span[1])
    assert before and after  # both patterns match the empty string
    head, tail = text[: before.start()], text[after.end() :]
    is_named = before[0] or (after[0] and not head.endswith("/"))
    if is_named or (not tail and head.endswith(" ")) or (not head and tail.startswith(" ")):
        return f"{head.rstrip(_SEPARATORS)} {tail.lstrip(_SEPARATORS)}".strip()
    return text
