"""Read Markdown. Emphasis and wrapping are layout; link targets, comments and other HTML are content."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract import masked_addresses
from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.decode import decode
from gitdiff_sections.extract.front_matter import take_front_matter
from gitdiff_sections.extract.locator import Locator
from gitdiff_sections.extract.markdown_html import (
    BREAK_TAG,
    EMPHASIS_TAG,
    Rendering,
    has_styling_html,
    is_table,
    pieces_of,
)
from gitdiff_sections.extract.pictures import write_picture
from gitdiff_sections.model import (
    AsideKind,
    BlockKind,
    Cell,
    Extraction,
    Format,
    Kind,
    Origin,
    Private,
    SetAside,
    Trace,
)
from gitdiff_sections.text.numbering import LABEL, parse_number

if TYPE_CHECKING:
    from gitdiff_sections.extract.html.embedded import EmbeddedHtml

_DEEPEST_NESTING = 100  # past its limit, markdown-it drops the rest of a block without a word

_SITE_MARKUP = re.compile(r"\{[%#:/]|\{\{[-<%/! ]|\[\^|-8<-")
_TAG_OR_TARGET = re.compile(r"</?[A-Za-z]\w*(?:\s[^<>]*)?>|(?<=\])\([^()\n]*\)")
_STRIKE_TAG = re.compile(r"</?(?:del|s|strike)\s*>", re.I)
_ATTRIBUTES = re.compile(r"\{:? ?[#.][^{}]*\}$")
_BEFORE_ROW = re.compile(r"^[>\s]*(?:(?:[-+*]|\d+[.)])\s+(?=\|))?\|?")
_CELL_BREAK = re.compile(r"(?<!\\)\|")


class _Parser(MarkdownIt):
    """Keeps link targets as they were typed, whatever their scheme: they are compared, never followed."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


def read_markdown(data: bytes, is_mdx: bool = False) -> Extraction:
    text, front_matter = take_front_matter(decode(data))
    site = None
    if is_mdx or _SITE_MARKUP.search(text):
        from gitdiff_sections.extract.markup.sites import Site
        from gitdiff_sections.extract.markup.sites.mdx import Mdx

        site = (Mdx if is_mdx else Site)(text)
    markdown, located = (site.markdown, site.masked) if site else (text, text)
    options = {"inline_definitions": True, "store_labels": True, "maxNesting": _DEEPEST_NESTING}
    parser = _Parser("commonmark", options).enable(["table", "strikethrough"])
    tokens = parser.disable(["code"] * is_mdx).parse(markdown)  # MDX indents what stands in a component
    if any(token.level >= _DEEPEST_NESTING - 1 for token in tokens):
        raise UnreadableError(f"its lists or quotations are nested more than {_DEEPEST_NESTING // 2 - 1} deep")
    page = None
    if has_styling_html(tokens):
        from gitdiff_sections.extract.html.embedded import EmbeddedHtml  # loads lxml

        page = EmbeddedHtml(tokens, markdown)
    reader = _Reader(markdown, located, page)
    for token in tokens:
        reader.read(token)
    builders = site.put_back(reader.builders) if site else reader.builders
    blocks = tuple(block for builder in builders for block in builder.blocks())
    set_aside = (*front_matter, *_unused_definitions(tokens))
    traces, notes = ((*reader.traces, *site.traces), site.notes) if site else (tuple(reader.traces), ())
    return Extraction(blocks, format=Format.MARKDOWN, set_aside=set_aside, traces=traces, notes=notes)


class _Reader:
    def __init__(self, text: str, located: str, page: "EmbeddedHtml | None") -> None:
        """`located` has the same lines as `text`, and the offsets of the file."""
        self.builders: list[BlockBuilder] = []
        self._lines = text.split("\n")
        self._locator = Locator(located, _TAG_OR_TARGET)
        self.traces: list[Trace] = list(page.unread_rules(self._locator.here)) if page else []
        self._page = page
        self._line = 1
        self._counters: list[int | None] = []  # the next number of each open list
        self._marker: str | None = None  # of an item whose first block is still to come; empty for a bullet
        self._cell = Cell(0, 0, 0)  # the next
        self._rendering = Rendering()
        self._generated = ""  # by a style sheet, and still to be written
        self._strikes = 0  # how many "~~" are open

    def read(self, token: Token) -> None:
        if token.map and token.type != "inline":
            self._line = token.map[0] + 1
            self._locator.go_to_line(self._line)
        if token.type not in ("inline", "html_block"):
            self._see(token)
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                self._counters.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            case "bullet_list_close" | "ordered_list_close":
                self._counters.pop()
            case "list_item_open":
                self._open_item(token.markup)
            case "list_item_close" if self._marker is not None:  # "30." alone on a line is an empty item
                self._start()
            case "paragraph_open" | "heading_open":
                self._start().level = int(token.tag[1]) if token.type == "heading_open" else None
            case "table_open":
                self._cell = Cell(self._line, 0, 0, is_header=True)
            case "td_open" | "th_open":
                self._start_cell()
            case "tr_close":
                self._close_row()
            case "inline":
                self._inline(token.children or [])
            case "html_block":
                self._html_block(token)
            case "fence" | "code_block":
                for text in (token.info, *token.content.split("\n")):
                    self._locator.write(self._start(BlockKind.CODE), text.rstrip())
        if token.nesting < 0 and self.builders:
            self._write_generated(self.builders[-1])

    def _see(self, token: Token, piece: int = 0) -> None:
        if self._page:
            self._rendering = self._page.rendering(token, piece)
            self._generated += self._rendering.generated
            self.traces += self._page.traces(token, piece, self._locator.next_text)

    def _dress(self, builder: BlockBuilder) -> None:
        """For what is written next."""
        struck, hidden = self._rendering.is_struck or self._strikes > 0, self._rendering.is_hidden
        if struck or hidden or builder.style.concealment:
            builder.style = builder.style._replace(struck=struck, hidden=hidden)
        self._write_generated(builder)

    def _write_generated(self, builder: BlockBuilder) -> None:
        if self._generated:
            builder.generate(self._generated, self._locator.here)
            self._generated = ""

    def _open_item(self, markup: str) -> None:
        if self._marker is not None:  # an item that holds nothing but a list
            self._start()
        counter = self._counters[-1]
        self._marker = "" if counter is None else f"{counter}{markup} "
        self._counters[-1] = None if counter is None else counter + 1

    def _start(self, kind: BlockKind = BlockKind.PARAGRAPH) -> BlockBuilder:
        marker, self._marker = self._marker, None
        if marker is not None and self._generated:  # the page numbers its items itself
            marker, self._generated = self._generated, ""
        depth = len(self._counters) if marker is None else len(self._counters) - 1
        builder = BlockBuilder(Format.MARKDOWN, self._line, BlockKind.BULLET if marker == "" else kind, depth=depth)
        self._dress(builder)
        if marker:
            builder.generate(marker, self._locator.here)
        self.builders.append(builder)
        return builder

    def _start_cell(self) -> BlockBuilder:
        builder = self._start()
        builder.cell, self._cell = self._cell, self._cell._replace(column=self._cell.column + 1)
        return builder

    def _close_row(self) -> None:
        """The parser drops the cells that the header has no column for."""
        cells = _CELL_BREAK.split(_BEFORE_ROW.sub("", self._lines[self._line - 1], count=1))
        for text in cells[self._cell.column :]:
            self._locator.write(self._start_cell(), text)
        self._cell = Cell(self._cell.table, self._cell.row + 1, 0)

    def _html_block(self, token: Token) -> None:
        if self._page and is_table(token) and (table := self._page.read_table(token, self._locator, self._line)):
            self.builders += table.builders
            self.traces += table.traces
        else:
            self._html(token, self._start())

    def _html(self, token: Token, builder: BlockBuilder) -> None:
        for at, piece in enumerate(pieces_of(token)):
            self._see(token, at)
            self._dress(builder)
            if not self._rendering.is_text:
                self._locator.find(piece)
            elif at % 2 == 0:
                self._locator.write(builder, unescape(piece), self._rendering.is_raised)
            elif piece.startswith("<!--"):
                builder.comment(piece, self._locator.find(piece) or self._locator.here)
            elif BREAK_TAG.fullmatch(piece):
                builder.space()
            elif not EMPHASIS_TAG.fullmatch(piece) and not _STRIKE_TAG.fullmatch(piece):
                builder.inset(Kind.LINK, masked_addresses.without_keys(piece[1:-1]), self._locator.here)

    def _inline(self, tokens: Sequence[Token]) -> None:
        target, address, start = "", "", 0
        for at, token in enumerate(tokens):
            builder = self.builders[-1]
            if token.type == "html_inline":
                self._html(token, builder)
                continue
            self._see(token)
            self._dress(builder)
            if not self._rendering.is_text:
                self._locator.find(token.content)
            elif token.type == "text" and masked_addresses.PLACEHOLDER.fullmatch(token.content) and address:
                builder.write(address, (self._locator.find("protected") or self._locator.here)._replace(generated=True))
            elif token.type in ("text", "code_inline"):
                self._text(token.content, builder, ends_heading=bool(builder.level) and at + 1 == len(tokens))
            elif token.type in ("softbreak", "hardbreak"):
                self._line += 1
                self._break_line(builder, _text_after(tokens, at))
            elif token.tag in ("strong", "em"):
                self._emphasis(token, builder, _text_after(tokens, at))
            elif token.tag == "s":
                self._strikes += token.nesting
            elif token.type == "link_open":
                target, start = _target(token, "href"), len(builder.pieces)
                address = masked_addresses.address_in(target) or ""
            elif token.type == "link_close":
                builder.link(f"mailto:{address}" if address else target, start, self._locator.here)
            elif token.type == "image":
                origin = self._locator.find(token.content) or self._locator.here
                write_picture(builder, _target(token, "src"), token.content, origin)

    def _text(self, text: str, builder: BlockBuilder, ends_heading: bool) -> None:
        attributes = _ATTRIBUTES.search(text) if ends_heading else None  # "{#fees}"
        self._locator.write(builder, text[: attributes.start()] if attributes else text, self._rendering.is_raised)
        if attributes:
            builder.inset(Kind.LINK, attributes[0], self._locator.here)

    def _emphasis(self, token: Token, builder: BlockBuilder, following: str) -> None:
        if following[:1].isdigit() and builder.ending[-1:].isdigit():
            self._locator.write(builder, token.markup)  # "5*3*2" is a product to whoever typed it, and not "532"
        elif token.tag == "strong":
            builder.style = builder.style._replace(bold=token.nesting > 0)
        else:
            builder.style = builder.style._replace(italic=token.nesting > 0)

    def _break_line(self, builder: BlockBuilder, following: str) -> None:
        """Clauses and lettered items are often typed one to a line, with no blank line between."""
        is_closed = builder.ending.rstrip().endswith((".", ":", ";", "; and", "; or"))
        if is_closed and not builder.level and (LABEL.match(following) or parse_number(following)):
            self.builders.append(BlockBuilder(Format.MARKDOWN, self._line, style=builder.style))
        else:
            builder.space("\n")


def _text_after(tokens: Sequence[Token], at: int) -> str:
    """Past any emphasis that opens or closes there."""
    for later in tokens[at + 1 : at + 4]:
        if later.content or later.tag == "br":
            return later.content
    return ""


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
                origin = Origin(token.map[0] + 1 if token.map else 1, generated=True)
                yield SetAside(AsideKind.LINK, text, value=text, origin=origin, private=Private.COMMENT)
            used.discard(token.meta["id"])  # only the first definition of a label is in force
