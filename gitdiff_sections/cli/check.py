"""`check [--range A...B] [--warn-only]`"""

import os
import shlex
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from gitdiff_sections.cli.guarding import guard, range_of
from gitdiff_sections.cli.output import FOUND, OK, say, show, terminal, write
from gitdiff_sections.cli.program import typed_command
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.model import Comparison, Finding
from gitdiff_sections.render.safe import one_line
from gitdiff_sections.text.wording import counted

_MOST_NAMED = 5  # sections in the printed command; past that, it names the file alone


def run(options: Namespace) -> int:
    result = guard(Repository.here(), options)
    notes = [*result.notes, *([] if result.comparisons else _why_nothing(range_of(options), result.changed_files))]
    blocked = any(finding.blocks for comparison in result.comparisons for finding in comparison.findings)
    if blocked and "next-index" in os.environ.get("GIT_INDEX_FILE", ""):
        notes.append("`git commit PATH` leaves staged approvals out: name the .gitdiff-sections folder as well.")
    if options.format == "json":
        from gitdiff_sections.render.json import comparisons_json

        write(comparisons_json(result.comparisons, notes))
    elif result.comparisons:
        from gitdiff_sections.render.verdict import render_verdict

        command = None if options.warn_only else partial(_accept_command, options)
        show(render_verdict(result.comparisons, notes, terminal(options.color), command, options.full))
    else:
        say(*notes)
    return FOUND if blocked and not options.warn_only else OK


def _why_nothing(revisions: str | None, changed_files: int) -> list[str]:
    """An ordinary commit of other files passes in silence; a check that had nothing to look at says so."""
    if revisions and changed_files:
        return [f"Nothing was compared: {revisions} changes {counted(changed_files, 'file')}, but no guarded document."]
    if revisions:
        return [f"Nothing was compared: {revisions} changes no files."]
    return (
        []
        if changed_files
        else ["Nothing was compared: no changes are staged. In CI, use `check --range BASE...HEAD`."]
    )


def _accept_command(options: Namespace, comparison: Comparison | None, findings: Sequence[Finding]) -> str:
    arguments = ["--all"]
    if comparison and one_line(comparison.path) == comparison.path:
        firsts = map(comparison.subject_of, findings)
        names = list(dict.fromkeys((section.number or section.title) if section else "" for section in firsts))
        is_nameable = (
            comparison.new
            and len(names) <= _MOST_NAMED
            and all(name and name[0].isalnum() and one_line(name) == name for name in names)
        )
        arguments = [
            "./" * comparison.path.startswith("-") + comparison.path,
            *(names if is_nameable else ()),
        ]
    if revisions := range_of(options):
        arguments += ["--range", revisions]
    arguments += [f"--{flag}={value}" for flag in ("include", "exclude") for value in getattr(options, flag)]
    if options.max_lost:
        arguments.append(f"--max-lost={options.max_lost}")
    return f"{typed_command()} accept {shlex.join(arguments)} --reason 'say why'"
