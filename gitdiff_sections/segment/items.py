"""Nest the paragraphs of a body into items and definitions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from gitdiff_sections.model import BlockKind, Node, NodeKind, Section, Token
from gitdiff_sections.model.tokens import BLOCK_GAPS
from gitdiff_sections.segment.definitions import defined_term
from gitdiff_sections.segment.tables import Headings, table_node
from gitdiff_sections.text.labels import rule_number
from gitdiff_sections.text.numbering import LABEL, label_positions, read_value
from gitdiff_sections.text.wording import opening

_LONGEST_TITLE = 40  # characters of a title that stands in a path for want of a number
_DEEPEST = 20  # levels; no drafter nests further, and labels that count nothing must not


class _Part(NamedTuple):
    """A paragraph or a table, with what its opening shows it to be."""

    kind: NodeKind
    paragraphs: list[range]
    name: str = ""
    places: frozenset[tuple[str, int]] = frozenset()  # of an item: each series that its label may count in, and how far
    depth: int | None = None
    items_closed: int | None = None

    @property
    def opens_node(self) -> bool:
        return self.kind in (NodeKind.ITEM, NodeKind.BULLET, NodeKind.DEFINITION)

    def follows(self, other: "_Part") -> bool:
        return any((series, place - 1) in other.places for series, place in self.places)

    def counts_like(self, other: "_Part") -> bool:
        return not {series for series, _ in self.places}.isdisjoint(series for series, _ in other.places)


@dataclass
class _Open:
    part: _Part
    path: str
    children: list[Node] = field(default_factory=list)


def body_parts(section: Section, headings: Headings) -> tuple[Node, ...]:
    starts = [at for at, token in enumerate(section.words, section.start) if token.gap in BLOCK_GAPS]
    paragraphs = [range(start, stop) for start, stop in pairwise([*starts, section.span.stop])]
    return _Body(section, headings).nest(paragraphs, section.path)


class _Body:
    def __init__(self, section: Section, headings: Headings) -> None:
        self._section, self._headings = section, headings

    def nest(self, paragraphs: list[range], path: str, in_cell: bool = False) -> tuple[Node, ...]:
        parts = _settle_series(list(self._parts(paragraphs, in_cell)))
        top = _Open(_Part(NodeKind.SECTION, []), path)
        stack = [top]
        for part, coming in zip(parts, _next_openers(parts), strict=True):
            _close(stack, keep=1 + _enclosing([entry.part for entry in stack[1:]], part, coming))
            if part.opens_node:
                stack.append(_Open(part, _path(stack[-1].path, part)))
            stack[-1].children.append(self._leaf(part, stack[-1].path))
        _close(stack, keep=1)
        return tuple(top.children)

    def _leaf(self, part: _Part, path: str) -> Node:
        if part.kind is NodeKind.TABLE:
            return table_node(part.paragraphs, self._section, path, self._headings, partial(self.nest, in_cell=True))
        return Node(NodeKind.NOTE if part.kind is NodeKind.NOTE else NodeKind.PARAGRAPH, part.paragraphs[0], path=path)

    def _parts(self, paragraphs: list[range], in_cell: bool) -> Iterator[_Part]:
        def table_of(paragraph: range) -> int | None:
            cell = self._section.token(paragraph.start).block.cell
            return cell.table if cell and not in_cell else None

        for table, group in groupby(paragraphs, table_of):
            if table is None:
                yield from (_paragraph(self._section.token(paragraph.start), paragraph) for paragraph in group)
            else:
                yield _Part(NodeKind.TABLE, list(group))


def _paragraph(first: Token, span: range) -> _Part:
    block = first.block
    if first.is_in_note:
        return _Part(NodeKind.NOTE, [span])
    if LABEL.fullmatch(first.key) and (first.label or first.key[0] == "("):
        return _Part(NodeKind.ITEM, [span], first.key, _places(first.key))
    if not first.start and (term := defined_term(block)):
        return _Part(NodeKind.DEFINITION, [span], term)
    is_bullet = block.kind is BlockKind.BULLET and not first.start
    if not first.start and (number := rule_number(block.text, is_bullet)):
        return _Part(NodeKind.ITEM, [span], number, _places(number))
    kind = NodeKind.BULLET if is_bullet else NodeKind.PARAGRAPH
    return _Part(kind, [span], depth=block.depth, items_closed=block.items_closed)


def _places(label: str) -> frozenset[tuple[str, int]]:
    if LABEL.fullmatch(label):
        return frozenset((series + _mark_of(label), place) for series, place in label_positions(label))
    shape = re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", label.replace("+", "")))
    return frozenset([(shape, 0)])  # one series for all of its shape


def _mark_of(label: str) -> str:
    """“(a)”, “a)” and “a.” count in different lists."""
    if label[0] == "(":
        return "("
    return "" if label[-1].isalnum() else label[-1]


def _settle_series(parts: list[_Part]) -> list[_Part]:
    """“(i)” is the ninth letter or the first numeral. The label after it, or else the one before, says which."""
    items = [at for at, part in enumerate(parts) if part.places]
    for order, at in enumerate(items):
        if len(parts[at].places) > 1:
            readings = [parts[at]._replace(places=frozenset([place])) for place in sorted(parts[at].places)]
            before, after = items[max(0, order - _DEEPEST) : order], items[order + 1 : order + 2]
            parts[at] = max(
                readings,
                key=lambda reading: (
                    any(parts[other].follows(reading) for other in after),
                    any(reading.follows(parts[other]) for other in before),
                    -min(place for _, place in reading.places),
                ),
            )
    return parts


def _next_openers(parts: Sequence[_Part]) -> list[_Part | None]:
    """For each part, the next item, bullet or definition."""
    coming: list[_Part | None] = [None]
    for part in reversed(parts[1:]):
        coming.append(part if part.opens_node else coming[-1])
    return coming[::-1] if parts else []


def _enclosing(open_parts: list[_Part], part: _Part, coming: _Part | None) -> int:
    """How many of the open items hold `part`."""
    if part.opens_node:
        sibling = _sibling(open_parts, part)
        return min(len(open_parts), _DEEPEST) if sibling is None else sibling
    if part.depth:
        return min(part.depth, len(open_parts))
    indented = 0 if part.items_closed is None or part.depth == 0 else max(0, len(open_parts) - part.items_closed)
    # Text between two items of a list goes on with the first. Text that follows a list belongs to the list's parent.
    sibling = _sibling(open_parts, coming) if coming and part.kind is not NodeKind.NOTE else None
    if sibling is None or coming is None or coming.kind is NodeKind.BULLET:
        return indented
    is_continued = coming.follows(open_parts[sibling]) or coming.kind is open_parts[sibling].kind is NodeKind.DEFINITION
    return max(indented, sibling + 1 if is_continued else 0)


def _sibling(open_parts: list[_Part], part: _Part) -> int | None:
    """The place of the open item that `part` takes over from."""
    places = range(len(open_parts) - 1, -1, -1)
    if part.kind is NodeKind.DEFINITION:
        return 0 if open_parts else None
    if part.kind is NodeKind.BULLET:
        bullets = (at for at, other in enumerate(open_parts) if other.kind is NodeKind.BULLET)
        return next((at for at in bullets if (open_parts[at].depth or 0) >= (part.depth or 0)), None)
    followed = (at for at in places if part.follows(open_parts[at]))
    alike = (at for at in places if part.counts_like(open_parts[at]))
    return next(followed, next(alike, None))


def _path(above: str, part: _Part) -> str:
    if part.kind is NodeKind.DEFINITION:
        return f'"{part.name}"'
    if part.kind is NodeKind.BULLET:
        return above
    value = part.name.strip("()[].:°")
    if "." in value or not LABEL.fullmatch(part.name):
        return value
    last_word = above.rpartition(" ")[2]
    if not above or last_word.endswith(")") or all(map(read_value, last_word.split("."))):
        return f"{above}({value})"
    return f"{opening(above, _LONGEST_TITLE)} ({value})"


def _close(stack: list[_Open], keep: int) -> None:
    while len(stack) > keep:
        closed = stack.pop()
        span = range(closed.children[0].span.start, closed.children[-1].span.stop)
        stack[-1].children.append(Node(closed.part.kind, span, tuple(closed.children), closed.path, closed.part.name))
