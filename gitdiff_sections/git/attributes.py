"""Our block in an attributes file. Every byte outside it is the user's, and stays."""

import glob
import os
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import encoded, relative_path, text_of
from gitdiff_sections.model.formats import (
    BINARY_DRIVER,
    KNOWN_SUFFIXES,
    TEXT_DRIVER,
    file_type,
    in_any_capitals,
)
from gitdiff_sections.runtime.files import write_whole

_BEGIN = "# gitdiff-sections: begin"
_END = "# gitdiff-sections: end"
_BLOCK = re.compile(rf"(?P<before>\r?\n)?^{_BEGIN}\r?\n(?P<inside>.*?)^{_END}(?P<after>\r?\n|\Z)", re.S | re.M)
# From an `install` that named nothing. It is for the view of PDFs, and must not narrow the guard to them.
ALSO_GUARD = "# gitdiff-sections: also guard"
KEEPS_DEFAULT = f"{ALSO_GUARD} the other kinds of document"
_OUR_LINE = re.compile(
    rf"""(?P<pattern>"(?:\\.|[^"\\])*"|[^#\s]\S*)(?P<merge> -merge| merge=(?:{BINARY_DRIVER}|{TEXT_DRIVER}))?"""
    rf" (?:-text diff={BINARY_DRIVER}|diff={TEXT_DRIVER})|{ALSO_GUARD}.*"
)
_LFS_LINE = re.compile(r"^(\S+) filter=lfs diff=lfs", re.M)


def lines_for(pattern: str, prefix: str, merges: bool) -> list[str]:
    """The lines that cover a pattern, a file, or the documents in a folder. `prefix` is the user's directory."""
    pattern = _from_root(pattern, prefix)
    patterns = [_any_file(pattern) + ending for ending in KNOWN_SUFFIXES] if pattern.endswith(("/", "*")) else [pattern]
    return [_line(_quote(in_any_capitals(own) if "*" in own else own), merges) for own in patterns]


def _any_file(pattern: str) -> str:
    """A pattern that ends in a star, to which an ending can be added."""
    if pattern.endswith("/"):
        return f"{pattern}**/*"
    return f"{pattern}/*" if pattern.endswith("**") else pattern


def _line(pattern: str, merges: bool) -> str:
    """Git takes a PDF that happens to hold no NUL byte for text, unless `-merge` and `-text` say otherwise."""
    kind = file_type(re.sub(r"\[(\w)\w\]", r"\1", pattern.rstrip('"')))
    merge = f" merge={kind.merge_driver}" if merges else ""
    diff = f"-text diff={BINARY_DRIVER}" if kind.is_binary else f"diff={TEXT_DRIVER}"
    return f"{pattern}{merge if kind.merge_driver else ' -merge'} {diff}"


def _renewed(lines: Iterable[str], merges: bool) -> list[str]:
    """One for each pattern, as it is written today. Other clones share them, so none loses its merge driver."""
    renewed: dict[str, str] = {}
    for line in lines:
        own = _OUR_LINE.fullmatch(line)
        if own and own["pattern"]:
            renewed.setdefault(own["pattern"], _line(own["pattern"], merges or bool(own["merge"])))
        else:
            renewed[line] = line
    return list(renewed.values())


def _from_root(typed: str, prefix: str) -> str:
    """A line that could never match is refused: once there is one, nothing is guarded by default any more."""
    exists = os.path.lexists(typed)
    path = posixpath.normpath(prefix + relative_path(typed) if exists else prefix + typed)
    if not typed.strip() or re.search(r"^!|\n|\{.*,", typed) or path.startswith(".."):
        raise SectionsError(
            f"`{typed}` cannot be a pattern in .gitattributes; give patterns inside the repository, without braces"
        )
    if "\\" in typed and not exists:
        raise SectionsError(f"in `{typed}`, git would take the backslash for an escape; write `/` between folders")
    if exists:
        return _naming(path, is_folder=Path(typed).is_dir())
    if not re.search(r"[*?\[.]|/$", typed):
        raise SectionsError(f"there is no file or folder `{typed}`; for a folder that is yet to come, write `{typed}/`")
    is_anchored = "/" in typed.rstrip("/") and not typed.startswith(("/", "**"))
    if not is_anchored:
        return typed
    return f"{path}/" if typed.endswith("/") else path


def _naming(path: str, is_folder: bool) -> str:
    """The pattern for this very file or folder. Without a slash, git would match its name in any folder."""
    if path == ".":
        return "/"
    pattern = glob.escape(path if "/" in path else f"/{path}")
    return f"{pattern}/" if is_folder else pattern


def add_lines(file: Path, lines: Iterable[str], merges: bool) -> list[str]:
    """Put our block below any line that would override it, as Git LFS writes one. Returns the lines that are new."""
    text = text_of(file)
    theirs, ours = _split(text)
    wanted = _renewed([*ours, *lines], merges)
    new = [line for line in wanted if line not in ours]
    below = text.rpartition(_END)[2].partition("\n")[2] if ours else ""
    may_be_overridden = taken_by_lfs(text) or re.search(r"diff|binary", below)
    if not new and not (ours and may_be_overridden):
        return []
    newline = "\r\n" if "\r\n" in text else "\n"
    block = newline.join([_BEGIN, *wanted, _END])
    if below and not may_be_overridden:  # it may choose another merge driver for some file
        updated = theirs.removesuffix(below) + block + newline + below
    else:
        # A file with no final newline keeps having none, which lets `remove_lines` restore it exactly.
        updated = theirs + block + newline if not theirs or theirs.endswith("\n") else theirs + newline + block
    if updated != text:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, encoded(updated))
    return new


def remove_lines(file: Path) -> list[str]:
    theirs, ours = _split(text_of(file))
    if ours and theirs:
        write_whole(file, encoded(theirs))
    elif ours:
        file.unlink()
    return ours


def taken_by_lfs(text: str) -> list[str]:
    """Our lines for the diff, where `git lfs track` wrote its own in their place."""
    block = _BLOCK.search(text)
    return [_line(pattern, merges=False) for pattern in _LFS_LINE.findall(block["inside"])] if block else []


def _split(text: str) -> tuple[str, list[str]]:
    """The user's text, with any lines that they put inside our block, and our lines."""
    block = _BLOCK.search(text)
    if not block:
        return text, []
    inside = block["inside"].splitlines(keepends=True)
    foreign = "".join(line for line in inside if not _OUR_LINE.fullmatch(line.rstrip()))
    is_bare_end = not block["after"] and not foreign  # then the newline before the block is ours too
    before = "" if is_bare_end else block["before"] or ""
    ours = [line.rstrip() for line in inside if _OUR_LINE.fullmatch(line.rstrip())]
    ours += [line for line in taken_by_lfs(text) if line not in ours]
    return text[: block.start()] + before + foreign + text[block.end() :], ours


def _quote(pattern: str) -> str:
    if re.search(r'[\s"]|^#', pattern):
        return '"' + pattern.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return pattern
