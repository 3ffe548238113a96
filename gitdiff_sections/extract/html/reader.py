"""Write the elements of a page into blocks: paragraphs, headings, items and cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.html.appearance import Generated, StyledPage
from gitdiff_sections.extract.html.css.defaults import BLOCKS
from gitdiff_sections.extract.html.css.look import Look
from gitdiff_sections.extract.html.css.values import MEDIUM
from gitdiff_sections.extract.html.tree import NOT_TEXT, Element, Event, has_text
from gitdiff_sections.extract.html.unread import is_hashed_whole, unread_markup, unread_styles
from gitdiff_sections.extract.locator import Locator
from gitdiff_sections.extract.pictures import write_picture
from gitdiff_sections.model import AsideKind, BlockKind, Cell, Format, Kind, Origin, SetAside, Style, Trace

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Site generators leave comments without words, and Word notes there when it saved, and how.
_MUTE = re.compile(r"\W*|\[if [^\]]*mso[^\]]*\]>\s*<(?:xml|style)>.*<!\[endif\]|\[(?:if !support\w+|endif)\]", re.S)
_BLOCK_DISPLAYS = ("block", "flex", "grid", "list-item", "table", "table-row", "table-cell", "flow-root")
_WIDEST_SPAN = 1000  # columns, as in the HTML standard


@dataclass
class _Table:
    number: int
    row: int = -1
    column: int = 0
    spanned: dict[int, int] = field(default_factory=dict)  # for each column, the first row in which it is free again


@dataclass(frozen=True)
class _Context:
    """What the enclosing elements do to text."""

    look: Look = field(default_factory=Look)
    is_hashed: bool = False
    is_code: bool = False
    level: int | None = None
    depth: int = 0
    is_in_ordered_list: bool = False
    table: _Table | None = None
    cell: Cell | None = None
    link_start: int = 0


class Reader:
    def __init__(
        self, page: StyledPage, locator: Locator, format: Format, line: int = 1, lines_before: int = 0
    ) -> None:
        """It starts at `line` of the file, which has `lines_before` more than the page has there."""
        self.builders = [BlockBuilder(format, line, depth=0)]
        self.set_aside: list[SetAside] = []
        self.traces: list[Trace] = []
        self._page, self._locator, self._format, self._lines_before = page, locator, format, lines_before
        self._is_blank = True  # the last block has no text yet, though it may have a number

    def read(self, events: Iterable[Event]) -> None:
        """They may be a part of the page, in which elements end that began before it."""
        contexts = [_Context()]
        for event, element in events:
            if event == "start":
                contexts.append(self._open(element, contexts[-1]))
                self._write("" if element.tag in NOT_TEXT else element.text, contexts[-1].look)
                continue
            if event == "end" and len(contexts) > 1:
                self._close(element, contexts.pop(), contexts[-1])
            elif event == "comment" and not _MUTE.fullmatch(element.text or ""):
                self.builders[-1].comment(f"<!--{element.text}-->", self._locator.here)
            if (parent := element.getparent()) is not None:
                self._write(element.tail, self._page.appearances[parent].look)

    def _write(self, text: str | None, look: Look) -> None:
        if not text or (self._is_blank and text.isspace()):
            return
        builder = self.builders[-1]
        builder.style = _style(look)
        is_trimmed = self._is_blank and builder.kind is not BlockKind.CODE
        self._locator.write(builder, text.lstrip() if is_trimmed else text, look.rise > 0)
        if self._is_blank and not builder.level:
            builder.line = next((piece.origin.line for piece in reversed(builder.pieces) if piece.origin), builder.line)
        if self._is_blank and not builder.depth and builder.kind is BlockKind.PARAGRAPH:  # a list may be typed
            builder.indent, builder.first_line = look.left / MEDIUM, look.indent / MEDIUM
        self._is_blank = False

    def _generate(self, generated: Generated | None) -> None:
        if generated:
            builder, origin = self.builders[-1], self._locator.here._replace(generated=True)
            builder.style = _style(generated.look)
            builder.write(generated.text, origin, generated.look.rise > 0)

    def _start_block(self, element: Element, context: _Context) -> BlockBuilder:
        kind = BlockKind.CODE if context.is_code else BlockKind.PARAGRAPH
        line = self._lines_before + (element.sourceline or 1)
        self.builders.append(BlockBuilder(self._format, line, kind, context.level, context.cell, context.depth))
        self._is_blank = True
        return self.builders[-1]

    def _open(self, element: Element, outer: _Context) -> _Context:
        tag, builder = element.tag, self.builders[-1]
        context = self._context(element, outer)
        is_break = self._is_block(element) or tag == "br"
        if tag == "li":
            self._start_item(element, outer)
        elif tag == "option" or (is_break and outer.level) or (tag == "br" and builder.kind is BlockKind.BULLET):
            builder.space()
        elif is_break and self._is_blank and tag in ("p", "div", "span", "a", *_HEADINGS):  # it wraps an item's text
            builder.level, builder.line = context.level, self._lines_before + (element.sourceline or 1)
        elif is_break:
            self._start_block(element, context)
        elif tag == "title" and (title := " ".join((element.text or "").split())):
            origin = Origin(element.sourceline or 1, generated=True)
            self.set_aside.append(SetAside(AsideKind.FRONT_MATTER, title, value=title, origin=origin))
        elif outer.look.display.endswith(("flex", "grid")) and not self._is_blank:
            builder.space()
        own = self._page.appearances[element]
        self._generate(Generated(f"{own.marker} ", own.look) if own.marker else None)
        self._generate(own.before)
        self._note_attributes(element)
        if not outer.is_hashed:
            origin = self._place_of(element)
            self.traces += (*unread_markup(element, self._page, origin), *unread_styles(element, self._page, origin))
        return context

    def _place_of(self, element: Element) -> Origin:
        """That of its first word, so that what it says of its text goes when that text does."""
        return self._locator.next_text if has_text(element) else self._locator.last_text

    def _context(self, element: Element, outer: _Context) -> _Context:
        tag = element.tag
        is_hashed = outer.is_hashed or is_hashed_whole(element)
        context = replace(outer, look=self._page.appearances[element].look, is_hashed=is_hashed)
        if tag in _HEADINGS:
            return replace(context, level=int(str(tag)[1]))
        if tag in ("ol", "ul"):
            return replace(context, is_in_ordered_list=tag == "ol")
        if tag == "table":
            return replace(
                context, table=_Table(self._locator.here.offset + len(self.builders)) if _is_grid(element) else None
            )
        if tag == "tr" and outer.table:
            outer.table.row, outer.table.column = outer.table.row + 1, 0
        if tag in ("td", "th") and outer.table:
            return replace(context, cell=_next_cell(element, outer.table))
        return replace(
            context,
            is_code=outer.is_code or tag == "pre",
            depth=outer.depth + 1 if tag == "li" else outer.depth,
            link_start=len(self.builders[-1].pieces) if tag == "a" else outer.link_start,
        )

    def _start_item(self, element: Element, outer: _Context) -> None:
        """An ordered list that shows no numbers has them typed, or generated before its items."""
        own, builder = self._page.appearances[element], self._start_block(element, outer)
        is_typed = outer.is_in_ordered_list and own.look.list_style == "none"
        if not (own.marker or own.before or is_typed):
            builder.kind = BlockKind.BULLET

    def _note_attributes(self, element: Element) -> None:
        own, builder, here = self._page.appearances[element], self.builders[-1], self._locator.here
        is_picture = element.tag == "img" or (bool(own.picture) and not has_text(element))
        builder.style = _style(own.look)._replace(hidden=own.look.is_box_hidden if is_picture else own.look.is_hidden)
        if is_picture:
            self._is_blank = False
            write_picture(builder, element.get("src") or own.picture, element.get("alt", ""), here)
        elif element.tag == "input" and element.get("type") != "hidden":
            state = "checked" if "checked" in element.attrib else ""
            if value := " ".join(filter(None, (element.get("value"), state))):
                builder.inset(Kind.FIELD, f"{element.get('name', 'field')}: {value}", here)
        elif "selected" in element.attrib:
            builder.inset(Kind.ANNOTATION, "[selected]", here)
        if (is_picture or (element.tag == "input" and element.get("type") != "hidden")) and builder.style.concealment:
            builder.inset(Kind.ANNOTATION, f"[{builder.style.concealment}]", here)

    def _close(self, element: Element, context: _Context, outer: _Context) -> None:
        self._generate(self._page.appearances[element].after)
        if element.tag == "a":
            self.builders[-1].style = _style(context.look)
            self.builders[-1].link(element.get("href", ""), context.link_start, self._locator.here)
        if self._is_block(element) and outer.level:
            self.builders[-1].space()
        elif self._is_block(element):
            self._start_block(element, outer)

    def _is_block(self, element: Element) -> bool:
        return element.tag in BLOCKS or self._page.appearances[element].look.display in _BLOCK_DISPLAYS


def _style(look: Look) -> Style:
    return Style(
        bold=look.is_bold,
        italic=look.is_italic,
        underlined=look.is_underlined,
        struck=look.is_struck,
        hidden=look.is_hidden,
    )


def _is_grid(table: Element) -> bool:
    """A table of one column is a frame around running text."""
    rows = (*table.iterfind("tr"), *table.iterfind("*/tr"))
    return any(sum(cell.tag in ("td", "th") for cell in row) > 1 for row in rows)


def _next_cell(element: Element, table: _Table) -> Cell:
    while table.spanned.get(table.column, 0) > table.row:
        table.column += 1
    rows, columns = (min(max(1, integer(element.get(name), 1)), _WIDEST_SPAN) for name in ("rowspan", "colspan"))
    row = element.getparent()
    is_header = row is not None and all(cell.tag != "td" for cell in row)
    cell = Cell(table.number, max(0, table.row), table.column, rows, columns, is_header)
    if rows > 1:
        table.spanned.update(dict.fromkeys(range(table.column, table.column + columns), table.row + rows))
    table.column += columns
    return cell
