"""Which declarations apply to each element, from the weakest to the strongest."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import cssselect
from cssselect.xpath import XPathExpr
from lxml import etree

from gitdiff_sections.extract.html.css.defaults import defaults_of
from gitdiff_sections.extract.html.css.sheets import Declaration, Sheets, StyleRule, declarations_in

Element = etree._Element

# Conditions of the rules by which a page folds a panel without a script.
OPENED, CLOSED = "when opened", "when closed"

_PSEUDO_ELEMENTS = {"before", "after", "marker"}  # any other styles a part of its element, under a condition
_STATE = re.compile(r":(?:checked|target)\b|\[open\]")
_NAME = re.compile(r"[.#]([\w-]+)")
_ANYWHERE = re.compile(r"[(\[\\]")  # in these, a name need not be one that the element has
_BROWSER, _PAGE, _PAGE_IMPORTANT, _BROWSER_IMPORTANT = range(4)


class _Entry(NamedTuple):
    weight: tuple[Any, ...]
    declaration: Declaration
    condition: str = ""


class _AtRest(cssselect.HTMLTranslator):
    def xpath_focus_within_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("0")

    xpath_focus_visible_pseudo = xpath_focus_within_pseudo


class _Opened(_AtRest):
    """As if the reader had clicked every box, followed every link and unfolded every summary."""

    def xpath_checked_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        has_label = "(@id and contains($labelled, concat(' ', @id, ' '))) or ancestor::label"
        is_in_reach = f"{has_label} or not(@hidden or @style or @class)"
        return xpath.add_condition(f"self::input and boolean(@checked) != (not(@disabled) and ({is_in_reach}))")

    def xpath_target_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("contains($linked, concat(' #', @id, ' ')) and @id")

    def xpath_attrib_exists(self, xpath: XPathExpr, name: str, value: str | None) -> XPathExpr:
        return xpath.add_condition("self::details or @open" if name == "@open" else name)


class Cascade:
    def __init__(self, root: Element) -> None:
        self.sheets = Sheets()
        self.unmatched: list[StyleRule] = []  # those whose selectors were not understood
        self._root = root
        self._labelled, self._linked = (
            f" {' '.join(filter(None, root.xpath(path)))} "
            for path in ("//label/@for", "//a/@href[starts-with(., '#')]")
        )
        self._entries: dict[tuple[Element, str], list[_Entry]] = defaultdict(list)
        for style in root.xpath("//style[not(ancestor::template or ancestor::noscript)]"):
            if style.get("type", "").lower() in ("", "text/css"):
                self.sheets.add(style.text or "", style.get("media", ""))
        names = {name for value in root.xpath("//@class|//@id") for name in value.split()}
        for order, rule in enumerate(self.sheets.rules):
            # Most rules of a site's sheet are for other pages, and this is far quicker than to search for them.
            if _ANYWHERE.search(rule.selector) or names.issuperset(_NAME.findall(rule.selector)):
                try:
                    self._apply(rule, order)
                except (cssselect.SelectorError, etree.XPathError, ValueError):
                    self.unmatched.append(rule)

    def _apply(self, rule: StyleRule, order: int) -> None:
        [selector] = cssselect.parse(rule.selector)
        pseudo, condition = str(selector.pseudo_element or ""), rule.condition
        if pseudo and pseudo not in _PSEUDO_ELEMENTS:
            pseudo, condition = "", f"{condition} ::{getattr(selector.pseudo_element, 'name', pseudo)}".strip()
        specificity = selector.specificity()
        weighted = [
            (_weight(declaration, rule.layer, specificity, order), declaration) for declaration in rule.declarations
        ]
        for element, state in self._matches(selector, bool(_STATE.search(rule.selector))):
            self._entries[element, pseudo] += [_Entry(*entry, condition or state) for entry in weighted]

    def _matches(self, selector: cssselect.Selector, has_state: bool) -> Iterator[tuple[Element, str]]:
        at_rest = set(self._root.xpath(_AtRest().selector_to_xpath(selector)))
        opened = at_rest
        if has_state:
            path = _Opened().selector_to_xpath(selector)
            opened = set(self._root.xpath(path, labelled=self._labelled, linked=self._linked))
        for element in at_rest | opened:
            yield element, CLOSED if element not in opened else OPENED if element not in at_rest else ""

    def conditions(self, element: Element, pseudo: str = "") -> set[str]:
        """Those of the rules for it. The empty one stands for the rules that always apply."""
        return {entry.condition for entry in self._entries.get((element, pseudo), ())}

    def declared(self, element: Element, pseudo: str = "", condition: str = "") -> tuple[Declaration, ...]:
        """On a desktop screen, or else under one more condition."""
        defaults = () if pseudo else defaults_of(element)
        inline = () if pseudo or "style" not in element.attrib else declarations_in(element.get("style", ""))
        if not inline and (element, pseudo) not in self._entries:
            return defaults
        holding = ("", condition) if condition == OPENED else ("", CLOSED, condition)
        entries = [
            *(_Entry((_BROWSER_IMPORTANT if own.is_important else _BROWSER,), own) for own in defaults),
            *(entry for entry in self._entries.get((element, pseudo), ()) if entry.condition in holding),
            *(_Entry((_PAGE_IMPORTANT if own.is_important else _PAGE, True), own) for own in inline),
        ]
        return tuple(entry.declaration for entry in sorted(entries, key=lambda entry: entry.weight))


def _weight(
    declaration: Declaration, layer: tuple[int, ...], specificity: tuple[int, int, int], order: int
) -> tuple[Any, ...]:
    """Of a rule in a sheet. Among important declarations, the order of the layers is reversed."""
    if declaration.is_important:
        return _PAGE_IMPORTANT, False, tuple(-rank for rank in layer), specificity, order
    return _PAGE, False, layer, specificity, order
