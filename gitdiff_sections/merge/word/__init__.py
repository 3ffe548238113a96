"""Merge Word files.

The rules of merging judge what the files say: order, conflicts and numbers. Each side's edits are then laid over the
base character by character, which carries all else, and the result is read back and held against those decisions.
"""

from collections.abc import Sequence

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.extract.docx.markup import Element
from gitdiff_sections.loading import Source, load
from gitdiff_sections.merge.check import unaccounted
from gitdiff_sections.merge.summary import WHOLE_DOCUMENT, summary
from gitdiff_sections.merge.word.check import misjoined, rejects_to
from gitdiff_sections.merge.word.conflicts import Conflicts
from gitdiff_sections.merge.word.copies import WordCopy
from gitdiff_sections.merge.word.decisions import Decisions
from gitdiff_sections.merge.word.definitions import join_lists, join_styles
from gitdiff_sections.merge.word.disputes import mark_disputes
from gitdiff_sections.merge.word.joined import Joined, everything_in
from gitdiff_sections.merge.word.joining import join
from gitdiff_sections.merge.word.list_names import name_lists
from gitdiff_sections.merge.word.mending import mend_spaces, renumber
from gitdiff_sections.merge.word.node_reader import nodes_of
from gitdiff_sections.merge.word.nodes import FlowKind
from gitdiff_sections.merge.word.parts import join_other_parts
from gitdiff_sections.merge.word.references import computed_spans, refresh
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.merge.word.text import WordText
from gitdiff_sections.merge.word.untouched import find_untouched
from gitdiff_sections.merge.word.writing import ResultWriter
from gitdiff_sections.model import Document
from gitdiff_sections.model.merging import Markers, Merged
from gitdiff_sections.wordml.package import EditablePackage

_MISJOINED = "the two sides' edits do not fit together here"


def merge_word(
    sources: Sequence[Source],
    documents: Sequence[Document],
    authors: Markers,
    tracks_all: bool,
    read: dict[bytes, Document],
) -> Merged:
    """Each has the base, ours and theirs. `authors` sign the changes that their files do not track.

    The result is added to `read`, for the next copy.
    """
    names = "", authors.ours, authors.theirs
    copies = [
        WordCopy(source.data, document, name) for source, document, name in zip(sources, documents, names, strict=True)
    ]
    decisions = Decisions(*(own.text for own in copies))
    merged = _written(copies, decisions, tracks_all)
    read[merged.content] = document = load(Source(sources[1].path, merged.content))
    if not decisions.conflicts_everywhere and _finds_more_conflicts(decisions, merged, document):
        merged = _written(copies, decisions, tracks_all)
    if tracks_all and not rejects_to(merged.content, copies[0].data):
        raise SectionsError("no file was written: rejecting its changes would not give the base; merge without --track")
    return merged


def _finds_more_conflicts(decisions: Decisions, merged: Merged, document: Document) -> bool:
    """When unsure, it is a conflict: at its place if that is known, and else everywhere."""
    units = list(misjoined(decisions, WordText(document, computed_spans(EditablePackage(merged.content)))))
    decisions.conflicts |= dict.fromkeys(units, _MISJOINED)
    if decisions.plan and not (units or merged.conflicts):
        decisions.conflicts_everywhere = unaccounted(decisions.plan, document)
    return bool(units or decisions.conflicts_everywhere)


def _written(copies: Sequence[WordCopy], decisions: Decisions, tracks_all: bool) -> Merged:
    body, result = _joined(copies, decisions, tracks_all), Result(*copies)
    conflicts, is_tracked = Conflicts(result), tracks_all or bool(decisions.conflicts_everywhere)
    if decisions.conflicts_everywhere:
        conflicts.add(decisions.conflicts_everywhere, WHOLE_DOCUMENT, is_tracked=True)
    writer = ResultWriter(result, body, conflicts, is_tracked)
    writer.write()
    for passage in decisions.passages:  # such as one in an embedded document, in which nothing can be tracked
        units = passage.entry.units
        if units[0] in decisions.conflicts and decisions.unchecked.isdisjoint(units):
            conflicts.add(decisions.conflicts[units[0]], passage.clause)
    if not writer.is_balanced and not decisions.conflicts_everywhere:
        decisions.conflicts_everywhere = "a field or a content control would lose one of its ends"
        return _written(copies, decisions, tracks_all)
    join_styles(result, conflicts, is_tracked)
    join_lists(result, conflicts)
    join_other_parts(result, conflicts)
    refreshed = refresh(
        result.package, [own.package for own in result.sides], result.revisers[1] if is_tracked else None
    )
    conflicts.write()
    merged = summary(decisions.plan, b"") if decisions.plan else Merged(b"")
    typed = {(own.written, own.wanted) for own in decisions.renumberings}
    renumbered = tuple(dict.fromkeys([*filter(typed.__contains__, merged.renumbered), *refreshed]))
    return Merged(result.package.save(), tuple(conflicts.found), merged.changed, renumbered)


def _joined(copies: Sequence[WordCopy], decisions: Decisions, tracks_all: bool) -> list[Joined]:
    needed = [own.text.lines_of(set(decisions.conflicts)) for own in copies]
    for own in decisions.renumberings:
        needed[1 + own.side].add(own.origin.paragraph)
    untouched = find_untouched(copies, needed)
    base, *sides = (nodes_of(own, untouched) for own in copies)
    sides = [
        renumber(nodes, (own for own in decisions.renumberings if own.side == side)) for side, nodes in enumerate(sides)
    ]
    body = mend_spaces(join(base, sides, decisions))
    mark_disputes(body, decisions, tracks_all)
    name_lists(
        copies,
        (_elements(own) for own in everything_in(body) if own.node.kind in (FlowKind.PARAGRAPH, FlowKind.UNTOUCHED)),
    )
    return body


def _elements(own: Joined) -> list[Element | None]:
    return [node.element if node else None for node in (own.base, *own.sides)]
