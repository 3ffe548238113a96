"""The actions and patterns that several languages share. Most read the group `text`."""

import re
from html import unescape
from typing import Any

from gitdiff_sections.extract.markup.rules import Action, Found, Rule
from gitdiff_sections.extract.markup.scanner import LabelText, Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.model import Kind

BLANK_LINE = r"^[ \t]*\n"
URL = r"\b(?:https?|ftp|mailto):[^\s<>\[\]]*[^\s<>\[\].,;:!?)*_]"
# The comments of HTML and LaTeX, which is passed on as it stands.
IN_RAW_CODE = r"(?P<comment><!--[\s\S]*?(?=-->)|(?<![^\s{}])(?<!\d )%.*)(?:-->)?"
# Emphasis may wrap, but not into the next paragraph, item or comment.
WRAPPED = r"(?:[^\n]|\n(?![ \t]*(?:$|[-*+.#/=]+ |//|\|))){0,1500}?"


def emphasis(mark: str, before: str = r"(?<![\w\\])", after: str = r"(?!\w)") -> str:
    mark = re.escape(mark)
    return rf"{before}{mark}(?P<text>(?!{mark})\S(?:{WRAPPED}\S)??){mark}{after}"


def layout(reader: Scanner, found: Found) -> None:
    reader.layout(found.whole)


def noticed(reader: Scanner, found: Found) -> None:
    reader.notice(found.whole)


def paragraph(reader: Scanner, found: Found) -> None:
    reader.end_paragraph()


def literal(reader: Scanner, found: Found) -> None:
    reader.write(found["text"] or found.whole)


def raised(reader: Scanner, found: Found) -> None:
    reader.write(found["text"], is_raised=True)


def prints(text: str) -> Action:
    return lambda reader, found: reader.write(found.whole.standing_for(text))


def entity(reader: Scanner, found: Found) -> None:
    reader.write(found.whole.standing_for(unescape(found.whole.text)))


def styled(**changes: Any) -> Action:
    def action(reader: Scanner, found: Found) -> None:
        with reader.styled(**changes):
            reader.inline(found["text"])

    return action


def comment(marks: str = "") -> Action:
    return lambda reader, found: reader.comment(found["text"], marks)


def link(reader: Scanner, found: Found) -> None:
    with reader.link(found["target"]):
        reader.inline(found["text"])


def picture(reader: Scanner, found: Found) -> None:
    reader.pointer(found["target"], kind=Kind.PICTURE)


def include(reader: Scanner, found: Found) -> None:
    reader.include(found["target"])


def label(reader: Scanner, found: Found) -> None:
    reader.label(found.syntax("name"))


def footnote(reader: Scanner, found: Found, name: str = "") -> None:
    """With its text in place, or declared elsewhere under its name."""
    name, text = name or found.syntax("name"), found["text"]
    if not text and (definition := reader.look_up("note", name)) and ("mark", name) not in reader.declared:
        text = reader.use(definition)
        reader.declared["mark", name] = True  # a second mark for it prints no second note
    if text:
        with reader.note(found.whole):
            if found["text"]:
                reader.inline(text)
            else:
                reader.blocks(text.lstrip())
    else:
        reader.pointer(found.whole, f"note {name}")


def outside_paragraph(reader: Scanner, found: Found) -> bool:
    return not reader.is_in_paragraph


def indent_of(found: Found) -> int:
    return len(found.syntax("indent").expandtabs())


def close_lists(reader: Scanner, found: Found) -> None:
    """Where indentation makes the lists, a line leaves each item whose mark it does not stand to the right of."""
    reader.close_lists(indent_of(found))


def numbered_item(reader: Scanner, mark: Span, label: str) -> None:
    """A number that is typed as it prints keeps its place in the file."""
    reader.layout(mark)
    reader.item(mark, mark if mark.text == label else mark.standing_for(label))
    reader.target = LabelText(label.rstrip("."))


def pipe_cells(reader: Scanner, line: Span) -> list[Span]:
    """Of a row such as `| a | b |`."""
    for bar in re.finditer(r"(?<!\\)\|", line.text):
        reader.layout(line.group(bar))
    cells = line.strip().split(r"(?<!\\)\|")[1:]
    return cells if not cells or cells[-1] else cells[:-1]


# What is passed on to HTML as it stands.
RAW_HTML = (
    Rule(r"<!--(?P<text>[\s\S]*?)-->", comment()),
    Rule(r"<!--[\s\S]*", noticed),  # it may hide what follows
    Rule(r"(?i)<(script|style)\b[\s\S]*?(?:</\1>|\Z)", noticed),
    Rule(r"</?[A-Za-z][^<>]*>", noticed),
    Rule(r"&#?\w+;", entity),
)
