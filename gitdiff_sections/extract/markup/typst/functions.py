"""What the common functions of Typst print. An argument to which they give no role is noticed."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.markup import actions
from gitdiff_sections.extract.markup.rules import Rule
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.extract.markup.writer import Level
from gitdiff_sections.model import Kind

if TYPE_CHECKING:
    from gitdiff_sections.extract.markup.typst import Reader
    from gitdiff_sections.extract.markup.typst.code import Call

Function = Callable[["Reader", "Call"], object]

SIGNS = {
    "section": "§",
    "euro": "€",
    "percent": "%",
    "dash.en": "–",
    "dash.em": "—",
    "space": " ",
    "space.nobreak": " ",
}
IN_STRING = (Rule(r"\\[nt]", actions.prints(" ")), Rule(r"\\(?P<text>[\\\"])", actions.literal))

_LAYOUT = re.compile(
    r"font|lang|region|weight|style|hyphenate|tracking|justify|leading|.*spacing|.*indent|align|[io][nu]t?set|stroke|radius"
    r"|above|below|breakable|.*gutter|columns|rows|paper|margin|flipped|tight|weak|marker|depth|length|outlined"
    r"|left|right|top|bottom|x|y"
)
_PLACING = re.compile(r"(?:left|right|center|top|bottom|horizon|start|end|[\s+]|[\d.]+(?:pt|mm|cm|in|em|fr|%)|auto)+")
_UNSEEN = re.compile(r"white|luma\((?:255|100%)\)|rgb\(\"#?(?:[fF]{3}){1,2}\"\)|[0-2](?:\.\d+)?pt")
_SYMBOL = re.compile("([1aAiI])")


def numbered(pattern: str, counts: list[int], first: int = 0) -> str:
    """By a pattern such as "§ 1.a)". Its last symbol stands for all deeper levels.

    `first` is the level of the first count.
    """
    *pieces, suffix = _SYMBOL.split(pattern)
    steps = list(zip(pieces[::2], pieces[1::2], strict=True))
    if not steps:
        return pattern
    number = ""
    for at, count in enumerate(counts):
        prefix, symbol = steps[min(first + at, len(steps) - 1)]
        prefix = steps[0][0] if not at else prefix or suffix * (at >= len(steps))
        number += prefix + spell_counter(count, symbol)
    return number + suffix


def _contents(reader: Reader, call: Call) -> list[Span]:
    """Its positional arguments, but for those that only place it."""
    for key, value in call.named.items():
        is_look = key in ("size", "fill", "width", "height") and not _UNSEEN.fullmatch(value.text)
        if (_LAYOUT.fullmatch(key) or is_look) and "[" not in value.text:
            reader.layout(value)
    contents = []
    for value in call.positional:
        if _PLACING.fullmatch(value.text) or (call.name == "columns" and value.text.isdecimal()):
            reader.layout(value)
        else:
            contents.append(value)
    return contents


def _is_unseen(reader: Reader, call: Call) -> bool:
    """White is seen on a ground, and where there are any we do not know."""
    values = [value.text for key, value in call.named.items() if key in ("size", "fill")]
    unseen = [own for own in (*values, *(own.text for own in call.positional)) if _UNSEEN.fullmatch(own)]
    has_grounds = reader.has(r"(?:box|block|rect|table|cell|grid|page)\([^\[]*fill:")
    return any(own.endswith("pt") or not has_grounds for own in unseen)


def _styled(**changes: Any) -> Function:
    def function(reader: Reader, call: Call) -> None:
        with reader.styled(**changes):
            for value in _contents(reader, call):
                reader.code.print(value)

    return function


def _text(reader: Reader, call: Call) -> None:
    is_bold = "bold" in call.named.get("weight", Span()).text
    _styled(bold=is_bold or reader.style.bold, hidden=_is_unseen(reader, call) or reader.style.hidden)(reader, call)


def _block(reader: Reader, call: Call) -> None:
    reader.end_paragraph()
    for value in (*_contents(reader, call), call.named.get("caption", Span())):
        reader.code.print(value)
        reader.end_paragraph()


def _space(reader: Reader, call: Call) -> None:
    _contents(reader, call)
    reader.space()


def _raised(reader: Reader, call: Call) -> None:
    for value in call.positional:
        reader.layout(value)
        if value.text[1:-1].isdecimal():
            reader.write(value[1:-1], is_raised=True)
        else:
            reader.code.print(value)


def _footnote(reader: Reader, call: Call) -> None:
    with reader.note(call.whole):
        _styled()(reader, call)


def _link(reader: Reader, call: Call) -> None:
    target, *texts = call.positional or [Span()]
    with reader.link(reader.code.literal(target)):
        for value in texts:
            reader.code.print(value)


def _image(reader: Reader, call: Call) -> None:
    for value in _contents(reader, call):
        reader.pointer(reader.code.literal(value), kind=Kind.PICTURE)


def _reference(reader: Reader, call: Call) -> None:
    for label in call.positional:
        reader.layout(label)
        reader.refer(label[1:-1], "Section {number}")


def _heading(reader: Reader, call: Call) -> None:
    level = integer(reader.syntax(call.named.get("level") or call.named.get("depth", Span())), 1) or 1
    title = next(iter(_contents(reader, call)), Span())
    pattern = _pattern(reader, call) if "numbering" in call.named else reader.patterns["heading"]
    reader.numbered_title(Span.joined([title.standing_for("#"), title]), level, pattern, call.whole)


def _pattern(reader: Reader, call: Call) -> str:
    """A function in its place cannot be run. It is noticed, and prints no number."""
    value = call.named["numbering"]
    text = "" if re.search(r"=>|^none$", value.text) else reader.code.literal(value).text
    if value.text == "none" or text:
        reader.layout(value)
    else:
        reader.notice(value, "the numbering")
    return text


def _list(reader: Reader, call: Call) -> None:
    pattern = _pattern(reader, call) if "numbering" in call.named else reader.patterns["enum"]
    reader.end_paragraph()
    reader.lists.append(Level(0, call.name))
    for count, value in enumerate(_contents(reader, call), integer(reader.syntax(call.named.get("start", Span())), 1)):
        reader.item(value, value.standing_for(numbered(pattern or "1.", [count])) if call.name == "enum" else None)
        reader.code.print(value)
    reader.end_list()


def _table(reader: Reader, call: Call) -> None:
    given = call.named.get("columns", Span()).text
    columns = integer(given) or len([own for own in given.strip("()").split(",") if own.strip()]) or 1
    cells, has_header = [], False
    for value in _contents(reader, call):
        if re.match(r"\w+\.[hv]line", value.text):
            reader.layout(value)
        elif re.match(r"\w+\.(?:header|footer)", value.text) and (part := reader.code.call(value)):
            cells += part.positional
            has_header |= "header" in part.name
        else:
            spanned = re.match(r"\w+\.cell\([^\[]*colspan:\s*(\d\d?)", value.text)
            cells += [value, *[Span()] * (int(spanned[1]) - 1 if spanned else 0)]
    reader.table((cells[at : at + columns] for at in range(0, len(cells), columns)), reader.code.print, has_header)


def apply_setting(reader: Reader, call: Call, whole: Span) -> None:
    """Of `#set`."""
    if call.name in reader.patterns and "numbering" in call.named:
        reader.patterns = {**reader.patterns, call.name: _pattern(reader, call)}
    if call.name == "enum" and "full" in call.named:
        reader.patterns = {**reader.patterns, "full": reader.syntax(call.named["full"])}
    if call.name == "text" and _is_unseen(reader, call):
        reader.style = reader.style._replace(hidden=True)
    elif call.name == "text" and call.named.keys() & {"size", "fill"}:
        reader.style = reader.style._replace(hidden=False)
    if call.name == "page":
        reader.layout(call.named.get("numbering", Span()))
    _contents(reader, call)


FUNCTIONS: dict[str, Function] = {
    **dict.fromkeys(("box", "underline", "highlight", "smallcaps", "upper", "sub", "str", "raw"), _styled()),
    **dict.fromkeys(("table.cell", "grid.cell"), _styled()),
    **dict.fromkeys(("align", "block", "par", "pad", "quote", "figure", "columns", "rect", "stack", "title"), _block),
    **dict.fromkeys(("v", "pagebreak", "colbreak", "parbreak", "line"), _block),
    **dict.fromkeys(("h", "linebreak"), _space),
    **dict.fromkeys(("enum", "list"), _list),
    **dict.fromkeys(("table", "grid"), _table),
    "strong": _styled(bold=True),
    "emph": _styled(italic=True),
    "strike": _styled(struck=True),
    "hide": _styled(hidden=True),
    "text": _text,
    "super": _raised,
    "footnote": _footnote,
    "link": _link,
    "heading": _heading,
    "outline": lambda reader, call: reader.layout(call.whole),
    "metadata": lambda reader, call: reader.comment(Span.joined(call.positional)),
    "image": _image,
    "ref": _reference,
}
