"""Merge two versions of a document by clause, given the version that both started from."""

from collections.abc import Sequence

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.loading import Source, load_all
from gitdiff_sections.merge.text import merge_text
from gitdiff_sections.model.formats import file_type
from gitdiff_sections.model.merging import Markers, Merged


def merge_files(base: Source, sides: Sequence[Source], markers: Markers) -> Merged:
    """The format is that of the first side's name. Raises `SectionsError` where nothing can be written."""
    for source in (base, *sides):
        if source.failure:
            raise SectionsError(f"{source.path} cannot be read: {source.failure}")
    merged = _merge_two(base, sides[0], sides[1], markers)
    for side in sides[2:]:
        if merged.conflicts:
            raise SectionsError(f"the copies before {side.path} conflict; merge and settle those first")
        more = _merge_two(base, Source(sides[0].path, merged.content), side, markers._replace(theirs=side.path))
        changed, renumbered = (*merged.changed, *more.changed[bool(merged.changed) :]), merged.renumbered
        merged = more._replace(changed=changed, renumbered=(*renumbered, *more.renumbered))
    return merged


def _merge_two(base: Source, ours: Source, theirs: Source, markers: Markers) -> Merged:
    if theirs.data in (base.data, ours.data) or ours.data == base.data:
        return Merged(theirs.data if ours.data == base.data else ours.data)
    if file_type(ours.path).is_binary:
        raise SectionsError(f"{ours.path} cannot be merged: make the changes in the file that it was made from")
    sources = [Source(ours.path, own.data) for own in (base, ours, theirs)]
    documents = list(load_all(sources))
    for source, document in zip((base, ours, theirs), documents, strict=True):
        if document.failure and not document.is_empty:
            raise SectionsError(f"{source.path} cannot be read: {document.failure}")
    return merge_text(sources, documents, markers)
