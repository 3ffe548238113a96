"""The one table of file types: how each is read, whether it is guarded, and which attributes it gets."""

from pathlib import PurePath
from typing import NamedTuple

from gitdiff_sections.model.source import Format

BINARY_DRIVER = "sections"
TEXT_DRIVER = "sections-text"  # no textconv: editors and `git blame` would show converted text
DRIVERS = (BINARY_DRIVER, TEXT_DRIVER)


class FileType(NamedTuple):
    format: Format  # as which it is read
    suffixes: tuple[str, ...]
    is_binary: bool = False  # to its users: git should neither show its bytes nor convert its line ends
    is_converted: bool = False  # by LibreOffice
    is_guarded: bool = True  # with nothing set up
    is_document: bool = True  # even where neither it nor its folder is named

    @property
    def merge_driver(self) -> str | None:
        """None where two versions are never blended: a PDF, and what would have to be converted back."""
        if not self.is_binary:
            return TEXT_DRIVER
        return BINARY_DRIVER if self.format is Format.WORD and not self.is_converted else None


_PLAIN_TEXT = FileType(Format.TEXT, (".txt",), is_guarded=False)
_FILE_TYPES = (
    FileType(Format.PDF, (".pdf",), is_binary=True),
    FileType(Format.WORD, (".docx", ".docm", ".dotx", ".dotm"), is_binary=True),
    FileType(Format.WORD, (".odt", ".doc", ".rtf"), is_binary=True, is_converted=True),
    FileType(Format.MARKDOWN, (".md", ".markdown", ".mdx")),
    FileType(Format.LATEX, (".tex", ".ltx", ".latex")),
    FileType(Format.ASCIIDOC, (".adoc", ".asciidoc")),
    FileType(Format.RST, (".rst",)),
    FileType(Format.TYPST, (".typ",)),
    FileType(Format.ORG, (".org",)),
    _PLAIN_TEXT,
    FileType(Format.HTML, (".html", ".htm"), is_guarded=False, is_document=False),  # more often a program's template
)

KNOWN_SUFFIXES = tuple(ending for own in _FILE_TYPES for ending in own.suffixes)
BINARY_SUFFIXES = tuple(ending for own in _FILE_TYPES if own.is_binary for ending in own.suffixes)
GUARDED_SUFFIXES = tuple(ending for own in _FILE_TYPES if own.is_guarded for ending in own.suffixes)
DOCUMENT_SUFFIXES = tuple(ending for own in _FILE_TYPES if own.is_document for ending in own.suffixes)
GUARDED_BY_DEFAULT = "document but plain text and HTML"  # after "every"

LFS_POINTER = b"version https://git-lfs.github.com/spec/"  # how a file that Git LFS has not fetched starts


def suffix(path: str) -> str:
    return PurePath(path).suffix.lower()


def file_type(path: str) -> FileType:
    return next((own for own in _FILE_TYPES if suffix(path) in own.suffixes), _PLAIN_TEXT)


def in_any_capitals(pattern: str) -> str:
    """`*.md` as `*.[mM][dD]`."""
    stem, dot, ending = pattern.rpartition(".")
    if not dot or not ending.isascii() or not ending.isalpha():
        return pattern
    return f"{stem}." + "".join(f"[{letter}{letter.upper()}]" for letter in ending.lower())
