"""Lay one copy's differences from a base onto another copy, which tracks its own."""

from collections.abc import Callable

from gitdiff_sections.export.word.editing import beside, is_inside, tags, unwrap
from gitdiff_sections.export.word.package import EditablePackage
from gitdiff_sections.export.word.pen import DELETED_TEXT, LIVE_TEXT
from gitdiff_sections.export.word.redline import TrackedRedline
from gitdiff_sections.export.word.revisions import FORMER_SETTINGS, is_struck, own_settings
from gitdiff_sections.export.word.settling import restore_settings
from gitdiff_sections.export.word.strict import as_transitional
from gitdiff_sections.extract.docx.markup import Element, name_of
from gitdiff_sections.loading import Source, load
from gitdiff_sections.model import INSIDERS
from gitdiff_sections.pipeline import compare_documents

_RANGES = (("moveFrom", "moveTo"), ("customXmlDel", "customXmlIns"), ("customXmlMoveFrom", "customXmlMoveTo"))
_PAIRS = {"del": "ins", "moveFrom": "moveTo", "cellDel": "cellIns"} | {
    f"{first}Range{end}": f"{second}Range{end}" for first, second in _RANGES for end in ("Start", "End")
}
_OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}


def lay_changes(copy: bytes, onto: bytes, author: str) -> bytes:
    """`onto`, with what `copy` changed in the base as tracked changes by `author`.

    The base is what rejecting all changes in `onto` gives, and those stay pending. What `copy` tracks counts as
    accepted. The comments are those of `copy`. Nothing private is taken out, and no conflict is looked for.
    """
    # With its changes reversed, it reads as the base, and the redline carries them along like any that are pending.
    _reverse(base := EditablePackage(as_transitional(onto)), lambda _: False)
    comparison = compare_documents(load(Source("base.docx", base.save())), load(Source("copy.docx", copy)))
    redline = TrackedRedline(comparison, INSIDERS, author, keeps_all_pending=True)
    redline.add_comments(())
    redline.require_both_files(redline.package.save())
    _reverse(redline.package, redline.is_ours)
    return redline.package.save()


def _reverse(package: EditablePackage, is_spared: Callable[[Element], bool]) -> None:
    """Each insertion becomes a deletion, and so on."""
    for root in map(package.edit, package.revisable_parts()):
        spared = [own for own in root.iter(*tags(*_OPPOSITES)) if is_spared(own)]
        skipped = set(spared)
        for revision in [own for own in root.iter(*tags(*_OPPOSITES)) if own not in skipped]:
            revision.tag = beside(revision, _OPPOSITES[name_of(revision)])
        for revision in [own for own in root.iter(*tags(*FORMER_SETTINGS)) if len(own) and not is_spared(own)]:
            _swap_settings(revision)
        for revision in filter(_is_redundant, spared):
            unwrap(revision)
        for text in root.iter(*tags(*DELETED_TEXT, *LIVE_TEXT)):
            name = LIVE_TEXT.get(name_of(text), name_of(text))
            if not is_inside(text, "oMath"):
                text.tag = beside(text, DELETED_TEXT[name] if is_inside(text, "del") else name)


def _swap_settings(revision: Element) -> None:
    settings = revision.getparent()
    assert settings is not None
    present = own_settings(settings)
    restore_settings(revision)
    revision[0][:] = present
    settings.append(revision)


def _is_redundant(revision: Element) -> bool:
    """Both sides deleted the same thing."""
    parent = revision.getparent()
    if parent is None or not is_struck([revision]):
        return False
    return is_struck([own for own in parent if own is not revision] if name_of(parent).endswith("Pr") else [parent])
