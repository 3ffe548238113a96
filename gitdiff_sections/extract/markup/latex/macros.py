"""The macros and environments that a file defines for itself."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gitdiff_sections.extract.markup.latex.arguments import argument, group, option, star
from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.scanner import Substitution
from gitdiff_sections.extract.markup.span import Span

if TYPE_CHECKING:
    from gitdiff_sections.extract.markup.latex import Reader

_PARAMETER = re.compile(r"\\.|%.*|#(#|[1-9])")
_SWALLOWS = re.compile(r"\\(?:iffalse|comment|setbox)(?![A-Za-z])")


@dataclass
class Macro:
    definition: Substitution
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
    shown = name.partition(" ")[2] or f"\\{name}"  # an environment is kept as "begin x" and "end x"
    reader.set_macro(name, Macro(reader.define(shown, body, found.whole), defaults))


def take_name(found: Found) -> str:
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
    name, defaults, body = take_name(found), _signature(found), argument(found)
    if found.match[0].lower().startswith("\\provide") and name in reader.macros:
        reader.notice(found.whole)
    else:
        _define(reader, name, found, body, defaults)


def plain_definition(reader: Reader, found: Found) -> None:
    name, parameters = take_name(found), reader.syntax(found.take(r"[^{}\n%]*"))
    body = group(found)
    if body is not None and re.fullmatch(r"\s*(?:#\d)*\s*", parameters):
        _define(reader, name, found, body, (None,) * parameters.count("#"))
    else:  # its arguments end at marks of its own
        reader.notice(found.whole, f"the definition of \\{name}")


def let(reader: Reader, found: Found) -> None:
    name = take_name(found)
    reader.layout(found.take(r"\s*="))
    meaning = argument(found).text.removeprefix("\\")
    reader.set_macro(name, reader.macros.get(meaning, meaning))
    reader.notice(found.whole, f"the definition of \\{name}")


def new_environment(reader: Reader, found: Found) -> None:
    name, takes_body = take_name(found), found.peek(r"\s*\{[^{}]*b\s*\}") or found.match[0].endswith("Environ")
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
    reader.set_macro(f"begin {take_name(found)}", "comment" if "exclude" in found.match[0] else "document")
    reader.notice(found.whole)


DEFINERS = {
    **dict.fromkeys(("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"), new_command),
    **dict.fromkeys(("NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand"), new_command),
    **dict.fromkeys(("def", "gdef", "edef", "xdef"), plain_definition),
    **dict.fromkeys(("newenvironment", "renewenvironment", "NewDocumentEnvironment"), new_environment),
    **dict.fromkeys(("NewEnviron", "RenewEnviron"), new_environment),
    **dict.fromkeys(("excludecomment", "includecomment", "excludeversion", "includeversion"), comment_environment),
    "let": let,
}
