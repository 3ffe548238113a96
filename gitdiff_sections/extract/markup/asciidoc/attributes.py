"""The attributes of an AsciiDoc document, and the conditions that test them."""

import operator
import re

from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.scanner import Definition, Scanner
from gitdiff_sections.extract.markup.span import Span

# These are understood, or only say how the document looks.
_LAYOUT = re.compile(
    r"toc.*|sect(?:nums|numlevels|anchors|links|ids)|numbered|icon.*|doctype|source-.*|pdf-.*|experimental|nofooter"
    r"|id(?:prefix|separator)|lang|title-page|xrefstyle|section-refsig|imagesdir"
)
_SET_BY_THE_PROGRAM = re.compile(r"(?:base)?backend|env|doctype|filetype|asciidoc|safe-mode|doc[a-z]+$")
_CHARACTERS = {
    "empty": "", "blank": "", "zwsp": "", "wj": "", "sp": " ", "nbsp": " ", "plus": "+", "amp": "&", "deg": "°",
    "lt": "<", "gt": ">", "vbar": "|", "startsb": "[", "endsb": "]", "asterisk": "*", "apos": "'", "quot": '"',
}  # fmt: skip
_CONDITION = re.compile(r"^(?:(ifn?def::[^\[\n]*\[\]|ifeval::\[.*\])|endif::[^\[\n]*\[\])[ \t]*(?:\n|\Z)", re.M)
_COMPARISON = re.compile(r"\s*(.+?)\s*(==|!=|<=|>=|<|>)\s*(.+?)\s*")
_OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


class Attributes:
    def __init__(self, reader: Scanner) -> None:
        self._reader = reader
        self._values: dict[str, Definition | None] = {}  # None for one that is unset

    def value(self, name: str) -> str | None:
        definition = self._values.get(name)
        return definition.body.text if definition else None

    def set(self, found: Found) -> None:
        reader, written = self._reader, found.syntax("name").lower()
        name = written.strip("!").replace("numbered", "sectnums")
        reader.layout(found.whole)
        body = Span.joined(found["value"].strip().split(r"\\(?=\n)"))
        if _LAYOUT.fullmatch(name):
            definition = Definition(name, body, Span())
        else:
            definition = reader.define(f"{{{name}}}", self._substituted(body), found.whole)
        self._values[name] = None if "!" in written else definition
        if "!" not in written:
            reader.declared.setdefault(("attribute", name), definition)

    def _substituted(self, text: Span) -> Span:
        """Once, so that an attribute may add to its own value."""
        pieces, at = [], 0
        for name in re.finditer(r"\{([\w-]+)\}", text.text):
            definition = self._values.get(name[1].lower())
            if definition and len(definition.body.text) <= len(self._reader.source.text):
                pieces += [text[at : name.start()], self._reader.use(definition, text.group(name))]
                at = name.end()
        return Span.joined([*pieces, text[at:]]) if pieces else text

    def target(self, text: Span) -> Span:
        self._reader.layout(text)
        return self._substituted(text)

    def refer(self, found: Found) -> None:
        """One that is not defined is printed as it is typed. The title may use those that stand below it."""
        reader, name = self._reader, found.syntax("name").lower()
        below = reader.look_up("attribute", name) if reader.is_inline and reader.level <= 1 else None
        if definition := self._values.get(name, below):
            reader.inline(reader.use(definition, found.whole))
        else:
            reader.write(found.whole.standing_for(_CHARACTERS[name]) if name in _CHARACTERS else found.whole)

    def count(self, found: Found) -> None:
        name, start = found.syntax("name"), found.syntax("start")
        last = self.value(name)
        value = (str(int(last) + 1) if last.isdecimal() else chr(ord(last[-1]) + 1)) if last else start or "1"
        self._values[name] = Definition(name, found.whole.standing_for(value), Span())
        self._reader.write(found.whole.standing_for(value * (not found.syntax("silent"))))

    def condition(self, found: Found) -> None:
        """Text that a plain run of Asciidoctor leaves out is a comment."""
        reader, text = self._reader, found["text"]
        is_test = found.match[0].startswith("ifeval")
        holds = self._compares(text.text) if is_test else self._is_defined(found["names"].text)
        holds = holds if holds is None or not found.match[0].startswith("ifndef") else not holds
        for own in (found["names"], *[text] * is_test):
            reader.layout(own)
        if holds is None:
            reader.notice(
                found.whole if is_test or not text else found.whole[: found.match[0].index("[")], "a condition"
            )
        if text and not is_test:
            reader.comment(text) if holds is False else reader.scan(text, reader.BLOCKS)
        elif holds is False:
            reader.comment(self._up_to_its_end(found))
        elif holds is None:  # where it ends matters as much
            start = found.end
            reader.notice(self._up_to_its_end(found)[-1:].standing_for("endif"), "a condition")
            found.end = start

    def _up_to_its_end(self, found: Found) -> Span:
        depth = 1
        for mark in _CONDITION.finditer(found.span.text, found.end):
            depth += 1 if mark[1] else -1
            if not depth:
                return found.up_to(mark.start())
        self._reader.never_closed(found.whole)
        return found.up_to(len(found.span.text))

    def _is_defined(self, names: str) -> bool | None:
        own = re.split("[,+]", names.lower())
        unknown = [name for name in own if name not in self._values]
        if unknown and (self._reader.has_includes or any(map(_SET_BY_THE_PROGRAM.match, unknown))):
            return None
        return (all if "+" in names else any)(self.value(name) is not None for name in own)

    def _compares(self, test: str) -> bool | None:
        known = re.sub(r"\{([\w-]+)\}", lambda name: self.value(name[1]) or name[0], test)
        if "{" in known or not (sides := _COMPARISON.fullmatch(known)):
            return None
        left, right = (side.strip("\"'") for side in (sides[1], sides[3]))
        width = max(len(left), len(right)) * (left + right).isdecimal()
        return bool(_OPERATORS[sides[2]](left.zfill(width), right.zfill(width)))
