"""Turn a finished draft into edits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gitdiff_sections.diff.tidy import tidy
from gitdiff_sections.diff.word_diff import diff_words
from gitdiff_sections.model import Cause, Edit, Kind, Op, Token, count_words, spell
from gitdiff_sections.model.draft import Draft, Match, Side, Stretch


def edits_of(draft: Draft) -> tuple[Edit, ...]:
    edits: list[Edit] = []
    for stretch in draft.stretches:
        if stretch.match is Match.SAME:
            if edits and draft.old.words[stretch.old.start].gap and not draft.new.words[stretch.new.start].gap:
                _keep_old_space(edits)
            edits += _equal_edits(draft, stretch)
        else:
            edits += _one_sided_edits(Op.DELETE, draft.old, stretch.old, stretch.match)
            edits += _one_sided_edits(Op.INSERT, draft.new, stretch.new, stretch.match)
    return _hand_spaces_to_equal_text(edits)


def phrase_edits(old: Sequence[Token], new: Sequence[Token]) -> tuple[Edit, ...]:
    """The edits between two titles, or two headers."""
    draft = Draft(Side(()), Side(()), diff_words(old, new))
    draft.old.words, draft.new.words = ([word._replace(gap=word.gap and " ") for word in words] for words in (old, new))
    tidy(draft)
    return edits_of(draft)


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
        edits.insert(at + 1, replace(edits[at], op=Op.DELETE, text=" ", new_section=None, words=0))


def _owner(side: Side, at: int) -> int | None:
    section = side.section_at(at)
    return section.index if section else None


def _text(words: Sequence[Token]) -> str:
    return words[0].gap + spell(words)


def _equal_edits(draft: Draft, stretch: Stretch) -> Iterator[Edit]:
    def attributes(at: int) -> tuple[int | None, int | None, Kind, int | None]:
        word, twin = draft.new.words[at], min(stretch.old.start + at - stretch.new.start, stretch.old.stop - 1)
        return _owner(draft.old, twin), _owner(draft.new, at), word.kind, word.page

    for (old_section, new_section, kind, page), places in groupby(stretch.new, attributes):
        words = [draft.new.words[at] for at in places]
        yield Edit(Op.EQUAL, _text(words), None, None, old_section, new_section, page, kind, count_words(words))


def _one_sided_edits(op: Op, side: Side, span: range, match: Match) -> Iterator[Edit]:
    for (moved, section, kind), places in groupby(
        span, lambda at: (side.moves.get(at), _owner(side, at), side.words[at].kind)
    ):
        words = [side.words[at] for at in places]
        cause = (
            Cause.RENUMBERED if match is Match.RENUMBERED else Cause.MOVED if moved and moved.run is not None else None
        )
        old, new = (section, None) if op is Op.DELETE else (None, section)
        slot = str(words[0].slot) if match is Match.DISPLACED else None
        yield Edit(
            op,
            _text(words),
            cause,
            moved.move_id if moved else None,
            old,
            new,
            words[0].page,
            kind,
            count_words(words),
            slot,
        )


def _hand_spaces_to_equal_text(edits: list[Edit]) -> tuple[Edit, ...]:
    """Each word carries the space before it. Move those that both versions have, so that "30" is deleted, not " 30"."""
    texts = [edit.text for edit in edits]
    for (is_equal, _), group in groupby(
        range(len(edits)), lambda at: (edits[at].op is Op.EQUAL, edits[at].cause is Cause.RENUMBERED)
    ):
        if is_equal:
            continue
        places = list(group)
        before, after = places[0] - 1, places[-1] + 1
        if before >= 0 and edits[before].op is not Op.EQUAL:
            continue
        firsts = list({edits[at].op: at for at in reversed(places)}.values())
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
