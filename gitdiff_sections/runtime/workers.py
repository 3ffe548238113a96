"""Work on other cores. Where that fails, the work is done here."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gitdiff_sections.runtime.progress import hide_progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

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


def hand_out(
    work: Callable[[Job], Result], jobs: dict[int, Job], stack: ExitStack, in_foreground: bool = False
) -> dict[int, Callable[[], Result]]:
    """For each job that a worker takes, the function that waits for its result. Call them in the order of `jobs`.

    The workers end with `stack`. One `in_foreground` shows its progress.
    They are no pool, since its threads would wait for this process's own work before they pass a job on.
    """
    if not jobs:
        return {}
    import multiprocessing

    context: Any = multiprocessing.get_context("fork" if FORKS else "spawn")
    count = min(cores(), len(jobs))
    waiting: dict[int, Callable[[], Result]] = {}

    def result(receiver: "Connection", at: int) -> Result:
        try:
            return cast(Result, receiver.recv())
        except (EOFError, OSError):
            return work(jobs[at])

    with suppress(OSError):  # some sandboxes allow no processes
        for share in (list(jobs)[first::count] for first in range(count)):
            receiver, sender = context.Pipe(duplex=False)
            arguments = work, [jobs[at] for at in share], receiver, sender, in_foreground
            with sender:
                (worker := context.Process(target=_work_off, args=arguments)).start()
            stack.callback(worker.join)
            stack.callback(receiver.close)
            waiting |= {at: partial(result, receiver, at) for at in share}
    return waiting


def _work_off(
    work: Callable[[Job], object], jobs: list[Job], receiver: "Connection", sender: "Connection", in_foreground: bool
) -> None:
    import multiprocessing
    import signal
    import threading

    def end_with_parent() -> None:
        """A worker that outlived a killed command would hold its output open, and hang whatever reads that."""
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    receiver.close()  # so that sending fails once nobody waits
    if not in_foreground:  # one that may show a bar has to take it down again
        hide_progress()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches all of us, and only the command should answer it
    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(Exception, KeyboardInterrupt):  # the parent meets it too, when it does the job itself
        for job in jobs:
            sender.send(work(job))
