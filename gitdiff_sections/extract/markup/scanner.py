"""Read a source by a table of rules.

The rule that matches first takes its text, and whatever no rule matches is wording. What a rule matches outside its
named groups is syntax. A group that its action gives no role is noticed, so a rule can drop nothing by oversight.
"""

from __future__ import annotations

import heapq
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.extract.markup.writer import BlockWriter
from gitdiff_sections.model import Extraction, Format
from gitdiff_sections.model.limits import require_at_most
from gitdiff_sections.model.pointers import INCLUDE, REFERENCE

_DEEPEST = 48  # markup inside markup, or a definition that uses itself
_MOST_READINGS = 60  # of each character on average, since definitions can multiply a text without end
_LEAST_ALLOWANCE = 200_000  # characters
_COST_OF_A_SCAN = 20  # likewise
_MOST_UNCLOSED = 100  # each costs a search to the end
_MOST_FAULTS = 3  # to name


class LabelText(NamedTuple):
    """What a reference prints."""

    number: str = ""
    title: str = ""


@dataclass
class Substitution:
    """A macro, an attribute or the like. It is read where it is used."""

    name: str
    body: Span
    whole: Span
    is_shared: bool = True  # with the files that this one includes


class Scanner(BlockWriter):
    BLOCKS: ClassVar[Sequence[Rule]]  # all rules
    INLINE: ClassVar[Sequence[Rule]]  # those that hold inside a line

    def __init__(self, text: str, format: Format, known: Mapping[Hashable, Any]) -> None:
        """`known` is what a first reading found declared."""
        super().__init__(text, format)
        self.declared: dict[Hashable, Any] = {}
        self.missed: set[Hashable] = set()
        self.target = LabelText()  # of a label that stands here
        self.labels_ahead: list[str] = []  # for the next heading
        self.level = 0  # of the last heading
        self.has_includes = False
        self._is_in_title = False
        self._known = known
        self._searched: dict[str, bool] = {}
        self._definitions: list[Substitution] = []
        self._used: set[int] = set()
        self._faults: dict[str, None] = {}
        self._unclosed = 0
        self._counts: list[int] = []
        self._depth, self._allowance = 0, _LEAST_ALLOWANCE + _MOST_READINGS * len(text)

    def read(self) -> None:
        self.scan(self.source, self.BLOCKS)

    def inline(self, span: Span) -> None:
        self.scan(span, self.INLINE)

    def blocks(self, span: Span) -> None:
        self.end_paragraph()
        with self.nested():
            self.scan(span, self.BLOCKS)
        self.end_paragraph()

    def scan(self, span: Span, rules: Sequence[Rule], caller: Found | None = None) -> None:
        with self.deeper(span) as may_read:
            if may_read:
                self._scan(span, rules, caller)

    @contextmanager
    def deeper(self, span: Span) -> Iterator[bool]:
        """Whether there is room to read it. If not, it is written as it stands."""
        self._allowance -= len(span.text) + _COST_OF_A_SCAN
        has_room = self._depth < _DEEPEST and self._allowance > 0
        if not has_room:
            self.fault(span, "markup", "is nested too deeply")
            self.write(span)
        self._depth += 1
        yield has_room
        self._depth -= 1

    def _scan(self, span: Span, rules: Sequence[Rule], caller: Found | None) -> None:
        upcoming: list[tuple[int, int, re.Match[str]]] = []

        def look_for(rule: int, pattern: re.Pattern[str], start: int) -> None:
            if start <= len(span.text) and (match := pattern.search(span.text, start)):
                heapq.heappush(upcoming, (match.start(), rule, match))

        for index, rule in enumerate(rules):
            look_for(index, re.compile(rule.pattern, re.M), 0)
        at = 0
        while upcoming:
            start, index, match = heapq.heappop(upcoming)
            if start >= at:
                self.write(span[at:start])
                at, rule, found = start, rules[index], Found(self, span, match, match.end(), caller)
                if not rule.when or rule.when(self, found):
                    self._syntax_of(found)
                    rule.action(self, found)
                    at = found.end
            look_for(index, match.re, max(at, start + 1))
        self.write(span[at:])

    def _syntax_of(self, found: Found) -> None:
        match, at = found.match, found.match.start()
        for start, end in sorted(match.span(name) for name in match.re.groupindex):
            self.layout(found.span[at : max(at, start)])
            at = max(at, end)
        self.layout(found.span[at : match.end()])

    def has(self, pattern: str) -> bool:
        """Whether it stands anywhere in the file."""
        if pattern not in self._searched:
            self._searched[pattern] = bool(re.search(pattern, self.source.text, re.M))
        return self._searched[pattern]

    def syntax(self, span: Span) -> str:
        self.layout(span)
        return span.text

    def printed(self, span: Span) -> str:
        """What it would print."""
        with self.within(BlockBuilder(self.format, None)) as block, self.styled(hidden=False, struck=False):
            self.inline(span)
        return " ".join(block.text_from().split())

    # What is declared in one place and used in another.

    def look_up(self, *key: Hashable) -> Any:
        if key not in self._known and key not in self.declared:
            self.missed.add(key)
        return self.declared.get(key, self._known.get(key))

    def define(self, name: str, body: Span, whole: Span, is_shared: bool = True) -> Substitution:
        definition = Substitution(name, body, whole, is_shared)
        if not whole.is_generated:
            self._definitions.append(definition)
            self.uncommented(whole)  # they stand here, wherever it is used
        return definition

    def use(self, definition: Substitution, at: Span | None = None) -> Span:
        """Its body. With no `at`, as for a note, that keeps its own place."""
        if definition.whole and not definition.whole.is_generated:
            self._used.add(definition.whole.offset)
        return definition.body.used_at(at) if at else definition.body

    def label(self, name: str) -> None:
        if self._is_in_title:  # which is not yet known
            self.labels_ahead.append(name)
        else:
            self.declared.setdefault(("label", name), self.target)

    def refer(self, name: Span, form: str = "{number}") -> None:
        """`form` is for a heading that has both a number and a title. A label may also stand in another file."""
        label = " ".join(self.syntax(name).split())
        target = self.look_up("label", label)
        if target and any(target):
            text = form.format(**target._asdict()) if all(target) else target.number or target.title
            with self.styled(cites=f"{label}\n{target.title}"):  # a label may also move to another heading
                self.write(name.standing_for(text))
        else:
            self.placeholder(name, REFERENCE + label)

    def include(self, target: Span) -> None:
        self.has_includes = True
        self.pointer(target, INCLUDE + target.text.strip())

    def count_heading(self, level: int) -> list[int]:
        """Its number, as [2, 1] for 2.1."""
        self._counts = [*self._counts, *[0] * level][:level]
        self._counts[-1] += 1
        return self._counts

    def title(self, span: Span, level: int, number: Span | str = "", at: Span | None = None, cited: str = "") -> None:
        """A heading. `cited` is its number in a reference, where that differs."""
        at = at or span
        number = at.standing_for(number) if isinstance(number, str) else number
        with self.heading(at, level, number) as block:
            start = len(block.pieces)
            self.level, self._is_in_title = level, True
            self.inline(span)
        self._is_in_title = False
        self.target = LabelText((cited or number.text).rstrip("."), " ".join(block.text_from(start).split()))
        self.settle_labels()

    def settle_labels(self) -> None:
        """Those ahead stand for what has just begun."""
        labels, self.labels_ahead = self.labels_ahead, []
        for name in labels:
            self.label(name)

    def table(self, rows: Iterable[Iterable[Span]], read: Callable[[Span], None], has_header: bool = False) -> None:
        around = self.cell
        self.start_table(has_header)
        for row in rows:
            for cell in row:
                read(cell)
                self.next_cell()
            self.next_row()
        self.go_to(around)

    # The result.

    def fault(self, at: Span, subject: str, problem: str) -> None:
        """It quotes nothing, since a note is sent where private matter is not."""
        self._faults[f"{subject} in line {self.origin(at).line} {problem}"] = None

    def never_closed(self, at: Span) -> None:
        self._unclosed += 1
        require_at_most(_MOST_UNCLOSED, self._unclosed, "pieces of markup that are never closed")
        self.fault(at, "markup", "is never closed")

    @property
    def notes(self) -> tuple[str, ...]:
        faults = "; ".join(list(self._faults)[:_MOST_FAULTS])
        return (f"does not parse, and is compared as text where it fails: {faults}",) if faults else ()

    def extraction(self) -> Extraction:
        for definition in self._definitions:
            if (self.has_includes and definition.is_shared) or definition.whole.offset not in self._used:
                self.notice(definition.whole, f"the definition of {definition.name}")
        self.notice_the_rest()
        if not any(builder.text_from().strip() for builder in self.builders):
            self.show_markup()
        blocks = tuple(block for builder in self.builders for block in builder.blocks())
        return Extraction(blocks, format=self.format, traces=tuple(self.traces), notes=self.notes)
