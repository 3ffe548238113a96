"""The manual cannot drift from the product."""

import os
import re
import shutil
import sys
from xml.etree.ElementTree import parse

import pytest

import gitdiff_sections
from gitdiff_sections.cli.arguments import SCORER_NAMES, build_parser
from gitdiff_sections.guard.settings import SETTINGS_PATH, SEVERITIES, parse_settings
from gitdiff_sections.methods.scorers import THRESHOLDS
from gitdiff_sections.model.scorer import BLEND
from tests import negotiation
from tests.conftest import ROOT, need_semantic_extra
from tests.documents import CLAUSES, markdown, pdf
from tests.policies import ENGLISH, GERMAN, SHUFFLED
from tests.redlines import marked_up
from tests.word_files import contract, word_file

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
REFERENCE = PAGES[ROOT / "docs/commands.md"]
COMMANDS = build_parser()._subparsers._group_actions[0].choices


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)]


def command_lines():
    """Those of the manual and of the help pages."""
    texts = [*blocks("sh"), *(parser.epilog or "" for parser in (build_parser(), *COMMANDS.values()))]
    lines = dict.fromkeys(line.strip() for text in texts for line in text.splitlines())
    return [line for line in lines if line.startswith("git")]


@pytest.fixture
def workplace(repo):
    """All that the examples speak of. A new version of the contract is staged, and lacks a section."""
    shutil.copytree(ROOT / "examples", "examples")
    old, new = ((ROOT / f"examples/msa-{age}.pdf").read_bytes() for age in ("old", "new"))
    repo.stage({"new.docx": word_file(finish=contract), "old.docx": word_file()})
    repo.stage({"terms-en.md": markdown(ENGLISH), "terms-de.md": markdown(GERMAN)})
    repo.commit({"contracts/msa.pdf": old, "old.pdf": old, "new.pdf": new, "policies/a.md": markdown()})
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.git("switch", "-qc", "topic")
    repo.commit({"notes.txt": " ".join(SHUFFLED)})
    repo.stage({"contracts/msa.pdf": new})
    for name, content in negotiation.FILES.items():
        repo.write(name, content)
    for name, days in (("template", 30), ("signed/acme", 45)):
        repo.write(f"{name}.docx", word_file(CLAUSES | {"Fees": CLAUSES["Fees"].replace("30", str(days))}))
    repo.write("signed.pdf", pdf())
    return repo


@pytest.mark.parametrize("line", command_lines())
def test_each_command_runs(workplace, line):
    if "transformer" in line:
        need_semantic_extra()
    if "..HEAD" in line:
        workplace.commit()
    if line == "git diff":
        workplace.git("reset", "--quiet")
    output = workplace.run(
        "sh", "-c", line, status=int(line.startswith("gitdiff-sections check") and "--history" not in line)
    )
    saved = re.search(r" (?:>|--output) (\S+)", line)
    assert (workplace.path / saved[1]).stat().st_size if saved else output


@pytest.mark.parametrize("example", blocks("console"), ids=lambda example: example.partition("\n")[0])
def test_each_example_shows_its_real_output(workplace, example):
    """`REWRITE_SAMPLES=1` stores it. A line of "…" stands for the rest."""
    if example in PAGES[ROOT / "docs/pull-requests.md"]:  # by then, the settings say what to guard
        workplace.write(SETTINGS_PATH, 'include = ["contracts/**"]')
        workplace.git("add", SETTINGS_PATH)
        workplace.git("commit", "--quiet", "-m", "Guard the contracts", SETTINGS_PATH)
    real = ""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", example, re.M):
        lines = workplace.run("sh", "-c", f"{command}; true", env={"COLUMNS": "96"}).splitlines(keepends=True)
        real += f"$ {command}\n" + "".join(
            [*lines[: shown.count("\n") - 1], "…\n"] if shown.endswith("\n…\n") else lines
        )
    if os.environ.get("REWRITE_SAMPLES"):
        page = next(page for page, text in PAGES.items() if example in text)
        page.write_text(page.read_text(encoding="utf-8").replace(example, real), encoding="utf-8")
    else:
        assert real == example


def test_the_reply_of_the_negotiation_is_as_the_page_shows_it(workplace):
    page = PAGES[ROOT / "docs/negotiation.md"]
    [(command, shown)] = re.findall(r"^\$ ([^\n]* --output our-reply.docx)\n.*?```text\n(.*?)```", page, re.M | re.S)
    workplace.run("sh", "-c", command)
    reply = marked_up((workplace.path / "our-reply.docx").read_bytes())
    assert [text for text in reply if "[" in text] == shown.splitlines()
    assert reply == marked_up(negotiation.FILES["our-reply.docx"])


def test_the_readme_shows_parts_of_the_demo(folder):
    session = re.search(r"```text\n(.*?)```", PAGES[ROOT / "README.md"], re.S)[1]
    output = folder.run(sys.executable, ROOT / "examples/demo.py", env={"COLUMNS": "96"})
    assert re.search(".*".join(map(re.escape, session.split("…\n"))), output, re.S)
    assert all(words in output for words in ("Binary files", "1 accepted", "[-30-]{+45+}", "[-4-]{+8+}"))


def test_the_reference_has_every_command_and_flag_and_no_other():
    flags = {flag for parser in (build_parser(), *COMMANDS.values()) for flag in parser._option_string_actions}
    assert set(re.findall(r"--[a-z-]{2,}", REFERENCE.replace("---", ""))) == flags - {"-h", "--help", "-o"}
    assert [name for name in COMMANDS if f"`{name}" not in REFERENCE] == []


def test_the_reference_has_every_public_name():
    assert [name for name in gitdiff_sections.__all__ if not re.search(rf"`{name}[`(]", REFERENCE)] == []
    rows = re.findall(r"^\| `([A-Z][a-z]\w+)` \| (.*) \|$", REFERENCE, re.M)
    attributes = [(kind, name) for kind, names in rows for name in re.findall(r"`(\w+)`", names)]
    assert len(attributes) > 60
    kinds = {kind: getattr(gitdiff_sections, kind) for kind, _ in attributes}
    known = {(kind, name) for kind, own in kinds.items() for name in (*dir(own), *own.__annotations__)}
    assert set(attributes) - known == set()


def test_the_settings_and_rules_are_real():
    [example] = blocks("toml")
    assert parse_settings(example.encode()).severity["added"] == "off"
    rules = re.findall(r"^\| `([a-z-]+)` \|.*\| (error|warning) \|$", PAGES[ROOT / "docs/guard.md"], re.M)
    assert dict(rules) == SEVERITIES


def test_the_thresholds_are_the_measured_ones():
    rows = dict(re.findall(r"^\| (.+?) \|.*\(([\d.]+)\) \| [\d.]+ \|$", PAGES[ROOT / "docs/methods.md"], re.M))
    rows["transformer"] = rows["multilingual MiniLM"]
    assert {name: float(rows[name]) for name in SCORER_NAMES} == {"blend": BLEND.threshold, **THRESHOLDS}


def test_the_python_example(folder):
    [example] = blocks("python")
    assert folder.run(sys.executable, "-c", example, cwd=ROOT) == "4.2 Data Breach Notice\n"


def test_the_picture_shows_todays_output(folder):
    folder.run(sys.executable, ROOT / "examples/screenshot.py", "today.svg")
    today, shown = (
        "".join(text.text for text in parse(file).findall(".//{*}text"))
        for file in ("today.svg", ROOT / "docs/git-diff.svg")
    )
    assert today == shown and "Breach" in shown


def test_links_lead_somewhere():
    pages = PAGES | {path: path.read_text(encoding="utf-8") for path in ROOT.glob("*.md")}
    links = [
        (path, *link) for path, text in pages.items() for link in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text)
    ]
    assert links
    for page, name, anchor in links:
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), (page, name)
        headings = re.findall(r"^#+ (.*)", pages.get(target, ""), re.M)
        assert not anchor or anchor in [
            text.lower().replace(",", "").replace("`", "").replace("?", "").replace(" ", "-") for text in headings
        ], (
            page,
            anchor,
        )


def test_the_files_that_contributors_are_sent_to_exist():
    paths = re.findall(r"`([\w.]+/[\w./]*)`", (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8"))
    assert len(paths) > 20
    assert [path for path in paths if not any((top / path).exists() for top in (ROOT, ROOT / "gitdiff_sections"))] == []
