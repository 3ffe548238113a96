"""What an element holds or does that is neither read nor layout."""

import re
from collections.abc import Iterator

from lxml import etree

from gitdiff_sections.extract.colour_codes import filled_cell, hue_of_mark, is_mark
from gitdiff_sections.extract.html.appearance import StyledPage, is_linked_sheet
from gitdiff_sections.extract.html.tree import NOT_TEXT, Element, has_text
from gitdiff_sections.extract.traces import digest_of, shown_or_hashed
from gitdiff_sections.extract.visibility import WHITE, Colour
from gitdiff_sections.model import Origin, Private, Trace
from gitdiff_sections.text.words import is_figure

# Elements whose text, if they have any, is all that they say.
_PLAIN = frozenset(
    "a abbr acronym address article aside b bdi big blockquote body br button caption center cite code col colgroup "  # noqa: SIM905
    "dd del details dfn dialog div dl dt em fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header "
    "hgroup hr html i img input ins kbd label legend li link main mark menu meta nav nobr o:p ol option p picture pre "
    "q s samp section select small span strike strong style summary sub sup table tbody td template textarea tfoot "
    "th thead time title tr tt u ul var wbr".split()
)
_READ_ATTRIBUTES = {
    "a": ("href",),
    "img": ("src", "alt"),
    "input": ("type", "value", "checked"),
    "li": ("value",),
    "ol": ("type", "start", "reversed"),
    "option": ("selected",),
    "td": ("rowspan", "colspan"),
    "th": ("rowspan", "colspan"),
}
LAYOUT_ATTRIBUTES = re.compile(
    "id|name|class|style|hidden|(xml:)?lang|xmlns(:.*)?|dir|role|rel|target|tabindex|for|scope|headers|span|media|type|"
    "v?align|width|height|size|face|(bg|border)?color|text|[av]?link|border|cell(padding|spacing)|[hv]space|nowrap|clear|"
    "frame|rules|loading|decoding|sizes|nonce|translate|open|item(prop|scope|type)|data-.*|aria-(?!label$|checked$).*|"
    "inert|background|popover(target.*)?|command(for)?"
)
_WHOLE = {
    "script": "a script",
    "svg": "a drawing",
    "math": "a formula",
    **dict.fromkeys(("iframe", "frame", "object", "embed"), "an embedded page or file"),
}
_SAYS_NOTHING = frozenset(("meta", "link"))
_CELLS = ("td", "th")
_ICONS = ("i", "span", "em", "b")
_UNSHOWN = (*NOT_TEXT, *_SAYS_NOTHING)
_VOID = ("img", "input", "br", "hr", "wbr", "col", "source")
# What the classes of these names do in the common frameworks. A linked sheet is not fetched to find out.
_HIDING_CLASS = re.compile(r"(?:is-|u-)?(?:hidden|hide|invisible)|d-none|sr-only|visually-?hidden|screen-reader-text")
_SIZE = re.compile(r"^(max-)?(width|height):")  # of a rule, a picture or a gap, it cuts off no text


def is_hashed_whole(element: Element) -> bool:
    return element.tag in _WHOLE


def unread_rules(page: StyledPage, origin: Origin) -> Iterator[Trace]:
    return (Trace("a style rule", digest_of(rule), origin) for rule in page.unread_rules)


def unread_markup(element: Element, page: StyledPage, origin: Origin) -> Iterator[Trace]:
    is_hidden = page.appearances[element].look.is_box_hidden and element.tag not in _UNSHOWN
    for trace in _markup(element, origin):
        yield trace._replace(what=f"{trace.what} (hidden)", private=Private.HIDDEN) if is_hidden else trace


def _markup(element: Element, origin: Origin) -> Iterator[Trace]:
    tag = str(element.tag)
    if tag in _WHOLE:
        private = Private.STORED if tag == "script" else None
        yield Trace(_WHOLE[tag], digest_of(" ".join(_outline(element)) + _column(element)), origin, private=private)
        return
    if tag in _SAYS_NOTHING:
        if element.get("http-equiv", "").lower() == "refresh":
            yield Trace("a redirection", shown_or_hashed(element.get("content", "")), origin)
        elif is_linked_sheet(element):  # a site adds a query to make browsers fetch it anew
            yield Trace("a linked style sheet", shown_or_hashed(element.get("href", "").partition("?")[0]), origin)
        return
    if tag not in _PLAIN:
        yield Trace("an element", f"{tag} {element.get('dir', '')}".strip(), origin, goes_with_text=True)
    if tag in _ICONS and element.get("class") and not len(element) and not (element.text or "").strip():
        yield Trace("an icon", shown_or_hashed(element.get("class", "") + _column(element)), origin)
    for name, value in sorted(element.items()):
        if name not in _READ_ATTRIBUTES.get(tag, ()) and not LAYOUT_ATTRIBUTES.fullmatch(name):
            yield Trace("an attribute", shown_or_hashed(f'{name}="{value}"'), origin, goes_with_text=True)


def unread_styles(element: Element, page: StyledPage, origin: Origin) -> Iterator[Trace]:
    if element.tag in _UNSHOWN:
        return
    own, parent = page.appearances[element], element.getparent()
    look, outer = own.look, page.appearances[element if parent is None else parent].look

    def trace(what: str, content: str = "", may_go: bool = False) -> Trace:
        private = Private.HIDDEN if look.is_box_hidden else None
        return Trace(what, shown_or_hashed(content), origin, goes_with_text=True, may_go=may_go, private=private)

    if look.is_box_hidden:
        # The parser ends some elements early, such as <div hidden/>, which in a browser hides all that follows.
        if not (outer.is_box_hidden or len(element) or element.text or element.tag in (*_VOID, *_WHOLE)):
            yield trace("an empty hidden element", may_go=True)
        elif elsewhere := [entry for entry in own.unread if entry.startswith("@") and entry.endswith(" shown")]:
            yield trace("a style", "; ".join(elsewhere))
        return
    if unread := [entry for entry in own.unread if has_text(element) or not _SIZE.search(entry)]:
        yield trace("a style", "; ".join(unread))
    if element.tag in _CELLS and parent is not None and not has_text(element):
        row = {_fill_of(cell, page) for cell in parent.iterchildren(*_CELLS) if has_text(cell)}
        yield from filled_cell(_fill_of(element, page), row, _cells_before(element), origin)
    if own.picture and has_text(element):
        yield trace("a picture behind text", own.picture)
    text = "".join([own or "" for own in (element.text, *(child.tail for child in element))]).strip()
    if text and not look.is_hidden:
        if is_mark(text) and (hue := hue_of_mark(look.ink.over(WHITE))) and _is_in_cell_of_marks(element):
            yield Trace("a coloured mark", f"{hue} {text}", origin)
        if not look.backgrounds and look.fades_into(WHITE):
            yield trace("white text", may_go=True)
        elif any(map(look.fades_into, look.backgrounds)):
            yield trace("text that fades into its ground", may_go=True)
    if look.rise < min(0, outer.rise) and has_text(element):
        yield trace("lowered text")
    if look.rise > max(0, outer.rise) and _is_power("".join(element.itertext()).strip()):
        yield trace("raised text")
    if page.has_linked_sheet and not own.is_panel:
        hiding = filter(_HIDING_CLASS.fullmatch, element.get("class", "").split())
        yield from (trace("a class that may hide text", name, may_go=True) for name in hiding)


def _fill_of(cell: Element, page: StyledPage) -> Colour | None:
    """In a cell without words, a dot or a bar may have the colour."""
    painted = cell if has_text(cell) else [*cell.iter(etree.Element)][-1]
    return min(page.appearances[painted].look.backgrounds, default=None)


def _is_in_cell_of_marks(element: Element) -> bool:
    cell = next((own for own in (element, *element.iterancestors()) if own.tag in _CELLS), None)
    return cell is not None and is_mark("".join(cell.itertext()))


def _is_power(raised: str) -> bool:
    """Such as "-3" or "n", unlike "th" or "®". A plain figure is read as raised, and needs no notice."""
    return not is_figure(raised) and (any(map(str.isdigit, raised)) or (len(raised) == 1 and raised.isalpha()))


def _outline(whole: Element) -> Iterator[str]:
    for element in whole.iter(etree.Element):
        attributes = [f"{name}={value}" for name, value in sorted(element.items()) if name not in ("id", "nonce")]
        yield from (str(element.tag), *attributes, *(element.text or "").split())
        yield from (element.tail or "").split() if element is not whole else ()


def _column(element: Element) -> str:
    """Empty cells have no words by which to tell them apart."""
    cell = next(element.iterancestors(*_CELLS), None)
    return "" if cell is None else f", column {1 + _cells_before(cell)}"


def _cells_before(cell: Element) -> int:
    return sum(1 for _ in cell.itersiblings(*_CELLS, preceding=True))
