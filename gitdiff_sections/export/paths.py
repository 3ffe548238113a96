"""Paths on the author's own disk."""

import re

_WEB = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+:", re.I)  # two letters at least: one is a drive
_LOCAL = re.compile(r"file:|[A-Za-z]:[\\/]|\\\\\w|/(?:Users|home)/|~/", re.I)
_ARGUMENT = re.compile(r'(?<=")[^"]+(?=")|[^\s"]+')


def file_name(path: str) -> str:
    return re.split(r"[\\/]", path.rstrip("\\/"))[-1]


def without_folders(target: str, is_file: bool = False) -> str:
    """`is_file` says that it is no address relative to a web site."""
    return file_name(target) if _LOCAL.match(target) or (is_file and not _WEB.match(target)) else target


def code_without_folders(code: str) -> str:
    """For the code of a Word field, whose other arguments stay."""
    return _ARGUMENT.sub(lambda argument: without_folders(argument[0]), code)
