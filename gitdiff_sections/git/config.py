"""Git configuration: our two diff drivers, and the user's wish for colour."""

import os
from pathlib import Path

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import git, git_or_none
from gitdiff_sections.model.formats import BINARY_DRIVER, TEXT_DRIVER


def driver_settings(program: str, textconv_only: bool = False) -> dict[str, str | None]:
    """Every key that is ours. Commands end in `--`, because git passes a path such as `-x.pdf` bare."""
    command = None if textconv_only else f"{program} driver --"
    return {
        f"diff.{BINARY_DRIVER}.command": command,
        f"diff.{BINARY_DRIVER}.textconv": f"{program} textconv --",
        f"diff.{BINARY_DRIVER}.binary": "true",
        f"diff.{BINARY_DRIVER}.xfuncname": "^## (.*)$",
        f"diff.{TEXT_DRIVER}.command": command,
        f"diff.{TEXT_DRIVER}.xfuncname": "^(#{1,6} .*|(Article|Section|§) ?[0-9IVX].*|[0-9]+(\\.[0-9]+)*\\.? [A-Z].*)$",
    }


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
