"""Which of the words that a redline deletes are lost wording, and how much they weigh."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cache

from gitdiff_sections.model import Change, Comparison, Finding, Kind, Node, NodeKind, Op, Section, Token
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import is_ideographic, terms_of

FEWEST_LOST = 10  # words; rewording a very short clause is not gutting it
NEXT_TO_NOTHING = 3  # words
_IDEOGRAPH = 0.6  # words; an English translation has about six for ten Chinese characters
_BLANK = word_list("placeholders.blank")
_PLACEHOLDER_WORDS = _BLANK | word_list("placeholders.around")

Wording = tuple[str, ...]


def weight(tokens: Iterable[Token]) -> float:
    """In words, for comparing with a limit."""
    firsts = "".join([token.key[0] for token in tokens if token.counts])
    return len(firsts) if firsts.isascii() else sum(_IDEOGRAPH if is_ideographic(first) else 1 for first in firsts)


def word_positions(section: Section, span: range) -> list[int]:
    """Those of the span that hold words, and not punctuation or labels."""
    return [at for at, word in zip(span, section.tokens_in(span), strict=True) if word.counts]


def is_mostly_in(positions: Collection[int], among: Container[int]) -> bool:
    return sum(at in among for at in positions) > len(positions) / 2


def sentences_in(section: Section) -> list[range]:
    """Its title is the first, since another way to cut the document may take that for text."""
    title = range(section.title_start, section.start)
    return [title, *(section.span[start:end] for start, end in sentence_spans(section.words))]


def lost_by(finding: Finding, comparison: Comparison) -> set[int]:
    """The positions in the old stream of which a finding says that they went."""
    old, new = comparison.sections_of(finding)
    spans = finding.lost if new else [range(section.title_start, section.span.stop) for section in old]
    return {at for span in spans for at in span}


def is_placeholder(tokens: Iterable[Token]) -> bool:
    """“[Reserved]”, “This clause is intentionally left blank.”"""
    terms = set(terms_of(tokens))
    return terms <= _PLACEHOLDER_WORDS and not terms.isdisjoint(_BLANK)


def says_nothing(section: Section) -> bool:
    """Whether its body is empty, struck out or a placeholder. A picture or a link says something."""
    if {word.kind for word in section.words} & {Kind.PICTURE, Kind.LINK, Kind.FIELD, Kind.OTHER}:
        return False
    return not weight(section.words) or is_placeholder(section.words)


def inserted_positions(change: Change) -> set[int]:
    return {at for edit in change.edits if edit.op is Op.INSERT and edit.rewords for at in edit.new_span}


def _deleted_positions(change: Change, section: Section, in_moves: bool) -> set[int]:
    edits = (edit for edit in change.edits if edit.loses and edit.old_section == section.index)
    return {at for edit in edits if in_moves or edit.move_id is None for at in edit.old_span}


def lost_positions(change: Change, section: Section, in_moves: bool = True) -> set[int]:
    """The section's tokens that are gone. `in_moves` counts those that were edited out of a passage that moved."""
    duplicates = (node.span for node in dropped_duplicates(change, section))
    return _deleted_positions(change, section, in_moves).difference(*duplicates)


def dropped_duplicates(change: Change, section: Section) -> list[Node]:
    """The sentences and items that went, and had a twin beside them which stays. Rows may repeat in earnest."""
    lost = _deleted_positions(change, section, in_moves=False)

    if not lost:
        return []

    def units(node: Node) -> list[Node]:
        if node.kind is not NodeKind.PARAGRAPH:
            return [] if node.kind is NodeKind.ROW else [node]
        return [node._replace(span=node.span[start:end]) for start, end in sentence_spans(section.tokens_in(node.span))]

    def among(nodes: Sequence[Node]) -> Iterator[Node]:
        @cache
        def kept() -> set[tuple[NodeKind, Wording]]:
            whole = (unit for node in nodes for unit in units(node) if lost.isdisjoint(unit.span))
            return {(unit.kind, wording_of(section.tokens_in(unit.span))) for unit in whole}

        for node in (unit for own in nodes if not lost.isdisjoint(own.span) for unit in units(own)):
            if is_mostly_in(node.span, lost) and (node.kind, wording_of(section.tokens_in(node.span))) in kept():
                yield node
            elif node.children:
                yield from among(node.children)

    return list(among(section.parts))


def wording_of(tokens: Iterable[Token]) -> Wording:
    return tuple([token.key for token in tokens if not token.label])
