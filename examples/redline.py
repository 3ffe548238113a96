"""Draw the README's picture of a PDF redline: `python examples/redline.py docs/redline.png`."""

import subprocess
import sys
from pathlib import Path

import pymupdf

HERE = Path(__file__).parent

if __name__ == "__main__":
    versions = [HERE / "msa-old.pdf", HERE / "msa-new.pdf"]
    command = [sys.executable, "-m", "gitdiff_sections", "compare", *versions, "--format", "pdf"]
    with pymupdf.open(stream=subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout) as file:
        file[1].get_pixmap(dpi=80).save(sys.argv[1])
