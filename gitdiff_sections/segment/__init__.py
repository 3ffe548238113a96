"""Blocks to sections."""

from collections.abc import Sequence

from gitdiff_sections.model import Block, BlockKind, Document, Extraction, Section, Token
from gitdiff_sections.model.limits import MAX_SECTIONS, require_at_most
from gitdiff_sections.segment.candidates import Heading
from gitdiff_sections.segment.contents import take_contents
from gitdiff_sections.segment.keyword_titles import with_keyword_titles
from gitdiff_sections.segment.outline import find_headings
from gitdiff_sections.segment.repeats import mute_running_heads, take_table_headers
from gitdiff_sections.text.hyphens import settle_hyphens
from gitdiff_sections.text.labels import mark_labels
from gitdiff_sections.text.words import block_words, split_words


def segment(extraction: Extraction, path: str, digest: str) -> Document:
    require_at_most(MAX_SECTIONS, sum(bool(block.level) for block in extraction.blocks), "sections")  # before any work
    blocks, contents = take_contents(extraction.blocks)
    blocks, table_headers = take_table_headers(blocks)
    headings = find_headings(blocks) or _paragraph_headings(blocks)
    require_at_most(MAX_SECTIONS, len(headings), "sections")
    sections = settle_hyphens(_cut(blocks, headings))
    set_aside = [*mute_running_heads(extraction.set_aside, sections), *contents, *table_headers]
    set_aside.sort(key=lambda item: item.page or 0)
    return Document(
        path,
        digest,
        with_keyword_titles(sections),
        set_aside=tuple(set_aside),
        unreadable=extraction.unreadable,
        notes=extraction.notes,
        pictures=extraction.pictures,
        scans=extraction.scans,
        is_secret=extraction.is_secret,
    )


def _paragraph_headings(blocks: Sequence[Block]) -> list[Heading]:
    """With no headings at all, each paragraph is a section, along with the list or the table that it introduces."""
    return [
        Heading(at)
        for at, block in enumerate(blocks)
        if not at
        or (block.kind is BlockKind.PARAGRAPH and block.text[:1].isupper() and blocks[at - 1].text[-1:] != ":")
    ]


def _cut(blocks: Sequence[Block], headings: list[Heading]) -> list[Section]:
    if blocks and (not headings or headings[0].at):
        headings = [Heading(0, level=0), *headings]
    ends = [heading.at for heading in headings[1:]] + ([len(blocks)] if headings else [])
    bodies = [_body(blocks[h.last : end], h.body_start) for h, end in zip(headings, ends, strict=True)]
    mark_labels(bodies)
    sections = []
    for index, (heading, body) in enumerate(zip(headings, bodies, strict=True)):
        page, line = blocks[heading.at].page, blocks[heading.at].line
        number = heading.number.text if heading.number else None
        title = tuple(split_words(heading.title, page=page, line=line))
        sections.append(
            Section(index, number, title, tuple(body), heading.level, page, line if heading.level else None)
        )
    return sections


def _body(blocks: Sequence[Block], start: int) -> list[Token]:
    """Footnotes go last, so that their place does not depend on where a page or a paragraph ends."""
    words = block_words(blocks[0], start)
    for block in sorted(blocks[1:], key=lambda block: block.kind is BlockKind.FOOTNOTE):
        words += block_words(block)
    return words
