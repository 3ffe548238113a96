"""A change cut down to its edited sentences, each with a little context, and named by its item or its cell."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from gitdiff_sections.model import Cause, Change, Edit, Kind, NodeKind, Op, Section, Token, walk
from gitdiff_sections.model.redline import Line, Phrase, remark
from gitdiff_sections.redline import Clause
from gitdiff_sections.render.phrases import (
    folded,
    joined_phrases,
    phrases_of,
    split_lines,
    text_of,
    with_replacements_told,
)
from gitdiff_sections.render.places import with_place
from gitdiff_sections.render.summary import regrouping, signature
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.wording import counted, legible, opening

_FOLD_TO = 1_500  # characters of a removed or an added section
_CONTEXT = 70  # characters on each side of an edit
_GRACE = 40  # more are shown if they complete the sentence
_LONG_EDIT = 60  # characters from which old and new wording get a line each
_REST_OF_ADDRESS = re.compile(r"(://[^/<>]+/)[^<>]{20,}")  # of a link that stays, its site is enough


class _Piece(NamedTuple):
    """An edit, or as much of an equal one as lies in one sentence and one cell."""

    text: str
    opens_sentence: bool
    opens_cell: bool
    edit: Edit | None = None  # unless it is equal
    label: str = ""  # of an item or a note, if it starts with one
    signature: str = ""  # to show after it


def heading_lines(change: Change, with_title: bool) -> list[Line]:
    """The edits of its title, and the parts of a split or a merge."""
    title = [[remark("title: "), *phrases_of(change.title_edits)]] if with_title else []
    return title + [[remark(f"{word}: "), Phrase(Op.EQUAL, names)] for word, names in regrouping(change)]


def lines_of(clause: Clause, fold: bool) -> list[Line]:
    """With its title and its parts, for a view that has no headline to put them in."""
    change = clause.change
    lines = heading_lines(change, change.retitled)
    if change.old and change.new:
        return lines + excerpts(clause)
    shown, hidden = folded(change.section, _FOLD_TO if fold else None)
    lines += split_lines([Phrase(Op.INSERT if change.new else Op.DELETE, shown)])
    if hidden:
        lines.append([remark(f"({counted(hidden, 'more word')}; --full shows them)")])
    return lines


def excerpts(clause: Clause) -> list[Line]:
    change, moves = clause.change, clause.redline.moves
    sentences = _Sentences(clause)
    # One signature for all edits stands in the headline.
    signed = len({signature(edit) for edit in change.edits} - {""}) > 1
    lines: list[Line] = []
    resorted: list[str] = []
    for end, group in groupby(change.edits, _end_of_move):
        edits = list(group)
        if end is None:
            lines += sentences.edited(edits, signed)
            continue
        move, op = end
        is_within = moves.source(move) is moves.target(move)
        text = "".join(legible(edit.text, edit.kind) for edit in edits)
        gist = Phrase(Op.EQUAL, opening(text.strip().replace("\t", " │ "), _CONTEXT))
        if op is Op.DELETE:
            if not is_within:
                lines.append([remark(f"{moves.note(edits[0])}: "), gist])
        elif is_within and (terms := _terms_moved(change, edits)):
            resorted += terms
            lines += sentences.edited(moves.passage(move), signed)
        else:
            note = moves.landmark(move) if is_within else moves.note(edits[0])
            first, *rest = sentences.edited(moves.passage(move), signed=False) or [[gist]]
            lines += [[remark(f"{note}: "), *first], *rest]
    if resorted:
        lines.append([remark("in another order: "), Phrase(Op.EQUAL, ", ".join(resorted))])
    return _gather_moved_cells(lines) if any(edit.kind is Kind.ROW for edit in change.edits) else lines


def _end_of_move(edit: Edit) -> tuple[int, Op] | None:
    return None if edit.move_id is None else (edit.move_id, edit.op)


def _terms_moved(change: Change, edits: Sequence[Edit]) -> list[str]:
    """If a passage is whole definitions, their terms."""
    span = range(edits[0].new_span.start, edits[-1].new_span.stop)
    definitions = (definition for section in change.new for definition in section.definitions)
    inside = {definition.span: definition.term for definition in definitions if definition.span.start in span}
    is_whole = set(span) == set().union(*inside)
    return [f'"{term}"' for term in inside.values()] if is_whole else []


def _gather_moved_cells(lines: list[Line]) -> list[Line]:
    """A re-sorted list is one line, not one for each name."""
    gathered: list[Line] = []
    for line in lines:
        if gathered and _is_unedited_move(gathered[-1]) and _is_unedited_move(line):
            texts = f"{gathered[-1][1].text} · {line[1].text}"
            gathered[-1] = [remark("moved here: "), Phrase(Op.EQUAL, texts)]
        else:
            gathered.append(line)
    return gathered


def _is_unedited_move(line: Line) -> bool:
    return [phrase.op for phrase in line] == [None, Op.EQUAL] and line[0].text.startswith("moved here")


class _Sentences:
    def __init__(self, clause: Clause) -> None:
        comparison, self._change = clause.redline.comparison, clause.change
        old, new = (side.sections if side else () for side in (comparison.old, comparison.new))
        self._sections, self._starts = {Op.DELETE: old, Op.INSERT: new}, cache(self._find_starts)

    def _find_starts(self, side: Op, index: int) -> tuple[set[int], set[int]]:
        """Of its sentences, and of the cells that follow another in their row."""
        section = self._sections[side][index]
        rows = (node for node in walk(section.parts) if node.kind is NodeKind.ROW)
        cells = {cell.span.start for row in rows for cell in row.children if cell.span.start in row.span[1:]}
        return {section.start + start for start, _ in sentence_spans(section.words)}, cells

    def edited(self, edits: Sequence[Edit], signed: bool) -> list[Line]:
        if not any(edit.rewords for edit in edits):
            return []
        lines = []
        for sentence in _cut(list(self._pieces(edits)), by_cell=False):
            has_columns = any(piece.edit and piece.edit.column for piece in sentence)
            cells = _cut(sentence, by_cell=True) if has_columns else [sentence]
            for pieces in cells:
                lines += self._lines(_signed(pieces) if signed else pieces)
        return lines

    def _lines(self, pieces: list[_Piece]) -> list[Line]:
        edits = [piece.edit for piece in pieces if piece.edit]
        if len(edits) == 2 and all(edit.slot for edit in edits) and edits[0].op is not edits[1].op:
            return _displaced(edits[0], edits[1], "".join(piece.signature for piece in pieces))
        lines = _in_context(pieces, edits[-1].page) if edits else []
        if lines:
            edit = next((edit for edit in edits if edit.column and edit.op is Op.INSERT), edits[0])
            lines[0] = with_place(lines[0], edit, self._section_of(edit), self._change, pieces[0].label)
        return lines

    def _pieces(self, edits: Sequence[Edit]) -> Iterator[_Piece]:
        for edit in edits:
            if edit.cause is Cause.RENUMBERED and edit.op is Op.DELETE:
                continue  # a number that only followed a renumbering reads as it now stands
            if edit.rewords:
                first = self._section_of(edit).tokens_in(edit.old_span or edit.new_span)[:1]
                yield _Piece(text_of(edit), *self._opens(edit), edit, _label_of(first))
            else:
                yield from self._equal_pieces(edit)

    def _opens(self, edit: Edit) -> tuple[bool, bool]:
        """Whether it opens a sentence, and whether a cell, on each side that it has."""
        sides = [(Op.DELETE, edit.old_section, edit.old_span), (Op.INSERT, edit.new_section, edit.new_span)]
        starts = [(span.start, *self._starts(side, index)) for side, index, span in sides if index is not None and span]
        opens_sentence = bool(starts) and all(start in sentences for start, sentences, _ in starts)
        return opens_sentence, any(start in cells for start, _, cells in starts)

    def _equal_pieces(self, edit: Edit) -> Iterator[_Piece]:
        assert edit.new_section is not None
        tokens = self._sections[Op.INSERT][edit.new_section].tokens_in(edit.new_span)
        sentences, cells = self._starts(Op.INSERT, edit.new_section)
        offset = edit.text.find(tokens[0].text) - len(tokens[0].gap)
        cuts = {0: (*self._opens(edit), _label_of(tokens))}  # by offset in the text
        for position, token in zip(edit.new_span, tokens, strict=True):
            opens_sentence, opens_cell = position in sentences, position in cells
            if position > edit.new_span.start and (opens_sentence or opens_cell):
                cuts[offset] = opens_sentence, opens_cell, _label_of([token])
            offset += len(token.gap) + len(token.text)
        for start, stop in pairwise([*cuts, len(edit.text)]):
            opens_sentence, opens_cell, label = cuts[start]
            text = (
                _REST_OF_ADDRESS.sub(r"\1…", edit.text[start:stop]) if edit.kind is Kind.LINK else edit.text[start:stop]
            )
            yield _Piece(legible(text, edit.kind), opens_sentence, opens_cell, label=label)

    def _section_of(self, edit: Edit) -> Section:
        return self._sections[edit.op][(edit.old_section if edit.op is Op.DELETE else edit.new_section) or 0]


def _signed(pieces: list[_Piece]) -> list[_Piece]:
    """With a note on who tracked them after each run of edits that have the same signature."""
    signatures = {at: signature(piece.edit) for at, piece in enumerate(pieces) if piece.edit}
    notes = {}
    for text, run in groupby(signatures, signatures.__getitem__):
        if text:
            notes[max(run)] = f" ({text})"
    return [piece._replace(signature=notes.get(at, "")) for at, piece in enumerate(pieces)]


def _cut(pieces: list[_Piece], by_cell: bool) -> list[list[_Piece]]:
    """Into sentences or cells. A deletion stays with the insertion that takes its place."""
    groups: list[list[_Piece]] = []
    for before, piece in zip([None, *pieces], pieces, strict=False):
        starts = piece.opens_cell if by_cell else piece.opens_sentence
        if before and before.edit and piece.edit:
            is_replacement = before.edit.op is Op.DELETE and piece.edit.op is Op.INSERT
            is_inside = is_replacement and not (piece.opens_cell or piece.opens_sentence)  # its column may be renamed
            is_new_cell = is_replacement and not before.edit.column and not before.text.endswith("\n")
            is_same_cell = piece.edit.slot or is_inside or is_new_cell or before.edit.column == piece.edit.column
            starts = not is_same_cell or (starts and not is_replacement)
        if starts or not groups:
            groups.append([])
        groups[-1].append(piece)
    return groups


def _in_context(pieces: list[_Piece], page: int | None) -> list[Line]:
    phrases = joined_phrases(phrase for piece in pieces for phrase in _shown(piece))
    cut: Line = []
    for at, (op, text, *_) in enumerate(phrases):
        replaced = cut[-1].text if cut and cut[-1].op is Op.DELETE else ""
        if op is Op.EQUAL:
            text = _context(text, after_edit=at > 0, before_edit=at + 1 < len(phrases))
        elif len(text) > _LONG_EDIT and len(replaced) > _LONG_EDIT:
            text = f"\n{text}"
        cut.append(Phrase(op, text))
    told = with_replacements_told(cut, page)
    return [line for line in split_lines(told) if any(phrase.op is not Op.EQUAL for phrase in line)]


def _shown(piece: _Piece) -> list[Phrase]:
    if not piece.edit:
        return [Phrase(Op.EQUAL, piece.text)]
    op, text = piece.edit.op, piece.text
    if not piece.signature:
        return [Phrase(op, text)]
    words = text.rstrip()
    phrases = [Phrase(op, words), remark(piece.signature), Phrase(Op.EQUAL, text[len(words) :])]
    return [phrase for phrase in phrases if phrase.text]


def _label_of(tokens: Sequence[Token]) -> str:
    return tokens[0].text if tokens and tokens[0].label else ""


def _displaced(old: Edit, new: Edit, signature: str) -> list[Line]:
    """The same words in another place are shown once."""
    changed_column = old.column and new.column and old.column != new.column
    was, now = (old.column, new.column) if changed_column else (old.slot, new.slot)
    row = f"{new.row}, " if new.row and new.row == old.row else ""
    note = remark(f"{row}{was} → {now}: ")
    words = [Phrase(Op.EQUAL, legible(new.text).strip()), remark(signature)]
    return [[note, *line] for line in split_lines(words)]


def _context(text: str, after_edit: bool, before_edit: bool) -> str:
    """Unchanged text, cut to what follows the edit before it and what leads to the one after it."""
    if len(text) <= (_CONTEXT + _GRACE) * (2 if after_edit and before_edit else 1):
        return text
    head, tail = text[:_CONTEXT].rpartition(" ")[0], text[-_CONTEXT:].partition(" ")[2]
    head = head if len(head) > _CONTEXT // 2 else text[:_CONTEXT]
    tail = tail if len(tail) > _CONTEXT // 2 else text[-_CONTEXT:]
    return "\n".join([f"{head} …" if after_edit else "", f"… {tail}" if before_edit else ""])
