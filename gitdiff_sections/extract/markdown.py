"""Read Markdown. Emphasis and wrapping are layout; link targets, comments and other HTML are content."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.decode import decode
from gitdiff_sections.extract.front_matter import take_front_matter
from gitdiff_sections.model import AsideKind, Block, BlockKind, Extraction, Kind, SetAside
from gitdiff_sections.text.numbering import LABEL, parse_number

_DEEPEST_NESTING = 100  # past its limit, markdown-it drops the rest of a block without a word

_MARKUP = re.compile(r"(<!--.*?(?:-->|\Z)|</?[A-Za-z][^<>]*>)", re.S)
_EMPHASIS_TAG = re.compile(r"</?(?:b|i|u|em|strong|span)\s*>", re.I)
_STRIKE_TAG = re.compile(r"</?(?:del|s|strike)\s*>", re.I)
_BREAK_TAG = re.compile(r"</?(?:br|p|div|ul|ol|li|hr|center|table|thead|tbody|tr|td|th)\s*/?>", re.I)
_ATTRIBUTES = re.compile(r"\s*(\{:? ?[#.][^{}]*\})$")
_CELL_BREAK = re.compile(r"(?<!\\)\|")


class _Parser(MarkdownIt):
    """Keeps link targets as they were typed, whatever their scheme: they are compared, never followed."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


def _write_html(html: str, draft: BlockBuilder) -> None:
    for at, piece in enumerate(_MARKUP.split(html)):
        if at % 2 == 0:
            draft.write(unescape(piece))
        elif piece.startswith("<!--"):
            draft.inset(Kind.ANNOTATION, piece)
        elif _STRIKE_TAG.fullmatch(piece):
            draft.style = draft.style._replace(struck=piece[1] != "/")
        elif _BREAK_TAG.fullmatch(piece):
            draft.write(" ")
        elif not _EMPHASIS_TAG.fullmatch(piece):
            draft.inset(Kind.LINK, piece[1:-1])


def _blocks(draft: BlockBuilder) -> list[Block]:
    if draft.level and (attributes := _ATTRIBUTES.search(draft.text[-200:])):
        draft.text = draft.text.removesuffix(attributes[0])
        draft.inset(Kind.LINK, attributes[1])
    return draft.blocks()


def read_markdown(data: bytes) -> Extraction:
    text, front_matter = take_front_matter(decode(data))
    options = {"inline_definitions": True, "store_labels": True, "maxNesting": _DEEPEST_NESTING}
    tokens = _Parser("commonmark", options).enable(["table", "strikethrough"]).parse(text)
    if any(token.level >= _DEEPEST_NESTING - 1 for token in tokens):
        raise UnreadableError(f"its lists or quotations are nested more than {_DEEPEST_NESTING // 2 - 1} deep")
    blocks = [block for draft in _drafts(tokens, text.split("\n")) for block in _blocks(draft)]
    return Extraction(tuple(blocks), set_aside=(*front_matter, *_unused_definitions(tokens)))


def _drafts(tokens: Sequence[Token], source: Sequence[str]) -> list[BlockBuilder]:
    drafts: list[BlockBuilder] = []
    counters: list[int | None] = []  # the next number of each open list
    marker: str | None = None  # of an item whose first block is still to come
    for token in tokens:
        line = token.map[0] + 1 if token.map else 0
        if token.type in ("bullet_list_open", "ordered_list_open"):
            counters.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            counters.pop()
        elif token.type == "list_item_open":
            marker = ""
            if (counter := counters[-1]) is not None:
                marker, counters[-1] = f"{counter}{token.markup} ", counter + 1
        elif token.type == "list_item_close" and marker:  # "30." alone on a line is an empty item
            drafts.append(BlockBuilder(drafts[-1].line if drafts else 1, text=marker))
            marker = None
        elif token.type in ("paragraph_open", "heading_open"):
            kind = BlockKind.ITEM if marker == "" else BlockKind.PARAGRAPH
            drafts.append(
                BlockBuilder(line, kind, int(token.tag[1]) if token.type == "heading_open" else None, marker or "")
            )
            drafts[-1].depth, marker = len(counters), None
        elif token.type == "tr_open":
            drafts.append(BlockBuilder(line, BlockKind.ROW))
        elif token.type in ("td_close", "th_close"):
            drafts[-1].text += "\t"
        elif token.type == "tr_close":  # the parser drops the cells that the header has no column for
            cells = _CELL_BREAK.split(source[(drafts[-1].line or 1) - 1].lstrip("> \t").removeprefix("|"))
            surplus = " ".join(cells[drafts[-1].text.count("\t") :]).strip()
            drafts[-1].text = drafts[-1].text + surplus if surplus else drafts[-1].text.removesuffix("\t")
        elif token.type == "inline":
            _write_inline(token.children or [], drafts)
        elif token.type == "html_block":
            drafts.append(BlockBuilder(line))
            _write_html(token.content, drafts[-1])
        elif token.type in ("fence", "code_block"):
            code = [token.info, *token.content.split("\n")]
            drafts += [BlockBuilder(line, BlockKind.CODE, text=" ".join(text.split())) for text in code]
    return drafts


def _write_inline(tokens: Sequence[Token], drafts: list[BlockBuilder]) -> None:
    target, start, line = "", 0, drafts[-1].line or 0
    for at, token in enumerate(tokens):
        draft = drafts[-1]
        if token.type in ("text", "code_inline"):
            draft.write(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            line += 1
            if not draft.level and _breaks_block(draft, _text_after(tokens, at)):
                drafts.append(BlockBuilder(line, style=draft.style))
            else:
                draft.text += "\n"
        elif token.tag in ("strong", "em") and draft.text[-1:].isdigit() and _text_after(tokens, at)[:1].isdigit():
            draft.write(token.markup)  # "5*3*2" is a product to whoever typed it, and must not equal "532"
        elif token.tag in ("strong", "em"):
            opens = token.nesting > 0
            draft.style = (
                draft.style._replace(bold=opens) if token.tag == "strong" else draft.style._replace(italic=opens)
            )
        elif token.tag == "s":
            draft.style = draft.style._replace(struck=token.nesting > 0)
        elif token.type == "link_open":
            target, start = _target(token, "href"), len(draft.text)
        elif token.type == "link_close":
            draft.link(target, start)
        elif token.type == "image":
            draft.write(token.content)
            draft.inset(Kind.PICTURE, _target(token, "src"))
        elif token.type == "html_inline":
            _write_html(token.content, draft)


def _text_after(tokens: Sequence[Token], at: int) -> str:
    """Past any emphasis that opens or closes there."""
    for later in tokens[at + 1 : at + 4]:
        if later.content or later.tag == "br":
            return later.content
    return ""


def _breaks_block(draft: BlockBuilder, following: str) -> bool:
    """Clauses and lettered items are often typed one to a line, with no blank line between."""
    text = draft.text.rstrip()
    return text.endswith((".", ":", ";", "; and", "; or")) and bool(LABEL.match(following) or parse_number(following))


def _target(token: Token, attribute: str) -> str:
    title = token.attrs.get("title")
    return f'{token.attrs[attribute]} "{title}"' if title else str(token.attrs[attribute])


def _unused_definitions(tokens: Sequence[Token]) -> Iterator[SetAside]:
    """Link definitions that no link uses; `[//]: # (text)` is a common way to write a comment."""
    used = {child.meta.get("label") for token in tokens for child in token.children or []}
    for token in tokens:
        if token.type == "definition":
            if token.meta["id"] not in used:
                text = f"[{token.meta['label']}]: {token.meta['url']} {token.meta['title']}".strip()
                yield SetAside(AsideKind.LINK, text, value=text)
            used.discard(token.meta["id"])  # only the first definition of a label is in force
