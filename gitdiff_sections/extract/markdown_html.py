"""The HTML in a Markdown file, as far as that is known without loading a parser for it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it.token import Token

# Elements in which nothing is markup, up to their closing tag.
RAW_TAG = re.compile(r"<(script|style|title|textarea|iframe|xmp|noembed|noframes|plaintext)(?![\w-])", re.I)
BREAK_TAG = re.compile(r"</?(?:br|p|div|ul|ol|li|hr|center|table|thead|tbody|tr|td|th)\s*/?>", re.I)
EMPHASIS_TAG = re.compile(r"</?(?:b|i|u|em|strong|span)\s*>", re.I)

_MARKUP = re.compile(r"""(<!--.*?(?:-->|\Z)|</?[A-Za-z](?:="[^"]*"|='[^']*'|[^<>])*+>)""", re.S)
_TABLE_TAG = re.compile(r"\s*<table\b", re.I)


class Rendering(NamedTuple):
    """What the page does to a piece of the file."""

    is_hidden: bool = False
    is_struck: bool = False
    is_raised: bool = False
    is_text: bool = True  # and not a script or a style sheet
    generated: str = ""  # by a style sheet, at that place


def is_table(token: Token) -> bool:
    """A table in HTML is the usual way to merge cells in Markdown."""
    return token.type == "html_block" and bool(_TABLE_TAG.match(token.content)) and not RAW_TAG.search(token.content)


def pieces_of(token: Token) -> list[str]:
    """Text and markup by turns, of which the text may be empty. A table is one piece."""
    return [token.content] if is_table(token) else _MARKUP.split(token.content)


def has_styling_html(tokens: Sequence[Token]) -> bool:
    """Whether there is more than comments, line breaks and emphasis."""
    html = [own for token in tokens for own in (token, *(token.children or ())) if own.type.startswith("html_")]
    tags = (tag for token in html for tag in pieces_of(token)[1::2] if not tag.startswith("<!--"))
    return any(map(is_table, html)) or not all(BREAK_TAG.fullmatch(tag) or EMPHASIS_TAG.fullmatch(tag) for tag in tags)
