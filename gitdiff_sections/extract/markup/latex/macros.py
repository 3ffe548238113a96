"""The macros, environments and switches that a file defines for itself, and the conditions that test them."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gitdiff_sections.extract.markup.latex.arguments import COMMAND, SPACE, argument, group, onward, option, star
from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.scanner import Definition
from gitdiff_sections.extract.markup.span import Span

if TYPE_CHECKING:
    from gitdiff_sections.extract.markup.latex import Reader

_PARAMETER = re.compile(r"\\.|%.*|#(#|[1-9])")
_SWALLOWS = re.compile(r"\\(?:iffalse|comment|setbox)(?![A-Za-z])")
# A conditional that takes its branches in braces has no `\fi`.
_BRANCHING = re.compile(
    r"\\newif\s*\\\w+|\\(if(?:true|false)|if(?!f\b)[A-Za-z@]*+(?!\s*\{)|else|fi)(?![A-Za-z])|\\.|%.*"
)
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


@dataclass
class Macro:
    definition: Definition
    defaults: tuple[Span | None, ...] = ()  # of each argument; None if it must be given


def expand(reader: Reader, macro: Macro, found: Found) -> None:
    """An argument that the macro does not print is as good as a comment."""
    arguments = []
    for default in macro.defaults:
        given = argument(found) if default is None else option(found)
        arguments.append(default.used_at(found.whole) if given is None and default is not None else given or Span())
    body = reader.use(macro.definition, found.whole)
    pieces, at, unused = [], 0, dict(enumerate(arguments, 1))
    for parameter in _PARAMETER.finditer(body.text):
        if parameter[1] and (parameter[1] == "#" or int(parameter[1]) <= len(arguments)):
            reader.layout(body.group(parameter))
            own = body.group(parameter, 1) if parameter[1] == "#" else arguments[int(parameter[1]) - 1]
            # An argument must not lengthen the name of the command before it.
            pieces += [
                body[at : parameter.start()],
                found.whole.standing_for("\\relax " * _ends_in_name(parameter)),
                own,
            ]
            unused.pop(int(parameter[1].replace("#", "0")), None)
            at = parameter.end()
    for span in unused.values():
        reader.comment(span)
    reader.scan(Span.joined([*pieces, body[at:]]), reader.BLOCKS, found)


def _ends_in_name(parameter: re.Match[str]) -> bool:
    return bool(re.search(r"\\[A-Za-z]+\Z", parameter.string[: parameter.start()]))


def _define(reader: Reader, name: str, found: Found, body: Span, defaults: tuple[Span | None, ...] = ()) -> None:
    shown = name if name.startswith(("begin", "end")) and " " in name else f"\\{name}"
    reader.set_macro(name, Macro(reader.define(shown.rpartition(" ")[2], body, found.whole), defaults))


def _name(found: Found) -> str:
    star(found)
    return found.scanner.syntax(argument(found)).strip().removeprefix("\\")


def _signature(found: Found) -> tuple[Span | None, ...]:
    """`[2][default]`, or `{O{default} m}` for the newer commands."""
    reader = found.scanner
    if "Document" in found.match[0]:
        kinds = argument(found)
        reader.layout(kinds)
        return tuple(
            None if kind[0] == "m" else kinds.group(kind, 1) for kind in re.finditer(r"O\{([^{}]*)\}|[mo]", kinds.text)
        )
    count = reader.syntax(option(found) or Span()).strip()
    return (option(found), *[None] * (int(count) - 1)) if re.fullmatch("[1-9]", count) else ()


def new_command(reader: Reader, found: Found) -> None:
    name, defaults, body = _name(found), _signature(found), argument(found)
    if found.match[0].lower().startswith("\\provide") and name in reader.macros:
        reader.notice(found.whole)
    else:
        _define(reader, name, found, body, defaults)


def plain_definition(reader: Reader, found: Found) -> None:
    name, parameters = _name(found), reader.syntax(found.take(r"[^{}\n%]*"))
    body = group(found)
    if body is not None and re.fullmatch(r"\s*(?:#\d)*\s*", parameters):
        _define(reader, name, found, body, (None,) * parameters.count("#"))
    else:  # its arguments end at marks of its own
        reader.notice(found.whole, f"the definition of \\{name}")


def let(reader: Reader, found: Found) -> None:
    name = _name(found)
    reader.layout(found.take(r"\s*="))
    meaning = argument(found).text.removeprefix("\\")
    reader.set_macro(name, reader.macros.get(meaning, meaning))
    reader.notice(found.whole, f"the definition of \\{name}")


def new_environment(reader: Reader, found: Found) -> None:
    name, takes_body = _name(found), found.peek(r"\s*\{[^{}]*b\s*\}") or found.match[0].endswith("Environ")
    defaults, opening = _signature(found), argument(found)
    closing = Span() if found.match[0].endswith("Environ") else argument(found)
    if _SWALLOWS.search(opening.text) or (takes_body and not re.search(r"\\BODY|#\d", opening.text)):
        reader.set_macro(f"begin {name}", "comment")
    if takes_body or _SWALLOWS.search(opening.text):
        reader.notice(found.whole, f"the definition of {name}")
    else:
        _define(reader, f"begin {name}", found, opening, defaults)
        _define(reader, f"end {name}", found, closing)


def comment_environment(reader: Reader, found: Found) -> None:
    reader.set_macro(f"begin {_name(found)}", "comment" if "exclude" in found.match[0] else "document")
    reader.notice(found.whole)


def new_switch(reader: Reader, found: Found) -> None:
    name = _name(found)
    reader.switches[name.removeprefix("if") if found.match[0] == "\\newif" else name] = False


def set_switch(reader: Reader, found: Found) -> None:
    """`\\toggletrue{draft}`, or `\\setboolean{draft}{true}`."""
    name = _name(found)
    reader.switches[name] = "true" in (_name(found) if found.match[0].startswith("\\set") else found.match[0])
    reader.notice(found.whole, f"the switch {name}")


def choose(reader: Reader, found: Found) -> None:
    """`\\iftoggle{draft}{…}{…}` and its like."""
    test = argument(found)
    name = re.sub(r"\\boolean|[{}\s]", "", test.text)
    holds = {"true": True, "false": False, **reader.switches}.get(name)
    if equal := re.fullmatch(r"\s*(?:\\equal\{([^\\{}]*)\}\{([^\\{}]*)\}|(\d+)\s*=\s*(\d+))\s*", test.text):
        holds = (equal[1], equal[3]) == (equal[2], equal[4])
    reader.notice(found.whole) if holds is None else reader.layout(test)
    for is_first in (True, False):
        branch = argument(found)
        reader.comment(branch) if holds == (not is_first) else reader.inline(branch)
        if holds is None:
            reader.space()


def conditional(reader: Reader, name: str, found: Found) -> None:
    """A branch that is not taken is a comment. If the file does not settle which that is, both are read."""
    holds = _holds(reader, name, found)
    if holds is None:
        reader.notice(found.whole)
        return
    reader.layout(found.whole)
    opening, found = found.whole, onward(found)
    depth = 0
    for mark in _BRANCHING.finditer(found.span.text, found.end):
        if mark[1] in ("else", "fi") and not depth:
            branch = found.up_to(mark.start())
            reader.layout(found.up_to(mark.end()))
            reader.inline(branch) if holds else reader.comment(branch)
            if mark[1] == "fi":
                return
            holds = not holds
        elif mark[1] and mark[1] != "else":
            depth += -1 if mark[1] == "fi" else 1
    reader.never_closed(opening)
    if not holds:
        reader.comment(found.up_to(len(found.span.text)))


def _holds(reader: Reader, name: str, found: Found) -> bool | None:
    if name == "ifnum":
        value = rf"\s*(\d{{1,9}}|\\value\{{\w+\}}|{COMMAND})"
        if not (test := re.match(rf"{value}\s*([<=>]){value}", found.take(rf"{value}\s*[<=>]{value}").text)):
            return None
        left, right = (_plain_value(reader, test[at]) for at in (1, 3))
        return _COMPARISONS[test[2]](int(left), int(right)) if left.isdecimal() and right.isdecimal() else None
    if name in ("if", "ifx"):  # `\if0` and `\ifx false` are common ways to write `\iffalse`
        tokens = re.findall(rf"{COMMAND}|[\s\S]", found.take(rf"{SPACE}(?:{COMMAND} ?|[^{{}}]){{2}}").text.lstrip())
        return tokens[0] == tokens[1] if len(tokens) == 2 and all(len(own) == 1 for own in tokens) else None
    if name == "ifdefined":
        return True if argument(found).text[1:] in reader.macros else None
    return {"true": True, "false": False, **reader.switches}.get(name[2:])


def _plain_value(reader: Reader, token: str) -> str:
    macro = reader.macros.get(token[1:])
    return macro.definition.body.text.strip()[:9] if isinstance(macro, Macro) else token


DEFINERS = {
    **dict.fromkeys(("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"), new_command),
    **dict.fromkeys(("NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand"), new_command),
    **dict.fromkeys(("def", "gdef", "edef", "xdef"), plain_definition),
    **dict.fromkeys(("newenvironment", "renewenvironment", "NewDocumentEnvironment"), new_environment),
    **dict.fromkeys(("NewEnviron", "RenewEnviron"), new_environment),
    **dict.fromkeys(("excludecomment", "includecomment", "excludeversion", "includeversion"), comment_environment),
    **dict.fromkeys(("newif", "newboolean", "newtoggle", "newbool"), new_switch),
    **dict.fromkeys(("setboolean", "settoggle", "setbool", "toggletrue", "togglefalse"), set_switch),
    **dict.fromkeys(("booltrue", "boolfalse"), set_switch),
    **dict.fromkeys(("ifthenelse", "iftoggle", "ifbool"), choose),
    "let": let,
}
