"""A sample file: a sentence on what must hold, one or two versions of a document, and the expected result.

    A changed period is highlighted.
    === old.md
    Pay within 30 days.
    === new.md
    Pay within 10 days.
    === expected
    ...

The suffix names the format; `drawing.py` has the notation for PDFs. With no new version, the old one is only read.
"""

import re
from pathlib import Path
from typing import NamedTuple

import gitdiff_sections
from tests.samples.describing import describe_comparison, describe_document
from tests.samples.drawing import draw

FOLDER = Path(__file__).parent
_MARKER = re.compile(r"^=== (old\.\w+|new\.\w+|expected)\n", re.MULTILINE)
_EXPECTED = "=== expected\n"


class Sample(NamedTuple):
    path: Path
    claim: str
    versions: dict[str, str]  # by file name
    expected: str

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.stem}"


def all_samples() -> list[Sample]:
    return [_parse(path) for path in sorted(FOLDER.glob("*/*.txt"))]


def _parse(path: Path) -> Sample:
    claim, *rest = _MARKER.split(path.read_text(encoding="utf-8"))
    parts = dict(zip(rest[::2], rest[1::2], strict=True))
    expected = parts.pop("expected", "")
    return Sample(path, claim.strip(), parts, expected)


def write_versions(sample: Sample, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sample.versions.items():
        (folder / name).write_bytes(draw(text) if name.endswith(".pdf") else text.encode())
    return [folder / name for name in sample.versions]


def result_of(files: list[Path]) -> str:
    if len(files) == 1:
        return describe_document(gitdiff_sections.read(files[0]))
    return describe_comparison(gitdiff_sections.compare(*files))


def rewrite_expected(sample: Sample, result: str) -> None:
    documents = sample.path.read_text(encoding="utf-8").partition(_EXPECTED)[0]
    sample.path.write_text(documents + _EXPECTED + result, encoding="utf-8", newline="\n")
