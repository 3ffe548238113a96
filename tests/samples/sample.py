"""A sample file: a sentence on what must hold, one or two versions of a document, and the expected result.

    A changed period is highlighted.
    === old.md
    Pay within 30 days.
    === new.md
    Pay within 10 days.
    === expected
    ...

The suffix names the format; `drawing.py` has the notation for PDFs, and `word.py` that for Word.
With no new version, the old one is only read. "=== expected, with places" also shows paths, items, rows and columns.
"""

import re
from pathlib import Path
from typing import NamedTuple

import gitdiff_sections
from tests.samples.describing import describe_comparison, describe_document
from tests.samples.drawing import draw
from tests.samples.word import type_out

FOLDER = Path(__file__).parent
_MARKER = re.compile(r"^=== (old\.\w+|new\.\w+|expected.*)\n", re.MULTILINE)
_WITH_PLACES = "expected, with places"
_WRITERS = {".pdf": draw, ".docx": type_out}


class Sample(NamedTuple):
    path: Path
    claim: str
    versions: dict[str, str]  # by file name
    expected: str
    with_places: bool

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.stem}"


def all_samples() -> list[Sample]:
    return [_parse(path) for path in sorted(FOLDER.glob("*/*.txt"))]


def _parse(path: Path) -> Sample:
    claim, *rest = _MARKER.split(path.read_text(encoding="utf-8"))
    parts = dict(zip(rest[::2], rest[1::2], strict=True))
    with_places = _WITH_PLACES in parts
    expected = parts.pop(_WITH_PLACES if with_places else "expected", "")
    return Sample(path, claim.strip(), parts, expected, with_places)


def write_versions(sample: Sample, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sample.versions.items():
        (folder / name).write_bytes(_WRITERS.get(Path(name).suffix, str.encode)(text))
    return [folder / name for name in sample.versions]


def result_of(files: list[Path], with_places: bool = False) -> str:
    if len(files) == 1:
        return describe_document(gitdiff_sections.read(files[0]), with_places)
    return describe_comparison(gitdiff_sections.compare(*files), with_places)


def rewrite_expected(sample: Sample, result: str) -> None:
    documents = sample.path.read_text(encoding="utf-8").partition("=== expected")[0]
    marker = _WITH_PLACES if sample.with_places else "expected"
    sample.path.write_text(f"{documents}=== {marker}\n{result}", encoding="utf-8", newline="\n")
