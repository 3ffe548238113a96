"""The new Word file itself, with our edits as tracked changes."""

from collections.abc import Sequence
from itertools import zip_longest

from gitdiff_sections.export.word.comments import add_comments, outside_remarks, untrackable
from gitdiff_sections.export.word.furniture import changed_parts
from gitdiff_sections.export.word.parcel import Parcel
from gitdiff_sections.export.word.pieces import Version
from gitdiff_sections.export.word.plan import Plan
from gitdiff_sections.export.word.revisions import GONE_IF_ACCEPTED, GONE_IF_REJECTED, Pen, accept_all, refusal, wording
from gitdiff_sections.export.word.tracking import Tracker
from gitdiff_sections.extract.docx.markup import Element, attribute, child
from gitdiff_sections.model import AsideKind, Comparison, Document
from gitdiff_sections.render.weave import Loom
from gitdiff_sections.text.wording import name_of, opening
from gitdiff_sections.text.words import squash

_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER)
_QUOTED = 60  # characters


def tracked_redline(comparison: Comparison, old: Version, new: Version, author: str, notes: Sequence[str]) -> Parcel:
    assert comparison.old and comparison.new
    loom, plan = Loom(comparison), Plan(old, new)
    words = [word for change in comparison.changes for word in loom.weave(change)]
    plan.follow(words)
    bodies = [child(version.root, "body") for version in (old, new)]
    assert bodies[0] is not None and bodies[1] is not None
    plan.match(bodies[0], bodies[1])
    kinds = {edit.set_aside for edit in comparison.set_aside_edits}
    pairs = {
        kind: list(changed_parts(kind, (comparison.old, comparison.new), (old, new)))
        for kind in _RUNNING
        if kind in kinds
    }
    expected = {after: _plan_furniture(plan, before, after) for own in pairs.values() for before, after in own if after}
    furniture = {before: after for own in pairs.values() for before, after in own if before and after}
    plan.name_moves()
    _accept_elsewhere(new.parcel)
    pen = Pen(new.root, author, _first_free_id(new.parcel))
    parts = {old.parcel.main: new.parcel.main} | furniture
    parts |= {old.parcel.part(kind) or "": new.parcel.part(kind) or "" for kind in ("footnotes", "endnotes")}
    remarks: list[tuple[Element | None, str]] = [(None, note) for note in notes]
    remarks += untrackable(plan, words)
    tracker = Tracker(plan, pen, parts)
    tracker.write()
    remarks += [(None, "Removed, but not tracked: a chart or an embedded object")] if tracker.adopter.lost else []
    is_tracked = {kind for kind, own in pairs.items() if own and all(after for _, after in own)}
    remarks += [(None, remark) for remark in outside_remarks(comparison, is_tracked)]
    _require_same(old.wording, new.wording_without(GONE_IF_REJECTED), comparison.old, "rejecting")
    _require_same(new.wording, new.wording_without(GONE_IF_ACCEPTED), comparison.new, "accepting")
    for part, (was, now) in expected.items():
        _require_same(was, wording(new.parcel.xml(part), GONE_IF_REJECTED, {}), comparison.old, "rejecting")
        _require_same(now, wording(new.parcel.xml(part), GONE_IF_ACCEPTED, {}), comparison.new, "accepting")
    add_comments(new.parcel, pen, remarks)
    return new.parcel


def _plan_furniture(plan: Plan, before: str | None, after: str) -> tuple[list[str], list[str]]:
    """Returns the old and the new text of that header or footer."""
    new = plan.new.open(after)
    if before is None:
        plan.track_whole(plan.new, new)
        return [], wording(new, (), {})
    plan.match(old := plan.old.open(before), new)
    return wording(old, (), {}), wording(new, (), {})


def _accept_elsewhere(parcel: Parcel) -> None:
    """So that rejecting all undoes our changes and no others."""
    for part in (
        part for kind in ("header", "footer", "styles", "numbering") for part in parcel.related(parcel.main, kind)
    ):
        if parcel.has(part) and b"author=" in parcel.read(part):
            accept_all(parcel.edit(part))


def _first_free_id(parcel: Parcel) -> int:
    """Revisions, bookmarks, comments and drawings are all numbered."""
    parts = [parcel.main, *(part for kind in ("footnotes", "endnotes", "comments") if (part := parcel.part(kind)))]
    numbered = (own for part in parts for own in parcel.xml(part).iter("{*}bookmarkStart", "{*}comment", "{*}docPr"))
    numbers = {int(value) for own in numbered if (value := attribute(own, "id") or "").isdecimal()}
    # Word gives drawings random numbers, up to the largest that it can read.
    return next(
        start for start in range(100_000, 2**31, 1_000_000) if not any(start <= n < start + 1_000_000 for n in numbers)
    )


def _require_same(expected: Sequence[str], found: Sequence[str], document: Document, action: str) -> None:
    for wanted, got in zip_longest(expected, found, fillvalue=""):
        if wanted != got:
            letters = squash(wanted or got)[:_QUOTED]
            holders = (section for section in document.sections if letters in squash(section.heading + section.text))
            place = next(map(name_of, holders), f"“{opening(wanted or got, _QUOTED)}”")
            raise refusal(action, document.path, place)
