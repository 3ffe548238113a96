"""Decide what is to be tracked: which pieces, rows and cells stay, and which are deleted or inserted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gitdiff_sections.export.word.gaps import Anchor, pair_pieces
from gitdiff_sections.export.word.merged import PiecePair, aligned, merged
from gitdiff_sections.export.word.pieces import Piece
from gitdiff_sections.export.word.rows import pair_cells, pair_rows, votes
from gitdiff_sections.export.word.version import WordVersion
from gitdiff_sections.extract.docx.markup import Element, child, name_of, nearest
from gitdiff_sections.model import Cause, Kind, Op, Token
from gitdiff_sections.model.redline import Word
from gitdiff_sections.text.words import SUPERSCRIPTS
from gitdiff_sections.wordml.bits import Role, boxes_in, parts_of
from gitdiff_sections.wordml.formatting import run_differs, settings_differ
from gitdiff_sections.wordml.pairs import Pair, with_gaps


class MergedFlow(NamedTuple):
    """Of two bodies, cells, notes, text boxes or headers."""

    old: Element
    new: Element
    steps: list[PiecePair]


class Removal(NamedTuple):
    """A row or a cell that only the old file has."""

    element: Element
    parent: Element  # in the new file
    follower: Element | None
    is_pending: bool  # it is struck out already


@dataclass
class TrackingPlan:
    old: WordVersion
    new: WordVersion
    merges: list[MergedFlow] = field(default_factory=list)
    kept: list[tuple[Element, Element]] = field(default_factory=list)  # tables, rows and cells
    inserted: list[Element] = field(default_factory=list)  # tables, rows, cells, drawings, notes and headers
    removals: list[Removal] = field(default_factory=list)
    marks: dict[Element, Element] = field(default_factory=dict)  # for an old paragraph, the new one that has its mark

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
        for before, after in zip(self.old.pieces_of(old), self.new.pieces_of(new), strict=False):
            if before.key == after.key and not before.is_blank:
                before.twin, after.twin = after, before

    def match(self, old_container: Element, new_container: Element) -> None:
        """Pair the pieces of two containers, and track those that are left over."""
        old, new = self.old.flows[old_container], self.new.flows[new_container]
        pairs = []
        for a, b in pair_pieces(old, new, self._anchors(old, new)):
            if self._is_formatted_twice(old, new, (a, b)):
                old[a].twin = new[b].twin = None  # or they would make a move
            else:
                pairs.append((a, b))
        steps = merged(old, new, pairs)
        self.merges.append(MergedFlow(old_container, new_container, steps))
        for before, after in steps:
            if before and after:
                self._match_inside(before, after)
            elif (piece := before or after) and piece.key:
                self._track(self.old if before else self.new, piece)

    def sections(self) -> Iterator[tuple[Element, Element]]:
        """The settings of those of Word's sections that both files have."""
        holders = [(child(old, "pPr"), child(new, "pPr")) for old, new in self.marks.items()]
        for old, new in (*holders, (self.old.package.body, self.new.package.body)):
            before, after = child(old, "sectPr"), child(new, "sectPr")
            if before is not None and after is not None:
                yield before, after

    def _anchors(self, old: Sequence[Piece], new: Sequence[Piece]) -> list[Anchor]:
        tables = {piece.element: piece.at for piece in new if piece.role is Role.TABLE}
        anchors = []
        for piece in old:
            twin = piece.twin
            if twin and twin.at < len(new) and new[twin.at] is twin and not piece.is_edited and not twin.is_edited:
                anchors.append(Anchor(piece.at, twin.at, 1))
            elif piece.role is Role.TABLE:
                anchors += [Anchor(piece.at, *best) for best in votes(self.old, piece.element, tables).most_common(1)]
        return anchors

    def _is_formatted_twice(self, old: Sequence[Piece], new: Sequence[Piece], pair: Pair) -> bool:
        """Word holds one change of formatting in a place. Ours would settle theirs, so we delete and insert instead."""
        before, after = old[pair[0]], new[pair[1]]
        if before.role is Role.MARK and before.element.find("{*}pPr/{*}pPrChange") is not None:
            was, now = self.old.formats.of_paragraph(before.element), self.new.formats.of_paragraph(after.element)
            # A mark can be deleted and inserted only before another paragraph.
            return settings_differ(was, now, True) and bool(old[pair[0] + 1].paragraph and new[pair[1] + 1].paragraph)
        runs = (bit.run for bit in before.bits if before.role is Role.TEXT)
        if all(child(child(run, "rPr"), "rPrChange") is None for run in runs):
            return False
        return any(
            run_differs(self.old.formats.of_run(was.run, ""), self.new.formats.of_run(now.run, ""), True)
            for was, now in aligned(before, after)
            if was and now
        )

    def _track(self, version: WordVersion, piece: Piece) -> None:
        piece.is_tracked = True
        if piece.role in (Role.TABLE, Role.OBJECT):
            self.track_whole(version, piece.element)
        if (note := version.note_of(piece)) is not None:
            self.track_whole(version, note)

    def track_whole(self, version: WordVersion, whole: Element) -> None:
        if version is self.new:
            self.inserted.append(whole)
        for piece in version.pieces_in(whole):
            piece.is_tracked, piece.may_move = True, False
            if (note := version.note_of(piece)) is not None and name_of(whole) not in ("footnote", "endnote"):
                self.track_whole(version, note)

    def _match_inside(self, old: Piece, new: Piece) -> None:
        if old.role is Role.MARK:
            self.marks[old.element] = new.element
        elif old.role is Role.TABLE:
            self._match_tables(old.element, new.element)
        elif old.role is Role.OBJECT:
            old_note, new_note = self.old.note_of(old), self.new.note_of(new)
            if old_note is not None and new_note is not None:
                self.match(old_note, new_note)
            for boxes in zip(boxes_in(old.element), boxes_in(new.element), strict=True):
                self.match(*boxes)

    def _match_tables(self, old: Element, new: Element) -> None:
        self.kept.append((old, new))
        for before, after in self._keep(old, new, pair_rows((self.old, self.new), parts_of(old), parts_of(new))):
            for cells in self._keep(before, after, pair_cells(self.old, parts_of(before), parts_of(after))):
                self.match(*cells)

    def _keep(self, old: Element, new: Element, pairs: Sequence[Pair]) -> list[tuple[Element, Element]]:
        """These rows of two tables, or these cells of two rows. The others are tracked."""
        before, after = parts_of(old), parts_of(new)
        waiting = iter(nearest(old, "tr" if name_of(old) == "tbl" else "tc"))  # with those that are struck out
        for _, come, pair in with_gaps(pairs, len(before), len(after)):
            follower = after[come.start] if come.start < len(after) else None
            while (element := next(waiting, None)) is not None and (not pair or element is not before[pair[0]]):
                self.track_whole(self.old, element)
                self.removals.append(Removal(element, new, follower, element not in before))
            for at in come:
                self.track_whole(self.new, after[at])
        kept = [(before[old_at], after[new_at]) for old_at, new_at in pairs]
        self.kept += kept
        return kept


def _mark_edited(version: WordVersion, word: Word) -> None:
    token = word.token
    if (origin := token.origin) and origin.generated and word.cause is not Cause.RENUMBERED:
        for piece in version.objects_at(origin):
            is_its_picture = token.kind is Kind.PICTURE and piece.key.startswith("<drawing>")
            is_its_note = token.key[0] in SUPERSCRIPTS and version.note_of(piece) is not None
            if is_its_picture or is_its_note:
                piece.is_edited = True
    for piece in version.pieces_of(token):
        if not piece.is_blank and piece.role is Role.TEXT:
            piece.is_edited = True
