"""The entry point. A command's module is imported only when it runs."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from gitdiff_sections.cli.arguments import parse_arguments
from gitdiff_sections.cli.output import BAD_INPUT, warn
from gitdiff_sections.errors import SectionsError

_FAULT = 3  # Python would exit with 1, which a script takes for "blocked" or "changed"
_INTERRUPTED = 130
_COLLECT_AFTER = 500_000  # new objects; the default 700 has the collector walk every word again and again


def main(argv: Sequence[str] | None = None) -> int:
    options = parse_arguments(sys.argv[1:] if argv is None else argv)
    gc.set_threshold(_COLLECT_AFTER)
    try:
        status: int = import_module(f"gitdiff_sections.cli.{options.command}").run(options)
    except (SectionsError, OSError) as error:
        warn(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception:
        sys.excepthook(*sys.exc_info())
        warn("that is a fault in this program, not in your documents. Please report it with the lines above.")
        return _FAULT
    return status


def run() -> NoReturn:
    """The console script. It skips the interpreter's teardown, which frees every word and module one by one."""
    status = main()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
