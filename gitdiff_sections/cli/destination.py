"""`--output`: a file is written whole or not at all, and never over an input."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path

from gitdiff_sections.cli.output import BINARY_FORMATS
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.runtime.files import write_whole

_NAMED_FORMATS = (*BINARY_FORMATS, "html", "json", "csv")
_INPUTS = ("old", "new", "base", "file", "path", "template")  # the options that name a document


def run_to_destination(run: Callable[[Namespace], int], options: Namespace) -> int:
    output, is_binary = options.output, options.format in BINARY_FORMATS
    if is_binary and options.command == "diff":
        if not output:
            raise SectionsError(
                f"`diff --format {options.format}` writes a file for each document: give a folder with --output"
            )
        if Path(output).exists() and not Path(output).is_dir():
            raise SectionsError(f"{output} is a file; for `diff --format {options.format}`, --output names a folder")
        return run(options)
    if not output or output == "-":
        if is_binary and sys.stdout.isatty():
            raise SectionsError(f"a terminal cannot show this format: add --output redline.{options.format}")
        return run(options)
    file = Path(output)
    if options.format == "terminal" and (format := file.suffix.lower()[1:]) in _NAMED_FORMATS:
        raise SectionsError(f"{file} would hold plain text: add --format {format}")
    if file.is_dir() or not file.absolute().parent.is_dir():
        raise SectionsError(f"{file} is a folder" if file.is_dir() else f"there is no folder {file.parent}")
    require_no_input([file], (Path(name) for option in _INPUTS if (name := getattr(options, option, None))))
    with redirect_stdout(io.TextIOWrapper(result := io.BytesIO(), "utf-8")):
        status = run(options)
        content = result.getvalue()
    write_whole(file, content)
    return status


def require_no_input(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    existing = [file for file in outputs if file.exists()]
    for file in (file for file in inputs if existing and file.exists()):
        if any(file.samefile(output) for output in existing):
            raise SectionsError(f"{file} is one of the documents, and would be overwritten; give --output another name")
