"""Pair each edited sentence with what it became, so that an edit can be judged in its context."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from gitdiff_sections.model import Token, count_words, spell
from gitdiff_sections.model.draft import Draft, DraftSide, Stretch, Tie
from gitdiff_sections.text.force import force_alone
from gitdiff_sections.text.sentences import sentences_of
from gitdiff_sections.text.sequences import consecutive
from gitdiff_sections.text.words import squash, terms_of

_RELATED = 0.5  # share of the shorter of two sentences that the other has too
_LIGHT = 0.75  # likewise
_FEW = 3  # words and marks that even the shortest sentence may lose


class Passage(NamedTuple):
    """Whole sentences of one version, or words that moved."""

    side: DraftSide
    span: range
    edits: list[range]  # in step with those of the other version, so one is empty where only that has words

    @property
    def words(self) -> list[Token]:
        return self.side[self.span]

    @property
    def edited(self) -> int:
        """In words."""
        return sum(count_words(self.side[edit]) for edit in self.edits)

    def edit_in(self, span: range) -> int | None:
        """The first edit that takes or adds one of these words, or falls between them."""
        at = bisect_right(self.edits, span.start, key=lambda edit: edit.stop)
        return at if at < len(self.edits) and self.edits[at].start < span.stop else None

    def text(self, span: range) -> str:
        return " ".join(spell(word for word in self.side[span] if not word.block.private).split())

    def terms(self, edit: int) -> list[str]:
        return terms_of(word for word in self.side[self.edits[edit]] if word.is_wording)

    def binds_at(self, at: int) -> bool:
        """Whether the sentence there has legal force: its own, or that of the words which lead in to its list."""
        sentence, words = self.sentence_at(at), self.side.words
        if force_alone(self.side[sentence]):
            return True
        is_an_item = words[sentence.start].label or words[sentence.start].key.islower()
        ends = range(sentence.start - 1, 0, -1) if is_an_item else ()
        colon = next((end for end in ends if words[end].key == ":" and words[end + 1].opens_block), None)
        return colon is not None and force_alone(self.side[self.sentence_at(colon)]) is not None

    def sentence_at(self, at: int) -> range:
        sentences = sentences_of(self.side)
        return range(*sentences[bisect_right(sentences, at, key=lambda sentence: sentence[0]) - 1])


class Rewording(NamedTuple):
    draft: Draft  # that has the new passage
    old: Passage
    new: Passage
    is_rewritten: bool  # its sentences are new or gone, or have little in common

    @property
    def worded_edits(self) -> list[int]:
        """Without those that only change marks, links or the spelling of a word."""
        edits = range(len(self.new.edits))
        return [at for at in edits if squash("".join(self.old.terms(at))) != squash("".join(self.new.terms(at)))]

    @property
    def is_light(self) -> bool:
        """Whether one version stands in the other much as it is."""
        sides = (self.old, self.new)
        return not self.is_rewritten and any(own.edited <= max(_FEW, (1 - _LIGHT) * len(own.span)) for own in sides)


def find_rewordings(drafts: Sequence[Draft]) -> Iterator[Rewording]:
    """In the sections that both versions have, and in what moved."""
    for draft in drafts:
        if draft.old.sections and draft.new.sections and (differences := draft.differences):
            yield from _in_place(draft, differences)
    yield from _moved(drafts)


def new_clause(draft: Draft) -> Rewording:
    whole = range(len(draft.new.words))
    edits = _unmoved(Passage(draft.new, whole, []), whole)
    return Rewording(
        draft, Passage(draft.old, range(0), [range(0)] * len(edits)), Passage(draft.new, whole, edits), True
    )


def _in_place(draft: Draft, differences: Sequence[Stretch]) -> Iterator[Rewording]:
    for old, new, is_rewritten in _parts(draft):
        first = bisect_left(differences, True, key=lambda own: own.old.stop >= old.start and own.new.stop >= new.start)
        last = bisect_left(differences, True, key=lambda own: own.old.start > old.stop or own.new.start > new.stop)
        before, after = Passage(draft.old, old, []), Passage(draft.new, new, [])
        for stretch in differences[first:last]:
            for went, came in zip_longest(_unmoved(before, stretch.old), _unmoved(after, stretch.new)):
                _add_edit(before, went or _seam(old, stretch.old), after, came or _seam(new, stretch.new))
        if before.edits:
            yield Rewording(draft, before, after, is_rewritten)


def _add_edit(old: Passage, went: range, new: Passage, came: range) -> None:
    """Without a last word that only changed its capitals, as when a sentence gets another opening."""
    while went and came and old.side.words[went[-1]].key.lower() == new.side.words[came[-1]].key.lower():
        went, came = went[:-1], came[:-1]
    if went or came:
        old.edits.append(went)
        new.edits.append(came)


def _parts(draft: Draft) -> Iterator[tuple[range, range, bool]]:
    """Both sides, cut into the sentences that belong together, and what is rewritten between them."""
    old_end = new_end = 0
    for old, new in _related(draft):
        yield range(old_end, old.start), range(new_end, new.start), True
        yield old, new, False
        old_end, new_end = old.stop, new.stop
    yield range(old_end, len(draft.old.words)), range(new_end, len(draft.new.words)), True


def _related(draft: Draft) -> list[tuple[range, range]]:
    """A sentence that was cut in two is related to both parts."""
    old_sentences, new_sentences = _sentence_of_each_word(draft.old), _sentence_of_each_word(draft.new)
    shared: Counter[tuple[range, range]] = Counter()
    for tie, old, new in draft.stretches:
        if tie is not Tie.DIFFERENT:
            shared.update(zip(old_sentences[old.start : old.stop], new_sentences[new.start : new.stop], strict=False))
    related: list[tuple[range, range]] = []
    for (old, new), count in shared.items():
        shorter = min(len(old), len(new))
        if count < _RELATED * shorter or count < min(shorter, 2):  # a full stop alone relates nothing
            continue
        if related and (old.start < related[-1][0].stop or new.start < related[-1][1].stop):
            old_before, new_before = related.pop()
            old, new = range(old_before.start, old.stop), range(new_before.start, new.stop)
        related.append((old, new))
    return related


def _sentence_of_each_word(side: DraftSide) -> list[range]:
    return [sentence for start, end in sentences_of(side) for sentence in [range(start, end)] * (end - start)]


def _unmoved(passage: Passage, edit: range) -> list[range]:
    inside = range(max(edit.start, passage.span.start), min(edit.stop, passage.span.stop))
    return consecutive([at for at in inside if at not in passage.side.moves])


def _seam(span: range, edit: range) -> range:
    at = min(max(edit.stop, span.start), span.stop)
    return range(at, at)


def _moved(drafts: Sequence[Draft]) -> Iterator[Rewording]:
    origins = {move_id: (draft.old, span) for draft in drafts for move_id, span in _moves(draft.old).items()}
    for draft in drafts:
        for move_id, span in _moves(draft.new).items():
            old, new = Passage(*origins[move_id], []), Passage(draft.new, span, [])
            before, after = _gaps(old), _gaps(new)
            for run in [run for run in before if run in after]:
                _add_edit(old, before[run], new, after[run])
            if old.edits:
                yield Rewording(draft, old, new, is_rewritten=False)


def _moves(side: DraftSide) -> dict[int, range]:
    positions = defaultdict(list)
    for at, moved in side.moves.items():
        positions[moved.move_id].append(at)
    return {move_id: range(min(own), max(own) + 1) for move_id, own in positions.items()}


def _gaps(passage: Passage) -> dict[int, range]:
    """What stands before each run that both ends of a move have, and under -1 what follows the last."""
    gaps, end, moves = {}, passage.span.start, passage.side.moves
    for run, group in groupby((at for at in passage.span if at in moves), key=lambda at: moves[at].run):
        if run is not None:
            positions = list(group)
            gaps[run], end = range(end, positions[0]), positions[-1] + 1
    return gaps | {-1: range(end, passage.span.stop)}
