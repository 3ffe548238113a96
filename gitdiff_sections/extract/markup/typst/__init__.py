"""Typst: its markup. `code.py` reads what follows a `#`."""

import re

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.markup import actions
from gitdiff_sections.extract.markup.own_headings import OwnHeadings
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.extract.markup.typst.code import Code
from gitdiff_sections.extract.markup.typst.functions import numbered
from gitdiff_sections.extract.markup.typst.syntax import (
    BRANCH,
    COMMENT,
    end_of_call,
    end_of_group,
    end_of_piece,
)

_LABEL = r"[\w-]+(?:[:.]+[\w-]+)*"


class Reader(Scanner):
    IN_CODE = COMMENT

    def read(self) -> None:
        self.code, self.own_headings = Code(self), OwnHeadings(self)
        self.patterns = {"heading": "", "enum": "", "full": ""}  # of their numbers
        super().read()
        self.own_headings.declare()

    def content(self, span: Span) -> None:
        """What stands in square brackets. Its settings and names end with it."""
        patterns, scope = self.patterns, self.code.scope
        with self.styled(), self.nested():
            self.scan(span, self.BLOCKS)
        self.patterns, self.code.scope = patterns, scope

    def _code(self, found: Found) -> None:
        text, start = found.span.text, found.end
        if found.peek(r"(?:let|set|show|import|include)\b"):
            end: int | None = end_of_piece(text, start, ";\n")
        elif found.peek(r"(?:if|for|while)\b"):
            end = self._end_of_branches(text, start)
        else:
            end = end_of_call(text, start + len(opening[0]) if (opening := found.peek(r"context\s+")) else start)
        if end is None:
            self.never_closed(found.whole)
            self.write(found.whole)
            return
        code = found.up_to(end).strip()
        self.layout(found.take(";"))
        self.code.print(code, found)

    @staticmethod
    def _end_of_branches(text: str, at: int) -> int | None:
        while (opening := BRANCH.search(text, at)) and opening[0] and (end := end_of_group(text, opening.start())):
            if not re.compile(r"[ \t]*else\b").match(text, end):
                return end
            at = end
        return None

    def _heading(self, found: Found) -> None:
        level, pattern = len(found.syntax("marks")), self.patterns["heading"]
        title = found.take(r"(?:(?!/\*).|/\*.*?\*/)*")
        self.numbered_title(title, level, pattern, found.whole)

    def numbered_title(self, title: Span, level: int, pattern: str, at: Span) -> None:
        """A reference prints the number without what stands around it."""
        counts = self.count_heading(level) if pattern else []
        bare = re.sub("^[^1aAiI]+|[^1aAiI]+$", "", pattern)
        self.title(title, level, numbered(pattern, counts), at, numbered(bare, counts))

    def _item(self, found: Found) -> None:
        mark = found["mark"]
        level = self.list_at(actions.indent_of(found), mark.text if mark.text in "-/" else "+")
        if level.kind != "+":
            self.layout(mark)
            self.item(mark, Span() if level.kind == "/" else None)
            return
        level.count = integer(mark.text[:-1], level.count)
        counts = [own.count for own in self.lists if own.kind == "+"]
        first = 0 if self.patterns["full"] == "true" else len(counts) - 1
        actions.numbered_item(self, mark, numbered(self.patterns["enum"] or "1.", counts[first:], first))

    def _label(self, found: Found) -> None:
        self.label(found.syntax("name"))
        if self.has(rf"show\s*<{re.escape(found['name'].text)}>"):  # a rule may hide what it marks
            self.notice(found.whole)

    def _reference(self, found: Found) -> None:
        word = re.sub("[{}]", "", self.printed(found["text"])) if found.match["text"] is not None else "Section"
        self.refer(found["name"], f"{word} {{number}}".strip())

    INLINE = (
        Rule(
            r"\\u\{([0-9a-fA-F]{1,4})\}",
            lambda own, found: own.write(found.whole.standing_for(chr(int(found.match[1], 16)))),
        ),
        Rule(r"\\(?P<text>\S)", actions.literal),
        Rule(r"\\", actions.paragraph),
        Rule(r"\bhttps?://[^\s<>\[\]]*[^\s<>\[\].,;:!?)*_]", actions.literal),
        Rule(r"(?P<text>//.*(?:\n[ \t]*//.*)*)", actions.comment("//+")),
        Rule(r"/\*", lambda reader, found: reader.comment(found.until(r"\*/", r"/\*"))),
        Rule(r"```\w*(?P<text>[\s\S]*?)```", lambda reader, found: reader.verbatim(found["text"])),
        Rule(r"`(?P<text>[^`]+)`", actions.literal),
        Rule(r"\$(?P<text>[^`$]+)\$", lambda reader, found: reader.write(reader.uncommented(found["text"]))),
        Rule(r"#(?=[^\W\d]|[({\[\"])", _code),
        Rule(rf"<(?P<name>{_LABEL})>", _label),
        Rule(rf"(?<!\w)@(?P<name>{_LABEL})(?:\[(?P<text>[^\[\]]*)\])?", _reference),
        Rule(actions.emphasis("*", r"(?<![^\W_])", r"(?![^\W_])"), actions.styled(bold=True)),
        Rule(actions.emphasis("_"), actions.styled(italic=True)),
        Rule(r"~", actions.prints(" ")),
        Rule(r"-\?", actions.layout),
        Rule(r"---", actions.prints("—")),
        Rule(r"--", actions.prints("–")),
    )
    BLOCKS = (
        Rule(r"(?<=\n)[ \t]*\n", actions.paragraph),
        Rule(r"^[ \t]*(?P<marks>=+)[ \t]+", _heading),
        Rule(r"^(?P<indent>[ \t]*)(?P<mark>[-+/]|\d{1,4}\.)(?:[ \t]+|$)", _item),
        Rule(r"^(?=(?P<indent>[ \t]*+)(?!/[/*])\S)", actions.close_lists),
        *INLINE,
    )
