"""`make demo`: a real `git diff`, a blocked commit and two redlines, from a scratch repository."""

import shlex
import subprocess
import sys
from pathlib import Path

from scratch import scratch_repository


def run(command: str, status: int = 0) -> None:
    print(f"\n\033[1m$ {command}\033[0m" if sys.stdout.isatty() else f"\n$ {command}", flush=True)
    done = subprocess.run(shlex.split(command), stderr=subprocess.STDOUT, check=False)
    if done.returncode != status:
        sys.exit(f"`{command}` exited with {done.returncode}, not {status}")


if __name__ == "__main__":
    redlines = Path("build/demo").absolute()
    with scratch_repository():
        print("msa.pdf is committed, and a new version has been saved over it.")
        run("git diff")
        run("gitdiff-sections install --hook")
        run("git diff")
        run("git add .")
        run("git commit -m 'Renew the agreement'", status=1)
        run("gitdiff-sections accept msa.pdf 4.2 --reason 'Now in the data processing addendum'")
        run("git commit -m 'Renew the agreement'")
        for format in ("docx", "pdf"):
            run(f"gitdiff-sections diff HEAD~..HEAD --format {format} --output {shlex.quote(str(redlines))}")
