"""`--output`: a file is written whole or not at all, and never over a document."""

import io
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path

from gitdiff_sections.cli.output import BINARY_FORMATS, REDLINE_FORMATS
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.working_files import is_tracked
from gitdiff_sections.model.formats import BINARY_SUFFIXES, suffix
from gitdiff_sections.runtime.files import write_whole

_NAMED_FORMATS = (*BINARY_FORMATS, "html", "json", "csv")
_INPUTS = ("old", "new", "base", "file", "path", "template")  # the options that name a document
_NO_DOCUMENTS = (".json", ".csv", ".png", ".svg")
# How our Markdown and HTML reports open.
_OUR_REPORT = re.compile(
    r"## Audit trail: `|(# Changes to|###|>) `|\S+ \*\*(Passed|Blocked|Not judged):|\**No documents changed"
    r"|<!DOCTYPE html>.*content=\"default-src 'none'; [^\n]*\n<title>",
    re.S,
)
_OPENING = 1_000  # bytes


def run_to_destination(run: Callable[[Namespace], int], options: Namespace) -> int:
    outputs, inputs = outputs_of(options), (getattr(options, option, None) for option in _INPUTS)
    require_no_input(outputs, map(Path, filter(None, inputs)))
    for file in outputs:
        _require_no_tracked_document(file)
    if options.format in REDLINE_FORMATS and options.command == "diff":
        _require_folder(options.output, options.format)
        return run(options)
    if not options.output or options.output == "-":
        if options.format in BINARY_FORMATS and sys.stdout.isatty():
            raise SectionsError(f"a terminal cannot show this format: add --output redline.{options.format}")
        return run(options)
    file = Path(options.output)
    _require_file(file, options.format)
    result = io.BytesIO()
    with redirect_stdout(io.TextIOWrapper(result, "utf-8")):
        status = run(options)
        content = result.getvalue()
    write_whole(file, content)
    return status


def outputs_of(options: Namespace) -> list[Path]:
    return [Path(name) for name in (options.output, getattr(options, "heatmap", None)) if name and name != "-"]


def _require_no_tracked_document(file: Path) -> None:
    """Settings can make a document of any file, so only what is plainly a report may go."""
    target = file.resolve()
    if target.is_file() and suffix(target.name) not in _NO_DOCUMENTS and is_tracked(target):
        with target.open("rb") as stream:
            if not _OUR_REPORT.match(stream.read(_OPENING).decode(errors="replace")):
                raise SectionsError(f"{file} is tracked by git, and would be overwritten; give another name")


def _require_folder(output: str | None, format: str) -> None:
    if not output:
        raise SectionsError(f"`diff --format {format}` writes a file for each document: give a folder with --output")
    if Path(output).exists() and not Path(output).is_dir():
        raise SectionsError(f"{output} is a file; for `diff --format {format}`, --output names a folder")


def _require_file(file: Path, format: str) -> None:
    ending = file.suffix.lower().removeprefix(".")
    if format == "terminal" and ending in _NAMED_FORMATS:
        raise SectionsError(f"{file} would hold plain text: add --format {ending}")
    is_no_document = format not in REDLINE_FORMATS and suffix(file.name) in BINARY_SUFFIXES
    if is_no_document or (ending == "xlsx" and format != "xlsx"):
        raise SectionsError(f"{file} would hold {format}, and be no such document; give --output another name")
    if file.is_dir():
        raise SectionsError(f"{file} is a folder")
    if not file.absolute().parent.is_dir():
        raise SectionsError(f"there is no folder {file.parent}")


def require_no_input(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    existing = [file for file in outputs if file.exists()]
    for file in inputs:
        if any(file.exists() and file.samefile(output) for output in existing):
            raise SectionsError(f"{file} is one of the documents, and would be overwritten; give another name")


def numbered_names(stem: str, ending: str) -> Iterator[str]:
    """The names to try for a file: "a.json", "a-2.json", "a-3.json" and so on."""
    yield stem + ending
    for number in count(2):
        yield f"{stem}-{number}{ending}"
