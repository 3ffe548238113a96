"""Find passages that were deleted in one place and inserted in another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from gitdiff_sections.match.words import common_runs, diff_key
from gitdiff_sections.model import Kind, Token, count_words
from gitdiff_sections.model.draft import Draft, DraftSide, Moved
from gitdiff_sections.text.sentences import sentence_spans, sentences_of
from gitdiff_sections.text.sorted_grids import cell_spans, is_resorted_list
from gitdiff_sections.text.trigrams import Trigram, trigrams
from gitdiff_sections.text.words import terms_of

_FEWEST_WORDS = 7  # in common; fewer could be a coincidence
_ALIKE = 0.7  # share of two sentences' words that they have in common
_VERBATIM = 12  # words in a row that are a move even without the rest of their sentence
_LONGEST_SENTENCE = 1000  # words; in a longer one, only verbatim runs are looked for
_COMMON = 30  # a trigram that is inserted more often than this points nowhere
_RIVALS = 5  # sentences that are compared in full with a deleted one


class _Piece(NamedTuple):
    """A sentence, or as much of one as was deleted or inserted."""

    draft: Draft
    side: DraftSide
    span: range
    limits: range  # the difference that it lies in
    whole: bool

    @property
    def words(self) -> list[Token]:
        return self.side[self.span]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(map(diff_key, self.words))

    @property
    def is_free(self) -> bool:
        return not any(at in self.side.moves for at in self.span)


def mark_moves(drafts: Sequence[Draft]) -> None:
    # A removed section stays one deletion: had much of it moved, it would have been found merged.
    deleted = [piece for draft in drafts if draft.new.sections for piece in _pieces(draft, draft.old)]
    inserted = [piece for draft in drafts for piece in _pieces(draft, draft.new)] if deleted else []
    marker = _Marker()
    for draft in drafts:
        for source, target in (*_moved_cells(draft), *_resorted_cells(draft)):
            marker.mark(source, target)
    deleted, inserted = (
        [piece for piece in pieces if not piece.side.moves or piece.is_free] for pieces in (deleted, inserted)
    )
    for source, target in _alike_sentences(deleted, inserted):
        if source.is_free and target.is_free:
            marker.mark(source, target)
    for source, target in _reordered_items(deleted, inserted):
        marker.mark(source, target)
    for source, target in _verbatim_runs(deleted, inserted):
        marker.mark(source, target)
    marker.join_neighbours(drafts)


def _pieces(draft: Draft, side: DraftSide) -> Iterator[_Piece]:
    spans = [stretch.old if side is draft.old else stretch.new for stretch in draft.differences]
    boundaries = {at for span in sentences_of(side) for at in span} if any(spans) else set()
    for span in filter(None, spans):
        start = span.start
        for end in [at for at in span[1:] if at in boundaries] + [span.stop]:
            if 2 * len(side.recased.intersection(range(start, end))) <= end - start:
                yield _Piece(draft, side, range(start, end), span, start in boundaries and end in boundaries)
            start = end


def _moved_cells(draft: Draft) -> Iterator[tuple[_Piece, _Piece]]:
    for old, new in draft.moved_cells:
        yield _Piece(draft, draft.old, old, old, True), _Piece(draft, draft.new, new, new, True)


def _resorted_cells(draft: Draft) -> Iterator[tuple[_Piece, _Piece]]:
    for stretch in draft.differences:
        if not draft.moved_cells and is_resorted_list(draft.old.words, draft.new.words, stretch):
            old, new = _cells(draft, draft.old, stretch.old), _cells(draft, draft.new, stretch.new)
            yield from ((piece, new[text]) for text, piece in old.items() if text in new)


def _cells(draft: Draft, side: DraftSide, span: range) -> dict[tuple[str, ...], _Piece]:
    pieces = (_Piece(draft, side, cell, cell, True) for cell in cell_spans(side.words, span))
    return {piece.keys: piece for piece in pieces}


def _alike_sentences(deleted: list[_Piece], inserted: list[_Piece]) -> list[tuple[_Piece, _Piece]]:
    """Pairs that are alike enough, the most alike first; of equals, those within one section."""
    terms = [terms_of(piece.words) for piece in inserted]
    holders: dict[Trigram, list[int]] = defaultdict(list)
    for at, words in enumerate(terms):
        for trigram in _trigrams_of_sentence(words):
            holders[trigram].append(at)
    found: list[tuple[float, bool, int, _Piece, _Piece]] = []
    for source in deleted:
        words = terms_of(source.words)
        votes = Counter(at for trigram in _trigrams_of_sentence(words) for at in holders.get(trigram, [])[:_COMMON])
        for at in sorted(votes, key=lambda at: (-votes[at], at))[:_RIVALS]:
            target = inserted[at]
            common = LCSseq.similarity(words, terms[at])
            likeness = 2 * common / (len(words) + len(terms[at]))
            needed = _FEWEST_WORDS if source.whole or target.whole else _VERBATIM
            if common >= needed and likeness >= _ALIKE:
                found.append((-likeness, source.draft is not target.draft, len(found), source, target))
    return [(source, target) for *_, source, target in sorted(found)]


def _trigrams_of_sentence(words: list[str]) -> set[Trigram]:
    fits = _FEWEST_WORDS <= len(words) <= _LONGEST_SENTENCE
    return set(trigrams(words)) if fits else set()


def _reordered_items(deleted: list[_Piece], inserted: list[_Piece]) -> Iterator[tuple[_Piece, _Piece]]:
    """Within a section, an item or a row that stands whole in another place has moved, however short it is."""

    def is_item(piece: _Piece) -> bool:
        words = piece.words
        is_cell = words[0].kind is Kind.ROW and not any(word.gap == "\t" for word in words)
        return (
            piece.whole
            and words[-1].key != ":"
            and piece.is_free
            and not is_cell
            and any(word.counts and word.key.isalpha() for word in words)
        )

    targets: dict[tuple[Draft, tuple[str, ...]], list[_Piece]] = defaultdict(list)
    for piece in filter(is_item, reversed(inserted)):
        targets[piece.draft, piece.keys].append(piece)
    for piece in filter(is_item, deleted):
        if same := targets.get((piece.draft, piece.keys)):
            yield piece, same.pop()


def _verbatim_runs(deleted: list[_Piece], inserted: list[_Piece]) -> Iterator[tuple[_Piece, _Piece]]:
    """Long identical runs, wherever the two layouts happen to end their sentences."""

    def seeds(pieces: list[_Piece]) -> Iterator[tuple[tuple[str, ...], _Piece, int]]:
        for piece in pieces:
            if piece.span.start == piece.limits.start and len(piece.limits) >= _VERBATIM:
                keys = list(map(diff_key, piece.side[piece.limits]))
                for offset, at in enumerate(piece.limits[: 1 - _VERBATIM]):
                    if at not in piece.side.moves:
                        yield tuple(keys[offset : offset + _VERBATIM]), piece, at

    holders: dict[tuple[str, ...], list[tuple[_Piece, int]]] = defaultdict(list)
    for seed, piece, at in seeds(inserted):
        holders[seed].append((piece, at))
    for seed, source, start in seeds(deleted):
        runs = [(_run_length(source, start, target, at), target, at) for target, at in holders.get(seed, [])[:_COMMON]]
        if runs:
            length, target, at = max(runs, key=lambda run: run[0])
            if count_words(source.side[range(start, start + length)]) >= _VERBATIM:
                yield source._replace(span=range(start, start + length)), target._replace(span=range(at, at + length))


def _run_length(source: _Piece, a: int, target: _Piece, b: int) -> int:
    length = 0
    for x, y in zip(range(a, source.limits.stop), range(b, target.limits.stop), strict=False):
        if (
            x in source.side.moves
            or y in target.side.moves
            or diff_key(source.side.words[x]) != diff_key(target.side.words[y])
        ):
            break
        length += 1
    return length


class _Marker:
    def __init__(self) -> None:
        self._moves: list[tuple[_Piece, _Piece]] = []
        self._runs = count()

    def mark(self, source: _Piece, target: _Piece) -> None:
        move = len(self._moves)
        self._moves.append((source, target))
        for piece in (source, target):
            piece.side.moves.update(dict.fromkeys(piece.span, Moved(move, None)))
        for a, b, length in common_runs(source.keys, target.keys):
            moved = Moved(move, next(self._runs))
            source.side.moves.update(dict.fromkeys(source.span[a : a + length], moved))
            target.side.moves.update(dict.fromkeys(target.span[b : b + length], moved))

    def join_neighbours(self, drafts: Sequence[Draft]) -> None:
        """Sentences that travelled together are one move, with any short ones among them. Number moves from 1."""
        order = {draft: at for at, draft in enumerate(drafts)}
        numbers: dict[int, int] = {}
        tips: dict[tuple[DraftSide, int, DraftSide, int], int] = {}
        ranked = sorted(enumerate(self._moves), key=lambda move: (order[move[1][0].draft], move[1][0].span.start))
        fresh = count(1)
        for move, (source, target) in ranked:
            numbers[move] = tips.get((source.side, source.span.start, target.side, target.span.start)) or next(fresh)
            a, b = source.span.stop, target.span.stop
            length = _run_length(source, a, target, b)
            ends = {end for _, end in sentence_spans(source.side.words[a : a + length + 1])}
            length = max((end for end in ends if end <= length), default=0)
            moved = Moved(move, next(self._runs))
            source.side.moves.update(dict.fromkeys(range(a, a + length), moved))
            target.side.moves.update(dict.fromkeys(range(b, b + length), moved))
            tips[source.side, a + length, target.side, b + length] = numbers[move]
        for draft in drafts:
            for side in (draft.old, draft.new):
                side.moves = {at: Moved(numbers[moved.move_id], moved.run) for at, moved in side.moves.items()}
        _join_runs(drafts)


def _join_runs(drafts: Sequence[Draft]) -> None:
    """Runs of one move that touch at both ends are one run."""
    old, new = [draft.old for draft in drafts], [draft.new for draft in drafts]
    previous = {second: first for first, second in _touching_runs(old) & _touching_runs(new)}
    firsts: dict[int, int] = {}
    for side in (*old, *new):
        for at, moved in sorted(side.moves.items()):
            if moved.run is None:
                continue
            if moved.run not in firsts:
                firsts[moved.run] = firsts[previous[moved.run]] if moved.run in previous else moved.run
            side.moves[at] = moved._replace(run=firsts[moved.run])


def _touching_runs(sides: Sequence[DraftSide]) -> set[tuple[int, int]]:
    found = set()
    for side in sides:
        for at, (move, run) in side.moves.items():
            after = side.moves.get(at + 1)
            if after and after.move_id == move and run is not None and after.run is not None and run != after.run:
                found.add((run, after.run))
    return found
