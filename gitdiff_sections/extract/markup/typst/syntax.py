"""Find where the pieces of Typst's code end, which takes knowing its strings, comments and content."""

import re

from gitdiff_sections.extract.markup.span import Span

NAME = r"[^\W\d](?:[\w-]*\w)?"
STRING = r'"(?:\\.|[^"\\])*"'
COMMENT = rf"{STRING}|https?://[^\s\[\]]*|(?P<comment>//.*|/\*[\s\S]*?(?=\*/|\Z))(?:\*/)?"
BRANCH = re.compile(r'(?<=[\s)"])\[|\{|(?<=true)\[|(?<=false)\[|$', re.M)  # how one opens, after its condition
_IN_CODE = re.compile(rf"{STRING}|//.*|/\*|`[^`]*`|[()\[\]{{}},;\n]")
_IN_CONTENT = re.compile(rf"\\.|https?://[^\s\[\]]*|//.*|/\*|(`+)[\s\S]*?\1|#(?:set |let )?(?:{NAME}\.?)*[({{]|[\[\]]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def end_of_comment(text: str, start: int) -> int | None:
    """Block comments nest."""
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return None


def end_of_group(text: str, start: int) -> int | None:
    """After the bracket that closes the one at `start`."""
    waiting, at = [_CLOSERS[text[start]]], start + 1
    while waiting:
        mark = (_IN_CONTENT if waiting[-1] == "]" else _IN_CODE).search(text, at)
        if not mark:
            return None
        at = (end_of_comment(text, mark.start()) or len(text)) if mark[0] == "/*" else mark.end()
        if mark[0] == waiting[-1]:
            waiting.pop()
        elif mark[0] in _CLOSERS or mark[0][0] == "#":
            waiting.append(_CLOSERS[mark[0][-1]])
    return at


def end_of_piece(text: str, at: int, separators: str) -> int:
    """The next of the `separators` outside all brackets, or the end."""
    while mark := _IN_CODE.search(text, at):
        if mark[0] in separators or mark[0] in _CLOSERS.values():
            return mark.start()
        if mark[0] in _CLOSERS:
            at = end_of_group(text, mark.start()) or mark.end()
        else:
            at = (end_of_comment(text, mark.start()) or len(text)) if mark[0] == "/*" else mark.end()
    return len(text)


def end_of_call(text: str, at: int) -> int | None:
    """Of a name, a string or a group, with the fields and arguments that follow it."""
    if opening := re.compile(f"{NAME}|{STRING}|[\\d.]+").match(text, at):
        at = opening.end()
    elif text[at : at + 1] in _CLOSERS:
        at = end_of_group(text, at) or 0
    else:
        return None
    while at and (step := re.compile(rf"\.{NAME}|[(\[]").match(text, at)):
        at = (end_of_group(text, at) or 0) if step[0] in _CLOSERS else step.end()
    return at or None


def comments_in(code: Span) -> list[Span]:
    """Those outside its brackets."""
    found, at = [], 0
    while mark := _IN_CODE.search(code.text, at):
        at = mark.end()
        if mark[0] in _CLOSERS:
            at = end_of_group(code.text, mark.start()) or at
        elif mark[0].startswith("/"):
            at = (end_of_comment(code.text, mark.start()) or len(code.text)) if mark[0] == "/*" else at
            found.append(code[mark.start() : at])
    return found
