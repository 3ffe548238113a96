"""Draw a seeded sample of highlights and of warnings, each with the redline by which to judge it.

    python -m benchmarks.highlights [--highlights N] [--warnings N] [--each N] [--seed N] FOLDER...

A folder holds `old.*` and `new.*`, or the `base.*`, `ours.*` and `theirs.*` of a merge. One that recurs is drawn once,
and no more than `--each` come from one folder. The warning `added` is left out: it only repeats the redline.
"""

import argparse
import random
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import gitdiff_sections
from gitdiff_sections.model import Change, Comparison, Edit, Finding, Op, Severity, Token, spell
from gitdiff_sections.text.wording import name_of

_PAIRS = ("old", "new"), ("base", "ours"), ("base", "theirs")
_MARKS = {Op.EQUAL: "{}", Op.DELETE: "[-{}-]", Op.INSERT: "{{+{}+}}"}
_AROUND = 160  # characters
_WORDS_AROUND = 30


class Item(NamedTuple):
    folder: str
    claim: str
    evidence: str


def comparisons(folder: Path) -> Iterator[Comparison]:
    for names in _PAIRS:
        old, new = (next(folder.glob(f"{name}.*"), None) for name in names)
        if old and new:
            yield gitdiff_sections.compare(old, new)


def excerpt(edits: Sequence[Edit], sought: str) -> str:
    """The redline around the edit that has most of these words."""
    words = set(re.findall(r"\w+", sought))
    shared = [len(words.intersection(re.findall(r"\w+", edit.text))) if edit.rewords else -1 for edit in edits]
    at = max(range(len(edits)), key=lambda at: (shared[at], -len(edits[at].text)), default=0)
    marked = [_MARKS[edit.op].format(edit.text) for edit in edits]
    before, after = "".join(marked[:at]), "".join(marked[at:])
    inside = max(0, edits[at].text.find(sought.split(" → ")[-1][:20].strip())) if edits else 0
    return " ".join((before + after)[max(0, len(before) + inside - _AROUND) :][: 3 * _AROUND].split())


def highlights_of(folder: str, changes: Iterable[Change]) -> Iterator[Item]:
    for change in changes:
        for own in change.highlights:
            text = " → ".join(filter(None, (own.old, own.new)))
            claim = f"{own.kind}: {own.old} → {own.new}"
            yield Item(folder, claim, f"{name_of(change.section, 40)}: {excerpt(change.edits, text)}")


def warnings_of(folder: str, comparison: Comparison) -> Iterator[Item]:
    for finding in comparison.findings:
        if finding.severity is Severity.WARNING and finding.rule != "added":
            yield Item(folder, f"{finding.rule}: {finding.message}", evidence_for(finding, comparison))


def evidence_for(finding: Finding, comparison: Comparison) -> str:
    """A definition in both versions, the words that a finding points at, or else its quote and the redline there."""
    old, new = (document.tokens if document else () for document in (comparison.old, comparison.new))
    term = next((term for term in comparison.term_changes if term.term == finding.term and term.new), None)
    if term:
        sides = (old, term.old), (new, term.new)
        return " → ".join(shortened(tokens[own.span.start : own.span.stop]) for tokens, side in sides for own in side)
    if finding.position is not None:
        return shortened(new[max(0, finding.position - _WORDS_AROUND) : finding.position + _WORDS_AROUND])
    changes = (change for change in comparison.changes if finding in comparison.findings_of(change))
    edits = [edit for change in changes for edit in change.edits]
    return f"“{finding.quote}” {excerpt(edits, finding.quote or finding.message)}"


def shortened(tokens: Sequence[Token]) -> str:
    return textwrap.shorten(spell(tokens), 4 * _AROUND)


def print_sample(items: Sequence[Item], count: int, each: int, seed: int) -> None:
    different = list({item.claim: item for item in items}.values())
    random.Random(seed).shuffle(different)
    drawn: Counter[str] = Counter()
    print(f"Of {len(different)}:")
    for item in different:
        if drawn.total() < count and drawn[item.folder] < each:
            drawn[item.folder] += 1
            print(f"{drawn.total()}. {item.folder} {item.claim}\n    {item.evidence}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    for name, default in {"highlights": 40, "warnings": 25, "each": 3, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    highlights: list[Item] = []
    warnings: list[Item] = []
    for folder in options.folders:
        for comparison in comparisons(folder):
            highlights += highlights_of(folder.name, comparison.changes)
            warnings += warnings_of(folder.name, comparison)
    print_sample(highlights, options.highlights, options.each, options.seed)
    print_sample(warnings, options.warnings, options.each, options.seed)


if __name__ == "__main__":
    main()
