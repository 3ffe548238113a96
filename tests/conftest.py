import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import jsonschema
import pytest
from hypothesis import settings

from gitdiff_sections.cli.main import main

ROOT = Path(__file__).parent.parent
SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "gitdiff_sections/schema.json").read_bytes()))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def need(program):
    """The path of a program that not every machine has."""
    return shutil.which(program) or _lack(program, f"{program} is not installed")


def need_semantic_extra():
    if not all(map(find_spec, ("gensim", "ot", "sentence_transformers"))):
        _lack("semantic", "the extra `semantic` is not installed; `make semantic` adds it")


def _lack(name, reason):
    (pytest.fail if name in os.environ.get("TESTS_REQUIRE", "").split() else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No git configuration or hook variable from outside reaches a test."""
    for name in [name for name in os.environ if name.startswith(("GIT", "PRE_COMMIT", "NO_COLOR"))]:
        monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    (home / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(home.parent))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    # Downloaded models stay where they are; nothing else reaches the user's cache.
    monkeypatch.setenv(
        "HF_HOME",
        os.environ.get("HF_HOME")
        or str(Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "huggingface")),
    )
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(home.parent / "pre-commit"))
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


class Folder:
    """The current directory of a test, with ways to run git and the tool in it."""

    def __init__(self, path, capture):
        self.path, self._capture = path, capture

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def run(self, *command, status=0, cwd=".", env=None, shell=False):
        environment = os.environ | (env or {})
        done = subprocess.run(
            command, cwd=self.path / cwd, env=environment, shell=shell, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        output = done.stdout.decode("utf-8", "replace")
        assert done.returncode == status, output
        assert "Traceback" not in output
        return output

    def paste(self, command, **options):
        """Run the command that a blocked check printed, with a reason put in."""
        return self.run(command.replace("say why", "Agreed with counsel"), shell=True, **options)

    def git(self, *arguments, **options):
        return self.run("git", *arguments, **options)

    def tool(self, *arguments, status=0, with_errors=True):
        """In this process, which is much quicker."""
        self._capture.readouterr()
        result = main(list(arguments))
        output, errors = self._capture.readouterr()
        assert result == status, output + errors
        return output + errors * with_errors

    def json(self, *arguments, status=0):
        command, *rest = arguments
        report = json.loads(self.tool(command, "--format", "json", *rest, status=status, with_errors=False))
        SCHEMA.validate(report)
        return report

    def findings(self, *arguments, status=0):
        report = self.json("check", *arguments, status=status)
        return [
            (f["rule"], "accepted" if f["accepted"] else f["severity"])
            for file in report["files"]
            for f in file["findings"]
        ]

    def stage(self, files):
        """None deletes a file."""
        for name, content in files.items():
            (self.path / name).unlink() if content is None else self.write(name, content)
        self.git("add", "--all")

    def commit(self, files=None, message="Change"):
        self.stage(files or {})
        self.git("commit", "--quiet", "--no-verify", "--allow-empty", "-m", message)


@pytest.fixture
def folder(tmp_path, monkeypatch, capsys):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return Folder(tmp_path / "work", capsys)


@pytest.fixture
def repo(folder):
    folder.git("init", "--quiet")
    return folder
