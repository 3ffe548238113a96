"""The second witness: compare what the readers did not read, so that "same text" is a claim that was checked."""

from typing import NamedTuple

from gitdiff_sections.model import Document
from gitdiff_sections.text.wording import counted
from gitdiff_sections.witness.drawings import compare_drawings
from gitdiff_sections.witness.furniture import with_furniture_named
from gitdiff_sections.witness.pages import compare_pages
from gitdiff_sections.witness.references import retargeted
from gitdiff_sections.witness.traces import Insertion, Streams, unmatched


class UnreadChanges(NamedTuple):
    """The traces that only one version has."""

    old: list[Insertion]
    new: list[Insertion]
    notes: list[str]


def compare_unread(old: Document, new: Document, picture_names: dict[str, str]) -> UnreadChanges:
    """`picture_names` has the old name of each picture that was only stored anew."""
    if old.digest == new.digest:
        return UnreadChanges([], [], [])
    is_scan_against_text = (old.is_all_scanned and not new.scans) or (new.is_all_scanned and not old.scans)
    if old.format is not new.format or is_scan_against_text:
        return UnreadChanges([], [], [*_not_read("old", old), *_not_read("new", new)])
    streams = Streams(old.reading.tokens, new.reading.tokens)
    drawings = compare_drawings(old, new, streams)
    lost, gained = compare_pages(old, new, picture_names, drawings)
    traces = with_furniture_named(old, new), with_furniture_named(new, old)
    before, after = ([trace for trace in side if not trace.target] for side in traces)
    gone, come = unmatched([*before, *lost], [*after, *gained], streams)
    for was, now in retargeted(old, new, streams):
        gone.append(was)
        come.append(now)
    return UnreadChanges([*gone, *drawings.old], [*come, *drawings.new], drawings.notes)


def _not_read(age: str, document: Document) -> list[str]:
    """Across two formats there is nothing to compare it with."""
    things = [trace.what for trace in document.traces if not trace.goes_with_text]
    if not things:
        return []
    kinds = ", ".join(dict.fromkeys(things))
    return [f"The {age} version has {counted(len(things), 'thing')} that cannot be compared across formats: {kinds}."]
