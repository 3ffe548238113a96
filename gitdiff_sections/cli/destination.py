"""`--output`: a file is written whole or not at all, and never over an input."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path

from gitdiff_sections.cli.output import BINARY_FORMATS
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.runtime.files import write_whole

_NAMED_FORMATS = (*BINARY_FORMATS, "html", "json", "csv")
_INPUTS = ("old", "new", "base", "file", "path", "template")  # the options that name a document


def run_to_destination(run: Callable[[Namespace], int], options: Namespace) -> int:
    is_binary = options.format in BINARY_FORMATS
    if is_binary and options.command == "diff":
        _require_folder(options.output, options.format)
        return run(options)
    if not options.output or options.output == "-":
        if is_binary and sys.stdout.isatty():
            raise SectionsError(f"a terminal cannot show this format: add --output redline.{options.format}")
        return run(options)
    file = Path(options.output)
    _require_file(file, options.format)
    inputs = (getattr(options, option, None) for option in _INPUTS)
    require_no_input([file], map(Path, filter(None, inputs)))
    result = io.BytesIO()
    with redirect_stdout(io.TextIOWrapper(result, "utf-8")):
        status = run(options)
        content = result.getvalue()
    write_whole(file, content)
    return status


def _require_folder(output: str | None, format: str) -> None:
    if not output:
        raise SectionsError(f"`diff --format {format}` writes a file for each document: give a folder with --output")
    if Path(output).exists() and not Path(output).is_dir():
        raise SectionsError(f"{output} is a file; for `diff --format {format}`, --output names a folder")


def _require_file(file: Path, format: str) -> None:
    ending = file.suffix.lower().removeprefix(".")
    if format == "terminal" and ending in _NAMED_FORMATS:
        raise SectionsError(f"{file} would hold plain text: add --format {ending}")
    if file.is_dir():
        raise SectionsError(f"{file} is a folder")
    if not file.absolute().parent.is_dir():
        raise SectionsError(f"there is no folder {file.parent}")


def require_no_input(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    existing = [file for file in outputs if file.exists()]
    for file in inputs:
        if any(file.exists() and file.samefile(output) for output in existing):
            raise SectionsError(f"{file} is one of the documents, and would be overwritten; give --output another name")


def numbered_names(stem: str, ending: str) -> Iterator[str]:
    """The names to try for a file: "a.json", "a-2.json", "a-3.json" and so on."""
    yield stem + ending
    for number in count(2):
        yield f"{stem}-{number}{ending}"
