"""Judge the HTML in a Markdown file, as a part of the page that the whole file makes.

The file is rendered with a numbered comment before each of its pieces, by which that piece is found in the page.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from markdown_it.token import Token

from gitdiff_sections.extract.html.appearance import StyledPage
from gitdiff_sections.extract.html.reader import Reader
from gitdiff_sections.extract.html.tree import NOT_TEXT, Element, Event, events, has_text, parse
from gitdiff_sections.extract.html.unread import unread_markup, unread_rules, unread_styles
from gitdiff_sections.extract.locator import Locator
from gitdiff_sections.extract.markdown_html import RAW_TAG, Rendering, pieces_of
from gitdiff_sections.extract.traces import digest_of, shown_or_hashed
from gitdiff_sections.model import Format, Origin, Trace

_Key = tuple[int, int]  # of a token, and of a piece of it


class _Stretch(NamedTuple):
    """The part of the page that one piece of the file makes."""

    mark: Element
    events: list[Event]


class EmbeddedHtml:
    def __init__(self, tokens: Sequence[Token], text: str) -> None:
        self._seal = digest_of(text)  # so that no comment of the file passes for a mark
        self._numbers: dict[_Key, int] = {}  # of the marks
        self._raw: dict[_Key, int] = {}  # a piece of a script or the like has no mark, and goes by that of its tag
        self._page = StyledPage(parse("<body>" + "".join(self._marked(tokens))))
        self._stretches: dict[int, _Stretch] = {}
        current: list[Event] = []
        for event, element in events(self._page.root):
            if event == "comment" and (element.text or "").startswith(self._seal):
                current = []
                self._stretches[int((element.text or "").removeprefix(self._seal))] = _Stretch(element, current)
            else:
                current.append((event, element))

    def _marked(self, tokens: Sequence[Token]) -> Iterator[str]:
        pieces = [(id(own), at, html) for token in tokens for own in _flat(token) for at, html in enumerate(_html(own))]
        ends = {html.lower().strip("</> \n"): at for at, (*_, html) in enumerate(pieces) if html.startswith("</")}
        raw, number = "", 0
        for at, (token, piece, html) in enumerate(pieces):
            if raw:
                self._raw[token, piece] = number
                raw = "" if html.startswith("</") and html.lower().strip("</> \n") == raw else raw
                yield html
                continue
            self._numbers[token, piece] = number = at
            if (opening := RAW_TAG.match(html)) and ends.get(opening[1].lower(), 0) > at:
                raw = opening[1].lower()
            elif opening or html.startswith("<!--"):  # never closed, "<title>" is a blank to fill in
                html = ""
            yield f"<!--{self._seal}{number}-->{html}"

    def _stretch(self, number: int | None) -> _Stretch:
        return self._stretches.get(-1 if number is None else number) or _Stretch(self._page.root[0], [])

    def rendering(self, token: Token, piece: int) -> Rendering:
        """That of an opening tag is that of its element."""
        key = id(token), piece
        mark, own = self._stretch(self._numbers.get(key, self._raw.get(key)))
        opened = [element for event, element in own if event == "start" and element.tag != "wbr"]
        element = opened[-1] if opened else next(mark.iterancestors())
        look = self._page.appearances[element].look
        is_hidden = look.is_box_hidden if element.tag in ("img", "iframe") and key not in self._raw else look.is_hidden
        generated = "" if key in self._raw else "".join(self._generated(own))
        return Rendering(is_hidden, look.is_struck, look.rise > 0, element.tag not in NOT_TEXT, generated)

    def _generated(self, own: Sequence[Event]) -> Iterator[str]:
        for event, element in own:
            if appearance := self._page.appearances.get(element):
                generated = appearance.before if event == "start" else appearance.after
                yield generated.text if generated else ""

    def traces(self, token: Token, piece: int, origin: Origin) -> Iterator[Trace]:
        """Tags are read as they stand, so this is only what style sheets and scripts add."""
        own = self._stretch(self._numbers.get((id(token), piece))).events
        for element in (element for event, element in own if event == "start"):
            yield from unread_styles(element, self._page, origin)
            if element.tag == "script":
                yield from unread_markup(element, self._page, origin)
            elif (picture := self._page.appearances[element].picture) and not has_text(element):
                yield Trace("a picture", shown_or_hashed(picture), origin)

    def unread_rules(self, origin: Origin) -> Iterator[Trace]:
        return unread_rules(self._page, origin)

    def read_table(self, token: Token, locator: Locator, line: int) -> Reader | None:
        """None if the page has no table there, as inside a script."""
        mark, own = self._stretch(self._numbers.get((id(token), 0)))
        if not own:
            return None
        reader = Reader(self._page, locator, Format.MARKDOWN, line, line - (mark.sourceline or 1))
        reader.read(own)
        return reader


def _flat(token: Token) -> Sequence[Token]:
    return (token.children or []) if token.type == "inline" else [token]


def _html(token: Token) -> list[str]:
    """What it is in the page, piece by piece."""
    if token.type in ("html_block", "html_inline"):
        return pieces_of(token)
    if token.type in ("fence", "code_block", "code_inline"):
        code = f"<code>{escape(token.content)}</code>"
        return [code if token.type == "code_inline" else f"<pre>{code}</pre>"]
    if token.hidden or not token.tag:
        return [escape(token.content, quote=False)]
    attributes = "".join(f' {name}="{escape(str(value))}"' for name, value in token.attrs.items())
    return [f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}{attributes}>"]
