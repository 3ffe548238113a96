"""`uninstall [--global]`"""

from argparse import Namespace
from pathlib import Path

from gitdiff_sections.cli.output import OK, say
from gitdiff_sections.git import attributes, config, hooks
from gitdiff_sections.git.drivers import ATTRIBUTES_FILE
from gitdiff_sections.git.repository import Repository, delete_cache
from gitdiff_sections.text.wording import counted


def run(options: Namespace) -> int:
    repository = None if options.globally else Repository.here()
    config.write_settings(dict.fromkeys(config.driver_settings("") | config.merge_settings("")), options.globally)
    say(f"The diff and merge drivers are no longer registered {'in this clone' if repository else 'globally'}.")
    file = Path(repository.root, ATTRIBUTES_FILE) if repository else config.global_attributes_file()
    if removed := attributes.remove_lines(file):
        say(f"Took {counted(len(removed), 'line')} out of {ATTRIBUTES_FILE if repository else file}.")
    if repository:
        delete_cache()
    if repository and repository.owns(repository.git_path("hooks")):
        for name in hooks.HOOKS:
            if hooks.remove_hook(repository.git_path("hooks") / name):
                say(f"Removed the {name} hook.")
    return OK
