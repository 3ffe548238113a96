"""`driver`: git's external diff. Any exit status but 0 would abort the diff of all other files."""

from argparse import Namespace
from pathlib import Path

from gitdiff_sections.cli.output import OK, say, show, terminal

_ABSENT = "."
_NOT_FILES = {"120000": "symbolic link to", "160000": "submodule:"}


def run(options: Namespace) -> int:
    arguments = options.arguments
    if len(arguments) == 1:
        say(f"{arguments[0]}   has unresolved conflicts")
    elif len(arguments) not in (7, 8, 9):
        say("`driver` is for git to call. To compare two files, run `gitdiff-sections compare OLD NEW`.")
    else:
        try:
            _diff(*arguments[:8])
        except Exception as error:
            say(f"{arguments[0]}   differs, but could not be compared: {error!r}. Please report this.")
    return OK


def _diff(
    path: str, old_file: str, _: str, old_mode: str, new_file: str, __: str, new_mode: str, new_path: str = ""
) -> None:
    if old_mode in _NOT_FILES or new_mode in _NOT_FILES:
        old, new = _describe(old_file, old_mode), _describe(new_file, new_mode)
        say(f"{new_path or path}   was {old}, is now {new}")
        return

    from gitdiff_sections.pipeline import compare_documents, load_file
    from gitdiff_sections.render.terminal import render_comparisons

    comparison = compare_documents(
        None if old_mode == _ABSENT else load_file(old_file, path),
        None if new_mode == _ABSENT else load_file(new_file, new_path or path),
    )
    notes = [f"mode changed from {old_mode} to {new_mode}"] if _ABSENT != old_mode != new_mode != _ABSENT else []
    show(render_comparisons([comparison], terminal(), "git sections diff --full", notes) + "\n")


def _describe(file: str, mode: str) -> str:
    if mode in _NOT_FILES:
        return f"a {_NOT_FILES[mode]} {Path(file).read_text('utf-8', 'replace').strip()}"
    return "absent" if mode == _ABSENT else "a file"
