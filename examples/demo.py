"""`make demo`: a real `git diff` and a blocked commit, in a scratch repository."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent


def run(command: str, status: int = 0, shown: bool = True) -> None:
    if shown:
        print(f"\n\033[1m$ {command}\033[0m" if sys.stdout.isatty() else f"\n$ {command}", flush=True)
    output = None if shown else subprocess.DEVNULL
    done = subprocess.run(shlex.split(command), stdout=output, stderr=subprocess.STDOUT, check=False)
    if done.returncode != status:
        sys.exit(f"`{command}` exited with {done.returncode}, not {status}")


def main() -> None:
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        del os.environ[name]
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_PAGER": "cat"}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for command in ("git init", "git config user.name Demo", "git config user.email demo@example.com"):
            run(command, shown=False)
        shutil.copy(EXAMPLES / "msa-old.pdf", "msa.pdf")
        run("git add msa.pdf", shown=False)
        run("git commit -m 'Add the agreement'", shown=False)
        shutil.copy(EXAMPLES / "msa-new.pdf", "msa.pdf")
        print("msa.pdf is committed, and a new version has been saved over it.")
        run("git diff")
        run("gitdiff-sections install --hook")
        run("git diff")
        run("git add .")
        run("git commit -m 'Renew the agreement'", status=1)
        run("gitdiff-sections accept msa.pdf 4.2 --reason 'Now in the data processing addendum'")
        run("git commit -m 'Renew the agreement'")
        os.chdir(EXAMPLES)


if __name__ == "__main__":
    main()
