"""Items, definitions and rows that went from a section which stayed."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.model import (
    Change,
    Comparison,
    Finding,
    Node,
    NodeKind,
    Op,
    Section,
    Severity,
    count_words,
    spell,
    walk,
)
from gitdiff_sections.text.vocabulary import SMALL_WORDS
from gitdiff_sections.text.wording import counted, name_of, name_of_part, quoted
from gitdiff_sections.text.words import stem_of, terms_of

_SHORTEST_CLAUSE = 10  # words of an item whose loss blocks
_GONE = 0.8  # share of its words; a diff may pair the rest with those of a neighbour that is worded alike
_REWORDED = 0.5  # share of its terms that new text must have, to be its successor
_NOUNS = {NodeKind.BULLET: "bullet", NodeKind.ROW: "table row"}


def lost_positions(change: Change, section: Section) -> set[int]:
    """Those of the section's tokens that are gone, and are no edit inside a passage that moved."""
    edits = (edit for edit in change.edits if edit.loses and edit.move_id is None and edit.old_section == section.index)
    return {at for edit in edits for at in edit.old_span}


def removed_parts(comparison: Comparison) -> Iterator[Finding]:
    sections = comparison.new.sections if comparison.new else ()
    kept_terms = {node.term.casefold() for section in sections for node in walk(section.parts) if node.term}
    for change in comparison.changes:
        for section in change.old if change.new and change.lost else ():
            successors = _new_passages(change)
            gone = list(_gone(section.parts, section, lost_positions(change, section), successors, kept_terms))
            yield from _findings(gone, section, change)


def _new_passages(change: Change) -> list[set[str]]:
    """The terms of each paragraph or row that has new words."""
    inserted = {at for edit in change.edits if edit.op is Op.INSERT and edit.rewords for at in edit.new_span}
    return [
        _stems(section, node)
        for section in change.new
        for node in (walk(section.parts) if inserted else ())
        if node.kind in (NodeKind.PARAGRAPH, NodeKind.ROW)
        and 2 * len(inserted.intersection(node.span)) > len(node.span)
    ]


def _stems(section: Section, node: Node) -> set[str]:
    return {stem_of(term) for term in terms_of(section.tokens_in(node.span)) if term not in SMALL_WORDS}


def _gone(
    nodes: Sequence[Node], section: Section, lost: set[int], successors: list[set[str]], kept_terms: set[str]
) -> Iterator[Node]:
    """The outermost only, so that an item with all of its own is one loss."""
    for node in nodes:
        if lost.isdisjoint(node.span):
            continue
        if node.kind in (NodeKind.ITEM, NodeKind.DEFINITION, *_NOUNS) and node.term.casefold() not in kept_terms:
            # An item whose own words went is gone, though the items under it may now stand under another.
            own = [node] if node.kind in _NOUNS else [node, node._replace(span=node.children[0].span, children=())]
            if gone := next((part for part in own if _is_gone(part, section, lost, successors)), None):
                yield gone
                if gone is node:
                    continue
        yield from _gone(node.children, section, lost, successors, kept_terms)


def _is_gone(node: Node, section: Section, lost: set[int], successors: list[set[str]]) -> bool:
    words = [at for at in node.span if section.token(at).counts]
    if not words or len(lost.intersection(words)) < _GONE * len(words):
        return False
    stems = _stems(section, node)
    return not stems or not any(len(stems & other) >= _REWORDED * len(stems) for other in successors)


def _findings(gone: list[Node], section: Section, change: Change) -> Iterator[Finding]:
    def finding(rule: str, message: str, node: Node) -> Finding:
        new, quote = tuple(heir.index for heir in change.new), quoted(spell(section.tokens_in(node.span)))
        clause = node.path if node.is_clause else None
        return Finding(
            rule, Severity.ERROR, message, (section.index,), new, quote=quote, clause=clause, lost=(node.span,)
        )

    for node in (node for node in gone if node.is_clause):
        size = count_words(section.tokens_in(node.span))
        rule = "removed" if node.term or size >= _SHORTEST_CLAUSE else "item-removed"
        yield finding(rule, f"{name_of_part(section, node.path)} was removed ({counted(size, 'word')})", node)
    for kind, noun in _NOUNS.items():
        if nodes := [node for node in gone if node.kind is kind and not node.term]:
            yield finding("item-removed", f"{name_of(section)} lost {counted(len(nodes), noun)}", nodes[0])
