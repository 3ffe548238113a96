"""Both versions of a change as one run of words, for the views that show whole documents."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz.distance import Indel

from gitdiff_sections.model import Cause, Change, Comparison, Edit, Op, Section, Token
from gitdiff_sections.text.words import keys


class Side(StrEnum):
    OLD = "old"
    NEW = "new"


class Word(NamedTuple):
    """An equal word may lack a side too, where the two versions cut the same letters into other words."""

    op: Op
    old: Token | None
    new: Token | None
    old_at: int = -1  # in the stream
    new_at: int = -1
    edit: Edit | None = None
    heads: Section | None = None  # the section whose heading it is a part of

    @property
    def token(self) -> Token:
        token = self.new or self.old
        assert token
        return token

    def on(self, side: Side) -> Token | None:
        return self.old if side is Side.OLD else self.new

    @property
    def cause(self) -> Cause | None:
        return self.edit.cause if self.edit else None

    @property
    def rewords(self) -> bool:
        return self.op is not Op.EQUAL and self.cause is None

    @property
    def is_changed(self) -> bool:
        """A word that moved is, and a number that only shifted is not."""
        return self.op is not Op.EQUAL and self.cause is not Cause.RENUMBERED


_RENUMBERED = Edit(Op.EQUAL, "", Cause.RENUMBERED)


class Loom:
    """Weaves the two versions of each change of a comparison into one run of words."""

    def __init__(self, comparison: Comparison) -> None:
        self._old, self._new = (side.tokens if side else () for side in (comparison.old, comparison.new))

    def weave(self, change: Change) -> list[Word]:
        """With the headings, also those that a merge lost or a split gained."""
        words = list(self._first_heading(change))
        lost, gained = list(change.old[1:]), list(change.new[1:])
        if not change.edits and change.old and change.new:
            words += self._equal(change.old[0].span, change.new[0].span)
        for edit in change.edits:
            while lost and edit.old_span and edit.old_span.start >= lost[0].start:
                words += self._whole_heading(Op.DELETE, lost.pop(0))
            while gained and edit.new_span and edit.new_span.start >= gained[0].start:
                words += self._whole_heading(Op.INSERT, gained.pop(0))
            words += self._of(edit)
        words += [word for section in lost for word in self._whole_heading(Op.DELETE, section)]
        return words + [word for section in gained for word in self._whole_heading(Op.INSERT, section)]

    def _of(self, edit: Edit, heads: Section | None = None) -> Sequence[Word]:
        if edit.op is Op.EQUAL:
            return self._equal(edit.old_span, edit.new_span, heads)
        return self._one_sided(edit.op, edit.old_span if edit.op is Op.DELETE else edit.new_span, edit, heads)

    def _one_sided(self, op: Op, span: range, edit: Edit | None, heads: Section | None) -> list[Word]:
        if op is Op.DELETE:
            return [Word(op, self._old[at], None, at, -1, edit, heads) for at in span]
        return [Word(op, None, self._new[at], -1, at, edit, heads) for at in span]

    def _equal(self, old: range, new: range, heads: Section | None = None) -> list[Word]:
        if len(old) == len(new):
            return [
                Word(Op.EQUAL, self._old[old_at], self._new[new_at], old_at, new_at, None, heads)
                for old_at, new_at in zip(old, new, strict=True)
            ]
        words = []
        for step in Indel.opcodes(keys(self._old[old.start : old.stop]), keys(self._new[new.start : new.stop])):
            before, after = old[step.src_start : step.src_end], new[step.dest_start : step.dest_end]
            if step.tag == "equal":
                words += self._equal(before, after, heads)
            else:
                both = (
                    *self._one_sided(Op.DELETE, before, None, heads),
                    *self._one_sided(Op.INSERT, after, None, heads),
                )
                words += [word._replace(op=Op.EQUAL) for word in both]
        return words

    def _whole_heading(self, op: Op, section: Section) -> list[Word]:
        return self._one_sided(op, section.heading_span, None, section)

    def _first_heading(self, change: Change) -> Iterator[Word]:
        if not change.old or not change.new:
            yield from self._whole_heading(Op.INSERT if change.new else Op.DELETE, change.section)
            return
        old, new = _heading_of(change.old[0]), _heading_of(change.new[0])
        heads = change.section
        if change.renumbered:
            yield from self._one_sided(Op.DELETE, old.number, _RENUMBERED, heads)
            yield from self._one_sided(Op.INSERT, new.number, _RENUMBERED, heads)
        else:
            yield from self._equal(old.number, new.number, heads)
        for edit in change.title_edits:
            yield from self._of(edit, heads)
        if not change.title_edits:
            yield from self._equal(old.title, new.title, heads)
        yield from self._equal(old.closing_marks, new.closing_marks, heads)


class _Heading(NamedTuple):
    number: range
    title: range
    closing_marks: range


def _heading_of(section: Section) -> _Heading:
    span, title = section.heading_span, range(section.title_start, section.title_start + len(section.title_words))
    return _Heading(range(span.start, title.start), title, range(title.stop, span.stop))
