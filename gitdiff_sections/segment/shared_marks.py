"""Numbers and bullets that one version declares, and the other draws as pictures, as any glyph, or as a sign."""

from collections.abc import Iterator
from dataclasses import replace

from gitdiff_sections.match import Match
from gitdiff_sections.model import AsideKind, Block, BlockKind, Format, Reading, SetAside, Token, spell
from gitdiff_sections.segment.rearranging import exchanged, set_ranges_aside
from gitdiff_sections.text.numbering import SIGNED
from gitdiff_sections.text.wording import counted

_UNKNOWN_GLYPH = "\ufffd"


def share_marks(old: Reading, new: Reading, found: Match) -> tuple[Reading, Reading]:
    return _with_marks_of(old, new, found.flipped), _with_marks_of(new, old, found)


def _signs_that_are_bullets(reading: Reading, found: Match) -> dict[range, SetAside]:
    """The other version has a list there. In the same format, its bullet must be that very sign."""
    taken = {}
    signed = {id(block) for block in reading.extraction.blocks if SIGNED.match(block.text)}
    for at, sign in enumerate(reading.tokens[:-1] if signed else ()):
        place = found.own.starts[at + 1]
        if id(sign.block) in signed and not sign.start and sign.is_wording and (link := found.link_at(place)):
            twin = found.other.tokens[found.other.after(place + link.other - link.own)]
            is_item = twin.block.kind is BlockKind.BULLET and twin.opens_block
            if is_item and (twin.block.bullet == sign.text or twin.block.format is not sign.block.format):
                taken[range(at, at + 1)] = _as_bullet(sign)
    return taken


def _as_bullet(mark: Token) -> SetAside:
    return SetAside(AsideKind.BULLET, mark.text, mark.page, origin=mark.origin, is_mentioned=True)


def _with_marks_of(reading: Reading, source: Reading, found: Match) -> Reading:
    """`found` is as the source sees it."""
    bullets = _signs_that_are_bullets(reading, found.flipped)
    if reading.extraction.format is not Format.PDF or not source.extraction.format.is_marked_up:
        return set_ranges_aside(reading, bullets)
    drawn = {
        (layout.page, line) for layout in reading.extraction.layouts if not layout.part for line in layout.led_by_shapes
    }
    tokens, numbers = list(reading.tokens), {}
    for number, block, at in _openings(source, found):
        first, before = tokens[at], tokens[at - 1]
        is_bullet = at and before.opens_line and block.bullet and before.text in (block.bullet, _UNKNOWN_GLYPH)
        if is_bullet and not found.flipped.link_over(range(at - 1, at)):
            bullets[range(at - 1, at)] = _as_bullet(before)
        elif number and first.origin and (first.page, first.origin.line) in drawn and first.opens_line:
            numbers[at] = [own._replace(page=first.page) for own in number]
            tokens[at] = first._replace(gap=" ")
    if not numbers:
        return set_ranges_aside(reading, bullets)
    # They count as read, or dividing the text would seem to have added them.
    read = Block(spell(own for number in numbers.values() for own in number), (), Format.PDF)
    note = (
        f"draws {counted(len(numbers), 'number')} as shapes, which cannot be read and are taken from the other version"
    )
    extraction = replace(reading.extraction, blocks=(*reading.extraction.blocks, read))
    reading = reading._replace(extraction=extraction, tokens=tokens, notes=(*reading.notes, note))
    return exchanged(reading, numbers, bullets)


def _openings(source: Reading, found: Match) -> Iterator[tuple[list[Token], Block, int]]:
    """Each block with its automatic number if that has no match, and where the other version has its first word."""
    tokens = source.tokens
    for start in (at for at, token in enumerate(tokens) if token.opens_block):
        block, at = tokens[start].block, start
        while at < len(tokens) and tokens[at].block is block and (origin := tokens[at].origin) and origin.generated:
            at += 1
        if (block.bullet or at > start) and at < len(tokens) and (link := found.link_at(found.own.starts[at])):
            is_matched = link.own <= found.own.starts[start]
            yield (
                [] if is_matched else tokens[start:at],
                block,
                found.other.after(found.own.starts[at] - link.own + link.other),
            )
