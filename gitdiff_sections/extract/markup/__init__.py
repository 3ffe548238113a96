"""Read the source of a document: LaTeX, AsciiDoc, reStructuredText, Typst or Org. Nothing is compiled, run or fetched.

`scanner.py` is the mechanism, and each language is a table of rules for it.
"""

from importlib import import_module

from gitdiff_sections.extract.decode import decode
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.model import Extraction, Format


def read_markup(data: bytes, format: Format) -> Extraction:
    """A label or a note may be used before it is declared. Then the text is read twice, as LaTeX does."""
    language: type[Scanner] = import_module(f"{__name__}.{format}").Reader
    text = decode(data)
    reader = language(text, format, {})
    reader.read()
    if not reader.missed.isdisjoint(reader.declared):
        reader = language(text, format, reader.declared)
        reader.read()
    return reader.extraction()
