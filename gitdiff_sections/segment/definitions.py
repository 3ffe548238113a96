"""Know a paragraph that defines a term."""

import re

from gitdiff_sections.model import Block
from gitdiff_sections.text.vocabulary import word_list

_VERB = "|".join(sorted(word_list("defining_verbs")))
_LONGEST_TERM = 80  # characters
# The term, perhaps another name for it or a qualification, and then a verb or a colon.
_QUOTED = re.compile(rf"(?:(?:the|an?)\s)?[\"“„«‘']\s?([^\"“”«»]{{1,{_LONGEST_TERM}}}?)[,:]?\s?[\"”“»’'](?!\w)", re.I)
_DEFINES = re.compile(rf"\s*:|[^.;:]{{0,{_LONGEST_TERM}}}?\b(?:{_VERB})\b", re.I)
_DEFINES_AT_ONCE = re.compile(rf"\s*(?:{_VERB})\b", re.I)


def defined_term(block: Block) -> str:
    """“"Losses" means …”, or the same with the term in bold. Empty for any other paragraph."""
    if quoted := _QUOTED.match(block.text):
        return " ".join(quoted[1].split()) if _DEFINES.match(block.text, quoted.end()) else ""
    is_marked = block.style.bold and block.lead < min(len(block.text), _LONGEST_TERM)
    if is_marked and _DEFINES_AT_ONCE.match(block.text, block.lead):
        return " ".join(block.text[: block.lead].split()).rstrip(":")
    return ""


def quoted_term(text: str) -> str:
    """The term of a cell that holds nothing else, as the first of a row in a table of definitions does."""
    quoted = _QUOTED.fullmatch(text)
    return " ".join(quoted[1].split()) if quoted else ""
