"""Items, definitions and rows that went from a section which stayed."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.guard.losses import (
    FEWEST_LOST,
    dropped_duplicates,
    inserted_positions,
    is_placeholder,
    lost_positions,
    weight,
)
from gitdiff_sections.model import (
    Change,
    Comparison,
    Finding,
    Node,
    NodeKind,
    Section,
    Severity,
    count_words,
    spell,
    walk,
)
from gitdiff_sections.text.wording import counted, name_of, name_of_part, quoted
from gitdiff_sections.text.words import stems_of

_GONE = 0.8  # share of its words; a diff may pair the rest with those of a neighbour that is worded alike
_REWORDED = 0.5  # share of its terms that new text must have, to be its successor
_RENAMED = 0.5  # share of its words that a definition may lose with its term, and be the same under another
_NOUNS = {NodeKind.BULLET: "bullet", NodeKind.ROW: "table row"}


def removed_parts(comparison: Comparison) -> Iterator[Finding]:
    sections = comparison.new.sections if comparison.new else ()
    kept_terms = {node.term.casefold() for section in sections for node in walk(section.parts) if node.term}
    for change in comparison.changes:
        inserted = inserted_positions(change)
        for section in change.old if change.new and change.lost else ():
            lost = lost_positions(change, section, in_moves=False)
            blanked = list(_left_blank(change, section, lost, inserted))
            lost.difference_update(*(node.span for node in blanked))
            gone = list(_gone(section.parts, section, lost, _new_passages(change, inserted), kept_terms))
            yield from _findings(gone, blanked, dropped_duplicates(change, section), section, change)


def removed_definitions(comparison: Comparison, told: Sequence[Finding]) -> Iterator[Finding]:
    """However short it was, and even if another that is worded alike took its place. A renamed one is not gone."""
    spans = [span for finding in told if finding.rule == "removed" for span in finding.lost]
    for term in comparison.term_changes:
        if term.new or term.old[0].is_in_passing or not comparison.old:
            continue
        section, span = comparison.old.sections[term.old_sections[0]], term.old[0].span
        change = next(change for change in comparison.changes if any(own is section for own in change.old))
        if not change.new or any(span.start in other for other in spans):
            continue
        words = [at for at in span if section.token(at).counts]
        if len(lost_positions(change, section, in_moves=False).intersection(words)) > _RENAMED * len(words):
            spans.append(span)
            path, text = f'"{term.term}"', quoted(spell(section.tokens_in(span)))
            message = f"{name_of_part(section, path)} was removed ({counted(len(words), 'word')})"
            indices = (section.index,), tuple(kept.index for kept in change.new)
            yield Finding(
                "removed", Severity.ERROR, message, *indices, quote=text, clause=path, lost=(span,), term=term.term
            )


def _left_blank(change: Change, section: Section, lost: set[int], inserted: set[int]) -> Iterator[Node]:
    """The items in whose place there now is “Intentionally omitted” or the like."""
    labels = {
        node.path.removeprefix(kept.path)
        for kept in change.new
        for node in walk(kept.parts)
        if node.kind is NodeKind.ITEM
        and not inserted.isdisjoint(node.span)
        and is_placeholder(kept.tokens_in(node.span))
    }
    for node in walk(section.parts) if labels else ():
        is_in_place = node.kind is NodeKind.ITEM and node.path.removeprefix(section.path) in labels
        words = [at for at in node.span if section.token(at).counts]
        if is_in_place and 2 * len(lost.intersection(words)) > len(words):
            yield node


def _new_passages(change: Change, inserted: set[int]) -> list[set[str]]:
    """The terms of each paragraph or row that has new words."""
    return [
        stems_of(section.tokens_in(node.span))
        for section in change.new
        for node in (walk(section.parts) if inserted else ())
        if node.kind in (NodeKind.PARAGRAPH, NodeKind.ROW)
        and 2 * len(inserted.intersection(node.span)) > len(node.span)
    ]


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
    stems = stems_of(section.tokens_in(node.span))
    return not stems or not any(len(stems & other) >= _REWORDED * len(stems) for other in successors)


def _findings(
    gone: list[Node], blanked: list[Node], duplicates: list[Node], section: Section, change: Change
) -> Iterator[Finding]:
    def finding(rule: str, message: str, nodes: list[Node]) -> Finding:
        new, quote = tuple(kept.index for kept in change.new), quoted(spell(section.tokens_in(nodes[0].span)))
        clause, lost = nodes[0].path if nodes[0].is_clause else None, tuple(node.span for node in nodes)
        return Finding(
            rule,
            Severity.ERROR,
            message,
            (section.index,),
            new,
            quote=quote,
            clause=clause,
            lost=lost,
            term=nodes[0].term or None,
        )

    for node in (node for node in (*blanked, *gone) if node.is_clause):
        words = section.tokens_in(node.span)
        if not weight(words) or is_placeholder(words):
            continue
        blocks = node.term or node in blanked or weight(words) >= FEWEST_LOST
        message = f"{name_of_part(section, node.path)} was {'emptied' if node in blanked else 'removed'}"
        yield finding(
            "removed" if blocks else "item-removed", f"{message} ({counted(count_words(words), 'word')})", [node]
        )
    for kind, noun in _NOUNS.items():
        if nodes := [node for node in gone if node.kind is kind and not node.term]:
            yield finding("item-removed", f"{name_of(section)} lost {counted(len(nodes), noun)}", nodes)
    if duplicates:  # the twin may stand under a heading that we missed
        yield finding("item-removed", f"{name_of(section)} lost {counted(len(duplicates), 'duplicate')}", duplicates)
