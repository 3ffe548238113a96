"""The manual cannot drift from the product."""

import re
import shlex
import sys

import pytest

from gitdiff_sections.cli.arguments import parse_arguments
from gitdiff_sections.guard.settings import SEVERITIES, parse_settings
from tests.conftest import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)]


@pytest.mark.parametrize(
    "line", [line for block in blocks("sh") for line in block.splitlines() if line.startswith("gitdiff-sections")]
)
def test_each_command_is_accepted(line):
    arguments = shlex.split(line.partition(" > ")[0], comments=True)[1:]
    assert parse_arguments(arguments).command == arguments[0]


def test_the_settings_and_rules_are_real():
    [example] = blocks("toml")
    assert parse_settings(example.encode()).severity["added"] == "off"
    assert (
        dict(re.findall(r"^\| `([a-z-]+)` \|.*\| (error|warning) \|$", PAGES[ROOT / "docs/guard.md"], re.M))
        == SEVERITIES
    )


def test_the_python_example(folder):
    [example] = blocks("python")
    assert folder.run(sys.executable, "-c", example, cwd=ROOT) == "4.2 Data Breach Notice\n"


def test_links_lead_somewhere():
    targets = [path.parent / link for path, text in PAGES.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    assert targets and [target for target in targets if not target.exists()] == []
