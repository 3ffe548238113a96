"""Time whole processes against a floor and against the plain recipe, and print a Markdown table.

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
from pathlib import Path
from statistics import median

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
MARKDOWN_FLOOR = """import sys, rich.console, rapidfuzz, markdown_it
for name in sys.argv[1:]: markdown_it.MarkdownIt().parse(open(name).read())"""
RECIPE = 'pdftotext "$1" a.txt; pdftotext "$2" b.txt; git diff --no-index --word-diff a.txt b.txt; true'

Command = list[str | Path]
Row = tuple[str, float, str, float, float | None, str]  # work, seconds, against what, its seconds, recipe, target


def run(command: Command, cached: bool = False) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    environment = os.environ | {"GITDIFF_SECTIONS_NO_CACHE": str(int(not cached))}
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def side_by_side(*commands: Command, rounds: int = 5, cached: bool = False) -> list[float]:
    """The median time of each. They take turns, so that a busy moment slows all alike."""
    times = [[run(command, cached)[0] for command in commands] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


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


def small_edits() -> Iterator[Row]:
    original = clauses(20)
    for kind, name, write, target in (
        ("PDF", "small.pdf", as_pdf, "1.3"),
        ("Markdown", "small.md", as_markdown, "1.5"),
    ):
        pair = stage_pair(name, write(original), write(edited(original)))
        plain = recipe(*pair) if kind == "PDF" else ["git", "diff", "--no-ext-diff", "--word-diff", name]
        ours, base, theirs = side_by_side(["git", "diff", name], floor(*pair), plain, rounds=15)
        yield f"`git diff`, 3 edits to 20 pages of {kind}", ours, "floor", base, theirs, target


def real_pairs(pairs: list[Path]) -> Iterator[Row]:
    rows = []
    for folder in pairs:
        pair = folder / "old.pdf", folder / "new.pdf"
        rows.append(
            (
                folder.name,
                *side_by_side([TOOL, "compare", *pair], floor(*pair, with_scipy=True), recipe(*pair), rounds=3),
            )
        )
    rows.sort(key=lambda row: row[1] / row[2])
    for label, (name, ours, base, theirs), target in (
        ("median", rows[len(rows) // 2], "1.0"),
        ("worst", rows[-1], "1.5"),
    ):
        yield f"`compare`, {label} of {len(rows)} pairs ({name})", ours, "floor with SciPy", base, theirs, target


def second_time(pairs: list[Path]) -> Iterator[Row]:
    def length(folder: Path) -> int:
        return gitdiff_sections.read(folder / "new.pdf").sections[-1].page or 0

    for folder in sorted(pairs, key=length)[-2:]:
        pair = stage_pair(f"{folder.name}.pdf", (folder / "old.pdf").read_bytes(), (folder / "new.pdf").read_bytes())
        run(["git", "diff", pair[1]], cached=True)
        ours, theirs = side_by_side(["git", "diff", pair[1]], recipe(*pair), cached=True)
        yield f"`git diff` a second time ({folder.name})", ours, "recipe", theirs, theirs, "1"


def generated_pair(pages: int) -> Path:
    folder = Path(f"{pages}-pages").absolute()
    if folder.exists():
        return folder
    folder.mkdir()
    original = clauses(pages)
    (folder / "old.pdf").write_bytes(as_pdf(original))
    (folder / "new.pdf").write_bytes(as_pdf(edited(original, count=pages // 5)))
    return folder


def scaling(short: Path, long: Path) -> Iterator[Row]:
    commands: list[Command] = [[TOOL, "compare", folder / "old.pdf", folder / "new.pdf"] for folder in (long, short)]
    ours, base, theirs = side_by_side(*commands, recipe(long / "old.pdf", long / "new.pdf"), rounds=1)
    yield f"`compare`, 1,000 pages ({run(commands[0])[1]:.0f} MB)", ours, "100 pages", base, theirs, "12; 500 MB"


def many_files() -> Iterator[Row]:
    originals = {f"many-{n}.pdf": clauses(20, n) for n in range(50)}
    commit({name: as_pdf(content) for name, content in originals.items()})
    for name, content in originals.items():
        Path(name).write_bytes(as_pdf(edited(content)))
    pair = pair_in(generated_pair(20))
    base, theirs = side_by_side(floor(*pair), recipe(*pair))
    yield (
        "`diff`, 50 PDFs of 20 pages",
        run([TOOL, "diff", "--", "many-*"])[0],
        "50 × floor",
        50 * base,
        50 * theirs,
        "0.5",
    )


def history() -> Iterator[Row]:
    content = clauses(20)
    for revision in range(50):
        content = edited(content, revision)
        commit({"history.pdf": as_pdf(content)})
    [base] = side_by_side([TOOL, "compare", *pair_in(generated_pair(20))])
    yield (
        "`log`, 50 revisions of 20 pages",
        run([TOOL, "log", "history.pdf", "2.3"])[0],
        "50 × `compare`",
        50 * base,
        None,
        "0.33",
    )


def pair_in(folder: Path) -> list[Path]:
    return [next(folder.glob(f"{side}.*")) for side in ("old", "new")]


def comparing(name: str, old: bytes, new: bytes) -> Command:
    for side, data in (("old", old), ("new", new)):
        Path(f"{side}-{name}").write_bytes(data)
    return [TOOL, "compare", f"old-{name}", f"new-{name}"]


def pictures() -> Iterator[Row]:
    command = comparing(
        "pictures.pdf", *(with_pictures(as_pdf(own), 8) for own in (clauses(115), edited(clauses(115))))
    )
    ours, base = side_by_side(command, floor(*command[2:], with_scipy=True), rounds=3)
    yield "`compare`, 115 pages with 920 small pictures", ours, "floor with SciPy", base, None, "1.5"


def lookalikes() -> Iterator[Row]:
    many, few = (comparing(f"{count}.md", *lookalike_clauses(count)) for count in (4000, 400))
    seconds, megabytes = run(many)
    yield (
        f"4,000 clauses that look alike ({megabytes:.0f} MB)",
        seconds,
        "400",
        side_by_side(few, rounds=3)[0],
        None,
        "12; 500 MB",
    )


def tables() -> Iterator[Row]:
    sizes = (10_000, 10_000), (1000, 1000), (10_000, 1)
    commands = [
        comparing(f"{rows}-{changed}.md", price_list(rows, 0), price_list(rows, changed)) for rows, changed in sizes
    ]
    every, fewer, one = side_by_side(*commands, rounds=1)
    yield "10,000 rows, every price changed", every, "1,000 rows", fewer, None, "12"
    yield "The same", every, "one price changed", one, None, "5"


def one_line() -> Iterator[Row]:
    command = comparing("line.txt", *long_line(5))
    ours, base = side_by_side(command, [TOOL, "outline", command[2]], rounds=1)
    yield "One line of 5 MB, one edit", ours, "`outline` of it", base, None, "3"


def renames() -> Iterator[Row]:
    commit({f"named-{n}.pdf": as_pdf(clauses(20, n)) for n in range(24)})
    for n in range(24):
        run(["git", "mv", f"named-{n}.pdf", f"renamed-{n}.pdf"])
    ours, base = side_by_side([TOOL, "check"], [TOOL, "compare", *pair_in(generated_pair(20))], rounds=3)
    run(["git", "commit", "-qm", "Rename"])
    yield "`check`, 24 PDFs renamed", ours, "one `compare`", base, None, "1"


def annotations() -> Iterator[Row]:
    versions = as_pdf(clauses(35)), as_pdf(edited(clauses(35)))
    marked = comparing("marked.pdf", *(highlighted(version, 400) for version in versions))
    ours, base = side_by_side(marked, comparing("unmarked.pdf", *versions), rounds=3)
    yield "35 pages with 400 highlights", ours, "none", base, None, "2"


def matrix() -> Iterator[Row]:
    original = clauses(20)
    Path("template.pdf").write_bytes(as_pdf(original))
    Path("signed").mkdir()
    for n in range(200):
        Path(f"signed/{n}.pdf").write_bytes(as_pdf(edited(original, n % 40)))
    seconds, megabytes = run([TOOL, "matrix", "template.pdf", "signed"])
    [base] = side_by_side([TOOL, "compare", "template.pdf", "signed/0.pdf"])
    yield (
        f"`matrix`, 200 PDFs of 20 pages ({megabytes:.0f} MB)",
        seconds,
        "200 × `compare`",
        200 * base,
        None,
        "0.4; 500 MB",
    )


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
        ours, base = side_by_side(merge, [TOOL, "compare", *names[1:]])
        yield f"`merge`, 20 edits to 100 pages of {kind}", ours, "`compare` of the two sides", base, None, "3"


def word_redlines(pairs: list[Path], peer: str | None) -> Iterator[Row]:
    if pairs and peer:
        commands = [
            (
                [TOOL, "compare", *pair, "--format", "docx", "-o", "ours.docx"],
                [peer, "compare", *pair, "-o", "theirs.docx", "--force"],
            )
            for pair in map(pair_in, pairs)
        ]
        ours, theirs = map(sum, zip(*(side_by_side(*own, rounds=3) for own in commands), strict=True))
        yield f"`--format docx`, {len(pairs)} pairs in all", ours, "jubarte-redlines", theirs, None, "1"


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
    benchmarks = {
        "small": small_edits,
        "real": lambda: real_pairs(pdf or [generated_pair(100)]),
        "again": lambda: second_time(pdf or [generated_pair(100)]),
        "pages": lambda: scaling(generated_pair(100), generated_pair(1000)),
        **{
            own.__name__: own
            for own in (
                pictures,
                lookalikes,
                tables,
                one_line,
                renames,
                annotations,
                many_files,
                history,
                matrix,
                merges,
            )
        },
        "docx": lambda: word_redlines(word, options.peer),
    }
    compileall.compile_dir(Path(gitdiff_sections.__file__).parent, quiet=1)
    os.environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for setup in ("init", "config user.name Benchmark", "config user.email benchmark@example.com"):
            run(["git", *setup.split()])
        run([TOOL, "install", "*.pdf", "*.md"])
        print("| Work | Seconds | Against | Its seconds | Ratio | Target | Recipe's seconds |")
        print("|---|--:|---|--:|--:|--:|--:|")
        for name in options.names or benchmarks:
            for work, ours, against, base, theirs, target in benchmarks[name]():
                cells = (
                    work,
                    f"{ours:.2f}",
                    against,
                    f"{base:.2f}",
                    f"{ours / base:.2f}",
                    target,
                    f"{theirs:.2f}" if theirs else "",
                )
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
