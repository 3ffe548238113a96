"""Word's automatic numbering: the number of a clause is not in its text, but counted as the document is read."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.docx.package import value
from gitdiff_sections.extract.docx.styles import Styles

_LEVELS = 9  # that a list can have in Word

BULLET = "•"
_FORMATS = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
    **dict.fromkeys(
        ("chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCountingThousand"), "一"
    ),
}


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        root = Element("numbering") if root is None else root
        self._styles = styles
        self._schemes = {scheme.get("abstractNumId"): scheme for scheme in root.findall("abstractNum")}
        self._lists = {item.get("numId"): item for item in root.findall("num")}
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)  # lists with one scheme count together
        self._begun: set[tuple[Element, int]] = set()

    def label(self, paragraph: Element) -> str:
        """Counts the paragraph, and returns its label: empty if it has none."""
        instance = self._lists.get(self._styles.paragraph(paragraph, "numPr/numId"))
        scheme = self._scheme(instance)
        if instance is None or scheme is None:
            return ""
        linked = [
            level.get("ilvl") for level in scheme.findall("lvl") if value(level, "pStyle") == self._styles.of(paragraph)
        ]
        depth = min(
            _LEVELS - 1,
            integer(
                value(paragraph, "pPr/numPr/ilvl")
                or next(iter(linked), None)
                or self._styles.paragraph(paragraph, "numPr/ilvl")
            ),
        )
        levels = [self._level(instance, scheme, at) for at in range(_LEVELS)]
        counts = self._counts[scheme]
        restart = value(instance, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (instance, depth) not in self._begun:
            counts[depth] = integer(restart) - 1
        self._begun.add((instance, depth))
        for above in range(depth):
            counts.setdefault(above, integer(value(levels[above], "start")))
        counts[depth] = counts[depth] + 1 if depth in counts else integer(value(levels[depth], "start"))
        for deeper in range(depth + 1, _LEVELS):
            if depth < integer(value(levels[deeper], "lvlRestart"), deeper):
                counts.pop(deeper, None)
        if value(levels[depth], "numFmt") == "bullet":
            return BULLET

        def spelled(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            form = value(levels[at], "numFmt") or ""
            is_legal = value(levels[depth], "isLgl") in ("1", "true") and form != "decimalZero"
            return (
                "" if form == "none" else spell_counter(counts.get(at, 0), "1" if is_legal else _FORMATS.get(form, "1"))
            )

        return re.sub(r"%([1-9])", spelled, value(levels[depth], "lvlText") or "").strip()

    def _scheme(self, instance: Element | None) -> Element | None:
        scheme = self._schemes.get(value(instance, "abstractNumId"))
        if style := value(scheme, "numStyleLink"):
            return self._schemes.get(
                value(self._lists.get(self._styles.inherited(style, "pPr/numPr/numId")), "abstractNumId")
            )
        return scheme

    @staticmethod
    def _level(instance: Element, scheme: Element, depth: int) -> Element | None:
        override = instance.find(f"lvlOverride[@ilvl='{depth}']/lvl")
        return scheme.find(f"lvl[@ilvl='{depth}']") if override is None else override
