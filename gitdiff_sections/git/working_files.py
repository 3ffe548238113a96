"""What lies between a working file and what git stores of it."""

import os
from contextlib import suppress
from pathlib import Path

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import git, git_bytes, git_fields, git_or_none
from gitdiff_sections.model.formats import BINARY_SUFFIXES, suffix

WHOLE_TREE = ("-c", "core.sparseCheckout=false")  # git skips the attributes outside a sparse cone
_FILTER_ALONE = (*WHOLE_TREE, "-c", "core.autocrlf=false", "-c", "core.safecrlf=false")


def is_tracked(file: Path) -> bool:
    """In whichever repository holds it."""
    name = f":(literal,icase){file.name}"  # a file system may take `MSA.md` for `msa.md`
    try:
        return any(
            file.samefile(file.with_name(own)) for own in git_fields("-C", str(file.parent), "ls-files", "-z", name)
        )
    except (SectionsError, OSError, ValueError):
        return False


def attribute(name: str, path: str, root: str = os.curdir) -> str:
    """As `check-attr` says it: a value, "set", "unset" or "unspecified"."""
    return git("-C", root, *WHOLE_TREE, "check-attr", "-z", name, "--", path).split("\0")[2]


def filters() -> set[str]:
    """Those that this clone can run, and that may decrypt. Git LFS keeps no secret, and is known by its pointers."""
    keys = git_or_none("config", "--name-only", "--get-regexp", r"^filter\..*\.(clean|smudge|process)$") or ""
    return {key.removeprefix("filter.").rpartition(".")[0] for key in keys.splitlines()} - {"lfs"}


def is_filtered(path: str, root: str = os.curdir) -> bool:
    """Whether git stores something else in its place, such as a pointer of Git LFS."""
    return attribute("filter", path, root) not in ("unspecified", "unset", "set")


def smudged(stored: bytes, path: str) -> bytes:
    """Git runs a filter only on an object, so this and `cleaned` write one."""
    blob = git("hash-object", "-w", "--no-filters", "--stdin", stdin=stored)
    return git_bytes(*_FILTER_ALONE, "cat-file", "--filters", f"--path={path}", blob)


def cleaned(content: bytes, path: str) -> bytes:
    blob = git(*_FILTER_ALONE, "hash-object", "-w", f"--path={path}", "--stdin", stdin=content)
    return git_bytes("cat-file", "blob", blob)


def in_utf8(data: bytes, path: str, root: str = os.curdir) -> bytes:
    """A checked-out text as git stores it. What `working-tree-encoding` does not fit is left to the reader."""
    if suffix(path) not in BINARY_SUFFIXES:
        with suppress(SectionsError, LookupError, UnicodeError):
            encoding = attribute("working-tree-encoding", path, root).upper().removesuffix("-BOM")
            return data.decode(encoding).removeprefix("\ufeff").encode()
    return data
