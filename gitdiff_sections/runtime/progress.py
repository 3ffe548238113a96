"""A progress bar on standard error, for work that turns out to be slow while someone is watching."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

_hidden = False


def hide_progress() -> None:
    """For a worker process, whose bar would fight with its parent's."""
    global _hidden
    _hidden = True


def _show_progress() -> None:
    global _hidden
    _hidden = False


@contextmanager
def progress(description: str, total: int, patience: float = 1.0) -> Iterator[Callable[[], None]]:
    """Yields the function to call after each unit of work. The bar appears after `patience` seconds."""
    started, done = time.monotonic(), 0
    update: Callable[..., None] | None = None

    def advance() -> None:
        nonlocal done, update
        done += 1
        if update is None and time.monotonic() - started >= patience and sys.stderr.isatty() and not _hidden:
            from rich.console import Console
            from rich.progress import Progress

            hide_progress()  # one bar at a time
            stack.callback(_show_progress)
            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
            update = partial(bar.update, bar.add_task(description))
        if update:
            update(completed=done, total=max(total, done))

    with ExitStack() as stack:
        yield advance
