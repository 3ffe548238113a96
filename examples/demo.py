"""`make demo`: a real `git diff`, a blocked commit, two redlines and a merge, from a scratch repository."""

import shlex
import subprocess
import sys
from pathlib import Path

from contract import OLD, write_word
from scratch import output_of, scratch_repository


def run(command: str, status: int = 0) -> None:
    print(f"\n\033[1m$ {command}\033[0m" if sys.stdout.isatty() else f"\n$ {command}", flush=True)
    done = subprocess.run(shlex.split(command), stderr=subprocess.STDOUT, check=False)
    if done.returncode != status:
        sys.exit(f"`{command}` exited with {done.returncode}, not {status}")


def merge_two_edits() -> None:
    print("\nTwo people edit one paragraph of msa.docx, each on a branch.", flush=True)
    write_word("msa.docx", OLD)
    run("gitdiff-sections install '*.docx'")
    output_of("git", "add", ".")
    output_of("git", "commit", "-m", "Add the Word file")
    output_of("git", "branch", "finance")
    for branch, old, new in (("finance", "4% a year", "8% a year"), ("-", "within 30 days", "within 45 days")):
        output_of("git", "switch", branch)
        write_word("msa.docx", OLD, (old, new))
        output_of("git", "commit", "-am", f"Make it {new}")
    run("git merge finance --no-edit")
    run("git diff HEAD~2")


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
        merge_two_edits()
