"""Decide what is to be tracked: which pieces, rows and cells, and where each deletion goes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from gitdiff_sections.export.word.gaps import Pair, pair_pieces
from gitdiff_sections.export.word.pieces import DRAWING, MARK, Paragraph, Piece, Version, boxes_in
from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.markup import Element, child, name_of, nearest, properties
from gitdiff_sections.model import Cause, Kind, Op, Token
from gitdiff_sections.render.weave import Word
from gitdiff_sections.text.sequences import heaviest_increasing
from gitdiff_sections.text.words import SUPERSCRIPTS

_FEWEST_MOVED = 3  # words; fewer, unless they are a whole paragraph, are a deletion and an insertion


@dataclass
class Plan:
    old: Version
    new: Version
    deletions: dict[Piece, list[Piece]] = field(default_factory=dict)  # by the new piece that they stand before
    last_deletions: dict[Element, list[Piece]] = field(default_factory=dict)  # at the end of a container
    inserted: list[Element] = field(default_factory=list)  # tables, rows and cells
    deleted: list[tuple[Element, Element, Element | None]] = field(
        default_factory=list
    )  # a row or a cell, its new parent, its follower
    marks: list[tuple[Paragraph, Paragraph]] = field(default_factory=list)  # the paragraphs whose marks are paired
    homes: dict[Paragraph, Paragraph] = field(default_factory=dict)  # where the first kept word of each old one stands

    def follow(self, words: Iterable[Word]) -> None:
        """Tell the pieces what the comparison made of them."""
        moved: dict[tuple[int | None, Op], list[Token]] = defaultdict(list)
        for word in words:
            if word.old and word.new:
                self._pair(word.old, word.new)
            elif word.op is not Op.EQUAL:
                _mark_edited(self.new if word.new else self.old, word)
                if word.edit and word.cause is Cause.MOVED:
                    moved[word.edit.move_id, word.op].append(word.token)
        for move in [move for move, op in moved if op is Op.DELETE]:
            for old, new in zip(moved[move, Op.DELETE], moved[move, Op.INSERT], strict=False):
                self._pair(old, new)

    def _pair(self, old: Token, new: Token) -> None:
        a, b = old.origin, new.origin
        if a and b and not a.generated and not b.generated:
            before, after = self.old.piece_at(a), self.new.piece_at(b)
            if before and after and before.key == after.key:
                before.twin = after

    def match(self, old_container: Element, new_container: Element) -> None:
        old, new = self.old.flow(old_container), self.new.flow(new_container)
        a = b = 0
        for x, y in [*pair_pieces(old, new, self._anchors(old, new)), (len(old), len(new))]:
            if a < x or b < y:
                is_at_edge = not a or old[a - 1].ends_block or x == len(old) or old[x].key == MARK
                if not (is_at_edge and all(piece.is_blank for piece in (*old[a:x], *new[b:y]))):  # that is layout
                    self._track(old[a:x], new, range(b, y), new_container)
            if x < len(old):
                self._match_inside(old[x], new[y])
            a, b = x + 1, y + 1

    def _anchors(self, old: Sequence[Piece], new: Sequence[Piece]) -> list[tuple[int, int, int]]:
        places = {piece: at for at, piece in enumerate(new)}
        tables = {
            piece.element: at for at, piece in enumerate(new) if piece.paragraph is None and piece.element is not None
        }
        anchors = []
        for at, piece in enumerate(old):
            if piece.twin in places and not piece.is_edited and not piece.twin.is_edited:
                anchors.append((at, places[piece.twin], 1))
            elif piece.paragraph is None and piece.element is not None:
                anchors += [(at, *best) for best in self._votes(piece.element, tables).most_common(1)]
        return anchors

    def _votes(self, old: Element, candidates: dict[Element, int]) -> Counter[int]:
        """For the candidates in which its words have stayed."""
        homes = Counter(piece.twin.paragraph for piece in self.old.pieces_in(old) if piece.twin and not piece.is_edited)
        votes: Counter[int] = Counter()
        for paragraph, words in homes.items():
            holders = paragraph.element.iterancestors() if paragraph else ()
            votes.update({candidates[holder]: words for holder in holders if holder in candidates})
        return votes

    def _track(self, gone: list[Piece], new: Sequence[Piece], come: range, container: Element) -> None:
        for version, pieces in ((self.old, gone), (self.new, new[come.start : come.stop])):
            for piece in pieces:
                self._track_piece(version, piece)
        at = come.start
        while gone and at < come.stop and new[at].paragraph is None and not gone[-1].ends_block:
            at += 1  # words cannot stand before a table without a paragraph
        if gone and at < len(new):
            self.deletions.setdefault(new[at], []).extend(gone)
        elif gone:
            self.last_deletions[container] = gone

    def _track_piece(self, version: Version, piece: Piece) -> None:
        piece.is_tracked = True
        for whole in (piece.element, version.note_of(piece)):
            if whole is not None:
                self.track_whole(version, whole)

    def track_whole(self, version: Version, whole: Element) -> None:
        if version is self.new:
            self.inserted.append(whole)
        for piece in version.pieces_in(whole):
            piece.is_tracked, piece.may_move = True, False
            if (note := version.note_of(piece)) is not None and name_of(whole) not in ("footnote", "endnote"):
                self.track_whole(version, note)

    def _match_inside(self, old: Piece, new: Piece) -> None:
        if old.paragraph and new.paragraph:
            if old.key == MARK:
                self.marks.append((old.paragraph, new.paragraph))
            elif not old.is_blank:
                self.homes.setdefault(old.paragraph, new.paragraph)
        if old.element is None or new.element is None:
            return
        notes = self.old.note_of(old), self.new.note_of(new)
        if old.paragraph is None:
            for before, after in self._pair_children(old.element, new.element, "tr"):
                for cells in self._pair_children(before, after, "tc"):
                    self.match(*cells)
        elif notes[0] is not None and notes[1] is not None:
            self.match(notes[0], notes[1])
        else:
            for boxes in zip(boxes_in(old.element), boxes_in(new.element), strict=True):
                self.match(*boxes)

    def _pair_children(self, old: Element, new: Element, name: str) -> list[tuple[Element, Element]]:
        """The rows of two tables, or the cells of two rows. Those without a partner are tracked."""
        before, after = list(nearest(old, name)), list(nearest(new, name))
        if name == "tc" and len(before) == len(after):
            return list(zip(before, after, strict=True))
        places = {element: at for at, element in enumerate(after)}
        voted = [(a, *best) for a, element in enumerate(before) for best in self._votes(element, places).most_common(1)]
        pairs: list[Pair] = []
        a = b = 0
        voted = [vote for vote in voted if name == "tc" or not _is_merged_otherwise(before[vote[0]], after[vote[1]])]
        steady = [voted[at][:2] for at in heaviest_increasing([y for _, y, _ in voted], [n for *_, n in voted])]
        for x, y in [*steady, (len(before), len(after))]:
            # Of those that no word pairs, a cell keeps its place, and a row does if it says the same.
            for first in range(a, x):
                fitting = (at for at in range(b, y) if name == "tc" or self._is_same_row(before[first], after[at]))
                if (second := next(fitting, None)) is not None:
                    pairs.append((first, second))
                    b = second + 1
            pairs.append((x, y))
            a, b = x + 1, y + 1
        a = b = 0
        for x, y in pairs:
            for element in before[a:x]:
                self.track_whole(self.old, element)
                self.deleted.append((element, new, after[b] if b < len(after) else None))
            for element in after[b:y]:
                self.track_whole(self.new, element)
            a, b = x + 1, y + 1
        return [(before[x], after[y]) for x, y in pairs[:-1]]

    def _is_same_row(self, old: Element, new: Element) -> bool:
        before, after = (
            [p for p in version.pieces_in(row) if not p.is_blank] for version, row in ((self.old, old), (self.new, new))
        )
        return (
            not _is_merged_otherwise(old, new)
            and [piece.key for piece in before] == [piece.key for piece in after]
            and not any(p.is_edited for p in before)
        )

    def name_moves(self) -> None:
        """A deletion and an insertion that the comparison pairs word for word are the two ends of a move."""
        names = (f"move{number}" for number in count(1))
        for paragraph in self.old.paragraphs.values():
            for at, piece in enumerate(paragraph.pieces):
                if (
                    piece.twin
                    and piece.is_tracked
                    and not piece.move
                    and piece.twin.paragraph
                    and piece.twin.paragraph.part == paragraph.part
                ):
                    others = piece.twin.paragraph.pieces
                    if run := _moved_run(
                        paragraph.pieces[at:], others[others.index(piece.twin) :], not piece.start + piece.twin.start
                    ):
                        name = next(names)
                        for own in run:
                            own.move = name


def _is_merged_otherwise(old: Element, new: Element) -> bool:
    """Merging cells cannot be tracked so that it can be rejected, so the whole row is."""
    before, after = ([properties(child(cell, "tcPr")) for cell in nearest(row, "tc")] for row in (old, new))
    widths = [sum(integer(cell.get("gridSpan"), 1) for cell in cells) for cells in (before, after)]
    if len(before) != len(after):
        return widths[0] == widths[1]
    return ["vMerge" in cell for cell in before] != ["vMerge" in cell for cell in after]


def _moved_run(old: Sequence[Piece], new: Sequence[Piece], is_from_start: bool) -> list[Piece]:
    run: list[Piece] = []
    for pair in zip(old, new, strict=False):
        is_free = all(own.is_tracked and own.may_move and not own.move and own.element is None for own in pair)
        if not is_free or pair[0].key != pair[1].key or (pair[0].key == MARK and not is_from_start):
            break
        run += pair
    is_enough = bool(run) and (run[-1].key == MARK or sum(own.key.isalnum() for own in run[::2]) >= _FEWEST_MOVED)
    return run if is_enough else []


def _mark_edited(version: Version, word: Word) -> None:
    token = word.token
    if not (origin := token.origin):
        return
    if origin.generated:
        for piece in version.objects_at(origin) if word.cause is not Cause.RENUMBERED else ():
            is_its_picture = token.kind is Kind.PICTURE and piece.key.startswith(DRAWING)
            piece.is_edited |= is_its_picture or (token.key[0] in SUPERSCRIPTS and version.note_of(piece) is not None)
    elif (first := version.piece_at(origin)) and first.paragraph:
        pieces = first.paragraph.pieces
        for offset in range(first.start, min(first.start + len(token.text), pieces[-1].start)):
            piece = first.paragraph.piece_at(offset)
            piece.is_edited |= not piece.is_blank and piece.element is None
