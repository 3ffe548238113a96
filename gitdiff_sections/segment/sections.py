"""Lay the tokens out as one stream, raise the tree over it, and check that nothing was lost on the way."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import cache, partial
from typing import NamedTuple

from gitdiff_sections.model import (
    Cut,
    Document,
    Extraction,
    Kind,
    Node,
    NodeKind,
    ReaderReport,
    Reading,
    Section,
    Structure,
    Token,
    invariants,
)
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.segment.glossaries import with_definitions
from gitdiff_sections.segment.items import body_parts
from gitdiff_sections.segment.keyword_titles import with_keyword_titles
from gitdiff_sections.segment.paths import with_paths
from gitdiff_sections.segment.reasons import checked_set_aside, is_heading_mark
from gitdiff_sections.segment.tables import column_headings
from gitdiff_sections.text.labels import mark_footnotes, mark_labels
from gitdiff_sections.text.tokenise import split_words, tokenise
from gitdiff_sections.text.words import BULLETS, SOFT_HYPHEN

_TEXT = Kind.TEXT
_LAYOUT = re.compile(rf"[^\S ]|[{BULLETS}{SOFT_HYPHEN}’ʼ]")


class _Division(NamedTuple):
    cut: Cut
    number: list[Token]
    title: list[Token]
    closer: list[Token]
    body: list[Token]


def build_document(reading: Reading, path: str, digest: str) -> Document:
    report = {field.name: getattr(reading.extraction, field.name) for field in fields(ReaderReport)}
    report["notes"] = (*reading.extraction.notes, *reading.notes)
    return Document(path, digest, reading, cache(partial(_checked_structure, reading)), **report)


def _checked_structure(reading: Reading) -> Structure:
    structure = _structure(reading)
    read = [
        text for block in reading.extraction.blocks for text in (block.text, *(inset.text for inset in block.insets))
    ]
    read += [item.text for item in reading.extraction.set_aside]
    fault = invariants.unowned(structure.tree, structure.tokens)
    if not fault and not reading.is_proofread:
        fault = invariants.dropped(read, structure.tokens, _LAYOUT)
    return _undivided(reading.extraction, fault) if fault else structure


def _undivided(extraction: Extraction, fault: str) -> Structure:
    """All that the reader found, as plain text."""
    tokens = [token for own in tokenise(extraction.blocks) for token in own]
    set_aside = [(item, split_words(item.text, item.origin)) for item in extraction.set_aside]
    reading = Reading(
        extraction, tokens, [], set_aside, fault=f"{fault}, so it is compared as plain text, without sections"
    )
    return _structure(reading)._replace(plain_reading=reading)


def _structure(reading: Reading) -> Structure:
    divisions = _divide(reading)
    stream: list[Token] = []
    sections = []
    for index, division in enumerate(divisions):
        sections.append(_section(index, division, len(stream), reading.tokens[division.cut.start]))
        stream += (*division.number, *division.title, *division.closer, *division.body)
    headings = column_headings(stream)
    named = with_paths(with_keyword_titles(sections))
    sections = with_definitions([replace(section, parts=body_parts(section, headings)) for section in named])
    set_aside, faults = checked_set_aside(reading, sections)
    nodes = _nested(sections)
    for item, tokens in reading.set_aside:
        nodes.append(Node(NodeKind.ASIDE, range(len(stream), len(stream) + len(tokens)), name=item.kind))
        stream += tokens
    tree = Node(NodeKind.DOCUMENT, range(len(stream)), tuple(nodes))
    return Structure(tuple(sections), tuple(stream), tree, set_aside, (reading.fault,) if reading.fault else faults)


def _divide(reading: Reading) -> list[_Division]:
    tokens, cuts = reading.tokens, reading.cuts
    if tokens and (not cuts or cuts[0].start):
        cuts = [Cut(0, range(0), 0, None, 0), *cuts]
    ends = [*(cut.start for cut in cuts[1:]), len(tokens)]
    divisions = [_division(tokens, cut, end) for cut, end in zip(cuts, ends, strict=False)]
    mark_labels([division.body for division in divisions])
    for division in divisions:
        if division.body and division.body[-1].kind is Kind.FOOTNOTE:
            mark_footnotes(division.title, division.body)
    return divisions


def _division(tokens: Sequence[Token], cut: Cut, end: int) -> _Division:
    """Notes go last, so that their place does not depend on where a page or a paragraph ends."""
    number, title, closer = (
        [token for token in tokens[start:stop] if token.is_running_text]
        for start, stop in ((cut.start, cut.title.start), (cut.title.start, cut.title.stop), (cut.title.stop, cut.body))
    )
    body = [token for token in tokens[cut.start : cut.body] if not token.is_running_text]
    if not all(map(is_heading_mark, closer)):
        body, closer = [*body, *closer], []
    body += tokens[cut.body : end]
    if notes := [token for token in body if token.kind is not _TEXT and token.is_in_note]:
        body = [token for token in body if not token.is_in_note] + notes
    if body and body[0].gap != "\n":
        body[0] = body[0]._replace(gap="\n")
    return _Division(cut, number, title, closer, body)


def _section(index: int, division: _Division, start: int, first: Token) -> Section:
    title_start = start + len(division.number)
    return Section(
        index,
        division.cut.number,
        tuple(division.title),
        tuple(division.body),
        division.cut.level,
        first.page,
        first.block.line if division.cut.level else None,
        heading_span=range(start, title_start + len(division.title) + len(division.closer)),
        title_start=title_start,
    )


def _nested(sections: Sequence[Section]) -> list[Node]:
    below: dict[int | None, list[Node]] = {}
    for section, parent in reversed(list(zip(sections, parents(sections), strict=True))):
        heading = Node(NodeKind.HEADING, section.heading_span, path=section.path)
        children = (heading, *section.parts, *reversed(below.pop(section.index, [])))
        span = range(heading.span.start, children[-1].span.stop)
        below.setdefault(parent, []).append(Node(NodeKind.SECTION, span, children, section.path, section.own_title))
    return below.get(None, [])[::-1]
