"""The kinds of tracked change that Word knows, and where each stands (ECMA-376, part 1, 17.13.5)."""

from collections.abc import Iterable
from itertools import takewhile

from gitdiff_sections.extract.docx.markup import FURNITURE_REFERENCES, Element, attribute, child, name_of, tags
from gitdiff_sections.extract.docx.walk import DELETIONS, REVISIONS

# Each holds the settings that its parent had before.
FORMER_SETTINGS = tuple(
    f"{name}Change" for name in ("pPr", "rPr", "sectPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr")
)
# These ranges lie around the two tags of a content control. What it holds is tracked on its own.
_CONTROL_DELETIONS = ("customXmlDelRangeStart", "customXmlMoveFromRangeStart")
CONTROL_REVISIONS = ("customXmlInsRangeStart", "customXmlMoveToRangeStart", *_CONTROL_DELETIONS)
CONTROL_RANGE_ENDS = tuple(name.replace("Start", "End") for name in CONTROL_REVISIONS)
MOVE_RANGES = ("moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd")
CHANGES_OF_FORM = (*FORMER_SETTINGS, "cellMerge", "numberingChange")
# What stands among settings, before them or after them, and is no part of what such a change holds.
BEFORE_SETTINGS = (*FURNITURE_REFERENCES, "ins", "del", "moveFrom", "moveTo")
AFTER_SETTINGS = ("rPr", "sectPr", "cellIns", "cellDel", "cellMerge")
ANY_REVISION = tags(*REVISIONS, *CONTROL_REVISIONS, *CHANGES_OF_FORM)


def is_deletion(revision: Element) -> bool:
    return name_of(revision) in (*DELETIONS, *_CONTROL_DELETIONS)


def is_struck(revisions: Iterable[Element]) -> bool:
    return any(map(is_deletion, revisions))


def own_settings(settings: Element | None) -> list[Element]:
    apart = (*BEFORE_SETTINGS, *AFTER_SETTINGS, *FORMER_SETTINGS)
    return [own for own in (() if settings is None else settings) if name_of(own) not in apart]


def author_of(revision: Element) -> str:
    """The change of a table's grid names nobody, and goes with that of the table."""
    if name_of(revision) == "tblGridChange":
        signed = (own for table in revision.iterancestors("{*}tbl") for own in table.iter(*ANY_REVISION))
        return next(filter(None, (attribute(own, "author") for own in signed)), "")
    return attribute(revision, "author") or ""


def revisions_of_control(control: Element) -> list[Element]:
    """Those of its opening tag, and then those of its closing tag."""
    content = child(control, "sdtContent")
    if content is None:
        return []
    before, after = (takewhile(is_marker, control.itersiblings(preceding=back)) for back in (True, False))
    opening = [own for own in before if name_of(own) in CONTROL_REVISIONS]
    closed = {attribute(own, "id") for own in after if name_of(own) in CONTROL_RANGE_ENDS}
    if not opening and not closed:
        return []
    opened = {attribute(own, "id") for own in content.iter(*tags(*CONTROL_RANGE_ENDS))}
    return [
        *(own for own in opening if attribute(own, "id") in opened),
        *(own for own in content.iter(*tags(*CONTROL_REVISIONS)) if attribute(own, "id") in closed),
    ]


def is_marker(element: Element) -> bool:
    """The start or the end of a range, such as a bookmark."""
    return name_of(element).endswith(("Start", "End", "proofErr"))
