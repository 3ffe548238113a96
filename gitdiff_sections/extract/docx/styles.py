"""Word's styles: a property that a paragraph or a run does not set comes from its style, or that style's base."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.package import value

_BODY_TEXT = 9  # the outline level of a paragraph that is no heading


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("style")
        self._styles = {style.get("styleId"): style for style in styles}
        self._default = next(
            (s.get("styleId") for s in styles if s.get("type") == "paragraph" and s.get("default") in ("1", "true")),
            None,
        )
        self._run_defaults = None if root is None else root.find("docDefaults/rPrDefault")
        self._inherited: dict[tuple[str | None, str], str | None] = {}

    def _chain(self, name: str | None) -> Iterator[Element]:
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = value(self._styles[name], "basedOn")

    def inherited(self, name: str | None, path: str) -> str | None:
        if (name, path) not in self._inherited:
            self._inherited[name, path] = next(filter(None, (value(style, path) for style in self._chain(name))), None)
        return self._inherited[name, path]

    def of(self, paragraph: Element) -> str | None:
        return value(paragraph, "pPr/pStyle") or self._default

    def paragraph(self, paragraph: Element, name: str) -> str | None:
        return value(paragraph, f"pPr/{name}") or self.inherited(self.of(paragraph), f"pPr/{name}")

    def run(self, properties: dict[str, str], paragraph_style: str | None, name: str) -> str | None:
        path = f"rPr/{name}"
        return (
            properties.get(name)
            or self.inherited(properties.get("rStyle"), path)
            or self.inherited(paragraph_style, path)
            or value(self._run_defaults, path)
        )

    def name(self, paragraph: Element) -> str:
        return (self.inherited(self.of(paragraph), "name") or self.of(paragraph) or "").lower()

    def heading_level(self, paragraph: Element) -> int | None:
        if level := self.paragraph(paragraph, "outlineLvl"):
            return integer(level) + 1 if integer(level) < _BODY_TEXT else None
        heading = re.fullmatch(r"heading ?([1-9])", self.name(paragraph))
        return int(heading[1]) if heading else None
