"""Work on other cores. Where that fails, the work is done here."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from gitdiff_sections.runtime.progress import hide_progress

FORKS = sys.platform == "linux"  # macOS can fork too, but its system libraries do not survive it
# A forked worker starts at once. A spawned one imports everything again, which only megabytes of work repay.
_WORTH_A_WORKER = 30_000 if FORKS else 2_000_000  # bytes
_MOST_WORKERS = 4  # each holds a whole document in memory

Job = TypeVar("Job")
Result = TypeVar("Result")


def cores() -> int:
    return min(os.cpu_count() or 1, _MOST_WORKERS)


def pays_for(size: int) -> bool:
    return cores() > 1 and size >= _WORTH_A_WORKER


def _start_worker(in_foreground: bool) -> None:
    import multiprocessing
    import signal
    import threading

    def end_with_parent() -> None:
        """A worker that outlived a killed command would hold its output open, and hang whatever reads that."""
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    if not in_foreground:  # one that may show a bar has to take it down again
        hide_progress()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches all of us, and only the command should answer it
    threading.Thread(target=end_with_parent, daemon=True).start()


def hand_out(
    work: Callable[[Job], Result], jobs: dict[int, Job], stack: ExitStack, in_foreground: bool = False
) -> dict[int, Callable[[], Result]]:
    """For each job that a worker takes, the function that waits for its result. The workers end with `stack`.

    A worker `in_foreground` shows its progress.
    """
    if not jobs:
        return {}
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        context = multiprocessing.get_context("fork" if FORKS else "spawn")
        pool = ProcessPoolExecutor(min(cores(), len(jobs)), context, _start_worker, (in_foreground,))
        stack.callback(pool.shutdown, cancel_futures=True)
        futures = {at: pool.submit(work, job) for at, job in jobs.items()}
    except (OSError, NotImplementedError):  # some sandboxes allow no processes or semaphores
        return {}

    def result(at: int) -> Result:
        try:
            return futures.pop(at).result()
        except BrokenExecutor:
            return work(jobs[at])

    return {at: partial(result, at) for at in jobs}
