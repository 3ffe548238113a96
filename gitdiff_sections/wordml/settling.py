"""Accept and reject tracked changes, as Word does."""

from collections.abc import Callable

from gitdiff_sections.extract.docx.markup import (
    Element,
    attribute,
    beside,
    child,
    is_inside,
    name_of,
    parent_name,
    tags,
)
from gitdiff_sections.extract.docx.walk import REVISIONS
from gitdiff_sections.wordml.editing import LIVE_TEXT, drop, index_after, unwrap
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.revisions import (
    AFTER_SETTINGS,
    ANY_REVISION,
    BEFORE_SETTINGS,
    CONTROL_RANGE_ENDS,
    CONTROL_REVISIONS,
    FORMER_SETTINGS,
    MOVE_RANGES,
    is_deletion,
    is_marker,
    own_settings,
    revisions_of_control,
)
from gitdiff_sections.wordml.settings import put_setting

Verdict = Callable[[Element], bool | None]  # on a revision: accept it, reject it, or leave it pending

_ANCHORS = tags("bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd", "commentReference")


def accept(package: EditablePackage) -> None:
    settle(package, lambda _: True)


def reject(package: EditablePackage) -> None:
    settle(package, lambda _: False)


def settle(package: EditablePackage, verdict: Verdict) -> None:
    notes = package.notes_in_use()
    for part in package.revisable_parts():
        if next(package.xml(part).iter(*ANY_REVISION), None) is not None:
            settle_part(package.edit(part), verdict)
    package.drop_unused(notes)


def settle_part(root: Element, verdict: Verdict) -> None:
    verdicts = {own: verdict(own) for own in root.iter(*ANY_REVISION) if not is_inside(own, *FORMER_SETTINGS)}
    decided = {own: is_accepted for own, is_accepted in verdicts.items() if is_accepted is not None}
    going = {own for own, is_accepted in decided.items() if is_deletion(own) == is_accepted}
    controls = [own for own in root.iter("{*}sdt") if not going.isdisjoint(revisions_of_control(own))]
    ends = {attribute(own, "id"): own for own in root.iter(*tags(*CONTROL_RANGE_ENDS))}
    joined: list[Element] = []
    for revision, is_accepted in decided.items():
        name = name_of(revision)
        if name in REVISIONS:
            joined += _settle_content(revision, revision in going)
            continue
        if name in CONTROL_REVISIONS:
            drop(ends.get(attribute(revision, "id")))
        elif name == "cellMerge":
            _merge_cell(revision, attribute(revision, "vMerge" if is_accepted else "vMergeOrig"))
        elif name in FORMER_SETTINGS and not is_accepted:
            _restore_settings(revision)
        drop(revision)
    for control in controls:
        control[:] = control.findall("{*}sdtContent/*")
        unwrap(control)
    for text in root.iter(*tags(*LIVE_TEXT)):
        if not is_inside(text, "del", "moveFrom"):
            text.tag = beside(text, LIVE_TEXT[name_of(text)])
    drop_empty_tables(root)
    for paragraph in dict.fromkeys(joined):
        _join_with_next(paragraph)
    _drop_idle_move_ranges(root)


def _settle_content(revision: Element, goes: bool) -> list[Element]:
    """Returns the paragraph whose mark goes, if one does."""
    settings = revision.getparent()
    if settings is None or not name_of(settings).endswith("Pr"):
        (_drop_content if goes else unwrap)(revision)
        return []
    unwrap(revision)
    if goes and parent_name(settings) == "pPr" and name_of(settings) == "rPr":
        return list(settings.iterancestors("{*}p"))[:1]
    if goes:  # a row, a cell, a run, or the number of a paragraph
        drop(settings if name_of(settings) == "numPr" else settings.getparent())
    return []


def _drop_content(revision: Element) -> None:
    """Its bookmarks and comments stay. A link, a field or a revision around it goes with the last of its words."""
    for anchor in list(revision.iter(*_ANCHORS)):
        if name_of(anchor) == "commentReference":
            reference, anchor = anchor, anchor.makeelement(beside(anchor, "r"))
            anchor.append(reference)
        revision.addprevious(anchor)
    holders = list(revision.iterancestors(*tags("hyperlink", "fldSimple", *REVISIONS)))
    drop(revision)
    for holder in holders:
        if next(holder.iter("{*}r"), None) is None:
            unwrap(holder)


def _restore_settings(revision: Element) -> None:
    settings = revision.getparent()
    assert settings is not None
    former = own_settings(next(iter(revision), None))
    first, last = ([own for own in settings if name_of(own) in names] for names in (BEFORE_SETTINGS, AFTER_SETTINGS))
    settings[:] = [*former, *first] if name_of(settings) == "trPr" else [*first, *former, *last]


def _merge_cell(revision: Element, merge: str | None) -> None:
    settings = revision.getparent()
    assert settings is not None
    drop(child(settings, "vMerge"))
    if merge:
        value = {beside(revision, "val"): "restart" if merge == "rest" else "continue"}
        put_setting(settings, settings.makeelement(beside(revision, "vMerge"), value))


def drop_empty_tables(root: Element) -> None:
    for whole, part in (("{*}tr", ".//{*}tc"), ("{*}tbl", ".//{*}tr")):
        for element in [own for own in root.iter(whole) if own.find(part) is None]:
            drop(element)


def _join_with_next(paragraph: Element) -> None:
    """Words join only a paragraph beside them, and the last paragraph of a body or a cell stays."""
    following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
    content = [element for element in paragraph if name_of(element) != "pPr"]
    if following is not None and name_of(following) == "p":
        at = index_after(following, "pPr")
        following[at:at] = content
        drop(paragraph)
    elif all(map(_shows_nothing, content)) and (host := _host_near(paragraph, following)) is not None:
        at = index_after(host, "pPr")
        host[at:at] = content
        drop(paragraph)


def _shows_nothing(content: Element) -> bool:
    idle = ("rPr", "commentReference", "lastRenderedPageBreak")
    return is_marker(content) or (name_of(content) == "r" and all(name_of(own) in idle for own in content))


def _host_near(paragraph: Element, following: Element | None) -> Element | None:
    """The next paragraph of its body or cell, or else the one before, to take its bookmarks and comments."""
    holder = next(own for own in paragraph.iterancestors() if name_of(own) not in ("sdt", "sdtContent"))
    if following is None and holder is paragraph.getparent():
        return None
    paragraphs = list(holder.iter("{*}p"))
    at = paragraphs.index(paragraph)
    return next(iter(paragraphs[at + 1 :] or paragraphs[:at][::-1]), None)


def _drop_idle_move_ranges(root: Element) -> None:
    """Those in which nothing is moved any more."""
    idle: dict[str | None, Element] = {}
    for element in list(root.iter(*tags(*MOVE_RANGES, "moveFrom", "moveTo"))):
        name, number = name_of(element), attribute(element, "id")
        if name.endswith("Start"):
            idle[number] = element
        elif not name.endswith("End"):
            idle = {key: start for key, start in idle.items() if not name_of(start).startswith(name)}
        elif number in idle:
            drop(idle.pop(number))
            drop(element)
    for start in idle.values():
        drop(start)
