from gitdiff_sections.loading import Source
from gitdiff_sections.merge import merge_files
from gitdiff_sections.model.merging import Markers


def merged(base, *sides, name="a.md"):
    first, *others = (Source(name, own.encode() if isinstance(own, str) else own) for own in (base, *sides))
    return merge_files(first, others, Markers())
