"""Write the README's picture, from the real output for the sample contract."""

import io
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from gitdiff_sections import compare
from gitdiff_sections.loading import load_file
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.terminal import render_comparisons

EXAMPLES = Path(__file__).parent
WIDTH = 96

if __name__ == "__main__":
    comparison = compare(*(load_file(str(EXAMPLES / f"msa-{age}.pdf"), "msa.pdf") for age in ("old", "new")))
    console = Console(file=io.StringIO(), record=True, width=WIDTH)
    console.print(Text.from_ansi(render_comparisons([comparison], Terminal(WIDTH, colour=True), "--full").rstrip()))
    console.save_svg(str(EXAMPLES.parent / "docs/git-diff.svg"), title="git diff", theme=MONOKAI, unique_id="diff")
