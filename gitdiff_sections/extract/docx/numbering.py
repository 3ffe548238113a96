"""Word's automatic numbering: the number of a clause is not in its text, but counted as the document is read.

The rules are those of ECMA-376, part 1, 17.9.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.docx.markup import (
    Element,
    Properties,
    attribute,
    child,
    children,
    inside,
    is_on,
    properties,
)
from gitdiff_sections.extract.docx.styles import Styles

_LEVELS = 9  # that a list can have in Word
_PLACEHOLDER = re.compile(r"%([1-9])")

OUTLINE_LABELS = "I. A. 1. a) (1) (a) (i) (a) (i)"  # the first of each level
# The lists that a LISTNUM field may name without the file defining them, by the first label of each level.
_BUILT_IN = {
    "numberdefault": "1) a) i) (1) (a) (i) 1. a. i.",
    "outlinedefault": OUTLINE_LABELS,
}


class ListLabel(NamedTuple):
    text: str  # with the space that follows it, if one does
    depth: int
    is_bullet: bool
    font: Properties  # what the level adds to that of the paragraph's mark


@dataclass
class _List:
    levels: list[Properties]
    counts: dict[int, int] = field(default_factory=dict)  # lists with one scheme share them
    restarts: set[int] = field(default_factory=set)  # the levels that start again where this list first uses them

    def depth_of(self, own: Properties, paragraph: Properties) -> int:
        linked = [str(at) for at, level in enumerate(self.levels) if level.get("pStyle") == paragraph["pStyle"]]
        return min(integer(own.get("numPr/ilvl") or next(iter(linked), paragraph.get("numPr/ilvl"))), _LEVELS - 1)

    def count(self, depth: int, start_at: int | None = None) -> ListLabel:
        if depth in self.restarts:
            self.restarts.remove(depth)
            self.counts.pop(depth, None)
        for above in range(depth):
            self.counts.setdefault(above, self._start(above))
        following = self.counts[depth] + 1 if depth in self.counts else self._start(depth)
        self.counts[depth] = following if start_at is None else start_at
        for deeper in range(depth + 1, _LEVELS):
            if depth < integer(self.levels[deeper].get("lvlRestart"), deeper):
                self.counts.pop(deeper, None)
        level = self.levels[depth]
        text = _PLACEHOLDER.sub(lambda place: self._spell(int(place[1]) - 1, level), level.get("lvlText", ""))
        space = "" if level.get("suff") == "nothing" else " "
        return ListLabel(text + space, depth, level.get("numFmt") == "bullet", inside(level, "rPr"))

    def _start(self, depth: int) -> int:
        return integer(self.levels[depth].get("start"))

    def _spell(self, depth: int, citing: Properties) -> str:
        form = self.levels[depth].get("numFmt", "")
        if form in ("none", "bullet"):
            return ""
        is_legal = is_on(citing, "isLgl") and form != "decimalZero"
        return spell_counter(self.counts.get(depth, self._start(depth)), "decimal" if is_legal else form)


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._schemes = {attribute(scheme, "abstractNumId"): scheme for scheme in children(root, "abstractNum")}
        self._instances = {attribute(instance, "numId"): instance for instance in children(root, "num")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._lists: dict[str | None, _List | None] = {}
        self._last: _List | None = None
        self._depth_in_paragraph: int | None = None  # that a LISTNUM field here would have

    def schemes(self) -> dict[str, Element]:
        """That of each list, by the list's id. Lists with one scheme share their count."""
        schemes = ((number, self._scheme(instance)) for number, instance in self._instances.items())
        return {number or "": scheme for number, scheme in schemes if scheme is not None}

    def level(self, own: Properties, paragraph: Properties) -> Properties:
        """The settings of the level at which a paragraph stands in its list. It is not counted."""
        numbered = self._list(paragraph.get("numPr/numId"))
        return numbered.levels[numbered.depth_of(own, paragraph)] if numbered else {}

    def label(self, own: Properties, paragraph: Properties) -> ListLabel | None:
        """Counts a paragraph. `own` is what it sets itself, and `paragraph` that with what it inherits."""
        self._depth_in_paragraph = None
        numbered = self._list(paragraph.get("numPr/numId"))
        if numbered is None:
            return None
        depth = numbered.depth_of(own, paragraph)
        self._last, self._depth_in_paragraph = numbered, depth + 1
        return numbered.count(depth)

    def field_label(self, code: str) -> str:
        """Counts `LISTNUM [name] [\\l level] [\\s start]`. With no name, it goes on with the list before it."""
        name = re.match(r'\s*LISTNUM\s*"?([^\\"]*)', code)
        level, start = (re.search(rf"\\{switch}\s*([0-9]{{1,4}})", code, re.I) for switch in "ls")
        numbered = self._named(name[1].strip().lower()) if name and name[1].strip() else self._last
        self._last = numbered = numbered or self._named("numberdefault")
        depth = max(0, min(int(level[1]) - 1 if level else self._depth_in_paragraph or 0, _LEVELS - 1))
        self._depth_in_paragraph = depth
        return numbered.count(depth, int(start[1]) if start else None).text.strip()

    def _named(self, name: str) -> _List:
        for number, instance in self._instances.items():
            own_name = attribute(child(self._scheme(instance), "name"), "val") or ""
            if own_name.lower() == name and (numbered := self._list(number)):
                return numbered
        self._lists[name] = numbered = self._lists.get(name) or _built_in(name)
        return numbered

    def _list(self, number: str | None) -> _List | None:
        if number not in self._lists:
            instance = self._instances.get(number)
            scheme = self._scheme(instance)
            self._lists[number] = None if scheme is None else self._make_list(scheme, instance)
        return self._lists[number]

    def _scheme(self, instance: Element | None) -> Element | None:
        scheme = self._schemes.get(attribute(child(instance, "abstractNumId"), "val"))
        if style := attribute(child(scheme, "numStyleLink"), "val"):
            linked = self._instances.get(self._styles.inherited(style, "pPr").get("numPr/numId"))
            return self._schemes.get(attribute(child(linked, "abstractNumId"), "val"))
        return scheme

    def _make_list(self, scheme: Element, instance: Element | None) -> _List:
        defined = {integer(attribute(level, "ilvl")): _level(level) for level in children(scheme, "lvl")}
        restarts = set()
        for override in children(instance, "lvlOverride"):
            depth = integer(attribute(override, "ilvl"))
            if (level := child(override, "lvl")) is not None:
                base = defined.get(depth, {})  # Word keeps the scheme's `lvlRestart`, and its start unless one is given
                defined[depth] = (
                    {"start": base.get("start", "")} | _level(level) | {"lvlRestart": base.get("lvlRestart", "")}
                )
            if (start := attribute(child(override, "startOverride"), "val")) is not None:
                defined[depth] = defined.get(depth, {}) | {"start": start}
                restarts.add(depth)
        return _List([defined.get(at, {}) for at in range(_LEVELS)], self._counts.setdefault(scheme, {}), restarts)


def _level(level: Element) -> Properties:
    """An empty `lvlText` has no value to give, and must not be read as switched on."""
    settings = properties(level) | {"lvlText": attribute(child(level, "lvlText"), "val") or ""}
    custom = settings.get("AlternateContent/Choice/numFmt/format") or settings.get("numFmt/format")
    return settings | {"numFmt": custom} if custom else settings


def _built_in(name: str) -> _List:
    if name == "legaldefault":
        texts = ["".join(f"%{level}." for level in range(1, depth + 2)) for depth in range(_LEVELS)]
        return _List([{"start": "1", "lvlText": text} for text in texts])
    levels = []
    for level, label in enumerate(_BUILT_IN.get(name, _BUILT_IN["numberdefault"]).split(), 1):
        first = label.strip("().")
        levels.append({"start": "1", "numFmt": first, "lvlText": label.replace(first, f"%{level}")})
    return _List(levels)
