"""Change one thing at a time in real files, and list the changes that come out as "same text".

    python -m benchmarks.mutations [--count N] [--seed N] FOLDER...

The three formats get a third each. A PDF is cut to two pages, and smaller files are chosen more often.
"""

import argparse
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pymupdf

import gitdiff_sections
from tests.documents import document
from tests.mutating import mutate

_BATCH = 20  # mutations of one file
_PAGES = 2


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pymupdf.TOOLS.mupdf_display_errors(False)
    rng = random.Random(options.seed)
    with ProcessPoolExecutor() as pool:
        for ending in ("docx", "html", "pdf"):
            files = sorted(path for folder in options.folders for path in folder.rglob(f"*.{ending}"))
            weights = [1 / path.stat().st_size for path in files]
            chosen = rng.choices(files, weights, k=-(-options.count // (3 * _BATCH))) if files else []
            batches = pool.map(try_file, chosen, [rng.getrandbits(32) for _ in chosen])
            outcomes = [entry for batch in batches for entry in batch]
            print(
                f"{ending}, {len(set(chosen))} files: {dict(Counter(outcome for outcome, _ in outcomes))}", flush=True
            )
            for outcome, description in sorted(set(outcomes)):
                if outcome != "shown":
                    print(f"  {outcome}: {description}")


if __name__ == "__main__":
    main()
