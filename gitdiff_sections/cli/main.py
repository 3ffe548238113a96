"""The entry point. It imports the rest only where an interruption is already handled."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

_NOT_WRITTEN = 2
_FAULT = 3  # Python would exit with 1, which a script takes for "blocked" or "changed"
_INTERRUPTED = 130
_COLLECT_AFTER = 500_000  # new objects; the default 700 has the collector walk every word again and again


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run_command(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run_command(argv: Sequence[str]) -> int:
    gc.set_threshold(_COLLECT_AFTER)
    from gitdiff_sections.cli.arguments import parse_arguments
    from gitdiff_sections.cli.destination import run_to_destination
    from gitdiff_sections.cli.output import BAD_INPUT, warn
    from gitdiff_sections.errors import SectionsError

    options = parse_arguments(argv)
    try:
        command = import_module(f"gitdiff_sections.cli.{options.command.replace('-', '_')}").run
        status: int = run_to_destination(command, options) if "output" in options else command(options)
    except (SectionsError, OSError) as error:
        warn(str(error))
        return BAD_INPUT
    except Exception as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # Python and some libraries wrap it during an import
            return _INTERRUPTED
        sys.excepthook(*sys.exc_info())
        warn("that is a fault in this program, not in your documents. Please report it with the lines above.")
        return _FAULT
    return status


def run() -> None:
    """The console script. It skips the interpreter's teardown, which frees every word and module one by one."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed, as by `>&-`
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
    try:
        status = main()
    except SystemExit as stop:  # after help, or bad usage
        status = int(stop.code or 0)
    try:
        sys.stdout.flush()
    except BrokenPipeError:
        pass
    except OSError:  # such as help to a full disk
        status = status or _NOT_WRITTEN
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)
