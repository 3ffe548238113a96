"""Time whole processes beside a floor or a peer, and print a Markdown table.

    python benchmarks/speed.py [--pdf FOLDER] [--word FOLDER] [--peer COMMAND] [BENCHMARK...]

Each FOLDER holds a folder for each pair, with old.pdf and new.pdf or old.docx and new.docx. Without them, only
generated documents are used. COMMAND is jubarte-redlines.
The floor imports the libraries and reads both files. The recipe is pdftotext, then `git diff --word-diff`.
Needs Linux or macOS, and pdftotext.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from documents import (
    as_markdown,
    as_pdf,
    as_word,
    clauses,
    edited,
    highlighted,
    long_line,
    lookalike_clauses,
    price_list,
    with_pictures,
)

import gitdiff_sections

TOOL = str(Path(sys.executable).with_name("gitdiff-sections"))
PDF_FLOOR = """import sys, pymupdf, rich.console, rapidfuzz{}
for name in sys.argv[1:]:
    for page in pymupdf.open(name): page.get_text("dict", flags=pymupdf.TEXTFLAGS_TEXT)"""
MARKDOWN_FLOOR = """import sys, rich.console, rapidfuzz, markdown_it, chardet
for name in sys.argv[1:]:
    data = open(name, "rb").read()
    markdown_it.MarkdownIt().parse(data.decode(chardet.detect(data)["encoding"]))"""
RECIPE = 'pdftotext "$1" a.txt; pdftotext "$2" b.txt; git diff --no-index --word-diff a.txt b.txt; true'

Command = list[str | Path]


class Row(NamedTuple):
    work: str
    against: str
    seconds: float
    its_seconds: float
    target: float  # for their ratio

    def __str__(self) -> str:
        figures = (
            f"{self.seconds:.2f} | {self.against} | {self.its_seconds:.2f} | {self.seconds / self.its_seconds:.2f}"
        )
        return f"| {self.work} | {figures} | {self.target} |"


def run(command: Command, cached: bool = False) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    environment = os.environ | {"GITDIFF_SECTIONS_NO_CACHE": str(int(not cached))}
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def side_by_side(ours: Command, theirs: Command, rounds: int = 3, cached: bool = False) -> tuple[float, float]:
    """The best time of each. They take turns, so that a busy moment slows both alike."""
    times = [(run(ours, cached)[0], run(theirs, cached)[0]) for _ in range(rounds)]
    return min(own for own, _ in times), min(own for _, own in times)


def floor(old: str | Path, new: str | Path, with_scipy: bool = False) -> Command:
    program = MARKDOWN_FLOOR if str(old).endswith(".md") else PDF_FLOOR.format(", scipy.optimize" * with_scipy)
    return [sys.executable, "-c", program, old, new]


def recipe(old: str | Path, new: str | Path) -> Command:
    return ["sh", "-c", RECIPE, "recipe", old, new]


def commit(files: dict[str, bytes]) -> None:
    for name, data in files.items():
        Path(name).write_bytes(data)
    run(["git", "add", "--", *files])
    run(["git", "commit", "-qm", "Change"])


def stage_pair(name: str, old: bytes, new: bytes) -> tuple[str, str]:
    """Commit `old` and leave `new` in its place. Returns the names of a copy of each."""
    commit({name: old})
    Path(f"old-{name}").write_bytes(old)
    Path(name).write_bytes(new)
    return f"old-{name}", name


def pair_in(folder: Path) -> list[Path]:
    return [next(folder.glob(f"{side}.*")) for side in ("old", "new")]


def comparing(name: str, old: bytes, new: bytes) -> Command:
    for side, data in (("old", old), ("new", new)):
        Path(f"{side}-{name}").write_bytes(data)
    return [TOOL, "compare", f"old-{name}", f"new-{name}"]


@cache
def one_comparison() -> float:
    """The seconds for 20 pages of PDF."""
    command = comparing("usual.pdf", as_pdf(clauses(20)), as_pdf(edited(clauses(20))))
    return min(run(command)[0] for _ in range(5))


def small() -> Iterator[Row]:
    original = clauses(20)
    for kind, name, write, target in (("PDF", "small.pdf", as_pdf, 1.5), ("Markdown", "small.md", as_markdown, 2)):
        pair = stage_pair(name, write(original), write(edited(original)))
        times = side_by_side(["git", "diff", name], floor(*pair), rounds=10)
        yield Row(f"`git diff`, 4 edits to 20 pages of {kind}", "floor", *times, target)


def real(folders: list[Path]) -> Iterator[Row]:
    """Without the pairs that have a scanned page, which the floor does not read."""
    pairs = [pair for pair in map(pair_in, folders) if not any(gitdiff_sections.read(own).scans for own in pair)]
    times = [side_by_side([TOOL, "compare", *pair], floor(*pair, with_scipy=True)) for pair in pairs]
    times.sort(key=lambda own: own[0] / own[1])
    for label, own, target in (
        ("median", times[(len(times) - 1) // 2 : len(times) // 2 + 1], 1.2),
        ("worst", times[-1:], 2),
    ):
        if own:
            ours, theirs = map(mean, zip(*own, strict=True))
            yield Row(f"`compare`, {label} of {len(times)} real PDF pairs", "floor with SciPy", ours, theirs, target)


def again() -> Iterator[Row]:
    pair = stage_pair("again.pdf", as_pdf(clauses(100)), as_pdf(edited(clauses(100), count=20)))
    times = side_by_side(["git", "diff", pair[1]], recipe(*pair), rounds=6, cached=True)
    yield Row("`git diff` of 100 pages, a second time", "recipe", *times, 1)


def pictures() -> Iterator[Row]:
    versions = clauses(60), edited(clauses(60))
    command = comparing("pictures.pdf", *(with_pictures(as_pdf(own), 10, seed) for seed, own in enumerate(versions)))
    times = side_by_side(command, floor(*command[2:], with_scipy=True))
    yield Row("`compare`, 600 small pictures, all replaced", "floor with SciPy", *times, 2)


def lookalikes() -> Iterator[Row]:
    many, few = (comparing(f"{count}.pdf", *map(as_pdf, lookalike_clauses(count))) for count in (4000, 400))
    work = f"`compare`, a PDF of 4,000 clauses that look alike ({run(many)[1]:.0f} MB)"
    yield Row(work, "400 clauses", *side_by_side(many, few, rounds=2), 12)


def tables() -> Iterator[Row]:
    many, few = (comparing(f"{rows}.md", price_list(rows, 0), price_list(rows, rows)) for rows in (10_000, 1000))
    yield Row("`compare`, 10,000 rows, every price changed", "1,000 rows", *side_by_side(many, few, rounds=1), 12)


def one_line() -> Iterator[Row]:
    command = comparing("line.txt", *long_line(5))
    times = side_by_side(command, [TOOL, "outline", command[2]], rounds=1)
    yield Row("`compare`, one line of 5 MB", "`outline` of it", *times, 3)


def annotations() -> Iterator[Row]:
    versions = as_pdf(clauses(35)), as_pdf(edited(clauses(35)))
    marked = comparing("marked.pdf", *(highlighted(version, 400) for version in versions))
    times = side_by_side(marked, comparing("unmarked.pdf", *versions))
    yield Row("`compare`, 35 pages with 400 annotations", "none", *times, 2)


def renames() -> Iterator[Row]:
    commit({f"named-{n}.pdf": as_pdf(clauses(20, n)) for n in range(24)})
    for n in range(24):
        run(["git", "mv", f"named-{n}.pdf", f"renamed-{n}.pdf"])
    seconds, _ = run([TOOL, "check"])
    run(["git", "commit", "-qm", "Rename"])
    yield Row("`check`, 24 PDFs renamed", "one `compare`", seconds, one_comparison(), 1)


def many_files() -> Iterator[Row]:
    originals = {f"many-{n}.pdf": clauses(20, n) for n in range(50)}
    commit({name: as_pdf(content) for name, content in originals.items()})
    for name, content in originals.items():
        Path(name).write_bytes(as_pdf(edited(content)))
    seconds, _ = run([TOOL, "diff", "--", "many-*"])
    yield Row("`diff`, 50 PDFs of 20 pages", "50 × `compare`", seconds, 50 * one_comparison(), 0.5)


def history() -> Iterator[Row]:
    content = clauses(20)
    for revision in range(50):
        content = edited(content, revision)
        commit({"history.pdf": as_pdf(content)})
    seconds, _ = run([TOOL, "log", "history.pdf", "2.3"])
    yield Row("`log`, 50 revisions of 20 pages", "50 × `compare`", seconds, 50 * one_comparison(), 0.33)


def matrix() -> Iterator[Row]:
    original = clauses(20)
    Path("template.pdf").write_bytes(as_pdf(original))
    Path("signed").mkdir()
    for n in range(200):
        Path(f"signed/{n}.pdf").write_bytes(as_pdf(edited(original, n % 40)))
    seconds, megabytes = run([TOOL, "matrix", "template.pdf", "signed"])
    work = f"`matrix`, 200 PDFs of 20 pages ({megabytes:.0f} MB)"
    yield Row(work, "200 × `compare`", seconds, 200 * one_comparison(), 0.4)


def merges() -> Iterator[Row]:
    original = clauses(100)
    half = len(original) // 2
    first, second = original[:half], original[half:]
    versions = original, edited(first, 1, 10) + second, first + edited(second, 2, 10)
    for kind, ending, write, options in (
        ("Markdown", "md", as_markdown, []),
        ("Word", "docx", as_word, []),
        ("Word, tracked", "docx", as_word, ["--track"]),
    ):
        names = [f"{side}.{ending}" for side in ("base", "ours", "theirs")]
        for name, content in zip(names, versions, strict=True):
            Path(name).write_bytes(write(content))
        merge: Command = [TOOL, "merge", *names, "--output", f"merged.{ending}", *options]
        times = side_by_side(merge, [TOOL, "compare", *names[1:]])
        yield Row(f"`merge`, 20 edits to 100 pages of {kind}", "`compare` of the two sides", *times, 3)


def redlines(folders: list[Path], peer: str | None) -> Iterator[Row]:
    if folders and peer:
        times = [
            side_by_side(
                [TOOL, "compare", *pair, "--format", "docx", "-o", "ours.docx"],
                [peer, "compare", *pair, "-o", "theirs.docx", "--force"],
            )
            for pair in map(pair_in, folders)
        ]
        ours, theirs = map(sum, zip(*times, strict=True))
        yield Row(f"`--format docx`, {len(times)} real pairs in all", "jubarte-redlines", ours, theirs, 1)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*")
    for option in ("--pdf", "--word", "--peer"):
        parser.add_argument(option)
    options = parser.parse_args()
    if not shutil.which("pdftotext"):
        sys.exit("The recipe needs pdftotext (Debian: poppler-utils).")
    pdf, word = (
        sorted(old.parent for old in Path(own).absolute().glob("*/old.*")) if own else []
        for own in (options.pdf, options.word)
    )
    generated = (
        small,
        again,
        pictures,
        lookalikes,
        tables,
        one_line,
        annotations,
        renames,
        many_files,
        history,
        matrix,
        merges,
    )
    benchmarks = {"real": partial(real, pdf), "redlines": partial(redlines, word, options.peer)}
    benchmarks |= {own.__name__: own for own in generated}
    compileall.compile_dir(Path(gitdiff_sections.__file__).parent, quiet=1)
    os.environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for setup in ("init", "config user.name Benchmark", "config user.email benchmark@example.com"):
            run(["git", *setup.split()])
        run([TOOL, "install", "*.pdf", "*.md"])
        print("| Work | Seconds | Against | Its seconds | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
        for name in options.names or benchmarks:
            for row in benchmarks[name]():
                print(row, flush=True)


if __name__ == "__main__":
    main()
