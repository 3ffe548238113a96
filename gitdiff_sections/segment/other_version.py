"""Segment two versions again, with each as evidence for the other: on a hyphen, a header, a picture or a heading."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from gitdiff_sections.model import AsideKind, Document, Format, Reading, SetAside, Token, Trace
from gitdiff_sections.segment.carried import set_uncarried_aside, share_picture_names
from gitdiff_sections.segment.lent_headings import borrow_headings
from gitdiff_sections.segment.rearranging import set_ranges_aside, with_traces
from gitdiff_sections.segment.sections import build_document
from gitdiff_sections.text.hyphens import settle_hyphens
from gitdiff_sections.text.words import keys

_FURNITURE = (AsideKind.HEADER, AsideKind.FOOTER, AsideKind.WATERMARK)
_EDGE = 30  # tokens, about as many as the other lines of a header have
_OPENING = 2  # tokens by which an item is known
_UNKNOWN_GLYPH = "\ufffd"


def segment_together(
    old: Document,
    new: Document,
    gone: Sequence[tuple[int, Trace]] = (),
    come: Sequence[tuple[int, Trace]] = (),
    picture_names: Mapping[str, str] | None = None,
) -> tuple[Document, Document]:
    """`gone` and `come` are the traces that only the old and only the new version has."""
    before, after = with_traces(old.reading, gone, "old"), with_traces(new.reading, come, "new")
    if picture_names:
        after = share_picture_names(after, picture_names)
    for settle in (set_uncarried_aside, _share_spellings, _share_bullets, _share_furniture, _give_up_paragraphs):
        before, after = settle(before, after), settle(after, before)
    if not (old.is_undivided or new.is_undivided):
        before = borrow_headings(before, after)
        after = borrow_headings(after, before)
    return _rebuilt(old, before), _rebuilt(new, after)


def _rebuilt(document: Document, reading: Reading) -> Document:
    if reading is document.reading:
        return document
    rebuilt = build_document(reading, document.path, document.digest)
    return replace(rebuilt, content=document.content, faults=tuple(dict.fromkeys((*document.faults, *rebuilt.faults))))


def _share_spellings(reading: Reading, other: Reading) -> Reading:
    tokens = settle_hyphens(reading.tokens, other.tokens)
    return reading if tokens is reading.tokens else reading._replace(tokens=tokens)


def _has_headings(reading: Reading) -> bool:
    return any(cut.number or cut.title for cut in reading.cuts)


def _give_up_paragraphs(reading: Reading, other: Reading) -> Reading:
    """Paragraphs that stand in for sections give way when the other version has real headings."""
    if reading.cuts and _has_headings(other) and not _has_headings(reading):
        return reading._replace(cuts=[])
    return reading


def _share_bullets(reading: Reading, other: Reading) -> Reading:
    """Word can make any character a bullet. A PDF only prints it, before the same words."""
    if reading.extraction.format is not Format.PDF or other.extraction.format is not Format.WORD:
        return reading
    theirs = other.tokens
    bullets = {
        keys(theirs[at : at + _OPENING]): token.block.bullet
        for at, token in enumerate(theirs)
        if token.opens_block and token.block.bullet and token.block.bullet != token.text
    }
    glyphs = {*bullets.values(), _UNKNOWN_GLYPH}
    taken = {}
    for at, token in enumerate(reading.tokens):
        if token.text in glyphs and token.opens_line:
            bullet = bullets.get(keys(reading.tokens[at + 1 : at + 1 + _OPENING]))
            if bullet and token.text in (bullet, _UNKNOWN_GLYPH):
                taken[range(at, at + 1)] = SetAside(
                    AsideKind.BULLET, token.text, token.page, origin=token.origin, is_mentioned=True
                )
    return set_ranges_aside(reading, taken)


def _share_furniture(reading: Reading, other: Reading) -> Reading:
    """A header that stands on one page only cannot show that it is one. Word says so, and a longer version shows it.

    So a line that the other version has among its furniture, and no longer in its text, is furniture here too.
    """
    formats = {reading.extraction.format, other.extraction.format}
    is_one_page = bool(reading.tokens) and reading.tokens[-1].page == 1
    kinds = _FURNITURE if is_one_page and len(formats) == 1 else (*_FURNITURE, AsideKind.CONTENTS)
    theirs = {_letters(words): item for item, words in other.set_aside if item.kind in kinds}
    if not theirs or not (is_one_page or formats == {Format.PDF, Format.WORD}):
        return reading
    own, in_their_text = _lines(reading, theirs), _lines(other, theirs)
    taken = {}
    for text, spans in own.items():
        surplus = len(spans) - len(in_their_text.get(text, ()))
        is_contents = theirs[text].kind is AsideKind.CONTENTS
        likely = [span for span in reversed(spans) if is_contents or _is_at_edge(reading.tokens, span)]
        likely = [span for span in likely if not reading.tokens[span.start].block.level]  # a heading stays one
        for span in likely[: max(0, surplus)]:
            first = reading.tokens[span.start]
            taken[span] = replace(theirs[text], page=first.page, origin=first.origin, is_mentioned=True)
    return set_ranges_aside(reading, taken)


def _letters(tokens: Sequence[Token]) -> str:
    return "".join([token.key for token in tokens if token.is_wording and token.key != "..."])


def _lines(reading: Reading, wanted: Container[str]) -> dict[str, list[range]]:
    """Where each of these texts fills a line of the running text."""
    starts = [at for at, token in enumerate(reading.tokens) if token.opens_line]
    found = defaultdict(list)
    for start, stop in pairwise([*starts, len(reading.tokens)]):
        if (text := _letters(reading.tokens[start:stop])) in wanted:
            found[text].append(range(start, stop))
    return found


def _is_at_edge(tokens: list[Token], span: range) -> bool:
    """Of its page. Word has no pages, but a text box at its very start is at the top of the first."""
    before, after = span.start - _EDGE, span.stop + _EDGE
    return before < 0 or after >= len(tokens) or tokens[before].page != tokens[after].page
