"""One version as stable text for git's own line diff: a sentence a line, and no page numbers."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gitdiff_sections.model import Block, BlockKind, Document, Token, spell
from gitdiff_sections.render.safe import one_line
from gitdiff_sections.text.sentences import sentences
from gitdiff_sections.text.typed_columns import columns_of

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def render_textconv(document: Document) -> str:
    """Only headings start with "## ", which is how git finds the section for a hunk header."""
    lines, tokens = [], _with_places(document.tokens)
    for section in document.sections:
        lines += ["", f"## {section.heading}"] if section.heading else [""]
        words = _items_apart(tokens[section.span.start : section.span.stop])
        lines += ["  " + spell(sentence).replace("\t", " | ") for sentence in sentences(words)]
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


def _with_places(words: Sequence[Token]) -> list[Token]:
    """Where their place says something that a line of text would lose."""
    places = {at: f"[under “{column.heading}”]" for at, column in columns_of(words) if not words[at].opens_block}
    places |= {
        at: "[in the item]" for at, word in enumerate(words) if word.opens_block and _hangs_under_item(word.block)
    }
    places |= dict(_telling_bullets(words))
    return [word._replace(text=f"{places[at]} {word.text}") if at in places else word for at, word in enumerate(words)]


def _hangs_under_item(block: Block) -> bool:
    """In print, that depends on where the pages end."""
    return block.items_closed == 0 and block.format.is_marked_up


def _telling_bullets(words: Sequence[Token]) -> Iterator[tuple[int, str]]:
    """Those of a list that has two kinds side by side, as a form has for the option that is chosen."""
    blocks = ((at, word.block) for at, word in enumerate(words) if word.opens_block)
    for (kind, _), group in groupby(blocks, lambda own: (own[1].kind, own[1].depth)):
        bullets = {at: block.bullet for at, block in group if block.bullet}
        if kind is BlockKind.BULLET and len(set(bullets.values())) > 1:
            yield from bullets.items()


def _items_apart(words: Sequence[Token]) -> list[Token]:
    """Each item gets a line, so that it makes no difference whether the layout happened to give it one."""
    return [word._replace(gap="\n") if word.label and word.key[0] == "(" else word for word in words]
