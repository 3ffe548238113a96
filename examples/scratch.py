"""A scratch repository in which a new version of the sample contract has been saved over the committed one."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent


@contextmanager
def scratch_repository() -> Iterator[None]:
    """It becomes the current directory, and none of the user's git settings apply."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        del os.environ[name]
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_PAGER": "cat"}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copy(EXAMPLES / "msa-old.pdf", "msa.pdf")
        output_of("git", "init")
        output_of("git", "config", "user.name", "Demo")
        output_of("git", "config", "user.email", "demo@example.com")
        output_of("git", "add", "msa.pdf")
        output_of("git", "commit", "-m", "Add the agreement")
        shutil.copy(EXAMPLES / "msa-new.pdf", "msa.pdf")
        yield


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
