"""Turn the JSON of `gitdiff-sections check` into GitHub annotations. Used by action.yml.

Usage: github_annotations.py FILE [--warn-only]
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def escape(text: str, also: str = "") -> str:
    """Nothing that a document says can end the annotation, or start another command."""
    for character in f"%\r\n{also}":
        text = text.replace(character, f"%{ord(character):02X}")
    return "".join(c if c.isprintable() else "?" for c in text).replace("##[", "## [")


def annotations(report: dict[str, Any], warn_only: bool) -> Iterator[str]:
    for file in report["files"]:
        lines = {section["index"]: section["line"] for change in file["changes"] for section in change["new"]}
        for finding in file["findings"]:
            if finding["accepted"] is not None:
                continue
            level = "warning" if warn_only else finding["severity"]
            place = f"file={escape(file['new_path'] or file['old_path'], ':,')}"
            if line := next((lines[index] for index in finding["new_sections"] if lines.get(index)), None):
                place += f",line={line}"
            yield f"::{level} {place},title={finding['rule']}::{escape(finding['message'])}"


if __name__ == "__main__":
    for annotation in annotations(json.loads(Path(sys.argv[1]).read_bytes()), "--warn-only" in sys.argv[2:]):
        sys.stdout.buffer.write(f"{annotation}\n".encode())
