"""Segment two versions again, with each as evidence for the other: on a hyphen, a header, a picture or a heading."""

from dataclasses import replace
from itertools import pairwise

from gitdiff_sections.model import AsideKind, Document, Reading
from gitdiff_sections.segment.attachments import set_attachments_aside, share_picture_names
from gitdiff_sections.segment.lent_headings import borrow_headings
from gitdiff_sections.segment.rearranging import set_ranges_aside
from gitdiff_sections.segment.sections import build_document
from gitdiff_sections.text.hyphens import settle_hyphens
from gitdiff_sections.text.words import keys

_FURNITURE = (AsideKind.HEADER, AsideKind.FOOTER, AsideKind.WATERMARK)


def segment_together(old: Document, new: Document) -> tuple[Document, Document]:
    before, after = old.reading, share_picture_names(new.reading, old.reading)
    for settle in (set_attachments_aside, _share_spellings, _share_furniture, _give_up_paragraphs):
        before, after = settle(before, after), settle(after, before)
    if not (old.is_undivided or new.is_undivided):
        before = borrow_headings(before, after)
        after = borrow_headings(after, before)
    return _rebuilt(old, before), _rebuilt(new, after)


def _rebuilt(document: Document, reading: Reading) -> Document:
    if reading is document.reading:
        return document
    rebuilt = build_document(reading, document.path, document.digest, document)
    return replace(rebuilt, faults=tuple(dict.fromkeys((*document.faults, *rebuilt.faults))))


def _share_spellings(reading: Reading, other: Reading) -> Reading:
    tokens = settle_hyphens(reading.tokens, other.tokens)
    return reading if tokens is reading.tokens else reading._replace(tokens=tokens)


def _has_headings(reading: Reading) -> bool:
    return any(cut.number or cut.title for cut in reading.cuts)


def _give_up_paragraphs(reading: Reading, other: Reading) -> Reading:
    """Paragraphs that stand in for sections give way when the other version has real headings."""
    return (
        reading._replace(cuts=[]) if reading.cuts and _has_headings(other) and not _has_headings(reading) else reading
    )


def _share_furniture(reading: Reading, other: Reading) -> Reading:
    """A one-page version cannot show that its header repeats; the longer version can."""
    tokens = reading.tokens
    if not tokens or tokens[-1].page != 1:
        return reading
    own = {item.value for item, _ in reading.set_aside}
    theirs = {keys(words): item for item, words in other.set_aside if item.kind in _FURNITURE and item.text not in own}
    starts = [at for at, token in enumerate(tokens) if token.opens_block]
    taken = {}
    for start, stop in pairwise([*starts, len(tokens)]):
        is_heading = any(cut.start <= start < cut.body for cut in reading.cuts)
        if not is_heading and (item := theirs.pop(keys(tokens[start:stop]), None)):
            taken[range(start, stop)] = replace(item, page=1, origin=tokens[start].origin)
    return set_ranges_aside(reading, taken)
