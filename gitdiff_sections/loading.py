"""Files to documents: through the cache, and on several cores where that pays."""

import hashlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import msgpack

from gitdiff_sections.errors import EmptyError, SectionsError, UnreadableError, cause_of
from gitdiff_sections.extract import extract
from gitdiff_sections.model import Document, Extraction, Format, Unreadable
from gitdiff_sections.model.formats import BINARY_SUFFIXES, suffix
from gitdiff_sections.model.limits import MAX_BYTES, too_large
from gitdiff_sections.runtime.cache import Cache
from gitdiff_sections.runtime.workers import FORKS, cores, hand_out, pays_for

Read = Extraction | bytes  # packed, if another process read it or the cache had it


class Source(NamedTuple):
    path: str
    data: bytes
    failure: str = ""  # why its bytes could not be had

    @staticmethod
    def fetched(path: str, read: Callable[[], bytes]) -> "Source":
        try:
            return Source(path, read())
        except OSError as error:
            return Source(path, b"", (error.strerror or str(error)).lower())
        except SectionsError as error:
            return Source(path, b"", str(error))

    @staticmethod
    def of_file(file: str, path: str | None = None) -> "Source":
        """`path` is the name to show, if `file` is only a temporary copy."""

        def read() -> bytes:
            if Path(file).stat().st_size > MAX_BYTES:
                raise too_large()
            return Path(file).read_bytes()

        return Source.fetched(path or file, read)

    @property
    def is_binary(self) -> bool:
        return suffix(self.path) in BINARY_SUFFIXES and not self.failure

    @property
    def digest(self) -> str:
        return "" if self.failure else hashlib.sha256(self.data).hexdigest()


def load(source: Source, cache: Cache | None = None) -> Document:
    """A document that cannot be read comes back with its `failure` set, never as empty."""
    return next(load_all([source], cache))


def load_file(file: str) -> Document:
    return load(Source.of_file(file))


def load_all(
    sources: Sequence[Source],
    cache: Cache | None = None,
    in_parallel: bool = False,
    meanwhile: Callable[[], object] | None = None,
) -> Iterator[Document]:
    """In order, each as soon as it is ready. Only a program's own entry point may ask for `in_parallel`.

    `meanwhile` may be run while the files are read.
    """
    digests = [source.digest for source in sources]
    keys = {  # a text file is read as quickly as a cache entry
        at: ("extraction", digests[at], suffix(source.path)) for at, source in enumerate(sources) if source.is_binary
    }
    store = cache or Cache(None)
    stored = {at: data for at, key in keys.items() if (data := store.get(*key))}
    unread = [source for at, source in enumerate(sources) if at not in stored]
    missing = keys.keys() - stored.keys()
    if in_parallel and meanwhile and unread and FORKS and cores() > 1:
        extractions = _extractions_beside(meanwhile, unread)
    else:
        extractions = _extractions(unread, cores() if in_parallel else 1)
    with closing(extractions):
        for at, source in enumerate(sources):
            read = stored.pop(at, None) or next(extractions)
            extraction = _unpacked(read)
            if store.is_on and at in missing and extraction.may_be_stored:
                store.put(_packed(read), *keys[at])
            document = _document(extraction, source.path, digests[at])
            content = extraction.converted or source.data
            yield replace(document, content=content) if document.format in (Format.PDF, Format.WORD) else document


def _extractions(sources: Sequence[Source], cores: int) -> Generator[Read, None, None]:
    """This process takes the first PDF or Word file, and workers the rest. Spare cores take a share of the pages."""
    binary = {at: source for at, source in enumerate(sources) if source.is_binary}
    cores_each = max(1, cores // max(1, len(binary)))
    for_workers = dict(list(binary.items())[1:])
    if cores == 1 or not pays_for(sum(len(source.data) for source in for_workers.values())):
        for_workers = {}
    if FORKS and any(suffix(source.path) == ".pdf" for source in for_workers.values()):
        import gitdiff_sections.extract.pdf  # noqa: F401  # once, for all workers
    with ExitStack() as stack:
        waiting = hand_out(partial(_packed_extraction, cores=cores_each), for_workers, stack)
        for at, source in enumerate(sources):
            yield waiting.pop(at)() if at in waiting else extraction_of(source, cores_each)


def _extractions_beside(meanwhile: Callable[[], object], sources: Sequence[Source]) -> Generator[Read, None, None]:
    """Importing the readers takes about as long as importing all the rest, so another process does that and reads."""
    with ExitStack() as stack:
        waiting = hand_out(_packed_extractions, {0: sources}, stack, in_foreground=True)
        meanwhile()
        yield from waiting[0]() if waiting else _extractions(sources, 1)


def extraction_of(source: Source, cores: int = 1) -> Extraction:
    if source.failure:
        return _failed(UnreadableError(source.failure), "")
    try:
        return extract(source.data, source.path, cores=cores)
    except Exception as error:  # a library may meet a damaged file with any error
        return _failed(error, source.digest)


def _failed(error: Exception, digest: str) -> Extraction:
    return Extraction((), unreadable=(Unreadable(cause_of(error), digest, is_empty=isinstance(error, EmptyError)),))


def _packed_extraction(source: Source, cores: int) -> bytes:
    return _packed(extraction_of(source, cores))


def _packed_extractions(sources: Sequence[Source]) -> list[bytes]:
    return list(map(_packed, _extractions(sources, cores())))


def _packed(read: Read) -> bytes:
    """For the cache and for another process. Unlike a pickle, it can run nothing, and it is read far more quickly."""
    return read if isinstance(read, bytes) else msgpack.encode(read)


def _unpacked(read: Read) -> Extraction:
    return msgpack.decode(read, type=Extraction) if isinstance(read, bytes) else read


def _document(extraction: Extraction, path: str, digest: str) -> Document:
    from gitdiff_sections.segment import segment  # after the workers have started

    try:
        return segment(extraction, path, digest)
    except Exception as error:
        return segment(_failed(error, digest), path, digest)
