"""A comparison as a Word file with tracked changes."""

from collections.abc import Sequence

from lxml import etree

from gitdiff_sections.export.word.clean import clean_redline
from gitdiff_sections.export.word.comments import add_comments, outside_remarks
from gitdiff_sections.export.word.parcel import WORD_TYPE, Parcel
from gitdiff_sections.export.word.pieces import Version
from gitdiff_sections.export.word.privacy import remove_comments, remove_paths
from gitdiff_sections.export.word.redline import tracked_redline
from gitdiff_sections.model import Comparison, Format


def word_redline(comparison: Comparison, author: str, notes: Sequence[str], is_external: bool) -> tuple[bytes, int]:
    """With the number of local paths that were left out. The notes become a comment at the start."""
    old, new = comparison.old, comparison.new
    if old and new and old.format is new.format is Format.WORD:
        before, after = Version(old.content), Version(new.content)
        if etree.QName(before.root).namespace == etree.QName(after.root).namespace:  # not one strict, and one not
            if is_external:
                remove_comments(after.parcel)
            parcel = tracked_redline(comparison, before, after, author, notes)
            _make_plain_document(parcel)
            paths = remove_paths(parcel) if is_external else 0
            return parcel.save(), paths
    parcel, pen = clean_redline(comparison, author)
    add_comments(parcel, pen, [(None, note) for note in (*notes, *outside_remarks(comparison))])
    return parcel.save(), 0


def _make_plain_document(parcel: Parcel) -> None:
    """Word refuses a template, or a file with macros, under the name of a `.docx`."""
    if parcel.content_type(parcel.main) != WORD_TYPE.format("document.main"):
        for macros in parcel.related(parcel.main, "vbaProject"):
            parcel.remove(macros)
        for entry in parcel.edit("[Content_Types].xml"):
            if entry.get("PartName") == f"/{parcel.main}":
                entry.set("ContentType", WORD_TYPE.format("document.main"))
