"""Word's styles, and the order in which one overrules another (ECMA-376, part 1, 17.7.2).

Lowest are the document's defaults. Over them lie the style of a table, that of the paragraph with its list,
that of the run, and what the paragraph or the run sets itself.
"""

import re
from functools import cache, reduce
from typing import NamedTuple

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.markup import (
    Element,
    Properties,
    attribute,
    child,
    children,
    is_on,
    is_true,
    properties,
)
from gitdiff_sections.extract.docx.measures import HALF_POINT, points
from gitdiff_sections.model import Style

_BODY_TEXT = 9  # the outline level of a paragraph that is no heading
_DEFAULT_SIZE = 10  # points
_HEADING_NAME = re.compile(r"heading ?([1-9])")
# Each kind of style that sets one of these reverses it (17.7.3).
_TOGGLES = ("b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "vanish", "outline", "shadow", "emboss", "imprint")
# Setting the first ends all that is inherited under the second. Other properties are inherited piece by piece.
_DISPLACES = {
    **{name: (f"{name}/",) for name in ("color", "shd", "textFill", "textOutline", "trHeight")},
    "spacing/line": ("spacing/lineRule",),
    "ind/firstLine": ("ind/hanging",),
    "ind/left": ("ind/start",),
    "ind/start": ("ind/left",),
    "ind/right": ("ind/end",),
    "ind/end": ("ind/right",),
    "rFonts/ascii": ("rFonts/asciiTheme",),
    "rFonts/asciiTheme": ("rFonts/ascii",),
}


class CellStyle(NamedTuple):
    """The style of a table, and those of its conditional parts that a cell lies in, the weakest first."""

    name: str | None = None
    parts: tuple[str, ...] = ()


NO_CELL = CellStyle()


def overlaid(base: Properties, over: Properties) -> Properties:
    if displaced := tuple(prefix for key in over for prefix in _DISPLACES.get(key, ())):
        base = {key: value for key, value in base.items() if not key.startswith(displaced)}
    return base | over


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = children(root, "style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._names = {key: attribute(child(style, "name"), "val") for key, style in self._styles.items()}
        self._default_styles = {
            attribute(style, "type"): attribute(style, "styleId") for style in styles if is_true(style, "default")
        }
        self._defaults = {
            group: properties(child(child(child(root, "docDefaults"), f"{group}Default"), group))
            for group in ("pPr", "rPr")
        }
        self._layers: dict[tuple[str | None, str, str], list[Properties]] = {}
        self.inherited = cache(self._inherited)

    def in_force(self, name: str | None, kind: str) -> str | None:
        """A paragraph or a table that names no style, or an unknown one, has the default style of its kind."""
        return name if name and name in self._styles else self._default_styles.get(kind, name)

    def _lineage(self, name: str | None, group: str, part: str = "") -> list[Properties]:
        """What a style and its bases set, the last base first. `part` names a conditional part of a table's style."""
        if (name, group, part) not in self._layers:
            line: list[Element] = []
            style = self._styles.get(name) if name else None
            while style is not None and style not in line:
                line.insert(0, style)
                style = self._styles.get(attribute(child(style, "basedOn"), "val") or "")
            if part:
                line = [own for base in line for own in children(base, "tblStylePr") if attribute(own, "type") == part]
            self._layers[name, group, part] = [properties(child(style, group)) for style in line]
        return self._layers[name, group, part]

    def _inherited(self, name: str | None, group: str) -> Properties:
        return reduce(overlaid, self._lineage(name, group), {})

    def of_cell(self, cell: CellStyle, group: str) -> Properties:
        return reduce(
            overlaid, (own for part in ("", *cell.parts) for own in self._lineage(cell.name, group, part)), {}
        )

    def of_paragraph(self, own: Properties, cell: CellStyle = NO_CELL, level: Properties | None = None) -> Properties:
        """`level` is what its list sets. That lies just under the style, or the paragraph, that names the list."""
        name = self.in_force(own.get("pStyle"), "paragraph")
        layers = [self._defaults["pPr"], self.of_cell(cell, "pPr"), *self._lineage(name, "pPr"), own]
        if level:
            layers.insert(max((at for at, layer in enumerate(layers) if "numPr/numId" in layer), default=0), level)
        return reduce(overlaid, filter(None, layers), Properties()) | {"pStyle": name or ""}

    def of_run(self, own: Properties, paragraph: Properties, cell: CellStyle = NO_CELL) -> Properties:
        defaults = self._defaults["rPr"]
        names = paragraph["pStyle"], own.get("rStyle")
        layers = [self.of_cell(cell, "rPr"), *(self.inherited(name, "rPr") for name in names)]
        font = reduce(overlaid, layers, dict(defaults))
        for name in font.keys() & _TOGGLES:
            turns = sum(name in layer and is_on(layer, name) != is_on(defaults, name) for layer in layers)
            font[name] = str((is_on(defaults, name) + turns) % 2)
        return overlaid(font, own)

    def heading_level(self, paragraph: Properties) -> int | None:
        if level := paragraph.get("outlineLvl"):
            return integer(level) + 1 if integer(level) < _BODY_TEXT else None
        heading = _HEADING_NAME.fullmatch(self.name_of(paragraph))
        return int(heading[1]) if heading else None

    def name_of(self, paragraph: Properties) -> str:
        """That of its style, in lower case."""
        return (self._names.get(paragraph["pStyle"]) or paragraph["pStyle"]).lower()


def size_of(font: Properties, name: str = "sz") -> float:
    return points(font.get(name), HALF_POINT, _DEFAULT_SIZE)


def style_of(run: Properties, is_hidden: bool) -> Style:
    return Style(
        size_of(run),
        is_on(run, "b"),
        is_on(run, "i"),
        struck=is_on(run, "strike") or is_on(run, "dstrike"),
        hidden=is_hidden,
        small_caps=is_on(run, "smallCaps"),
        underlined=is_on(run, "u"),
    )
