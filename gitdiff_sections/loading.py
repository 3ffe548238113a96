"""Files to documents: through the cache, and on several cores where that pays."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gitdiff_sections.cache import Cache
from gitdiff_sections.errors import SectionsError, UnreadableError
from gitdiff_sections.extract import extract
from gitdiff_sections.extract.plain_data import from_data, to_data
from gitdiff_sections.formats import BINARY_SUFFIXES, suffix
from gitdiff_sections.limits import MAX_BYTES, too_large
from gitdiff_sections.model import Document, Extraction, Unreadable

# A forked worker starts at once. A spawned one imports everything again, which only megabytes of work repay.
_FORKS = sys.platform == "linux"
_WORTH_A_WORKER = 30_000 if _FORKS else 2_000_000  # bytes
_MOST_WORKERS = 4


class Source(NamedTuple):
    path: str
    data: bytes
    failure: str = ""  # why its bytes could not be had

    @staticmethod
    def fetched(path: str, read: Callable[[], bytes]) -> "Source":
        try:
            return Source(path, read())
        except (OSError, SectionsError) as error:
            return Source(
                path, b"", error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)
            )

    @staticmethod
    def of_file(file: str, path: str | None = None) -> "Source":
        """`path` is the name to show, if `file` is only a temporary copy."""

        def read() -> bytes:
            if Path(file).stat().st_size > MAX_BYTES:
                raise too_large()
            return Path(file).read_bytes()

        return Source.fetched(path or file, read)

    @property
    def digest(self) -> str:
        return "" if self.failure else hashlib.sha256(self.data).hexdigest()


def load(data: bytes, path: str) -> Document:
    """The document in `data`. One that cannot be read comes back with its `failure` set, never as empty."""
    return next(load_all([Source(path, data)]))


def load_file(file: str, path: str | None = None) -> Document:
    return next(load_all([Source.of_file(file, path)]))


def load_all(sources: Sequence[Source], cache: Cache | None = None, in_parallel: bool = False) -> Iterator[Document]:
    """In order, each as soon as it is ready. Only a program's own entry point may ask for `in_parallel`."""
    cache = cache or Cache(None)
    keys = [("extraction", source.digest, suffix(source.path)) for source in sources]
    is_slow = [suffix(source.path) in BINARY_SUFFIXES and not source.failure for source in sources]
    stored = [cache.get(*key) if slow else None for key, slow in zip(keys, is_slow, strict=True)]
    missing = [at for at in range(len(sources)) if is_slow[at] and stored[at] is None]
    with ExitStack() as stack:
        # This process takes the first itself.
        waiting = _hand_out({at: sources[at] for at in missing[1:]}, stack) if in_parallel else {}
        for at, source in enumerate(sources):
            result = stored[at] or (waiting.pop(at)() if at in waiting else _extracted(source))
            extraction = from_data(result) if isinstance(result, dict) else result
            if (
                isinstance(extraction, Extraction)
                and at in missing
                and not extraction.is_secret
                and not extraction.unreadable
            ):
                cache.put(to_data(extraction), *keys[at])
            yield _document(extraction, source.path, keys[at][1])


def _extracted(source: Source) -> Extraction | str:
    """The extraction, or why there is none."""
    try:
        return source.failure or extract(source.data, source.path)
    except UnreadableError as error:
        return str(error)


def _in_worker(source: Source) -> dict[str, Any] | str:
    result = _extracted(source)
    return result if isinstance(result, str) else to_data(result)


def _hand_out(sources: dict[int, Source], stack: ExitStack) -> dict[int, Callable[[], Any]]:
    """For each source that a worker takes, the function that waits for its result."""
    cores = min(os.cpu_count() or 1, _MOST_WORKERS)
    if cores < 2 or sum(len(source.data) for source in sources.values()) < _WORTH_A_WORKER:
        return {}
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    from gitdiff_sections.progress import hide_progress

    if _FORKS and any(suffix(source.path) == ".pdf" for source in sources.values()):
        import gitdiff_sections.extract.pdf  # noqa: F401  # once, for all workers
    try:
        context = multiprocessing.get_context("fork" if _FORKS else "spawn")
        pool = ProcessPoolExecutor(min(cores, len(sources)), context, initializer=hide_progress)
        stack.callback(pool.shutdown, cancel_futures=True)
        futures = {at: pool.submit(_in_worker, source) for at, source in sources.items()}
    except (OSError, NotImplementedError):  # some sandboxes allow no processes or semaphores
        return {}

    def result(at: int) -> Any:
        try:
            return futures.pop(at).result()
        except BrokenExecutor:
            return _extracted(sources[at])

    return {at: partial(result, at) for at in sources}


def _document(extraction: Extraction | str, path: str, digest: str) -> Document:
    from gitdiff_sections.segment import segment  # after the workers have started

    try:
        if isinstance(extraction, str):
            raise UnreadableError(extraction)
        return segment(extraction, path, digest)
    except UnreadableError as error:
        return Document(path, digest, unreadable=(Unreadable(str(error), digest),))
