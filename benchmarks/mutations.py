"""Change one thing at a time in real files, and list the changes that come out as "same text".

    python -m benchmarks.mutations [--count N] [--layout N] [--seed N] FOLDER...

`--count` mutations change what is not layout. `--layout` more change the layout of one sentence, and LibreOffice,
Chromium or MuPDF says whether it is still seen. The three formats get a third each. A PDF is cut to two pages, and
smaller files are chosen more often.
"""

import argparse
import random
import shutil
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pymupdf
from playwright.sync_api import sync_playwright

import gitdiff_sections
from tests.documents import document
from tests.mutating import mutate
from tests.restyling import are_seen, restyle

_BATCH = 20  # mutations of one file
_PAGES = 2
# By whether the sentence is still seen, and whether a change is reported.
_LAYOUT_OUTCOMES = {(False, True): "shown", (False, False): "silent", (True, False): "harmless", (True, True): "false"}


def excerpt(content: bytes, rng: random.Random) -> bytes:
    with pymupdf.open(stream=content) as file, pymupdf.open() as part:
        first = rng.randrange(max(1, len(file) - _PAGES))
        part.insert_pdf(file, from_page=first, to_page=first + _PAGES - 1)
        return part.tobytes(garbage=1)


def try_file(path: Path, seed: int) -> list[tuple[str, str]]:
    """The outcome of each mutation, with what it was."""
    rng, content = random.Random(seed), path.read_bytes()
    content = excerpt(content, rng) if path.suffix == ".pdf" else content
    original, outcomes = document(content, path.name), []
    for _ in range(10 * _BATCH):
        if len(outcomes) < _BATCH and (mutation := mutate(content, path.name, rng)):
            result = gitdiff_sections.compare(original, document(mutation.content, path.name))
            is_noted = len(result.notes) > 2 * len(original.notes)
            outcome = "shown" if result.status != "same-text" else "noted" if is_noted else "silent"
            outcomes.append((outcome, f"{path.parent.name}/{path.name}: {mutation.description}"))
    return outcomes


def try_layouts(paths: list[Path], ending: str, rng: random.Random) -> list[tuple[str, str]]:
    contents = [excerpt(path.read_bytes(), rng) if ending == "pdf" else path.read_bytes() for path in paths]
    restyled = [restyle(content, ending, rng) for content in contents]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = (
            playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
            )
            if ending == "html"
            else None
        )
        are_still_seen = are_seen(restyled, ending, Path(folder), browser)
    outcomes = []
    for path, own, is_seen in zip(paths, restyled, are_still_seen, strict=True):
        result = gitdiff_sections.compare(*(document(content, path.name) for content in (own.before, own.after)))
        outcome = _LAYOUT_OUTCOMES[is_seen, result.status != "same-text"]
        outcomes.append((outcome, f"{path.parent.name}/{path.name}: {own.description}"))
    return outcomes


def report(title: str, outcomes: list[tuple[str, str]]) -> None:
    print(f"{title}: {dict(Counter(outcome for outcome, _ in outcomes))}")
    for outcome, description in sorted(set(outcomes)):
        if outcome not in ("shown", "harmless"):
            print(f"  {outcome}: {description}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--layout", type=int, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pymupdf.TOOLS.mupdf_display_errors(False)
    rng = random.Random(options.seed)
    with ProcessPoolExecutor() as pool:
        for ending in ("docx", "html", "pdf"):
            files = sorted(path for folder in options.folders for path in folder.rglob(f"*.{ending}"))
            weights = [1 / path.stat().st_size for path in files]
            if files and options.count:
                chosen = rng.choices(files, weights, k=-(-options.count // (3 * _BATCH)))
                batches = pool.map(try_file, chosen, [rng.getrandbits(32) for _ in chosen])
                report(f"{ending}, {len(set(chosen))} files", [entry for batch in batches for entry in batch])
            if files and options.layout:
                chosen = rng.choices(files, weights, k=options.layout // 3)
                report(f"{ending}, layout of {len(set(chosen))} files", try_layouts(chosen, ending, rng))


if __name__ == "__main__":
    main()
