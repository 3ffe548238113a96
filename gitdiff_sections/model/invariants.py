"""What must hold of every document and every redline. Each check gives what is wrong, or nothing."""

import re
from collections.abc import Iterable, Sequence

from gitdiff_sections.model.draft import Draft, Tie
from gitdiff_sections.model.source import Kind
from gitdiff_sections.model.tokens import Token
from gitdiff_sections.model.tree import Node, walk

# A hyphen may be a line break, and a token may spell its apostrophe in another way.
_LAYOUT = b" \t\n\r\v\f\x1c\x1d\x1e\x1f-'"
_PRINTED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789", "-")


def unowned(tree: Node, tokens: Sequence[Token]) -> str:
    """Each token has exactly one owner: the tree spans the stream, and each node's children share out its range."""
    if tree.span != range(len(tokens)):
        return "its sections do not hold all of its text"
    for node in walk([tree]):
        if node.children and not _tile([child.span for child in node.children], node.span):
            return f"the parts of {node.path or f'a {node.kind}'} overlap or leave a gap"
    return ""


def dropped(read: list[str], tokens: Iterable[Token], layout: re.Pattern[str]) -> str:
    """The stream has the characters that the reader found, but for those that `layout` matches."""

    def checksum(text: str) -> tuple[int, int]:
        data = text.encode().translate(None, _LAYOUT)
        return len(data), sum(data)

    other = Kind.OTHER
    found, kept = "".join(read), "".join([token.text for token in tokens if token.kind is not other])
    is_whole = checksum(found) == checksum(kept) or checksum(layout.sub("", found)) == checksum(layout.sub("", kept))
    return "" if is_whole else "text was lost in dividing it"


def unaccounted(draft: Draft) -> str:
    """Each token of both sides is in one stretch, and what a stretch calls the same has the same letters."""
    for side, spans in ((draft.old, [s.old for s in draft.stretches]), (draft.new, [s.new for s in draft.stretches])):
        if not _tile(spans, range(len(side.words))):
            return "its edits do not account for all of its text"
    for stretch in draft.stretches:
        if stretch.tie is Tie.SAME and not _have_same_letters(draft.old[stretch.old], draft.new[stretch.new]):
            return "text that differs was taken for the same"
    return ""


def _tile(spans: list[range], whole: range) -> bool:
    starts, stops = [span.start for span in spans], [span.stop for span in spans]
    return [*starts, whole.stop] == [whole.start, *stops] and all(span.start <= span.stop for span in spans)


def _have_same_letters(old: list[Token], new: list[Token]) -> bool:
    before, after = ("".join([token.key for token in side]) for side in (old, new))
    return before == after or before.translate(_PRINTED).casefold() == after.translate(_PRINTED).casefold()
