"""Take the arguments of a command from the text that follows it."""

import re
from functools import lru_cache

from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.span import Span

COMMAND = r"\\(?:[A-Za-z@]+|[\s\S])"
SPACE = r"[ \t]*(?:\n[ \t]*(?![ \t\n]))?"  # a blank line is more than that
# A "%" in an address or in verbatim text opens no comment.
_ESCAPED = r"\\(?:url|href)\{[^{}]*\}|\\verb\*?([^a-z\s]).*?\1|\\."
COMMENT = rf"{_ESCAPED}|(?P<comment>%.*)(?:\n[ \t]*)?"
_BRACE = re.compile(rf"{_ESCAPED}|%.*|[{{}}]")
_BRACKET = re.compile(r"\\.|%.*|[{\]]|\n[ \t]*\n")
_LONGEST_OPTION = 1000  # characters


@lru_cache(maxsize=128)
def closers(text: str) -> dict[int, int]:
    """For the place of each brace that opens, that of the one which closes it."""
    found, waiting = {}, []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            waiting.append(brace.start())
        elif brace[0] == "}" and waiting:
            found[waiting.pop()] = brace.start()
        elif brace[0].startswith(("\\url", "\\href")):
            found[text.index("{", brace.start())] = brace.end() - 1
    return found


def onward(found: Found) -> Found:
    """The last command of a macro takes its arguments from what follows the macro."""
    while found.caller and found.peek(r"\s*\Z"):
        found = found.caller
    return found


def _inside(found: Found, opener: int, closer: int) -> Span:
    reader = found.scanner
    for line in found.up_to(opener).lines():
        reader.comment(line, "%+")
    reader.layout(found.up_to(opener + 1))
    inside = found.up_to(closer)
    reader.layout(found.up_to(closer + 1))
    return inside


def group(found: Found, gap: str = rf"(?:[ \t]*%.*\n)*{SPACE}") -> Span | None:
    """An argument in braces."""
    found = onward(found)
    opener = found.peek(gap + r"\{")
    closer = opener and closers(found.span.text).get(opener.end() - 1)
    return _inside(found, opener.end() - 1, closer) if opener and closer else None


def argument(found: Found) -> Span:
    """In braces, or one character or command."""
    inside = group(found)
    return onward(found).take(rf"{SPACE}(?:{COMMAND}|[^\s{{}}%])").strip() if inside is None else inside


def option(found: Found, gap: str = SPACE) -> Span | None:
    """An argument in square brackets."""
    found = onward(found)
    text, opener = found.span.text, found.peek(gap + r"\[")
    at = opener.end() if opener else len(text)
    while opener and (mark := _BRACKET.search(text, at, opener.end() + _LONGEST_OPTION)) and mark[0][0] != "\n":
        if mark[0] == "]":
            return _inside(found, opener.end() - 1, mark.start())
        at = closers(text).get(mark.start(), mark.end())
    return None


def star(found: Found) -> bool:
    return bool(found.scanner.syntax(onward(found).take(r"\*")))


def settings(span: Span) -> dict[str, Span]:
    """Of `label={(a)}, resume`. A key with no value stands for itself."""
    found = {}
    for entry in re.finditer(r"(?=[^\s,])(?:\\.|\{(?:[^{}]|\{[^{}]*\})*\}|[^,])+", span.text):
        whole = span.group(entry).strip()
        key = re.match(r"([\w* ]+?)\s*=\s*", whole.text)
        found[key[1] if key else whole.text] = whole[key.end() :] if key else whole
    return found
