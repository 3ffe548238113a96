"""Judge each element of a page: how its text looks, what text it generates, and which of its styles are not read."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from lxml import etree

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.html.css.cascade import CLOSED, OPENED, Cascade
from gitdiff_sections.extract.html.css.counters import Counters
from gitdiff_sections.extract.html.css.layout import beyond_layout
from gitdiff_sections.extract.html.css.look import Look, look_of
from gitdiff_sections.extract.html.css.properties import Properties, properties_of
from gitdiff_sections.extract.html.css.sheets import Declaration
from gitdiff_sections.extract.html.css.values import MEDIUM, address
from gitdiff_sections.extract.html.panels import panels_of
from gitdiff_sections.extract.html.tree import Element
from gitdiff_sections.text.numbering import BULLET

_FOLDING = ("visibility", "opacity", "content-visibility", "overflow", "height", "max-height", "transform", "clip")
_HOLLOW = Declaration("content-visibility", "hidden")
_DEEPEST_PANEL = 8


class Generated(NamedTuple):
    text: str
    look: Look


class Appearance(NamedTuple):
    look: Look
    unread: tuple[str, ...] = ()  # styles that are neither read nor within their harmless range
    picture: str = ""  # behind it
    marker: str = ""  # of an item; empty for a bullet
    before: Generated | None = None
    after: Generated | None = None
    is_panel: bool = False


class _Styled(NamedTuple):
    properties: Properties
    look: Look
    unread: tuple[str, ...] = ()

    @property
    def picture(self) -> str:
        """One file may hold both a tick and a cross, of which the position chooses."""
        values = self.properties.values
        source = address(values.get("background-image", ""))
        return source and f"{source} {values.get('background-position', '')}".strip()


class StyledPage:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.has_linked_sheet = any(map(is_linked_sheet, root.iter("link")))
        self._known: dict[tuple[int, tuple[Declaration, ...]], _Styled] = {}
        self._rem: float = MEDIUM
        try:
            self._cascade = Cascade(root)
            self.has_linked_sheet |= bool(self._cascade.sheets.imports)
            self._canvas = _Styled(Properties({}, {}, {}), Look(backgrounds=()) if self.has_linked_sheet else Look())
            self.appearances = self._with_panels_opened()
        except RecursionError:
            raise UnreadableError("its styles are nested too deeply") from None

    @property
    def unread_rules(self) -> Iterator[str]:
        """What the sheets hold that cannot be laid at any element, and is not harmless wherever it applies."""
        yield from (f"@import {source.partition('?')[0]}" for source in self._cascade.sheets.imports)
        for rule in self._cascade.unmatched:
            styled = self._resolve((Declaration("display", "block"), *rule.declarations), self._canvas)
            if styled.unread or styled.picture or _effects(styled.look):
                yield f"{rule.selector} {'; '.join(f'{name}: {value}' for name, value, _ in rule.declarations)}"

    def _with_panels_opened(self) -> dict[Element, Appearance]:
        """As far as a reader can open them, whose controls may lie in other panels."""
        panels, opened, stuck = panels_of(self.root), set[Element](), set[Element]()
        summaries = self.root.xpath("//details[not(@open)]/summary[1]")
        for _ in range(_DEEPEST_PANEL):
            appearances = dict(self._walk(opened, stuck))
            hidden = {element for element, own in appearances.items() if own.look.is_box_hidden}
            in_reach = {panel for panel, controls in panels.items() if not hidden.issuperset(controls)}
            shut = {own.getparent() for own in summaries if own in hidden and own.getparent() not in hidden}
            if (in_reach, shut) == (opened, stuck):
                break
            opened, stuck = in_reach, shut
        return appearances

    def _walk(self, opened: Collection[Element], stuck: Collection[Element]) -> Iterator[tuple[Element, Appearance]]:
        counters = Counters(self._cascade.sheets.counter_styles)
        around, unfinished = [self._canvas], list[Appearance]()
        undisplayed = None  # the outermost such element; nothing in it counts or is generated
        for event, element in etree.iterwalk(self.root, ("start", "end")):
            if event == "start":
                around.append(styled := self._style(element, around[-1], element in opened, element in stuck))
                unread = (*styled.unread, *self._unread_elsewhere(element, "", around[-2]))
                own = Appearance(styled.look, unread, styled.picture, is_panel=element in opened)
                if element is self.root:
                    self._rem = styled.look.size
                if undisplayed is None and styled.look.display == "none":
                    undisplayed = element
                if undisplayed is None:
                    counters.enter(styled.properties.values, element)
                    own = self._with_marker(own, element, styled, counters)
                    own = self._with_generated(own, element, "before", styled, counters)
                unfinished.append(own)
                continue
            styled, own = around.pop(), unfinished.pop()
            if undisplayed is None:
                own = self._with_generated(own, element, "after", styled, counters)
                counters.leave()
            undisplayed = None if undisplayed is element else undisplayed
            yield element, own

    def _style(self, element: Element, outer: _Styled, is_opened: bool, is_stuck: bool) -> _Styled:
        declared = self._cascade.declared(element)
        if is_opened:
            declared = tuple(own for own in declared if not _folds(own))
        styled = self._resolve((*declared, _HOLLOW) if is_stuck else declared, outer)
        if styled.look.is_hidden and not self._cascade.conditions(element).isdisjoint((OPENED, CLOSED)):
            unfolded = self._resolve(self._cascade.declared(element, condition=OPENED), outer)
            return styled if unfolded.look.is_hidden else unfolded
        return styled

    def _resolve(self, declared: tuple[Declaration, ...], outer: _Styled) -> _Styled:
        """Most elements of a page share their style with many others."""
        if (key := (id(outer), declared)) not in self._known:
            properties = properties_of(declared, outer.properties)
            look, box = look_of(properties.values, outer.look, self._rem)
            unread = sorted(f"{name}: {value}" for name, value in beyond_layout(properties, look, box))
            self._known[key] = _Styled(properties, look, tuple(unread))
        return self._known[key]

    def _unread_elsewhere(self, element: Element, pseudo: str, outer: _Styled) -> Iterator[str]:
        """What differs in print, on a small screen, or under a condition that cannot be judged."""
        for condition in sorted(self._cascade.conditions(element, pseudo) - {"", OPENED, CLOSED}):
            here, there = (
                self._resolve(self._cascade.declared(element, pseudo, own), outer) for own in ("", condition)
            )
            unread = {*there.unread, there.picture} - {*here.unread, here.picture, ""}
            yield from (f"{condition} {entry}" for entry in sorted(unread))
            if _effects(here.look) != _effects(there.look):
                yield f"{condition} {_effects(there.look) or 'shown'}"

    def _with_marker(self, own: Appearance, element: Element, styled: _Styled, counters: Counters) -> Appearance:
        if "list-item" not in styled.look.display:
            return own
        properties, look, _ = self._resolve(self._cascade.declared(element, "marker"), styled)
        content = properties.values.get("content", "normal")
        text = counters.marker(styled.look.list_style) if content == "normal" else counters.text(content, element)
        return own if _is_bullet(text) or look.is_hidden > styled.look.is_hidden else own._replace(marker=text)

    def _with_generated(
        self, own: Appearance, element: Element, pseudo: str, outer: _Styled, counters: Counters
    ) -> Appearance:
        if not self._cascade.conditions(element, pseudo):
            return own
        styled = self._resolve(self._cascade.declared(element, pseudo), outer)
        unread = list(self._unread_elsewhere(element, pseudo, outer))
        content, text = styled.properties.values.get("content", "none"), ""
        if content not in ("none", "normal") and styled.look.display != "none":
            counters.enter(styled.properties.values)
            text = counters.text(content, element)
            counters.leave()
            if not styled.look.is_box_hidden:
                unread += [entry for entry in styled.unread if not entry.startswith("content:")]
                unread += filter(None, (styled.picture, address(content)))
        if not "".join(text.split()).isprintable():  # a glyph of an icon font
            text, unread = "", [*unread, ascii(text)]
        own = own._replace(unread=(*own.unread, *(f"::{pseudo} {entry}" for entry in unread)))
        if not text.strip() or styled.look.is_hidden or (element.tag == "li" and _is_bullet(text)):
            return own
        # A margin or a box of its own often parts a number from its text.
        is_apart = styled.look.display != "inline" or "counter" in content or "position" in styled.properties.values
        if pseudo == "before":
            return own._replace(before=Generated(text + " " * is_apart, styled.look))
        return own._replace(after=Generated(" " * is_apart + text, styled.look))


def is_linked_sheet(element: Element) -> bool:
    return element.tag == "link" and "stylesheet" in element.get("rel", "").lower()


def _folds(declaration: Declaration) -> bool:
    name, value, _ = declaration
    return name.startswith(_FOLDING) or (name, value.lower()) == ("display", "none")


def _effects(look: Look) -> str:
    effects = {"hidden": look.is_hidden, "struck out": look.is_struck, "off the line": look.rise}
    return next((name for name, is_so in effects.items() if is_so), "")


def _is_bullet(text: str) -> bool:
    bullet = BULLET.match(f"{text} word")
    return bullet is not None and bullet.end() > len(text)
