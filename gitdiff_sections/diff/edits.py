"""Turn a finished draft into edits."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise, repeat
from typing import NamedTuple

from gitdiff_sections.diff.tidy import tidy
from gitdiff_sections.match.words import diff_words
from gitdiff_sections.model import Cause, Edit, NodeKind, Op, Section, Token, count_words, owners, spell
from gitdiff_sections.model.draft import Draft, DraftSide, Stretch, Tie, coalesce


class _Place(NamedTuple):
    clause: str | None = None
    row: str | None = None
    column: str | None = None


def edits_of(draft: Draft) -> tuple[Edit, ...]:
    edits: list[Edit] = []
    for stretch in coalesce(_without_idle_walls(draft.stretches)):
        if stretch.tie is Tie.SAME:
            if edits and draft.old.words[stretch.old.start].gap and not draft.new.words[stretch.new.start].gap:
                _keep_old_space(edits)
            edits += _equal_edits(draft, stretch)
        else:
            edits += _one_sided_edits(Op.DELETE, draft.old, stretch.old, stretch.tie)
            edits += _one_sided_edits(Op.INSERT, draft.new, stretch.new, stretch.tie)
    return _hand_spaces_to_equal_text(edits)


def _without_idle_walls(stretches: list[Stretch]) -> Iterator[Stretch]:
    """Only between two differences does a wall keep anything apart."""
    last: Tie | None = None
    for stretch in stretches:
        if stretch.tie is not Tie.WALL or last is Tie.DIFFERENT:
            yield stretch
            last = stretch.tie


def title_edits(old: Section, new: Section) -> tuple[Edit, ...]:
    """None unless its wording changed: the mark of a footnote may shift."""
    if old.own_title == new.own_title:
        return ()
    edits = phrase_edits(old.title_words, new.title_words, old.title_start, new.title_start)
    return edits if any(edit.rewords for edit in edits) else ()


def phrase_edits(
    old: Sequence[Token], new: Sequence[Token], old_start: int = 0, new_start: int = 0
) -> tuple[Edit, ...]:
    """The edits between two titles or two headers, which stand at these places in their streams."""

    def side(words: Sequence[Token], start: int) -> DraftSide:
        spaced = tuple([word._replace(gap=" ") if word.opens_block else word for word in words])
        return DraftSide((Section(0, None, (), spaced, 0, heading_span=range(start, start)),))

    draft = Draft(side(old, old_start), side(new, new_start), diff_words(old, new))
    tidy(draft)
    return tuple(replace(edit, old_section=None, new_section=None) for edit in edits_of(draft))


def _keep_old_space(edits: list[Edit]) -> None:
    """Equal text is spaced as the new version has it, which must not run two words of the old one together."""
    at = next((at for at in range(len(edits) - 1, -1, -1) if edits[at].op is not Op.INSERT), None)
    if at is None or (at == len(edits) - 1 and edits[at].op is Op.EQUAL):
        return
    if edits[at].op is Op.DELETE:
        edits[at] = replace(edits[at], text=edits[at].text + " ")
    elif edits[at + 1].text[0].isspace():
        edits[at] = replace(edits[at], text=edits[at].text + edits[at + 1].text[0])
        edits[at + 1] = replace(edits[at + 1], text=edits[at + 1].text[1:])
    else:
        before = edits[at]
        edits.insert(
            at + 1, Edit(Op.DELETE, " ", old_section=before.old_section, page=before.old_page, kind=before.kind)
        )


def _text(words: Sequence[Token]) -> str:
    return words[0].gap + spell(words)


def _equal_edits(draft: Draft, stretch: Stretch) -> Iterator[Edit]:
    """One for each section, kind and page. The same letters may be cut into more tokens on one side."""
    old, new = draft.old, draft.new
    parts = [slice(None)]
    if len(stretch.old) == len(stretch.new):
        pairs = zip(old[stretch.old], new[stretch.new], strict=True)
        marks: list[Hashable] = [(after.kind, after.page, before.page) for before, after in pairs]
        if len(old.sections) > 1 or len(new.sections) > 1:
            places = zip(marks, stretch.old, stretch.new, strict=True)
            marks = [(mark, old.locate(a)[0].index, new.locate(b)[0].index) for mark, a, b in places]
        sizes = (len(list(group)) for _, group in groupby(marks))
        parts = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))] or parts
    for a, b in ((stretch.old[part], stretch.new[part]) for part in parts):
        (before, old_start), (after, new_start), words = old.locate(a.start), new.locate(b.start), new[b]
        yield Edit(
            Op.EQUAL,
            _text(words),
            old_section=before.index,
            new_section=after.index,
            page=words[0].page,
            kind=words[0].kind,
            words=count_words(words),
            old_span=range(old_start, old_start + len(a)),
            new_span=range(new_start, new_start + len(b)),
            old_page=old.words[a.start].page,
            new_page=words[0].page,
        )


def _places(side: DraftSide, span: range) -> Iterator[tuple[int, _Place]]:
    """For each token, its section and its place there. A row that is edited whole is in no one column."""
    at = span.start
    while at < span.stop:
        section, position = side.locate(at)
        nodes = owners(section.parts, position)
        place, stop = _Place(), section.span.stop
        if nodes:
            place, stop = _Place(nodes[-1].path or None), nodes[-1].span.stop
        if term := next((own for own in section.definitions if position in own.span and not own.is_in_passing), None):
            stop = min(stop, term.span.stop)
            is_named = (place.clause or "").startswith('"') or term.span == section.span
            if not is_named:
                place = _Place(f'"{term.term}"')
        for row, cell in pairwise(nodes):
            if row.kind is NodeKind.ROW:
                is_whole = span.start - at <= row.span.start - position and row.span.stop - position <= span.stop - at
                is_header = bool(cell.name) and cell.cell is not None and not cell.cell.row
                place = place._replace(row=None if is_header else row.name or None, column=cell.name or None)
                if is_whole and not (at in side.moves or at in side.slots):
                    place, stop = _Place(row.path or None, row.name or None), row.span.stop
        length = min(stop - position, span.stop - at)
        yield from repeat((section.index, place), length)
        at += length


def _one_sided_edits(op: Op, side: DraftSide, span: range, tie: Tie) -> Iterator[Edit]:
    def marks(entry: tuple[int, tuple[int, _Place]]) -> Hashable:
        at, place = entry
        return side.moves.get(at), side.slots.get(at), side.words[at].kind, at in side.recased, place

    for _, group in groupby(zip(span, _places(side, span), strict=True), marks):
        (first, (section, place)), *rest = group
        words, start = side.words[first : first + 1 + len(rest)], side.locate(first)[1]
        moved, cause = side.moves.get(first), None
        if tie is Tie.RENUMBERED:
            cause = Cause.RENUMBERED
        elif moved and moved.run is not None:
            cause = Cause.MOVED
        own, page = range(start, start + len(words)), words[0].page
        edit = Edit(
            op,
            _text(words),
            cause,
            moved.move_id if moved else None,
            page=page,
            kind=words[0].kind,
            words=count_words(words),
            slot=side.slots.get(first),
            is_recased=first in side.recased,
            clause=place.clause,
            row=place.row,
            column=place.column,
        )
        if op is Op.DELETE:
            yield replace(edit, old_section=section, old_span=own, old_page=page)
        else:
            yield replace(edit, new_section=section, new_span=own, new_page=page)


def _hand_spaces_to_equal_text(edits: list[Edit]) -> tuple[Edit, ...]:
    """Each word carries the space before it. Move those that both versions have, so that "30" is deleted, not " 30"."""
    texts = [edit.text for edit in edits]
    sorts = [(edit.op is Op.EQUAL, edit.cause is Cause.RENUMBERED) for edit in edits]
    for (is_equal, _), group in groupby(range(len(edits)), sorts.__getitem__):
        if is_equal:
            continue
        places = list(group)
        before, after = places[0] - 1, places[-1] + 1
        if before >= 0 and edits[before].op is not Op.EQUAL:
            continue
        firsts = list({edits[at].op: at for at in reversed(places)}.values())  # the first deletion and insertion
        gap = max((texts[at][:1] for at in firsts), key=lambda first: (not first.isspace(), first != " "))
        is_followed_by_space = after < len(edits) and edits[after].op is Op.EQUAL and texts[after][:1].isspace()
        if before < 0 or (gap.isspace() and (len(firsts) == 2 or is_followed_by_space)):
            for at in firsts:
                texts[at] = texts[at].lstrip()
            if before >= 0:
                texts[before] += gap
            if len(firsts) == 1 and is_followed_by_space:
                texts[places[-1]] += texts[after][0]
                texts[after] = texts[after][1:]
    if texts:
        texts[0] = texts[0].lstrip()
    return tuple(
        edit if text is edit.text else replace(edit, text=text) for edit, text in zip(edits, texts, strict=True)
    )
