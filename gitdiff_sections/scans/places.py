"""Carry a scan's doubts and filled blanks into the comparison: name their clauses, and tell their edits from others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gitdiff_sections.model import (
    Block,
    Change,
    Comparison,
    Document,
    Doubt,
    Edit,
    Kind,
    OnScan,
    Op,
    Origin,
    Run,
    Section,
    Status,
    Token,
    owners,
)
from gitdiff_sections.text.wording import name_of

_MARK = "[?]"

_Identity = tuple[int, int]  # segmenting makes tokens anew, but leaves each its block and its place in that
_Kinds = dict[_Identity, OnScan | None]


class ScanPlace(NamedTuple):
    kind: OnScan
    doubt: Doubt
    scanned: Sequence[Token] = ()  # none for a header that was not found
    agreed: Sequence[Token] = ()


def doubt_mark(host: Block, gap: str, page: int) -> Token:
    """It stands in the text like a comment, so every view shows it, and even where the scan has no word."""
    runs = (Run(_MARK, origin=Origin(0, page=page, generated=True)),)
    block = replace(host, text=_MARK, runs=runs, insets=(), private=None)
    return Token(_MARK, f"¦{_MARK}", gap, Kind.ANNOTATION, block, 0, page)


def with_places(comparison: Comparison, places: Sequence[ScanPlace]) -> Comparison:
    scan = comparison.scan
    assert scan
    positions = {_identity(token): at for at, token in enumerate(scan.tokens)}
    named: dict[OnScan, list[Doubt]] = {kind: [] for kind in OnScan}
    for kind, doubt, scanned, _ in places:
        named[kind].append(_named(doubt, scan, positions.get(_identity(scanned[-1]), -1) if scanned else -1))
    # The words that one version has alone: those of a place with its kind, and those of a real difference with none.
    old, new = ({*map(_identity, side.tokens)} if side else set() for side in (comparison.old, comparison.new))
    kinds: _Kinds = dict.fromkeys(old ^ new)
    kinds |= {_identity(token): place.kind for place in places for token in (*place.scanned, *place.agreed)}
    changes = tuple(_marked(change, comparison, kinds, named[OnScan.DOUBT]) for change in comparison.changes)
    return replace(comparison, changes=changes, doubts=tuple(named[OnScan.DOUBT]), filled=tuple(named[OnScan.FILLED]))


def _identity(token: Token) -> _Identity:
    return id(token.block), token.start


def _named(doubt: Doubt, scan: Document, position: int) -> Doubt:
    section = next((section for section in scan.sections if position in section.extent), None)
    return doubt._replace(clause=_clause_at(section, position), section=section.index) if section else doubt


def _clause_at(section: Section, position: int) -> str:
    paths = [node.path for node in owners(section.parts, position) if node.is_clause]
    return paths[-1] if paths else name_of(section)


def _marked(change: Change, comparison: Comparison, kinds: _Kinds, doubts: list[Doubt]) -> Change:
    assert comparison.old and comparison.new
    old, new = comparison.old.tokens, comparison.new.tokens

    def marked(edit: Edit) -> Edit:
        """One that also has words of a real difference is a real edit."""
        stream, span = (old, edit.old_span) if edit.op is Op.DELETE else (new, edit.new_span)
        tokens = stream[span.start : span.stop] if edit.rewords else ()
        own = {kinds[word] for word in map(_identity, tokens) if word in kinds}
        return replace(edit, on_scan=min(filter(None, own))) if own and None not in own else edit

    scanned = {section.index for section in (change.new if comparison.scan is comparison.new else change.old)}
    count = sum(doubt.section in scanned for doubt in doubts)
    return replace(
        change,
        status=Status.MODIFIED if count and change.status is Status.UNCHANGED else change.status,
        edits=_with_their_spaces(list(map(marked, change.edits))),
        title_edits=tuple(map(marked, change.title_edits)),
        only_replaced_terms=change.only_replaced_terms and not count,
        doubts=count,
    )


def _with_their_spaces(edits: list[Edit]) -> tuple[Edit, ...]:
    """A space that comes or goes beside such an edit is a part of it."""
    for at, edit in enumerate(edits):
        if edit.rewords and edit.text.isspace():
            beside = (other.on_scan for other in edits[max(0, at - 1) : at + 2])
            edits[at] = replace(edit, on_scan=next(filter(None, beside), None))
    return tuple(edits)
