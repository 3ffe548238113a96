"""Git configuration: our diff and merge drivers, and the user's wish for colour."""

import os
from pathlib import Path

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import git, git_or_none
from gitdiff_sections.model.formats import BINARY_DRIVER, TEXT_DRIVER

# What `merge-driver` prints last. Its status would prove nothing: a traceback gives 1, and a script cut short 0.
MERGED, CONFLICT = "merged", "conflict"
_BASE_DRIVER = "sections-base"


def driver_settings(program: str, textconv_only: bool = False) -> dict[str, str | None]:
    """Every key of the diff drivers. Commands end in `--`, because git passes a path such as `-x.pdf` bare."""
    command = None if textconv_only else f"{program} driver --"
    return {
        f"diff.{BINARY_DRIVER}.command": command,
        f"diff.{BINARY_DRIVER}.textconv": f"{program} textconv --",
        f"diff.{BINARY_DRIVER}.binary": "true",
        f"diff.{BINARY_DRIVER}.xfuncname": "^## (.*)$",
        f"diff.{TEXT_DRIVER}.command": command,
        f"diff.{TEXT_DRIVER}.xfuncname": "^(#{1,6} .*|(Article|Section|§) ?[0-9IVX].*|[0-9]+(\\.[0-9]+)*\\.? [A-Z].*)$",
    }


def merge_settings(program: str) -> dict[str, str | None]:
    """Every key of the merge drivers.

    Git takes a driver that is missing or fails for a conflict, and shows our side alone, without a mark. So each
    command goes on, in the shell, with what git would have done itself.
    """
    run = f"{program.replace('%', '%%')} merge-driver -- %O %A %B %L %P %X %Y"

    def or_else(remark: str, fallback: str) -> str:
        otherwise = f"echo gitdiff-sections: %P {remark} >&2; {fallback}"
        return f"case $({run}) in *{MERGED}) true;; *{CONFLICT}) exit 1;; *) {otherwise};; esac"

    by_lines = "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1"
    text = or_else("is merged by lines", by_lines)
    return {
        **_merge_driver(BINARY_DRIVER, or_else("was not merged, and holds none of their changes", "exit 1")),
        **_merge_driver(TEXT_DRIVER, text),
        # Git merges two common ancestors first, and takes the outcome for the base even if that failed. Unless it
        # shows its conflicts, it is emptied: against a false base, a change that one side took back would return.
        f"merge.{_BASE_DRIVER}.driver": f"({text}) 2>/dev/null || grep -q '^<<<<<<<' %A || : >%A",
    }


def _merge_driver(name: str, command: str) -> dict[str, str]:
    keys = {"driver": command, "name": "merge by clause", "recursive": _BASE_DRIVER}
    return {f"merge.{name}.{key}": value for key, value in keys.items()}


def merge_program(command: str) -> str:
    """The program that one of those commands starts."""
    return command.partition(" merge-driver ")[0].split("case $(", 1)[-1].replace("%%", "%")


def write_settings(settings: dict[str, str | None], globally: bool) -> None:
    scope = "--global" if globally else "--local"
    for key, value in settings.items():
        if value is None:
            git_or_none("config", scope, "--unset-all", key)
        else:
            git("config", scope, "--replace-all", key, value)


def setting(key: str) -> str | None:
    return git_or_none("config", "--get", key)


def global_attributes_file() -> Path:
    if configured := git_or_none("config", "--global", "--type=path", "--get", "core.attributesFile"):
        return Path(configured)
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git", "attributes")


def wants_colour(is_terminal: bool) -> bool:
    """Under git's pager, our output is a pipe; only git knows whether it ends at a terminal."""
    try:
        if "GIT_PAGER_IN_USE" in os.environ and git_or_none("config", "--type=bool", "--get", "color.pager") == "false":
            return False
        return git("config", "--get-colorbool", "color.diff", str(is_terminal).lower()) == "true"
    except SectionsError:  # `compare` works without git
        return is_terminal
