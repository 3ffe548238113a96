"""Mark the paragraphs that are in conflict: by the rules, or over something that the rules do not see."""

from collections.abc import Sequence
from itertools import groupby

from gitdiff_sections.merge.additions import TWO_DRAFTS
from gitdiff_sections.merge.order import CHANGED, OTHER_COLUMNS, REMOVED
from gitdiff_sections.merge.word.decisions import Decisions
from gitdiff_sections.merge.word.joined import SIDES, Joined, everything_in
from gitdiff_sections.merge.word.nodes import FlowKind, by_paragraph


def mark_disputes(body: Sequence[Joined], decisions: Decisions, tracks_all: bool) -> None:
    everything = list(everything_in(body))
    _mark_lost_targets(everything)
    _trust_filled_cells(everything, decisions)
    _mark(body, decisions, tracks_all)
    decisions.unchecked |= {node.unit for own in everything if own.is_disputed for node in own.nodes if node.unit}


def _trust_filled_cells(everything: Sequence[Joined], decisions: Decisions) -> None:
    """The rules see no empty cell, and take what two sides fill in along a row for rivals at one place."""
    for cell in everything:
        if cell.node.key == "tc" and cell.base and all(cell.sides) and not cell.base.unit:
            units = {node.unit for own in cell.walk() for node in own.nodes if node.unit}
            for unit in (own for own in units if not any(own in side.origins for side in decisions.sides)):
                decisions.unchecked.add(unit)
                decisions.conflicts.pop(unit, "")


def _mark(flow: Sequence[Joined], decisions: Decisions, tracks_all: bool) -> None:
    _mark_rival_paragraphs(flow)
    for paragraph in by_paragraph(flow):
        first = paragraph[0]
        if first.node.kind is not FlowKind.HOLDER:
            reasons = (decisions.conflicts.get(node.unit) for own in paragraph for node in own.nodes if node.unit)
            ruled = "" if first.is_left else next(filter(None, reasons), "")
            first.conflict = ruled or next((own.conflict for own in paragraph if own.conflict), "") or _clash(paragraph)
        for own in (own for own in paragraph if own.inner):
            _mark(own.inner, decisions, tracks_all)
            first.conflict = first.conflict or _clash_inside(own)
        if not (first.conflict or tracks_all) and _loses_a_comment(paragraph):
            first.conflict = "one side removed what the other commented on"
        for own in everything_in(paragraph) if first.conflict or _has_a_disputed_column(first) else ():
            own.is_disputed = True


def _loses_a_comment(paragraph: Sequence[Joined]) -> bool:
    """Or would leave it with nothing to stand on."""
    first = paragraph[0]
    if not first.base or all(first.sides) or first.is_left:
        return False
    inside = list(everything_in(paragraph))
    is_gone = all(own.is_gone for own in inside if _is_content(own))
    return is_gone and any(not own.base and own.node.key.startswith("commentReference") for own in inside)


def _has_a_disputed_column(table: Joined) -> bool:
    """It can only be accepted or rejected in every row."""
    cells = (
        (cell for row in table.inner if not row.is_disputed for cell in row.inner) if table.node.key == "tbl" else ()
    )
    return any(own.is_disputed for own in cells)


def _is_content(own: Joined) -> bool:
    return own.node.kind is not FlowKind.ANCHOR and not own.node.key.isspace()


def _additions(joined: Sequence[Joined], side: int) -> list[Joined]:
    """Those that the other side did not make too."""
    return [own for own in joined if own.is_added_by(side) and not own.sides[1 - side] and _is_content(own)]


def _clash(paragraph: Sequence[Joined]) -> str:
    first = paragraph[0]
    if not first.base:
        return ""
    for side in SIDES:
        is_removed = all(own.is_removed_by(side) for own in paragraph if own.base and _is_content(own))
        if is_removed and any(not own.is_gone for own in _additions(paragraph, 1 - side)):
            return REMOVED
    if first.base.unit:
        return ""
    edits = [{own for own in paragraph if own.is_added_by(side) or own.is_removed_by(side)} for side in SIDES]
    ours, theirs = (set(filter(_is_content, own)) for own in edits)
    return "" if ours <= theirs or theirs <= ours else CHANGED


def _clash_inside(holder: Joined) -> str:
    """What comes or goes as a whole is in conflict as a whole."""
    is_whole = not holder.base or any(map(holder.is_removed_by, SIDES))
    inner = list(everything_in(holder.inner)) if is_whole else []
    if reason := next((own.conflict for own in inner if own.conflict), ""):
        return reason
    for side in SIDES:
        if holder.is_removed_by(side) and _additions(inner, 1 - side):
            return REMOVED
        if holder.node.key == "tbl" and _additions(holder.inner, side) and _changes_columns(holder, 1 - side):
            return OTHER_COLUMNS
    if holder.node.key == "tbl" and all(_changes_columns(holder, side) for side in SIDES):
        cells = (cell for row in holder.inner if row.base for cell in row.inner)
        return (
            "" if all(bool(own.sides[0]) == bool(own.sides[1]) for own in cells) else "both sides changed the columns"
        )
    return ""


def _changes_columns(table: Joined, side: int) -> bool:
    rows = (row for row in table.inner if row.base and not row.is_removed_by(side))
    cells = (cell for row in rows for cell in row.inner if cell.node.key == "tc")
    return any(own.is_added_by(side) or own.is_removed_by(side) for own in cells)


def _mark_rival_paragraphs(flow: Sequence[Joined]) -> None:
    """Where the rules see nothing, as in a header, two new paragraphs at one place may be two drafts of one."""
    for stays, group in groupby(flow, lambda own: bool(own.base) and not own.is_gone):
        new = [own for own in (() if stays else group) if not (own.base or own.node.unit or own.node.is_computed)]
        texts = [own for own in new if own.node.kind is FlowKind.CHARACTER]
        for own in new if all(_additions(texts, side) for side in SIDES) else ():
            own.conflict = TWO_DRAFTS


def _mark_lost_targets(everything: Sequence[Joined]) -> None:
    """A bookmark that a new field refers to stays, unless the other side removed its text."""
    fields = (own for own in everything if own.node.kind is FlowKind.OPEN and not own.base and not own.is_gone)
    cited = [(own, set(own.node.key.strip("<>").split()[2:])) for own in fields if not own.node.is_computed]
    names = {name for _, words in cited for name in words}
    standing, lost, paragraph = set[str](), set[str](), None
    for own in everything if names else ():
        paragraph = own if own.node.kind is FlowKind.PARAGRAPH else paragraph
        if own.node.key.startswith("bookmark") and (name := own.node.key.split()[-1]) in names:
            if own.is_gone and paragraph and not paragraph.is_gone and not own.is_left:
                own.sides = own.node, own.node
            is_lost = own.is_gone or (paragraph is not None and paragraph.is_gone and not own.is_block)
            if own.node.key.startswith("bookmarkStart"):
                (lost if is_lost else standing).add(name)
    for own, words in cited:
        if words & (lost - standing):
            own.conflict = "it cites what the other side removed"
