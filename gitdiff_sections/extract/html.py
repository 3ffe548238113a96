"""Read HTML: the text that a browser would show, with link targets and comments."""

import hashlib
from html.parser import HTMLParser

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.decode import decode
from gitdiff_sections.model import AsideKind, BlockKind, Extraction, Kind, SetAside, Style

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "  # noqa: SIM905
    "header hr legend li main nav ol p pre section summary table tr ul".split()
)
_NOT_TEXT = ("script", "style", "title")
_COUNTED = ("b", "strong", "i", "em", "sup", "del", "s", "strike", "pre", *_NOT_TEXT)
_LONGEST_CELL = 1500  # characters; a table with longer cells lays out the page
_LONGEST_ADDRESS = 300  # characters; a longer one holds the picture itself


def read_html(data: bytes) -> Extraction:
    parser = _Parser()
    try:
        parser.feed(decode(data))
        parser.close()
    except AssertionError as error:  # how html.parser rejects a malformed declaration
        raise UnreadableError(f"the HTML is damaged: {error}") from None
    return Extraction(
        tuple(block for builder in parser.builders for block in builder.blocks()), set_aside=tuple(parser.set_aside)
    )


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builders = [BlockBuilder(1)]
        self.set_aside: list[SetAside] = []
        self._open = dict.fromkeys(_COUNTED, 0)
        self._lists: list[tuple[str, int]] = []  # the style of each open list, empty for bullets, and its next number
        self._link = ("", 0)
        self._in_row = False  # whether a cell of this row has begun

    def _start_block(self, kind: BlockKind = BlockKind.PARAGRAPH, level: int | None = None) -> None:
        self.builders.append(BlockBuilder(self.getpos()[0], kind, level))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        builder = self.builders[-1]
        if tag in self._open:
            self._open[tag] += 1
        if tag in ("ol", "ul"):
            self._lists.append(
                (attributes.get("type", "1") if tag == "ol" else "", integer(attributes.get("start"), 1))
            )
        if tag in _HEADINGS:
            self._start_block(level=int(tag[1]))
        elif tag == "li":
            self._start_item(attributes.get("value"))
        elif tag == "tr":
            self._start_block(BlockKind.ROW)
            self._in_row = False
        elif tag in ("td", "th"):
            builder.text, self._in_row = builder.text + "\t" * self._in_row, True
        elif tag == "option":
            builder.write(" ")
        elif tag == "br" and not builder.level and builder.kind is BlockKind.PARAGRAPH:
            self._start_block()
        elif tag == "br" or (tag in _BLOCKS and self._is_inside(builder)):
            builder.write(" ")
        elif tag in _BLOCKS:
            self._start_block(BlockKind.CODE if tag == "pre" else BlockKind.PARAGRAPH)
        elif tag == "a":
            self._link = attributes.get("href", ""), len(builder.text)
        elif tag == "img":
            builder.write(attributes.get("alt", ""))
            source = attributes.get("src", "")
            builder.inset(
                Kind.PICTURE,
                source
                if len(source) < _LONGEST_ADDRESS
                else f"picture {hashlib.sha256(source.encode()).hexdigest()[:12]}",
            )
        elif (
            tag == "input"
            and attributes.get("type") != "hidden"
            and (value := "checked" if "checked" in attributes else attributes.get("value"))
        ):
            builder.inset(Kind.FIELD, f"{attributes.get('name', 'field')}: {value}")
        self._note_state(attributes)

    def _note_state(self, attributes: dict[str, str]) -> None:
        """What an element's own attributes do to its text. Style sheets are not followed."""
        style = attributes.get("style", "").replace(" ", "").lower()
        states = {
            "hidden": "hidden" in attributes or "display:none" in style or "visibility:hidden" in style,
            "struck out": "line-through" in style,
            "selected": "selected" in attributes,
        }
        for state in filter(states.get, states):
            self.builders[-1].inset(Kind.ANNOTATION, f"[{state}]")

    def _is_inside(self, builder: BlockBuilder) -> bool:
        """Whether a paragraph tag only wraps the text of the open cell, heading or item."""
        if builder.kind is BlockKind.ROW:
            return len(builder.text) < _LONGEST_CELL
        return bool(builder.level) or (not builder.runs and (builder.kind is BlockKind.ITEM or bool(builder.text)))

    def _start_item(self, value: str | None) -> None:
        style, number = self._lists[-1] if self._lists else ("", 0)
        self._start_block(BlockKind.PARAGRAPH if style else BlockKind.ITEM)
        self.builders[-1].depth = len(self._lists)
        if style:
            number = integer(value, number)
            self.builders[-1].text = f"{spell_counter(number, style)}. "
            self._lists[-1] = style, number + 1

    def handle_endtag(self, tag: str) -> None:
        builder = self.builders[-1]
        if self._open.get(tag):
            self._open[tag] -= 1
        if tag in ("ol", "ul") and self._lists:
            self._lists.pop()
        if tag == "a":
            builder.link(*self._link)
            self._link = "", 0
        elif tag in (*_HEADINGS, "tr", "table", "li") or (tag in _BLOCKS and not self._is_inside(builder)):
            self._start_block()
        elif tag in _BLOCKS:
            builder.write(" ")

    def handle_data(self, data: str) -> None:
        builder, is_open = self.builders[-1], self._open
        if is_open["title"] and (title := " ".join(data.split())):
            self.set_aside.append(SetAside(AsideKind.FRONT_MATTER, title, value=title))
        if any(is_open[tag] for tag in _NOT_TEXT):
            return
        if not builder.text and not builder.level:
            builder.line = self.getpos()[0] + data[: len(data) - len(data.lstrip())].count("\n")
        builder.style = Style(
            bold=bool(is_open["b"] or is_open["strong"]),
            italic=bool(is_open["i"] or is_open["em"]),
            struck=any(is_open[tag] for tag in ("del", "s", "strike")),
        )
        builder.write(data, superscript=bool(is_open["sup"]))

    def handle_comment(self, data: str) -> None:
        self.builders[-1].inset(Kind.ANNOTATION, f"<!--{data}-->")
