"""A comparison as a Word file with tracked changes."""

from collections.abc import Sequence

from lxml import etree

from gitdiff_sections.export.word.clean import clean_redline
from gitdiff_sections.export.word.comments import add_comments, outside_remarks
from gitdiff_sections.export.word.package import CONTENT_TYPES, WORD_TYPE, EditablePackage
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
                remove_comments(after.package)
            package = tracked_redline(comparison, before, after, author, notes)
            _make_plain_document(package)
            paths = remove_paths(package) if is_external else 0
            return package.save(), paths
    package, pen = clean_redline(comparison, author)
    add_comments(package, pen, [(None, note) for note in (*notes, *outside_remarks(comparison))])
    return package.save(), 0


def _make_plain_document(package: EditablePackage) -> None:
    """Word refuses a template, or a file with macros, under the name of a `.docx`."""
    if package.content_type(package.main) != WORD_TYPE.format("document.main"):
        for macros in package.related(package.main, "vbaProject"):
            package.remove(macros)
        for entry in package.edit(CONTENT_TYPES):
            if entry.get("PartName") == f"/{package.main}":
                entry.set("ContentType", WORD_TYPE.format("document.main"))
