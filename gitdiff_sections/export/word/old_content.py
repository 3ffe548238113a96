"""Make the old file's content fit to be copied into the new file."""

from lxml import etree

from gitdiff_sections.extract.docx.markup import attribute, tags
from gitdiff_sections.wordml.editing import drop
from gitdiff_sections.wordml.fields import bookmarks_named, lengthen_fields
from gitdiff_sections.wordml.package import EditablePackage

# What means something only in the old file: its comments, permissions, stored data and building blocks.
_LEFT_BEHIND = tags(
    *"""commentRangeStart commentRangeEnd commentReference annotationRef permStart permEnd proofErr divId
    lastRenderedPageBreak printerSettings dataBinding placeholder""".split()  # noqa: SIM905
)


def prepare_for_copying(old: EditablePackage, new: EditablePackage) -> None:
    """A bookmark comes along only if a field refers to it, and the new file has none of that name."""
    roots = {part: old.edit(part) for part in old.stories()}
    for part, root in roots.items():
        etree.strip_elements(root, etree.Comment, etree.ProcessingInstruction, *_LEFT_BEHIND, with_tail=False)
        lengthen_fields(root, old.relations(part))
    present = {attribute(own, "name") for part in new.stories() for own in new.xml(part).iter("{*}bookmarkStart")}
    wanted = {
        name for root in roots.values() for name in bookmarks_named(root) if not name.startswith("_Toc")
    } - present
    for root in roots.values():
        kept = {attribute(own, "id") for own in root.iter("{*}bookmarkStart") if attribute(own, "name") in wanted}
        for anchor in [
            own for own in root.iter("{*}bookmarkStart", "{*}bookmarkEnd") if attribute(own, "id") not in kept
        ]:
            drop(anchor)
