"""What tests share lives in helper modules, so that any test file can be run, moved or deleted alone."""

import ast

import pytest

from tests.conftest import ROOT


def imported_tests(source):
    imports = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom))
    names = (f"{getattr(node, 'module', '')}.{alias.name}" for node in imports for alias in node.names)
    return [name for name in names if any(step.startswith("test_") for step in name.split("."))]


@pytest.mark.parametrize(
    "source", ["import tests.git.test_hooks", "from tests.git import test_hooks", "from .test_hooks import HOOK"]
)
def test_each_way_to_import_a_test_file_is_seen(source):
    assert imported_tests(source)


def test_nothing_imports_a_test_file():
    files = [file for folder in ("tests", "benchmarks", "examples") for file in (ROOT / folder).rglob("*.py")]
    assert {file: found for file in files if (found := imported_tests(file.read_bytes()))} == {}
