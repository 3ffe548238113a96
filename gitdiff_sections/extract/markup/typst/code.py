"""The code inside a Typst document. Names are looked up and calls are read; nothing is computed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gitdiff_sections.extract.markup.conditions import holds
from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.scanner import Substitution
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.extract.markup.typst import functions
from gitdiff_sections.extract.markup.typst.syntax import (
    BRANCH,
    NAME,
    STRING,
    comments_in,
    end_of_call,
    end_of_group,
    end_of_piece,
)

if TYPE_CHECKING:
    from gitdiff_sections.extract.markup.typst import Reader

_AFTER_TITLE = r"[ \t]*(?:<[\w:.-]+>)?[ \t]*(?://|$)"


@dataclass
class Call:
    name: str
    whole: Span
    positional: list[Span] = field(default_factory=list)
    named: dict[str, Span] = field(default_factory=dict)


class _Binding(NamedTuple):
    definition: Substitution
    scope: dict[str, _Binding]
    parameters: Call | None = None
    is_argument: bool = False


class Code:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.scope: dict[str, _Binding] = {}
        self._read: set[int] = set()  # the arguments that were printed, by their ids
        self._skipped = ""  # the branches that were not taken

    def pieces(self, code: Span, separators: str) -> Iterator[Span]:
        """Its arguments or statements, without the comments."""
        at = 0
        while at < len(code.text):
            end = end_of_piece(code.text, at, separators)
            piece = code[at:end]
            for comment in comments_in(piece):
                self._reader.comment(comment, r"//+|/\*")
                start = piece.text.index(comment.text)
                piece = Span.joined([piece[:start], piece[start + len(comment.text) :]])
            self._reader.layout(code[end : end + 1])
            at = end + 1
            if piece.strip():
                yield piece.strip()

    def call(self, code: Span) -> Call | None:
        """Of `name(…)[…]`."""
        name = re.match(rf"{NAME}(?:\.{NAME})*", code.text)
        call, at = Call(name[0] if name else "", code), name.end() if name else 0
        groups = []
        while at < len(code.text):
            if code.text[at] not in "([" or not (end := end_of_group(code.text, at)):
                return None
            groups.append(code[at:end])
            at = end
        self._reader.layout(code[: len(call.name)])
        for group in groups:
            for argument in self.pieces(self._inside(group), ",") if group.text[0] == "(" else [group]:
                if key := re.match(rf"({NAME})\s*:\s*", argument.text):
                    self._reader.layout(argument[: key.end()])
                    call.named[key[1]] = argument[key.end() :]
                else:
                    call.positional.append(argument)
        return call

    def _inside(self, group: Span) -> Span:
        self._reader.layout(group[:1])
        self._reader.layout(group[-1:])
        return group[1:-1]

    def literal(self, code: Span) -> Span:
        """The text of a string, or of a name that stands for one."""
        if binding := self.scope.get(code.text):
            self._reader.layout(code)
            self._read.add(id(binding.definition))
            code = self._reader.use(binding.definition, None if binding.is_argument else code)
        self._reader.layout(code)
        return code[1:-1] if re.fullmatch(STRING, code.text) else code

    def print(self, code: Span, found: Found | None = None) -> None:
        """What a value prints."""
        reader, text = self._reader, code.text
        with reader.deeper(code) as may_read:
            if not may_read or not text:
                return
            is_group = text[0] in "[{" and end_of_group(text, 0) == len(text)
            if keyword := re.match(r"(let|set|show|import|include|if)\b\s*", text):
                reader.layout(code.group(keyword))
                getattr(self, f"_{keyword[1]}")(code[keyword.end() :], code)
            elif is_group and text[0] == "[":
                reader.content(self._inside(code))
            elif is_group:
                scope = self.scope
                for statement in self.pieces(self._inside(code), ";\n"):
                    self.print(statement)
                self.scope = scope
            elif re.fullmatch(STRING, text):
                reader.scan(self._inside(code), functions.IN_STRING)
            elif re.fullmatch(r"-?[\d.]+%?", text):
                reader.write(code)
            elif text == "none":
                reader.layout(code)
            elif text[0] != "[" and (call := self.call(code)):
                self._print_call(call, found)
            else:
                self._print_unknown(code)

    def _print_unknown(self, code: Span) -> None:
        """Its content may well be printed."""
        at = start = 0
        while opening := re.compile(rf"{STRING}|//.*|\[").search(code.text, at):
            at = opening.end()
            if opening[0] == "[" and (end := end_of_group(code.text, opening.start())):
                self._reader.notice(code[start : opening.start()])
                self.print(code[opening.start() : end])
                self._reader.space()
                at = start = end
        self._reader.notice(code[start:])

    def _print_call(self, call: Call, found: Found | None) -> None:
        reader = self._reader
        if binding := self.scope.get(call.name):
            self._expand(binding, call)
        elif function := functions.FUNCTIONS.get(call.name):
            function(reader, call)
        elif call.name == call.whole.text:
            sign = functions.SIGNS.get(call.name.removeprefix("sym."))
            if sign:
                reader.write(call.whole.standing_for(sign))
            else:
                reader.placeholder(call.whole)
        else:
            titles = [own[1:-1] if own.text[0] in '["' else own for own in call.positional]
            if found and titles and reader.own_headings.read(call.name, titles, found, _AFTER_TITLE):
                reader.layout(Span.joined(own[:: max(1, len(own.text) - 1)] for own in call.positional))
                return
            reader.notice(call.whole.standing_for(call.name), beside=next((own.strip() for own in titles), None))
            self.print_arguments(call)

    def print_arguments(self, call: Call) -> None:
        """Of a function that we do not know."""
        for key, value in call.named.items():
            if value.text[:1] in ("[", '"'):
                self._reader.end_paragraph()
                self._reader.notice(value.standing_for(f"{key}:"), beside=value[1:].strip())
                self.print(value)
                self._reader.end_paragraph()
            else:
                self._reader.layout(value)
                self._reader.notice(value.standing_for(f"{key}: {value.text}"))
        for at, value in enumerate(call.positional):
            self._reader.write(value.standing_for(" " * bool(at)))
            self.print(value)

    def _expand(self, binding: _Binding, call: Call) -> None:
        """An argument that the function does not print is as good as a comment."""
        reader, scope, skipped = self._reader, self.scope, len(self._skipped)
        self._read.add(id(binding.definition))
        body = reader.use(binding.definition, None if binding.is_argument else call.whole)
        preset = not binding.parameters and call.name != call.whole.text and self.call(body)
        if preset:  # `#let indent = pad.with(left: 1em)`
            positional, named = [*preset.positional, *call.positional], preset.named | call.named
            with reader.deeper(call.whole) as may_read:
                if may_read:
                    self._print_call(Call(preset.name.removesuffix(".with"), call.whole, positional, named), None)
            return
        values: dict[str, Span] = {}
        if parameters := binding.parameters:
            values = {key: value.used_at(call.whole) for key, value in parameters.named.items()} | call.named
            values |= zip((own.text for own in parameters.positional), call.positional, strict=False)
        arguments = {
            key: _Binding(Substitution(key, own, Span()), scope, is_argument=True) for key, own in values.items()
        }
        self.scope = binding.scope | arguments
        self.print(body)
        self.scope = scope
        for key, argument in arguments.items():
            if id(argument.definition) not in self._read and argument.definition.body.text[:1] in ("[", '"'):
                name = re.compile(rf"(?<![\w-]){re.escape(key.strip('.'))}(?![\w-])")
                is_named = len(name.findall(body.text)) > len(name.findall(self._skipped, skipped))
                given = argument.definition.body
                if is_named:
                    self.print(given)
                else:
                    reader.comment(self._inside(given))
            self._read.discard(id(argument.definition))
        for extra in call.positional[len(parameters.positional) if parameters else 0 :]:
            self.print(extra)

    def _let(self, code: Span, whole: Span) -> None:
        end = end_of_call(code.text, 0) or 0
        equals = re.compile(r"\s*=\s*").match(code.text, end)
        if not equals or code.text[0] == "(" or not (head := self.call(code[:end])):
            self._reader.notice(whole)
            return
        self._reader.layout(code[: equals.end()])
        (body, *_) = (*self.pieces(code[equals.end() :], ""), Span())
        parameters = head if "(" in head.whole.text else None
        if not parameters and (arrow := re.match(rf"(?:({NAME})|\([^()]*\))\s*=>\s*", body.text)):
            self._reader.layout(body[: arrow.end()])
            names = body[: body.text.index("=>")].strip()
            parameters = Call("", names, [names]) if arrow[1] else self.call(names)
            body = body[arrow.end() :]
        definition = self._reader.define(head.name, body, whole, is_shared=False)
        self.scope = {**self.scope, head.name: _Binding(definition, self.scope, parameters)}

    def _set(self, code: Span, whole: Span) -> None:
        if "(" in code.text and (call := self.call(next(self.pieces(code, ""), Span()))):
            functions.apply_setting(self._reader, call, whole)
        else:
            self._reader.notice(whole)

    def _show(self, code: Span, whole: Span) -> None:
        """A template is given the title and the like."""
        template = re.match(rf":\s*(?={NAME}\.with\()", code.text)
        if template and (call := self.call(code[template.end() :])):
            self._reader.notice(whole[: len(whole.text) - len(code.text) + template.end() + len(call.name)])
            self.print_arguments(call)
        else:
            self._reader.notice(whole)

    def _import(self, code: Span, whole: Span) -> None:
        self._reader.notice(whole)

    def _include(self, code: Span, whole: Span) -> None:
        self._reader.include(self.literal(next(self.pieces(code, ""), Span())))

    def _value_of(self, name: str) -> str | None:
        """Unless code may give it another."""
        binding = self.scope.get(name)
        is_set_again = self._reader.has(rf"(?<!let )(?<![\w-]){re.escape(name)}\s*[-+*/]?=[^=>]")
        return binding.definition.body.text if binding and not is_set_again else None

    def _if(self, code: Span, whole: Span) -> None:
        """A branch that is not taken is a comment. If the file does not settle which that is, both are read."""
        opening = BRANCH.search(code.text)
        start = opening.start() if opening and opening[0] else 0
        is_taken, end = holds(code.text[:start], self._value_of), start and end_of_group(code.text, start)
        if is_taken is None or not end:
            self._print_unknown(whole)
            return
        otherwise = re.compile(r"\s*(?:else\s*)?").match(code.text, end)
        rest = otherwise.end() if otherwise else end
        self._reader.layout(code[:start])
        self._reader.layout(code[end:rest])
        for branch, is_first in ((code[start:end], True), (code[rest:], False)):
            if is_taken == is_first:
                self.print(branch)
            else:
                self._reader.comment(self._inside(branch) if branch.text[:1] in ("[", "{") else branch)
                self._skipped += branch.text
