"""Headings that are made by a command whose definition is in another file, and that are known only by their use."""

import re
from collections import Counter
from collections.abc import Sequence

from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.text.numbering import HEADING_WORDS, number_of

_LONGEST_TITLE = 14  # words
_FEWEST_USES = 2  # unless its name says what it is
_REACH = 300  # characters before it, which hold the start of its line
_SHORTEST_NAME = 5  # letters of a word such as "article", for it to count inside a name


class OwnHeadings:
    """A first reading counts how each unknown command is used, and a second takes those that mostly stand as titles."""

    def __init__(self, reader: Scanner) -> None:
        self._reader = reader
        self._uses: Counter[tuple[str, bool]] = Counter()
        self._levels: dict[str, int] = {}

    def read(self, name: str, arguments: Sequence[Span], found: Found, after_title: str) -> bool:
        """Whether it was a heading. `after_title` matches what may end the line of one."""
        reader = self._reader
        number = arguments[0].strip() if len(arguments) == 2 and number_of(arguments[0].text.strip()) else Span()
        has_title = len(arguments) == 1 + bool(number) and not (reader.is_inline or reader.cell)
        if not has_title or not reader.look_up("heading", name):
            self._uses[name, has_title and _stands_as_title(arguments[-1], found, bool(number), after_title)] += 1
            reader.missed.add(("heading", name))
            return False
        # It ranks below the heading under which it first stands.
        level = self._levels.setdefault(name, reader.level + 1)
        reader.title(arguments[-1], level, number, found.whole)
        return True

    def declare(self) -> None:
        for name in {name for name, _ in self._uses}:
            is_named = any(word in name.lower() for word in HEADING_WORDS if len(word) >= _SHORTEST_NAME)
            titles = self._uses[name, True]
            if titles >= (1 if is_named else _FEWEST_USES) and titles > self._uses[name, False]:
                self._reader.declared["heading", name] = True


def _stands_as_title(title: Span, found: Found, is_numbered: bool, after_title: str) -> bool:
    start = found.match.start()
    before = found.span.text[max(0, start - _REACH) : start]
    opens_line = not before.rpartition("\n")[2].strip()
    is_in_sentence = found.scanner.is_in_paragraph and re.search(r"[\w,]\s*\Z", before)
    is_repeated = found.peek(rf"\s*{re.escape(found.match[0])}\W")  # as the lines of a list are
    is_short = len(title.text.split()) <= _LONGEST_TITLE and not title.text.rstrip().endswith((".", ",", ";", ":"))
    is_title = is_numbered or (found.peek(after_title) and not title.text.lstrip()[:1].islower() and not is_repeated)
    return bool(opens_line and not is_in_sentence and is_short and is_title)
