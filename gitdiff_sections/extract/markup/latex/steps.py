"""What each word in the tables of `commands.py` does."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gitdiff_sections.extract.markup.latex.arguments import argument, option
from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.model import Kind

if TYPE_CHECKING:
    from gitdiff_sections.extract.markup.latex import Reader

_AMOUNT = r"[ \t]*-?(?:[\d.]+ ?(?:pt|em|ex|cm|mm|in|bp|fil+)?|[\d.]*\\[a-z]+)"
_LENGTH = rf"[ \t]*=?{_AMOUNT}(?: plus{_AMOUNT})?(?: minus{_AMOUNT})?"
_GROUNDS = r"\\(?:cellcolor|rowcolor|f?colorbox|pagecolor)|tcolorbox"


def take_step(reader: Reader, step: str, found: Found) -> None:
    if step in _EFFECTS:
        _EFFECTS[step](reader, found)
    elif not step.startswith("["):
        _ROLES[step](reader, argument(found))
    elif (given := option(found)) is not None:
        _ROLES[step[1:-1]](reader, given)


def _styled(**changes: Any) -> Callable[[Reader, Span], None]:
    def role(reader: Reader, span: Span) -> None:
        with reader.styled(**changes):
            reader.inline(span)

    return role


def _note(reader: Reader, span: Span) -> None:
    with reader.note(span):
        reader.inline(span)


def _quoted(reader: Reader, span: Span) -> None:
    reader.write(span.standing_for("“"))
    reader.inline(span)
    reader.write(span[-1:].standing_for("”"))


def _raised(reader: Reader, span: Span) -> None:
    if span.text.isdecimal():
        reader.write(span, is_raised=True)
    else:
        reader.inline(span)


def _capitals(reader: Reader, span: Span) -> None:
    text = re.sub(r"(\\[A-Za-z]+(?:\{[^{}]*\})?)|[^ß]", lambda own: own[1] or own[0].upper()[0], span.text)
    reader.inline(Span(text, span.places))


def _colour(reader: Reader, span: Span) -> None:
    """White is seen only on a ground, and where there are any we do not know."""
    is_white = re.fullmatch(r"(?i)white|f{6}|1, ?1, ?1|255, ?255, ?255", reader.syntax(span).strip())
    if is_white and reader.has(_GROUNDS):
        reader.notice(span)
    else:
        reader.style = reader.style._replace(hidden=bool(is_white))


def _coloured(reader: Reader, found: Found) -> None:
    with reader.styled():
        _colour(reader, argument(found))
        reader.inline(argument(found))


def _link(reader: Reader, found: Found) -> None:
    with reader.link(_address(reader, argument(found))):
        reader.inline(argument(found))


def _address(reader: Reader, span: Span) -> Span:
    """It may be a macro, and its signs may be escaped or not."""
    if re.search(r"\\[A-Za-z]", span.text):
        return span.standing_for(reader.printed(span))
    reader.layout(span)
    return Span.joined(span.split(r"\\(?=[%#&_])"))


def _fraction(reader: Reader, found: Found) -> None:
    reader.space()  # 1½ is not 11/2
    reader.inline(argument(found))
    reader.write(found.whole.standing_for("/"))
    reader.inline(argument(found))


def include(reader: Reader, span: Span) -> None:
    """Before the document begins, it only brings definitions."""
    if reader.is_in_preamble:
        reader.has_includes = True
        reader.notice(span, "a file of definitions")
    else:
        reader.include(reader.uncommented(span))


def _chosen_include(reader: Reader, span: Span) -> None:
    is_chosen = reader.included is None or reader.syntax(span).strip().removesuffix(".tex") in reader.included
    if is_chosen:
        include(reader, span)
    else:
        reader.comment(span)


def _choose_includes(reader: Reader, span: Span) -> None:
    reader.included = {name.strip().removesuffix(".tex") for name in reader.syntax(span).split(",")}


def _columns(reader: Reader, span: Span) -> None:
    """A column may put words or a sign, such as that of a currency, into each of its cells."""
    reader.layout(span)
    for added in re.finditer(r"[<>@]\{((?:[^{}]|\{[^{}]*\})*)\}", reader.uncommented(span).text):
        reader.notice(span.standing_for(reader.printed(span.standing_for(added[1]))), "in each cell")


def _to_endcomment(reader: Reader, found: Found) -> None:
    """With no `\\endcomment`, it is one of the many commands of that name which take a remark."""
    reader.comment(found.until(r"\\endcomment\b") if reader.has(r"\\endcomment\b") else argument(found))


# Of an argument.
_ROLES: dict[str, Callable[[Reader, Span], object]] = {
    "text": _styled(),
    "layout": lambda reader, span: reader.syntax(span),
    "columns": _columns,
    "noticed": lambda reader, span: reader.notice(span),
    "unread": lambda reader, span: None,
    "comment": lambda reader, span: reader.comment(span),
    "bold": _styled(bold=True),
    "italic": _styled(italic=True),
    "struck": _styled(struck=True),
    "hidden": _styled(hidden=True),
    "capitals": _capitals,
    "raised": _raised,
    "quoted": _quoted,
    "note": _note,
    "colour": _colour,
    "address": lambda reader, span: reader.write(_address(reader, span)),
    "picture": lambda reader, span: reader.pointer(reader.uncommented(span), kind=Kind.PICTURE),
    "page": lambda reader, span: reader.placeholder(span, f"page of {reader.syntax(span)}"),
    "include": include,
    "chosen-include": _chosen_include,
    "choice-of-includes": _choose_includes,
    "label": lambda reader, span: reader.label(reader.syntax(span)),
    "number": lambda reader, span: reader.refer(span),
    "section": lambda reader, span: reader.refer(span, "Section {number}"),
    "name": lambda reader, span: reader.refer(span, "{title}"),
}
_EFFECTS: dict[str, Callable[[Reader, Found], object]] = {
    "space": lambda reader, found: reader.space(),
    "paragraph": lambda reader, found: reader.end_paragraph(),
    "blank": lambda reader, found: reader.write(found.whole.standing_for("____" * reader.is_in_paragraph)),
    "length": lambda reader, found: reader.layout(found.take(_LENGTH)),
    "rest": lambda reader, found: reader.comment(found.up_to(len(found.span.text))),
    "to-endcomment": _to_endcomment,
    "whole": lambda reader, found: reader.notice(found.whole),
    "table": lambda reader, found: reader.start_table(),
    "coloured": _coloured,
    "link": _link,
    "fraction": _fraction,
}
