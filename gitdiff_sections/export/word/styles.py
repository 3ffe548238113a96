"""Which style of the new file stands for each style of the old file."""

from copy import deepcopy

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, attribute, child, children, is_true, tags
from gitdiff_sections.wordml.editing import tag
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.styles import STYLE_NAMES, add_style, style_name, styles_by_id, styles_by_name

_TIES = tags("next", "link", "numPr", "pPrChange", "rPrChange", "rsid")


class StyleMap:
    """Those that the old text uses and the new file lacks are copied into it."""

    def __init__(self, old: EditablePackage, new: EditablePackage) -> None:
        self._new = new
        self._old_styles, self._by_name = styles_by_id(old), styles_by_name(new)
        self._ids: dict[str | None, str] = {}
        self.shared: list[tuple[Element, Element]] = []  # the styles in use that both files have
        used = (attribute(own, "val") for part in old.stories() for own in old.xml(part).iter(*tags(*STYLE_NAMES)))
        defaults = (key for key, own in self._old_styles.items() if is_true(own, "default"))
        for style_id in (*used, *(key for key in defaults if style_name(self._old_styles[key]) in self._by_name)):
            self._find(style_id)

    def successor(self, style_id: str | None) -> str:
        return self._ids.get(style_id, style_id or "")

    def _find(self, style_id: str | None) -> None:
        style = self._old_styles.get(style_id)
        if style is None or style_id in self._ids:
            return
        successor = self._by_name.get(style_name(style))
        if successor is not None:
            self.shared.append((style, successor))
        own = self._copy(style) if successor is None else successor
        self._ids[style_id] = attribute(own, "styleId") or ""
        base = attribute(child(style, "basedOn"), "val")
        self._find(base)
        for link in children(own, "basedOn") if successor is None else ():
            link.set(tag("val"), self.successor(base))

    def _copy(self, style: Element) -> Element:
        copy = add_style(self._new, style)
        copy.extend(map(deepcopy, style))
        etree.strip_elements(copy, *_TIES)
        return copy
