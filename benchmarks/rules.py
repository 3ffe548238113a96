"""List the rules that no sample in tests/samples notices when they are switched off. Needs `fork`.

    python -m benchmarks.rules [--named] gitdiff_sections/align/blend.py ...

A rule is one of these, and is switched off in the modules that are given:

- a named weight, which becomes 0;
- a named limit, which is two rules, since either end may be the one that has no effect: 0, and 1000 times as much;
- a named pattern, which matches nothing;
- an operand of `and` or `or`, which leaves the decision to the others.

The modules are rewritten once, in memory, so that each such value passes through `_switch`. A first run notes which
samples each rule could affect; only those are tried against it. An exception counts as noticing.
"""

import argparse
import ast
import multiprocessing
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

_TIMEOUT = 10  # seconds for one rule
_FACTORS = {"_FULL_SIZE_CLEARANCE", "_WIDE_LETTER"}  # these have no effect at 1
# These only bound the work on a large document.
_SPEED_LIMITS = {
    "blend": {"_CANDIDATES", "_COMMON"},
    "moves": {"_COMMON", "_LONGEST_SENTENCE", "_RIVALS"},
    "labels": {"_REACH"},
    "line_numbers": {"_MOST_DIGITS"},
    "regrouping": {"_COMMON"},
    "tidy": {"_ENOUGH", "_LONGEST_SLIDE"},
    "words": {"LONGEST_EXACT_DIFF", "_LONGEST_FINE_DIFF", "_PHRASE", "_PHRASE_SPACING"},
}


class Rule(NamedTuple):
    path: Path
    line: int
    text: str
    off: Any  # the value with which it has no effect


_rules: list[Rule] = []
_shared: dict[str, list[int]] = defaultdict(list)  # the rules of the names that other modules import
_reached: set[int] = set()
_switched_off: set[int] = set()


def _switch(index: int, value: Any) -> Any:
    off = _rules[index].off
    if not isinstance(off, bool) or bool(value) != off:
        _reached.add(index)
    return off if index in _switched_off else value


class _Rewriter(ast.NodeTransformer):
    def __init__(self, path: Path, tree: ast.Module, with_conditions: bool) -> None:
        self._path, self._with_conditions = path, with_conditions
        self._named: dict[str, list[int]] = defaultdict(list)
        limits = _limits(tree)
        for name, value in _assignments(tree):
            if name not in _SPEED_LIMITS.get(path.stem, ()):
                for off in _off_values(name, ast.unparse(value), name in limits):
                    index = self._add(value, f"{name} = {off}", off)
                    (self._named if name.startswith("_") else _shared)[name].append(index)

    def _add(self, node: ast.expr, text: str, off: Any) -> int:
        _rules.append(Rule(self._path, node.lineno, text, off))
        return len(_rules) - 1

    def visit_Name(self, node: ast.Name) -> ast.expr:
        result: ast.expr = node
        if isinstance(node.ctx, ast.Load):
            for index in self._named.get(node.id) or _shared.get(node.id, ()):
                result = _switched(index, result)
        return result

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        if not self._with_conditions:
            return self.generic_visit(node)
        off = isinstance(node.op, ast.And)
        indices = [self._add(value, f"{ast.unparse(value)} = {off}", off) for value in node.values]
        node.values = [_switched(index, self.visit(value)) for index, value in zip(indices, node.values, strict=True)]
        return node


def _switched(index: int, value: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("__switch__", ast.Load()), [ast.Constant(index), value], [])


def _assignments(tree: ast.Module) -> list[tuple[str, ast.expr]]:
    found = []
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], value):
                found.append((name, value))
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
                found += zip(map(ast.unparse, names), values, strict=True)
    return found


def _limits(tree: ast.Module) -> set[str]:
    """The names that are used in a comparison, a slice or a range."""
    bounds = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare | ast.Slice)
        or (isinstance(node, ast.Call) and ast.unparse(node.func) == "range")
    ]
    return {node.id for bound in bounds for node in ast.walk(bound) if isinstance(node, ast.Name)}


def _off_values(name: str, source: str, is_limit: bool) -> list[Any]:
    if source.startswith("re.compile("):
        return [re.compile("(?!)")]
    if not re.fullmatch(r"-?\d[\d.e-]*", source) or source == "0":
        return []
    if name in _FACTORS:
        return [1]
    return [0, round(1000 * ast.literal_eval(source), 9)] if is_limit else [0]


def _import_rewritten(paths: list[Path], with_conditions: bool) -> None:
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in paths}
    rewriters = {path: _Rewriter(path, tree, with_conditions) for path, tree in trees.items()}
    code = {
        path.resolve(): compile(ast.fix_missing_locations(rewriters[path].visit(tree)), path, "exec")
        for path, tree in trees.items()
    }
    usual = SourceFileLoader.exec_module

    def exec_module(loader: SourceFileLoader, module: Any) -> None:
        if rewritten := code.get(Path(loader.path).resolve()):
            module.__switch__ = _switch
            exec(rewritten, vars(module))
        else:
            usual(loader, module)

    with patch.object(SourceFileLoader, "exec_module", exec_module):
        for path in paths:
            __import__(".".join(path.with_suffix("").parts).removesuffix(".__init__"))


def _forked(work: Callable[..., Any], *arguments: Any) -> Any:
    """What `work` returns in a process of its own, or None if it takes too long."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=lambda: sender.send(work(*arguments)))
    process.start()
    result = receiver.recv() if receiver.poll(_TIMEOUT) else None
    process.kill()
    process.join()
    return result


def _clear_caches() -> None:
    """A cached answer would hide the rule that gave it."""
    for name, module in list(sys.modules.items()):
        if name.startswith("gitdiff_sections"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def _unnoticed_rules(folder: Path) -> list[Rule]:
    from tests.samples.sample import all_samples, result_of, write_versions  # after the modules were rewritten

    cases = defaultdict(list)
    for sample in all_samples():
        files = write_versions(sample, folder / sample.name)
        _reached.clear()
        if result_of(files, sample.with_places) != sample.expected:
            sys.exit(f"{sample.name} fails with every rule on")
        _clear_caches()
        for index in _reached:
            cases[index].append((sample, files))

    def goes_unnoticed(index: int) -> bool:
        _switched_off.add(index)
        area = _rules[index].path.parent.name
        likeliest_first = sorted(cases[index], key=lambda case: case[0].path.parent.name != area)
        try:
            return all(result_of(files, sample.with_places) == sample.expected for sample, files in likeliest_first)
        except Exception:
            return False

    return [rule for index, rule in enumerate(_rules) if not cases[index] or _forked(goes_unnoticed, index)]


def main() -> None:
    parser = argparse.ArgumentParser(description="List the rules that no sample notices.")
    parser.add_argument("modules", nargs="+", type=Path, help="source files, from the root of the repository")
    parser.add_argument("--named", action="store_true", help="only named numbers and patterns, no conditions")
    arguments = parser.parse_args()
    _import_rewritten(arguments.modules, with_conditions=not arguments.named)
    with tempfile.TemporaryDirectory() as folder:
        unnoticed = _unnoticed_rules(Path(folder))
    for path in arguments.modules:
        tried = sum(rule.path == path for rule in _rules)
        missed = sorted((rule.line, rule.text) for rule in unnoticed if rule.path == path)
        print(f"{path}: {tried - len(missed)} of {tried} noticed")
        for line, text in missed:
            print(f"    {line}: {text}")


if __name__ == "__main__":
    main()
