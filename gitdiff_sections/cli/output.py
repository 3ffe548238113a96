"""Standard output, and the exit statuses."""

import errno
import os
import shutil
import sys
from contextlib import suppress

from gitdiff_sections.git.config import wants_colour
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.safe import one_line

OK = 0
FOUND = 1  # `check` blocks, or `--exit-code` met a change
BAD_INPUT = 2
REDLINE_FORMATS = ("docx", "pdf")  # a file for each document
BINARY_FORMATS = (*REDLINE_FORMATS, "xlsx")


def write(text: str) -> None:
    """Always UTF-8, as git's own output is, whatever the locale."""
    write_bytes(text.encode("utf-8", "backslashreplace"))


def write_bytes(content: bytes) -> None:
    try:
        rest = memoryview(content)
        while rest:  # an unbuffered stream takes what fits on the disk, and fails only when it is given the rest
            rest = rest[sys.stdout.buffer.write(rest) or 0 :]
        sys.stdout.flush()
    except OSError as error:  # `git diff | head`; anything but a quiet exit makes git print a fatal error
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a closed pipe
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def show(text: str) -> None:
    """Write text for people. In a GitHub Actions log, a line of a document could otherwise pass for a command."""
    if os.environ.get("GITHUB_ACTIONS") == "true" and ("::" in text or "##[" in text):
        token = os.urandom(16).hex()
        text = f"::stop-commands::{token}\n{text}::{token}::\n"
    write(text)


def say(*lines: str) -> None:
    show("".join(one_line(line) + "\n" for line in lines))


def warn(*lines: str) -> None:
    """GitHub's runner obeys "##[" anywhere in a line."""
    with suppress(OSError):  # there is nowhere left to say so
        sys.stderr.writelines(f"gitdiff-sections: {one_line(line).replace('##[', '## [')}\n" for line in lines)


def terminal(colour: str = "auto") -> Terminal:
    if colour == "auto":
        is_coloured = not os.environ.get("NO_COLOR") and wants_colour(sys.stdout.isatty())
    else:
        is_coloured = colour == "always"
    return Terminal(shutil.get_terminal_size().columns, is_coloured)
