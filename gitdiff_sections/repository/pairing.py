"""Which old file each new one is compared with."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from posixpath import dirname
from typing import NamedTuple

from rapidfuzz import fuzz

from gitdiff_sections.git.repository import FileChange, Version
from gitdiff_sections.repository.likeness import Likeness
from gitdiff_sections.repository.predecessors import predecessor


class FilePair(NamedTuple):
    old: Version | None
    new: Version | None
    note: str = ""
    is_successor: bool = False  # the old file is still there

    @property
    def versions(self) -> list[Version]:
        return [version for version in (self.old, self.new) if version]

    @property
    def is_plain_rename(self) -> bool:
        """Byte for byte the same, so that neither file needs to be read."""
        return bool(self.old and self.new and self.old.blob and self.old.blob == self.new.blob)


def pair_files(
    changes: Sequence[FileChange], likeness: Likeness, files: Collection[Version] = (), series: Collection[str] = ()
) -> list[FilePair]:
    """`files` are those among which a new file may have a predecessor, and `series` the paths declared to have one."""
    old_blobs = {old.blob for old, _ in changes if old}
    new_texts = [new for old, new in changes if new and not old and new.blob not in old_blobs]

    def successors(versions: Iterable[Version], declared: Collection[str] = ()) -> dict[Version | None, FilePair]:
        found: dict[Version | None, FilePair] = {}
        for new in versions:
            if old := predecessor(new, files, likeness, declared):
                note = f"A new file, compared with its predecessor {old.path}."
                found[new] = FilePair(old, new, note, is_successor=True)
        return found

    # The next version in a series answers to its predecessor, even if that is archived or an older one deleted.
    in_series = successors([new for new in new_texts if new.path in series], series)
    succeeded = {pair.old for pair in in_series.values()}
    pairs = _pair_renames([change for change in changes if change.new not in in_series], likeness)
    beside = successors(pair.new for pair in pairs if not pair.old and pair.new and pair.new in new_texts)
    remaining = [pair for pair in pairs if pair.new or pair.old not in succeeded]
    return [*in_series.values(), *(beside.get(pair.new, pair) for pair in remaining)]


def _pair_renames(changes: Sequence[FileChange], likeness: Likeness) -> list[FilePair]:
    """The same path first, so that archiving a copy excuses nothing."""
    pairs = [FilePair(old, new) for old, new in changes if old and new]
    deleted = [old for old, new in changes if old and not new]
    added = [new for old, new in changes if new and not old]
    for old, new, note in _proposals(deleted, added, likeness):
        if old in deleted and new in added:
            deleted.remove(old)
            added.remove(new)
            pairs.append(FilePair(old, new, note))
    return pairs + [FilePair(old, None) for old in deleted] + [FilePair(None, new) for new in added]


def _proposals(
    deleted: list[Version], added: list[Version], likeness: Likeness
) -> Iterator[tuple[Version, Version, str]]:
    """The same bytes, then alike texts, then being alone in a folder. Each round sees what the last one left."""
    yield from [(old, new, "") for old, new in product(deleted, added) if old.blob == new.blob]

    shares = {(old, new): likeness(old, new) for old, new in product(deleted, added)}
    ranks = {(old, new): (share, fuzz.ratio(old.path, new.path)) for (old, new), share in shares.items() if share}
    for old, new in sorted(ranks, key=ranks.__getitem__, reverse=True):
        yield old, new, ""

    for old in list(deleted):
        gone, come = _beside(old, deleted), _beside(old, added)
        if len(gone) == len(come) == 1:
            yield old, come[0], f"Compared with {old.path}, which it probably replaces: they share little text."


def _beside(version: Version, others: Sequence[Version]) -> list[Version]:
    return [other for other in others if dirname(other.path) == dirname(version.path)]
