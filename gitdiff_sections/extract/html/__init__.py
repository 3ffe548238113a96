"""Read HTML: the text that a browser would show, with link targets and comments."""

import re
from dataclasses import dataclass, field, replace

from lxml import etree

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.decode import decode
from gitdiff_sections.extract.html.styles import Cascade, Element, Look, look_of
from gitdiff_sections.extract.html.unread import is_hashed_whole, is_linked_sheet, unread_of
from gitdiff_sections.extract.locator import Locator
from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import AsideKind, BlockKind, Cell, Extraction, Format, Kind, Origin, SetAside, Style, Trace

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "  # noqa: SIM905
    "h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul".split()
)
_NOT_TEXT = ("script", "style", "title")
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1|\Z)|<[A-Za-z/!?][^<>]*>", re.S | re.I)
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.I)
# Site generators leave comments without words, and Word notes there when it saved, and how.
_MUTE = re.compile(r"\W*|\[if [^\]]*mso[^\]]*\]>\s*<(?:xml|style)>.*<!\[endif\]|\[(?:if !support\w+|endif)\]", re.S)
_BLOCK_DISPLAYS = ("block", "flex", "grid", "list-item", "table", "table-row", "table-cell", "flow-root")
_LONGEST_ADDRESS = 300  # characters; a longer one holds the picture itself
_WIDEST_SPAN = 1000  # columns, as in the HTML standard


def read_html(data: bytes) -> Extraction:
    text = decode(data)
    reader = _Reader(Locator(text, _MARKUP), Format.HTML, 1)
    reader.read(text)
    blocks = tuple(block for builder in reader.builders for block in builder.blocks())
    return Extraction(blocks, format=Format.HTML, set_aside=tuple(reader.set_aside), traces=tuple(reader.traces))


def read_fragment(html: str, locator: Locator, format: Format, line: int) -> tuple[list[BlockBuilder], list[Trace]]:
    """HTML that stands in a file of another format, from `line` on."""
    reader = _Reader(locator, format, line)
    reader.read(html)
    return reader.builders, reader.traces


def look_inside(tag: str) -> Look:
    """What an opening tag, all alone, does to the text after it."""
    element = next(iter(_parse(f"<x-tag {tag.strip('<>/').partition(' ')[2]}>")[0].iter("x-tag")))
    element.tag = re.split(r"[^\w]", tag[1:])[0].lower()
    return look_of(element, Cascade(element).of(element), Look())


def _parse(html: str) -> list[Element]:
    """The page, and any comments around it."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    # A browser shows text that follows the end of the page. The empty element keeps a page of comments from being none.
    root = etree.fromstring(f"{_END_OF_PAGE.sub('', html)}<wbr>".encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():  # the parser would stop there without a word
        raise UnreadableError(f"the HTML is damaged, or nested too deeply: {fatal[0].message.strip()}")
    if root is None:
        return []
    return [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]


@dataclass
class _List:
    style: str  # empty for bullets
    next_number: int
    step: int = 1


@dataclass
class _Table:
    number: int
    row: int = -1
    column: int = 0
    spanned: dict[int, int] = field(default_factory=dict)  # for each column, the first row in which it is free again


@dataclass(frozen=True)
class _Context:
    """What the enclosing elements do to text."""

    style: Style = field(default_factory=Style)
    look: Look = field(default_factory=Look)
    is_hashed: bool = False
    is_raised: bool = False
    is_code: bool = False
    level: int | None = None
    depth: int = 0
    open_list: _List | None = None
    table: _Table | None = None
    cell: Cell | None = None
    link_start: int = 0


class _Reader:
    def __init__(self, locator: Locator, format: Format, first_line: int) -> None:
        self.builders = [BlockBuilder(format, first_line, depth=0)]
        self.set_aside: list[SetAside] = []
        self.traces: list[Trace] = []
        self._locator, self._format, self._lines_before = locator, format, first_line - 1
        self._is_blank = True  # the last block has no text yet, though it may have an item's number

    def read(self, html: str) -> None:
        tops = _parse(html)
        root = next((top for top in tops if isinstance(top.tag, str)), etree.Element("html"))
        self._cascade = Cascade(root)
        self.traces += [Trace("a style rule", digest_of(rule), self._locator.here) for rule in self._cascade.unmatched]
        contexts = [_Context(look=Look(ground=None) if any(map(is_linked_sheet, root.iter("link"))) else Look())]
        for top in tops:
            events = (
                etree.iterwalk(top, ("start", "end", "comment")) if isinstance(top.tag, str) else [("comment", top)]
            )
            for event, element in events:
                if event == "start":
                    contexts.append(self._open(element, contexts[-1]))
                    self._write("" if element.tag in _NOT_TEXT else element.text, contexts[-1])
                    continue
                if event == "end":
                    self._close(element, contexts.pop(), contexts[-1])
                elif not _MUTE.fullmatch(element.text or ""):
                    self.builders[-1].comment(f"<!--{element.text}-->", self._locator.here)
                self._write(element.tail, contexts[-1])

    def _write(self, text: str | None, context: _Context) -> None:
        if not text or (self._is_blank and text.isspace()):
            return
        builder = self.builders[-1]
        builder.style = context.style
        self._locator.write(builder, text.lstrip() if self._is_blank else text, context.is_raised)
        if self._is_blank and not builder.level:
            builder.line = next((piece.origin.line for piece in reversed(builder.pieces) if piece.origin), builder.line)
        self._is_blank = False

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
            self._start_item(element, outer, context.style)
        elif tag == "option" or (is_break and outer.level) or (tag == "br" and builder.kind is BlockKind.BULLET):
            builder.space()
        elif is_break and self._is_blank and tag in ("p", "div", "span", "a", *_HEADINGS):  # it wraps an item's text
            builder.level, builder.line = context.level, self._lines_before + (element.sourceline or 1)
        elif is_break:
            self._start_block(element, context)
        elif tag == "title" and (title := " ".join((element.text or "").split())):
            origin = Origin(element.sourceline or 1, generated=True)
            self.set_aside.append(SetAside(AsideKind.FRONT_MATTER, title, value=title, origin=origin))
        self._note_attributes(element, context)
        if not outer.is_hashed:
            self.traces += unread_of(element, self._cascade.of(element), context.look, self._place_of(element))
        return context

    def _place_of(self, element: Element) -> Origin:
        """That of its first word, so that what it says of its text goes when that text does."""
        return self._locator.next_text if any(map(str.strip, element.itertext())) else self._locator.last_text

    def _context(self, element: Element, outer: _Context) -> _Context:
        tag = element.tag
        look = look_of(element, self._cascade.of(element), outer.look)
        is_hashed = outer.is_hashed or is_hashed_whole(element)
        context = replace(outer, look=look, style=_style(element, outer.style, look), is_hashed=is_hashed)
        if tag in _HEADINGS:
            return replace(context, level=int(str(tag)[1]))
        if tag in ("ol", "ul"):
            style = element.get("type", "1") if tag == "ol" else ""
            first, step = (len(element.findall("li")), -1) if "reversed" in element.attrib else (1, 1)
            return replace(context, open_list=_List(style, integer(element.get("start"), first), step))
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
            is_raised=outer.is_raised or tag == "sup",
            is_code=outer.is_code or tag == "pre",
            depth=outer.depth + 1 if tag == "li" else outer.depth,
            link_start=len(self.builders[-1].pieces) if tag == "a" else outer.link_start,
        )

    def _start_item(self, element: Element, outer: _Context, style: Style) -> None:
        builder, numbered = self._start_block(element, outer), outer.open_list
        if numbered is None or not numbered.style:
            builder.kind = BlockKind.BULLET
            return
        number = integer(element.get("value"), numbered.next_number)
        builder.style, numbered.next_number = style, number + numbered.step
        builder.generate(f"{spell_counter(number, numbered.style)}. ", self._locator.here)

    def _note_attributes(self, element: Element, context: _Context) -> None:
        builder, here = self.builders[-1], self._locator.here
        builder.style = context.style
        if element.tag == "img":
            self._is_blank = False
            builder.generate(element.get("alt", ""), here)
            source = element.get("src", "")
            if len(source) >= _LONGEST_ADDRESS:
                source = f"picture {digest_of(source)}"
            builder.inset(Kind.PICTURE, source, here)
        elif element.tag == "input" and element.get("type") != "hidden":
            state = "checked" if "checked" in element.attrib else ""
            if value := " ".join(filter(None, (element.get("value"), state))):
                builder.inset(Kind.FIELD, f"{element.get('name', 'field')}: {value}", here)
        elif "selected" in element.attrib:
            builder.inset(Kind.ANNOTATION, "[selected]", here)
        if element.tag in ("img", "input") and context.style.concealment:
            builder.inset(Kind.ANNOTATION, f"[{context.style.concealment}]", here)

    def _close(self, element: Element, context: _Context, outer: _Context) -> None:
        if element.tag == "a":
            self.builders[-1].style = context.style
            self.builders[-1].link(element.get("href", ""), context.link_start, self._locator.here)
        if self._is_block(element) and outer.level:
            self.builders[-1].space()
        elif self._is_block(element):
            self._start_block(element, outer)

    def _is_block(self, element: Element) -> bool:
        return element.tag in _BLOCKS or self._cascade.of(element).get("display") in _BLOCK_DISPLAYS


def _style(element: Element, outer: Style, look: Look) -> Style:
    tag = element.tag
    return outer._replace(
        bold=outer.bold or tag in ("b", "strong"),
        italic=outer.italic or tag in ("i", "em"),
        underlined=outer.underlined or tag == "u",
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
