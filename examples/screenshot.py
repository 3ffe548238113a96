"""Write the README's picture, from a real `git diff` of the sample contract: `screenshot.py [FILE]`."""

import io
import os
import sys

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text
from scratch import EXAMPLES, output_of, scratch_repository

WIDTH = 96

if __name__ == "__main__":
    os.environ |= {"COLUMNS": str(WIDTH), "NO_COLOR": ""}
    with scratch_repository():
        output_of("gitdiff-sections", "install")
        diff = output_of("git", "-c", "color.ui=always", "diff")
    console = Console(file=io.StringIO(), record=True, width=WIDTH)
    console.print(Text.from_ansi(diff.rstrip()))
    file = sys.argv[1] if sys.argv[1:] else str(EXAMPLES.parent / "docs/git-diff.svg")
    console.save_svg(file, title="git diff", theme=MONOKAI, unique_id="diff")
