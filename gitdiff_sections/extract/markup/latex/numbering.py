"""LaTeX's counters, and the headings and items that they number."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from typing import TYPE_CHECKING

from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.markup.latex.arguments import argument, option, settings, star
from gitdiff_sections.extract.markup.latex.commands import NUMERALS, SECTIONS
from gitdiff_sections.extract.markup.latex.macros import Macro
from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.scanner import LabelText, Substitution
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.extract.markup.writer import Level

if TYPE_CHECKING:
    from gitdiff_sections.extract.markup.latex import Reader

_SAMPLES = {"1": "arabic", "a": "alph", "A": "Alph", "i": "roman", "I": "Roman"}
_SAMPLE = re.compile(r"\\[A-Za-z]+|\{[^{}]*\}|([1aAiI])")
_LIST_LAYOUT = re.compile(r"\w*(?:sep|margin|indent|width)\*?|align|wide|font|format")


class LatexNumbering:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.values = Counter({"secnumdepth": 3})
        self._parents = {child: parent for parent, child in pairwise(SECTIONS[1:])} | {"SubClause": "Clause"}
        self._list_settings: dict[tuple[str, int], dict[str, Span]] = {}  # depth 0 stands for all
        self.own_lists: dict[str, str] = {}  # each with the kind of list that it copies
        self.theorems: dict[str, tuple[Span, str]] = {}  # the word that each prints, and its counter

    def _word(self, found: Found) -> str:
        return self._reader.syntax(argument(found)).strip()

    def _macro(self, name: str, body: Span) -> None:
        self._reader.set_macro(name, Macro(Substitution(name, body, Span())))

    def _printed(self, at: Span, *macros: str) -> str:
        """By the first of them that is defined."""
        name = next((name for name in macros if name in self._reader.macros), "")
        return self._reader.printed(at.standing_for(f"\\{name}")) if name else ""

    def _step(self, counter: str, at: Span) -> str:
        self.values[counter] += 1
        waiting, reset = [counter], {counter}
        while waiting:
            parent = waiting.pop()
            for child in [child for child, own in self._parents.items() if own == parent and child not in reset]:
                self.values[child] = 0
                reset.add(child)
                waiting.append(child)
        return self._printed(at, f"the{counter}") or str(self.values[counter])

    # Counters.

    def numeral(self, found: Found) -> None:
        lists = self._reader.lists
        counter = (lists[-1].kind if lists else "") if star(found) else self._word(found)
        self._reader.write(found.whole.standing_for(spell_counter(self.values[counter], NUMERALS[found.match["name"]])))

    def new_counter(self, found: Found) -> None:
        name = self._word(found)
        self.values[name] = 0
        self._parents[name] = self._reader.syntax(option(found) or Span())
        self._macro(f"the{name}", found.whole.standing_for(f"\\arabic{{{name}}}"))

    def set_counter(self, found: Found) -> None:
        name, value = self._word(found), self._word(found)
        if other := re.fullmatch(r"\\value\{(\w+)\}", value):
            value = str(self.values[other[1]])
        if re.fullmatch(r"-?\d{1,6}", value):
            self.values[name] = int(value) + self.values[name] * (found.match["name"] == "addtocounter")
        else:
            self._reader.notice(found.whole)

    def step_counter(self, found: Found) -> None:
        number = self._step(self._word(found), found.whole)
        if found.match["name"] == "refstepcounter":
            self._reader.target = LabelText(number)

    def count_within(self, found: Found) -> None:
        keeps_form, name, parent = star(found), self._word(found), self._word(found)
        is_within = found.match["name"].endswith("within")
        self._parents[name] = parent * is_within
        if not keeps_form:
            self._macro(f"the{name}", found.whole.standing_for(f"\\the{parent}." * is_within + f"\\arabic{{{name}}}"))

    # Headings.

    def section(self, found: Found, name: str = "") -> None:
        name, reader = name or found.match["name"], self._reader
        rank = SECTIONS.index(name) if name in SECTIONS else len(SECTIONS)
        is_numbered = not star(found) and rank - 1 <= self.values["secnumdepth"]
        short = option(found)
        title = argument(found)
        cited = self._step(name, found.whole) if is_numbered else ""
        number = (self._printed(found.whole, f"{name}format") or cited) if is_numbered else ""
        reader.title(title, rank + 1, number, found.whole, cited)
        reader.notice(short or Span(), beside=title)

    def start_section(self, found: Found) -> None:
        """`\\@startsection`, with which a document gives a heading another look."""
        name, *_ = (self._word(found) for _ in range(6))
        self.section(found, name)

    def title_format(self, found: Found) -> None:
        is_short, name = star(found), self._word(found).removeprefix("\\")
        self._reader.layout(option(found) or Span())
        self._word(found)
        if not is_short:
            self._macro(f"{name}format", argument(found))
            self._word(found)
            argument(found), option(found)  # code around the title, which is left to be noticed

    def appendix(self, found: Found) -> None:
        top = "chapter" if self.values["chapter"] else "section"
        self.values[top] = 0
        self._macro(f"the{top}", found.whole.standing_for(f"\\Alph{{{top}}}"))

    def clause(self, found: Found) -> None:
        """Of the packages scrjura and contract."""
        reader, name = self._reader, found.match["name"]
        given = option(found) or argument(found)
        keys = settings(reader.uncommented(given))
        if "number" in keys and keys["number"].text.isdecimal():
            self.values[name] = integer(keys["number"].text) - 1
        number = self._step(name, found.whole)
        reader.title(keys.get("title", Span()), len(SECTIONS), f"§ {number}", found.whole)
        if keys.keys() - {"title", "number"}:
            reader.notice(given)
        else:
            reader.layout(given)

    def new_theorem(self, found: Found) -> None:
        star(found)
        name, shared = self._word(found), self._reader.syntax(option(found) or Span())
        self.theorems[name] = argument(found), shared or name
        if parent := self._reader.syntax(option(found) or Span()):
            self._parents[name] = parent
            self._macro(f"the{name}", found.whole.standing_for(f"\\the{parent}.\\arabic{{{name}}}"))

    def theorem(self, name: str, found: Found) -> None:
        word, counter = self.theorems[name]
        cited = self._step(counter, found.whole)
        number = f"{self._reader.printed(word)} {cited}"
        self._reader.title(option(found) or Span(), len(SECTIONS), number, found.whole, cited)

    # Lists.

    def new_list(self, found: Found) -> None:
        name, kind, _ = (self._word(found) for _ in range(3))
        self.own_lists[name] = kind

    def set_list(self, found: Found) -> None:
        star(found)
        where = self._reader.syntax(option(found) or Span()).replace(",", " ").split()
        where += ["enumerate"] if found.match["name"] == "setenumerate" else []
        keys = self._settings(argument(found))
        for name in [own for own in where if not own.isdecimal()] or [""]:
            for depth in [integer(own) for own in where if own.isdecimal()] or [0]:
                self._list_settings[name, depth] = keys

    def _settings(self, span: Span) -> dict[str, Span]:
        """Those of enumitem, or a sample label such as `(a)`."""
        self._reader.layout(span)
        keys = {
            key: value
            for key, value in settings(self._reader.uncommented(span)).items()
            if not _LIST_LAYOUT.fullmatch(key)
        }
        for key in [key for key in keys if key not in ("label", "label*", "ref", "start", "resume", "resume*")]:
            value = keys.pop(key)
            sample = next((own for own in _SAMPLE.finditer(key) if own[1]), None)
            if sample and key == value.text and not re.search("[a-z]{5}", key.lower().replace("article", "")):
                counted = value.standing_for(f"\\{_SAMPLES[sample[1]]}*")
                keys["label"] = Span.joined([value[: sample.start()], counted, value[sample.end() :]])
            else:
                self._reader.notice(span)
        return keys

    def open_list(self, name: str, found: Found, is_numbered: bool) -> None:
        reader = self._reader
        reader.end_paragraph()
        depth = 1 + sum(bool(level.kind) for level in reader.lists)
        counter = f"enum{spell_counter(depth, 'i')}" if is_numbered else ""
        own = self._settings(option(found) or Span())
        reader.lists.append(Level(len(reader.lists), counter))
        if not counter:
            reader.notice(own.get("label", Span()))
            return
        keys: dict[str, Span] = {}
        for place in (("", 0), ("", depth), (name, 0), (name, depth)):
            keys |= self._list_settings.get(place, {})
        keys |= own
        if not keys.keys() & {"resume", "resume*"}:
            self.values[counter] = integer(keys.get("start", Span()).text, 1) - 1
        if label := keys.get("label") or keys.get("label*"):
            label = self._counting(label, counter)
            if "label" not in keys:
                label = Span.joined(
                    [label.standing_for(f"\\label{counter[:4]}{spell_counter(depth - 1, 'i')} "), label]
                )
            self._macro(f"label{counter}", label)
            self._macro(f"the{counter}", self._counting(keys["ref"], counter) if "ref" in keys else label)
            self._macro(f"p@{counter}", Span())

    @staticmethod
    def _counting(label: Span, counter: str) -> Span:
        """`\\alph*` as `\\alph{enumi}`, so that it means the same in a deeper list."""
        pieces = label.split(r"(?<=lph|man|bic)\*")
        return Span.joined(part for own in pieces for part in (label.standing_for(f"{{{counter}}}"), own))[
            len(counter) + 2 :
        ]

    def item(self, found: Found) -> None:
        reader = self._reader
        counter, own = reader.lists[-1].kind if reader.lists else "", option(found)
        if own is not None:
            reader.item(found.whole, Span())
            reader.inline(own)
            reader.space()
        elif counter:
            number = self._step(counter, found.whole)
            label = self._printed(found.whole, f"label{counter}") or f"{number}."
            reader.item(found.whole, found.whole.standing_for(label))
            reader.target = LabelText(self._printed(found.whole, f"p@{counter}") + number.rstrip("."))
        else:
            reader.item(found.whole)


NUMBERERS = {
    **dict.fromkeys(NUMERALS, LatexNumbering.numeral),
    **dict.fromkeys(SECTIONS, LatexNumbering.section),
    **dict.fromkeys(("setcounter", "addtocounter"), LatexNumbering.set_counter),
    **dict.fromkeys(("stepcounter", "refstepcounter"), LatexNumbering.step_counter),
    **dict.fromkeys(("counterwithin", "counterwithout", "numberwithin"), LatexNumbering.count_within),
    **dict.fromkeys(("Clause", "SubClause"), LatexNumbering.clause),
    **dict.fromkeys(("setlist", "setenumerate"), LatexNumbering.set_list),
    "newcounter": LatexNumbering.new_counter,
    "@startsection": LatexNumbering.start_section,
    "titleformat": LatexNumbering.title_format,
    "appendix": LatexNumbering.appendix,
    "newtheorem": LatexNumbering.new_theorem,
    "newlist": LatexNumbering.new_list,
    "item": LatexNumbering.item,
}
