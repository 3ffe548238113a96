"""Merge two versions of a document by clause, given the version that both started from."""

from collections.abc import Sequence
from pathlib import PurePath

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.loading import Source, load_all
from gitdiff_sections.merge.text import merge_text
from gitdiff_sections.model import Document, Format
from gitdiff_sections.model.formats import file_type
from gitdiff_sections.model.merging import Markers, Merged


def merge_files(
    base: Source, sides: Sequence[Source], markers: Markers, tracks_all: bool = False, in_parallel: bool = False
) -> Merged:
    """The format is that of the first side's name. Raises `SectionsError` where nothing can be written."""
    for source in (base, *sides):
        if source.failure:
            raise SectionsError(f"{source.path} cannot be read: {source.failure}")
    path, is_word = sides[0].path, _is_word(sides[0].path)
    if tracks_all and not is_word:
        raise SectionsError(f"{path} is no Word file, and so cannot track changes; leave out --track")
    names = _names(sides, markers)
    merged, read = Merged(sides[0].data), dict[bytes, Document]()
    for at, side in enumerate(sides[1:], 1):
        if merged.conflicts and not is_word:
            raise SectionsError(f"the copies before {side.path} conflict; merge and settle those first")
        three = base, Source(path, merged.content), side
        labels = markers._replace(ours=" and ".join(names[:at]), theirs=names[at])
        more = _merge_two(three, labels, tracks_all, read, in_parallel)
        merged = Merged(
            more.content,
            tuple(dict.fromkeys([*merged.conflicts, *more.conflicts])),
            (*merged.changed, *more.changed[bool(merged.changed) :]),
            (*merged.renumbered, *more.renumbered),
        )
    return merged


def _is_word(path: str) -> bool:
    return file_type(path).format is Format.WORD and not file_type(path).is_converted


def _names(sides: Sequence[Source], markers: Markers) -> list[str]:
    """In Word they sign changes, and have no ending. Copies of one name are told apart by their folders."""
    names = [markers.ours, markers.theirs, *(PurePath(own.path).name for own in sides[2:])]
    names = [own.path if names.count(name) > 1 else name for own, name in zip(sides, names, strict=True)]
    return [name.rpartition(".")[0] if _is_word(name) else name for name in names]


def _merge_two(
    three: Sequence[Source], markers: Markers, tracks_all: bool, read: dict[bytes, Document], in_parallel: bool
) -> Merged:
    """`read` has the documents that were loaded before."""
    base, ours, theirs = three
    if not tracks_all and (theirs.data in (base.data, ours.data) or ours.data == base.data):
        return Merged(theirs.data if ours.data == base.data else ours.data)
    if file_type(ours.path).is_binary and not _is_word(ours.path):
        raise SectionsError(f"{ours.path} cannot be merged: make the changes in the file that it was made from")
    sources = [Source(ours.path, own.data) for own in three]
    unread = [own for own in sources if own.data not in read]
    read.update(zip((own.data for own in unread), load_all(unread, in_parallel=in_parallel), strict=True))
    documents = [read[own.data] for own in sources]
    for source, document in zip(three, documents, strict=True):
        if document.failure and not document.is_empty:
            raise SectionsError(f"{source.path} cannot be read: {document.failure}")
    if not _is_word(ours.path):
        return merge_text(sources, documents, markers)
    if not all(own.data for own in sources):
        raise SectionsError(f"{ours.path} cannot be merged: the two were not made from one Word file")
    from gitdiff_sections.merge.word import merge_word  # loads lxml

    return merge_word(sources, documents, markers, tracks_all, read)
