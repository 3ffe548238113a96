"""Merge the three versions of a document that git has found."""

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.loading import Source
from gitdiff_sections.merge import merge_files
from gitdiff_sections.model.formats import file_type
from gitdiff_sections.model.merging import Markers, Merged
from gitdiff_sections.text.conflict_markers import markers_in_file


def merge_by_clause(path: str, base: bytes, ours: bytes, theirs: bytes, markers: Markers) -> Merged:
    """Raises `SectionsError` for what is better left to git."""
    if not base:  # by clause, two unrelated files would be strung together
        raise SectionsError("the two sides have no common version of it")
    if not ours or not theirs:
        raise SectionsError("one side is empty")
    # Of a base that holds both wordings, each side may have deleted the other's. By clause, both would go.
    if not file_type(path).is_binary and any(map(markers_in_file, (base, ours, theirs))):
        raise SectionsError("a version of it holds an earlier conflict")
    return merge_files(Source(path, base), [Source(path, ours), Source(path, theirs)], markers)
