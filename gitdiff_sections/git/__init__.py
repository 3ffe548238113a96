"""The only place that runs git."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from gitdiff_sections.errors import SectionsError

# `git --literal-pathspecs commit`, as some clients run it, would pass that on to a hook and disarm our patterns.
_PLAIN_PATHSPECS = {f"GIT_{mode}_PATHSPECS": "0" for mode in ("LITERAL", "GLOB", "NOGLOB", "ICASE")}


class GitError(SectionsError):
    """Git ran, and failed."""


def git_bytes(*arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
    """Git's output. The environment is inherited: under `commit -a`, it names the index that will be committed."""
    try:
        done = subprocess.run(
            ["git", *arguments],
            input=stdin,
            capture_output=True,
            env={**os.environ, **_PLAIN_PATHSPECS, **(env or {})},
            check=False,
        )
    except FileNotFoundError:
        raise SectionsError("git is not installed, or not on the PATH") from None
    if done.returncode:
        raise GitError(_complaint(decoded(done.stderr)) or f"git {arguments[0]} failed")
    return done.stdout


def _complaint(stderr: str) -> str:
    """The fatal line, or else the first."""
    lines = stderr.strip().splitlines()
    for line in lines:
        if line.startswith("fatal: "):
            return line.removeprefix("fatal: ")
    return lines[0] if lines else ""


def git(*arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
    return decoded(git_bytes(*arguments, stdin=stdin, env=env)).removesuffix("\n")


def git_or_none(*arguments: str) -> str | None:
    """For questions that git answers with its exit status."""
    try:
        return git(*arguments)
    except GitError:
        return None


def git_fields(*arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> list[str]:
    """The output of a command that was given `-z`."""
    return git(*arguments, stdin=stdin, env=env).split("\0")[:-1]


def decoded(data: bytes) -> str:
    """Git's bytes are in no known encoding, so `encoded` gives them back. On Windows, `os.fsdecode` would raise."""
    return data.decode(sys.getfilesystemencoding(), "surrogateescape")


def encoded(text: str) -> bytes:
    return text.encode(sys.getfilesystemencoding(), "surrogateescape")


def text_of(file: Path) -> str:
    """Empty if there is no such file."""
    return decoded(file.read_bytes()) if file.is_file() else ""


def relative_path(path: str | Path, start: str = os.curdir) -> str:
    """With slashes, as git names it."""
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:  # on Windows, another drive
        raise SectionsError(f"{path} is outside the repository") from None
