"""Closed streams, Ctrl-C and a killed process."""

import subprocess
import sys

import pytest

from tests.documents import markdown, without

# Interrupts the import of one module, as Ctrl-C would.
INTERRUPTED = """
import sys
class Interrupter:
    def find_spec(self, name, *_):
        if name == sys.argv[1]:
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupter())
from gitdiff_sections.cli.main import main
sys.exit(main(["compare", "a.md", "a.md"]))
"""
KILLED = """
import os, time
from contextlib import ExitStack
from gitdiff_sections.runtime.workers import hand_out
hand_out(time.sleep, {0: 600, 1: 600}, ExitStack())
os.kill(os.getpid(), 9)
"""


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_changes_no_verdict(repo, closed):
    repo.commit({"a.md": markdown()})
    repo.stage({"a.md": markdown(without("Audit"))})
    repo.run(f"gitdiff-sections check --include '*.md' {closed}", shell=True, status=1)
    repo.run(f"gitdiff-sections --help {closed}", shell=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_output_to_a_full_disk(folder):
    folder.write("a.md", markdown())
    assert "No space left" in folder.run("gitdiff-sections outline a.md > /dev/full", shell=True, status=2)


@pytest.mark.parametrize("module", ["gitdiff_sections.model", "argparse", "rapidfuzz"])
def test_ctrl_c_during_start_up(folder, module):
    folder.write("a.md", markdown())
    assert folder.run(sys.executable, "-c", INTERRUPTED, module, status=130) == ""


def test_no_worker_outlives_a_killed_command():
    """Reading to the end of the pipe would never finish."""
    assert subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=120).returncode == -9
