"""Group the sentences of an unordered text under keyword headings."""

from collections.abc import Sequence

from gitdiff_sections.methods.semantic import Encoder
from gitdiff_sections.methods.structure.paper import group_by_keywords
from gitdiff_sections.methods.structure.walks import group_by_walks
from gitdiff_sections.model import Token, Topic, spell
from gitdiff_sections.text.keywords import content_words, keyword_titles

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_NO_KEYWORD = "Other"


def find_topics(sentences: Sequence[Sequence[Token]], method: str, encode: Encoder | None) -> list[Topic]:
    """Each sentence is in one topic, in the order given. Without `encode`, TF-IDF vectors stand in."""
    texts = [" ".join(spell(words).split()) for words in sentences]
    content = content_words(sentences)
    if method == "paper":
        titles, groups = group_by_keywords(texts, content, encode)
    else:
        groups = group_by_walks(texts, content, encode)
        titles = keyword_titles([[content[at] for at in group] for group in groups])
    return [
        Topic(title[:1].upper() + title[1:] or _NO_KEYWORD, [texts[at] for at in group])
        for group, title in sorted(zip(map(sorted, groups), titles, strict=True))
    ]
