"""A rule of a language, and what its action is given."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from gitdiff_sections.extract.markup.span import Span

if TYPE_CHECKING:
    from gitdiff_sections.extract.markup.scanner import Scanner


@dataclass
class Found:
    """A match. An action that reads on moves its `end`."""

    scanner: Scanner
    span: Span
    match: re.Match[str]
    end: int
    caller: Found | None  # the use of the definition that `span` stands for

    def __getitem__(self, group: str) -> Span:
        return self.span.group(self.match, group) if group in self.match.re.groupindex else Span()

    @property
    def whole(self) -> Span:
        return self.span[self.match.start() : self.end]

    def syntax(self, group: str) -> str:
        """A group that is understood, and prints nothing."""
        return self.scanner.syntax(self[group])

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.M).match(self.span.text, self.end)

    def take(self, pattern: str) -> Span:
        """What follows, if it matches."""
        return self.up_to(match.end()) if (match := self.peek(pattern)) else Span()

    def up_to(self, end: int) -> Span:
        start, self.end = self.end, end
        return self.span[start:end]

    def until(self, closer: str, opener: str = "(?!)") -> Span:
        """What stands before a pattern, or all the rest. With an `opener`, such pairs nest."""
        depth = 1
        for mark in re.compile(f"(?P<opener>{opener})|{closer}", re.M).finditer(self.span.text, self.end):
            depth += 1 if mark["opener"] else -1
            if not depth:
                inside = self.up_to(mark.start())
                self.scanner.layout(self.up_to(mark.end()))
                return inside
        self.scanner.never_closed(self.whole)
        return self.up_to(len(self.span.text))


Action = Callable[[Any, Found], object]  # the first argument is the language's reader


class Rule(NamedTuple):
    pattern: str  # `^` and `$` match at each line
    action: Action
    when: Callable[[Any, Found], object] | None = None
