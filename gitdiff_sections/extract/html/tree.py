"""Parse HTML into the tree that a browser would show."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from lxml import etree

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract import masked_addresses

Element = etree._Element
Event = tuple[str, Element]  # "start", "end" or "comment"

NOT_TEXT = ("script", "style", "title")
MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1|\Z)|<[A-Za-z/!?][^<>]*>", re.S | re.I)

_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.I)
# libxml2 ends these where a paragraph or a table starts, and so would show what they hide or strike.
_CUT_SHORT = re.compile(r"<(/?)(b|big|font|i|s|small|strike|tt|u)(?=[\s>])", re.I)
_IN_BODY = re.compile(r"<(?!(?:html|head|base|link|meta|script|style|title)\b)[a-z]", re.I)
_ALIAS = "kept-open-"


def parse(html: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    html = _aliased(_with_body(_END_OF_PAGE.sub("", html)))
    # A browser shows text that follows the end of the page. The empty element keeps a page of comments from being none.
    root = etree.fromstring(f"{html}<wbr>".encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():  # the parser would stop there without a word
        raise UnreadableError(f"the HTML is damaged, or nested too deeply: {fatal[0].message.strip()}")
    if root is None:
        return etree.Element("html")
    for element in root.iter(etree.Element):
        if str(element.tag).startswith(_ALIAS):
            element.tag = str(element.tag).removeprefix(_ALIAS)
    _imply_table_bodies(root)
    _unmask_addresses(root)
    return root


def events(root: Element) -> Iterator[Event]:
    """With the comments around the page."""
    for top in (*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()):
        yield from etree.iterwalk(top, ("start", "end", "comment")) if isinstance(top.tag, str) else [("comment", top)]


def has_text(element: Element) -> bool:
    return any(map(str.strip, element.itertext()))


def _with_body(html: str) -> str:
    """Where a page has no <body>, libxml2 leaves the elements of HTML5 in its head."""
    first = next((markup for markup in MARKUP.finditer(html) if _IN_BODY.match(markup[0])), None)
    if first is None or "<body" in html.lower():
        return html
    return f"{html[: first.start()]}<body>{html[first.start() :]}"


def _aliased(html: str) -> str:
    """Only the tags that the page always closes itself."""
    unclosed: Counter[str] = Counter()
    for slash, name in _CUT_SHORT.findall(html):
        unclosed[name.lower()] += -1 if slash else 1

    def alias(markup: re.Match[str]) -> str:
        tag = _CUT_SHORT.match(markup[0])
        return f"<{tag[1]}{_ALIAS}{markup[0][tag.start(2) :]}" if tag and not unclosed[tag[2].lower()] else markup[0]

    return MARKUP.sub(alias, html) if unclosed else html


def _imply_table_bodies(root: Element) -> None:
    """Selectors count on them."""
    for table in root.xpath("//table[tr]"):
        for is_row, group in groupby(list(table), lambda child: child.tag == "tr" or not isinstance(child.tag, str)):
            if is_row:
                rows = list(group)
                rows[0].addprevious(body := root.makeelement("tbody"))
                body.extend(rows)


def _unmask_addresses(root: Element) -> None:
    for element in root.xpath("//*[@data-cfemail or self::a or self::script]"):
        target = element.get("href", "")
        if address := masked_addresses.address_in(target):
            element.set("href", f"mailto:{address}")
        address = masked_addresses.unmasked(element.get("data-cfemail", ""))
        if address and masked_addresses.PLACEHOLDER.fullmatch((element.text or "").strip()):
            element.text = address
            if target.endswith(masked_addresses.LINK):
                del element.attrib["href"]
        if element.tag == "script" and masked_addresses.SCRIPT.fullmatch(element.get("src", "")) and not element.text:
            element.tag = "wbr"
            element.attrib.clear()
