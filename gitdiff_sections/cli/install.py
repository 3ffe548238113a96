"""`install [PATTERN...] [--global] [--textconv-only] [--no-merge] [--hook]`"""

from argparse import Namespace
from pathlib import Path

from gitdiff_sections.cli.health import coverage_states, hook_state, scope_state
from gitdiff_sections.cli.output import BAD_INPUT, OK, say
from gitdiff_sections.cli.program import absolute_command
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import attributes, config, hooks
from gitdiff_sections.git.drivers import ATTRIBUTES_FILE, Drivers, names_a_driver
from gitdiff_sections.git.repository import WORKTREE, Repository
from gitdiff_sections.model.formats import DRIVERS
from gitdiff_sections.text.wording import counted, some_of

_MOST_LISTED = 6  # lines of attributes; a folder takes one for each kind of document


def run(options: Namespace) -> int:
    if options.globally and options.hook:
        raise SectionsError("a hook belongs to one repository: run `install --hook` there, without --global")
    repository = None if options.globally else Repository.here()
    file = Path(repository.root, ATTRIBUTES_FILE) if repository else config.global_attributes_file()
    is_set_up = names_a_driver(file) or (repository and Drivers(repository, WORKTREE).are_named)
    patterns = options.patterns or ([] if is_set_up else ["*.pdf"])
    prefix = repository.prefix if repository else ""
    lines = [line for pattern in patterns for line in attributes.lines_for(pattern, prefix, options.merges)]
    if repository and lines and not options.patterns:
        lines.append(attributes.KEEPS_DEFAULT)

    chosen = _merge_drivers(repository) if repository else {}
    added = attributes.add_lines(file, lines, options.merges)
    _register(options)
    where = f"{ATTRIBUTES_FILE} (commit it)" if repository else file
    if added and not patterns:
        say(f"Brought {counted(len(added), 'line')} up to date in {where}.")
    elif len(added) > _MOST_LISTED:
        say(f"Added to {where}: {len(added)} lines for {', '.join(patterns)}")
    elif added:
        say(f"Added to {where}:", *(f"  {line}" for line in added))
    if not repository:
        return OK
    _tell_what_was_overridden(chosen, _merge_drivers(repository))
    is_complete = not options.hook or _install_hooks(repository)
    for state in (*coverage_states(repository), hook_state(repository), scope_state(repository)):
        say(state.message)
        if state.advice:
            say(f"  {state.advice}")
    return OK if is_complete else BAD_INPUT


def _register(options: Namespace) -> None:
    program = absolute_command()
    merging = config.merge_settings(program)
    settings = config.driver_settings(program, options.textconv_only)
    config.write_settings(settings | (merging if options.merges else dict.fromkeys(merging)), options.globally)
    drivers = "diff and merge drivers" if options.merges else "diff driver"
    say(f"Registered the {drivers} {'in your global git configuration' if options.globally else 'for this clone'}.")
    if not options.merges and not options.globally and any(map(config.setting, merging)):
        say("The merge driver is still registered globally; `install --global --no-merge` ends that.")


def _merge_drivers(repository: Repository) -> dict[str, str]:
    return Drivers(repository, WORKTREE).of(repository.working_files(), attribute="merge")


def _tell_what_was_overridden(before: dict[str, str], after: dict[str, str]) -> None:
    """A user may have chosen a merge driver, as in `CHANGELOG.md merge=union`."""
    unchosen = (*DRIVERS, "unspecified", "unset", "binary", "lfs")
    if paths := sorted(path for path, driver in before.items() if driver not in (*unchosen, after.get(path))):
        say(f"Our lines now override your `merge` attribute for {some_of(paths)}. To keep it, move it below them.")


def _install_hooks(repository: Repository) -> bool:
    folder = repository.git_path("hooks")
    if not repository.owns(folder):
        say(f"No hook was written: core.hooksPath is {folder}, which other repositories share.")
        return False
    for name in hooks.HOOKS:
        if not hooks.install_hook(folder / name, absolute_command()):
            say(f"{folder / name} was left as it is.")
    return hooks.active_hook(repository) is not None
