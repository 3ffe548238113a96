"""LaTeX. The macros that a file defines are expanded, and its counters are kept."""

import re
import unicodedata
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.markup import actions
from gitdiff_sections.extract.markup.latex import commands
from gitdiff_sections.extract.markup.latex.arguments import (
    COMMENT,
    SPACE,
    argument,
    closers,
    group,
    onward,
    option,
    star,
)
from gitdiff_sections.extract.markup.latex.branches import BRANCHERS, conditional, is_conditional
from gitdiff_sections.extract.markup.latex.macros import DEFINERS, Macro, expand
from gitdiff_sections.extract.markup.latex.numbering import NUMBERERS, LatexNumbering
from gitdiff_sections.extract.markup.latex.steps import include, take_step
from gitdiff_sections.extract.markup.own_headings import OwnHeadings
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.scanner import LabelText, Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.model import Cell, Format, Style

_UNCOMMENTED = r"^[^%\n]*"
_IS_GERMAN = _UNCOMMENTED + r"\\(?:usepackage|documentclass).*german"
_AFTER_TITLE = r"[ \t]*(?:\\label\{[^{}]*\}|\\\\)?[ \t]*(?:%|$)"
_GOES_ON = r"[ \t]*(?:[^\s\\%]|\n[ \t]*[a-z])"  # a sentence, of which the command is the first word
_BLANKS = r"[ \t]*"
_GERMAN = dict(zip("aouAOUsz`'<>=~-|\"", [*"äöüÄÖÜßß„“«»--", "", "", ""], strict=True))


class _Environment(NamedTuple):
    """With what its end restores."""

    name: str
    opening: Span
    is_known: bool
    style: Style
    macros: dict[str, Macro | str]
    lists: int
    cell: Cell | None
    target: LabelText


class Reader(Scanner):
    IN_CODE = COMMENT

    def __init__(self, text: str, format: Format, known: Mapping[Hashable, Any]) -> None:
        super().__init__(text, format, known)
        self.macros: dict[str, Macro | str] = {}  # a name stands for what LaTeX itself means by it
        self.switches: dict[str, bool] = {}
        self.numbering, self._own_headings = LatexNumbering(self), OwnHeadings(self)
        self._environments: list[_Environment] = []
        self.included: set[str] | None = None  # by `\includeonly`
        self.is_in_preamble = self.has(_UNCOMMENTED + r"\\begin\s*\{document\}")

    def read(self) -> None:
        has_chapters = self.has(_UNCOMMENTED + r"\\chapter\s*[{\[]")
        self.inline(self.source.standing_for(commands.PRELUDE + commands.BOOK_PRELUDE * has_chapters))
        super().read()
        for environment in self._environments:
            self.never_closed(environment.opening)
        self._own_headings.declare()

    def syntax(self, span: Span) -> str:
        return super().syntax(self.uncommented(span) if len(span.text) > 1 else span)  # and not the name of `\%`

    def set_macro(self, name: str, meaning: Macro | str) -> None:
        self.macros = {**self.macros, name: meaning}  # the end of a group goes back to the table before

    def _command(self, found: Found) -> None:
        name = found.syntax("name")
        meaning = self.macros.get(name, name)
        is_word = name[0].isalpha()
        if isinstance(meaning, Macro):
            if is_word and "xspace" not in meaning.definition.body.text and not meaning.defaults:
                self.layout(found.take(SPACE))
            expand(self, meaning, found)
        elif meaning in commands.COMMANDS:
            if is_word:
                star(found)
            for step in commands.COMMANDS[meaning]:
                take_step(self, step, found)
        elif meaning in commands.DECLARATIONS:
            self.style = self.style._replace(**commands.DECLARATIONS[meaning])  # type: ignore[arg-type]
        elif meaning in commands.SECTIONS:
            self.numbering.section(found, meaning)
        elif meaning in NUMBERERS and meaning in (name, "item"):
            NUMBERERS[meaning](self.numbering, found)
        elif meaning in DEFINERS:
            DEFINERS[meaning](self, found)
        elif meaning in BRANCHERS:
            BRANCHERS[meaning](self, found)
        elif meaning in commands.ACCENTS:
            letter = self.printed(argument(found)).replace("ı", "i")
            self.write(found.whole.standing_for(unicodedata.normalize("NFC", letter + commands.ACCENTS[meaning])))
        elif (switch := re.fullmatch("(.+)(true|false)", meaning)) and switch[1] in self.switches:
            self.switches[switch[1]] = switch[2] == "true"
            self.notice(found.whole, f"the switch {switch[1]}")
        elif is_conditional(self, meaning, found.span.text, found.end):
            conditional(self, meaning, found)
        elif (symbol := commands.symbol(meaning)) is not None:
            self.write(found.whole.standing_for(symbol))
            self.layout(found.take(SPACE if is_word and symbol.isalpha() and len(symbol) == 1 else ""))
        else:
            self._unknown(name, found)

    def _unknown(self, name: str, found: Found) -> None:
        """Its arguments in braces may well be printed, except before the document begins."""
        star(found)
        options, arguments = [], []
        while True:
            if (given := option(found, gap="")) is not None:
                options.append(given)
            elif (given := group(found, gap=SPACE if self.is_in_preamble else _BLANKS)) is not None:
                arguments.append(given)
            else:
                break
        if self.is_in_preamble:
            found.take(r"[^\n\\%{}]*")
            self.notice(Span.joined([found.whole, *(arguments if found.caller else ())]))
        elif arguments and self._own_headings.read(name, arguments, found, _AFTER_TITLE):
            self.notice(Span.joined(options), beside=arguments[0].strip())
        else:
            markup = found.whole.standing_for(f"\\{name}" + "".join(f"[{self.syntax(own)}]" for own in options))
            if arguments or name in ("else", "fi") or not (self.is_in_paragraph or found.peek(_GOES_ON)):
                self.notice(markup, beside=next(filter(None, (own.strip() for own in arguments)), None))
            else:
                self.placeholder(markup)
            for at, given in enumerate(arguments):
                self.write(found.whole.standing_for(" " * bool(at)))
                self._in_group(given)

    def _in_group(self, span: Span) -> None:
        macros = self.macros
        with self.styled():
            self.inline(span)
        self.macros = macros

    def _group(self, found: Found) -> None:
        if closer := closers(found.span.text).get(found.match.start()):
            self._in_group(found.up_to(closer))
            self.layout(found.up_to(closer + 1))
        else:
            self.fault(found.whole, "a brace", "has no partner")
            self.write(found.whole)

    def _begin(self, found: Found) -> None:
        name = found.syntax("name")
        meaning = self.macros.get(f"begin {name}", self.numbering.own_lists.get(name, name))
        known = commands.ENVIRONMENTS
        steps = None if isinstance(meaning, Macro) else known.get(meaning, known.get(meaning.rstrip("*")))
        if steps in (["verbatim"], ["unpublished"], ["opaque"]):
            inside = onward(found).until(rf"\\end\s*\{{{re.escape(name)}\}}")
            {"verbatim": self.verbatim, "unpublished": self.comment, "opaque": self.notice}[steps[0]](inside)
            return
        is_known = steps is not None or isinstance(meaning, Macro) or name in self.numbering.theorems
        state = self.style, self.macros, len(self.lists), self.cell, self.target
        self._environments.append(_Environment(name, found.whole, is_known, *state))
        self.is_in_preamble &= name != "document"
        if isinstance(meaning, Macro):
            expand(self, meaning, found)
            return
        self.end_paragraph()
        if name in self.numbering.theorems:
            self.numbering.theorem(name, found)
        elif steps is None:
            self._unknown_environment(name, found)
        for step in steps or ():
            if step in ("numbers", "bullets"):
                self.numbering.open_list(name, found, step == "numbers")
            else:
                take_step(self, step, found)

    def _unknown_environment(self, name: str, found: Found) -> None:
        option(found, gap="")
        opening, arguments = found.whole, []
        while (given := group(found, gap=_BLANKS)) is not None:
            arguments.append(given)
        if arguments and self._own_headings.read(f"begin {name}", arguments, found, _AFTER_TITLE):
            self._environments[-1] = self._environments[-1]._replace(is_known=True)
            return
        self.notice(opening)
        for given in arguments:
            self._in_group(given)
            self.end_paragraph()
        if found.peek(r"(?:\s|%.*+)*+\\item\b"):
            self.numbering.open_list(name, found, is_numbered=False)

    def _end(self, found: Found) -> None:
        name = found.syntax("name")
        if all(environment.name != name for environment in self._environments):
            self.fault(found.whole, "the end of an environment", "has no beginning")
            self.notice(found.whole)
            return
        if isinstance(closing := self.macros.get(f"end {name}"), Macro):
            expand(self, closing, found)
        while self._environments:
            environment = self._environments.pop()
            if environment.name == name:
                self._close_environment(environment, found)
                break
            self.never_closed(environment.opening)
        if name == "document":
            take_step(self, "rest", onward(found))

    def _close_environment(self, environment: _Environment, found: Found) -> None:
        if not isinstance(self.macros.get(f"begin {environment.name}"), Macro):
            self.end_paragraph()
        if len(self.lists) > environment.lists:
            self.target = environment.target
        while len(self.lists) > environment.lists:
            self.end_list()
        if self.cell != environment.cell:
            self.go_to(environment.cell)
        self.style, self.macros = environment.style, environment.macros
        if not environment.is_known:
            self.notice(found.whole)

    def _comment(self, found: Found) -> None:
        if re.search(actions.BLANK_LINE, found["text"].text, re.M):
            self.end_paragraph()
        self.comment(found["text"], "%+")

    def _line_break(self, found: Found) -> None:
        self.layout(option(found, gap="") or Span())
        if self._is_in_row(found):
            self.next_row()
        else:
            self.end_paragraph()

    def _is_in_row(self, found: Found) -> bool:
        return self.cell is not None and not self.is_inline

    def _spanning_cell(self, found: Found) -> None:
        columns = max(1, integer(self.syntax(argument(found))))
        self.layout(argument(found))
        self.cell = self.cell and self.cell._replace(columns=columns)
        self._in_group(argument(found))

    def _shorthand(self, found: Found) -> None:
        self.write(found.whole.standing_for(_GERMAN[found.match[0][1]]))

    BLOCKS = INLINE = (
        # A comment takes the end of its line with it.
        Rule(r"(?P<text>%.*(?:\n\s*%.*)*)(?:\n[ \t]*(?=\S)|\n)?", _comment),
        Rule(r"(?<=\n)[ \t]*\n", actions.paragraph),
        Rule(r"\\begin\s*\{(?P<name>[^{}]*)\}", _begin),
        Rule(r"\\end\s*\{(?P<name>[^{}]*)\}", _end),
        Rule(r"\\verb\*?([^a-z\s])(?P<text>.*?)\1", actions.literal),
        Rule(r"\\input[ \t]+(?P<target>[\w./-]+)", lambda reader, found: include(reader, found["target"])),
        Rule(r"\\\\\*?", _line_break),
        Rule(r"\\multicolumn\b", _spanning_cell),
        Rule(r"\\(?P<name>[A-Za-z@]+|[\s\S])", _command),
        Rule(r"[{}]", _group),
        Rule(r"&", lambda reader, found: reader.next_cell(), _is_in_row),
        Rule(r"\^(\{)?(?P<text>(?(1)\d+|\d))(?(1)\})", actions.raised),
        Rule(r"\$", actions.layout),
        Rule(r"~", actions.prints(" ")),
        Rule(r"\"[aouAOUsz`'<>=~|\"-]", _shorthand, lambda reader, found: reader.has(_IS_GERMAN)),
        Rule(r"``|(?<!\S),,", actions.prints("“")),
        Rule(r"''", actions.prints("”")),
        Rule(r"`", actions.prints("‘")),
        Rule(r"---", actions.prints("—")),
        Rule(r"--", actions.prints("–")),
    )
