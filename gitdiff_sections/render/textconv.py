"""One version as stable text for git's own line diff: a sentence a line, and no page numbers."""

from collections.abc import Sequence

from gitdiff_sections.model import Document, Token, spell
from gitdiff_sections.render.safe import one_line
from gitdiff_sections.text.sentences import sentences

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def render_textconv(document: Document) -> str:
    """Only headings start with "## ", which is how git finds the section for a hunk header."""
    lines = []
    for section in document.sections:
        lines += ["", f"## {section.heading}"] if section.heading else [""]
        lines += ["  " + spell(sentence).replace("\t", " | ") for sentence in sentences(_items_apart(section.words))]
    if values := sorted({f"  {item.kind}: {item.value}" for item in document.set_aside if item.value}):
        lines += ["", "## (set aside)", *values]
    if unread := [f"  {trace.shown}" for trace in document.traces if not trace.may_go]:
        lines += ["", "## (not read)", *unread]
    lines += [f"(this file {note})" for note in document.notes]
    # With the hash, two versions that cannot be read do not look equal.
    for part in document.unreadable:
        subject = f"page {part.page}" if part.page else "this file"
        lines.append(f"({subject} cannot be read: {part.cause}; content {part.digest[:16]})")
    return "".join(one_line(line).translate(_STRAIGHT_QUOTES) + "\n" for line in lines).lstrip("\n")


def _items_apart(words: Sequence[Token]) -> list[Token]:
    """Each item gets a line, so that it makes no difference whether the layout happened to give it one."""
    return [word._replace(gap="\n") if word.label and word.key[0] == "(" else word for word in words]
