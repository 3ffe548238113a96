"""Items, definitions, rows and paragraphs that went from a section which stayed, or from outside the sections."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gitdiff_sections.guard.captions import is_no_provision
from gitdiff_sections.guard.findings import finding_on
from gitdiff_sections.guard.losses import (
    FEWEST_LOST,
    NEXT_TO_NOTHING,
    dropped_duplicates,
    inserted_positions,
    is_mostly_in,
    is_placeholder,
    lost_positions,
    weight,
    word_positions,
)
from gitdiff_sections.guard.restatements import Restatements
from gitdiff_sections.guard.survivals import Survivals
from gitdiff_sections.model import (
    AsideKind,
    Change,
    Comparison,
    Edit,
    Finding,
    Node,
    NodeKind,
    Op,
    Section,
    count_words,
    owners,
    spell,
    walk,
)
from gitdiff_sections.text.sentences import sentence_spans, sentences
from gitdiff_sections.text.sequences import consecutive
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.wording import counted, name_of, name_of_part
from gitdiff_sections.text.words import stems_of

_GONE = 0.8  # share of its words; a diff may pair the rest with those of a neighbour that is worded alike
_REWORDED = 0.5  # share of its terms that new text must have, to be its successor
_RENAMED = 0.5  # share of its words that a definition may lose with its term, and be the same under another
_NOUNS = {NodeKind.BULLET: "bullet", NodeKind.ROW: "table row"}
_WORDED_ASIDES = set(AsideKind) - {AsideKind.LINK, AsideKind.PICTURE, AsideKind.CONTENTS}


def removed_parts(comparison: Comparison, restatements: Restatements) -> Iterator[Finding]:
    sections = comparison.new.sections if comparison.new else ()
    kept_terms = {node.term.casefold() for section in sections for node in walk(section.parts) if node.term}
    for change in comparison.changes:
        if not change.new or not change.lost:
            continue
        inserted = inserted_positions(change)
        successors = _new_passages(change, inserted)
        for section in change.old:
            lost = lost_positions(change, section, in_moves=False)
            blanked = list(_left_blank(change, section, lost, inserted))
            lost.difference_update(*(node.span for node in blanked))
            gone = [
                node
                for node in _gone(section.parts, section, lost, successors, kept_terms)
                if _is_substantial(node, section) or not restatements.restate_all(node, section)
            ]
            yield from _findings(gone, blanked, dropped_duplicates(change, section), section, change)


def removed_paragraphs(comparison: Comparison, restatements: Restatements) -> Iterator[Finding]:
    """In any language: the vocabulary only excuses. A short one or a cell that got other words is an edit."""
    redefined = {
        own.span.start for term in comparison.term_changes if term.new for own in term.old if not own.is_in_passing
    }
    for change in comparison.changes:
        if not change.new or not change.lost:
            continue
        successors = _new_passages(change, inserted_positions(change))
        pairs = pairwise(change.edits)
        replaced = {at for edit, after in pairs if after.op is Op.INSERT and after.words for at in edit.old_span}
        for section in change.old:
            lost = lost_positions(change, section, in_moves=False)
            for node in (node for node in _paragraphs(section, redefined) if not lost.isdisjoint(node.span)):
                words, own = section.tokens_in(node.span), lost.intersection(node.span)
                is_clause = weight(words) >= FEWEST_LOST and _is_numbered(node, section, change)
                is_small = weight(words) < FEWEST_LOST or (words[0].block.cell and not is_clause)
                is_edit = is_small and not replaced.isdisjoint(own)
                if is_edit or _keeps_a_sentence(section, node.span, lost) or is_no_provision(words, node, comparison):
                    continue
                if _is_gone(node, section, lost, successors) and (
                    is_clause or not restatements.restate_all(node, section)
                ):
                    rule, noun = ("removed", "numbered paragraph") if is_clause else ("item-removed", "paragraph")
                    message = f"{name_of(section)} lost a {noun} ({counted(count_words(words), 'word')})"
                    spans = consecutive(sorted(own))
                    yield finding_on(rule, message, [section], change.new, quote=spell(words), lost=spans)


def _is_numbered(paragraph: Node, section: Section, change: Change) -> bool:
    """By its section's number, where no title stays to bear that, or by one below it, as "3.1.2" is below 3.1."""
    keeps_its_title = section.title_words and section is change.old[0]
    if section.number and paragraph.span.start == section.start and not keeps_its_title:
        return True
    first = next(word for word in section.tokens_in(paragraph.span) if word.key[0].isalnum())
    return bool(section.number) and first.key.startswith(f"{section.number}.")


def _keeps_a_sentence(section: Section, span: range, lost: set[int]) -> bool:
    spans = (span[start:end] for start, end in sentence_spans(section.tokens_in(span)))
    return any(lost.isdisjoint(own) and weight(section.tokens_in(own)) > NEXT_TO_NOTHING for own in spans)


def _paragraphs(section: Section, redefined: set[int]) -> Iterator[Node]:
    """A name or a figure in a cell is none, and the rules on definitions answer for theirs."""
    defining = redefined | {at for node in walk(section.parts) if node.term for at in node.span}
    for node in walk(section.parts):
        if node.kind in (NodeKind.PARAGRAPH, NodeKind.NOTE) and node.span.start not in defining:
            is_in_cell = any(owner.kind is NodeKind.CELL for owner in owners(section.parts, node.span.start))
            if not is_in_cell or weight(section.tokens_in(node.span)) > NEXT_TO_NOTHING:
                yield node


def removed_asides(comparison: Comparison, survivals: Survivals) -> Iterator[Finding]:
    """A line of a header, a footer or the like that went whole, or a passage from one. A running title is none."""
    gone: dict[AsideKind, list[Edit]] = {}
    values = {item.value for item in comparison.old.set_aside} if comparison.old else set()
    for edit in comparison.set_aside_edits:
        is_title = edit.words <= NEXT_TO_NOTHING and edit.text[-1:].isalnum()
        is_much = (edit.text in values and not is_title) or edit.words >= FEWEST_LOST
        if not (edit.loses and is_much and edit.words and edit.set_aside in _WORDED_ASIDES):
            continue
        if not all(map(survivals.still_stands, sentences(split_words(edit.text)))):
            gone.setdefault(edit.set_aside, []).append(edit)
    for kind, edits in gone.items():
        message = f"the {kind.replace('-', ' ')} text lost {counted(sum(edit.words for edit in edits), 'word')}"
        yield finding_on("item-removed", message, quote=edits[0].text)


def removed_definitions(comparison: Comparison, reported: Sequence[Finding]) -> Iterator[Finding]:
    """However short it was, and even if another that is worded alike took its place. A renamed one is not gone."""
    spans = [span for finding in reported if finding.rule == "removed" for span in finding.lost]
    for term in comparison.term_changes:
        if term.new or term.old[0].is_in_passing or not comparison.old:
            continue
        section, span = comparison.old.sections[term.old_sections[0]], term.old[0].span
        change = next(change for change in comparison.changes if any(own is section for own in change.old))
        if not change.new or any(span.start in other for other in spans):
            continue
        words = word_positions(section, span)
        if len(lost_positions(change, section, in_moves=False).intersection(words)) > _RENAMED * len(words):
            spans.append(span)
            path, text = f'"{term.term}"', spell(section.tokens_in(span))
            message = f"{name_of_part(section, path)} was removed ({counted(len(words), 'word')})"
            yield finding_on(
                "removed", message, [section], change.new, quote=text, clause=path, lost=[span], term=term.term
            )


def _items(section: Section) -> Iterator[tuple[str, Node]]:
    """Each with its path within the section, such as "(b)(ii)"."""
    for node in walk(section.parts):
        if node.kind is NodeKind.ITEM:
            yield node.path.removeprefix(section.path), node


def _left_blank(change: Change, section: Section, lost: set[int], inserted: set[int]) -> Iterator[Node]:
    """The items in whose place there now is “Intentionally omitted” or the like."""
    blank = set()
    for kept in change.new:
        for path, item in _items(kept):
            if not inserted.isdisjoint(item.span) and is_placeholder(kept.tokens_in(item.span)):
                blank.add(path)
    for path, item in _items(section):
        if path in blank and is_mostly_in(word_positions(section, item.span), lost):
            yield item


def _new_passages(change: Change, inserted: set[int]) -> list[set[str]]:
    """The stems of each paragraph or row that is mostly new."""
    passages = []
    for section in change.new:
        for node in walk(section.parts):
            if node.kind in (NodeKind.PARAGRAPH, NodeKind.ROW) and is_mostly_in(node.span, inserted):
                passages.append(stems_of(section.tokens_in(node.span)))
    return passages


def _gone(
    nodes: Sequence[Node], section: Section, lost: set[int], successors: list[set[str]], kept_terms: set[str]
) -> Iterator[Node]:
    """The outermost only, so that an item with all of its own is one loss."""
    for node in nodes:
        if lost.isdisjoint(node.span):
            continue
        if node.kind in (NodeKind.ITEM, NodeKind.DEFINITION, *_NOUNS) and node.term.casefold() not in kept_terms:
            if _is_gone(node, section, lost, successors):
                yield node
                continue
            if node.kind not in _NOUNS:
                # An item whose own words went is gone, though the items under it may now stand under another.
                lead_in = node._replace(span=node.children[0].span, children=())
                if _is_gone(lead_in, section, lost, successors):
                    yield lead_in
        yield from _gone(node.children, section, lost, successors, kept_terms)


def _is_gone(node: Node, section: Section, lost: set[int], successors: list[set[str]]) -> bool:
    words = word_positions(section, node.span)
    if not words or len(lost.intersection(words)) < _GONE * len(words):
        return False
    stems = stems_of(section.tokens_in(node.span))
    return not stems or not any(len(stems & other) >= _REWORDED * len(stems) for other in successors)


def _is_substantial(node: Node, section: Section) -> bool:
    """Its loss blocks."""
    return node.is_clause and (bool(node.term) or weight(section.tokens_in(node.span)) >= FEWEST_LOST)


def _findings(
    gone: list[Node], blanked: list[Node], duplicates: list[Node], section: Section, change: Change
) -> Iterator[Finding]:
    def finding(rule: str, message: str, nodes: list[Node]) -> Finding:
        first = nodes[0]
        return finding_on(
            rule,
            message,
            [section],
            change.new,
            quote=spell(section.tokens_in(first.span)),
            clause=first.path if first.is_clause else None,
            lost=(node.span for node in nodes),
            term=first.term or None,
        )

    for node in (*blanked, *gone):
        words = section.tokens_in(node.span)
        if not node.is_clause or not weight(words) or is_placeholder(words):
            continue
        rule = "removed" if node in blanked or _is_substantial(node, section) else "item-removed"
        verb = "emptied" if node in blanked else "removed"
        message = f"{name_of_part(section, node.path)} was {verb} ({counted(count_words(words), 'word')})"
        yield finding(rule, message, [node])
    for kind, noun in _NOUNS.items():
        if nodes := [node for node in gone if node.kind is kind and not node.term]:
            yield finding("item-removed", f"{name_of(section)} lost {counted(len(nodes), noun)}", nodes)
    if duplicates:  # the twin may stand under a heading that we missed
        yield finding("item-removed", f"{name_of(section)} lost {counted(len(duplicates), 'duplicate')}", duplicates)
