"""Which of the words that a redline deletes are lost wording, and how much they weigh."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cache, cached_property

from rapidfuzz import fuzz

from gitdiff_sections.model import Change, Comparison, Finding, Kind, Node, NodeKind, Op, Section, Status, Token, walk
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.text.sentences import sentence_spans, sentences
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, word_list
from gitdiff_sections.text.words import is_ideographic, squash, terms_of

FEWEST_LOST = 10  # words; rewording a very short clause is not gutting it
NEXT_TO_NOTHING = 3  # words
_IDEOGRAPH = 0.6  # words; an English translation has about six for ten Chinese characters
_SAME_TITLE = 85  # rapidfuzz ratio of a line and the heading that it became
_BLANK = word_list("placeholders.blank")
_PLACEHOLDER_WORDS = _BLANK | word_list("placeholders.around")

Wording = tuple[str, ...]


def weight(tokens: Iterable[Token]) -> float:
    """In words, for comparing with a limit."""
    firsts = "".join([first for token in tokens if (first := token.key[0]).isalnum() and not token.label])
    return len(firsts) if firsts.isascii() else sum(_IDEOGRAPH if is_ideographic(first) else 1 for first in firsts)


def word_positions(section: Section, span: range) -> list[int]:
    """Those of the span that hold words, and not punctuation or labels."""
    return [at for at in span if section.token(at).counts]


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
    if any(word.kind in (Kind.PICTURE, Kind.LINK, Kind.FIELD, Kind.OTHER) for word in section.words):
        return False
    return not weight(section.words) or is_placeholder(section.words)


class Losses:
    """Tells the removed sections whose wording is still there in another form."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    def is_duplicate(self, removed: Section) -> bool:
        """Whether a namesake that opens alike stays under the same headings, and none of its sentences is gone."""
        title = _wording(removed.title_words)
        has_twin = title in self._kept_titles and self._old_signatures[removed.index] in self._kept_signatures
        own = map(_wording, sentences(removed.words))
        return has_twin and all(wording in self._kept_sentences or wording in self._new_sentences for wording in own)

    def home_of(self, removed: Section) -> Section | None:
        """The section whose sentences were widened to say its own too, as "A pays" is to "A or B pays"."""
        own = [terms_of(sentence) for sentence in sentences(removed.words)]
        for home, terms, before, after in self._edited if own else ():
            is_held = terms.issuperset(own[0]) and all(
                any(_is_union(wide, narrow, before) for wide in after) for narrow in own
            )
            if is_held and not all(narrow in before for narrow in own):
                return home
        return None

    def still_stands(self, sentence: Iterable[Token]) -> bool:
        return _wording(sentence) in self._new_sentences

    def pasted_positions(self) -> set[int]:
        """A passage that was pasted twice may begin in the text above the first heading that it doubles."""
        found: set[int] = set()
        for change in self._comparison.changes:
            if self._comparison.old and not change.new and change.section.index and self.is_duplicate(change.section):
                above = self._comparison.old.sections[change.section.index - 1]
                for start, end in reversed(list(sentence_spans(above.words))):
                    if not self.still_stands(above.words[start:end]):
                        break
                    found.update(above.span[start:end])
        return found

    def is_contents(self, removed: Section) -> bool:
        """Whether it is called a table of contents, and only lists or links the headings."""
        assert self._comparison.old
        if squash(removed.own_title) not in map(squash, word_list("contents_titles")):
            return False
        named = {term for section in self._comparison.old.sections for term in terms_of(split_words(section.heading))}
        entries = (removed.tokens_in(node.span) for node in walk(removed.parts) if not node.children)
        return all(any(word.text.startswith("<#") for word in own) or named >= set(terms_of(own)) for own in entries)

    def became_a_heading(self, removed: Section) -> bool:
        """As "###Title" does when it gets its space."""
        line = " ".join(terms_of((*removed.title_words, *removed.words)))
        added = (change.section for change in self._comparison.changes if change.status is Status.ADDED)
        return any(fuzz.ratio(line, " ".join(terms_of(section.title_words))) >= _SAME_TITLE for section in added)

    @cached_property
    def _edited(self) -> list[tuple[Section, set[str], list[list[str]], list[list[str]]]]:
        """Each section that was edited: its terms, and those of each sentence before and after."""
        found = []
        for change in self._comparison.changes:
            if change.old and change.new and change.edits:
                before, after = (
                    [terms_of(own) for section in side for own in sentences(section.words)]
                    for side in (change.old, change.new)
                )
                found.append((change.new[0], set().union(*after), before, after))
        return found

    @cached_property
    def _new_sentences(self) -> set[Wording]:
        return _sentences_in(self._comparison.new.sections if self._comparison.new else ())

    @cached_property
    def _kept_sentences(self) -> set[Wording]:
        """What becomes of these is judged where they stood."""
        return _sentences_in(self._kept)

    @cached_property
    def _kept(self) -> list[Section]:
        return [section for change in self._comparison.changes if change.new for section in change.old]

    @cached_property
    def _kept_titles(self) -> set[Wording]:
        return {_wording(section.title_words) for section in self._kept}

    @cached_property
    def _old_signatures(self) -> list[tuple[Wording, ...]]:
        return _signatures(self._comparison.old.sections if self._comparison.old else ())

    @cached_property
    def _kept_signatures(self) -> set[tuple[Wording, ...]]:
        return {self._old_signatures[section.index] for section in self._kept}


def _is_union(wide: list[str], narrow: list[str], others: Iterable[list[str]]) -> bool:
    """Whether it is that sentence and one of the others in one, with nothing new but an "and" or an "or"."""

    def holds(part: list[str]) -> bool:
        rest = iter(wide)
        return 0 <= len(wide) - len(part) <= NEXT_TO_NOTHING and all(word in rest for word in part)

    return holds(narrow) and any(holds(own) and {*wide} <= {*narrow, *own, *CONJUNCTIONS} for own in others)


def _sentences_in(sections: Iterable[Section]) -> set[Wording]:
    return {_wording(sentence) for section in sections for sentence in sentences(section.words)}


def _signatures(sections: Sequence[Section]) -> list[tuple[Wording, ...]]:
    """Each section's title and first sentence, after those of the sections above it."""
    found: list[tuple[Wording, ...]] = []
    for section, parent in zip(sections, parents(sections), strict=True):
        own = _wording(section.title_words), _wording(next(iter(sentences(section.words)), ()))
        found.append(own if parent is None else found[parent] + own)
    return found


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
            return {(unit.kind, _wording(section.tokens_in(unit.span))) for unit in whole}

        for node in (unit for own in nodes if not lost.isdisjoint(own.span) for unit in units(own)):
            if is_mostly_in(node.span, lost) and (node.kind, _wording(section.tokens_in(node.span))) in kept():
                yield node
            elif node.children:
                yield from among(node.children)

    return list(among(section.parts))


def _wording(tokens: Iterable[Token]) -> Wording:
    return tuple([token.key for token in tokens if not token.label])
