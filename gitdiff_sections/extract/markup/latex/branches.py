"""LaTeX's switches and conditions. A branch that is not taken is a comment.

If the file does not settle which that is, both are read and the condition is noticed.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gitdiff_sections.extract.markup.conditions import holds
from gitdiff_sections.extract.markup.latex.arguments import COMMAND, SPACE, argument, onward
from gitdiff_sections.extract.markup.latex.macros import Macro, take_name
from gitdiff_sections.extract.markup.rules import Found

if TYPE_CHECKING:
    from gitdiff_sections.extract.markup.latex import Reader

_MARK = re.compile(r"\\newif\s*\\\w+|\\([A-Za-z@]+)|\\.|%.*")
_NUMBER = rf"\s*(?:\d{{1,9}}|\\value\{{\w+\}}|{COMMAND})"
_TERM = re.compile(
    r"\\(?:boolean\{(?P<switch>\w+)\}|value\{(?P<counter>\w+)\}|equal\{(?P<left>[^{}]*)\}\s*\{(?P<right>[^{}]*)\}"
    r"|(?P<joint>(?i:not|and|or)\b|[()]))|(?P<macro>\\[A-Za-z]+)|="
)
_UNDEFINED = re.compile(r"\\@?undefined\w*")


def is_conditional(reader: Reader, name: str, text: str, end: int) -> bool:
    """One that ends at `\\fi`. Those of packages take their branches in braces instead."""
    if not name.startswith("if") or name == "iff":
        return False
    return _switch(reader, name[2:]) is not None or not re.compile(r"\s*\{").match(text, end)


def conditional(reader: Reader, name: str, found: Found, is_negated: bool = False) -> None:
    is_taken = _holds(reader, name, found)
    if is_taken is None:
        reader.notice(found.whole)
        return
    reader.layout(found.whole)
    opening, found = found.whole, onward(found)
    depth, is_taken = 0, is_taken != is_negated
    for mark in _MARK.finditer(found.span.text, found.end):
        if mark[1] in ("else", "fi") and not depth:
            branch = found.up_to(mark.start())
            reader.layout(found.up_to(mark.end()))
            if is_taken:
                reader.inline(branch)
            else:
                reader.comment(branch)
            if mark[1] == "fi":
                return
            is_taken = not is_taken
        elif mark[1]:
            depth += is_conditional(reader, mark[1], found.span.text, mark.end()) - (mark[1] == "fi")
    reader.never_closed(opening)
    if not is_taken:
        reader.comment(found.up_to(len(found.span.text)))


def _unless(reader: Reader, found: Found) -> None:
    conditional(reader, found.take(r"\s*\\if[A-Za-z@]*").text.strip()[1:], found, is_negated=True)


def _choose(reader: Reader, found: Found) -> None:
    """`\\iftoggle{draft}{…}{…}` and its like."""
    name, test = found.match["name"], argument(found)
    is_taken = _test(reader, test.text) if name == "ifthenelse" else _switch(reader, test.text.strip())
    if is_taken is None:
        reader.notice(found.whole)
    else:
        reader.layout(test)
    for is_for_true in (False, True) if name.startswith("not") else (True, False):
        branch = argument(found)
        if is_taken == (not is_for_true):
            reader.comment(branch)
        else:
            reader.inline(branch)
        if is_taken is None:
            reader.space()


def _holds(reader: Reader, name: str, found: Found) -> bool | None:
    if name == "ifnum":
        return _test(reader, found.take(rf"{_NUMBER}\s*[<=>]{_NUMBER}").text)
    if name in ("if", "ifx"):  # `\if0` and `\ifx false` are common ways to write `\iffalse`
        tokens = re.findall(rf"{COMMAND}|[^{{}}]", found.take(rf"{SPACE}(?:{COMMAND} ?|[^{{}}]){{2}}").text.lstrip())
        meanings = [_meaning(reader, own) if name == "ifx" or len(own) == 1 else None for own in tokens]
        meanings = [own for own in meanings if own != " "] if len(meanings) > 2 else meanings
        return meanings[0] == meanings[1] if len(meanings) == 2 and None not in meanings else None
    if name == "ifdefined":  # another file may define it
        return True if argument(found).text[1:] in reader.macros else None
    return _switch(reader, name[2:])


def _meaning(reader: Reader, token: str) -> str | None:
    """Of a character or a command, for `\\ifx` to compare."""
    if len(token) == 1:
        return token
    macro = reader.macros.get(token[1:])
    if isinstance(macro, Macro):
        return f"macro {macro.definition.body.text}"
    return "undefined" if _UNDEFINED.fullmatch(token) else None


def _switch(reader: Reader, name: str) -> bool | None:
    return {"true": True, "false": False, **reader.switches}.get(name)


def _test(reader: Reader, test: str) -> bool | None:
    """Of `\\ifthenelse` or `\\ifnum`."""

    def expanded(text: str) -> str:
        macro = reader.macros.get(text[1:]) if text.startswith("\\") else None
        return macro.definition.body.text if isinstance(macro, Macro) else text

    def plain(term: re.Match[str]) -> str:
        if term["switch"]:
            return "unknown" if (value := _switch(reader, term["switch"])) is None else str(value)
        if term["counter"]:
            return str(reader.numbering.values.get(term["counter"], "unknown"))
        if term["left"] is not None:
            left, right = expanded(term["left"]), expanded(term["right"])
            return "unknown" if "\\" in left + right else str(left == right)
        return term["joint"] or (expanded(term["macro"]) if term["macro"] else "==")

    return holds(_TERM.sub(lambda term: f" {plain(term)} ", test))


def _new_switch(reader: Reader, found: Found) -> None:
    name = take_name(found)
    reader.switches[name.removeprefix("if") if found.match[0] == "\\newif" else name] = False


def _set_switch(reader: Reader, found: Found) -> None:
    """`\\toggletrue{draft}`, or `\\setboolean{draft}{true}`."""
    name = take_name(found)
    reader.switches[name] = "true" in (take_name(found) if found.match[0].startswith("\\set") else found.match[0])
    reader.notice(found.whole, f"the switch {name}")


BRANCHERS = {
    **dict.fromkeys(("newif", "newboolean", "newtoggle", "newbool"), _new_switch),
    **dict.fromkeys(("setboolean", "settoggle", "setbool", "toggletrue", "togglefalse"), _set_switch),
    **dict.fromkeys(("booltrue", "boolfalse"), _set_switch),
    **dict.fromkeys(("ifthenelse", "iftoggle", "ifbool", "nottoggle", "notbool"), _choose),
    "unless": _unless,
}
