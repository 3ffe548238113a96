"""A guess makes no edit: what the match found in both versions, amid the same words, is not deleted and inserted."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.match import Match
from gitdiff_sections.match.links import TELLING, Link, in_order
from gitdiff_sections.model import Cause, Change, Document, Edit, Op, Token
from gitdiff_sections.text.words import keys

_Place = tuple[int, int]  # a block, and an offset in it: segmenting moves tokens, and this stays


def guessed_edits(
    changes: Sequence[Change], old: Document, new: Document, match: Match
) -> Iterator[tuple[Change, Edit]]:
    """The deletions that break this. Other capitals, another cell or item, and text that was hidden do not."""
    edits = [(change, edit) for change in changes for edit in change.all_edits if _rewrites(edit)]
    deleted = [(change, edit) for change, edit in edits if edit.op is Op.DELETE and not _is_rearranged(change, edit)]
    inserted = {_place(new.tokens[at]) for _, edit in edits for at in edit.new_span}
    if not deleted or not inserted or old.is_undivided or new.is_undivided:
        return
    blocks = {id(old.tokens[at].block) for _, edit in deleted for at in (edit.old_span[0], edit.old_span[-1])}
    steady = set(in_order(match.links))
    positions = {_place(token): at for at, token in enumerate(match.own.tokens) if id(token.block) in blocks}
    for change, edit in deleted:
        first, last = (positions[_place(old.tokens[at])] for at in (edit.old_span[0], edit.old_span[-1]))
        start, stop = match.own.starts[first], match.own.starts[last + 1]
        link = match.link_at(start)
        if link and link in steady and _is_amid(link, start, stop):
            image = match.other.span(start + link.other - link.own, stop + link.other - link.own)
            theirs = match.other.tokens[image.start : image.stop]
            is_spelt_alike = keys(theirs) == keys(match.own.tokens[first : last + 1])
            if is_spelt_alike and inserted.issuperset(map(_place, theirs)):
                yield change, edit


def _is_amid(link: Link, start: int, stop: int) -> bool:
    """A few words, or a passage with only its marks around it, can be paired in more than one right way."""
    return link.own + 1 < start and stop + 1 < link.own + link.size and TELLING <= stop - start <= link.size - TELLING


def _rewrites(edit: Edit) -> bool:
    is_declared = edit.slot or edit.is_recased or edit.cause is Cause.RENUMBERED
    return edit.op is not Op.EQUAL and edit.words > 0 and not is_declared


def _is_rearranged(change: Change, edit: Edit) -> bool:
    """The parts of a split or a merge are read one after the other, whatever stood between them."""
    return edit.cause is Cause.MOVED and len(change.old) + len(change.new) > 2


def _place(token: Token) -> _Place:
    return id(token.block), token.start
