"""The attributes of an AsciiDoc document, and the conditions that test them."""

import re
from collections.abc import Sequence

from gitdiff_sections.extract.markup.conditions import holds
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.scanner import Scanner, Substitution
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


class Attributes:
    def __init__(self, reader: Scanner) -> None:
        self._reader = reader
        self._values: dict[str, Substitution | None] = {}  # None for one that is unset

    def value(self, name: str) -> str | None:
        definition = self._values.get(name)
        return definition.body.text if definition else None

    def set(self, found: Found) -> None:
        reader, written = self._reader, found.syntax("name").lower()
        name = written.strip("!").replace("numbered", "sectnums")
        reader.layout(found.whole)
        body = Span.joined(found["value"].strip().split(r"\\(?=\n)"))
        if _LAYOUT.fullmatch(name):
            definition = Substitution(name, body, Span())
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
        self._values[name] = Substitution(name, found.whole.standing_for(value), Span())
        self._reader.write(found.whole.standing_for(value * (not found.syntax("silent"))))

    def condition(self, found: Found, rules: Sequence[Rule]) -> None:
        """Text that a plain run of Asciidoctor leaves out is a comment. `rules` read what it holds in its own line."""
        reader, names = self._reader, found.syntax("names")
        if found.match[0].startswith("ifeval"):
            is_taken, text = self._compares(found.syntax("text")), Span()
        else:
            is_set, text = self._is_defined(names), found["text"]
            is_taken = None if is_set is None else is_set != found.match[0].startswith("ifndef")
        if is_taken is None:
            reader.notice(found.whole[: found.match[0].index("[")] if text else found.whole, "a condition")
        if text:
            if is_taken is False:
                reader.comment(text)
            else:
                reader.scan(text, rules)
        elif is_taken is False:
            reader.comment(self._up_to_its_end(found))
        elif is_taken is None:  # where it ends matters as much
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
        return None if "{" in known else holds(known)
